//! What a log's numbers and its pictures come to, taken together.

use anyhow::Result;

use super::compare::{Comparison, compare};
use crate::{PictureCheck, PictureVerdict, Puzzle, progress};

/// A header and the answers take no more lines than this.
const FEW_LINES: usize = 6;
/// Two inputs hardly ever agree for so many steps.
const TELLING_STEPS: u64 = 10;

pub struct Findings {
    /// How many of the log's lines are not blank.
    pub lines: usize,
    pub numbers: Option<Comparison>,
    pub pictures: Option<PictureCheck>,
}

/// Where a log goes wrong. The earlier step is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub steps: u64,
    pub line: usize,
}

impl Findings {
    pub fn of<P: Puzzle>(puzzle: &mut P, log: &str) -> Result<Self> {
        let lines = log.lines().filter(|line| !line.trim().is_empty()).count();
        let mut numbers = compare(puzzle, log)?;
        // A long number can pass for a row of cells, so a log that is all trace has no pictures.
        let is_all_trace = numbers.as_ref().is_some_and(|numbers| fills_the_log(numbers, lines));
        let pictures = match P::CHECK_PICTURES {
            Some(check) if !is_all_trace => progress::during("Checking", || check(puzzle, log))?,
            _ => None,
        };
        if let Some(pictures) = &pictures {
            numbers = numbers.filter(|numbers| is_credible_beside(numbers, &pictures.verdict));
        }
        Ok(Self { lines, numbers, pictures })
    }

    fn fault_in_numbers(&self) -> Option<Fault> {
        let row = &self.numbers.as_ref()?.difference.as_ref()?.row;
        Some(Fault { steps: row.steps, line: row.line })
    }

    pub fn fault_in_pictures(&self) -> Option<Fault> {
        match self.pictures.as_ref()?.verdict {
            PictureVerdict::Differs { steps, line, .. } => Some(Fault { steps, line }),
            _ => None,
        }
    }

    pub fn first_fault(&self) -> Option<Fault> {
        [self.fault_in_numbers(), self.fault_in_pictures()].into_iter().flatten().min()
    }

    /// The steps up to which the pictures agree, if they all do.
    pub fn pictures_agree_up_to(&self) -> Option<u64> {
        match self.pictures.as_ref()?.verdict {
            PictureVerdict::Agrees { steps } => Some(steps),
            _ => None,
        }
    }

    /// How many steps are shown to be right before any fault. A picture vouches for every step
    /// before it.
    pub fn right_step_count(&self) -> u64 {
        let in_numbers = self.numbers.as_ref().map_or(0, |numbers| numbers.right_step_count);
        let in_pictures = match self.fault_in_pictures() {
            Some(fault) => fault.steps.saturating_sub(1),
            None => self.pictures_agree_up_to().unwrap_or(0),
        };
        let before_any_fault = self.first_fault().map_or(u64::MAX, |fault| fault.steps);
        in_numbers.max(in_pictures).min(before_any_fault)
    }

    /// Whether too much is right for the log to be another input's.
    pub fn is_beyond_chance(&self) -> bool {
        self.right_step_count() >= TELLING_STEPS
    }

    pub fn is_right(&self) -> bool {
        let has_trace = self.numbers.is_some() || self.pictures_agree_up_to().is_some();
        has_trace && self.first_fault().is_none()
    }
}

/// Whether the trace is all but a few of the log's `lines`.
fn fills_the_log(numbers: &Comparison, lines: usize) -> bool {
    let other_lines = lines.saturating_sub(numbers.lines);
    numbers.has_enough_right_values() && other_lines <= FEW_LINES
}

/// Whether the numbers in a log with `pictures` are really the trace. They could be the cells of a
/// picture, or where rocks land, so numbers that differ from ours need extra evidence.
fn is_credible_beside(numbers: &Comparison, pictures: &PictureVerdict) -> bool {
    let Some(difference) = &numbers.difference else { return true };
    match *pictures {
        // Unless they have a label such as `height`, they may not overrule a picture.
        PictureVerdict::Agrees { steps } | PictureVerdict::Differs { steps, .. }
            if !numbers.reading.evidence.is_named =>
        {
            numbers.has_enough_right_values() && difference.row.steps > steps
        }
        // They have such a label, or no picture could be placed.
        _ => numbers.has_enough_right_values() || !numbers.reading.is_a_list(),
    }
}
