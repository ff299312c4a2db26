//! Judges a user's one number, and says what to do next.

use std::fmt::Write;

use anyhow::Result;

use super::diagnosis::{FEWEST_TELLING_ROWS, Finding, diagnose, recurrence_for};
use super::{Page, Verdict, trace};
use crate::Question::{self, After};
use crate::{About, Puzzle, progress};

const MOST_ROWS_SUGGESTED: u64 = 10_000;

pub fn judge<P: Puzzle>(
    puzzle: &mut P,
    question: Question,
    theirs: i128,
    command: &str,
) -> Result<Page> {
    let About { value, parts: [part1, part2], .. } = P::ABOUT;
    progress::search(puzzle, question.steps().unwrap_or(0));
    let ours = match puzzle.answer(question) {
        Ok(ours) => ours,
        Err(refusal) => {
            return Ok(Page::refusing(refusal.context("there is no answer to compare yours with")));
        }
    };
    let asked = match question {
        After(n) => format!("the {value} after {}", P::ABOUT.count(n)),
        Question::Other => "part 2".to_owned(),
    };
    if theirs == ours {
        return Ok(Page { text: format!("Right: {asked} is {ours}.\n"), ..Page::default() });
    }

    let (miss, side) = (theirs.abs_diff(ours), if theirs < ours { "low" } else { "high" });
    let mut text = format!("Wrong: {asked} is {ours}, so {theirs} is {miss} too {side}.\n");
    let is_part1 = question == part2 && puzzle.answer(part1).is_ok_and(|ours| ours == theirs);
    if is_part1 {
        writeln!(text, "It is the right answer to part 1.")?;
    } else if let After(n) = question {
        let recurrence = recurrence_for(puzzle, n)?;
        let Finding { fact, meaning } = diagnose(puzzle, recurrence.as_ref(), n, theirs);
        writeln!(text, "{fact}\n{meaning}")?;
        let mut enough = n;
        if let Some(recurrence) = recurrence {
            writeln!(text, "{}", recurrence.description)?;
            enough = enough.min(recurrence.end_of(2));
        }
        let last = P::ABOUT.count(enough.clamp(FEWEST_TELLING_ROWS, MOST_ROWS_SUGGESTED));
        let header = trace::header::<P>()[..2].join(",");
        writeln!(text, "Next, print `{header}` for 0 to {last} into mine.csv, and run:")?;
        writeln!(text, "  {command} --check mine.csv")?;
    }
    Ok(Page { text, verdict: Verdict::Wrong(question.steps()), ..Page::default() })
}
