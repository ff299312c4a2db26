//! Questions about a value at any step, each checked before it jumps.

use std::fmt;
use std::hash::Hash;

use crate::record::{Advance, Confirm, Options, Record};
use crate::table::MAX_KEYS;
use crate::{Cycle, Error, Reduced, Schedule, growth};

const DEFAULT_LIMIT: u64 = 1 << 24;
/// One more lap of a very short period would be too little evidence.
const FEWEST_CHECKED_STEPS: u64 = 64;

/// [`Record::extend`] with the user's functions compiled in, so that no step is a dynamic call.
type Extend<'a, S, K, V> = Box<dyn FnMut(&mut Record<S, K, V>, u64) -> Result<(), Error> + 'a>;

/// A simulation's values at any number of steps, from one search. Made by
/// [`Search::orbit`](crate::Search::orbit).
///
/// It steps only as far as each question needs, and keeps a value for each step and a key for
/// each until one repeats. A count that it has simulated is always answered as simulated.
///
/// # The check
///
/// Before it jumps, an orbit takes the laps that the answer is worked out from, and then one more,
/// of at least 64 steps. Over all of them the keys must repeat, and the values must do what the
/// question assumes. This is evidence, not proof: a key that goes wrong only later will pass.
///
/// # Errors
///
/// Besides its own, any question may fail with:
/// - [`Error::LimitReached`], if the count and `start + period` are both over the limit;
/// - [`Error::WeakKey`], if the keys fail the check;
/// - [`Error::Ended`] or [`Error::LateConfirm`].
#[must_use = "an orbit takes no step until it is asked something"]
pub struct Orbit<'a, S, K, V> {
    record: Record<'a, S, K, V>,
    extend: Extend<'a, S, K, V>,
    limit: u64,
    skips_check: bool,
    /// The outcomes of the checks on the whole value, so that each is made once.
    repeats: Option<Result<(), Error>>,
    grows: Option<(u8, Result<(), Error>)>,
}

/// How a count is answered.
enum Route {
    Simulated(usize),
    Jump(Cycle),
}

