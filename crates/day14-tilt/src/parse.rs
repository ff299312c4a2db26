//! Text to [`Platform`].
//!
//! A puzzle is one block of lines. White space is ignored around the block and at both ends of
//! each line, since editors and pasting add it there.

use std::str::FromStr;

use crate::error::Error;
use crate::platform::{Cell, MAX_CELLS, Platform};

impl FromStr for Platform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let block = text.trim_end();
        Ok(if is_tidy(block) { platform(block) } else { platform(&tidied(text)?) })
    }
}

/// Whether `text` is only equal rows of cells with an LF between them, and within the limit.
/// Nearly every input is, and it is then checked and converted whole, many bytes at a time.
fn is_tidy(text: &str) -> bool {
    let row_len = row_len(text);
    let height = (text.len() + 1) / row_len;
    let mut line_ends = text.bytes().skip(row_len - 1).step_by(row_len);
    let cells = height * (row_len - 1);
    (1..=MAX_CELLS).contains(&cells)
        && text.len() + 1 == height * row_len
        && line_ends.all(|byte| byte == b'\n')
        && count_cells(text) == cells
}

/// Each byte of a tidy text is a cell, and its line ends are the cubes after the rows.
fn platform(tidy: &str) -> Platform {
    let row_len = row_len(tidy);
    let mut cells = Vec::with_capacity(tidy.len() + 1 + 2 * row_len);
    cells.resize(row_len, Cell::Cube);
    cells.extend(tidy.bytes().map(cell));
    cells.resize(cells.len() + 1 + row_len, Cell::Cube);
    Platform { row_len, cells }
}

/// Checks `text` line by line, and gives it back tidy.
fn tidied(text: &str) -> Result<String, Error> {
    let is_blank = |(line, _): &(&str, usize)| line.trim().is_empty();
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let mut lines = lines.zip(1..).skip_while(is_blank).peekable();
    let width = lines.peek().ok_or(Error::Empty)?.0.trim().len();

    let mut tidy = String::new();
    for ((line, number), height) in lines.by_ref().take_while(|line| !is_blank(line)).zip(1..) {
        let row = checked_row(line, number, width)?;
        if width * height > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        tidy.extend([row, "\n"]);
    }
    if let Some((_, line)) = lines.find(|line| !is_blank(line)) {
        return Err(Error::SecondBlock { line });
    }
    tidy.pop();
    Ok(tidy)
}

/// The line without its indentation, if that is `width` cells.
fn checked_row(line: &str, number: usize, width: usize) -> Result<&str, Error> {
    let row = line.trim();
    let column = |offset| line.chars().take_while(|c| c.is_whitespace()).count() + offset + 1;
    if count_cells(row) < row.len() {
        let offset = row.bytes().take_while(|&byte| is_cell(byte)).count();
        let found = row[offset..].chars().take(20).collect();
        return Err(Error::Unexpected { line: number, column: column(offset), found });
    }
    if row.len() != width {
        let column = column(row.len().min(width));
        return Err(Error::Ragged { line: number, column, found: row.len(), expected: width });
    }
    Ok(row)
}

fn row_len(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len()) + 1
}

fn count_cells(text: &str) -> usize {
    // Sums that fit in a byte vectorise best, and this is a whole number of vectors.
    const CHUNK: usize = 7 * 32;
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(is_cell(byte))).sum::<u8>();
    text.as_bytes().chunks(CHUNK).map(|bytes| usize::from(count(bytes))).sum()
}

fn is_cell(byte: u8) -> bool {
    (byte == b'.') | (byte == b'#') | byte.eq_ignore_ascii_case(&b'O')
}

fn cell(byte: u8) -> Cell {
    if byte >= b'O' {
        Cell::Round
    } else if byte == b'.' {
        Cell::Open
    } else {
        Cell::Cube
    }
}
