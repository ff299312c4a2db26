//! The rows of a trace that has been found, each beside ours.

use anyhow::Result;

use super::convention::Convention;
use super::reading::{Reading, Row, Sheet};
use super::trial::is_near;
use crate::Question::After;
use crate::views::trace;
use crate::{Puzzle, Reach};

/// A count that rises by more than this has skipped some cycles.
const FAR_JUMP: u64 = 1_000_000;
/// A cell is shown with no more characters than this.
const LONGEST_CELL: usize = 40;
/// A program prints its two answers at the end, where they look like the end of a list.
const ANSWERS: usize = 2;

/// A row of theirs, for showing.
pub struct Printed {
    pub steps: u64,
    pub line: usize,
    pub value: Option<i128>,
    /// The text in each of the trace's columns.
    pub cells: Vec<String>,
}

/// How a row's other cells compare with ours.
struct OtherCells {
    /// How many agree and are above 0. A 0 agrees too easily to tell anything.
    telling: usize,
    any_differs: bool,
}

pub struct Rows<'a, P> {
    pub puzzle: &'a mut P,
    pub sheet: Sheet<'a>,
    pub reading: Reading,
    /// The table's column for each of [`Puzzle::COLUMNS`], where it has one.
    pub others: Vec<Option<usize>>,
    /// The words that lead the first row.
    wording: String,
    /// The row of ours that was last looked up: its value, then each of [`Puzzle::COLUMNS`].
    ours: Vec<i128>,
}

impl<'a, P: Puzzle> Rows<'a, P> {
    pub fn new(puzzle: &'a mut P, sheet: Sheet<'a>, reading: Reading) -> Self {
        let wording = sheet.words_before(0, 1);
        let ours = vec![0; 1 + P::COLUMNS.len()];
        let mut rows = Self { puzzle, sheet, reading, others: Vec::new(), wording, ours };
        rows.find_other_columns(&trace::header::<P>());
        rows
    }

    /// The row at a place in the table, and the steps that it is for.
    pub fn get(&self, place: usize) -> Option<(Row, u64)> {
        let row = self.sheet.row(place, self.reading.count, self.reading.value)?;
        Some((row, self.reading.convention.steps(row.count)?))
    }

    pub fn agrees(&mut self, row: Row, steps: u64) -> Result<bool> {
        // A count that is out of reach is an error, which `expect` would hide.
        self.puzzle.answer(After(steps))?;
        if self.expect(self.reading.convention, steps) != row.value {
            return Ok(false);
        }
        if !self.has_other_columns() {
            return Ok(true);
        }
        Ok(!self.other_cells(row, steps)?.any_differs)
    }

    fn has_other_columns(&self) -> bool {
        self.others.iter().any(Option::is_some)
    }

    fn other_cells(&mut self, row: Row, steps: u64) -> Result<OtherCells> {
        trace::row(self.puzzle, steps, &mut self.ours)?;
        let mut cells = OtherCells { telling: 0, any_differs: false };
        let ours_after_the_value = &self.ours[1..];
        for (&column, &ours) in self.others.iter().zip(ours_after_the_value) {
            let Some(column) = column else { continue };
            let Some(theirs) = self.sheet.number(row.place, column) else { continue };
            if theirs != ours {
                cells.any_differs = true;
            } else if theirs > 0 {
                cells.telling += 1;
            }
        }
        Ok(cells)
    }

    /// Takes up the trace's other columns, by name or else by place, if they mean what ours do.
    fn find_other_columns(&mut self, names: &[String]) {
        let sheet = self.sheet;
        let Reading { count: count_column, value: value_column, .. } = self.reading;
        // The first two names are the count's and the value's.
        let other_names = &names[2..];
        self.others = other_names.iter().map(|name| sheet.column_named(name)).collect();
        let is_any_named = self.has_other_columns();

        // Table columns count from 1. In our order the count is 1, the value 2, and the rest 3 on.
        let is_in_our_order =
            count_column == Some(1) && value_column == 2 && sheet.table.width <= names.len();
        if is_in_our_order && !is_any_named {
            self.others = (3..=names.len()).map(Some).collect();
        }
        // Their table may be narrower than ours, or keep a total where we have an index that wraps.
        for other in &mut self.others {
            if let Some(column) = *other
                && (column > sheet.table.width || sheet.is_running_total(column))
            {
                *other = None;
            }
        }
        if self.has_other_columns() && !self.do_others_mean_ours() {
            self.others.fill(None);
        }
    }

    /// Whether their other columns mean what ours do. They do if two telling cells agree by the
    /// first row that differs, or one in a table of one row.
    fn do_others_mean_ours(&mut self) -> bool {
        let needed = self.sheet.len().min(2);
        let mut telling = 0;
        for place in 0..self.sheet.len() {
            let Some((row, steps)) = self.get(place) else { continue };
            let Ok(cells) = self.other_cells(row, steps) else { break };
            telling += cells.telling;
            if cells.any_differs || telling >= needed {
                break;
            }
        }
        telling >= needed
    }

