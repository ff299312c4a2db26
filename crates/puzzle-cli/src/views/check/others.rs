//! The trace's columns after the count and the value, such as a rock's shape and jet.

use anyhow::Result;

use super::evidence::SAMPLE;
use super::labels::Labels;
use super::reading::{Columns, Reading};
use super::tables::{Cells, Table};
use crate::Puzzle;
use crate::views::trace;

/// In our trace, the count is column 1 and the value is column 2.
const FIRST_OTHER_COLUMN: usize = 3;
/// An index that wraps, such as a shape's, is taken to rise for no more rows than this.
const WRAPS_WITHIN: usize = 5;
/// So many cells must agree to show that their columns mean what ours do.
const TELLING_CELLS: usize = 2;

pub struct Others<'a> {
    table: &'a Table<'a>,
    /// The table's column for each of [`Puzzle::COLUMNS`], where it has one.
    pub columns: Vec<Option<usize>>,
    /// Our fields in the row that was last compared.
    ours: Vec<i128>,
}

impl<'a> Others<'a> {
    /// Takes up the table's other columns, by name or else by place, if they mean what ours do.
    pub fn find<P: Puzzle>(puzzle: &mut P, table: &'a Table, reading: Reading) -> Self {
        let columns = candidates(table, reading, &trace::header::<P>());
        let mut others = Self { table, columns, ours: vec![0; P::COLUMNS.len()] };
        // A lone row cannot show what its columns mean, and is taken at its word.
        if table.rows.len() > 1 && !others.mean_what_ours_do(puzzle, reading) {
            others.columns.fill(None);
        }
        others
    }

    /// Whether each of these columns that a row has is right after so many `steps`.
    pub fn agree(&mut self, puzzle: &mut impl Puzzle, steps: u64, cells: &Cells) -> Result<bool> {
        if self.columns.iter().all(Option::is_none) {
            return Ok(true);
        }
        puzzle.columns(steps, &mut self.ours)?;
        let mut pairs = self.theirs(cells).zip(&self.ours);
        Ok(pairs.all(|(theirs, &ours)| theirs.is_none_or(|theirs| theirs == ours)))
    }

    /// Whether enough cells agree before any row differs. A 0 agrees too easily to count.
    fn mean_what_ours_do(&mut self, puzzle: &mut impl Puzzle, reading: Reading) -> bool {
        let mut telling_cells = 0;
        for (place, &row) in self.table.rows.iter().enumerate().take(SAMPLE) {
            let cells = self.table.cells(row);
            let Some(steps) = reading.steps(self.table, place, &cells) else { continue };
            if !self.agree(puzzle, steps, &cells).unwrap_or(false) {
                return false;
            }
            telling_cells += self.theirs(&cells).flatten().filter(|&number| number > 0).count();
            if telling_cells >= TELLING_CELLS {
                return true;
            }
        }
        false
    }

    /// The row's number for each of [`Puzzle::COLUMNS`], where it has one.
    fn theirs(&self, cells: &Cells) -> impl Iterator<Item = Option<i128>> {
        self.columns.iter().map(|&column| self.table.log.value(cells[column?]))
    }
}

/// The table's column for each of the trace's others: the one of its name or, if none is named and
/// the table is in our order, the one in its place. `names` are those of all the trace's columns.
fn candidates(table: &Table, reading: Reading, names: &[String]) -> Vec<Option<usize>> {
    let named = Labels::of(table, names).others;
    let is_in_our_order =
        reading.columns == Columns { count: Some(1), value: 2 } && table.width <= names.len();
    let goes_by_place = is_in_our_order && named.iter().all(Option::is_none);
    // Their table may be narrower than ours, or keep a total where we have an index that wraps.
    let is_usable = |&column: &usize| column <= table.width && !is_running_total(table, column);

    let mut columns = Vec::new();
    for (our_column, named_column) in (FIRST_OTHER_COLUMN..).zip(named) {
        let column = if goes_by_place { Some(our_column) } else { named_column };
        columns.push(column.filter(is_usable));
    }
    columns
}

/// Whether a column never goes down, over more rows than an index that wraps would manage.
fn is_running_total(table: &Table, column: usize) -> bool {
    let numbers = table.rows.iter().filter_map(|&row| table.log.value(table.cells(row)[column]));
    table.rows.len() > WRAPS_WITHIN && numbers.is_sorted()
}
