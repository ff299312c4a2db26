//! Takes an orbit's steps, until a count is either simulated or can be jumped to.

use std::hash::Hash;

use crate::evidence::{Evidence, FalseRepeat, Verdict, next_look};
use crate::law::{Kind, Law};
use crate::record::{Advance, Confirm, Options, Record};
use crate::table::MAX_KEYS;
use crate::{Cycle, Detector, Error};

const DEFAULT_LIMIT: u64 = 1 << 24;
/// The check runs past the limit, so a table of keys needs room to spare.
const MAX_LIMIT: u64 = MAX_KEYS / 4;
/// Progress is reported whenever the record has grown by one part in this many.
const REPORT_SPACING: u64 = 256;

/// [`Record::extend`] with the user's functions compiled in, so that no step is a dynamic call.
type Extend<'a, S, K, V> = Box<dyn FnMut(&mut Record<S, K, V>, u64) + 'a>;

/// How a count is answered.
#[derive(Clone, Copy)]
pub enum Route {
    Simulated,
    Jump(Cycle),
}

pub struct Driver<'a, S, K, V> {
    record: Record<'a, S, K, V>,
    extend: Extend<'a, S, K, V>,
    limit: u64,
    has_late_confirm: bool,
    /// The verdicts that still stand, so that no evidence is weighed twice.
    verdicts: Vec<(Kind, Verdict)>,
    /// The cycle, if that was the latest verdict, and the false repeat that came before it.
    found: Option<(Cycle, Option<FalseRepeat>)>,
}

impl<S, K, V> Driver<'_, S, K, V> {
    /// The value at each step so far.
    pub fn values(&self) -> &[V] {
        &self.record.values
    }

    /// One fewer than the values, since the first value is that of step 0.
    pub fn steps(&self) -> u64 {
        self.values().len().saturating_sub(1) as u64
    }

    pub fn found(&self) -> Option<(Cycle, Option<FalseRepeat>)> {
        self.found
    }
}

