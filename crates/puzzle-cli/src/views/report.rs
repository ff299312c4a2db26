//! The answers in words, with the cycle and the arithmetic that leads to them.

use std::fmt::Write;

use anstyle::Ansi256Color;
use anyhow::{Error, Result};
use cycle_core::{Cycle, Reduced};
use itertools::Itertools;

use crate::{About, Ink, Period, Picture, Puzzle, Question, Repeat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Quiet,
    Words,
    Pictures { colour: bool },
}

/// Every answer in reach, and why the others are missing.
#[derive(Default)]
pub struct Report {
    pub text: String,
    pub refusals: Vec<Error>,
}

/// What the command prints for the two parts, after its first line.
///
/// # Errors
/// If a part is out of reach.
pub fn transcript(puzzle: &mut impl Puzzle) -> Result<String> {
    let mut report = Report::new(puzzle, &[], Style::Words)?;
    report.refusals.pop().map_or(Ok(report.text), Err)
}

impl Report {
    pub fn new<P: Puzzle>(puzzle: &mut P, counts: &[u64], style: Style) -> Result<Self> {
        let About { value, parts, inks, .. } = P::ABOUT;
        let asked = counts.iter().map(|&n| {
            (format!("{} after {}", capital(value), P::ABOUT.count(n)), Question::After(n))
        });
        let parts =
            parts.into_iter().zip(1..).map(|(question, part)| (format!("Part {part}"), question));
        let questions = if counts.is_empty() { parts.collect_vec() } else { asked.collect_vec() };

        let Self { mut text, mut refusals } = Self::default();
        for (label, question) in questions {
            match puzzle.answer(question) {
                Ok(answer) if style == Style::Quiet => writeln!(text, "{answer}")?,
                Ok(answer) => writeln!(text, "{label}: {answer}")?,
                Err(refusal) => {
                    let asked = question.steps().map_or(label, |n| P::ABOUT.count(n));
                    refusals.push(refusal.context(format!("no answer for {asked}")));
                    continue;
                }
            }
            if let Style::Pictures { colour } = style {
                let Picture { caption, text: plain } = puzzle.picture(question)?;
                writeln!(
                    text,
                    "{caption}:\n{}",
                    if colour { coloured(&plain, inks) } else { plain }
                )?;
            }
        }
        if style != Style::Quiet && puzzle.is_proved() {
            let jumps = if counts.is_empty() {
                P::ABOUT.parts[1].steps().into_iter().collect()
            } else {
                counts.to_vec()
            };
            explain(puzzle, &jumps, &mut text)?;
        }
        Ok(Self { text, refusals })
    }
}

/// Writes the cycle, and the arithmetic for each count that went round it or one of its loops.
fn explain<P: Puzzle>(puzzle: &mut P, counts: &[u64], text: &mut String) -> Result<()> {
    let Repeat { start, period, loops, gain, sentence } = puzzle.repeat()?;
    let value = P::ABOUT.value;
    let mut jumps = Vec::new();
    for &n in counts.iter().unique() {
        let past = n.saturating_sub(start);
        match period {
            Period::Steps(period) if past >= period => {
                let Reduced { step: like, laps } = Cycle { start, period }.reduce(n);
                let result = match gain {
                    Some(gain) => {
                        format!("{} + {laps} x {gain}", puzzle.answer(Question::After(like))?)
                    }
                    None => format!("the one after {}", P::ABOUT.count(like)),
                };
                jumps
                    .push(format!("{n} = {like} + {laps} x {period}, so the {value} is {result}."));
            }
            _ if loops.first().is_some_and(|&shortest| past >= shortest) => {
                let phases =
                    loops.iter().map(|period| format!("{} of {period}", past % period)).join(", ");
                jumps.push(format!("{n} = {start} + {past}, which leaves the loops at {phases}."));
            }
            _ => {}
        }
    }
    if !jumps.is_empty() {
        writeln!(text, "{sentence}")?;
        if !loops.is_empty() {
            writeln!(text, "Its independent loops have periods {}.", loops.iter().format(", "))?;
        }
        writeln!(text, "{}", jumps.join("\n"))?;
    }
    Ok(())
}

pub fn capital(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn coloured(text: &str, inks: &[Ink]) -> String {
    let runs =
        text.as_bytes().chunk_by(|a, b| a == b).map(|run| (run[0], String::from_utf8_lossy(run)));
    let painted = runs.format_with("", |(symbol, run), write| {
        match inks.iter().find(|ink| ink.symbol == symbol) {
            Some(ink) => {
                let style = Ansi256Color(ink.ansi).on_default();
                write(&format_args!("{style}{run}{style:#}"))
            }
            None => write(&run),
        }
    });
    painted.to_string()
}
