//! Tells a wrong row from some other line that looks like the trace's rows.

use super::evidence::SAMPLE;
use super::labels::labels_by_column;
use super::likeness::{FEW_ROWS, is_near};
use super::rows::{Row, Rows};
use crate::Question::After;
use crate::{Drift, Puzzle, Recurrence, known_recurrence};

/// A program may print this many numbers after a list, such as its answers and its cycle.
const MOST_AFTER_A_LIST: usize = 3;
const ANSWER_WORDS: [&str; 5] = ["part", "answer", "solution", "result", "task"];

/// Leaves out each row that differs, but is no part of the trace.
pub fn remove<P: Puzzle>(rows: &mut Rows<P>, right_steps: &[u64]) {
    let mut kept = Vec::with_capacity(rows.compared.len());
    for index in 0..rows.compared.len() {
        let row = rows.compared[index];
        if row.agrees || !is_stray(rows, index, right_steps) {
            kept.push(row);
        }
    }
    rows.compared = kept;
}

fn is_stray<P: Puzzle>(rows: &mut Rows<P>, index: usize, right_steps: &[u64]) -> bool {
    if is_a_numbered_answer(rows, rows.compared[index]) {
        return true;
    }
    if rows.reading.is_a_list() {
        is_stray_beside_a_list(rows, index)
    } else {
        is_stray_among_counted_rows(rows, index, right_steps)
    }
}

/// An answer may be printed just before a list, where it is read as step 0, or after it.
fn is_stray_beside_a_list<P: Puzzle>(rows: &mut Rows<P>, index: usize) -> bool {
    let row = rows.compared[index];
    if is_near_the_end_of_a_list(rows, index) {
        return looks_like_an_answer(rows, row) || repeats_an_earlier_value(rows, index);
    }
    row.steps == 0 && looks_like_an_answer(rows, row)
}

/// Whether the row at `index` has the same value as some right row before it, in a puzzle whose
/// values repeat. Such a line is likely to be a final answer, taken from the wrong place in the
/// cycle.
fn repeats_an_earlier_value<P: Puzzle>(rows: &mut Rows<P>, index: usize) -> bool {
    let Ok(Some(Recurrence { drift: Drift::None, .. })) = known_recurrence(rows.puzzle) else {
        return false;
    };
    let value = rows.their_value(rows.compared[index]);
    let mut recent_rows = rows.compared[..index].iter().rev().take(SAMPLE);
    recent_rows.any(|&row| row.agrees && rows.their_value(row) == value)
}

/// Whether a wrong row is some other line. If its count is evenly spaced with its neighbours', it
/// is taken for a real row, unless it is both too wide and far from our value.
fn is_stray_among_counted_rows<P: Puzzle>(
    rows: &mut Rows<P>,
    index: usize,
    right_steps: &[u64],
) -> bool {
    let row = rows.compared[index];
    let typical_row = typical_row(rows);
    // A line that reports a repeated key, such as `63 (3, 28)`, has more numbers than a row.
    if is_far_from_our_value(rows, row) && width(rows, row) > width(rows, typical_row) {
        return true;
    }
    if is_in_an_even_run(&rows.compared, index) {
        return false;
    }
    // Such as `15 35`, a cycle's start and length, where the trace has its own row for step 15.
    let is_right_elsewhere = right_steps.binary_search(&row.steps).is_ok();
    is_right_elsewhere || is_a_plain_answer(rows, row) || starts_differently(rows, row, typical_row)
}

/// Whether a row is right without the log's convention, as `2022 3068` is after a loop from 0.
fn is_a_plain_answer<P: Puzzle>(rows: &mut Rows<P>, row: Row) -> bool {
    let convention = rows.reading.convention;
    if convention.is_ours() {
        return false;
    }
    let Ok(count) = convention.count(row.steps).try_into() else { return false };
    let Ok(answer) = rows.puzzle.answer(After(count)) else { return false };
    rows.their_value(row) == Some(answer)
}

fn typical_row<P: Puzzle>(rows: &Rows<P>) -> Row {
    rows.compared[rows.compared.len() / 2]
}

/// Whether a row is a line such as `Part 1: 136`, which may come just where step 1's would.
fn is_a_numbered_answer<P: Puzzle>(rows: &Rows<P>, row: Row) -> bool {
    let could_be_a_parts_number = rows.reading.convention.count(row.steps) <= 2;
    if !could_be_a_parts_number || !starts_differently(rows, row, typical_row(rows)) {
        return false;
    }
    let labels = labels_by_column(rows.table, rows.start(row)).concat();
    ANSWER_WORDS.iter().any(|word| labels.contains(word))
}

/// Whether two lines start with different words, as `Part 2: 64` and `Spin 2: 69` do.
fn starts_differently<P: Puzzle>(rows: &Rows<P>, row: Row, other: Row) -> bool {
    let labels = |row| labels_by_column(rows.table, rows.start(row));
    !rows.table.is_inline && labels(row)[1] != labels(other)[1]
}

/// Whether the row at `index` is among the last few of a longer list, with one value a line.
pub fn is_near_the_end_of_a_list<P: Puzzle>(rows: &Rows<P>, index: usize) -> bool {
    let is_one_a_line = !rows.table.is_inline;
    let has_enough_rows_before = index >= FEW_ROWS;
    // The list has ended if, a few rows on, there is no row, or a second list has begun its steps
    // anew.
    let later_row = rows.compared.get(index + MOST_AFTER_A_LIST);
    let does_list_go_on = later_row.is_some_and(|later| later.steps >= rows.compared[index].steps);
    rows.reading.is_a_list() && is_one_a_line && has_enough_rows_before && !does_list_go_on
}

/// Whether a value is a part's answer, or is too far out to be the next step's.
fn looks_like_an_answer<P: Puzzle>(rows: &mut Rows<P>, row: Row) -> bool {
    if is_far_from_our_value(rows, row) {
        return true;
    }
    let Some(theirs) = rows.their_value(row) else { return false };
    // Without the cycle, a part could take a long search.
    let is_cycle_known = matches!(known_recurrence(rows.puzzle), Ok(Some(_)));
    is_cycle_known
        && P::ABOUT.parts.iter().any(|&part| rows.puzzle.answer(part).ok() == Some(theirs))
}

/// How many numbers a row has.
fn width<P: Puzzle>(rows: &Rows<P>, row: Row) -> usize {
    let own_cells = &rows.table.cells(rows.start(row))[1..];
    own_cells.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_far_from_our_value<P: Puzzle>(rows: &mut Rows<P>, row: Row) -> bool {
    match (rows.their_value(row), rows.our_value(row.steps)) {
        (Some(theirs), Some(ours)) => !is_near(theirs, ours),
        _ => false,
    }
}

/// Whether the row at `index` is one of three in a row whose steps rise by equal amounts.
fn is_in_an_even_run(rows: &[Row], index: usize) -> bool {
    let nearby = &rows[index.saturating_sub(2)..rows.len().min(index + 3)];
    nearby.windows(3).any(|three| {
        let (first, second, third) = (three[0].steps, three[1].steps, three[2].steps);
        first < second && second < third && second - first == third - second
    })
}
