//! Finds the first wrong step in whatever a user's program printed, and replays it.
//!
//! A program's *trace* is its count of steps and its value after each. Once it has seen a cycle it
//! *jumps*: it skips whole periods to get near the count that was asked for. A *list* is
//! values with no counts, and a *gain* is what one step adds to the value.
//!
//! The day reads any pictures. Numbers go through these modules in turn:
//!
//! | Module | Does |
//! |---|---|
//! | [`token`] | Tells numbers from words. |
//! | [`tables`] | Sorts the numbers into tables, by how their lines look. |
//! | [`reading`] | Tries each column as the count and the value, under each [`convention`]. |
//! | [`evidence`] | Weighs a reading by its right values, its [`labels`] and its [`likeness`]. |
//! | [`mod@compare`] | Checks the best one's [`rows`] and any [`others`], less the [`strays`]. |
//! | [`verdict`] | Puts the result in words. |

mod compare;
mod convention;
mod evidence;
mod labels;
mod likeness;
mod others;
mod reading;
mod rows;
mod strays;
mod tables;
#[cfg(test)]
mod tests;
mod token;
mod verdict;

use anstream::adapter::strip_str;
use anyhow::{Context, Result};

use self::compare::{Comparison, compare};
use super::Page;
use crate::{Input, PictureCheck, PictureVerdict, Puzzle, progress};

/// A log that goes wrong as early as this may be for another input.
const EARLY: u64 = 10;
/// How much of it is then tried on the example.
const EXAMPLE_LINES: usize = 10_000;
/// A header and the answers take no more lines than this.
const FEW_LINES: usize = 6;
const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

pub fn judge<P: Puzzle>(puzzle: &mut P, log: Input, command: &str) -> Result<Page> {
    let name = log.name();
    let log = plain_text(log.text);
    let findings = Findings::of(puzzle, &log).with_context(|| name.clone())?;
    let fails_early = match findings.first_wrong_step() {
        Some(steps) => steps < EARLY,
        // No step is wrong, so it fails only if no trace was found at all.
        None => !findings.is_right(),
    };
    let is_for_the_example = fails_early && fits_the_example::<P>(&log);
    let mut page = verdict::write(puzzle, findings, &name, command)?;
    if is_for_the_example {
        page.text += "\nBut the log is right for the puzzle's example. Was it run on that?\n";
    }
    Ok(page)
}

/// What a log's numbers and its pictures each come to.
struct Findings {
    /// How many of the log's lines are not blank.
    lines: usize,
    numbers: Option<Comparison>,
    pictures: Option<PictureCheck>,
}

impl Findings {
    fn of<P: Puzzle>(puzzle: &mut P, log: &str) -> Result<Self> {
        let lines = log.lines().filter(|line| !line.trim().is_empty()).count();
        let mut numbers = compare(puzzle, log)?;
        // A long number can pass for a row of cells, so a log that is all trace has no pictures.
        let is_all_trace = numbers.as_ref().is_some_and(|numbers| fills_the_log(numbers, lines));
        let pictures = match P::CHECK_PICTURES {
            Some(check) if !is_all_trace => progress::during("Checking", || check(puzzle, log))?,
            _ => None,
        };
        if let Some(pictures) = &pictures {
            numbers = numbers.filter(|numbers| is_credible_beside(numbers, pictures));
        }
        Ok(Self { lines, numbers, pictures })
    }

    /// The steps after which the numbers first differ.
    fn numbers_differ_at(&self) -> Option<u64> {
        Some(self.numbers.as_ref()?.difference.as_ref()?.row.steps)
    }

    /// The steps after which the pictures first differ.
    fn pictures_differ_at(&self) -> Option<u64> {
        match self.pictures.as_ref()?.verdict {
            PictureVerdict::Differs { steps, .. } => Some(steps),
            _ => None,
        }
    }

    fn first_wrong_step(&self) -> Option<u64> {
        [self.numbers_differ_at(), self.pictures_differ_at()].into_iter().flatten().min()
    }

    /// The steps up to which the pictures agree, if they all do.
    fn pictures_agree_up_to(&self) -> Option<u64> {
        match self.pictures.as_ref()?.verdict {
            PictureVerdict::Agrees { steps } => Some(steps),
            _ => None,
        }
    }

    fn is_right(&self) -> bool {
        let has_trace = self.numbers.is_some() || self.pictures_agree_up_to().is_some();
        has_trace && self.first_wrong_step().is_none()
    }
}

/// Whether the trace is all but a few of the log's `lines`.
fn fills_the_log(numbers: &Comparison, lines: usize) -> bool {
    let other_lines = lines.saturating_sub(numbers.lines);
    numbers.has_enough_right_values() && other_lines <= FEW_LINES
}

/// Whether the numbers in a log with pictures are really the trace. They could be the cells of a
/// picture, or where rocks land, so numbers that differ from ours need extra evidence.
fn is_credible_beside(numbers: &Comparison, pictures: &PictureCheck) -> bool {
    let Some(difference) = &numbers.difference else { return true };
    if numbers.reading.evidence.is_named {
        // A label such as `height` is enough, if a count or some right values go with it.
        return numbers.has_enough_right_values() || numbers.has_counts();
    }
    // If unnamed numbers differ at a step that the pictures have judged, the pictures are believed.
    let last_checked = match pictures.verdict {
        PictureVerdict::Agrees { steps } | PictureVerdict::Differs { steps, .. } => steps,
        PictureVerdict::Unplaced { .. } => 0,
    };
    numbers.has_enough_right_values() && difference.row.steps > last_checked
}

/// Whether the log's start agrees with the example for longer than chance would allow.
fn fits_the_example<P: Puzzle>(mut log: &str) -> bool {
    if let Some((end, _)) = log.match_indices('\n').nth(EXAMPLE_LINES) {
        log = &log[..end];
    }
    let Ok(mut example) = P::parse(P::ABOUT.example) else { return false };
    let Ok(findings) = Findings::of(&mut example, log) else { return false };
    let right_steps = findings.numbers.as_ref().map_or(0, |numbers| numbers.right_step_count);
    let pictures_show_a_step = findings.pictures_agree_up_to().is_some_and(|steps| steps > 0);
    findings.is_right() && (right_steps >= EARLY || pictures_show_a_step)
}

/// With no terminal codes, and with `\n` at the end of each line. A log may be 128 MiB, so it is
/// copied only if it must change, and is kept as small as it can be.
fn plain_text(mut text: String) -> String {
    // This stands for bytes that were not text, but is three bytes long itself.
    if text.contains(char::REPLACEMENT_CHARACTER) {
        text = text.replace(char::REPLACEMENT_CHARACTER, "?");
    }
    if text.contains(NO_BREAK_SPACES) {
        text = text.replace(NO_BREAK_SPACES, " ");
    }
    if text.contains('\x1b') {
        let mut stripped = String::with_capacity(text.len());
        stripped.extend(strip_str(&text));
        text = stripped;
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    text.shrink_to_fit();
    text
}
