//! The entry point: a state, a step, and a question.

use std::hash::Hash;

use crate::trail::Trail;
use crate::{Cycle, Error, Orbit};

const DEFAULT_CYCLE_LIMIT: u64 = 1 << 34;
const DEFAULT_ORBIT_LIMIT: u64 = 1 << 24;

/// A simulation to ask for its [`cycle`](Self::cycle), its [`nth`](Self::nth) state, or an
/// [`orbit`](Self::orbit) of values.
#[must_use = "a search takes no step until it is asked something"]
pub struct Search<'a, S, F> {
    pub(crate) state: S,
    pub(crate) step: F,
    pub(crate) progress: Box<dyn FnMut(u64) + 'a>,
    limit: Option<u64>,
}

impl<'a, S, F: FnMut(&mut S)> Search<'a, S, F> {
    /// Starts from `state`, which is step 0. What `step` does must depend on the state alone.
    ///
    /// ```
    /// let search = cycle_core::Search::new([1, 2, 3], |row| row.rotate_left(1));
    /// assert_eq!(search.nth(1), Ok([2, 3, 1]));
    /// ```
    pub fn new(state: S, step: F) -> Self {
        Self { state, step, progress: Box::new(|_| ()), limit: None }
    }

    /// Gives up if nothing repeats within `steps`, in place of the question's own default.
    ///
    /// ```
    /// # use cycle_core::{Error, Search};
    /// let endless = Search::new(0_u64, |x| *x += 1).limit(1000);
    /// assert_eq!(endless.cycle(), Err(Error::LimitReached { limit: 1000 }));
    /// ```
    pub fn limit(self, steps: u64) -> Self {
        Self { limit: Some(steps), ..self }
    }

    /// Calls `report` with the steps taken so far: after every step of an orbit, and else
    /// whenever a state is saved, a few hundred times for each doubling of a long search.
    ///
    /// ```
    /// let mut reached = 0;
    /// cycle_core::Search::new(0, |x| *x += 1).on_progress(|steps| reached = steps).nth(500)?;
    /// assert_eq!(reached, 500);
    /// # Ok::<(), cycle_core::Error>(())
    /// ```
    pub fn on_progress(self, report: impl FnMut(u64) + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Records a `value` at each step until a `key` repeats. The default limit is 2^24 steps.
    ///
    /// Equal keys must mean equal futures, apart from a value's fixed drift; if they may not,
    /// add [`Orbit::confirm`]. No step is taken until the orbit is asked something.
    ///
    /// ```
    /// let mut clock = cycle_core::Search::new(0_u64, |hours| *hours += 5)
    ///     .orbit(|hours| hours % 24, |hours| hours % 24 >= 12);
    /// assert_eq!(clock.at(1_000_000_003), Ok(&true));
    /// ```
    pub fn orbit<K: Eq + Hash, V>(
        self,
        key: impl FnMut(&S) -> K + 'a,
        value: impl FnMut(&S) -> V + 'a,
    ) -> Orbit<'a, S, K, V>
    where
        F: 'a,
    {
        let limit = self.limit.unwrap_or(DEFAULT_ORBIT_LIMIT);
        Orbit::new(self, limit, key, value)
    }
}

impl<S: Clone + Eq + Hash, F: FnMut(&mut S)> Search<'_, S, F> {
    /// The least start and period of the whole state. The default limit is 2^34 steps.
    ///
    /// Keeps about 512 states at most. Once `start + period` passes 2^16, it calls the step
    /// under 1.25 times that often.
    ///
    /// ```
    /// # use cycle_core::{Cycle, Search};
    /// let doubling = Search::new(1, |x| *x = *x * 2 % 100);
    /// assert_eq!(doubling.cycle(), Ok(Cycle { start: 2, period: 20 }));
    /// ```
    ///
    /// # Errors
    /// [`Error::LimitReached`] exactly when `start + period` is over the limit. The limit bounds
    /// the orbit, not the calls: giving up costs as much as finding a cycle of that length.
    pub fn cycle(self) -> Result<Cycle, Error> {
        let limit = self.limit.unwrap_or(DEFAULT_CYCLE_LIMIT);
        let mut trail = Trail::new(self);
        trail.walk(limit);
        let cycle = trail.least_cycle().filter(|cycle| cycle.start + cycle.period <= limit);
        cycle.ok_or(Error::LimitReached { limit })
    }

    /// The state after `n` steps, whether or not there is a cycle. There is no default limit.
    ///
    /// Costs no more than [`cycle`](Self::cycle) does, and never calls the step over `n` times.
    ///
    /// ```
    /// let doubling = cycle_core::Search::new(1, |x| *x = *x * 2 % 100);
    /// assert_eq!(doubling.nth(u64::MAX), Ok(68));
    /// ```
    ///
    /// # Errors
    /// [`Error::LimitReached`], only if both `n` and `start + period` are over a limit that you set.
    pub fn nth(self, n: u64) -> Result<S, Error> {
        let limit = self.limit.unwrap_or(n);
        let mut trail = Trail::new(self);
        trail.walk(limit.min(n));
        trail.into_state_at(n).ok_or(Error::LimitReached { limit })
    }
}
