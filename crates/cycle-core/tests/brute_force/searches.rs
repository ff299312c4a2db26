//! Finding a cycle, and the arithmetic on one.

use std::cell::Cell;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use cycle_core::{Cycle, Detector, Error, Reduced, Search};
use fastrand::Rng;

use crate::{Case, cases};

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
    assert_eq!(counter().limit(0).nth(5), Err(Error::LimitReached { limit: 0 }));

    let mut orbit = counter().orbit(|&x| x, |&x| x);
    assert_eq!(orbit.at(101), Err(refused));
    assert_eq!(orbit.cycle(), Err(refused));
    assert_eq!(orbit.at(100), Ok(100));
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
fn an_orbit_never_steps_past_the_furthest_count() {
    let calls = Cell::new(0);
    for case in cases() {
        let mut orbit = case.counted(&calls).orbit(|&x| x, |&x| x);
        let mut furthest = 0;
        for n in case.counts() {
            furthest = n.max(furthest);
            assert_eq!(orbit.at(n), Ok(case.state(n)));
            assert!(calls.get() <= furthest && calls.get() == orbit.steps());
        }
        assert_eq!((orbit.found(), orbit.weak_key()), (Some(case.cycle), None));
        assert_eq!(orbit.cycle(), Ok(case.cycle));
    }
}

#[test]
fn no_cycle_starts_before_the_lead_in() {
    for (case, lead_in) in cases().take(200).zip([0, 1, 7, 300].into_iter().cycle()) {
        let search = || case.search().lead_in(lead_in);
        let delayed = Cycle { start: case.cycle.start.max(lead_in), ..case.cycle };
        assert_eq!(search().cycle(), Ok(delayed));
        assert_eq!(search().orbit(|&x| x, |_| ()).cycle(), Ok(delayed));
        for n in case.counts() {
            assert_eq!(search().nth(n), Ok(case.state(n)));
        }
    }
}

#[test]
fn confirmation_sees_through_colliding_keys() {
    for case in cases().take(200) {
        let orbit = case.search().orbit(|x| x % 7, |_| ());
        assert_eq!(orbit.confirm(|earlier, &x| case.state(earlier) == x).cycle(), Ok(case.cycle));
        let orbit = case.search().orbit(|x| x % 7, |&x| x);
        assert_eq!(orbit.confirm_by_value(|earlier, x| earlier == x).cycle(), Ok(case.cycle));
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
        let first_lap = |n| (n < loose.start + loose.period).then(|| case.state(n)).unwrap();
        assert_eq!(loose.tighten(first_lap), case.cycle);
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
    let last = Cycle { start: u64::MAX, period: 2 };
    assert_eq!((last.tighten(|n| n % 2), every(0).tighten(|n| n)), (last, every(0)));
    let top = Cycle { start: u64::MAX - 1, period: 2 };
    assert_eq!(top.tighten(|n| n >= top.start), Cycle { period: 1, ..top });
    assert_eq!(every(0).join(every(0)), Ok(every(0)));
}

#[test]
fn a_state_with_no_hash_and_a_step_that_returns_the_next() {
    for case in cases().take(200) {
        let step = |set: &HashSet<usize>| set.iter().map(|&x| case.next[x]).collect();
        let search = || Search::from_fn(HashSet::from([0]), step);
        assert_eq!(search().cycle_by_eq(), Ok(case.cycle));
        for n in case.counts() {
            assert_eq!(search().nth_by_eq(n), Ok(HashSet::from([case.state(n)])));
        }
    }
}

#[test]
fn an_iterator_of_states_may_end() {
    for case in cases().take(200) {
        let states = std::iter::successors(Some(0), |&x| Some(case.next[x]));
        assert_eq!(
            Search::over(states).orbit(|&x| x, |&x| x).at(u64::MAX),
            Ok(case.state(u64::MAX))
        );
    }
    let mut short = Search::over([4, 5, 4, 5]).orbit(|&x| x, |&x| x);
    assert_eq!([short.at(4), short.at(99)], [Err(Error::Ended { states: 4 }); 2]);
    assert_eq!((short.at(3), short.found()), (Ok(5), None));
}

#[test]
fn a_detector_offers_every_earlier_visit_since_it_was_cleared() {
    let (mut rng, mut detector) = (Rng::with_seed(5), Detector::default());
    for length in [3000, 10, 700] {
        let keys = Vec::from_iter((0..length).map(|_| rng.u16(..500)));
        for (step, key) in (0..).zip(&keys) {
            let mut offered = Vec::new();
            detector.visit(step, *key, |earlier| {
                offered.push(earlier);
                false
            });
            assert!((0..step).rev().filter(|&earlier| keys[earlier as usize] == *key).eq(offered));
        }
        assert_eq!(
            detector.visit(length - 1, keys[length as usize - 1], |n| n == length - 1),
            None
        );
        let first = keys.iter().rposition(|&key| key == keys[0]).unwrap() as u64;
        let cycle = detector.visit(9000, keys[0], |_| true);
        assert_eq!(cycle, Some(Cycle { start: first, period: 9000 - first }));
        detector.clear();
    }
}

#[test]
fn progress_counts_an_orbits_steps() {
    let mut reports = Vec::new();
    let search = Search::new(0, |x| *x += 1).on_progress(|steps| reports.push(steps));
    assert_eq!(search.orbit(|x| x % 2, |&x| x).at(4), Ok(4));
    assert_eq!(reports, [1, 2, 3, 4]);
}

#[test]
fn a_search_and_an_orbit_can_be_debugged() {
    let search = Search::new(0, |x| *x += 1).limit(9);
    assert_eq!(format!("{search:?}"), "Search { limit: Some(9), lead_in: 0, .. }");
    let orbit = search.orbit(|&x| x, |_| ());
    assert_eq!(format!("{orbit:?}"), "Orbit { steps: 0, found: None, .. }");
}