impl<'a, S, K: Eq + Hash, V> Orbit<'a, S, K, V> {
    pub(crate) fn new(mut advance: impl Advance<S, K, V> + 'a, options: Options<'a>) -> Self {
        let limit = options.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_KEYS - 1);
        Self {
            record: Record::new(options),
            extend: Box::new(move |record, last| record.extend(last, &mut advance)),
            limit,
            skips_check: false,
            repeats: None,
            grows: None,
        }
    }

    /// Treats an equal key as a candidate only. `confirm` gets the earlier step's number and the
    /// current state, and says whether they truly repeat. Add it before asking anything.
    ///
    /// ```
    /// # use cycle_core::{Cycle, Search};
    /// let search = || Search::new(1, |x| *x = *x * 2 % 100);
    /// let mut by_last_digit = search()
    ///     .orbit(|x| x % 10, |_| ())
    ///     .confirm(|earlier, &x| search().nth(earlier) == Ok(x));
    /// assert_eq!(by_last_digit.cycle(), Ok(Cycle { start: 2, period: 20 }));
    /// ```
    pub fn confirm(self, mut confirm: impl FnMut(u64, &S) -> bool + 'a) -> Self {
        self.confirming(Box::new(move |earlier, _, state| confirm(earlier, state)))
    }

    /// [`confirm`](Self::confirm), given the value recorded at the earlier step.
    ///
    /// ```
    /// # use std::collections::HashSet;
    /// let double = |set: &HashSet<u32>| set.iter().map(|x| x * 2 % 7).collect();
    /// // A `HashSet` cannot be a key, but its sum can stand in for it.
    /// let mut sets = cycle_core::Search::from_fn(HashSet::from([1, 6]), double)
    ///     .orbit(|set| set.iter().sum::<u32>(), HashSet::clone)
    ///     .confirm_by_value(|earlier, now| earlier == now);
    /// assert_eq!(sets.at(1_000_000), Ok(HashSet::from([2, 5])));
    /// ```
    pub fn confirm_by_value(self, mut confirm: impl FnMut(&V, &S) -> bool + 'a) -> Self {
        self.confirming(Box::new(move |_, earlier, state| confirm(earlier, state)))
    }

    /// Saves [the check's](Self#the-check) extra lap, for when your confirmation is a proof.
    /// An orbit with no confirmation is checked all the same.
    pub fn skip_check(self) -> Self {
        Self { skips_check: true, ..self }
    }

    /// The least start and period of the key, after any [`lead_in`](crate::Search::lead_in).
    ///
    /// ```
    /// # use cycle_core::{Cycle, Search};
    /// let mut weekdays = Search::new(0, |day| *day += 1).orbit(|day| day % 7, |_| ());
    /// assert_eq!(weekdays.found(), None);
    /// assert_eq!(weekdays.cycle(), Ok(Cycle { start: 0, period: 7 }));
    /// assert_eq!(weekdays.found(), Some(Cycle { start: 0, period: 7 }));
    /// ```
    ///
    /// # Errors
    /// [Those of any question](Self#errors).
    pub fn cycle(&mut self) -> Result<Cycle, Error> {
        self.checked_cycle(0)
    }

    /// The key's cycle, if earlier questions have found and checked it. Takes no step.
    pub fn found(&self) -> Option<Cycle> {
        let Record { repeat, fault, values, .. } = &self.record;
        repeat.filter(|&cycle| fault.is_none() && values.len() as u64 > self.check_end(cycle, 0))
    }

    /// The value after `n` steps, for a value that repeats with the key.
    ///
    /// ```
    /// let mut powers = cycle_core::Search::new(1, |x| *x = *x * 7 % 100).orbit(|&x| x, |x| x % 10);
    /// assert_eq!([powers.at(1), powers.at(1_000_000_000_002)], [Ok(7), Ok(9)]);
    /// ```
    ///
    /// # Errors
    /// [`Error::ValueChanges`] if the value does not repeat.
    pub fn at(&mut self, n: u64) -> Result<V, Error>
    where
        V: Clone + PartialEq,
    {
        let step = match self.route(n, 0)? {
            Route::Simulated(step) => step,
            Route::Jump(cycle) => {
                (*self.repeats.get_or_insert_with(|| check_repeats(&self.record.values, cycle)))?;
                cycle.reduce(n).step as usize
            }
        };
        Ok(self.record.values[step].clone())
    }

    /// The value after `n` steps, for an integer that repeats, or drifts by a fixed amount a lap.
    ///
    /// ```
    /// let snail = |(day, height): &mut (bool, i32)| {
    ///     *height += if *day { 2 } else { -3 };
    ///     *day = !*day;
    /// };
    /// let mut well = cycle_core::Search::new((true, 0), snail).orbit(|s| s.0, |s| s.1);
    /// assert_eq!(well.extrapolate(2_000_000_000_001), Ok(-999_999_999_998));
    /// ```
    ///
    /// # Errors
    /// Those of [`polynomial`](Self::polynomial).
    pub fn extrapolate(&mut self, n: u64) -> Result<i128, Error>
    where
        V: Copy + TryInto<i128>,
    {
        self.polynomial(n, 1)
    }

    /// [`extrapolate`](Self::extrapolate) for one `part` of a larger value. Each jump checks its
    /// part afresh, in time proportional to the period.
    ///
    /// ```
    /// let mut knight = cycle_core::Search::new((0, 0), |(x, y)| (*x, *y) = (*x + 2, *y - 1))
    ///     .orbit(|_| (), |&square| square);
    /// assert_eq!(knight.extrapolate_by(1 << 40, |&(_, y)| y), Ok(-1 << 40));
    /// ```
    ///
    /// # Errors
    /// Those of [`polynomial`](Self::polynomial).
    pub fn extrapolate_by<T: TryInto<i128>>(
        &mut self,
        n: u64,
        mut part: impl FnMut(&V) -> T,
    ) -> Result<i128, Error> {
        match self.route(n, 1)? {
            Route::Simulated(step) => integer(part(&self.record.values[step])),
            Route::Jump(cycle) => {
                check_growth(&self.record.values, cycle, 1, &mut part)?;
                jump(cycle, n, 1, |step| integer(part(&self.record.values[step])))
            }
        }
    }

    /// The value after `n` steps, for an integer that is a polynomial of at most `degree` in the
    /// number of laps. Each step of the lap may have a polynomial of its own.
    ///
    /// ```
    /// let mut area = cycle_core::Search::new((0_u64, 0), |(w, h)| (*w, *h) = (*h + 1, *w))
    ///     .orbit(|(w, h)| w - h, |(w, h)| w * h);
    /// assert_eq!(area.polynomial(2_000_000_001, 2), Ok(1_000_000_001 * 1_000_000_000));
    /// ```
    ///
    /// # Errors
    /// [`Error::UnevenGrowth`] if the value is no such polynomial, and [`Error::Overflow`] if the
    /// arithmetic leaves `i128`.
    pub fn polynomial(&mut self, n: u64, degree: u8) -> Result<i128, Error>
    where
        V: Copy + TryInto<i128>,
    {
        match self.route(n, degree)? {
            Route::Simulated(step) => integer(self.record.values[step]),
            Route::Jump(cycle) => {
                self.check_whole_growth(cycle, degree)?;
                jump(cycle, n, degree, |step| integer(self.record.values[step]))
            }
        }
    }

    /// The sum of the first `n` values, those of steps `0..n`, for an integer that repeats or
    /// drifts. Takes time proportional to `start + period`.
    ///
    /// ```
    /// let mut dice = cycle_core::Search::new(1, |x| *x = *x % 6 + 1).orbit(|&x| x, |&x| x);
    /// assert_eq!(dice.sum(6 * 10_u64.pow(18)), Ok(21 * 10_i128.pow(18)));
    /// ```
    ///
    /// # Errors
    /// Those of [`polynomial`](Self::polynomial).
    pub fn sum(&mut self, n: u64) -> Result<i128, Error>
    where
        V: Copy + TryInto<i128>,
    {
        let sum = |values: &[V]| {
            let add = |sum, &value| integer(value)?.checked_add(sum).ok_or(Error::Overflow);
            values.iter().try_fold(0, add)
        };
        let Some(last) = n.checked_sub(1) else { return Ok(0) };
        match self.route(last, 1)? {
            Route::Simulated(last) => sum(&self.record.values[..=last]),
            Route::Jump(cycle) => {
                self.check_whole_growth(cycle, 1)?;
                // The running total of a line is a parabola.
                jump(cycle, last, 2, |last| sum(&self.record.values[..=last]))
            }
        }
    }

    /// The steps at which the value meets a `goal`, for [`line_up`](crate::line_up).
    ///
    /// # Errors
    /// [`Error::ValueChanges`] if the value does not repeat with the key.
    pub fn when(&mut self, goal: impl FnMut(&V) -> bool) -> Result<Schedule, Error>
    where
        V: PartialEq,
    {
        let cycle = self.cycle()?;
        check_repeats(&self.record.values, cycle)?;
        let first_lap = &self.record.values[..(cycle.start + cycle.period) as usize];
        Ok(Schedule { cycle, at_goal: first_lap.iter().map(goal).collect() })
    }

    fn confirming(mut self, confirm: Confirm<'a, S, V>) -> Self {
        if !self.record.values.is_empty() {
            self.record.fault = Some(Error::LateConfirm);
        }
        self.record.confirm = Some(confirm);
        self
    }

    /// Simulates up to `n`, unless a jump that assumes `degree` takes fewer steps to check.
    fn route(&mut self, n: u64, degree: u8) -> Result<Route, Error> {
        if n >= self.record.values.len() as u64 {
            self.search(n.min(self.limit))?;
            match self.record.repeat {
                None if n <= self.limit => {}
                Some(cycle) if n <= self.check_end(cycle, degree) => self.simulate(n)?,
                _ => return self.checked_cycle(degree).map(Route::Jump),
            }
        }
        Ok(Route::Simulated(n as usize))
    }

    /// The cycle, once the keys have kept to it for as long as a value of `degree` is checked.
    fn checked_cycle(&mut self, degree: u8) -> Result<Cycle, Error> {
        self.record.fault.map_or(Ok(()), Err)?;
        self.search(self.limit)?;
        let cycle = self.record.repeat.ok_or(Error::LimitReached { limit: self.limit })?;
        let ran_on = self.simulate(self.check_end(cycle, degree));
        self.record.fault.map_or(ran_on, Err).map(|()| cycle)
    }

    /// Simulates until a key has repeated, but not past step `last`.
    fn search(&mut self, last: u64) -> Result<(), Error> {
        if self.record.repeat.is_some() { Ok(()) } else { self.simulate(last) }
    }

    fn simulate(&mut self, last: u64) -> Result<(), Error> {
        if last < self.record.values.len() as u64 {
            return Ok(());
        }
        // New steps are new evidence.
        (self.repeats, self.grows) = (None, None);
        (self.extend)(&mut self.record, last)
    }

    /// The last step of the check. A polynomial of `degree` is worked out from `degree + 1` laps.
    fn check_end(&self, Cycle { start, period }: Cycle, degree: u8) -> u64 {
        let is_trusted = self.skips_check && self.record.confirm.is_some();
        let evidence = if is_trusted { 0 } else { period.max(FEWEST_CHECKED_STEPS) };
        start + (u64::from(degree) + 1) * period + evidence
    }

    fn check_whole_growth(&mut self, cycle: Cycle, degree: u8) -> Result<(), Error>
    where
        V: Copy + TryInto<i128>,
    {
        let known = self.grows.filter(|&(checked, _)| checked == degree);
        let check = || (degree, check_growth(&self.record.values, cycle, degree, |&value| value));
        self.grows.insert(known.unwrap_or_else(check)).1
    }
}

