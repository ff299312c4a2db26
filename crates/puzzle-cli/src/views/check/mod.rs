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
//! | [`findings`] | Sets that beside the pictures, and leaves out any run on the [`example`]. |
//! | [`verdict`] | Puts the result in words. |

mod compare;
mod convention;
mod evidence;
mod example;
mod findings;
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

use self::findings::Findings;
use super::Page;
use crate::{Input, Puzzle};

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

pub fn judge<P: Puzzle>(puzzle: &mut P, log: Input, command: &str) -> Result<Page> {
    let name = log.name();
    let (findings, remark) = read(puzzle, plain_text(log.text)).with_context(|| name.clone())?;
    let page = verdict::write(puzzle, findings, &name, command)?;
    Ok(Page { text: remark + &page.text, ..page })
}

/// The findings on a `log`, less any run on the example that it starts with, and a remark on that.
fn read<P: Puzzle>(puzzle: &mut P, mut log: String) -> Result<(Findings, String)> {
    let findings = Findings::of(puzzle, &log)?;
    let Some(example::Run { lines, is_beyond_chance }) = example::find::<P>(&log, &findings) else {
        return Ok((findings, String::new()));
    };
    if is_beyond_chance {
        example::blank_out(&mut log, lines);
        let rest = Findings::of(puzzle, &log)?;
        if rest.is_beyond_chance() {
            let remark =
                format!("Lines 1 to {lines} are taken for a run on the example, and left out.\n");
            return Ok((rest, remark));
        }
    }
    let remark = "The log starts right for the puzzle's example. Was it run on that?\n";
    Ok((findings, remark.to_owned()))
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
