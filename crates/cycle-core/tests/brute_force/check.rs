//! What an orbit says when its user's key or question is wrong.

use std::cell::Cell;

use cycle_core::{Cycle, Error, Orbit, Search};

use crate::cases;

const FAR: u64 = 1_000_000_000_000;

/// An orbit whose key and value are functions of the step.
fn counter<'a, V>(key: fn(u64) -> u64, value: fn(u64) -> V) -> Orbit<'a, u64, u64, V>
where
    V: 'a,
{
    Search::new(0, |n| *n += 1).orbit(move |&n| key(n), move |&n| value(n))
}

#[test]
fn a_weak_key_is_named_with_the_first_place_that_shows_it() {
    let mut caught = 0;
    for case in cases().filter(|case| case.length() < 60) {
        let key = |n| case.state(n) % 5;
        let second = (0..).find(|&n| (0..n).any(|earlier| key(earlier) == key(n))).unwrap();
        let first = (0..).find(|&n| key(n) == key(second)).unwrap();
        let expected = match (1..=64).find(|later| key(first + later) != key(second + later)) {
            Some(later) => Err(Error::WeakKey { steps: [first, second], later }),
            None => Ok(key(FAR)),
        };
        let mut orbit = case.search().orbit(|x| x % 5, |x| x % 5);
        assert_eq!(orbit.at(FAR), expected);
        assert_eq!(orbit.found().is_some(), expected.is_ok());
        assert_eq!(orbit.at(second + 64), Ok(key(second + 64)));
        caught += usize::from(expected.is_err());
    }
    assert!(caught > 20, "only {caught} keys were weak");
}

#[test]
fn the_check_covers_a_whole_lap_and_at_least_64_steps() {
    let weak = |steps, later| Err(Error::WeakKey { steps, later });
    assert_eq!(counter(|n| n / 65, |_| ()).cycle(), weak([0, 1], 64));
    assert_eq!(counter(|n| n % 500 + n / 1000, |_| ()).cycle(), weak([0, 500], 500));
    assert_eq!(counter(|_| 0, |n| n / 65).at(FAR), Err(Error::ValueChanges { steps: [64, 65] }));
}

#[test]
fn a_value_must_do_what_the_question_assumes() {
    let mut drifting = counter(|n| (n % 7).max(u64::from(n < 3) * (n + 7)), |n| n);
    assert_eq!(drifting.at(FAR), Err(Error::ValueChanges { steps: [3, 10] }));
    assert_eq!(drifting.when(|&n| n == 1000), Err(Error::ValueChanges { steps: [3, 10] }));
    assert_eq!((drifting.at(40), drifting.extrapolate(FAR)), (Ok(40), Ok(FAR.into())));

    let mut square = counter(|n| (n % 7).max(u64::from(n < 3) * (n + 7)), |n| n * n);
    let uneven = |step, degree| Err(Error::UnevenGrowth { step, degree });
    assert_eq!(square.polynomial(FAR, 2), Ok(i128::from(FAR).pow(2)));
    assert_eq!(square.extrapolate(FAR), uneven(17, 1));
    assert_eq!(square.extrapolate_by(FAR, |&n| n), uneven(17, 1));
    assert_eq!(square.sum(FAR), uneven(17, 1));
    assert_eq!(square.polynomial(FAR, 0), uneven(10, 0));
    assert_eq!(square.extrapolate(50), Ok(2500));
}

#[test]
fn steps_taken_for_a_later_question_count_as_evidence() {
    let mut orbit = counter(|n| n % 100, |n| n / 250);
    assert_eq!(orbit.at(FAR), Ok(0));
    assert!(orbit.extrapolate(FAR).is_err() && orbit.at(FAR).is_err());
}

#[test]
fn only_a_confirmed_orbit_may_skip_the_check() {
    let calls = Cell::new(0);
    for case in cases().take(100) {
        let orbit = || case.counted(&calls).orbit(|&x| x, |&x| x);
        assert_eq!(orbit().confirm(|_, _| true).skip_check().at(FAR), Ok(case.state(FAR)));
        assert_eq!(calls.get(), case.length());
        for mut checked in [orbit().skip_check(), orbit().confirm(|_, _| true)] {
            calls.set(0);
            assert_eq!(checked.cycle(), Ok(case.cycle));
            assert!(calls.get() >= case.length() + 64);
        }
    }
}

#[test]
fn a_confirmation_that_comes_late_is_an_error() {
    let mut orbit = counter(|n| n % 2, |n| n % 2);
    assert_eq!(orbit.cycle(), Ok(Cycle { start: 0, period: 2 }));
    let mut orbit = orbit.confirm(|_, _| false);
    assert_eq!((orbit.at(FAR), orbit.found()), (Err(Error::LateConfirm), None));
}

#[test]
fn each_message_says_what_to_change() {
    let messages = [
        (
            Error::WeakKey { steps: [104, 1834], later: 9 },
            "steps 104 and 1834 have the same key, but 9 steps later they differ: the key leaves out",
        ),
        (Error::LimitReached { limit: 5 }, "a counter, labels or an order"),
        (Error::ValueChanges { steps: [1, 2] }, "needs `extrapolate`"),
        (Error::UnevenGrowth { step: 3, degree: 1 }, "`polynomial` of degree over 1"),
    ];
    for (error, advice) in messages {
        assert!(error.to_string().contains(advice), "{error}");
        assert_eq!(format!("{error:?}"), error.to_string());
    }
}
