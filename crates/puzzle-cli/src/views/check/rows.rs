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
}

impl<'a, P: Puzzle> Rows<'a, P> {
    pub fn compare(puzzle: &'a mut P, table: &'a Table, reading: Reading) -> Self {
        let others = Others::find(puzzle, table, reading);
        let compared = Vec::with_capacity(table.rows.len());
        let mut rows = Self { puzzle, table, reading, others, compared, jump: None, refusal: None };
        rows.compare_each();
        rows
    }

    fn compare_each(&mut self) {
        let (table, reading) = (self.table, self.reading);
        // The last step that has an answer. It is not known until a row goes past it.
        let mut last_in_reach = u64::MAX;
        let mut list_start = 0;
        let mut previous_value = None;
        for (place, &start) in table.rows.iter().enumerate() {
            if self.begins_list_again(list_start, place) {
                list_start = place;
            }
            let cells = table.cells(start);
            let Some(steps) = reading.steps(table, place - list_start, &cells) else { continue };
            if steps > last_in_reach {
                continue;
            }
            let value = table.log.value(cells[reading.columns.value]);
            match self.agrees(steps, value, &cells) {
                Ok(false) if self.leaves_out_a_jump(steps, value, previous_value) => {
                    self.jump.get_or_insert(start);
                }
                Ok(agrees) => self.compared.push(Row { steps, place: place as u32, agrees }),
                Err(error) => last_in_reach = self.refuse(start, steps, error),
            }
            previous_value = value;
        }
    }

    /// Whether a list that began at `list_start` begins again at `place`, as for a second part.
    fn begins_list_again(&mut self, list_start: usize, place: usize) -> bool {
        // Gains are so small that a few of them may come again by chance.
        if self.reading.columns.count.is_some() || self.reading.convention.is_gain {
            return false;
        }
        let comes_again = |nth: usize| self.value_at(place + nth) == self.value_at(nth);
        if place < VALUES_TO_BEGIN_AGAIN || !(0..VALUES_TO_BEGIN_AGAIN).all(comes_again) {
            return false;
        }
        // The true values may come again as well.
        let steps = self.reading.convention.steps((place - list_start) as u64);
        steps.and_then(|steps| self.our_value(steps)) != self.value_at(place)
    }

    fn agrees(&mut self, steps: u64, value: Option<i128>, cells: &Cells) -> Result<bool> {
        let Some(ours) = self.our_value(steps) else {
            // If the step is out of reach, asking again says why.
            self.puzzle.answer(After(steps))?;
            return Ok(false);
        };
        Ok(value == Some(ours) && self.others.agree(self.puzzle, steps, cells)?)
    }

    /// Whether the count has jumped but the value has not, as when what was skipped is added last.
    fn leaves_out_a_jump(&mut self, steps: u64, value: Option<i128>, before: Option<i128>) -> bool {
        let (Some(value), Some(before), Some(ours)) = (value, before, self.our_value(steps)) else {
            return false;
        };
        is_near(value, before) && ours.unsigned_abs() / JUMP_RATIO > value.unsigned_abs()
    }

    /// Notes that a row's step is out of reach, and returns the last step that is not.
    fn refuse(&mut self, row: RowStart, steps: u64, error: Error) -> u64 {
        if self.refusal.is_none() {
            let line = self.table.line_number(row);
            self.refusal = Some(error.context(format!("no answer to compare line {line} with")));
        }
        match self.puzzle.reach(steps, |_progress| {}) {
            Reach::UpTo(reached) => reached,
            Reach::All => u64::MAX,
        }
    }

    /// Each step that some row has right, from the least.
    pub fn right_steps(&self) -> Vec<u64> {
        let right_rows = self.compared.iter().filter(|row| row.agrees);
        right_rows.map(|row| row.steps).sorted_unstable().dedup().collect()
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
