//! Polynomials, sums, lining up and guesses.

use cycle_core::{Cycle, Error, Search, line_up};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::{Case, cases};

/// A different polynomial in the laps at each step of the case's walk.
fn polynomial(case: &Case, degree: u8) -> impl Fn(u64) -> i128 {
    move |n| {
        let mut rng = Rng::with_seed(case.state(n) as u64);
        let laps = i128::from(case.cycle.reduce(n).laps);
        (0..=degree).fold(0, |sum, _| sum * laps + rng.i128(-9..=9))
    }
}

#[test]
fn polynomials_of_the_stated_degree_or_less() {
    for (case, degree) in cases().take(300).zip((0..5).cycle()) {
        let value = polynomial(&case, degree);
        let mut orbit = Search::over(0..).orbit(|&n| case.state(n), |&n| value(n));
        for n in case.counts().map(|n| n % (1 << 28)) {
            assert_eq!(orbit.polynomial(n, degree), Ok(value(n)));
            assert_eq!(orbit.polynomial(n, degree + 2), Ok(value(n)));
        }
    }
}

#[test]
fn a_polynomial_overflows_only_when_it_must() {
    let power = |k, n, degree| {
        Search::over(0_i128..).orbit(|_| (), move |n| n.pow(k)).polynomial(n, degree)
    };
    assert_eq!(power(1, u64::MAX, 200), Ok(u64::MAX.into()));
    assert_eq!(power(2, 1 << 63, 2), Ok(1 << 126));
    assert_eq!(power(2, u64::MAX, 2), Err(Error::Overflow));
    assert_eq!(power(4, u64::MAX, 4), Err(Error::Overflow));
}

#[test]
fn sums_of_values_that_repeat_or_drift() {
    for (case, degree) in cases().filter(|case| case.length() < 100).zip((0..2).cycle()) {
        let value = polynomial(&case, degree);
        let mut orbit = Search::over(0..).orbit(|&n| case.state(n), |&n| value(n));
        for n in [0, 1, case.length(), 3 * case.length() + 64, 777, 778] {
            assert_eq!(orbit.sum(n), Ok((0..n).map(&value).sum()));
        }
    }
}

#[test]
fn orbits_line_up_when_stepping_them_together_says() {
    let mut rng = Rng::with_seed(8);
    let (mut never, mut late) = (0, 0);
    for _ in 0..1500 {
        let orbits = Vec::from_iter((0..rng.usize(..5)).map(|_| {
            let case = Case::with_cycle(rng.usize(..6), rng.usize(1..=12));
            let goals = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.usize(..case.walk.len())));
            (case, goals)
        }));
        // Every period divides 27,720.
        let expected = (0..27_726)
            .find(|&n| orbits.iter().all(|(case, goals)| goals.contains(&case.state(n))));
        let schedules = orbits.iter().map(|(case, goals)| {
            case.search().orbit(|&x| x, |&x| x).when(|x| goals.contains(x)).unwrap()
        });
        assert_eq!(line_up(&schedules.collect_vec()), Ok(expected));
        never += usize::from(expected.is_none());
        late += usize::from(expected > Some(20));
    }
    assert!(never > 100 && late > 100, "{never} never lined up, and {late} did late");
}

#[test]
fn lining_up_reaches_to_the_last_step_and_no_further() {
    let all_at = |step: u128| {
        line_up(&[65_521, 65_537, 65_539, 65_543, 65_551].map(|period: u32| {
            let mut orbit = Search::over((0..period).cycle()).orbit(|&x| x, |&x| x);
            orbit.when(|&x| u128::from(x) == step % u128::from(period)).unwrap()
        }))
    };
    assert_eq!(all_at(u64::MAX.into()), Ok(Some(u64::MAX)));
    assert_eq!(all_at(1 << 64), Err(Error::Overflow));
}

#[test]
fn a_guess_is_the_shortest_explanation_if_that_has_the_evidence() {
    let (mut rng, mut guessed) = (Rng::with_seed(9), 0);
    for _ in 0..3000 {
        let case = Case::with_cycle(rng.usize(..8), rng.usize(1..7));
        let labels = Vec::from_iter(case.walk.iter().map(|_| rng.i32(-1..2)));
        let values = Vec::from_iter((0..rng.u64(..30)).map(|n| labels[case.state(n)]));
        let (length, laps) = (values.len(), rng.usize(..5));
        let expected = iproduct!(0..length, 1..=length)
            .filter(|&(start, period)| {
                (start + period..length).all(|n| values[n] == values[n - period])
            })
            .min_by_key(|&(start, period)| (start + period, period))
            .filter(|&(start, period)| {
                start + laps.max(2) * period <= length && 2 * start <= length
            })
            .map(|(start, period)| Cycle { start: start as u64, period: period as u64 });
        assert_eq!(Cycle::guess(&values, laps), expected, "{values:?}");
        let totals = Vec::from_iter((0..=length).map(|n| values[..n].iter().sum::<i32>()));
        assert_eq!(Cycle::guess_from_gains(&totals, laps), expected);
        guessed += usize::from(expected.is_some());
    }
    assert!(guessed > 500, "only {guessed} lists had a guess");
}
