//! The library's speed. Full-size rows rotate over many inputs, so that none is learnt.

#[path = "../tests/boards/tiled.rs"]
mod tiled;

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

/// A long lead-in, most of which a scout skips.
#[divan::bench(args = [403, 1003], max_time = 1)]
fn solve_tiled_by_side(bencher: Bencher, side: usize) {
    let text = tiled::tiled(side);
    bencher.bench_local(|| solve(&text));
}

/// A board from the lead-in is spun again, and one from the cycle is read from the history.
#[divan::bench(args = [10, PART2_SPINS], min_time = 0.2)]
fn platform_after(bencher: Bencher, spins: u64) {
    let mut solvers = (0..64).map(|seed| Solver::new(platform(&generate(100, seed)))).collect_vec();
    solvers.iter_mut().for_each(|solver| solver.search(u64::MAX, drop).unwrap());
    let mut turns = (0..solvers.len()).cycle();
    bencher.bench_local(|| turns.next().map(|turn| solvers[turn].platform_after(spins)));
}

/// Text that is not tidy is checked line by line.
#[divan::bench(min_time = 0.2)]
fn parse_crlf(bencher: Bencher) {
    let text = generate(100, 0).replace('\n', "\r\n");
    bencher.bench_local(|| platform(&text));
}

/// Every rock rolled at every tilt, and whole boards compared.
#[divan::bench(max_time = 1)]
fn plain_baseline(bencher: Bencher) {
    rotating(bencher, 100, |text| {
        cycle_core::Search::new(platform(text), Platform::spin).nth(PART2_SPINS)
    });
}
