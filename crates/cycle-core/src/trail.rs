//! The bounded-memory search, after Sedgewick, Szymanski and Yao (1982).
//!
//! Walk on, and save a state, a *landmark*, every `gap` steps. When the table is full, double
//! the gap and drop every other landmark:
//!
//! ```text
//! landmarks  |   |   |   |   |   |   |   |   |
//! thinned    |       |       |       |       |       |
//! look-ups                   ########                ########
//! ```
//!
//! Once the walk is on its second lap, any `gap` steps in a row pass a landmark. So it is enough
//! to look states up in occasional bursts of that length, and most steps cost nothing extra.
//! The landmarks then give any earlier state within `gap` steps, so the start is found by
//! bisection, without walking again from the beginning.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Cycle, Search};

const FEWEST_LANDMARKS: u64 = 16;
const MOST_LANDMARKS: u64 = 512;
/// Bursts come this many gaps apart, or sooner if the walk has grown by one part in this many.
const BURST_SPACING: u64 = 16;

pub struct Trail<'a, S, F> {
    search: Search<'a, S, F>,
    steps: u64,
    gap: u64,
    /// Distinct states, one for each multiple of `gap` so far.
    landmarks: FxHashMap<S, u64>,
}

impl<'a, S: Clone + Eq + Hash, F: FnMut(&mut S)> Trail<'a, S, F> {
    pub fn new(search: Search<'a, S, F>) -> Self {
        Self { search, steps: 0, gap: 1, landmarks: FxHashMap::default() }
    }

    /// Walks until it stands on an earlier landmark, or at step `end`.
    pub fn walk(&mut self, end: u64) {
        let mut next_burst = 0;
        while self.steps < end && self.save_landmark() {
            let leg = self.gap.min(end - self.steps);
            if self.steps < next_burst {
                advance(&mut self.search.state, &mut self.search.step, leg);
                self.steps += leg;
            } else {
                let pause = (self.gap * BURST_SPACING).min(self.steps / BURST_SPACING);
                next_burst = self.steps.saturating_add(pause);
                if (0..leg).any(|_| self.step_and_look().is_some()) {
                    return;
                }
            }
            (self.search.progress)(self.steps);
        }
    }

    /// The least cycle, which is certain to be found if the walk has been round it once.
    pub fn least_cycle(mut self) -> Option<Cycle> {
        let period = self.least_period()?;
        let (gap, end) = (self.gap, self.steps);
        let (landmarks, mut step) = self.into_landmarks();
        let a_lap_after = |n: u64, step: &mut F| replay(&landmarks, gap, n + period, step);

        let candidates = landmarks.partition_point(|&(_, n)| n + period <= end);
        let lead_in = landmarks[..candidates]
            .partition_point(|(state, n)| *state != a_lap_after(*n, &mut step));
        let Some((mut behind, mut start)) = landmarks[..lead_in].last().cloned() else {
            return Some(Cycle { start: 0, period });
        };
        let mut ahead = a_lap_after(start, &mut step);
        while behind != ahead && start < end {
            step(&mut behind);
            step(&mut ahead);
            start += 1;
        }
        Some(Cycle { start, period })
    }

    /// The state at step `n`, if the walk ended there or has been round the cycle.
    pub fn into_state_at(mut self, n: u64) -> Option<S> {
        // A walk that its limit cut short may be on a second lap, between bursts.
        let mut repeat = self.look();
        let (here, since) = (self.search.state.clone(), self.steps);
        while repeat.is_none() && self.steps < n && self.steps - since < self.gap {
            repeat = self.step_and_look_back_to(&here, since);
        }
        let ahead = if self.steps == n { 0 } else { (n - self.steps) % repeat?.period };
        if ahead < self.gap {
            advance(&mut self.search.state, &mut self.search.step, ahead);
            return Some(self.search.state);
        }
        let (target, gap) = (repeat?.reduce(n).step, self.gap);
        let (landmarks, mut step) = self.into_landmarks();
        Some(replay(&landmarks, gap, target, &mut step))
    }

    /// Whether the current state is new to the table.
    fn save_landmark(&mut self) -> bool {
        // A small table is cheaper to keep up, so it grows only as the steps' square root.
        if self.landmarks.len() as u64 == self.gap.clamp(FEWEST_LANDMARKS, MOST_LANDMARKS) {
            self.gap *= 2;
            self.landmarks.retain(|_, n| n.is_multiple_of(self.gap));
        }
        let entry = self.landmarks.entry(self.search.state.clone());
        let is_new = matches!(entry, Entry::Vacant(_));
        entry.or_insert(self.steps);
        is_new
    }

    /// A landmark may have been saved several laps ago. But one of any `gap` steps is exactly one
    /// lap after a landmark, so the shortest distance among them is the period.
    fn least_period(&mut self) -> Option<u64> {
        let (here, since) = (self.search.state.clone(), self.steps);
        let repeats = (0..self.gap).filter_map(|_| self.step_and_look_back_to(&here, since));
        repeats.map(|cycle| cycle.period).min()
    }

    /// Also compares with `state`, since a cycle shorter than the gap may hold no landmark.
    fn step_and_look_back_to(&mut self, state: &S, start: u64) -> Option<Cycle> {
        let repeat = self.step_and_look();
        (self.search.state == *state)
            .then(|| Cycle { start, period: self.steps - start })
            .or(repeat)
    }

    fn step_and_look(&mut self) -> Option<Cycle> {
        (self.search.step)(&mut self.search.state);
        self.steps += 1;
        self.look()
    }

    fn look(&self) -> Option<Cycle> {
        let &start = self.landmarks.get(&self.search.state)?;
        Some(Cycle { start, period: self.steps - start })
    }

    fn into_landmarks(self) -> (Vec<(S, u64)>, F) {
        let mut landmarks = Vec::from_iter(self.landmarks);
        landmarks.sort_unstable_by_key(|&(_, n)| n);
        (landmarks, self.search.step)
    }
}

/// The state at step `n`, from the last landmark at or before it.
fn replay<S: Clone>(landmarks: &[(S, u64)], gap: u64, n: u64, step: &mut impl FnMut(&mut S)) -> S {
    let (mut state, from) = landmarks[((n / gap) as usize).min(landmarks.len() - 1)].clone();
    advance(&mut state, step, n - from);
    state
}

fn advance<S>(state: &mut S, step: &mut impl FnMut(&mut S), steps: u64) {
    (0..steps).for_each(|_| step(state));
}
