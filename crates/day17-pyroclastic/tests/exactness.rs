//! The solver and the packed tower against the plain one.

use day17_pyroclastic::{
    Answers, Cycle, EXAMPLE, Error, Growth, Jets, Landing, PlainTower, Solver, Tower, generate,
    solve,
};
use fastrand::Rng;
use itertools::Itertools;

/// Patterns whose rocks fall ever deeper.
const BOTTOMLESS: [&str; 8] = [
    ">><><><>>><<",
    "><><><<>>><>><",
    ">>><<<>><<<>>><<",
    "><><><><><>>>><<>",
    "<<<<<>><>><<<<>>>>>",
    "<>><><>><<><><>><<>",
    "<<>>><<><<>><><<>><>",
    "<>><<>>><><>><>><<>><",
];

/// A pattern whose tower appears to have no cycle.
const NO_CYCLE: &str = "<>>><<>>>><<<>>><<<><><>";

/// Compares every height and jet up to `rocks`, and the pictures at both ends of the cycle and at
/// the last.
fn check(pattern: &str, rocks: u64) {
    let jets: Jets = pattern.parse().unwrap();
    let mut solver = Solver::new(jets.clone());
    let Growth { cycle: Cycle { start, period }, rows } = solver.growth().expect(pattern);
    let last = rocks.max(start + 3 * period + 1);

    let (mut plain, mut heights) = (PlainTower::new(jets), Vec::new());
    for n in 0..=last {
        heights.push(plain.height());
        assert_eq!(solver.height_after(n), Ok(plain.height().into()), "{n} rocks of {pattern}");
        assert_eq!(solver.jet_after(n), Ok(plain.jet()), "{n} rocks of {pattern}");
        if [0, start, start + period, last].contains(&n) {
            let (view, whole) = (solver.top_after(n, 60).unwrap().to_string(), plain.to_string());
            assert!(
                whole.starts_with(&view) && view.lines().count() as u64 > plain.height().min(59),
                "{n} rocks of {pattern}"
            );
        }
        plain.drop_rock();
    }

    let gains = heights.windows(2).map(|pair| pair[1] - pair[0]).collect_vec();
    let repeats = |start: u64, period: u64| {
        gains[start as usize..].iter().zip(&gains[(start + period) as usize..]).all(|(a, b)| a == b)
    };
    assert!(repeats(start, period) && (start == 0 || !repeats(start - 1, period)), "{pattern}");
    assert!(!(1..period).any(|shorter| repeats(start, shorter)), "{pattern}");

    let laps = u128::from((u64::MAX - start) / period);
    let expected = u128::from(heights[(start + (u64::MAX - start) % period) as usize])
        + laps * u128::from(rows);
    assert_eq!(solver.height_after(u64::MAX), Ok(expected), "{pattern}");
}

fn pattern(bits: u32, length: u32) -> String {
    (0..length).map(|jet| if bits >> jet & 1 == 1 { '>' } else { '<' }).collect()
}

fn flipped(pattern: &str, jet: usize) -> String {
    let other = if &pattern[jet..=jet] == "<" { ">" } else { "<" };
    [&pattern[..jet], other, &pattern[jet + 1..]].concat()
}

#[test]
fn the_example() {
    assert_eq!(solve(EXAMPLE), Ok(Answers { part1: 3068, part2: 1_514_285_714_288 }));
    let mut solver = Solver::new(EXAMPLE.parse().unwrap());
    let heights =
        [8, 14, 22, 29, 36, 43, 49, 57, 64, 154].map(|rocks| solver.height_after(rocks).unwrap());
    assert_eq!(heights, [15, 23, 39, 51, 61, 70, 78, 92, 104, 237]);
    assert_eq!(solver.growth(), Ok(Growth { cycle: Cycle { start: 15, period: 35 }, rows: 53 }));
    assert_eq!(solver.height_after(u64::MAX), Ok(27_933_641_025_903_035_305));
}

