//! What an orbit does when its user's key or question is wrong.

use std::cell::Cell;
use std::collections::HashSet;

use cycle_core::{Cycle, Error, FalseRepeat, Orbit, Search, line_up};
use fastrand::Rng;

use crate::cases;

const FAR: u64 = 1_000_000_000_000;

/// An orbit whose key and value are functions of the step.
fn counter<'a, V: 'a>(key: fn(u64) -> u64, value: fn(u64) -> V) -> Orbit<'a, u64, u64, V> {
    Search::new(0, |n| *n += 1).limit(100_000).orbit(move |&n| key(n), move |&n| value(n))
}

#[test]
fn weak_keys_give_the_brute_force_answer_or_an_error() {
    let (mut rng, mut weak, mut refused) = (Rng::with_seed(3), 0, 0);
    for case in cases().take(300) {
        let kinds = rng.u8(1..=20);
        let keys = Vec::from_iter(case.next.iter().map(|_| rng.u8(..kinds)));
        let gains = Vec::from_iter(case.next.iter().map(|_| rng.i64(-2..=3)));
        let step =
            |(x, total): &mut (usize, i64)| (*x, *total) = (case.next[*x], *total + gains[*x]);
        let total = |n| (0..n).map(|step| gains[case.state(step)]).sum::<i64>();

        let mut totals = Search::new((0, 0), step).orbit(|s| keys[s.0], |s| s.1);
        match totals.extrapolate(FAR) {
            Ok(answer) => assert_eq!(Ok(answer), case.cycle.extrapolate(FAR, total)),
            Err(_) => refused += 1,
        }
        weak += usize::from(totals.weak_key().is_some());
        let mut values = case.search().orbit(|&x| keys[x], |&x| gains[x]);
        assert_eq!(values.at(FAR), Ok(gains[case.state(FAR)]));
    }
    assert!(weak > 100 && refused < 3, "{weak} keys were weak, and {refused} were refused");
}

#[test]
fn a_weak_key_is_named_with_the_first_place_that_shows_it() {
    for case in cases().filter(|case| case.length() < 60) {
        let key = |n| case.state(n) % 5;
        let second = (0..).find(|&n| (0..n).any(|earlier| key(earlier) == key(n))).unwrap();
        let first = (0..).find(|&n| key(n) == key(second)).unwrap();
        let breaks_at = (second..200).find(|&n| key(n) != key(n - (second - first)));
        let mut orbit = case.search().orbit(|x| x % 5, |x| x % 5);
        assert_eq!(orbit.at(FAR), Ok(key(FAR)));
        let steps = [first, second];
        assert_eq!(orbit.weak_key(), breaks_at.map(|breaks_at| FalseRepeat { steps, breaks_at }));
    }
}

#[test]
fn a_key_that_hardly_changes_is_watched_for_longer() {
    let pulse = |period: u32| {
        Search::new(1, move |x| *x = (*x + 1) % period).orbit(|&x| x == 0, |&x| x == 0)
    };
    assert_eq!(pulse(3863).at(3862), Ok(true));
    assert_eq!(pulse(3863).at(3863 * FAR - 1), Ok(true));
    let pulses = [3863, 4001].map(|period| pulse(period).when(|&is_on| is_on).unwrap());
    assert_eq!(line_up(&pulses), Ok(Some(3863 * 4001 - 1)));

    // It rests for 127 steps, and then flies for 10.
    let mover = || {
        let step = |(time, place): &mut (u64, u64)| {
            *place += if *time % 137 >= 127 { 14 } else { 0 };
            *time += 1;
        };
        Search::new((0, 0), step).orbit(|&(time, _)| time % 137 >= 127, |&(_, place)| place)
    };
    assert_eq!(mover().extrapolate(1000), Ok(980));
    assert_eq!(mover().extrapolate(137 * FAR), Ok((140 * FAR).into()));
}

#[test]
fn langtons_ant_is_answered_from_the_cells_around_it() {
    #[derive(Default)]
    struct Ant {
        place: (i32, i32),
        heading: (i32, i32),
        black: HashSet<(i32, i32)>,
    }
    fn step(Ant { place, heading, black }: &mut Ant) {
        let (right, up) = *heading;
        *heading = if black.remove(place) {
            (-up, right)
        } else {
            black.insert(*place);
            (up, -right)
        };
        *place = (place.0 + heading.0, place.1 + heading.1);
    }
    for reach in 0..=3 {
        let around = move |ant: &Ant| {
            let cells = itertools::iproduct!(-reach..=reach, -reach..=reach);
            let cells = cells.map(|(x, y)| ant.black.contains(&(ant.place.0 + x, ant.place.1 + y)));
            (ant.heading, Vec::from_iter(cells))
        };
        let ant = Ant { heading: (0, 1), ..Ant::default() };
        let mut black = Search::new(ant, step).orbit(around, |ant| ant.black.len());
        assert_eq!(black.extrapolate(10_u64.pow(18)), Ok(115_384_615_384_614_952));
    }
}

#[test]
fn a_good_key_is_checked_for_a_whole_lap_and_at_least_64_steps() {
    let mut late_in_the_lap = counter(|n| n % 500 + u64::from(n == 1000), |_| ());
    assert_eq!(late_in_the_lap.cycle(), Ok(Cycle { start: 1001, period: 500 }));
    let mut short_lap = counter(|n| if n < 300 || n == 365 { n } else { 300 }, |_| ());
    assert_eq!(short_lap.cycle(), Ok(Cycle { start: 366, period: 1 }));
}

