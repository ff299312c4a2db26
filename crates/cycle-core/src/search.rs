//! The entry point: a simulation, its options, and a question.

use std::fmt;
use std::hash::Hash;

use crate::hash::hash;
use crate::record::Options;
use crate::trail::{Trail, take_steps};
use crate::{Cycle, Error, Orbit};

const DEFAULT_LIMIT: u64 = 1 << 34;
/// The most states that a search saves, as *landmarks*, to compare later states with.
const HASHED_LANDMARKS: u64 = 512;
/// With no hash, a look-up compares the state with every landmark.
const UNHASHED_LANDMARKS: u64 = 16;

/// A simulation to ask for its [`cycle`](Self::cycle), its [`nth`](Self::nth) state, or an
/// [`orbit`](Self::orbit) of values.
#[must_use = "a search takes no step until it is asked something"]
pub struct Search<'a, S, F> {
    state: S,
    step: F,
    options: Options<'a>,
}

/// Takes the place of the step in a search [`over`](Search::over) an iterator.
#[derive(Clone, Copy, Debug)]
pub struct Iterated;

impl<'a, S, F: Fn(&mut S)> Search<'a, S, F> {
    /// Starts from `state`, which is step 0, with a `step` that changes it in place.
    ///
    /// ```
    /// let search = cycle_core::Search::new([1, 2, 3], |row| row.rotate_left(1));
    /// assert_eq!(search.nth(1), Ok([2, 3, 1]));
    /// ```
    ///
    /// The step is an `Fn`, because anything else that it changed would be state that the search
    /// cannot see. So this does not compile; keep the position in the state instead:
    ///
    /// ```compile_fail,E0596
    /// let mut jets = [1, 0, 0].iter().cycle();
    /// cycle_core::Search::new(0, |x| *x = (*x + jets.next().unwrap()) % 7).nth(1000);
    /// ```
    pub fn new(state: S, step: F) -> Self {
        Self { state, step, options: Options::default() }
    }

    /// Records a `value` at each step until a `key` repeats. The default limit is 2^24 steps.
    ///
    /// Equal keys should mean equal futures, apart from a value's growth. The [`Orbit`] checks
    /// that before it jumps, and if they do not, looks for a later cycle that holds.
    ///
    /// ```
    /// let mut clock = cycle_core::Search::new(0_u64, |hours| *hours += 5)
    ///     .orbit(|hours| hours % 24, |hours| hours % 24 >= 12);
    /// assert_eq!(clock.at(1_000_000_003), Ok(true));
    /// ```
    pub fn orbit<K: Eq + Hash, V>(
        self,
        mut key: impl FnMut(&S) -> K + 'a,
        mut value: impl FnMut(&S) -> V + 'a,
    ) -> Orbit<'a, S, K, V>
    where
        S: 'a,
        F: 'a,
    {
        let mut first = Some(self.state);
        let step = self.step;
        // `current` starts empty, so the first call gives step 0 and each later one takes a step.
        let advance = move |current: &mut Option<S>| {
            match current {
                Some(state) => step(state),
                None => *current = first.take(),
            }
            current.as_ref().map(|state| (key(state), value(state)))
        };
        Orbit::new(advance, self.options)
    }
}

impl<'a, S> Search<'a, S, ()> {
    /// [`new`](Self::new), with a `step` that returns the next state.
    ///
    /// ```
    /// fn swap(word: &String) -> String {
    ///     word.chars().rev().collect()
    /// }
    /// assert_eq!(cycle_core::Search::from_fn("on".to_owned(), swap).nth(999)?, "no");
    /// # Ok::<(), cycle_core::Error>(())
    /// ```
    pub fn from_fn(state: S, step: impl Fn(&S) -> S) -> Search<'a, S, impl Fn(&mut S)> {
        Search::new(state, move |state| *state = step(state))
    }
}

impl<'a, I: Iterator + 'a> Search<'a, I, Iterated> {
    /// Takes the states from an iterator, whose first item is step 0.
    ///
    /// An iterator may hold more state than its items show, so it gives only a checked `orbit`.
    ///
    /// ```
    /// let letters = cycle_core::Search::over("ban".chars().chain("an".chars().cycle()));
    /// assert_eq!(letters.orbit(|&c| c, |&c| c).at(1_000_000), Ok('n'));
    /// ```
    pub fn over(states: impl IntoIterator<IntoIter = I>) -> Self {
        Self { state: states.into_iter(), step: Iterated, options: Options::default() }
    }

    /// Records a `value` for each item until a `key` repeats, as it does for a step function.
    pub fn orbit<K: Eq + Hash, V>(
        self,
        mut key: impl FnMut(&I::Item) -> K + 'a,
        mut value: impl FnMut(&I::Item) -> V + 'a,
    ) -> Orbit<'a, I::Item, K, V> {
        let mut states = self.state.fuse();
        let advance = move |current: &mut Option<I::Item>| {
            *current = states.next();
            current.as_ref().map(|state| (key(state), value(state)))
        };
        Orbit::new(advance, self.options)
    }
}