#[test]
fn the_packed_tower_matches_rock_by_rock() {
    for pattern in [EXAMPLE, "<", ">", &generate(500, 1)].into_iter().chain(BOTTOMLESS) {
        let jets: Jets = pattern.parse().unwrap();
        let (mut tower, mut plain) = (Tower::new(jets.clone()), PlainTower::new(jets));
        for _ in 0..200 {
            assert_eq!((tower.rocks(), tower.height()), (plain.rocks(), plain.height()));
            assert_eq!(tower.to_string(), plain.to_string());
            tower.drop_rock().unwrap();
            plain.drop_rock();
        }
    }
}

#[test]
fn the_packed_tower_matches_after_falls_of_thousands_of_rows() {
    let flawed = BOTTOMLESS.map(|pattern| flipped(&pattern.repeat(40), 100));
    for pattern in BOTTOMLESS.into_iter().chain([NO_CYCLE]).chain(flawed.iter().map(|s| &s[..])) {
        let jets: Jets = pattern.parse().unwrap();
        let (mut tower, mut plain) = (Tower::new(jets.clone()), PlainTower::new(jets));
        for _ in 0..3000 {
            tower.drop_rock().unwrap();
            plain.drop_rock();
        }
        assert!(tower.to_string() == plain.to_string(), "{pattern}");
    }
}

#[test]
fn every_pattern_of_up_to_nine_jets() {
    for length in 1..=9 {
        (0..1 << length).for_each(|bits| check(&pattern(bits, length), 300));
    }
}

#[test]
fn random_patterns_however_lopsided() {
    let mut rng = Rng::with_seed(17);
    for _ in 0..150 {
        let bias = rng.u8(15..85);
        let pattern: String =
            (0..rng.usize(10..700)).map(|_| if rng.u8(..100) < bias { '<' } else { '>' }).collect();
        check(&pattern, 2000);
    }
}

#[test]
fn full_size_patterns() {
    (0..5).for_each(|seed| check(&generate(10_091, seed), 0));
}

#[test]
fn an_ordinary_tower_is_proved_soon_after_its_first_lap() {
    let mut solver = Solver::new(generate(10_091, 0).parse().unwrap());
    let Cycle { start, period } = solver.growth().unwrap().cycle;
    assert!(solver.rocks_dropped() < start + period + 200);
}

#[test]
fn copies_of_a_pattern_act_as_one() {
    assert_eq!(solve(&EXAMPLE.repeat(1000)), solve(EXAMPLE));
}

#[test]
fn bottomless_shafts() {
    BOTTOMLESS.into_iter().for_each(|pattern| check(pattern, 4000));
}

#[test]
fn bottomless_shafts_repeated_with_one_jet_flipped() {
    let mut rng = Rng::with_seed(30);
    for _ in 0..150 {
        let copies = rng.choice(BOTTOMLESS).unwrap().repeat(rng.usize(1..=30));
        check(&flipped(&copies, rng.usize(..copies.len())), 3000);
    }
}

#[test]
fn a_bottomless_pattern_of_full_size_is_within_the_budget() {
    let answers = solve(&flipped(&BOTTOMLESS[1].repeat(638), 2572));
    assert_eq!(answers.map(|answers| answers.part2), Ok(1_300_000_000_000));
}

#[test]
fn a_spent_budget_refuses_only_what_was_not_reached() {
    let jets: Jets = NO_CYCLE.parse().unwrap();
    let (mut solver, mut tower) = (Solver::new(jets.clone()), Tower::new(jets));
    let Err(Error::OutOfReach { reached }) = solver.growth() else {
        panic!("the budget was not kept");
    };
    (0..reached).for_each(|_| tower.drop_rock().unwrap());
    assert_eq!(solver.height_after(reached), Ok(tower.height().into()));
    assert!(tower.to_string().starts_with(&solver.top_after(reached, 5000).unwrap().to_string()));
    assert!(solver.jet_after(reached).is_ok() && solver.jet_after(reached + 1).is_err());
    assert!(solver.landing(reached - 1).is_ok() && solver.landing(reached).is_err());
    assert_eq!(solver.height_after(reached + 1), Err(Error::OutOfReach { reached }));
}

