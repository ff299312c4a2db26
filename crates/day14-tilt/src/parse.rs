//! Text to [`Platform`].
//!
//! A puzzle is one block of lines. White space is ignored around the block and at both ends of
//! each line, since editors and pasting add it there.

use std::str::FromStr;

use crate::error::Error;
use crate::platform::{Cell, MAX_CELLS, Platform};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most characters that an error quotes.
const QUOTED_CHARS: usize = 20;

impl FromStr for Platform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let block = text.trim_end();
        Ok(if is_tidy(block) { from_tidy(block) } else { from_tidy(&tidied(text)?) })
    }
}

/// Whether `text` is only equal rows of cells with an LF between them, and within the limit.
/// Nearly every input is, and it is then checked and converted whole, many bytes at a time.
fn is_tidy(text: &str) -> bool {
    let row_len = row_len(text);
    let width = row_len - 1;
    let len_with_last_lf = text.len() + 1;
    let height = len_with_last_lf / row_len;
    if !len_with_last_lf.is_multiple_of(row_len) || !(1..=MAX_CELLS).contains(&(width * height)) {
        return false;
    }
    let mut row_ends = (width..text.len()).step_by(row_len);
    let has_lf_after_each_row = row_ends.all(|end| text.as_bytes()[end] == b'\n');
    let is_the_rest_cells = count_cells(text) == width * height;
    has_lf_after_each_row && is_the_rest_cells
}

/// Converts a tidy text byte by byte. Each LF becomes the cube of the border that ends its row.
fn from_tidy(tidy: &str) -> Platform {
    let row_len = row_len(tidy);
    // A row of cubes goes above the text. After it come the last row's cube and another row.
    let mut cells = Vec::with_capacity(tidy.len() + 1 + 2 * row_len);
    cells.resize(row_len, Cell::Cube);
    cells.extend(tidy.bytes().map(cell));
    cells.resize(cells.len() + 1 + row_len, Cell::Cube);
    Platform { row_len, cells }
}

/// Checks `text` line by line, and gives it back tidy.
fn tidied(text: &str) -> Result<String, Error> {
    // A lone CR ends a line too.
    let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines().flat_map(|line| line.split('\r'));
    let mut tidy = String::new();
    let (mut width, mut height) = (0, 0);
    let mut has_ended = false;
    for (number, line) in (1..).zip(lines) {
        if line.trim().is_empty() {
            // A blank line ends the block, once that has begun.
            has_ended = height > 0;
            continue;
        }
        if has_ended {
            return Err(Error::SecondBlock { line: number });
        }
        if height == 0 {
            width = line.trim().len();
        }
        let row = checked_row(line, number, width)?;
        height += 1;
        if width * height > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        tidy.extend([row, "\n"]);
    }
    // This takes off the last LF. With none, there was no row.
    if tidy.pop().is_none() {
        return Err(Error::Empty);
    }
    Ok(tidy)
}

/// The line without its indentation, if that is `width` cells.
fn checked_row(line: &str, number: usize, width: usize) -> Result<&str, Error> {
    let row = line.trim();
    // From an offset in `row`, counted from 0, to a column of `line`, counted from 1.
    let column_at = |offset| line.chars().take_while(|c| c.is_whitespace()).count() + offset + 1;
    if count_cells(row) < row.len() {
        let offset = row.bytes().take_while(|&byte| is_cell(byte)).count();
        let found = row[offset..].chars().take(QUOTED_CHARS).collect();
        return Err(Error::Unexpected { line: number, column: column_at(offset), found });
    }
    if row.len() != width {
        let column = column_at(row.len().min(width));
        return Err(Error::Ragged { line: number, column, found: row.len(), expected: width });
    }
    Ok(row)
}

/// The length of the first row, with a place for its line end.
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
    // Unlike `||`, `|` does not branch, so a loop over this vectorises.
    (byte == b'.') | (byte == b'#') | byte.eq_ignore_ascii_case(&b'O')
}

/// The cell for a byte of tidy text. An LF becomes a cube of the border.
fn cell(byte: u8) -> Cell {
    // One comparison catches `O` and `o`, since the other bytes come earlier in ASCII.
    if byte >= b'O' {
        Cell::Round
    } else if byte == b'.' {
        Cell::Open
    } else {
        Cell::Cube
    }
}
