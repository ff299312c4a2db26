//! What a wrong number says about the program behind it, from the true values alone.
//!
//! A program has two halves: it simulates until it sees a cycle, and then it jumps. A wrong jump
//! gives a true value at the wrong count. A wrong simulation or cycle mostly gives a number that
//! is no true value nearby.

use std::cmp::Ordering;

use anyhow::Result;

use crate::Question::After;
use crate::{About, Drift, Puzzle, Recurrence, progress};

/// Fewer rows than this say little about a simulation, however short its cycle.
pub const FEWEST_TELLING_ROWS: u64 = 100;
/// A jump may be out by the lead-in and a period or two. These cap that, and stand in for it.
const WIDEST_RADIUS: u64 = 1 << 20;
const RADIUS_WITH_NO_CYCLE: u64 = 1000;
/// The error from a wrong drift grows with the count, so it is seldom under one part in this many.
const UNLIKELY: u64 = 1_000_000;

/// What a wrong number is, and what that says about the program behind it.
pub struct Finding {
    pub fact: String,
    pub meaning: String,
}

/// The cycle, if it is near enough to matter at count `n`. Finding one takes a few periods.
pub fn recurrence_for(puzzle: &mut impl Puzzle, n: u64) -> Result<Option<Recurrence>> {
    progress::search(puzzle, n.saturating_mul(4).max(puzzle.quick_search()));
    crate::known_recurrence(puzzle)
}

/// Looks for `theirs` among the true values, given that it is not the one after `n` steps.
pub fn diagnose<P: Puzzle>(
    puzzle: &mut P,
    recurrence: Option<&Recurrence>,
    n: u64,
    theirs: i128,
) -> Finding {
    let radius =
        recurrence.map_or(RADIUS_WITH_NO_CYCLE, |found| found.end_of(2).min(WIDEST_RADIUS));
    let mut clue = Clue { puzzle, recurrence, n, theirs, radius };
    clue.at_another_count().or_else(|| clue.between_two_counts()).unwrap_or_else(|| Finding {
        fact: clue.nowhere_near(),
        meaning: "So your simulation or your cycle is wrong.".to_owned(),
    })
}

/// A number that is wrong for count `n`, and how far from there to look for it.
struct Clue<'a, P> {
    puzzle: &'a mut P,
    recurrence: Option<&'a Recurrence>,
    n: u64,
    theirs: i128,
    radius: u64,
}

impl<'a, P: Puzzle> Clue<'a, P> {
    fn at_another_count(&mut self) -> Option<Finding> {
        let About { value, steps, .. } = P::ABOUT;
        let count = self.nearest(Ordering::Equal)?;
        let off = P::ABOUT.count(count.abs_diff(self.n));
        let side = if count < self.n { "short" } else { "too far" };
        let mut fact = format!("It is the {value} after {}: {off} {side}.", P::ABOUT.count(count));
        let meaning = if self.is_telling(count) {
            format!(
                "So your simulation is probably right, and your jump is off by {off}.\n\
                 (A slip in the first few {steps} can look the same.)"
            )
        } else if self.recurring().is_some() {
            fact += &format!(" But the {value} recurs, so this may be chance.");
            format!("So your jump may be off by {off}.")
        } else {
            format!("So your count may be off by {off}, or a wrong simulation came near by chance.")
        };
        Some(Finding { fact, meaning })
    }

    /// A value that drifts skips numbers, so being near it means something too.
    fn between_two_counts(&mut self) -> Option<Finding> {
        let About { value, steps, .. } = P::ABOUT;
        if !self.drifts() {
            return None;
        }
        let other_side = self.compare(self.n)?.reverse();
        let count = self.nearest(other_side)?;
        let (first, last) = if count < self.n { (count, count + 1) } else { (count - 1, count) };
        let meaning = if self.is_telling(count) {
            format!(
                "So your gain a period is probably right. Look at how you count the {value}, at \
                 your jump,\nand at your first few {steps}."
            )
        } else {
            format!("So look at how you count the {value}, and then at your simulation.")
        };
        let fact = format!("It falls between the {value} after {first} {steps} and after {last}.");
        Some(Finding { fact, meaning })
    }

    fn nowhere_near(&mut self) -> String {
        let About { value, steps, .. } = P::ABOUT;
        if let Some(found) = self.recurring().filter(|found| found.end_of(1) <= self.radius) {
            return match (0..found.start).rfind(|&n| self.compare(n) == Some(Ordering::Equal)) {
                None => format!("It is never the {value}, on the cycle or before it."),
                Some(n) => {
                    format!(
                        "It is the {value} after {}, but never on the cycle.",
                        P::ABOUT.count(n)
                    )
                }
            };
        }
        let known = if self.recurrence.is_some() { "" } else { " that has an answer" };
        let fact =
            format!("It is not the {value} at any count{known} within {} {steps}.", self.radius);
        fact + &self.miss_a_period().unwrap_or_default()
    }

    /// Says so, if the number is out by the same amount for every period jumped.
    fn miss_a_period(&mut self) -> Option<String> {
        let laps = self.recurrence?.cycle()?.reduce(self.n).laps;
        let miss = self.theirs.checked_sub(self.puzzle.answer(After(self.n)).ok()?)?;
        let is_exact = laps >= UNLIKELY && miss % i128::from(laps) == 0;
        is_exact.then(|| {
            format!("\nIt is out by {:+} for each of {laps} periods.", miss / i128::from(laps))
        })
    }

    /// The cycle, if the value repeats and count `n` is on it.
    fn recurring(&self) -> Option<&'a Recurrence> {
        self.recurrence.filter(|found| found.drift == Drift::None && found.start <= self.n)
    }

    fn drifts(&self) -> bool {
        self.recurrence.is_some_and(|found| matches!(found.drift, Drift::Steady(_)))
    }

    /// Whether a wrong drift is unlikely to have come as near as `count`.
    fn is_telling(&self, count: u64) -> bool {
        self.drifts() && self.n / count.abs_diff(self.n) >= UNLIKELY
    }

    /// The nearest other count whose value compares with theirs in this way.
    fn nearest(&mut self, wanted: Ordering) -> Option<u64> {
        let n = self.n;
        let nearby = (1..=self.radius).flat_map(|d| [n.checked_sub(d), n.checked_add(d)]);
        nearby.flatten().find(|&count| self.compare(count) == Some(wanted))
    }

    fn compare(&mut self, count: u64) -> Option<Ordering> {
        Some(self.puzzle.answer(After(count)).ok()?.cmp(&self.theirs))
    }
}
