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

use crate::Cycle;
use crate::table::Table;

const FEWEST_LANDMARKS: u64 = 16;
const GAPS_BETWEEN_BURSTS: u64 = 16;
/// A burst also comes once the walk has grown by one part in this many.
const BURST_GROWTH_DIVISOR: u64 = 16;

pub struct Trail<S, F, H> {
    state: S,
    step: F,
    hash: H,
    steps: u64,
    gap: u64,
    /// Distinct states, one for each multiple of `gap` so far.
    landmarks: Table<S>,
    /// A power of two.
    most_landmarks: u64,
}

impl<S: Clone + PartialEq, F: Fn(&mut S), H: Fn(&S) -> u32> Trail<S, F, H> {
    pub fn new(state: S, step: F, hash: H, most_landmarks: u64) -> Self {
        Self { state, step, hash, steps: 0, gap: 1, landmarks: Table::new(), most_landmarks }
    }

    /// Walks until it is at step `end`, or has come back to a landmark and so is on the cycle.
    pub fn walk(&mut self, end: u64, progress: &mut dyn FnMut(u64)) {
        let mut next_burst_at = 0;
        while self.steps < end {
            self.thin_if_full();
            let is_new = self.save_landmark();
            if !is_new {
                return;
            }
            let leg = self.gap.min(end - self.steps);
            let is_burst_due = self.steps >= next_burst_at;
            if is_burst_due {
                next_burst_at = self.steps.saturating_add(self.steps_between_bursts());
                let has_come_back = self.burst(leg);
                if has_come_back {
                    return;
                }
            } else {
                self.skip(leg);
            }
            progress(self.steps);
        }
    }

    /// Takes so many `steps`, looking each state up. Stops at a repeat, and says whether it did.
    fn burst(&mut self, steps: u64) -> bool {
        (0..steps).any(|_| self.step_and_look().is_some())
    }

    /// Takes so many `steps` with no look-up.
    fn skip(&mut self, steps: u64) {
        take_steps(&mut self.state, &self.step, steps);
        self.steps += steps;
    }

    /// The least cycle, which is certain to be found if a [`walk`](Self::walk) has been round it.
    pub fn least_cycle(mut self) -> Option<Cycle> {
        let period = self.walk_to_least_period()?;
        // The start is less than a gap after the last landmark that is off the cycle.
        let Some(mut start) = self.last_landmark_off_cycle(period) else {
            return Some(Cycle { start: 0, period });
        };
        let (mut behind, mut ahead) = (self.replay(start), self.replay(start + period));
        // The bound on `start` ends the loop even if the step function is not deterministic.
        while behind != ahead && start < self.steps {
            (self.step)(&mut behind);
            (self.step)(&mut ahead);
            start += 1;
        }
        Some(Cycle { start, period })
    }

    /// The step of the last landmark that does not come back a `period` later, if there is one.
    fn last_landmark_off_cycle(&self, period: u64) -> Option<u64> {
        let landmark_steps = (0..self.landmarks.len() as u64).map(|landmark| landmark * self.gap);
        // Only those that are a lap behind the walk can be tested.
        let testable: Vec<u64> = landmark_steps.take_while(|n| n + period <= self.steps).collect();
        // Those that are off the cycle all come first, so bisection can count them.
        let off_cycle_count =
            testable.partition_point(|&n| self.replay(n) != self.replay(n + period));
        testable[..off_cycle_count].last().copied()
    }

    /// The state at step `n`. Call it after a [`walk`](Self::walk) that stopped at `n` or before.
    /// `None` if `n` is still ahead, and no repeat has been seen to jump there by.
    pub fn into_state_at(mut self, n: u64) -> Option<S> {
        // A walk that its limit cut short may be on a second lap, between bursts. If so, one
        // more gap of looking will show it.
        let one_gap_on = self.steps.saturating_add(self.gap);
        let repeat = self.walk_to_repeat(n.min(one_gap_on));
        // Once `n` is reached, it does not matter whether anything repeated.
        if self.steps == n {
            return Some(self.state);
        }
        let cycle = repeat?;
        // A replay may cost a gap of steps, so walk on if that is fewer.
        let steps_to_same_state = (n - self.steps) % cycle.period;
        if steps_to_same_state < self.gap {
            take_steps(&mut self.state, &self.step, steps_to_same_state);
            return Some(self.state);
        }
        Some(self.replay(cycle.reduce(n).step))
    }

