//! Finds a run on the puzzle's example at the start of a log. Many programs make one as a test
//! before they turn to the real input, and some are left reading the example.

use super::findings::Findings;
use crate::Puzzle;

/// A log is read in full only if so many of its first lines are the example's.
const HEAD_LINES: usize = 10_000;
/// Pictures of so many steps suggest the example, though they are too few to be sure of it.
const SUGGESTIVE_STEPS: u64 = 3;

/// The first lines of a log, which are right for the example.
pub struct Run {
    pub lines: usize,
    pub is_beyond_chance: bool,
}

/// The run that a `log` starts with, if that is not right for the input that gave these `findings`.
pub fn find<P: Puzzle>(log: &str, findings: &Findings) -> Option<Run> {
    if findings.is_right() || findings.is_beyond_chance() {
        return None;
    }
    let (lines, run) = right_start(&mut P::parse(P::ABOUT.example).ok()?, log)?;
    let is_right_for_input_too = findings.first_fault().is_some_and(|fault| fault.line > lines);
    let is_beyond_chance = run.is_beyond_chance();
    let is_suggestive = run.pictures_agree_up_to().is_some_and(|steps| steps >= SUGGESTIVE_STEPS);
    if !is_right_for_input_too && (is_beyond_chance || is_suggestive) {
        Some(Run { lines, is_beyond_chance })
    } else {
        None
    }
}

/// How many lines come before the first that is wrong for the `example`, and the findings on them.
fn right_start(example: &mut impl Puzzle, log: &str) -> Option<(usize, Findings)> {
    let head = first_lines(log, HEAD_LINES);
    let mut findings = Findings::of(example, head).ok()?;
    if findings.is_right() && head.len() < log.len() {
        findings = Findings::of(example, log).ok()?;
    }
    let Some(fault) = findings.first_fault() else { return Some((log.lines().count(), findings)) };
    // A second run is at fault in its first steps, which hides how far the first was right.
    let lines_before = fault.line - 1;
    Some((lines_before, Findings::of(example, first_lines(head, lines_before)).ok()?))
}

/// Empties the first `count` lines of a `log`. The others keep their numbers.
pub fn blank_out(log: &mut String, count: usize) {
    let length = first_lines(log, count).len();
    log.replace_range(..length, &"\n".repeat(count));
}

fn first_lines(log: &str, count: usize) -> &str {
    let length: usize = log.split_inclusive('\n').take(count).map(str::len).sum();
    &log[..length]
}
