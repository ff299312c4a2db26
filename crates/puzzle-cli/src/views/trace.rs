//! One CSV row a step.

use std::io::Write;

use anyhow::Result;

use crate::{Period, Puzzle, progress};

/// The most steps traced when the user names no count.
pub const DEFAULT_CAP: u64 = 1_000_000;
const BUFFER: usize = 1 << 16;

/// The lead-in and two periods, or as much of them as the cap allows.
pub fn default_last(puzzle: &mut impl Puzzle) -> u64 {
    progress::search(puzzle, u64::MAX);
    match puzzle.repeat().map(|repeat| (repeat.start, repeat.period)) {
        Ok((start, Period::Steps(period))) => {
            period.saturating_mul(2).saturating_add(start).min(DEFAULT_CAP)
        }
        Ok(_) | Err(_) => DEFAULT_CAP,
    }
}

pub fn write<P: Puzzle>(puzzle: &mut P, last: u64, out: &mut impl Write) -> Result<()> {
    let mut csv = format!("{}\n", P::ABOUT.trace_header).into_bytes();
    let mut digits = itoa::Buffer::new();
    let traced = puzzle.trace(last, |step, fields| {
        csv.extend_from_slice(digits.format(step).as_bytes());
        for &field in fields {
            csv.push(b',');
            csv.extend_from_slice(digits.format(field).as_bytes());
        }
        csv.push(b'\n');
        // The first rows go out in ever larger batches, so slow steps still reach `head` at once.
        if csv.len() >= BUFFER || step.is_power_of_two() {
            out.write_all(&csv)?;
            csv.clear();
        }
        Ok(())
    });
    out.write_all(&csv)?;
    traced
}
