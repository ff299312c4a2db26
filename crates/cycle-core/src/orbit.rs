//! Values recorded step by step until a key repeats.

use std::hash::Hash;

use crate::{Cycle, Detector, Error, Search};

type Step<'a, S> = Box<dyn FnMut(&mut S) + 'a>;
type View<'a, S, T> = Box<dyn FnMut(&S) -> T + 'a>;
type Confirm<'a, S> = Box<dyn FnMut(u64, &S) -> bool + 'a>;

/// A simulation's values at any number of steps, from one search. Made by [`Search::orbit`].
///
/// It steps only as far as each question needs, never past `start + period`, and keeps a key
/// and a value for each step taken. Questions about steps it has passed take constant time.
#[must_use = "an orbit takes no step until it is asked something"]
pub struct Orbit<'a, S, K, V> {
    state: S,
    step: Step<'a, S>,
    key: View<'a, S, K>,
    value: View<'a, S, V>,
    confirm: Confirm<'a, S>,
    progress: Box<dyn FnMut(u64) + 'a>,
    limit: u64,
    detector: Detector<K>,
    values: Vec<V>,
    cycle: Option<Cycle>,
}

impl<'a, S, K: Eq + Hash, V> Orbit<'a, S, K, V> {
    pub(crate) fn new(
        search: Search<'a, S, impl FnMut(&mut S) + 'a>,
        limit: u64,
        key: impl FnMut(&S) -> K + 'a,
        value: impl FnMut(&S) -> V + 'a,
    ) -> Self {
        Self {
            state: search.state,
            step: Box::new(search.step),
            key: Box::new(key),
            value: Box::new(value),
            confirm: Box::new(|_, _| true),
            progress: search.progress,
            limit,
            detector: Detector::default(),
            values: Vec::new(),
            cycle: None,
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
    pub fn confirm(self, confirm: impl FnMut(u64, &S) -> bool + 'a) -> Self {
        Self { confirm: Box::new(confirm), ..self }
    }

    /// The least start and period of the key.
    ///
    /// ```
    /// # use cycle_core::{Cycle, Search};
    /// let mut weekdays = Search::new(0, |day| *day += 1).orbit(|day| day % 7, |_| ());
    /// assert_eq!(weekdays.cycle(), Ok(Cycle { start: 0, period: 7 }));
    /// ```
    ///
    /// # Errors
    /// [`Error::LimitReached`] if `start + period` is over the limit.
    pub fn cycle(&mut self) -> Result<Cycle, Error> {
        self.record_through(self.limit);
        self.cycle.ok_or(Error::LimitReached { limit: self.limit })
    }

    /// The value after `n` steps, for a value that repeats with the key.
    ///
    /// ```
    /// let mut powers = cycle_core::Search::new(1, |x| *x = *x * 7 % 100).orbit(|&x| x, |x| x % 10);
    /// assert_eq!(powers.at(1_000_000_000_002), Ok(&9));
    /// ```
    ///
    /// # Errors
    /// [`Error::LimitReached`] if both `n` and `start + period` are over the limit.
    pub fn at(&mut self, n: u64) -> Result<&V, Error> {
        let step = self.covering(n)?.reduce(n).step;
        Ok(&self.values[step as usize])
    }

    /// The value after `n` steps, for an integer that drifts by a fixed amount each period.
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
    /// Those of [`at`](Self::at) and [`Cycle::extrapolate`].
    pub fn extrapolate(&mut self, n: u64) -> Result<i128, Error>
    where
        V: Copy + TryInto<i128>,
    {
        self.extrapolate_by(n, |&value| value)
    }

    /// [`extrapolate`](Self::extrapolate) for one `part` of a larger value.
    ///
    /// ```
    /// let mut knight = cycle_core::Search::new((0, 0), |(x, y)| (*x, *y) = (*x + 2, *y - 1))
    ///     .orbit(|_| (), |&square| square);
    /// assert_eq!(knight.extrapolate_by(1 << 40, |&(_, y)| y), Ok(-1 << 40));
    /// ```
    ///
    /// # Errors
    /// Those of [`at`](Self::at) and [`Cycle::extrapolate`].
    pub fn extrapolate_by<T: TryInto<i128>>(
        &mut self,
        n: u64,
        mut part: impl FnMut(&V) -> T,
    ) -> Result<i128, Error> {
        self.covering(n)?.extrapolate(n, |step| part(&self.values[step as usize]))
    }

    /// A cycle that reduces `n` to a recorded step: the real one, or else one that never repeats.
    fn covering(&mut self, n: u64) -> Result<Cycle, Error> {
        if n > self.limit {
            return self.cycle();
        }
        self.record_through(n);
        Ok(self.cycle.unwrap_or(Cycle { start: 0, period: 0 }))
    }

    fn record_through(&mut self, last: u64) {
        while self.cycle.is_none() && self.values.len() as u64 <= last {
            let step = self.values.len() as u64;
            if step > 0 {
                (self.step)(&mut self.state);
                (self.progress)(step);
            }
            self.values.push((self.value)(&self.state));
            let confirm = |earlier| (self.confirm)(earlier, &self.state);
            self.cycle = self.detector.visit(step, (self.key)(&self.state), confirm);
        }
    }
}
