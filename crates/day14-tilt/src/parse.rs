//! Text to [`Platform`].
//!
//! A puzzle is one block of lines. White space is ignored around the block and at both ends of
//! each line, since editors and pasting add it there.

use std::borrow::Cow;
use std::str::FromStr;

use crate::error::Error;
use crate::platform::{Cell, MAX_CELLS, Platform};

impl FromStr for Platform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}').trim_end());
        let is_blank = |(line, _): &(&str, usize)| line.trim().is_empty();
        let mut lines = text.split('\n').zip(1..).skip_while(is_blank).peekable();
        let width = lines.peek().ok_or(Error::Empty)?.0.trim().len();

        let mut cells =
            Vec::with_capacity(text.len().min(MAX_CELLS) + 2 * width.min(MAX_CELLS) + 4);
        let block = lines.by_ref().take_while(|line| !is_blank(line));
        for ((line, number), height) in block.zip(1..) {
            let row = checked_row(line, number, width)?;
            if width * height > MAX_CELLS {
                return Err(Error::TooLarge);
            }
            if height == 1 {
                cells.resize(width + 1, Cell::Cube);
            }
            cells.extend(row.bytes().map(cell));
            cells.push(Cell::Cube);
        }
        if let Some((_, line)) = lines.find(|line| !is_blank(line)) {
            return Err(Error::SecondBlock { line });
        }
        cells.resize(cells.len() + width + 1, Cell::Cube);
        Ok(Self { row_len: width + 1, cells })
    }
}

/// Turns each CRLF and each lone CR into LF.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The line without its indentation, if that is `width` cells.
fn checked_row(line: &str, number: usize, width: usize) -> Result<&str, Error> {
    let row = line.trim();
    let column = |offset| line.chars().take_while(|c| c.is_whitespace()).count() + offset + 1;
    // With no early exit, the test of a good row is vectorised.
    if !row.bytes().fold(true, |good, byte| good & is_cell(byte)) {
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

fn is_cell(byte: u8) -> bool {
    (byte == b'.') | (byte == b'#') | byte.eq_ignore_ascii_case(&b'O')
}

fn cell(byte: u8) -> Cell {
    if byte >= b'O' {
        Cell::Round
    } else if byte == b'#' {
        Cell::Cube
    } else {
        Cell::Open
    }
}
