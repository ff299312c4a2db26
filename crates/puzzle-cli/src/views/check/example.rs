//! Finds a run on the puzzle's example at the start of a log. Many programs make one as a test
//! before they turn to the real input, and some are left reading the example.

use super::findings::Findings;
use crate::Puzzle;

/// A log is read in full only if so many of its first lines are the example's.
const HEAD_LINES: usize = 10_000;

/// How many of the first lines of a `log` are right for the example, if they are not for the input
/// that gave these `findings`.
pub fn lines_of_run<P: Puzzle>(log: &str, findings: &Findings) -> Option<usize> {
    if findings.is_right() || findings.is_beyond_chance() {
        return None;
    }
    let lines = lines_right_for(&mut P::parse(P::ABOUT.example).ok()?, log)?;
    let is_right_that_far = findings.first_fault().is_some_and(|fault| fault.line > lines);
    if is_right_that_far { None } else { Some(lines) }
}

/// How many lines come before the first that is wrong for the `example`, if too many steps agree
/// for it to be chance.
fn lines_right_for(example: &mut impl Puzzle, log: &str) -> Option<usize> {
    let head = first_lines(log, HEAD_LINES);
    let mut findings = Findings::of(example, head).ok()?;
    if findings.is_right() && head.len() < log.len() {
        findings = Findings::of(example, log).ok()?;
    }
    let Some(fault) = findings.first_fault() else {
        // No line of the log is wrong for the example. Nothing will be left out on the strength of
        // that, so one picture is enough.
        let pictures_show_a_step = findings.pictures_agree_up_to().is_some_and(|steps| steps > 0);
        let is_the_examples = findings.is_beyond_chance() || pictures_show_a_step;
        return if is_the_examples { Some(log.lines().count()) } else { None };
    };
    // A second run is at fault in its first steps, which hides how far the first was right.
    let lines_before = fault.line - 1;
    let first_run = Findings::of(example, first_lines(head, lines_before)).ok()?;
    if first_run.is_beyond_chance() { Some(lines_before) } else { None }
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
