//! One CSV row a step: the count, the value, and the day's other columns.

use std::io::Write;

use anyhow::Result;

use super::Page;
use crate::{Puzzle, Question, Reach, progress};

/// The most steps traced when the user names no count.
pub const DEFAULT_CAP: u64 = 1_000_000;
const BUFFER: usize = 1 << 16;

/// The columns' names, each as one word.
pub fn header<P: Puzzle>() -> Vec<String> {
    let names = [P::ABOUT.steps, P::ABOUT.value].into_iter().chain(P::COLUMNS.iter().copied());
    names.map(|name| name.replace([' ', ','], "_")).collect()
}

/// Fills in the fields that follow the count in the row for `steps`: the value, then the
/// day's other columns.
#[inline]
pub fn row<P: Puzzle>(puzzle: &mut P, steps: u64, fields: &mut [i128]) -> Result<()> {
    fields[0] = puzzle.answer(Question::After(steps))?;
    puzzle.columns(steps, &mut fields[1..])
}

/// The lead-in and two periods, or as much of them as the cap allows.
pub fn default_last(puzzle: &mut impl Puzzle) -> Result<u64> {
    let last = match progress::search(puzzle, u64::MAX) {
        Reach::UpTo(reached) => reached,
        Reach::All => puzzle.recurrence()?.end_of_period(2),
    };
    Ok(last.min(DEFAULT_CAP))
}

/// The page is empty, but for the refusal of a count that is out of reach.
pub fn write<P: Puzzle>(puzzle: &mut P, last: u64, out: &mut impl Write) -> Result<Page> {
    let mut page = Page::default();
    let mut csv = (header::<P>().join(",") + "\n").into_bytes();
    let mut digits = itoa::Buffer::new();
    let mut fields = vec![0; 1 + P::COLUMNS.len()];
    for steps in 0..=last {
        if let Err(refusal) = row(puzzle, steps, &mut fields) {
            page = Page::refusing(refusal.context(format!("no row for {}", P::ABOUT.count(steps))));
            break;
        }
        csv.extend_from_slice(digits.format(steps).as_bytes());
        for &field in &fields {
            csv.push(b',');
            csv.extend_from_slice(digits.format(field).as_bytes());
        }
        csv.push(b'\n');
        // The first rows go out in ever larger batches, so slow steps still reach `head` at once.
        if csv.len() >= BUFFER || steps.is_power_of_two() {
            out.write_all(&csv)?;
            csv.clear();
        }
    }
    out.write_all(&csv)?;
    Ok(page)
}
