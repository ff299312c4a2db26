//! Each search beside `pathfinding::brent`, timed in turn. Prints a Markdown table of medians.

use std::hash::Hash;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cycle_core::{Cycle, Search};
use pathfinding::directed::cycle_detection::brent;

fn scramble(x: u64) -> u64 {
    let x = (x ^ x >> 15).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x ^ x >> 32
}

fn time<T>(job: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    black_box(job());
    began.elapsed()
}

fn row<S: Clone + Eq + Hash>(job: &str, state: &S, step: impl Fn(&mut S) + Copy) {
    let first = || black_box(state.clone());
    let by_value = |mut state| {
        step(&mut state);
        state
    };
    let mut calls = 0;
    let counted = Search::new(first(), |state| {
        calls += 1;
        step(state);
    });
    let (period, _, start) = brent(first(), by_value);
    assert_eq!(counted.cycle(), Ok(Cycle { start: start as u64, period: period as u64 }));

    let mut times = [const { Vec::new() }; 4];
    let began = Instant::now();
    while times[0].len() < 5 || began.elapsed() < Duration::from_millis(300) {
        times[0].push(time(|| brent(first(), by_value)));
        times[1].push(time(|| Search::new(first(), step).cycle()));
        times[2].push(time(|| Search::new(first(), step).nth(u64::MAX)));
    }
    for _ in 0..3 {
        times[3].push(time(|| Search::new(first(), step).orbit(S::clone, |_| ()).cycle()));
    }
    let [brent, cycle, nth, orbit] = times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    });
    let (calls, ratio) = (calls as f64 / (start + period) as f64, brent.div_duration_f64(cycle));
    println!(
        "| {job} | {start} + {period} | {calls:.2} | {cycle:.1?} | {brent:.1?} | {ratio:.1}x | {nth:.1?} | {orbit:.1?} |"
    );
}

fn main() {
    println!(
        "| Job | Start + period | Calls a step | `cycle` | `brent` | Ratio | `nth` | `orbit` |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for modulus in [5_000_u32, 1_000_000] {
        let modulus = black_box(modulus);
        row("Cheap: Fibonacci", &(0, 1), |(a, b)| (*a, *b) = (*b, (*a + *b) % modulus));
    }
    for bits in [13, 22] {
        let mask = black_box((1 << bits) - 1);
        row("Cheap: congruential", &1_u32, |x| {
            *x = x.wrapping_mul(1_664_525).wrapping_add(12_345) & mask;
        });
    }
    for bits in [26, 32, 40] {
        let mask = black_box((1 << bits) - 1);
        row("Cheap: random map", &1, |x| *x = scramble(*x + 1) & mask);
    }
    for bits in [26, 32] {
        let mask = black_box((1 << bits) - 1);
        row("Costly: 100 mixes", &1, |x| *x = (0..100).fold(*x, |x, n| scramble(x ^ n)) & mask);
    }
    for bits in [26, 30] {
        let mask = black_box((1 << bits) - 1);
        row("Large: 4 KB", &vec![1; 512], |words| {
            let seed = scramble(words[0] + 1) & mask;
            (0..).zip(words).for_each(|(index, word)| *word = seed.wrapping_mul(2 * index + 1));
        });
    }
}
