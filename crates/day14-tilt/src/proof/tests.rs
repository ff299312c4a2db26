//! Small boards return whole long before a watch begins, so these tests have less patience.

use super::*;

const HASTY: u64 = 4;

/// Proves a board's cycle, and compares the loads with plain spinning until well past that.
fn check(text: &str, patience: u64) -> Prover {
    let mut plain: Platform = text.parse().unwrap();
    let mut prover = Prover { patience, ..Prover::new(plain.clone()) };
    while !prover.is_proved() {
        prover.spin();
    }
    for spins in 1..3 * prover.spins() + 50 {
        plain.spin();
        assert_eq!(prover.load(spins), plain.load(), "spin {spins} of\n{text}");
    }
    prover
}

#[test]
fn loops_proved_in_the_shortest_watches_are_right() {
    let boards = (0..300).map(|seed| crate::generate(10 + seed as usize % 40, seed));
    let split = boards.filter(|text| check(text, HASTY).periods().len() > 1).count();
    assert!(split > 20, "only {split} boards had several loops");
}

#[test]
fn tokens_that_meet_in_only_one_direction_are_one_group() {
    for (text, start, period, load) in [
        (include_str!("../../tests/boards/meet-north.txt"), 4, 4, 285),
        (include_str!("../../tests/boards/meet-west.txt"), 5, 4, 254),
        (include_str!("../../tests/boards/meet-south.txt"), 7, 4, 220),
        (include_str!("../../tests/boards/meet-east.txt"), 4, 6, 308),
    ] {
        let prover = check(text, HASTY);
        let repeat = crate::Repeat { start: prover.start(), periods: prover.periods() };
        assert_eq!(repeat.cycle(), Some(crate::Cycle { start, period }), "\n{text}");
        assert_eq!(prover.load(crate::PART2_SPINS), load, "\n{text}");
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
    prover.history.capacity = 10;
    (0..50).for_each(|_| prover.spin());
    assert!(!prover.is_proved());
    assert!(prover.history.spins().count() * prover.history.tokens() <= 10);
}
