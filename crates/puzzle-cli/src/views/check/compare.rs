//! Compares a log's numbers with our trace, and gathers what a verdict needs to say.

use anyhow::{Error, Result};

use super::evidence::Grounds;
use super::reading::{self, Reading};
use super::rows::{Row, Rows};
use super::strays;
use super::tables::{BEFORE_THE_ROW, Table};
use crate::Question::After;
use crate::views::trace;
use crate::{Puzzle, Reach, progress};

/// The most characters that are shown of a cell, and of a line.
const LONGEST_CELL: usize = 40;
const LONGEST_QUOTE: usize = 50;

/// What became of a log's numbers.
pub struct Comparison {
    pub reading: Reading,
    /// The table's column for each of the trace's, where it has one.
    pub columns: Vec<Option<usize>>,
    /// The number of the first row's line, and its text.
    pub first_row: (usize, String),
    /// The lines that have a row that was compared.
    pub lines: usize,
    pub row_count: usize,
    /// Whether it has an offset and starts after step 1, so that the offset could be an early bug.
    pub is_offset_unconfirmed: bool,
    /// How many different steps agree before any difference, and the last of them.
    pub right_step_count: u64,
    pub last_right: Option<Printed>,
    pub difference: Option<Difference>,
    /// The line on which the count jumps and the value does not. Such rows cannot be compared.
    pub jump_line: Option<usize>,
    /// Why some rows could not be compared.
    pub refusal: Option<Error>,
}

/// The row that differs at the earliest step, and what the other rows say about it.
pub struct Difference {
    pub row: Printed,
    /// Our value, as their convention would print it.
    pub our_value: Option<i128>,
    pub wrong_row_count: usize,
    /// Whether the later steps that agree outnumber all the wrong rows by more than two to one.
    pub does_recover: bool,
    /// Whether its step also has a row that agrees.
    pub is_contradicted: bool,
    /// Whether it may be an answer, printed after a list.
    pub may_be_an_answer: bool,
}

/// A row of theirs, for showing.
pub struct Printed {
    pub steps: u64,
    pub line: usize,
    pub value: Option<i128>,
    /// The text in each of the trace's columns.
    pub cells: Vec<String>,
}

/// `None` if the log has no trace of numbers.
pub fn compare<P: Puzzle>(puzzle: &mut P, log: &str) -> Result<Option<Comparison>> {
    // Most columns are not counts, and their numbers must not start a long search.
    let reach = progress::search(puzzle, puzzle.quick_search());
    let mut truth = |steps| match reach {
        Reach::UpTo(reached) if steps > reached => None,
        _ => puzzle.answer(After(steps)).ok(),
    };
    let Some((mut table, reading)) = reading::best(log, &trace::header::<P>(), &mut truth)? else {
        return Ok(None);
    };
    // A row that is worded differently leaves a gap in the counts, so such lines are added to the
    // table. That works only if each row's count is on the same line as its value.
    if let Some(count_column) = reading.columns.count
        && count_column != BEFORE_THE_ROW
    {
        let count_at_step_0 = reading.convention.count(0);
        table.fill_gaps(count_column, count_at_step_0);
    }
    let comparison =
        progress::during("Checking", || Comparison::of(Rows::compare(puzzle, &table, reading)));
    // A column that was chosen only for being near our values may be called wrong, but never right.
    let is_too_weak_to_approve =
        reading.evidence.grounds == Grounds::Likeness && comparison.difference.is_none();
    Ok(if is_too_weak_to_approve { None } else { Some(comparison) })
}

impl Comparison {
    /// Leaves out the strays, and sums up the rest.
    fn of<P: Puzzle>(mut rows: Rows<P>) -> Self {
        let right_steps = rows.right_steps();
        strays::remove(&mut rows, &right_steps);
        let difference = Difference::earliest(&mut rows, &right_steps);
        let first_wrong_step = difference.as_ref().map(|difference| difference.row.steps);
        let right_so_far = match first_wrong_step {
            Some(wrong) => &right_steps[..right_steps.partition_point(|&steps| steps < wrong)],
            None => &right_steps,
        };
        let last_right = right_so_far.last().and_then(|&steps| rows.right_row_at(steps));
        let starts_late = rows.compared.iter().all(|row| row.steps > 1);

        let (table, reading) = (rows.table, rows.reading);
        Self {
            reading,
            columns: rows.trace_columns(),
            first_row: (table.line_number(table.rows[0]), quote_first_row(table)),
            lines: rows.lines_used(),
            row_count: rows.compared.len(),
            is_offset_unconfirmed: starts_late && reading.convention.offset != 0,
            right_step_count: right_so_far.len() as u64,
            last_right: last_right.map(|row| Printed::of(&rows, row)),
            difference,
            jump_line: rows.jump.map(|row| table.line_number(row)),
            refusal: rows.refusal,
        }
    }

    /// Whether enough of the first rows are right to show that these numbers are the trace.
    pub fn has_enough_right_values(&self) -> bool {
        self.reading.evidence.grounds == Grounds::Agreement
    }
}

impl Difference {
    fn earliest<P: Puzzle>(rows: &mut Rows<P>, right_steps: &[u64]) -> Option<Self> {
        let wrong_rows = rows.compared.iter().enumerate().filter(|(_, row)| !row.agrees);
        let wrong_row_count = wrong_rows.clone().count();
        let (index, &row) = wrong_rows.min_by_key(|(_, row)| row.steps)?;
        let later_right_steps = right_steps.iter().filter(|&&steps| steps > row.steps).count();
        Some(Self {
            row: Printed::of(rows, row),
            our_value: rows.our_value(row.steps),
            wrong_row_count,
            does_recover: later_right_steps > 2 * wrong_row_count,
            is_contradicted: right_steps.contains(&row.steps),
            may_be_an_answer: strays::is_near_the_end_of_a_list(rows, index),
        })
    }
}

impl Printed {
    fn of<P: Puzzle>(rows: &Rows<P>, row: Row) -> Self {
        let texts = rows.table.cells(rows.start(row));
        let mut cells = vec![row.steps.to_string()];
        // The first column is the count, which is shown as steps and not as it was printed.
        for column in &rows.trace_columns()[1..] {
            cells.push(match column.map(|column| texts[column]) {
                None | Some("") => "-".to_owned(),
                Some(text) => format!("{text:.LONGEST_CELL$}"),
            });
        }
        let line = rows.table.line_number(rows.start(row));
        Self { steps: row.steps, line, value: rows.their_value(row), cells }
    }
}

/// The first row's line, or the part of a long one that has the row in its middle.
fn quote_first_row(table: &Table) -> String {
    let row = table.rows[0];
    let line_start = table.line_start(row.first_number);
    let line = table.log.text[line_start..].lines().next().unwrap_or("");
    let before_the_row = line[..row.first_number as usize - line_start].chars().count();
    let skipped = before_the_row.saturating_sub(LONGEST_QUOTE / 2);
    let quote: String = line.chars().skip(skipped).take(LONGEST_QUOTE).collect();
    quote.trim().to_owned()
}
