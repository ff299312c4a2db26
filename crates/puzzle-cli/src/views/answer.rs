//! Judges a user's one number, from the true values alone.
//!
//! A program has two halves: it simulates until it sees a cycle, and then it jumps. A wrong jump
//! gives a true value at the wrong count. A wrong simulation or cycle gives a number that is, but
//! for chance, no true value nearby.

use std::cmp::Ordering;
use std::fmt::Write;

use anyhow::{Context, Result};

use super::Page;
use crate::Question::{self, After};
use crate::{About, Drift, Puzzle, Repeat, progress};

/// A jump may be out by the lead-in and a period or two. These cap that, and stand in for it.
const WIDEST_RADIUS: u64 = 1 << 20;
const RADIUS_WITH_NO_CYCLE: u64 = 1000;
/// The error from a wrong drift grows with the count, so it is seldom under one part in this many.
const UNLIKELY: u64 = 1_000_000;
const MOST_ROWS_SUGGESTED: u64 = 10_000;

/// What a wrong number is, and what that says about the program behind it.
pub struct Finding {
    pub fact: String,
    pub meaning: String,
}

pub fn judge<P: Puzzle>(
    puzzle: &mut P,
    question: Question,
    theirs: i128,
    command: &str,
) -> Result<Page> {
    let About { value, steps, .. } = P::ABOUT;
    progress::search(puzzle, question.steps().unwrap_or(0));
    let ours = puzzle.answer(question).context("there is no answer to compare yours with")?;
    let asked = match question {
        After(n) => format!("the {value} after {}", P::ABOUT.count(n)),
        Question::Other => "part 2".to_owned(),
    };
    if theirs == ours {
        return Ok(Page { text: format!("Right: {asked} is {ours}.\n"), ..Page::default() });
    }

    let (miss, side) = (theirs.abs_diff(ours), if theirs < ours { "low" } else { "high" });
    let mut text = format!("Wrong: {asked} is {ours}, so {theirs} is {miss} too {side}.\n");
    if let After(n) = question {
        progress::search(puzzle, u64::MAX);
        let repeat = puzzle.repeat().ok();
        let Finding { fact, meaning } = diagnose(puzzle, repeat.as_ref(), n, theirs);
        let cycle = repeat.as_ref().map_or("No cycle was found.", |repeat| &repeat.description);
        let enough = repeat.as_ref().map_or(n, |repeat| repeat.end_of(2));
        let rows = P::ABOUT.count(enough.min(n).min(MOST_ROWS_SUGGESTED));
        writeln!(text, "{fact}\n{meaning}\n{cycle}")?;
        writeln!(text, "Next, print `{steps},{value}` for 0 to {rows} into mine.csv, and run:")?;
        writeln!(text, "  {command} --check mine.csv")?;
    }
    Ok(Page { text, differs: true, ..Page::default() })
}

/// Looks for `theirs` among the true values, given that it is not the one after `n` steps.
pub fn diagnose<P: Puzzle>(
    puzzle: &mut P,
    repeat: Option<&Repeat>,
    n: u64,
    theirs: i128,
) -> Finding {
    let About { value, steps, .. } = P::ABOUT;
    let radius = repeat.map_or(RADIUS_WITH_NO_CYCLE, |repeat| repeat.end_of(2).min(WIDEST_RADIUS));
    let nearby = || (1..=radius).flat_map(|d| [n.checked_sub(d), n.checked_add(d)]).flatten();
    let mut compare = |count| puzzle.answer(After(count)).ok().map(|ours| ours.cmp(&theirs));
    let drift = repeat.map(|repeat| repeat.drift);
    let is_telling =
        |count: u64| matches!(drift, Some(Drift::Steady(_))) && n / count.abs_diff(n) >= UNLIKELY;

    if let Some(count) = nearby().find(|&count| compare(count).is_some_and(Ordering::is_eq)) {
        let off = P::ABOUT.count(count.abs_diff(n));
        let meaning = if is_telling(count) {
            format!("So your simulation is probably right, and your jump is off by {off}.")
        } else if drift == Some(Drift::None) {
            format!(
                "So your jump may be off by {off}. But the {value} recurs, so this may be chance."
            )
        } else {
            format!("So your count may be off by {off}, or a wrong simulation came near by chance.")
        };
        let side = if count < n { "short" } else { "too far" };
        let fact = format!("It is the {value} after {}: {off} {side}.", P::ABOUT.count(count));
        return Finding { fact, meaning };
    }

    let opposite = compare(n).map(Ordering::reverse);
    let mut telling = nearby().take_while(|&count| is_telling(count));
    if let Some(count) = telling.find(|&count| compare(count) == opposite) {
        let (first, last) = if count < n { (count, count + 1) } else { (count - 1, count) };
        return Finding {
            fact: format!("It falls between the {value} after {first} {steps} and after {last}."),
            meaning: format!(
                "So your gain a period is probably right: look at what you add around the jump, \
                 and at how you count the {value}."
            ),
        };
    }

    let saw_whole_cycle = |repeat: &&Repeat| {
        repeat.drift == Drift::None && repeat.start <= n && repeat.end_of(1) <= radius
    };
    let fact = match repeat.filter(saw_whole_cycle) {
        None => format!("It is not the {value} at any count within {radius} {steps} of that."),
        Some(repeat) => match (0..repeat.start).rfind(|&n| compare(n).is_some_and(Ordering::is_eq))
        {
            None => format!("It is never the {value}, on the cycle or before it."),
            Some(n) => {
                format!("It is the {value} after {}, but never on the cycle.", P::ABOUT.count(n))
            }
        },
    };
    Finding { fact, meaning: "So your simulation or your cycle is wrong.".to_owned() }
}