    /// Whether a row that differs is not one of the trace's, but some other line that looks alike.
    pub fn is_stray(&mut self, row: Row, is_right_elsewhere: bool) -> bool {
        if self.reading.count.is_none() {
            return self.ends_a_list(row) && self.looks_like_an_answer(row);
        }
        let (before, after) = (self.count_near(row, -1), self.count_near(row, 1));
        let is_out_of_order = self.is_out_of_order(row);
        // `15 35`, a cycle's start and length, or `Part 2: 64` after the rows.
        if is_out_of_order
            && (is_right_elsewhere || self.sheet.words_before(row.place, 1) != self.wording)
        {
            return true;
        }
        // `0 136` from part 1, just before `0 104` from part 2.
        if is_right_elsewhere && [before, after].contains(&Some(row.count)) {
            return true;
        }
        // `2022 3068`, an answer with its true count, after rows that count from 0.
        let is_after_a_gap = before.is_some_and(|before| row.count.abs_diff(before) > 1);
        let our_convention = Convention::default();
        (is_out_of_order || is_after_a_gap)
            && self.reading.convention != our_convention
            && self.expect(our_convention, row.count) == row.value
    }

    /// Whether the counts run on past a row without it, or it is one of a few that start again.
    fn is_out_of_order(&self, row: Row) -> bool {
        let counts = [-2, -1, 0, 1, 2].map(|away| self.count_near(row, away));
        if let [_, Some(before), _, Some(after), _] = counts
            && before <= after
        {
            return !(before..=after).contains(&row.count);
        }
        // `None` sorts first, so if the first of a sorted three has a count, they all do.
        let is_a_run = |three: &[Option<u64>]| three[0].is_some() && three.is_sorted();
        let is_in_a_run = counts.windows(3).any(is_a_run);
        // A table of nothing but the answers is too short to have a run.
        self.sheet.len() > ANSWERS && !is_in_a_run
    }

    /// The count of the row that is so many places `away`.
    fn count_near(&self, row: Row, away: isize) -> Option<u64> {
        let (neighbour, _) = self.get(row.place.checked_add_signed(away)?)?;
        Some(neighbour.count)
    }

    /// Whether a row is where the answers would be, in a list with one value a line.
    pub fn ends_a_list(&self, row: Row) -> bool {
        let is_one_a_line = self.reading.count.is_none() && !self.sheet.table.is_list;
        let is_at_the_end = row.place + ANSWERS >= self.sheet.len();
        // It takes more rows than the answers have to make a list.
        let follows_a_list = row.place > ANSWERS;
        is_one_a_line && is_at_the_end && follows_a_list
    }

    /// Whether a value is a part's answer, or is too far out to be the next step's.
    fn looks_like_an_answer(&mut self, row: Row) -> bool {
        let Some(theirs) = row.value else { return false };
        if self.expect_at(row.count).is_some_and(|ours| !is_near(row.value, ours)) {
            return true;
        }
        // This only asks whether the cycle is known. If not, a part could take a long search.
        let is_cycle_known = self.puzzle.reach(0, |_progress| {}) == Reach::All;
        is_cycle_known
            && P::ABOUT.parts.iter().any(|&part| self.puzzle.answer(part).ok() == Some(theirs))
    }

    /// Whether the count has jumped but the value has not, as when what was skipped is added last.
    pub fn leaves_out_jump(&mut self, last: Row, row: Row) -> bool {
        let has_jumped = row.count.saturating_sub(last.count) > FAR_JUMP;
        let mut is_near_ours_at =
            |count: u64| self.expect_at(count).is_some_and(|ours| is_near(row.value, ours));
        has_jumped && is_near_ours_at(last.count) && !is_near_ours_at(row.count)
    }

    /// What a right simulation prints at their `count`.
    fn expect_at(&mut self, count: u64) -> Option<i128> {
        let convention = self.reading.convention;
        self.expect(convention, convention.steps(count)?)
    }

    fn expect(&mut self, convention: Convention, steps: u64) -> Option<i128> {
        convention.expect(steps, &mut |steps| self.puzzle.answer(After(steps)).ok())
    }

    pub fn printed(&self, row: Row, steps: u64) -> Printed {
        let mut cells = vec![steps.to_string()];
        for column in [Some(self.reading.value)].iter().chain(&self.others) {
            let text = column.map_or("", |column| self.sheet.text(row.place, column));
            cells.push(if text.is_empty() {
                "-".to_owned()
            } else {
                format!("{text:.LONGEST_CELL$}")
            });
        }
        Printed { steps, line: self.sheet.line(row.place), value: row.value, cells }
    }
}
