//! When a record shows a cycle well enough to jump by it.
//!
//! The candidate is always the shortest cycle that explains the keys and the values so far. With a
//! good key that is its first repeat. With a weak one the first repeat breaks, and the shortest
//! explanation moves on as the record grows:
//!
//! ```text
//! keys    a b a c d a c d a c d a c d
//!         '---'                          the first repeat, which breaks at `c`
//!             '-----'-----'-----'-----   the cycle that holds
//! ```
//!
//! How long a candidate must have held depends on how far the key can be trusted:
//!
//! | The key | The cycle must hold for |
//! |---|---|
//! | Any | One lap more than the answer is worked out from, and at least 64 steps more |
//! | Has few distinct values | 2^14 steps, divided by that number |
//! | Has repeated falsely | Three laps, half of all the steps, and a record of 1,024 steps |

use std::fmt;

use rustc_hash::FxHashSet;

use crate::law::Law;
use crate::{Cycle, Error};

/// One more lap of a very short period would be too little evidence.
const FEWEST_CHECKED_STEPS: u64 = 64;
/// A key that never changes may hide anything, so it is watched for this many steps.
const STEPS_FOR_A_CONSTANT_KEY: u64 = 1 << 14;
const STEPS_FOR_A_WEAK_KEY: u64 = 1024;
const LAPS_FOR_A_WEAK_KEY: u64 = 3;
/// The longest that a key with few values is watched, if laps change the value by
/// different amounts.
const STEPS_FOR_A_VARYING_DRIFT: u64 = 1024;
const STEPS_BEFORE_GIVING_UP: u64 = 1 << 14;
/// Values that have repeated over less than one part in this many of the steps may do so by chance.
const CHANCE_DIVISOR: u64 = 8;
/// Four laps of the keys are two of a value that has twice their period.
const LAPS_BEFORE_GIVING_UP: u64 = 4;

/// A sign that a key leaves out part of the state. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FalseRepeat {
    /// The first two steps with the same key.
    pub steps: [u64; 2],
    /// The first step whose key does not follow from that repeat or, if all do, whose value.
    pub breaks_at: u64,
}

impl fmt::Display for FalseRepeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { steps: [first, second], breaks_at } = self;
        write!(
            f,
            "steps {first} and {second} have the same key, but that repeat breaks at step {breaks_at}"
        )
    }
}

/// What a record says about one question.
#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    /// The cycle can be trusted. If it is not the key's first repeat, that was false.
    Holds(Cycle, Option<FalseRepeat>),
    /// Look again at this step.
    Wait(u64),
    /// More steps will not help, or are not allowed.
    Fails(Error),
}

/// When to look again at a record that has reached `step`. A look takes linear time, so looks are
/// spaced in proportion.
pub fn next_look(step: u64) -> u64 {
    const SHORTEST_WAIT: u64 = 8;
    step + step / 4 + SHORTEST_WAIT
}

/// A record in which a key has repeated, and what a question assumes of its values.
pub struct Evidence<'a, V, L> {
    /// The fingerprint of each step's key.
    pub keys: &'a [u64],
    pub values: &'a [V],
    pub law: &'a L,
    pub first_repeat: Cycle,
    /// Whether the user has confirmed that repeat. No shorter cycle may then take its place.
    pub is_confirmed: bool,
    /// The step at which the evidence starts.
    pub lead_in: u64,
    /// The step at which the search gives up.
    pub limit: u64,
}