    /// Walks until some state comes back, but no further than step `last`.
    fn walk_to_repeat(&mut self, last: u64) -> Option<Cycle> {
        let (origin, origin_step) = (self.state.clone(), self.steps);
        let mut repeat = self.look();
        while repeat.is_none() && self.steps < last {
            repeat = self.step_and_look_back_to(&origin, origin_step);
        }
        repeat
    }

    /// Some gaps, or a share of the walk so far if that is sooner.
    fn steps_between_bursts(&self) -> u64 {
        let some_gaps = self.gap * GAPS_BETWEEN_BURSTS;
        let share_of_the_walk = self.steps / BURST_GROWTH_DIVISOR;
        some_gaps.min(share_of_the_walk)
    }

    /// The table may hold as many landmarks as a gap has steps, within bounds. So it grows only as
    /// the square root of the walk, and is cheap to keep up. This is always a power of two.
    fn room(&self) -> u64 {
        self.gap.clamp(FEWEST_LANDMARKS, self.most_landmarks)
    }

    /// If the table is full, doubles the gap and drops every other landmark. A full table has an
    /// even number of them, so the walk is then at a multiple of the new gap.
    fn thin_if_full(&mut self) {
        if self.landmarks.len() as u64 == self.room() {
            self.gap *= 2;
            self.landmarks.thin();
        }
    }

    /// Saves the current state if it is new to the table, and says whether it was.
    fn save_landmark(&mut self) -> bool {
        let hash = (self.hash)(&self.state);
        let is_new = self.landmarks.find(&self.state, hash).next().is_none();
        if is_new {
            self.landmarks.push(self.state.clone(), hash);
        }
        is_new
    }

    /// Walks one more gap, and gives the shortest repeat seen on the way, which is the period.
    ///
    /// A match with an old landmark may span several laps. But of any `gap` steps in a row, one is
    /// exactly one lap after a landmark.
    fn walk_to_least_period(&mut self) -> Option<u64> {
        let (origin, origin_step) = (self.state.clone(), self.steps);
        let mut least = None;
        for _ in 0..self.gap {
            let Some(repeat) = self.step_and_look_back_to(&origin, origin_step) else { continue };
            if least.is_none_or(|least| repeat.period < least) {
                least = Some(repeat.period);
            }
        }
        least
    }

    /// Also compares with `origin`, since a cycle shorter than the gap may hold no landmark.
    fn step_and_look_back_to(&mut self, origin: &S, origin_step: u64) -> Option<Cycle> {
        let repeat = self.step_and_look();
        if self.state == *origin {
            Some(Cycle { start: origin_step, period: self.steps - origin_step })
        } else {
            repeat
        }
    }

    fn step_and_look(&mut self) -> Option<Cycle> {
        (self.step)(&mut self.state);
        self.steps += 1;
        self.look()
    }

    /// The repeat from a landmark to here, if the current state equals one.
    fn look(&self) -> Option<Cycle> {
        let hash = (self.hash)(&self.state);
        let landmark = self.landmarks.find(&self.state, hash).next()?;
        let start = landmark as u64 * self.gap;
        Some(Cycle { start, period: self.steps - start })
    }

    /// The state at step `n`, from the last landmark at or before it.
    fn replay(&self, n: u64) -> S {
        let newest = self.landmarks.len() as u64 - 1;
        let landmark = (n / self.gap).min(newest);
        let mut state = self.landmarks[landmark as usize].clone();
        take_steps(&mut state, &self.step, n - landmark * self.gap);
        state
    }
}

pub fn take_steps<S>(state: &mut S, step: &impl Fn(&mut S), steps: u64) {
    for _ in 0..steps {
        step(state);
    }
}