impl<'a, S, F> Search<'a, S, F> {
    /// Gives up if nothing repeats within `steps`, in place of the question's own default.
    ///
    /// For an orbit it also caps the steps for which a key with few values is watched. The check of
    /// a repeat within the limit may run two laps past it, or one lap and 64 steps.
    ///
    /// ```
    /// # use cycle_core::{Error, Search};
    /// let endless = Search::new(0_u64, |x| *x += 1).limit(1000);
    /// assert_eq!(endless.cycle(), Err(Error::LimitReached { limit: 1000 }));
    /// ```
    pub fn limit(mut self, steps: u64) -> Self {
        self.options.limit = Some(steps);
        self
    }

    /// Compares nothing before this step, so that a cycle starts no sooner. It is for a change
    /// that comes too late for an orbit's check to see it.
    ///
    /// ```
    /// let plant = cycle_core::Search::new(0, |day| *day += 1).lead_in(50_000);
    /// assert_eq!(plant.orbit(|_| (), |&day| day >= 50_000).at(1 << 40), Ok(true));
    /// ```
    pub fn lead_in(mut self, steps: u64) -> Self {
        self.options.lead_in = steps;
        self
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
    pub fn on_progress(mut self, report: impl FnMut(u64) + 'a) -> Self {
        self.options.progress = Some(Box::new(report));
        self
    }
}

impl<S: Clone + PartialEq, F: Fn(&mut S)> Search<'_, S, F> {
    /// The least start and period of the whole state. The default limit is 2^34 steps.
    ///
    /// Keeps about 512 states at most. Once `start + period` passes 2^16, it takes fewer than
    /// `1.25 * (start + period)` steps.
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
    pub fn cycle(self) -> Result<Cycle, Error>
    where
        S: Hash,
    {
        self.cycle_with(hash, HASHED_LANDMARKS)
    }

    /// The state after `n` steps, whether or not there is a cycle. The default limit is 2^34 steps.
    ///
    /// Costs no more than [`cycle`](Self::cycle) does, and never calls the step over `n` times.
    ///
    /// ```
    /// let doubling = cycle_core::Search::new(1, |x| *x = *x * 2 % 100);
    /// assert_eq!(doubling.nth(u64::MAX), Ok(68));
    /// ```
    ///
    /// # Errors
    /// [`Error::LimitReached`], only if both `n` and `start + period` are over the limit.
    pub fn nth(self, n: u64) -> Result<S, Error>
    where
        S: Hash,
    {
        self.nth_with(n, hash, HASHED_LANDMARKS)
    }

    /// [`cycle`](Self::cycle) for a state that has no `Hash`, such as a `HashSet` or a float.
    /// It keeps 16 states, and compares each new one with them all.
    ///
    /// ```
    /// let halving = cycle_core::Search::new(1.0_f32, |x| *x /= 2.0);
    /// assert_eq!(halving.cycle_by_eq(), Ok(cycle_core::Cycle { start: 150, period: 1 }));
    /// ```
    ///
    /// # Errors
    /// Those of [`cycle`](Self::cycle).
    pub fn cycle_by_eq(self) -> Result<Cycle, Error> {
        self.cycle_with(same_hash_for_all, UNHASHED_LANDMARKS)
    }

    /// [`nth`](Self::nth) for a state that has no `Hash`.
    ///
    /// # Errors
    /// Those of [`nth`](Self::nth).
    pub fn nth_by_eq(self, n: u64) -> Result<S, Error> {
        self.nth_with(n, same_hash_for_all, UNHASHED_LANDMARKS)
    }

    fn cycle_with(self, hash: impl Fn(&S) -> u32, landmarks: u64) -> Result<Cycle, Error> {
        let limit = self.options.limit.unwrap_or(DEFAULT_LIMIT);
        let (trail, lead_in) = self.walk(limit, hash, landmarks);
        // The trail looks past the end of its walk, so it may find a cycle that is over the limit.
        match trail.least_cycle().map(|cycle| cycle.delayed(lead_in)) {
            Some(cycle) if cycle.start + cycle.period <= limit => Ok(cycle),
            _ => Err(Error::LimitReached { limit }),
        }
    }

    fn nth_with(self, n: u64, hash: impl Fn(&S) -> u32, landmarks: u64) -> Result<S, Error> {
        let limit = self.options.limit.unwrap_or(DEFAULT_LIMIT);
        let (trail, lead_in) = self.walk(limit.min(n), hash, landmarks);
        // The trail counts its steps from the end of the lead-in.
        trail.into_state_at(n - lead_in).ok_or(Error::LimitReached { limit })
    }

    /// Walks to a repeat or to step `end`. Gives the trail, and the step at which it starts.
    fn walk<H: Fn(&S) -> u32>(
        mut self,
        end: u64,
        hash: H,
        landmarks: u64,
    ) -> (Trail<S, F, H>, u64) {
        let lead_in = self.options.lead_in.min(end);
        take_steps(&mut self.state, &self.step, lead_in);
        let mut trail = Trail::new(self.state, self.step, hash, landmarks);
        let mut progress = self.options.progress.unwrap_or_else(|| Box::new(|_| ()));
        trail.walk(end - lead_in, &mut |steps| progress(lead_in + steps));
        (trail, lead_in)
    }
}

/// Stands in for a hash, and leaves `==` to tell the states apart.
fn same_hash_for_all<S>(_: &S) -> u32 {
    0
}

impl<S, F> fmt::Debug for Search<'_, S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Options { limit, lead_in, .. } = &self.options;
        f.debug_struct("Search")
            .field("limit", limit)
            .field("lead_in", lead_in)
            .finish_non_exhaustive()
    }
}
