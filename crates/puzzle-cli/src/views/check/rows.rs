//! Goes through the rows of a trace that has been found, and tells the right from the wrong.

use anyhow::{Error, Result};
use itertools::Itertools;

use super::likeness::is_near;
use super::others::Others;
use super::reading::Reading;
use super::tables::{Cells, RowStart, Table};
use crate::Question::After;
use crate::{Puzzle, Reach};

/// A value that is this many times too small has left out a jump.
const JUMP_RATIO: u128 = 10_000;
/// A list has begun again if this many of its first values come again.
const VALUES_TO_BEGIN_AGAIN: usize = 8;

/// A row that has been compared with ours.
#[derive(Clone, Copy)]
pub struct Row {
    pub steps: u64,
    /// Its place in the table, from 0.
    pub place: u32,
    pub agrees: bool,
}

/// A table that is read as the trace, and what became of its rows.
pub struct Rows<'a, P> {
    pub puzzle: &'a mut P,
    pub table: &'a Table<'a>,
    pub reading: Reading,
    pub others: Others<'a>,
    /// In the order of the log.
    pub compared: Vec<Row>,
    /// The first row whose count has jumped while its value has not. Such rows are left out.
    pub jump: Option<RowStart>,
    /// Why some rows could not be compared.
    pub refusal: Option<Error>,
    /// The last step that has an answer. It is not known until a row goes past it.
    last_in_reach: u64,
    previous_value: Option<i128>,
}

impl<'a, P: Puzzle> Rows<'a, P> {
    pub fn compare(puzzle: &'a mut P, table: &'a Table, reading: Reading) -> Self {
        let others = Others::find(puzzle, table, reading);
        let compared = Vec::with_capacity(table.rows.len());
        let mut rows = Self {
            puzzle,
            table,
            reading,
            others,
            compared,
            jump: None,
            refusal: None,
            last_in_reach: u64::MAX,
            previous_value: None,
        };
        rows.compare_each();
        rows
    }

    fn compare_each(&mut self) {
        let mut list_start = 0;
        for place in 0..self.table.rows.len() {
            if self.begins_list_again(list_start, place) {
                list_start = place;
            }
            let cells = self.table.cells(self.table.rows[place]);
            let place_in_list = place - list_start;
            if let Some(steps) = self.reading.steps(self.table, place_in_list, &cells)
                && steps <= self.last_in_reach
            {
                self.compare_one(place, steps, &cells);
            }
        }
    }

    /// Adds the row at a `place` to those compared, unless it is out of reach, or its count has
    /// jumped without its value. Those are only noted.
    fn compare_one(&mut self, place: usize, steps: u64, cells: &Cells) {
        // This comes first, or a step with no answer would be taken for a wrong row.
        if let Err(out_of_reach) = self.puzzle.answer(After(steps)) {
            self.note_refusal(place, steps, out_of_reach);
            return;
        }
        let value = self.table.log.value(cells[self.reading.columns.value]);
        match self.agrees(steps, value, cells) {
            Ok(false) if self.leaves_out_a_jump(steps, value) => {
                self.jump.get_or_insert(self.table.rows[place]);
            }
            Ok(agrees) => self.compared.push(Row { steps, place: place as u32, agrees }),
            Err(error) => self.note_refusal(place, steps, error),
        }
        self.previous_value = value;
    }

    /// Whether the table's first values come again at `place`, as they do for a second part. The
    /// list so far began at `list_start`.
    fn begins_list_again(&mut self, list_start: usize, place: usize) -> bool {
        let Reading { columns, convention, .. } = self.reading;
        if columns.count.is_some() {
            return false;
        }
        // Gains are so small that a few of them may come again by chance.
        if convention.is_gain || !self.do_first_values_come_again_at(place) {
            return false;
        }
        // A cycle brings the first values back as well, but then they are right where they stand.
        let Some(steps) = convention.steps((place - list_start) as u64) else { return false };
        let is_right_where_it_stands = self.our_value(steps) == self.value_at(place);
        !is_right_where_it_stands
    }

    fn do_first_values_come_again_at(&self, place: usize) -> bool {
        let comes_again = |nth: usize| self.value_at(place + nth) == self.value_at(nth);
        place >= VALUES_TO_BEGIN_AGAIN && (0..VALUES_TO_BEGIN_AGAIN).all(comes_again)
    }

    /// Whether a row's `value` and its other `cells` are ours after so many `steps`.
    fn agrees(&mut self, steps: u64, value: Option<i128>, cells: &Cells) -> Result<bool> {
        let has_our_value = value.is_some() && value == self.our_value(steps);
        Ok(has_our_value && self.others.agree(self.puzzle, steps, cells)?)
    }

    /// Whether the count has jumped but the value has not, as when what was skipped is added last.
    fn leaves_out_a_jump(&mut self, steps: u64, value: Option<i128>) -> bool {
        let (Some(theirs), Some(previous)) = (value, self.previous_value) else { return false };
        let Some(ours) = self.our_value(steps) else { return false };
        is_near(theirs, previous) && theirs.unsigned_abs() < ours.unsigned_abs() / JUMP_RATIO
    }

    /// Keeps the first reason why a row could not be compared. Also finds the last step that has an
    /// answer, so that rows past it are skipped from now on.
    fn note_refusal(&mut self, place: usize, steps: u64, error: Error) {
        if self.refusal.is_none() {
            let line = self.table.line_number(self.table.rows[place]);
            self.refusal = Some(error.context(format!("no answer to compare line {line} with")));
        }
        if let Reach::UpTo(reached) = self.puzzle.reach(steps, |_progress| {}) {
            self.last_in_reach = reached;
        }
    }

    /// Each step that some row has right, from the least.
    pub fn right_steps(&self) -> Vec<u64> {
        let right_rows = self.compared.iter().filter(|row| row.agrees);
        right_rows.map(|row| row.steps).sorted_unstable().dedup().collect()
    }

    /// The last row that is right about so many `steps`.
    pub fn right_row_at(&self, steps: u64) -> Option<Row> {
        self.compared.iter().rfind(|row| row.agrees && row.steps == steps).copied()
    }

    /// The table's column for each of the trace's, where it has one.
    pub fn trace_columns(&self) -> Vec<Option<usize>> {
        let mut columns = vec![self.reading.columns.count, Some(self.reading.columns.value)];
        columns.extend(&self.others.columns);
        columns
    }

    /// How many of the log's lines the rows take up. An inline list may have many rows on a line.
    pub fn lines_used(&self) -> usize {
        match (self.table.rows.first(), self.table.rows.last()) {
            (Some(&first), Some(&last)) if self.table.is_inline => {
                self.table.line_number(last) - self.table.line_number(first) + 1
            }
            _ => self.compared.len(),
        }
    }

    pub fn start(&self, row: Row) -> RowStart {
        self.table.rows[row.place as usize]
    }

    pub fn their_value(&self, row: Row) -> Option<i128> {
        self.value_at(row.place as usize)
    }

    /// What a right simulation prints after so many `steps`, under their convention.
    pub fn our_value(&mut self, steps: u64) -> Option<i128> {
        let mut truth = |steps| self.puzzle.answer(After(steps)).ok();
        self.reading.convention.value_after(steps, &mut truth)
    }

    fn value_at(&self, place: usize) -> Option<i128> {
        let cells = self.table.cells(*self.table.rows.get(place)?);
        self.table.log.value(cells[self.reading.columns.value])
    }
}
