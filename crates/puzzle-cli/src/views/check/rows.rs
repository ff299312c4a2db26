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
/// So many values in a row show where a list goes on from.
const TELLING_VALUES: usize = 8;
/// A part's answer may equal the next value or two, so it can stand out this many steps late.
const MOST_STEPS_AFTER_A_PART: u64 = 4;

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
    first_values: [Option<i128>; TELLING_VALUES],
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
            first_values: [None; TELLING_VALUES],
        };
        rows.first_values = std::array::from_fn(|place| rows.value_at(place));
        rows.compare_each();
        rows
    }

    fn compare_each(&mut self) {
        let mut place_in_list = 0;
        for place in 0..self.table.rows.len() {
            if self.begins_list_again(place, place_in_list) {
                place_in_list = 0;
            }
            if self.is_an_answer_amid_a_list(place, place_in_list) {
                continue;
            }
            let cells = self.table.cells(self.table.rows[place]);
            if let Some(steps) = self.reading.steps(self.table, place_in_list, &cells)
                && steps <= self.last_in_reach
            {
                let outcome = self.compare_one(place, steps, &cells);
                if let Err(error) = outcome {
                    self.note_refusal(place, steps, error);
                }
            }
            place_in_list += 1;
        }
    }

    /// Adds the row at a `place` to those compared, unless its count has jumped without its value.
    /// It fails if those `steps` are out of reach.
    fn compare_one(&mut self, place: usize, steps: u64, cells: &Cells) -> Result<()> {
        let theirs = self.table.log.value(cells[self.reading.columns.value]);
        let ours = self.our_value(steps);
        if ours.is_none() {
            // `our_value` drops the error, so ask again in order to return it.
            self.puzzle.answer(After(steps))?;
        }
        let agrees =
            theirs.is_some() && theirs == ours && self.others.agree(self.puzzle, steps, cells)?;
        if !agrees && leaves_out_a_jump(self.previous_value, theirs, ours) {
            self.jump.get_or_insert(self.table.rows[place]);
        } else {
            self.compared.push(Row { steps, place: place as u32, agrees });
        }
        self.previous_value = theirs;
        Ok(())
    }

    /// Whether the table's first values come again at `place`, as they do for a second part.
    fn begins_list_again(&mut self, place: usize, place_in_list: usize) -> bool {
        // Gains are so small that a few of them may come again by chance.
        if !self.reading.is_a_list() || self.reading.convention.is_gain || place < TELLING_VALUES {
            return false;
        }
        let comes_again = |nth: usize| self.value_at(place + nth) == self.first_values[nth];
        // A cycle brings the first values back as well, but then they are right where they stand.
        (0..TELLING_VALUES).all(comes_again) && !self.is_right_in_list(place, place_in_list)
    }

    /// Whether the number at `place` comes just after a part's count, and the list goes on right
    /// without it. Such a program prints that part's answer, and carries on to the next.
    fn is_an_answer_amid_a_list(&mut self, place: usize, place_in_list: usize) -> bool {
        if !self.reading.is_a_list() {
            return false;
        }
        let Some(steps) = self.reading.convention.steps(place_in_list as u64) else { return false };
        if !is_just_after_a_part::<P>(steps) || self.is_right_in_list(place, place_in_list) {
            return false;
        }
        let next_place = place + 1;
        (0..TELLING_VALUES).all(|nth| self.is_right_in_list(next_place + nth, place_in_list + nth))
    }

    /// Whether the value at a `place` in the table is the true one for a `place_in_list`.
    fn is_right_in_list(&mut self, place: usize, place_in_list: usize) -> bool {
        let Some(steps) = self.reading.convention.steps(place_in_list as u64) else { return false };
        let theirs = self.value_at(place);
        theirs.is_some() && theirs == self.our_value(steps)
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

fn is_just_after_a_part<P: Puzzle>(steps: u64) -> bool {
    P::ABOUT.parts.iter().any(|&part| match part {
        After(count) => count < steps && steps - count <= MOST_STEPS_AFTER_A_PART,
        _ => false,
    })
}

/// Whether the count has jumped but the value has not, as when what was skipped is added last.
fn leaves_out_a_jump(previous: Option<i128>, theirs: Option<i128>, ours: Option<i128>) -> bool {
    let (Some(previous), Some(theirs), Some(ours)) = (previous, theirs, ours) else { return false };
    is_near(theirs, previous) && theirs.unsigned_abs() < ours.unsigned_abs() / JUMP_RATIO
}
