//! The answers in words, with the cycle and the arithmetic that leads to them.

use std::fmt::Write;

use anyhow::Result;
use cycle_core::Reduced;
use itertools::Itertools;

use super::Page;
use super::text::{capital, coloured, terminal_inks};
use crate::Question::After;
use crate::{About, Drift, Picture, Puzzle};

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
    let Page { text, refusals, .. } = write(puzzle, &[], Style::Words)?;
    Ok(text + &refusals.iter().map(|refusal| format!("error: {refusal:#}\n")).join(""))
}

/// Every answer in reach, and why the others are missing. With no `counts`, the two parts.
pub fn write<P: Puzzle>(puzzle: &mut P, counts: &[u64], style: Style) -> Result<Page> {
    let About { value, parts, .. } = P::ABOUT;
    let label = |n| format!("{} after {}", capital(value), P::ABOUT.count(n));
    let (questions, explained) = match counts {
        [] => {
            let labels = ["Part 1", "Part 2"].map(String::from);
            (labels.into_iter().zip(parts).collect_vec(), Vec::from_iter(parts[1].steps()))
        }
        _ => (counts.iter().map(|&n| (label(n), After(n))).collect(), counts.to_vec()),
    };

    let mut page = Page::default();
    for (label, question) in questions {
        match puzzle.answer(question) {
            Ok(answer) if style == Style::Quiet => writeln!(page.text, "{answer}")?,
            Ok(answer) => writeln!(page.text, "{label}: {answer}")?,
            Err(refusal) => {
                let asked = question.steps().map_or(label, |n| P::ABOUT.count(n));
                page.refusals.push(refusal.context(format!("no answer for {asked}")));
                continue;
            }
        }
        if let (Style::Pictures, Some(draw)) = (style, P::PICTURE) {
            let Picture { caption, text } = draw(puzzle, question)?;
            writeln!(page.text, "{caption}:\n{}", coloured(&text, terminal_inks(P::INKS)))?;
        }
    }
    if style != Style::Quiet {
        explain(puzzle, &explained, &mut page.text)?;
    }
    Ok(page)
}

/// Writes the cycle if a count is on it, and the arithmetic for each count that goes round it.
fn explain<P: Puzzle>(puzzle: &mut P, counts: &[u64], text: &mut String) -> Result<()> {
    let Some(recurrence) = puzzle.known_recurrence()? else { return Ok(()) };
    if counts.iter().any(|&n| n > recurrence.start) {
        writeln!(text, "{}", recurrence.description)?;
    }
    let Some(cycle) = recurrence.cycle() else { return Ok(()) };
    for &n in counts.iter().unique() {
        let Reduced { step: like, laps: laps @ 1.. } = cycle.reduce(n) else { continue };
        let result = if recurrence.drift == Drift::None {
            format!("the one after {}", P::ABOUT.count(like))
        } else {
            let base = puzzle.answer(After(like))?;
            let gain = puzzle.answer(After(like + cycle.period))? - base;
            format!("{base} {} {laps} x {}", if gain < 0 { '-' } else { '+' }, gain.abs())
        };
        let (period, value) = (cycle.period, P::ABOUT.value);
        writeln!(text, "{n} = {like} + {laps} x {period}, so the {value} is {result}.")?;
    }
    Ok(())
}