impl<S, K, V> fmt::Debug for Orbit<'_, S, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record { values, repeat, fault, .. } = &self.record;
        (f.debug_struct("Orbit").field("recorded", &values.len()))
            .field("repeat", repeat)
            .field("fault", fault)
            .finish_non_exhaustive()
    }
}

fn check_repeats<T: PartialEq>(values: &[T], Cycle { start, period }: Cycle) -> Result<(), Error> {
    let mut twins = values[start as usize..].iter().zip(&values[(start + period) as usize..]);
    let Some(offset) = twins.position(|(value, twin)| value != twin) else { return Ok(()) };
    Err(Error::ValueChanges { steps: [start, start + period].map(|step| step + offset as u64) })
}

fn check_growth<V, T: TryInto<i128>>(
    values: &[V],
    cycle: Cycle,
    degree: u8,
    part: impl FnMut(&V) -> T,
) -> Result<(), Error> {
    let parts = values[cycle.start as usize..].iter().map(part).map(integer);
    growth::check(parts.collect::<Result<_, _>>()?, cycle, degree)
}

/// The value at step `n`, from those at the same point of the first `degree + 1` laps.
fn jump(
    cycle: Cycle,
    n: u64,
    degree: u8,
    mut value: impl FnMut(usize) -> Result<i128, Error>,
) -> Result<i128, Error> {
    let Reduced { step, laps } = cycle.reduce(n);
    let samples = (0..=degree.into()).map(|lap: u64| value((step + lap * cycle.period) as usize));
    growth::value_at(samples.collect::<Result<_, _>>()?, laps)
}

fn integer(value: impl TryInto<i128>) -> Result<i128, Error> {
    value.try_into().map_err(|_| Error::Overflow)
}
