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

pub struct Rows<'a, P> {
    pub puzzle: &'a mut P,
    pub sheet: Sheet<'a>,
    pub reading: Reading,
    /// The table's column for each of [`Puzzle::COLUMNS`], where it has one.
    pub others: Vec<Option<usize>>,
    /// The words that lead the first row.
    wording: String,
    /// The fields of the row of ours that was last looked up.
    ours: Vec<i128>,
}

impl<'a, P: Puzzle> Rows<'a, P> {
    pub fn new(puzzle: &'a mut P, sheet: Sheet<'a>, reading: Reading) -> Self {
        let (wording, ours) = (sheet.words_before(0, 1), vec![0; 1 + P::COLUMNS.len()]);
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
        self.puzzle.answer(After(steps))?;
        if self.expect(self.reading.convention, steps) != row.value {
            return Ok(false);
        }
        Ok(self.others.iter().all(Option::is_none) || !self.other_cells(row, steps)?.1)
    }

    /// How many of a row's other cells agree and are not 0, and whether any differs.
    fn other_cells(&mut self, row: Row, steps: u64) -> Result<(usize, bool)> {
        trace::row(self.puzzle, steps, &mut self.ours)?;
        let (mut telling, mut differs) = (0, false);
        for (&column, &ours) in self.others.iter().zip(&self.ours[1..]) {
            match column.and_then(|column| self.sheet.number(row.place, column)) {
                Some(theirs) if theirs != ours => differs = true,
                Some(1..) => telling += 1,
                _ => {}
            }
        }
        Ok((telling, differs))
    }

    /// Takes up the trace's other columns, by name or else by place, if they mean what ours do.
    fn find_other_columns(&mut self, names: &[String]) {
        let (sheet, Reading { count, value, .. }) = (self.sheet, self.reading);
        self.others = names[2..].iter().map(|name| sheet.column_named(name)).collect();
        let is_in_our_order = (count, value) == (Some(1), 2) && sheet.table.width <= names.len();
        if is_in_our_order && self.others.iter().all(Option::is_none) {
            self.others = (3..=names.len()).map(Some).collect();
        }
        for other in &mut self.others {
            other.take_if(|&mut column| {
                column > sheet.table.width || sheet.is_running_total(column)
            });
        }

        // They do if they agree twice before they differ, or once in a lone row.
        let (mut telling, needed) = (0, sheet.len().min(2));
        for place in 0..sheet.len() {
            let Some((row, steps)) = self.get(place) else { continue };
            let Ok((agreeing, differs)) = self.other_cells(row, steps) else { break };
            telling += agreeing;
            if differs || telling >= needed || self.others.iter().all(Option::is_none) {
                break;
            }
        }
        if telling < needed {
            self.others.fill(None);
        }
    }

    /// Whether a row that differs is not one of the trace's, but some other line that looks alike.
    pub fn is_stray(&mut self, row: Row, is_right_elsewhere: bool) -> bool {
        if self.reading.count.is_none() {
            return self.ends_a_list(row) && self.is_an_answer(row);
        }
        let [before, after] = [-1, 1].map(|away| self.count_near(row, away));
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
        let ours = Convention::default();
        (is_out_of_order || is_after_a_gap)
            && self.reading.convention != ours
            && self.expect(ours, row.count) == row.value
    }

    /// Whether the counts run on past a row without it, or it is one of a few that start again.
    fn is_out_of_order(&self, row: Row) -> bool {
        let counts = [-2, -1, 0, 1, 2].map(|away| self.count_near(row, away));
        if let [_, Some(before), _, Some(after), _] = counts
            && before <= after
        {
            return !(before..=after).contains(&row.count);
        }
        let is_a_run = |three: &[Option<u64>]| three[0].is_some() && three.is_sorted();
        self.sheet.len() > ANSWERS && !counts.windows(3).any(is_a_run)
    }

    /// The count of the row that is so many places `away`.
    fn count_near(&self, row: Row, away: isize) -> Option<u64> {
        Some(self.get(row.place.checked_add_signed(away)?)?.0.count)
    }

    pub fn ends_a_list(&self, row: Row) -> bool {
        let is_one_a_line = self.reading.count.is_none() && !self.sheet.table.is_list;
        is_one_a_line && row.place + ANSWERS >= self.sheet.len() && row.place > ANSWERS
    }

    /// Whether a value is a part's answer, or is too far out to be the next step's.
    fn is_an_answer(&mut self, row: Row) -> bool {
        let Some(theirs) = row.value else { return false };
        let convention = self.reading.convention;
        let ours = convention.steps(row.count).and_then(|steps| self.expect(convention, steps));
        if ours.is_some_and(|ours| !is_near(row.value, ours)) {
            return true;
        }
        let is_known = self.puzzle.reach(0, drop) == Reach::All;
        is_known && P::ABOUT.parts.iter().any(|&part| self.puzzle.answer(part).ok() == Some(theirs))
    }

    /// Whether the count has jumped but the value has not, as when what was skipped is added last.
    pub fn leaves_out_jump(&mut self, last: Row, row: Row) -> bool {
        let convention = self.reading.convention;
        let mut is_near_to = |row_of_ours: Row| {
            let ours = convention.steps(row_of_ours.count).and_then(|n| self.expect(convention, n));
            ours.is_some_and(|ours| is_near(row.value, ours))
        };
        row.count.saturating_sub(last.count) > FAR_JUMP && is_near_to(last) && !is_near_to(row)
    }

    fn expect(&mut self, convention: Convention, steps: u64) -> Option<i128> {
        convention.expect(steps, &mut |steps| self.puzzle.answer(After(steps)).ok())
    }

    pub fn printed(&self, row: Row, steps: u64) -> Printed {
        let mut cells = vec![steps.to_string()];
        for column in [Some(self.reading.value)].iter().chain(&self.others) {
            let text = column.map_or("", |column| self.sheet.text(row.place, column));
            cells.push(if text.is_empty() { "-".to_owned() } else { format!("{text:.40}") });
        }
        Printed { steps, line: self.sheet.line(row.place), value: row.value, cells }
    }
}
