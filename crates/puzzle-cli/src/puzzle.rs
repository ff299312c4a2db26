//! What the front end asks of a day.

use std::fmt;

use anyhow::{Result, bail};
use cycle_core::Cycle;
use itertools::Itertools;

use crate::{
    About, Animation, CheckPictures, Draw, Generator, Ink, Picture, Question, Replay, Slip,
};

/// The steps that a tuned solver takes in a moment.
pub const QUICK_SEARCH: u64 = 100_000;

/// A day with a solver of its own. Any other day is a [`Simulation`](crate::Simulation).
///
/// The solver is lazy: each method searches as far as it needs to, and fails if that is out of
/// reach. A constant with a default is an extra, and a day without it has no option for it.
#[expect(clippy::missing_errors_doc, reason = "said once, above")]
pub trait Puzzle: Sized {
    /// Its names, its example and its parts.
    const ABOUT: About;
    /// Whether the value is text. Such a day has no `--trace`, `--check` or `--plot`.
    const IS_TEXT: bool = false;
    /// The names of the trace's columns after the count and the value.
    const COLUMNS: &[&str] = &[];
    /// For `--show`: the state that a question asks about.
    const PICTURE: Option<Draw<Self, Question, Picture>> = None;
    /// For `--check`: the step that ends at a count, which is 1 or more.
    const REPLAY: Option<Draw<Self, u64, Replay>> = None;
    /// For `--check`: the pictures that a user's program printed.
    const CHECK_PICTURES: Option<CheckPictures<Self>> = None;
    /// For `--answer`: what this day's own usual mistakes would answer.
    const SLIPS: Option<Draw<Self, Question, Vec<Slip>>> = None;
    /// For `--animate`.
    const ANIMATION: Option<Animation<Self>> = None;
    /// How to draw the symbols in pictures and frames. Others are background.
    const INKS: &[Ink] = &[];
    /// For xtask.
    const GENERATOR: Option<Generator> = None;

    /// Reads an input.
    ///
    /// # Errors
    /// If the text is not one, with the line and column.
    fn parse(text: &str) -> Result<Self>;

    /// How much was read, such as `10,091 jets`.
    fn size(&self) -> String;

    /// Searches until it has reached count `last`, found the cycle or given up, and says which
    /// counts can now be answered. Calls `progress` with the steps taken so far.
    fn reach(&mut self, last: u64, progress: impl Fn(u64) + 'static) -> Reach;

    /// How many steps to spend on looking for a cycle that would only be mentioned.
    fn quick_search(&self) -> u64 {
        QUICK_SEARCH
    }

    /// The number that a question asks for.
    fn answer(&mut self, question: Question) -> Result<i128>;

    /// The answer as it is printed. A day writes this if an answer is not a number.
    fn answer_text(&mut self, question: Question) -> Result<String> {
        Ok(self.answer(question)?.to_string())
    }

    /// The answer to part 2, if both parts are [`Question::Other`].
    fn second_other_part(&mut self) -> Result<String> {
        no_second_other_part()
    }

    /// The least cycle.
    fn recurrence(&mut self) -> Result<Recurrence>;

    /// Fills in one field for each of [`COLUMNS`](Self::COLUMNS), after `steps` steps.
    #[expect(unused_variables, reason = "by default there are no columns")]
    fn columns(&mut self, steps: u64, fields: &mut [i128]) -> Result<()> {
        Ok(())
    }
}

/// The least cycle, if the search so far has found it.
///
/// # Errors
/// If the day has found a cycle but cannot describe it.
pub fn known_recurrence(puzzle: &mut impl Puzzle) -> Result<Option<Recurrence>> {
    // Count 0 needs no more searching.
    match puzzle.reach(0, |_progress| {}) {
        Reach::All => Ok(Some(puzzle.recurrence()?)),
        Reach::UpTo(_) => Ok(None),
    }
}

pub fn no_second_other_part() -> Result<String> {
    bail!("with two parts that are not numbers of steps, part 2 needs `second_other_part`")
}

/// The counts that can be answered with no more searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Those that have been simulated.
    UpTo(u64),
    /// All of them, since the cycle is known.
    All,
}

/// A cycle, as people compare and check it.
#[derive(Clone, Debug)]
pub struct Recurrence {
    /// The first step on the cycle.
    pub start: u64,
    /// Its length.
    pub period: Period,
    /// What a period does to the value.
    pub drift: Drift,
    /// The day's own words for the above.
    pub description: String,
}

impl Recurrence {
    /// The start and period, if that fits in a `u64`.
    pub fn cycle(&self) -> Option<Cycle> {
        match self.period {
            Period::Steps(period) => Some(Cycle { start: self.start, period }),
            Period::Lcm(_) => None,
        }
    }

    /// The count after the lead-in and some whole periods, or the largest count if that is less.
    pub(crate) fn end_of_period(&self, periods: u64) -> u64 {
        let period = self.cycle().map_or(u64::MAX, |cycle| cycle.period);
        period.saturating_mul(periods).saturating_add(self.start)
    }
}

/// The length of a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Period {
    /// This many steps.
    Steps(u64),
    /// More than a `u64` holds: the least common multiple of these.
    Lcm(Vec<u64>),
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => write!(f, "{steps}"),
            Self::Lcm(periods) => write!(f, "lcm({})", periods.iter().format(", ")),
        }
    }
}

/// What a period does to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drift {
    /// Nothing: the value repeats.
    None,
    /// It adds this, which may be negative.
    Steady(i128),
    /// It adds a fixed amount at each step of the cycle, but not the same at all of them.
    ByStep,
    /// It adds an amount that changes from period to period.
    Curved,
}
