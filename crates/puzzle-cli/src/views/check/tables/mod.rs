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
    /// Whether its rows run on, having been cut from one list. Otherwise each row is a line.
    pub is_inline: bool,
    /// Whether it has every number in the log.
    pub is_whole_log: bool,
}

/// Where a row is in the log, in bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct RowStart {
    pub first_number: u32,
    /// The last number before the row, if that is on a line that is not in this table.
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
                Token::Mark(b'\n') if !self.is_inline => break,
                Token::Number(number) => {
                    cells[column] = number;
                    column += 1;
                }
                _ => {}
            }
        }
        cells
    }

    /// If a count is skipped, and the line just above the next row has it, adds that line as a row,
    /// however it is worded. Otherwise a wrong row could hide among the lines passed over.
    ///
    /// The counts are in `column`, and start after `count_at_step_0`.
    pub fn fill_gaps(&mut self, column: usize, count_at_step_0: i128) {
        // With no other line above any row there is nothing to add, so no row need be read.
        if self.rows.iter().all(|row| row.number_before.is_none()) {
            return;
        }
        let count_in = |row| self.log.value(self.cells(row)[column]);
        let mut rows = Vec::with_capacity(self.rows.len());
        let mut last_count_seen = count_at_step_0;
        for &row in &self.rows {
            if let Some(count) = count_in(row) {
                let preceding_count = count.saturating_sub(1);
                let is_skipped = preceding_count > last_count_seen;
                if is_skipped
                    && let Some(row_above) = self.line_before(row)
                    && count_in(row_above) == Some(preceding_count)
                {
                    rows.push(row_above);
                }
                last_count_seen = count;
            }
            rows.push(row);
        }
        self.rows = rows;
    }

    /// The last line with numbers before a `row`, if it is as wide as the table.
    fn line_before(&self, row: RowStart) -> Option<RowStart> {
        let mut first_number = None;
        let mut width = 0;
        for (at, token) in self.log.tokens(self.line_start(row.number_before?)) {
            match token {
                Token::Number(_) => {
                    first_number.get_or_insert(at as u32);
                    width += 1;
                }
                Token::Mark(b'\n') => break,
                _ => {}
            }
        }
        if width != self.width {
            return None;
        }
        Some(RowStart { first_number: first_number?, number_before: None })
    }

    /// The number of a row's line, from 1. This reads all the log before it.
    pub fn line_number(&self, row: RowStart) -> usize {
        1 + self.log.text[..row.first_number as usize].matches('\n').count()
    }

    /// The first byte of the line that has this `byte`.
    pub fn line_start(&self, byte: u32) -> usize {
        self.log.text[..byte as usize].rfind('\n').map_or(0, |line_break| line_break + 1)
    }
}
