//! Questions about a value at any step, each checked before it jumps.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;

use crate::cycle::integer;
use crate::driver::{Driver, Route};
use crate::law::{self, Anything, Grows, Kind, Repeats};
use crate::record::{Advance, Options};
use crate::{Cycle, Error, FalseRepeat, Reduced, Schedule, growth};

/// The degrees of these polynomials.
const LINE: u8 = 1;
const PARABOLA: u8 = 2;

/// A simulation's values at any number of steps, from one search. Made by
/// [`Search::orbit`](crate::Search::orbit).
///
/// It steps only as far as each question needs, and keeps a value and eight bytes for each step.
/// A count that it has simulated is always answered as simulated, and a count within the
/// [limit](crate::Search::limit) is simulated if no jump can be trusted.
///
/// # The check
///
/// An orbit jumps only by a cycle that its keys and its values have both kept to. A good key's
/// first repeat must hold for one lap more than the answer is worked out from. If it breaks, the
/// key is [weak](Self::weak_key), and the search goes on to a cycle that does hold. The README has
/// [the whole rule](crate#the-check). It is evidence, not proof: a key that goes wrong only later
/// will pass.
///
/// # Errors
///
/// Besides its own, any question about a count over the limit may fail with:
/// - [`Error::LimitReached`], if no key repeats within the limit;
/// - [`Error::WeakKey`], if keys repeat, but settle into no cycle within the limit;
/// - [`Error::Ended`] or [`Error::LateConfirm`].
#[must_use = "an orbit takes no step until it is asked something"]
pub struct Orbit<'a, S, K, V> {
    driver: Driver<'a, S, K, V>,
}

impl<'a, S, K: Eq + Hash, V> Orbit<'a, S, K, V> {
    pub(crate) fn new(advance: impl Advance<S, K, V> + 'a, options: Options<'a>) -> Self {
        Self { driver: Driver::new(advance, options) }
    }

