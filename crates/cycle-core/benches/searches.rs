//! Each search beside what it replaces, timed in turn. Prints Markdown tables of medians.

use std::cell::Cell;
use std::hash::Hash;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cycle_core::{Cycle, Search, line_up};
use pathfinding::directed::cycle_detection::brent;
use rustc_hash::FxHashMap;

fn scramble(x: u64) -> u64 {
    let x = (x ^ x >> 15).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x ^ x >> 32
}

fn keep<T>(result: T) {
    black_box(result);
}

/// The median time of each job.
fn race<const N: usize>(jobs: [&dyn Fn(); N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    let began = Instant::now();
    while times[0].len() < 5 || began.elapsed() < Duration::from_millis(300) {
        for (job, times) in jobs.iter().zip(&mut times) {
            let began = Instant::now();
            job();
            times.push(began.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    })
}

/// The loop that people write: the value at step `n`, with no check.
fn by_hand<S: Clone + Eq + Hash>(mut state: S, step: impl Fn(&mut S), n: u64) -> u64 {
    let (mut seen, mut values) = (FxHashMap::default(), Vec::new());
    loop {
        let now = values.len();
        if let Some(start) = seen.insert(state.clone(), now) {
            return values[start + (n as usize - start) % (now - start)];
        }
        values.push(black_box(1));
        step(&mut state);
    }
}

fn row<S: Clone + Eq + Hash>(job: &str, state: &S, step: impl Fn(&mut S) + Copy) {
    let first = || black_box(state.clone());
    let search = || Search::new(first(), step);
    let by_value = |mut state| {
        step(&mut state);
        state
    };
    let calls = Cell::new(0);
    let counted = Search::new(first(), |state| {
        calls.set(calls.get() + 1);
        step(state);
    });
    let (period, _, start) = brent(first(), by_value);
    assert_eq!(counted.cycle(), Ok(Cycle { start: start as u64, period: period as u64 }));
    let calls = calls.get() as f64 / (start + period) as f64;

    let [brent, cycle, nth, by_eq] = race([
        &|| keep(brent(first(), by_value)),
        &|| keep(search().cycle()),
        &|| keep(search().nth(u64::MAX)),
        &|| keep(search().cycle_by_eq()),
    ]);
    let [hand, orbit] = race([&|| keep(by_hand(first(), step, u64::MAX)), &|| {
        keep(search().orbit(S::clone, |_| black_box(1_u64)).at(u64::MAX));
    }]);
    let beside = |ours: Duration, theirs: Duration| {
        format!("{ours:.1?}, {:.1}x", theirs.div_duration_f64(ours))
    };
    let [cycle, nth, by_eq] = [cycle, nth, by_eq].map(|ours| beside(ours, brent));
    let orbit = beside(orbit, hand);
    println!(
        "| {job} | {start} + {period} | {calls:.2} | {brent:.1?} | {cycle} | {nth} | {by_eq} | {hand:.1?} | {orbit} |"
    );
}

/// The other questions, search included, on orbits of about `period` steps.
fn questions(period: u64) {
    let counter = |period| Search::new(0_u64, |x| *x += 1).orbit(move |x| x % period, |&x| x);
    let goal = |period| {
        Search::over((0..period).cycle()).orbit(|&x| x, |&x| x).when(|&x| x == period / 2).unwrap()
    };
    let observed = Vec::from_iter((0..4 * period).map(|n| scramble(n % period)));
    let times = race([
        &|| keep(counter(period).extrapolate(u64::MAX).unwrap()),
        &|| keep(counter(period).polynomial(u64::MAX, 2).unwrap()),
        &|| keep(counter(period).sum(1 << 60).unwrap()),
        &|| keep(line_up(&[period - 1, period, period + 1].map(goal)).unwrap()),
        &|| keep(Cycle::guess(&observed, 3).unwrap()),
    ]);
    println!("| {period} | {} |", times.map(|time| format!("{time:.1?}")).join(" | "));
}

/// A running total over a `period` of steps, from a key that is whole and from one of 16 values.
fn weak_key(period: u64) {
    let total = |kinds: u64| {
        let step = |(x, total): &mut (u64, u64)| {
            (*x, *total) = ((*x + 1) % period, *total + scramble(*x) % 4);
        };
        let mut orbit = Search::new((0, 0), step).orbit(|s| scramble(s.0) & (kinds - 1), |s| s.1);
        (orbit.extrapolate(u64::MAX).unwrap(), orbit.steps())
    };
    let ((answer, whole_steps), (weak_answer, weak_steps)) = (total(1 << 63), total(16));
    assert_eq!(answer, weak_answer);
    let [whole, weak] = race([&|| keep(total(1 << 63)), &|| keep(total(16))]);
    println!("| {period} | {whole:.1?}, {whole_steps} steps | {weak:.1?}, {weak_steps} steps |");
}

fn main() {
    println!(
        "| Job | Start + period | Calls | `brent` | `cycle` | `nth` | `cycle_by_eq` | `FxHashMap` loop | `orbit` |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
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

    println!(
        "\n| Period | `extrapolate` | `polynomial` | `sum` | `line_up` of 3 | `guess` from 4 laps |"
    );
    println!("|---|---|---|---|---|---|");
    for period in [100, 1_000_000] {
        questions(period);
    }

    println!("\n| Period | A whole key | A weak key |");
    println!("|---|---|---|");
    for period in [100, 2000, 1_000_000] {
        weak_key(period);
    }
}