impl<V, L: Law<V>> Evidence<'_, V, L> {
    /// Judges the key's first repeat: waits until it can be checked, checks the keys and then the
    /// values, and goes on watching a key that has few values. An error means [`Verdict::Fails`].
    pub fn weigh(&self) -> Result<Verdict, Error> {
        let Cycle { start, period } = self.first_repeat;
        // Only the first laps must end by the limit. The last lap and the check may run past it.
        if start + self.laps_that_must_fit() * period > self.limit {
            return Err(Error::LimitReached { limit: self.limit });
        }
        let steps_for_check = period.max(FEWEST_CHECKED_STEPS);
        let checked_until = start + self.laps_for_answer() * period + steps_for_check;
        if self.last_step() < checked_until {
            return Ok(Verdict::Wait(checked_until));
        }
        if let Some((false_repeat, fault)) = self.check_first_repeat()? {
            return self.weigh_weak_key(false_repeat, fault);
        }
        // No key came twice before the first repeat.
        let distinct_keys = start + period - self.lead_in;
        let watched_until = self.watched_until(self.first_repeat, distinct_keys)?;
        if self.last_step() < watched_until {
            return Ok(Verdict::Wait(watched_until));
        }
        Ok(Verdict::Holds(self.first_repeat, None))
    }

    /// Where the keys or the values stop following the first repeat, if they do. The inner error is
    /// reported only if no later cycle holds. The outer one, an overflow, ends the search now.
    fn check_first_repeat(&self) -> Result<Option<(FalseRepeat, Error)>, Error> {
        let cycle = self.first_repeat;
        let came_back_at = cycle.start + cycle.period;
        let steps = [cycle.start, came_back_at];
        if let Some(breaks_at) = cycle.first_misfit(self.keys) {
            let fault = Error::WeakKey { steps, later: breaks_at - came_back_at };
            return Ok(Some((FalseRepeat { steps, breaks_at }, fault)));
        }
        if let Some(breaks_at) = self.law.misfit(self.values, cycle)? {
            let fault = self.law.kind().error(cycle, breaks_at);
            return Ok(Some((FalseRepeat { steps, breaks_at }, fault)));
        }
        Ok(None)
    }

    /// The first repeat was false, so this looks for a later cycle. It fails with `fault` if there
    /// is none by the limit.
    fn weigh_weak_key(&self, false_repeat: FalseRepeat, fault: Error) -> Result<Verdict, Error> {
        let earliest_verdict_at = self.lead_in + STEPS_FOR_A_WEAK_KEY;
        if self.last_step() >= earliest_verdict_at
            && let Some(cycle) = self.later_cycle()?
        {
            return Ok(Verdict::Holds(cycle, Some(false_repeat)));
        }
        if self.last_step() >= self.limit {
            return Err(fault);
        }
        let look_again_at = next_look(self.last_step()).max(earliest_verdict_at);
        Ok(Verdict::Wait(look_again_at.min(self.limit)))
    }

    /// The shortest cycle of the keys and the values together, if it has held for long enough.
    /// It is an error if the keys have settled and the values show no sign of following.
    fn later_cycle(&self) -> Result<Option<Cycle>, Error> {
        let key_cycle = self.key_cycle()?;
        if !self.has_held(key_cycle, self.laps_for_a_weak_key()) {
            return Ok(None);
        }
        let value_cycle = self.law.shortest(self.values, key_cycle)?;
        let joint_cycle = key_cycle.join(value_cycle)?;
        if !self.has_held(joint_cycle, self.laps_for_a_weak_key()) {
            // The first value that does not follow the keys is named in the error.
            if self.is_hopeless(key_cycle, value_cycle)
                && let Some(first_misfit) = self.law.misfit(self.values, key_cycle)?
            {
                return Err(self.law.kind().error(key_cycle, first_misfit));
            }
            return Ok(None);
        }
        let watched_until = self.watched_until(joint_cycle, self.distinct_keys())?;
        let is_watch_over = self.last_step() >= watched_until;
        Ok(is_watch_over.then_some(joint_cycle))
    }

    /// The shortest cycle that explains the keys after the lead-in.
    fn key_cycle(&self) -> Result<Cycle, Error> {
        let keys = &self.keys[self.lead_in as usize..];
        let cycle = Cycle::shortest(keys).delayed(self.lead_in);
        // The keys alone may repeat sooner than the states that the user has confirmed.
        if self.is_confirmed { cycle.join(self.first_repeat) } else { Ok(cycle) }
    }

    /// Whether the values fit a higher degree, or have hardly begun to repeat after a long wait.
    fn is_hopeless(&self, key_cycle: Cycle, value_cycle: Cycle) -> bool {
        if self.law.needs_higher_degree(self.values, key_cycle) {
            return true;
        }
        let steps_since_lead_in = self.last_step() - self.lead_in;
        let has_waited = steps_since_lead_in >= STEPS_BEFORE_GIVING_UP
            && self.has_held(key_cycle, LAPS_BEFORE_GIVING_UP);
        let repeat_may_be_chance =
            self.steps_repeating(key_cycle, value_cycle) < steps_since_lead_in / CHANCE_DIVISOR;
        has_waited && repeat_may_be_chance
    }

    /// For how many steps the values have been seen to repeat their first lap.
    fn steps_repeating(&self, key_cycle: Cycle, value_cycle: Cycle) -> u64 {
        // A value's growth shows only after one more lap of the keys for each degree.
        let delay = self.degree() * key_cycle.period;
        let first_lap_end = value_cycle.start + value_cycle.period + delay;
        self.last_step().saturating_sub(first_lap_end)
    }

    /// The step up to which a key is watched, which is later if there are few distinct keys.
    fn watched_until(&self, cycle: Cycle, distinct_keys: u64) -> Result<u64, Error> {
        let mut steps = STEPS_FOR_A_CONSTANT_KEY / distinct_keys;
        // A drift that varies within a lap soon exposes a wrong period, so a shorter watch will do.
        // Such a drift also suggests a growing state, which is slow to simulate.
        if steps > STEPS_FOR_A_VARYING_DRIFT && !self.law.is_steady(self.values, cycle)? {
            steps = STEPS_FOR_A_VARYING_DRIFT;
        }
        Ok(self.limit.min(self.lead_in + steps))
    }

    /// How many different keys follow the lead-in. Any that come after the longest watch are not
    /// counted.
    fn distinct_keys(&self) -> u64 {
        let keys =
            self.keys[self.lead_in as usize..].iter().take(STEPS_FOR_A_CONSTANT_KEY as usize);
        FxHashSet::from_iter(keys).len() as u64
    }

    /// Whether `cycle` has held for so many `laps`, and for half of the steps since the lead-in.
    fn has_held(&self, cycle: Cycle, laps: u64) -> bool {
        let since_lead_in = Cycle { start: cycle.start - self.lead_in, ..cycle };
        since_lead_in.is_evident(self.last_step() - self.lead_in, laps)
    }

    /// One lap for each degree must end by the limit, and at least one.
    fn laps_that_must_fit(&self) -> u64 {
        self.degree().max(1)
    }

    /// At least one more than the answer needs, to check it by.
    fn laps_for_a_weak_key(&self) -> u64 {
        LAPS_FOR_A_WEAK_KEY.max(self.laps_for_answer() + 1)
    }

    /// A polynomial is fixed by one more point than its degree, and each lap gives one.
    fn laps_for_answer(&self) -> u64 {
        self.degree() + 1
    }

    /// 0 for a value that repeats, 1 for one that drifts, and so on.
    fn degree(&self) -> u64 {
        self.law.kind().degree().into()
    }

    fn last_step(&self) -> u64 {
        self.keys.len() as u64 - 1
    }
}