    /// Treats an equal key as a candidate only. `confirm` gets the earlier step's number and the
    /// current state, and says whether they truly repeat. Add it before asking anything.
    /// The keys are then kept in full, until one is confirmed.
    ///
    /// ```
    /// # use cycle_core::{Cycle, Search};
    /// let search = || Search::new(1, |x| *x = *x * 2 % 100);
    /// let mut by_last_digit = search()
    ///     .orbit(|x| x % 10, |_| ())
    ///     .confirm(|earlier, &x| search().nth(earlier) == Ok(x));
    /// assert_eq!(by_last_digit.cycle(), Ok(Cycle { start: 2, period: 20 }));
    /// ```
    pub fn confirm(mut self, mut confirm: impl FnMut(u64, &S) -> bool + 'a) -> Self {
        self.driver.confirm(Box::new(move |step, _value, state| confirm(step, state)));
        self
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
    pub fn confirm_by_value(mut self, mut confirm: impl FnMut(&V, &S) -> bool + 'a) -> Self {
        self.driver.confirm(Box::new(move |_step, value, state| confirm(value, state)));
        self
    }

    /// Simulates ahead, and calls `progress` with the steps so far. The questions search as far as
    /// they need, so this is only for following a long search.
    ///
    /// It stops at step `last`, or at a cycle if that comes first. The value is taken to be a
    /// [`polynomial`](Self::polynomial) of at most `degree`: 0 if it repeats, and 1 if it drifts.
    ///
    /// ```
    /// let mut hours = cycle_core::Search::new(0, |hour| *hour += 1)
    ///     .orbit(|hour| hour % 24, |&h| h);
    /// hours.search(30, 1, |steps| println!("{steps} so far"))?;
    /// assert_eq!((hours.steps(), hours.found()), (30, None));
    /// # Ok::<(), cycle_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`polynomial`](Self::polynomial).
    pub fn search(
        &mut self,
        last: u64,
        degree: u8,
        mut progress: impl FnMut(u64),
    ) -> Result<(), Error>
    where
        V: Copy + TryInto<i128>,
    {
        self.driver.route_with_progress(last, &law::polynomial(degree), Some(&mut progress))?;
        Ok(())
    }

    /// How many steps have been simulated so far.
    pub fn steps(&self) -> u64 {
        self.driver.steps()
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
        self.driver.cycle(&Anything)
    }

    /// The cycle that the latest question to need one has found and checked. Takes no step.
    ///
    /// With a weak key it may start later than the key's own, or be a multiple of it.
    pub fn found(&self) -> Option<Cycle> {
        self.driver.found().map(|(cycle, _)| cycle)
    }

    /// Where the key's first repeat proved false, if [the cycle](Self::found) is a later one.
    ///
    /// ```
    /// # use cycle_core::{FalseRepeat, Search};
    /// let mut week = Search::new(0, |day| *day += 1).orbit(|day| day % 7 >= 5, |day| day % 7);
    /// assert_eq!(week.at(1_000_000), Ok(1));
    /// assert_eq!(week.weak_key(), Some(FalseRepeat { steps: [0, 1], breaks_at: 5 }));
    /// ```
    pub fn weak_key(&self) -> Option<FalseRepeat> {
        let (_, false_repeat) = self.driver.found()?;
        false_repeat
    }

    /// The value after `n` steps, for a value that repeats with the key.
    ///
    /// ```
    /// let mut powers = cycle_core::Search::new(1, |x| *x = *x * 7 % 100)
    ///     .orbit(|&x| x, |x| x % 10);
    /// assert_eq!([powers.at(1), powers.at(1_000_000_000_002)], [Ok(7), Ok(9)]);
    /// ```
    ///
    /// # Errors
    /// [`Error::ValueChanges`] if the value does not repeat.
    pub fn at(&mut self, n: u64) -> Result<V, Error>
    where
        V: Clone + PartialEq,
    {
        let step = match self.driver.route(n, &Repeats)? {
            Route::Simulated => n,
            Route::Jump(cycle) => cycle.reduce(n).step,
        };
        Ok(self.driver.values()[step as usize].clone())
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
        self.polynomial(n, LINE)
    }

    /// [`extrapolate`](Self::extrapolate) for one `part` of a larger value. Each jump checks its
    /// part afresh, in time proportional to the steps simulated.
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
        part: impl FnMut(&V) -> T,
    ) -> Result<i128, Error> {
        // A law takes an `Fn`, and `part` is only an `FnMut`.
        let part = RefCell::new(part);
        let part_of = |value: &V| integer(part.borrow_mut()(value));
        let kind = Kind::PartDrifts;
        let route = self.driver.route(n, &Grows { kind, integer_in: &part_of })?;
        value_by(route, n, kind.degree(), |step| part_of(&self.driver.values()[step]))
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
        let route = self.driver.route(n, &law::polynomial(degree))?;
        value_by(route, n, degree, |step| integer(self.driver.values()[step]))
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
        let Some(last) = n.checked_sub(1) else { return Ok(0) };
        let route = self.driver.route(last, &law::polynomial(LINE))?;
        // The running total of a line is a parabola, which needs samples from three laps. A jump
        // along a line has always recorded three: two for the answer, and one for the check.
        value_by(route, last, PARABOLA, |step| total(&self.driver.values()[..=step]))
    }

    /// The steps at which the value meets a `goal`, for [`line_up`](crate::line_up).
    ///
    /// # Errors
    /// [`Error::ValueChanges`] if the value does not repeat with the key.
    pub fn when(&mut self, goal: impl FnMut(&V) -> bool) -> Result<Schedule, Error>
    where
        V: PartialEq,
    {
        let cycle = self.driver.cycle(&Repeats)?;
        let first_lap_end = (cycle.start + cycle.period) as usize;
        let values = &self.driver.values()[..first_lap_end];
        Ok(Schedule { cycle, at_goal: values.iter().map(goal).collect() })
    }
}

impl<S, K, V> fmt::Debug for Orbit<'_, S, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Orbit")
            .field("steps", &self.driver.steps())
            .field("found", &self.driver.found().map(|(cycle, _)| cycle))
            .finish_non_exhaustive()
    }
}

/// The value at step `n`. A jump works it out from the same point of the first `degree + 1` laps.
fn value_by(
    route: Route,
    n: u64,
    degree: u8,
    value: impl Fn(usize) -> Result<i128, Error>,
) -> Result<i128, Error> {
    let Route::Jump(cycle) = route else { return value(n as usize) };
    let Reduced { step, laps } = cycle.reduce(n);
    let mut samples = Vec::with_capacity(usize::from(degree) + 1);
    for lap in 0..=u64::from(degree) {
        samples.push(value((step + lap * cycle.period) as usize)?);
    }
    growth::value_at(samples, laps)
}

fn total(values: &[impl Copy + TryInto<i128>]) -> Result<i128, Error> {
    let mut total: i128 = 0;
    for &value in values {
        total = total.checked_add(integer(value)?).ok_or(Error::Overflow)?;
    }
    Ok(total)
}
