//! Judges a user's one answer, and says what to do next.

use std::fmt::Write;

use anyhow::Result;

use super::diagnosis::{causes, recurrence_for, what_to_print};
use super::{Page, Verdict};
use crate::asked::Asked;
use crate::{Puzzle, Question, number, printable, progress};

/// An answer is of a part's size if neither is over this many times the other.
const SAME_SIZE: i128 = 10;
/// So many zeros at the end of a number were not worked out, as a spreadsheet's are not.
const ROUNDED_ZEROS: u32 = 5;

/// With nothing `asked`, the answer is for part 2, unless it is plainly for part 1.
pub fn judge<P: Puzzle>(
    puzzle: &mut P,
    asked: Option<Asked>,
    theirs: &str,
    command: &str,
) -> Result<Page> {
    let is_part_unsaid = asked.is_none();
    let asked = asked.unwrap_or_else(|| part_by_size(puzzle, theirs));
    let question = asked.question(&P::ABOUT);
    // Answering would search too, but without showing how far it is.
    progress::search(puzzle, question.steps().unwrap_or(0));
    let ours = match asked.answer(puzzle) {
        Ok(ours) => ours,
        Err(refusal) => {
            return Ok(Page::refusing(refusal.context("there is no answer to compare yours with")));
        }
    };
    let mut text = String::new();
    if is_part_unsaid && asked == Asked::Part1 {
        writeln!(text, "That is the size of part 1, so it is compared with that.")?;
    }
    let name = match question {
        Question::After(n) => format!("the {}", Asked::Count(n).name(&P::ABOUT)),
        Question::Other => asked.name(&P::ABOUT),
    };

    let numbers = match (number::whole(theirs), ours.parse::<i128>()) {
        (Some(their_number), Ok(our_number)) if !P::IS_TEXT => Some((their_number, our_number)),
        _ => None,
    };
    let is_same_number =
        numbers.is_some_and(|(their_number, our_number)| their_number == our_number);
    if printable(theirs) == ours || is_same_number {
        writeln!(text, "Right: {name} is {ours}.")?;
        return Ok(Page { text, ..Page::default() });
    }
    // As 1.5e12 is, which leaves out its last digits.
    let is_abbreviated = number::precision(theirs).is_some_and(|unit| unit > 1);
    match numbers {
        None => writeln!(text, "Wrong: {name} is {ours}, and not {}.", printable(theirs))?,
        Some((their_number, ours)) if is_rounded(theirs, their_number, ours) => {
            writeln!(text, "{theirs} is rounded, and agrees as far as it goes: {name} is {ours}.")?;
            writeln!(text, "Keep your answer in an integer, and print every digit.")?;
        }
        Some((_, ours)) if is_abbreviated => {
            writeln!(text, "Wrong: {name} is {ours}, which does not round to {theirs}.")?;
            writeln!(text, "Print every digit of your answer, and run this again with them.")?;
        }
        Some((theirs, ours)) => {
            let miss = theirs.abs_diff(ours);
            let side = if theirs < ours { "low" } else { "high" };
            writeln!(text, "Wrong: {name} is {ours}, so {theirs} is {miss} too {side}.")?;
            let may_be_part1 = is_part_unsaid && asked == Asked::Part2;
            text += &explanation(puzzle, question, theirs, may_be_part1, command)?;
        }
    }
    Ok(Page { text, verdict: Verdict::Wrong(question.steps()), ..Page::default() })
}

/// What leads to a wrong number, and what to run next.
fn explanation<P: Puzzle>(
    puzzle: &mut P,
    question: Question,
    theirs: i128,
    may_be_part1: bool,
    command: &str,
) -> Result<String> {
    let part1_answer = if may_be_part1 { puzzle.answer(P::ABOUT.parts[0]).ok() } else { None };
    if part1_answer == Some(theirs) {
        return Ok("It is the right answer to part 1.\n".to_owned());
    }
    let recurrence = match question {
        Question::After(n) => recurrence_for(puzzle, n)?,
        Question::Other => None,
    };
    let mut lines =
        progress::during("Diagnosing", || causes(puzzle, recurrence.as_ref(), question, theirs))?;
    if lines.is_empty() {
        lines.push(
            "No usual mistake gives that number, so it cannot show where yours is.".to_owned(),
        );
    }
    if let Some(recurrence) = recurrence {
        lines.push(recurrence.description);
    }
    if part1_answer.is_some_and(|ours| is_same_size(ours, theirs)) {
        lines.push("If it is your answer to part 1, add --part 1.".to_owned());
    }
    // `--check` reads values by their counts, or else pictures.
    let is_checkable = question.steps().is_some() || P::CHECK_PICTURES.is_some();
    if is_checkable {
        lines.push(format!("Next, print {}, in any form, and run:", what_to_print::<P>()));
        lines.push(format!("  your-program | {command} --check -"));
    }
    Ok(lines.join("\n") + "\n")
}

/// Part 1 if `theirs` is of its size and not of part 2's.
fn part_by_size<P: Puzzle>(puzzle: &mut P, theirs: &str) -> Asked {
    let Some(theirs) = number::whole(theirs) else { return Asked::Part2 };
    let mut is_like = |part: Question| {
        progress::search(puzzle, part.steps().unwrap_or(0));
        puzzle.answer(part).is_ok_and(|ours| is_same_size(ours, theirs))
    };
    let [part1, part2] = P::ABOUT.parts;
    if is_like(part1) && !is_like(part2) { Asked::Part1 } else { Asked::Part2 }
}

fn is_same_size(a: i128, b: i128) -> bool {
    let (a, b) = (a.saturating_abs(), b.saturating_abs());
    a.max(b) / SAME_SIZE <= a.min(b)
}

/// Whether `theirs`, written as `text`, is `ours` with its last digits lost.
fn is_rounded(text: &str, theirs: i128, ours: i128) -> bool {
    let Some(unit) = number::precision(text).or_else(|| unit_by_zeros(theirs)) else {
        return false;
    };
    theirs.abs_diff(ours) <= unit.unsigned_abs() / 2
}

/// The power of ten that a number was rounded to, if the zeros at its end suggest one.
fn unit_by_zeros(number: i128) -> Option<i128> {
    let mut unit = 10_i128.pow(ROUNDED_ZEROS);
    if number == 0 || number % unit != 0 {
        return None;
    }
    while (number / unit) % 10 == 0 {
        unit *= 10;
    }
    // A number with one or two digits before its zeros was typed, not rounded.
    let was_typed = (number / unit).abs() < 100;
    if was_typed { None } else { Some(unit) }
}