#[test]
fn a_weak_key_needs_three_laps_half_of_the_steps_and_1024_of_them() {
    // Each has a false repeat at once, and then a false cycle that lacks one kind of evidence.
    let two_laps: fn(u64) -> u64 = |n| if (2..2900).contains(&n) { n % 1000 + 1 } else { 0 };
    let under_half: fn(u64) -> u64 = |n| {
        if n < 2 {
            0
        } else if n < 3000 {
            n
        } else {
            u64::from(n < 5500)
        }
    };
    let too_soon: fn(u64) -> u64 = |n| if (2..1000).contains(&n) { n % 100 + 1 } else { 0 };
    for (key, start) in [(two_laps, 2900), (under_half, 5500), (too_soon, 1000)] {
        assert_eq!(counter(key, |_| ()).cycle(), Ok(Cycle { start, period: 1 }));
    }
}

#[test]
fn a_weak_key_that_hardly_changes_is_watched_for_longer_too() {
    let mut early_pulse = counter(|n| u64::from(n % 3863 == 2), |_| ());
    assert_eq!(early_pulse.cycle(), Ok(Cycle { start: 0, period: 3863 }));
}

#[test]
fn no_shorter_cycle_takes_the_place_of_a_confirmed_one() {
    let mut orbit = counter(|n| n % 100, |n| n.min(50)).confirm(|earlier, &n| n - earlier == 200);
    assert_eq!(orbit.at(FAR), Ok(50));
    assert_eq!(orbit.found(), Some(Cycle { start: 50, period: 200 }));
}

#[test]
fn a_value_may_settle_later_than_its_key() {
    assert_eq!(counter(|n| n % 7, |n| n.min(3000)).at(FAR), Ok(3000));
    let mut speeds_up = counter(|n| n % 7, |n| n + n.saturating_sub(500));
    assert_eq!(speeds_up.extrapolate(FAR), Ok((2 * FAR - 500).into()));
}

#[test]
fn a_value_must_do_what_the_question_assumes() {
    let mut drifting = counter(|n| n % 7, |n| n);
    assert_eq!(drifting.at(FAR), Err(Error::ValueChanges { steps: [0, 7] }));
    assert_eq!(drifting.when(|&n| n == 1000), Err(Error::ValueChanges { steps: [0, 7] }));
    assert_eq!(drifting.extrapolate(FAR), Ok(FAR.into()));

    let mut square = counter(|n| n % 7, |n| n * n);
    let uneven = |step, degree| Err(Error::UnevenGrowth { step, degree });
    assert_eq!(square.extrapolate(FAR), uneven(14, 1));
    assert_eq!(square.extrapolate_by(FAR, |&n| n), uneven(14, 1));
    assert_eq!(square.sum(FAR), uneven(14, 1));
    assert_eq!(square.polynomial(FAR, 0), uneven(7, 0));
    assert_eq!(square.polynomial(FAR, 2), Ok(i128::from(FAR).pow(2)));
}

#[test]
fn a_hopeless_case_fails_soon() {
    let orbit = |value: fn(u64) -> u64| Search::over(0..).orbit(|n| n % 7, move |&n| value(n));
    let (mut square, mut noise) = (orbit(|n| n * n), orbit(|n| Rng::with_seed(n).u64(..99)));
    assert!(square.extrapolate(FAR).is_err() && noise.extrapolate(FAR).is_err());
    assert!(square.steps() <= 1024 && noise.steps() < 25_000, "{square:?} and {noise:?}");
}

#[test]
fn a_count_within_the_limit_is_simulated_if_no_jump_can_be_trusted() {
    let mut square = counter(|n| n % 7, |n| n * n);
    assert!(square.extrapolate(100_001).is_err());
    assert_eq!(square.extrapolate(100_000), Ok(10_000_000_000));

    let mut unsettled = counter(|n| n.count_ones().into(), |n| n.count_ones());
    assert_eq!(unsettled.at(FAR), Err(Error::WeakKey { steps: [1, 2], later: 1 }));
    assert_eq!(unsettled.at(65_535), Ok(16));
}

#[test]
fn steps_taken_for_a_later_question_count_as_evidence() {
    let mut orbit = counter(|n| n % 100, |n| n / 250);
    assert_eq!(orbit.at(FAR), Ok(0));
    assert_eq!(orbit.extrapolate(FAR), Ok((FAR / 250).into()));
    assert!(orbit.at(FAR).is_err());
}

#[test]
fn a_good_key_with_many_values_pays_for_one_more_lap() {
    let calls = Cell::new(0);
    for case in cases().filter(|case| case.length() >= 128) {
        assert_eq!(case.counted(&calls).orbit(|&x| x, |&x| x).at(FAR), Ok(case.state(FAR)));
        let checked = case.length() + case.cycle.period.max(64);
        assert!(calls.get() <= checked.max(case.length() * 5 / 4 + 8), "{:?}", case.cycle);
    }
}

#[test]
fn a_confirmed_orbit_can_be_summed() {
    let die = Search::new(1, |x| *x = *x % 6 + 1).orbit(|&x| x, |&x| x);
    let mut die = die.confirm(|_, _| true);
    assert_eq!([die.sum(100), die.sum(6 * FAR)], [Ok(346), Ok((21 * FAR).into())]);
}

#[test]
fn the_check_of_a_polynomial_keeps_to_the_limit() {
    let mut orbit = Search::over(0_u64..).limit(5000).orbit(|n| n % 1000, |&n| n);
    assert_eq!(orbit.polynomial(FAR, 255), Err(Error::LimitReached { limit: 5000 }));
    assert!(orbit.steps() <= 5000);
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
