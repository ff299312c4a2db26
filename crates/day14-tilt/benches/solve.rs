//! The library's speed. Full-size rows rotate over many inputs, so that none is learnt.

use day14_tilt::{PART2_SPINS, Platform, Solver, generate, solve};
use divan::Bencher;
use itertools::Itertools;

fn main() {
    divan::main();
}

fn rotating<T>(bencher: Bencher, side: usize, job: impl Fn(&str) -> T) {
    let texts =
        (0..(6400 / side as u64).clamp(1, 64)).map(|seed| generate(side, seed)).collect_vec();
    let mut texts = texts.iter().cycle();
    bencher.bench_local(|| texts.next().map(|text| job(text)));
}

fn platform(text: &str) -> Platform {
    text.parse().unwrap()
}

#[divan::bench(min_time = 0.2)]
fn parse(bencher: Bencher) {
    rotating(bencher, 100, platform);
}

#[divan::bench(min_time = 0.2)]
fn part1(bencher: Bencher) {
    rotating(bencher, 100, |text| Solver::new(platform(text)).north_load());
}

#[divan::bench]
fn solve_example() -> impl Sized {
    solve(divan::black_box(day14_tilt::EXAMPLE))
}

#[divan::bench(args = [100, 316, 1000], min_time = 0.5, max_time = 1)]
fn solve_by_side(bencher: Bencher, side: usize) {
    rotating(bencher, side, solve);
}

#[divan::bench(min_time = 0.2)]
fn solve_1000_counts(bencher: Bencher) {
    rotating(bencher, 100, |text| {
        let mut solver = Solver::new(platform(text));
        (0..1000).map(|n| solver.load_after(PART2_SPINS + n).unwrap()).sum::<u64>()
    });
}

#[divan::bench]
fn solve_long_loops(bencher: Bencher) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../inputs/day14-tilt/long-loops.txt");
    let text = std::fs::read_to_string(path).unwrap();
    bencher.bench_local(|| solve(&text));
}

/// Every rock rolled at every tilt, and whole boards compared.
#[divan::bench(max_time = 1)]
fn plain_baseline(bencher: Bencher) {
    rotating(bencher, 100, |text| {
        cycle_core::Search::new(platform(text), Platform::spin).nth(PART2_SPINS)
    });
}
