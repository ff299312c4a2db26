//! The solver against plain spinning.

mod rings;

use cycle_core::Search;
use day14_tilt::{
    Answers, Cycle, Direction, EXAMPLE, MAX_CELLS, Platform, Solver, generate, solve,
};
use fastrand::Rng;
use itertools::Itertools;
use rings::{ring, stacked};

fn random_board(rng: &mut Rng, width: usize, height: usize) -> String {
    let (cubes, rocks) = (rng.u8(..35), rng.u8(..=100));
    let mut cell = || match (rng.u8(..100) < cubes, rng.u8(..100) < rocks) {
        (true, _) => '#',
        (_, true) => 'O',
        _ => '.',
    };
    (0..height).map(|_| (0..width).map(|_| cell()).collect::<String>()).join("\n")
}

/// Compares the cycle, and the load and board on either side of every edge of it.
fn check(platform: &Platform) {
    let mut plain =
        Search::new(platform.clone(), Platform::spin).orbit(Platform::clone, Platform::clone);
    let cycle @ Cycle { start, period } = plain.cycle().unwrap();
    let edges = [0, 2, start, start + period, start + 2 * period, start + 1000 * period, u64::MAX];

    let mut solver = Solver::new(platform.clone());
    for n in
        edges.into_iter().flat_map(|n| [n.saturating_sub(1), n, n.saturating_add(1)]).chain([1])
    {
        let expected = plain.at(n).unwrap();
        assert_eq!(solver.load_after(n), Ok(expected.load()), "{n} spins of\n{platform}");
        assert_eq!(solver.platform_after(n), Ok(expected), "{n} spins of\n{platform}");
    }
    assert_eq!(solver.repeat().unwrap().cycle(), Some(cycle), "\n{platform}");

    let mut tilted = platform.clone();
    tilted.tilt(Direction::North);
    assert_eq!(solver.north_load(), tilted.load());
}

#[test]
fn the_example() {
    assert_eq!(solve(EXAMPLE), Ok(Answers { part1: 136, part2: 64 }));
    let repeat = Solver::new(EXAMPLE.parse().unwrap()).repeat().unwrap();
    assert_eq!(repeat.cycle(), Some(Cycle { start: 3, period: 7 }));
}

#[test]
fn a_search_reports_each_spin_and_stops_at_its_count_or_a_proof() {
    let (mut solver, mut seen) = (Solver::new(EXAMPLE.parse().unwrap()), Vec::new());
    solver.search(5, |spins| seen.push(spins)).unwrap();
    assert_eq!(format!("{solver:?}"), "Solver { spins: 5, is_proved: false, .. }");
    solver.search(u64::MAX, |spins| seen.push(spins)).unwrap();
    assert!(solver.is_proved());
    assert_eq!(seen, Vec::from_iter(3..=10));
}

#[test]
fn each_tilt_rolls_its_own_way() {
    let tilted = Direction::SPIN.map(|direction| {
        let mut platform: Platform = ".#..\n.O.O\n...#".parse().unwrap();
        platform.tilt(direction);
        platform.to_string()
    });
    assert_eq!(
        tilted,
        [".#.O\n.O..\n...#\n", ".#..\nOO..\n...#\n", ".#..\n...O\n.O.#\n", ".#..\n..OO\n...#\n"]
    );
}

#[test]
fn small_boards_of_every_proportion_and_density() {
    let mut rng = Rng::with_seed(14);
    for (width, height) in (1..=24).cartesian_product(1..=24) {
        check(&random_board(&mut rng, width, height).parse().unwrap());
    }
}

#[test]
fn boards_on_either_side_of_the_narrow_tables_limit() {
    let mut rng = Rng::with_seed(16);
    // With their borders, these hold 65,535 or 65,536 cells.
    for (width, height) in [(4, 13_105), (3, 16_382), (13_106, 3), (16_383, 2)] {
        check(&random_board(&mut rng, width, height).parse().unwrap());
    }
}

#[test]
fn boards_that_start_on_their_cycle_or_just_before() {
    for seed in 0..30 {
        let mut solver = Solver::new(generate(20, seed).parse().unwrap());
        let start = solver.repeat().unwrap().start;
        for spins in start.saturating_sub(2)..=start {
            check(&solver.platform_after(spins).unwrap());
        }
    }
}

#[test]
fn full_size_boards_with_loops_that_no_wall_separates() {
    let has_loops =
        |platform: &Platform| Solver::new(platform.clone()).repeat().unwrap().periods.len() > 1;
    for platform in (0..).map(|seed| generate(100, seed).parse().unwrap()).filter(has_loops).take(3)
    {
        check(&platform);
        let mut solver = Solver::new(platform);
        let start = solver.repeat().unwrap().start;
        check(&solver.platform_after(start).unwrap());
    }
}

/// Boards with walls between them can be spun one by one, however long their joint period.
#[test]
fn a_period_beyond_any_integer() {
    let periods = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 211];
    let parts = periods.map(|period| ring(period, 640));

    let mut solver = Solver::new(stacked(&parts).parse().unwrap());
    let repeat = solver.repeat().unwrap();
    assert_eq!(repeat.periods, periods.map(|period| period as u64));
    assert_eq!(repeat.cycle(), None);
    let search = |part: &Platform| Search::new(part.clone(), Platform::spin);
    assert_eq!(
        Some(repeat.start),
        parts.iter().map(|part| search(part).cycle().unwrap().start).max()
    );

    for n in [repeat.start, 1_000_000_000, u64::MAX] {
        let spun = parts.iter().map(|part| search(part).nth(n).unwrap()).collect_vec();
        let expected: Platform = stacked(&spun).parse().unwrap();
        assert_eq!(solver.load_after(n), Ok(expected.load()));
        assert_eq!(solver.platform_after(n), Ok(expected));
    }
}

/// These are the shapes whose sizes come nearest to overflowing a 32-bit `usize`.
#[test]
fn the_longest_rows_and_columns_and_a_large_square() {
    let mut rng = Rng::with_seed(32);
    for (width, height) in [(40_000, 1), (1625, 1625), (MAX_CELLS, 1), (1, MAX_CELLS)] {
        let mut plain: Platform = random_board(&mut rng, width, height).parse().unwrap();
        let mut solver = Solver::new(plain.clone());
        for spins in 1..=3 {
            plain.spin();
            assert_eq!(solver.load_after(spins), Ok(plain.load()), "{width} x {height}");
        }
    }
}
