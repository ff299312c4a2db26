//! Judges a user's one answer, and says what to do next.

use std::fmt::Write;

use anyhow::Result;

use super::diagnosis::{causes, recurrence_for, what_to_print};
use super::{Page, Verdict};
use crate::asked::Asked;
use crate::{Puzzle, Question, number, printable, progress};

/// An answer is of a part's size if neither is over this many times the other.
const SAME_SIZE: i128 = 10;
/// This many zeros at the end of a number suggest rounding, as by a spreadsheet.
const ROUNDED_ZEROS: u32 = 5;

/// With no part or count `stated`, the answer is for part 2, unless it is plainly for part 1.
pub fn judge<P: Puzzle>(
    puzzle: &mut P,
    stated: Option<Asked>,
    their_text: &str,
    command: &str,
) -> Result<Page> {
    let asked = stated.unwrap_or_else(|| part_by_size(puzzle, their_text));
    let is_guessed_part1 = stated.is_none() && asked == Asked::Part1;
    let is_guessed_part2 = stated.is_none() && asked == Asked::Part2;
    let question = asked.question(&P::ABOUT);
    progress::search_for(puzzle, question);
    let our_text = match asked.answer(puzzle) {
        Ok(text) => text,
        Err(refusal) => {
            return Ok(Page::refusing(refusal.context("there is no answer to compare yours with")));
        }
    };
    let mut text = String::new();
    if is_guessed_part1 {
        writeln!(text, "That is the size of part 1, so it is compared with that.")?;
    }
    let fact = match question {
        Question::After(n) => format!("the {} is {our_text}", Asked::Count(n).name(&P::ABOUT)),
        Question::Other => format!("{} is {our_text}", asked.name(&P::ABOUT)),
    };

    let outcome = Outcome::of(their_text, &our_text, P::IS_TEXT);
    text += &outcome.describe(&printable(their_text), &fact);
    if let Outcome::Same = outcome {
        return Ok(Page { text, ..Page::default() });
    }
    if let Outcome::OtherNumber { theirs, .. } = outcome {
        text += &explanation(puzzle, question, theirs, is_guessed_part2, command)?;
    }
    Ok(Page { text, verdict: Verdict::Wrong(question.steps()), ..Page::default() })
}

/// How their answer compares with ours.
#[derive(Clone, Copy)]
enum Outcome {
    Same,
    OtherText,
    /// It is ours, rounded to the digits that it has.
    Rounded,
    /// It omits its last digits, as `1.5e12` does, and the rest are wrong.
    RoundedWrongly,
    OtherNumber {
        theirs: i128,
        ours: i128,
    },
}

impl Outcome {
    fn of(their_text: &str, our_text: &str, is_text: bool) -> Self {
        if printable(their_text) == our_text {
            return Self::Same;
        }
        if is_text {
            return Self::OtherText;
        }
        let (Some(theirs), Ok(ours)) = (number::whole(their_text), our_text.parse()) else {
            return Self::OtherText;
        };
        if theirs == ours {
            Self::Same
        } else if is_rounded(their_text, theirs, ours) {
            Self::Rounded
        } else if number::precision(their_text).is_some_and(|unit| unit > 1) {
            Self::RoundedWrongly
        } else {
            Self::OtherNumber { theirs, ours }
        }
    }

    /// The verdict. `fact` states the right answer.
    fn describe(self, their_text: &str, fact: &str) -> String {
        match self {
            Self::Same => format!("Right: {fact}.\n"),
            Self::OtherText => format!("Wrong: {fact}, and not {their_text}.\n"),
            Self::Rounded => format!(
                "{their_text} is rounded, and agrees as far as it goes: {fact}.\n\
                 Keep your answer in an integer, and print every digit.\n"
            ),
            Self::RoundedWrongly => format!(
                "Wrong: {fact}, which does not round to {their_text}.\n\
                 Print every digit of your answer, and run this again with them.\n"
            ),
            Self::OtherNumber { theirs, ours } => {
                let side = if theirs < ours { "low" } else { "high" };
                format!("Wrong: {fact}, so {theirs} is {} too {side}.\n", theirs.abs_diff(ours))
            }
        }
    }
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
        progress::search_for(puzzle, part);
        puzzle.answer(part).is_ok_and(|ours| is_same_size(ours, theirs))
    };
    let [part1, part2] = P::ABOUT.parts;
    if is_like(part1) && !is_like(part2) { Asked::Part1 } else { Asked::Part2 }
}

fn is_same_size(a: i128, b: i128) -> bool {
    let (a, b) = (a.saturating_abs(), b.saturating_abs());
    a.max(b) / SAME_SIZE <= a.min(b)
}

/// Whether `theirs`, written as `text`, is `ours` rounded to the nearest unit of its last digit.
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
    // Such as 1500000000000, which has too few digits to be a rounded result.
    let is_a_round_guess = (number / unit).abs() < 100;
    if is_a_round_guess { None } else { Some(unit) }
}
