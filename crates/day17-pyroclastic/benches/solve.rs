//! The library's speed. Full-size rows rotate over many inputs, so that none is learnt.

use day17_pyroclastic::{Jets, PART1_ROCKS, PART2_ROCKS, PlainTower, Solver, generate, solve};
use divan::{Bencher, black_box};
use itertools::Itertools;

const FULL_SIZE: usize = 10_091;

fn main() {
    divan::main();
}

fn rotating<T>(bencher: Bencher, length: usize, job: impl Fn(&str) -> T) {
    let patterns = (0..64).map(|seed| generate(length, seed)).collect_vec();
    let mut patterns = patterns.iter().cycle();
    bencher.bench_local(|| patterns.next().map(|text| job(text)));
}

fn jets(text: &str) -> Jets {
    text.parse().unwrap()
}

#[divan::bench(min_time = 0.2)]
fn parse(bencher: Bencher) {
    rotating(bencher, FULL_SIZE, jets);
}

#[divan::bench(min_time = 0.2)]
fn part1(bencher: Bencher) {
    rotating(bencher, FULL_SIZE, |text| Solver::new(jets(text)).height_after(PART1_ROCKS));
}

#[divan::bench]
fn solve_example() -> impl Sized {
    solve(black_box(day17_pyroclastic::EXAMPLE))
}

#[divan::bench(args = [FULL_SIZE, 10 * FULL_SIZE, 100 * FULL_SIZE], min_time = 0.5)]
fn solve_by_jets(bencher: Bencher, length: usize) {
    rotating(bencher, length, solve);
}

#[divan::bench(min_time = 0.2)]
fn solve_1000_counts(bencher: Bencher) {
    rotating(bencher, FULL_SIZE, |text| {
        let mut solver = Solver::new(jets(text));
        (0..1000).map(|n| solver.height_after(PART2_ROCKS + n).unwrap()).sum::<u128>()
    });
}

#[divan::bench(args = [">><><><>>><<", "<<>>><<><<>><><<>><>", "<<<<<>><>><<<<>>>>>"])]
fn solve_bottomless(pattern: &str) -> impl Sized {
    solve(pattern)
}

/// Thirty copies of a bottomless pattern, with one jet flipped.
#[divan::bench(max_time = 1)]
fn solve_bottomless_relative(bencher: Bencher) {
    let mut pattern = "<<<<<>><>><<<<>>>>>".repeat(30);
    pattern.replace_range(0..1, ">");
    bencher.bench_local(|| solve(&pattern));
}

/// A bottomless pattern repeated to 8,932 jets, with one flipped.
#[divan::bench(sample_count = 3)]
fn solve_long_shaft(bencher: Bencher) {
    let mut pattern = "><><><<>>><>><".repeat(638).into_bytes();
    pattern[2572] ^= b'<' ^ b'>';
    let pattern = String::from_utf8(pattern).unwrap();
    bencher.bench_local(|| solve(&pattern).unwrap());
}

/// Part 1 alone, cell by cell.
#[divan::bench(min_time = 0.2)]
fn plain_baseline(bencher: Bencher) {
    rotating(bencher, FULL_SIZE, |text| {
        let mut tower = PlainTower::new(jets(text));
        (0..PART1_ROCKS).for_each(|_| tower.drop_rock());
        tower.height()
    });
}