impl<'a, S, K: Eq + Hash, V> Driver<'a, S, K, V> {
    pub fn new(mut advance: impl Advance<S, K, V> + 'a, options: Options<'a>) -> Self {
        Self {
            limit: options.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT),
            record: Record::new(options),
            extend: Box::new(move |record, last| record.extend(last, &mut advance)),
            has_late_confirm: false,
            verdicts: Vec::new(),
            found: None,
        }
    }

    /// Sets the judge of repeats. It is late if steps have already been recorded without it.
    pub fn confirm(&mut self, confirm: Confirm<'a, S, V>) {
        self.has_late_confirm = !self.values().is_empty();
        self.record.confirm = Some((confirm, Detector::default()));
        self.verdicts.clear();
        self.found = None;
    }

    /// The cycle that the keys and the values both keep to.
    pub fn cycle(&mut self, law: &impl Law<V>) -> Result<Cycle, Error> {
        // Ask for a step so far off that only a jump can reach it.
        match self.route(u64::MAX, law)? {
            Route::Jump(cycle) => Ok(cycle),
            Route::Simulated => unreachable!("no record is so long"),
        }
    }

    /// Simulates up to step `n`, unless a jump can be trusted first.
    pub fn route(&mut self, n: u64, law: &impl Law<V>) -> Result<Route, Error> {
        self.route_with_progress(n, law, None)
    }

    /// [`route`](Self::route), with pauses to tell `progress` the steps so far.
    pub fn route_with_progress(
        &mut self,
        n: u64,
        law: &impl Law<V>,
        mut progress: Option<&mut dyn FnMut(u64)>,
    ) -> Result<Route, Error> {
        while !self.has_recorded(n) {
            let can_simulate_to_n = n <= self.limit && !self.record.has_ended;
            let look_again_at = match self.verdict_on(law) {
                Verdict::Holds(cycle, _) => return Ok(Route::Jump(cycle)),
                Verdict::Wait(step) => step,
                Verdict::Fails(_) if can_simulate_to_n => self.put_off_next_look(law.kind()),
                Verdict::Fails(error) => return Err(error),
            };
            let last = n.min(look_again_at);
            match &mut progress {
                Some(progress) => self.simulate_a_little(last, progress),
                None => self.simulate(last),
            }
        }
        Ok(Route::Simulated)
    }

    /// Replaces a failure with a wait, so that the record is not weighed again after every few
    /// steps. Returns the step at which the wait is over.
    fn put_off_next_look(&mut self, kind: Kind) -> u64 {
        let step = next_look(self.steps()).min(self.limit);
        self.keep(kind, Verdict::Wait(step));
        step
    }

    /// Simulates towards step `last`, but only until a report of `progress` is due.
    fn simulate_a_little(&mut self, last: u64, progress: &mut dyn FnMut(u64)) {
        let next_report = self.steps() + 1 + self.steps() / REPORT_SPACING;
        self.simulate(last.min(next_report));
        progress(self.steps());
    }

    fn simulate(&mut self, last: u64) {
        (self.extend)(&mut self.record, last);
        if self.record.has_ended {
            // No more steps will come, so not even a wait stands.
            self.verdicts.clear();
        } else {
            // New steps are new evidence, so only a wait that is not yet over still stands.
            let steps = self.steps();
            let stands = |verdict| matches!(verdict, Verdict::Wait(until) if until > steps);
            self.verdicts.retain(|&(_, verdict)| stands(verdict));
        }
    }

    fn has_recorded(&self, step: u64) -> bool {
        step < self.values().len() as u64
    }

    /// The verdict that still stands on `law`, or else a fresh one. It decides what is `found`.
    fn verdict_on(&mut self, law: &impl Law<V>) -> Verdict {
        let verdict = match self.standing_verdict(law.kind()) {
            Some(verdict) => verdict,
            None => self.weigh_and_keep(law),
        };
        self.found = match verdict {
            Verdict::Holds(cycle, false_repeat) => Some((cycle, false_repeat)),
            _ => None,
        };
        verdict
    }

    fn standing_verdict(&self, kind: Kind) -> Option<Verdict> {
        let &(_, verdict) = self.verdicts.iter().find(|(other, _)| *other == kind)?;
        Some(verdict)
    }

    /// A fresh verdict on `law`, which is kept for later questions if it would serve them.
    fn weigh_and_keep(&mut self, law: &impl Law<V>) -> Verdict {
        let verdict = self.weigh(law);
        let verdict =
            if self.record.has_ended { self.with_no_more_steps(verdict) } else { verdict };
        // A `PartDrifts` verdict is about one part of the value, and the next question may pick
        // another. Only a wait applies to both.
        let serves_later_questions =
            law.kind() != Kind::PartDrifts || matches!(verdict, Verdict::Wait(_));
        if serves_later_questions {
            self.keep(law.kind(), verdict);
        }
        verdict
    }

    /// Once the states have ended, a verdict that asks for more steps is a failure.
    fn with_no_more_steps(&self, verdict: Verdict) -> Verdict {
        match verdict {
            Verdict::Wait(_) | Verdict::Fails(Error::LimitReached { .. }) => {
                Verdict::Fails(Error::Ended { states: self.values().len() as u64 })
            }
            _ => verdict,
        }
    }

    /// Stores `verdict` in place of any other on this `kind` of law.
    fn keep(&mut self, kind: Kind, verdict: Verdict) {
        self.verdicts.retain(|&(other, _)| other != kind);
        self.verdicts.push((kind, verdict));
    }

    fn weigh(&mut self, law: &impl Law<V>) -> Verdict {
        if self.has_late_confirm {
            return Verdict::Fails(Error::LateConfirm);
        }
        let steps = self.steps();
        // States that have ended cannot be followed past their last step.
        let limit = if self.record.has_ended { steps.min(self.limit) } else { self.limit };
        let Some(first_repeat) = self.record.first_repeat() else {
            if steps >= limit {
                return Verdict::Fails(Error::LimitReached { limit });
            }
            return Verdict::Wait(next_look(steps).min(limit));
        };
        let evidence = Evidence {
            keys: &self.record.keys,
            values: &self.record.values,
            law,
            first_repeat,
            is_confirmed: self.record.confirm.is_some(),
            lead_in: self.record.options.lead_in,
            limit,
        };
        evidence.weigh().unwrap_or_else(Verdict::Fails)
    }
}
