//! Sorts a log's numbers into tables, with no knowledge of what they mean.
//!
//! [`lines`] that look alike are the rows of one table, and each of the [`lists`] is cut into the
//! rows of another:
//!
//! ```text
//! rock 1 height 1     <- table A
//! jet 4               <- table B
//! rock 2 height 4     <- table A
//! {1: 1, 2: 4, 3: 6}  <- table C, with three rows of two
//! ```
//!
//! A table keeps only where its rows start, and reads each from the text when it is needed.

mod lines;
mod lists;

use anyhow::Result;

use self::lines::Lines;
use self::lists::Lists;
use super::token::{Log, Token};

/// The most lines that may have numbers, and the most rows in a list.
const MAX_ROWS: usize = 1 << 22;
/// Numbers after this many in a row are ignored.
const MOST_COLUMNS: usize = 16;
/// A table's columns count from 1. Column 0 is the number that comes just before each row, for a
/// count that is printed on a line of its own.
pub const BEFORE_THE_ROW: usize = 0;

/// A row's numbers as they were printed, by column. One that is missing is empty.
pub type Cells<'a> = [&'a str; 1 + MOST_COLUMNS];

pub struct Table<'a> {
    pub log: Log<'a>,
    pub rows: Vec<RowStart>,
    pub width: usize,
    /// Whether it was cut from one list. Otherwise each row is a line.
    pub is_list: bool,
    /// Whether it has every number in the log.
    pub is_whole_log: bool,
}

/// Where a row is in the log, in bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct RowStart {
    pub first_number: u32,
    /// `None` if the number before is in the same table.
    pub number_before: Option<u32>,
}

/// The largest tables in the log. Those least likely to have other lines in them come first.
pub fn find(log: Log<'_>) -> Result<impl Iterator<Item = Table<'_>>> {
    let mut lines = Lines::default();
    let mut lists = Lists::default();
    let last_line_end = (log.text.len(), Token::Mark(b'\n'));
    for (at, token) in log.tokens(0).chain([last_line_end]) {
        lines.see(at, token)?;
        lists.see(at, token);
    }
    let all_numbers = lines.numbers;
    Ok(lines.into_tables(log).chain(lists.into_tables(log, all_numbers)?))
}

impl<'a> Table<'a> {
    pub fn cells(&self, row: RowStart) -> Cells<'a> {
        let mut cells = Cells::default();
        if let Some(at) = row.number_before
            && let Some((_, Token::Number(number))) = self.log.tokens(at as usize).next()
        {
            cells[BEFORE_THE_ROW] = number;
        }
        let mut column = 1;
        for (_, token) in self.log.tokens(row.first_number as usize) {
            match token {
                _ if column > self.width => break,
                Token::Mark(b'\n') if !self.is_list => break,
                Token::Number(number) => {
                    cells[column] = number;
                    column += 1;
                }
                _ => {}
            }
        }
        cells
    }

    /// Adds each line that is worded differently, but stands just before a row and has the very
    /// count that is missing there. Otherwise a wrong row could hide among the lines passed over.
    /// A count and its `shift` add up to the steps taken.
    pub fn fill_gaps(&mut self, count_column: usize, shift: i8) {
        let count_in = |row| self.log.value(self.cells(row)[count_column]);
        let mut rows = Vec::with_capacity(self.rows.len());
        // The count before any step, which needs no row.
        let mut previous_count = -i128::from(shift);
        for &row in &self.rows {
            if let Some(count) = count_in(row) {
                let count_before = count.saturating_sub(1);
                if count_before > previous_count
                    && let Some(line) = self.line_before(row)
                    && count_in(line) == Some(count_before)
                {
                    rows.push(line);
                }
                previous_count = count;
            }
            rows.push(row);
        }
        self.rows = rows;
    }

    /// The last line with numbers before a `row`, if it is as wide as the table.
    fn line_before(&self, row: RowStart) -> Option<RowStart> {
        let last_number = RowStart { first_number: row.number_before?, number_before: None };
        let mut starts = Vec::new();
        for (at, token) in self.log.tokens(self.line_start(last_number)) {
            match token {
                Token::Number(_) if starts.len() <= self.width => starts.push(at as u32),
                Token::Mark(b'\n') => break,
                _ => {}
            }
        }
        let line = RowStart { first_number: *starts.first()?, number_before: None };
        if starts.len() == self.width { Some(line) } else { None }
    }

    /// The number of a row's line, from 1. This reads all the log before it.
    pub fn line_number(&self, row: RowStart) -> usize {
        1 + self.text_before(row).matches('\n').count()
    }

    /// The byte at which a row's line begins.
    pub fn line_start(&self, row: RowStart) -> usize {
        self.text_before(row).rfind('\n').map_or(0, |line_break| line_break + 1)
    }

    fn text_before(&self, row: RowStart) -> &'a str {
        &self.log.text[..row.first_number as usize]
    }
}
