//! Every question against brute force, on seeded random functions over small sets.

mod check;
mod questions;
mod searches;

use std::cell::Cell;

use cycle_core::{Cycle, Search};
use fastrand::Rng;

/// A function on `0..len`, with its walk from 0 up to the first repeat.
struct Case {
    next: Vec<usize>,
    walk: Vec<usize>,
    cycle: Cycle,
}

impl Case {
    fn new(next: Vec<usize>) -> Self {
        let (mut walk, mut seen, mut x) = (Vec::new(), vec![None; next.len()], 0);
        while seen[x].is_none() {
            seen[x] = Some(walk.len() as u64);
            walk.push(x);
            x = next[x];
        }
        let start = seen[x].unwrap();
        Self { cycle: Cycle { start, period: walk.len() as u64 - start }, next, walk }
    }

    fn with_cycle(start: usize, period: usize) -> Self {
        Self::new((1..start + period).chain([start]).collect())
    }

    fn search(&self) -> Search<'_, usize, impl Fn(&mut usize)> {
        Search::new(0, |x| *x = self.next[*x])
    }

    fn counted<'a>(&'a self, calls: &'a Cell<u64>) -> Search<'a, usize, impl Fn(&mut usize)> {
        calls.set(0);
        Search::new(0, |x| {
            calls.set(calls.get() + 1);
            *x = self.next[*x];
        })
    }

    fn state(&self, n: u64) -> usize {
        let Cycle { start, period } = self.cycle;
        self.walk[if n < start { n } else { start + (n - start) % period } as usize]
    }

    fn length(&self) -> u64 {
        self.walk.len() as u64
    }

    fn counts(&self) -> impl Iterator<Item = u64> {
        let Cycle { start, period } = self.cycle;
        let edges = [0, start, start + period, start + 3 * period, u64::MAX];
        edges.into_iter().flat_map(|n| [n.saturating_sub(1), n, n.saturating_add(1)])
    }
}

fn cases() -> impl Iterator<Item = Case> {
    (0..600).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let mut size = || rng.usize(..1 << (seed % 12)) >> (rng.u32(..2) * 6);
        let (start, period) = (size(), size() + 1);
        match seed % 5 {
            0 => Case::new((0..period).map(|_| rng.usize(..period)).collect()),
            _ => Case::with_cycle(start, period),
        }
    })
}
