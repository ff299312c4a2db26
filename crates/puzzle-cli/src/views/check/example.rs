//! Finds a run on the puzzle's example at the start of a log. Many programs make one as a test
//! before they turn to the real input, and some are left reading the example.

use super::findings::Findings;
use crate::Puzzle;

/// A log is read in full only if so many of its first lines are the example's.
const HEAD_LINES: usize = 10_000;
/// Each cut costs a pass over the lines before it.
const MOST_CUTS: usize = 3;
/// Pictures of so many steps suggest the example, though they are too few to be sure of it.
const SUGGESTIVE_STEPS: u64 = 3;

/// The first lines of a log, which are right for the example.
pub struct Run {
    pub lines: usize,
    pub is_beyond_chance: bool,
}

/// The run on the example that a `log` starts with. `None` if those lines suit the real input too.
/// The `findings` are for the real input.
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

/// How many of the log's first lines have no fault for the `example`, and the findings on them.
fn right_start(example: &mut impl Puzzle, log: &str) -> Option<(usize, Findings)> {
    let mut start = first_lines(log, HEAD_LINES);
    let mut findings = Findings::of(example, start).ok()?;
    if findings.is_right() && start.len() < log.len() {
        start = log;
        findings = Findings::of(example, start).ok()?;
    }
    // The first fault is at the least step, and may not be on the earliest line. So after a cut,
    // the lines that are left are checked again.
    for _ in 0..MOST_CUTS {
        let Some(fault) = findings.first_fault() else { break };
        start = first_lines(log, fault.line - 1);
        findings = Findings::of(example, start).ok()?;
    }
    if findings.is_right() { Some((start.lines().count(), findings)) } else { None }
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
