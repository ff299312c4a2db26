//! The answers in words, with the cycle and the arithmetic that leads to them.

use std::fmt::Write;

use anyhow::Result;
use cycle_core::Reduced;
use itertools::Itertools;

use super::Page;
use super::text::{capital, coloured, terminal_inks};
use crate::Question::After;
use crate::asked::Asked;
use crate::{Drift, Picture, Puzzle, known_recurrence};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Quiet,
    Words,
    Pictures,
}

/// What the command prints for the two parts after its first line, refusals included.
///
/// # Errors
/// If the day has found a cycle but cannot describe it.
pub fn transcript(puzzle: &mut impl Puzzle) -> Result<String> {
    let (mut text, mut refusals) = (String::new(), Vec::new());
    for part in [Asked::Part1, Asked::Part2] {
        let page = answer(puzzle, part, Style::Words)?;
        text += &page.text;
        refusals.extend(page.refusals);
    }
    text += &explanation(puzzle, &[])?;
    for refusal in refusals {
        writeln!(text, "error: {refusal:#}")?;
    }
    Ok(text)
}

/// One answer, or why there is none.
pub fn answer<P: Puzzle>(puzzle: &mut P, asked: Asked, style: Style) -> Result<Page> {
    let question = asked.question(&P::ABOUT);
    let label = capital(&asked.name(&P::ABOUT));
    let mut text = match asked.answer(puzzle) {
        Ok(answer) if style == Style::Quiet => format!("{answer}\n"),
        Ok(answer) => format!("{label}: {answer}\n"),
        Err(refusal) => {
            let missing = question.steps().map_or(label, |n| P::ABOUT.count(n));
            return Ok(Page::refusing(refusal.context(format!("no answer for {missing}"))));
        }
    };
    if let (Style::Pictures, Some(draw)) = (style, P::PICTURE) {
        let Picture { caption, text: picture } = draw(puzzle, question)?;
        writeln!(text, "{caption}:\n{}", coloured(&picture, terminal_inks(P::INKS)))?;
    }
    Ok(Page { text, ..Page::default() })
}

/// The cycle if a count is on it, and the arithmetic for each count that goes round it. With no
/// `counts`, it is for part 2.
pub fn explanation<P: Puzzle>(puzzle: &mut P, counts: &[u64]) -> Result<String> {
    let part2 = Asked::Part2.question(&P::ABOUT).steps();
    let counts = if counts.is_empty() { part2.as_slice() } else { counts };
    let mut text = String::new();
    let Some(recurrence) = known_recurrence(puzzle)? else { return Ok(text) };
    if counts.iter().any(|&n| n > recurrence.start) {
        writeln!(text, "{}", recurrence.description)?;
    }
    let Some(cycle) = recurrence.cycle() else { return Ok(text) };
    let period = cycle.period;
    let value = P::ABOUT.value;
    for &n in counts.iter().unique() {
        let Reduced { step: landing, laps } = cycle.reduce(n);
        if laps == 0 {
            continue;
        }
        let result = match recurrence.drift {
            Drift::None => format!("is the one after {}", P::ABOUT.count(landing)),
            Drift::Curved => {
                format!("follows from those at {landing}, {} and so on", landing + period)
            }
            Drift::Steady(_) | Drift::ByStep => {
                let base = puzzle.answer(After(landing))?;
                let gain = puzzle.answer(After(landing + period))? - base;
                let sign = if gain < 0 { '-' } else { '+' };
                format!("is {base} {sign} {laps} x {}", gain.abs())
            }
        };
        writeln!(text, "{n} = {landing} + {laps} x {period}, so the {value} {result}.")?;
    }
    Ok(text)
}
