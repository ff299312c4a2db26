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
const STEPS_FOR_ONE_KEY: u64 = 1 << 14;
const STEPS_FOR_A_WEAK_KEY: u64 = 1024;
const LAPS_FOR_A_WEAK_KEY: u64 = 3;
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
    /// An error means the same as [`Verdict::Fails`].
    pub fn weigh(&self) -> Result<Verdict, Error> {
        let cycle = self.first_repeat;
        let Cycle { start, period } = cycle;
        // With these laps inside the limit, the check runs past it by at most two laps, or by one
        // and 64 steps.
        let laps_within_limit = self.degree().max(1);
        if start + laps_within_limit * period > self.limit {
            return Err(Error::LimitReached { limit: self.limit });
        }
        let steps_for_check = period.max(FEWEST_CHECKED_STEPS);
        let checked_until = start + self.laps_for_answer() * period + steps_for_check;
        if self.last_step() < checked_until {
            return Ok(Verdict::Wait(checked_until));
        }

        let steps = [start, start + period];
        if let Some(breaks_at) = cycle.first_misfit(self.keys) {
            let fault = Error::WeakKey { steps, later: breaks_at - (start + period) };
            return self.weigh_weak_key(FalseRepeat { steps, breaks_at }, fault);
        }
        if let Some(breaks_at) = self.law.misfit(self.values, cycle)? {
            let fault = self.law.kind().error(cycle, breaks_at);
            return self.weigh_weak_key(FalseRepeat { steps, breaks_at }, fault);
        }
        // No key came twice before the first repeat.
        let distinct_keys = start + period - self.lead_in;
        let watched_until = self.watched_until(cycle, distinct_keys)?;
        if self.last_step() < watched_until {
            return Ok(Verdict::Wait(watched_until));
        }
        Ok(Verdict::Holds(cycle, None))
    }

    /// `fault` is the error if no later cycle is found.
    fn weigh_weak_key(&self, false_repeat: FalseRepeat, fault: Error) -> Result<Verdict, Error> {
        let first_look = self.lead_in + STEPS_FOR_A_WEAK_KEY;
        if self.last_step() >= first_look
            && let Some(cycle) = self.later_cycle()?
        {
            return Ok(Verdict::Holds(cycle, Some(false_repeat)));
        }
        if self.last_step() >= self.limit {
            return Err(fault);
        }
        Ok(Verdict::Wait(next_look(self.last_step()).max(first_look).min(self.limit)))
    }

    /// The shortest cycle of the keys and the values together, if it has held for long enough.
    /// It is an error if the keys have settled and the values show no sign of following.
    fn later_cycle(&self) -> Result<Option<Cycle>, Error> {
        // One lap more than the answer needs, to check it by.
        let laps = LAPS_FOR_A_WEAK_KEY.max(self.laps_for_answer() + 1);
        let keys = &self.keys[self.lead_in as usize..];
        let mut of_keys = Cycle::shortest(keys).delayed(self.lead_in);
        if self.is_confirmed {
            // The keys alone may repeat sooner than the states that the user has confirmed.
            of_keys = of_keys.join(self.first_repeat)?;
        }
        if !self.has_shown(of_keys, laps) {
            return Ok(None);
        }

        let of_values = self.law.shortest(self.values, of_keys)?;
        let cycle = of_keys.join(of_values)?;
        if self.has_shown(cycle, laps) {
            let watched_until = self.watched_until(cycle, self.distinct_keys())?;
            if self.last_step() < watched_until {
                return Ok(None);
            }
            return Ok(Some(cycle));
        }
        if self.is_hopeless(of_keys, of_values)
            && let Some(step) = self.law.misfit(self.values, of_keys)?
        {
            return Err(self.law.kind().error(of_keys, step));
        }
        Ok(None)
    }

    /// Whether to stop waiting for the values to settle, now that the keys have.
    fn is_hopeless(&self, of_keys: Cycle, of_values: Cycle) -> bool {
        if self.law.is_outgrown(self.values, of_keys) {
            return true;
        }
        let steps = self.last_step() - self.lead_in;
        let has_waited =
            steps >= STEPS_FOR_ONE_KEY && self.has_shown(of_keys, LAPS_BEFORE_GIVING_UP);
        // `of_values` is a cycle of differences, each spanning a lap of the keys for each degree.
        let steps_spanned = self.degree() * of_keys.period;
        let first_lap_end = of_values.start + of_values.period + steps_spanned;
        // The values may yet settle if they have been repeating for an eighth of the steps.
        let is_coming_round = first_lap_end + steps / 8 <= self.last_step();
        has_waited && !is_coming_round
    }

    /// The step up to which a key is watched, which is later if there are few distinct keys.
    fn watched_until(&self, cycle: Cycle, distinct_keys: u64) -> Result<u64, Error> {
        let mut steps = STEPS_FOR_ONE_KEY / distinct_keys;
        // A value with ever new gains shows more than its key does. It is also the sign of a state
        // that grows, and so of steps that get costlier. So the watch is cut short.
        if steps > STEPS_FOR_A_WEAK_KEY && !self.law.is_steady(self.values, cycle)? {
            steps = STEPS_FOR_A_WEAK_KEY;
        }
        Ok(self.limit.min(self.lead_in + steps))
    }

    /// Counted only over the steps for which the number matters.
    fn distinct_keys(&self) -> u64 {
        let keys = self.keys[self.lead_in as usize..].iter().take(STEPS_FOR_ONE_KEY as usize);
        FxHashSet::from_iter(keys).len() as u64
    }

    /// Whether the steps after the lead-in show `cycle` for so many `laps`, over half of them.
    fn has_shown(&self, cycle: Cycle, laps: u64) -> bool {
        let since_lead_in = Cycle { start: cycle.start - self.lead_in, ..cycle };
        since_lead_in.is_evident(self.last_step() - self.lead_in, laps)
    }

    /// A polynomial is fixed by one more point than its degree, and each lap gives one.
    fn laps_for_answer(&self) -> u64 {
        self.degree() + 1
    }

    fn degree(&self) -> u64 {
        self.law.kind().degree().into()
    }

    fn last_step(&self) -> u64 {
        self.keys.len() as u64 - 1
    }
}
