//! Small boards return whole long before a watch begins, so these tests have less patience.

#[path = "../../tests/boards/tiled.rs"]
mod tiled;

use super::*;
use crate::Repeat;

const HASTY: u64 = 4;

/// Finishes the proof, and compares the cycle, the loads and some boards with plain spinning.
fn check_from(mut prover: Prover) -> Prover {
    while !prover.is_proved() {
        prover.advance();
    }
    let (given, now) = (prover.given(), prover.spins());
    let mut plain = given.clone();
    for spins in 0..3 * now + 50 {
        assert_eq!(prover.load(spins), plain.load(), "spin {spins} of\n{given}");
        if spins % (1 + now / 30) == 0 {
            assert_eq!(prover.board(spins), plain, "spin {spins} of\n{given}");
        }
        plain.spin();
    }
    let cycle = cycle_core::Search::new(given.clone(), Platform::spin).cycle().ok();
    assert_eq!(
        Repeat { start: prover.start(), periods: prover.periods() }.cycle(),
        cycle,
        "\n{given}"
    );
    prover
}

fn check(text: &str, patience: u64) -> Prover {
    check_from(Prover { patience, ..Prover::new(text.parse().unwrap()) })
}

#[test]
fn loops_proved_in_the_shortest_watches_are_right() {
    let boards = (0..300).map(|seed| crate::generate(10 + seed as usize % 40, seed));
    let split = boards.filter(|text| check(text, HASTY).periods().len() > 1).count();
    assert!(split > 20, "only {split} boards had several loops");
}

#[test]
fn tokens_that_meet_in_only_one_direction_are_one_group() {
    for (text, load) in [
        (include_str!("../../tests/boards/meet-north.txt"), 285),
        (include_str!("../../tests/boards/meet-west.txt"), 254),
        (include_str!("../../tests/boards/meet-south.txt"), 220),
        (include_str!("../../tests/boards/meet-east.txt"), 100),
    ] {
        assert_eq!(check(text, HASTY).load(crate::PART2_SPINS), load, "\n{text}");
    }
}

#[test]
fn a_board_whose_changes_hash_to_nothing_still_moves() {
    let prover = check(include_str!("../../tests/boards/hash-collision.txt"), PATIENCE);
    assert_eq!((prover.start(), prover.periods()), (0, vec![2]));
}

#[test]
fn a_full_history_grows_no_further() {
    let mut prover = Prover::new(crate::EXAMPLE.parse().unwrap());
    prover.history.capacity = 11;
    (0..50).for_each(|_| prover.advance());
    assert!(!prover.is_proved());
    assert!(prover.history.spins().count() * prover.history.tokens() <= 11);

    let mut plain = prover.given().clone();
    for spins in 0..=prover.spins() {
        assert_eq!(prover.board(spins), plain, "spin {spins}");
        plain.spin();
    }
}

#[test]
fn leaps_of_every_lag_stop_short_of_the_cycle() {
    let mut leapt = 0;
    for seed in 0..200 {
        let mut prover =
            Prover::new(crate::generate(8 + seed as usize % 25, seed).parse().unwrap());
        for (lag, allowance) in [(1 + seed as usize % 5, 100), (1 + seed as usize % 12, 10_000)] {
            if !prover.is_proved() {
                let before = prover.spins();
                prover.leap(lag, allowance);
                leapt += usize::from(prover.spins() > before);
            }
        }
        check_from(prover);
    }
    assert!(leapt > 150, "only {leapt} leaps were made");
}

#[test]
fn a_scout_saves_most_of_the_work_on_a_board_of_rocks_that_swap() {
    let board: Platform = tiled::tiled(403).parse().unwrap();
    let [with, without] = [
        Prover::new(board.clone()),
        Prover { work_for_next_scout: u64::MAX, ..Prover::new(board) },
    ]
    .map(|mut prover| {
        while !prover.is_proved() {
            prover.advance();
        }
        prover
    });
    assert!(2 * with.work() < without.work(), "{} and {}", with.work(), without.work());
    assert_eq!((with.start(), with.periods()), (without.start(), without.periods()));
    assert!((0..without.spins()).all(|spins| with.load(spins) == without.load(spins)));
    assert_eq!(with.board(with.start() / 2), without.board(with.start() / 2));
}
