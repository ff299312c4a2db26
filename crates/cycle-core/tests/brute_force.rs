//! Every search against brute force, on seeded random functions over small sets.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use cycle_core::{Cycle, Error, Reduced, Search};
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

    fn search(&self) -> Search<'_, usize, impl FnMut(&mut usize)> {
        Search::new(0, |x| *x = self.next[*x])
    }

    fn counted<'a>(&'a self, calls: &'a Cell<u64>) -> Search<'a, usize, impl FnMut(&mut usize)> {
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

#[test]
fn cycle_is_least_and_its_limit_is_exact() {
    for case in cases() {
        let limit = case.length() - 1;
        assert_eq!(case.search().cycle(), Ok(case.cycle));
        assert_eq!(case.search().limit(limit + 1).cycle(), Ok(case.cycle));
        for limit in [limit, limit / 2, 0] {
            assert_eq!(case.search().limit(limit).cycle(), Err(Error::LimitReached { limit }));
        }
    }
}

#[test]
fn nth_is_right_and_never_steps_past_n() {
    let calls = Cell::new(0);
    for case in cases() {
        for n in case.counts() {
            assert_eq!(case.counted(&calls).nth(n), Ok(case.state(n)));
            assert!(calls.get() <= n);
            assert_eq!(case.counted(&calls).limit(case.length()).nth(n), Ok(case.state(n)));
            assert!(calls.get() <= n);
        }
    }
}

#[test]
fn without_a_cycle_only_counts_within_the_limit_are_answered() {
    let counter = || Search::new(0_u64, |x| *x += 1).limit(100);
    let refused = Error::LimitReached { limit: 100 };
    assert_eq!(counter().nth(100), Ok(100));
    assert_eq!(counter().nth(u64::MAX), Err(refused));

    let mut orbit = counter().orbit(|&x| x, |&x| x);
    assert_eq!(orbit.at(101), Err(refused));
    assert_eq!(orbit.cycle(), Err(refused));
    assert_eq!(orbit.at(100), Ok(&100));
    assert_eq!(orbit.extrapolate(7), Ok(7));
}

#[test]
fn long_orbits_take_few_steps_beyond_one_lap() {
    let (mut rng, calls) = (Rng::with_seed(1), Cell::new(0));
    for _ in 0..40 {
        let length = rng.usize(1 << 16..1 << 17);
        let start = [0, length - 1, rng.usize(..length)][rng.usize(..3)];
        let case = Case::with_cycle(start, length - start);
        assert_eq!(case.counted(&calls).cycle(), Ok(case.cycle));
        assert!(calls.get() * 4 <= case.length() * 5, "{} for {:?}", calls.get(), case.cycle);
    }
}

#[test]
fn a_useless_hash_changes_nothing() {
    #[derive(Clone, PartialEq, Eq)]
    struct Unhashed(usize);
    impl Hash for Unhashed {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }
    for case in cases().take(100) {
        assert_eq!(Search::new(Unhashed(0), |x| x.0 = case.next[x.0]).cycle(), Ok(case.cycle));
    }
}

#[test]
fn orbit_steps_only_as_far_as_needed() {
    let calls = Cell::new(0);
    for case in cases() {
        let mut orbit = case.counted(&calls).orbit(|&x| x, |&x| x);
        let mut furthest = 0;
        for n in case.counts() {
            furthest = n.max(furthest);
            assert_eq!(orbit.at(n), Ok(&case.state(n)));
            assert_eq!(calls.get(), furthest.min(case.length()));
        }
        assert_eq!(orbit.cycle(), Ok(case.cycle));
    }
}

#[test]
fn confirmation_sees_through_colliding_keys() {
    for case in cases().take(200) {
        let orbit = case.search().orbit(|x| x % 7, |_| ());
        assert_eq!(orbit.confirm(|earlier, &x| case.state(earlier) == x).cycle(), Ok(case.cycle));
    }
}

#[test]
fn drift_matches_a_running_total() {
    for case in cases() {
        let step = |(x, total): &mut (usize, i64)| {
            (*x, *total) = (case.next[*x], *total + *x as i64 % 9 - 4);
        };
        let mut orbit = Search::new((0, 0), step).orbit(|s| s.0, |s| s.1);
        let mut state = (0, 0);
        for n in 0..3 * case.length() {
            assert_eq!(orbit.extrapolate(n), Ok(state.1.into()));
            step(&mut state);
        }
    }
}

#[test]
fn joined_cycles_are_the_cycle_of_the_pair() {
    let small: Vec<_> = cases().filter(|case| case.length() < 40).collect();
    for (a, b) in small.iter().zip(&small[1..]) {
        let pair = Search::new((0, 0), |(x, y)| (*x, *y) = (a.next[*x], b.next[*y]));
        assert_eq!(a.cycle.join(b.cycle), pair.cycle());
    }
}

#[test]
fn tighten_recovers_the_least_cycle() {
    for (case, slack) in cases().zip((1..13).cycle()) {
        let loose = Cycle { start: case.cycle.start + slack, period: case.cycle.period * slack };
        assert_eq!(loose.tighten(|n| case.state(n)), case.cycle);
    }
}

#[test]
fn arithmetic_is_checked() {
    let every = |period| Cycle { start: 0, period };
    assert_eq!(every(u64::MAX).join(every(2)), Err(Error::Overflow));
    assert_eq!(every(1).extrapolate(u64::MAX, |n| n * u64::MAX), Err(Error::Overflow));
    assert_eq!(every(1).extrapolate(0, |_| u128::MAX), Err(Error::Overflow));
    assert_eq!(every(1).extrapolate(u64::MAX, |n| n * 3), Ok(3 * i128::from(u64::MAX)));
    assert_eq!(every(0).reduce(9), Reduced { step: 9, laps: 0 });
    assert_eq!(every(0).join(every(0)), Ok(every(0)));
}