/// Ordinary and bottomless patterns, some of them written several times over.
fn all_kinds() -> impl Iterator<Item = String> {
    let once = [EXAMPLE.trim(), "<", "><>"].into_iter().chain(BOTTOMLESS);
    once.flat_map(|pattern| [1, 7, 10].map(|copies| pattern.repeat(copies)))
        .chain([generate(300, 2), flipped(&BOTTOMLESS[1].repeat(5), 9)])
}

#[test]
fn jets_count_through_every_copy_of_a_pattern() {
    all_kinds().for_each(|pattern| check(&pattern, 3000));
}

#[test]
fn rows_and_landings_match_at_any_depth() {
    let mut rng = Rng::with_seed(5);
    for pattern in all_kinds() {
        let jets: Jets = pattern.parse().unwrap();
        let (mut solver, mut plain) = (Solver::new(jets.clone()), PlainTower::new(jets));
        for rock in 0..2000 {
            plain.drop_rock();
            let height = plain.height() as usize;
            let landed = solver.landing(rock).unwrap().row as usize;
            for lowest in [landed.saturating_sub(2), rng.usize(..=height)] {
                let count = rng.usize(..12);
                // The plain tower also shows its next rock, above the top.
                let cell = |column, row| plain.shape_at(column, row).filter(|_| row < height);
                let rows = (lowest..lowest + count)
                    .map(|row| std::array::from_fn(|column| cell(column, row)));
                let found = solver.rows_after(rock + 1, lowest as u128, count as u16);
                assert_eq!(found, Ok(rows.collect()), "rock {rock} of {pattern}");
            }
        }
    }
}

/// No plain tower gets this far, but each answer must follow from the one before by the rules.
#[test]
fn far_answers_agree_with_each_other() {
    for pattern in all_kinds() {
        let mut solver = Solver::new(pattern.parse().unwrap());
        let jets = solver.jets().count() as u128;
        for rock in [1 << 32, 1 << 63, u64::MAX - 20].into_iter().flat_map(|far| far - 20..far + 20)
        {
            let Landing { row, column } = solver.landing(rock).unwrap();
            let pushes = 4 + solver.height_after(rock).unwrap() - row;
            let jet = (solver.jet_after(rock).unwrap() as u128 + pushes) % jets;
            assert_eq!(solver.jet_after(rock + 1), Ok(jet as usize), "{pattern}");

            let [before, after] =
                [rock, rock + 1].map(|rocks| solver.rows_after(rocks, row, 4).unwrap().concat());
            let new = (0..28).filter(|&cell| before[cell] != after[cell]).collect_vec();
            assert_eq!(new.len(), [4, 5, 5, 4, 4][(rock % 5) as usize], "{pattern}");
            assert_eq!(new.iter().map(|cell| cell % 7).min(), Some(column), "{pattern}");
            assert!(new.iter().all(|&cell| before[cell].is_none()), "{pattern}");
        }
        assert!(solver.landing(u64::MAX).is_ok());
        assert_eq!(solver.rows_after(u64::MAX, u128::MAX, 1), Ok(vec![[None; 7]]));
    }
}

#[test]
fn a_search_reports_its_progress_and_stops_at_the_count() {
    let (mut solver, mut reports) = (Solver::new(generate(10_091, 0).parse().unwrap()), Vec::new());
    solver.search(500, |rocks| reports.push(rocks)).unwrap();
    assert!(reports.len() > 1 && reports.is_sorted() && !solver.is_proved());
    assert_eq!(
        reports.iter().filter(|&&rocks| rocks >= 500).collect_vec(),
        [&solver.rocks_dropped()]
    );
}

#[test]
#[ignore = "slow: cargo test --release -p day17-pyroclastic -- --ignored --nocapture"]
fn census_of_every_pattern_of_up_to_twenty_jets() {
    let mut proved = 0;
    for length in 1..=20 {
        for bits in 0..1 << length {
            let pattern = pattern(bits, length);
            let mut solver = Solver::new(pattern.parse().unwrap());
            solver.growth().expect(&pattern);
            check(&pattern, 4 * solver.rocks_dropped() + 200);
            proved += 1;
        }
    }
    println!("{proved} patterns proved");
}
