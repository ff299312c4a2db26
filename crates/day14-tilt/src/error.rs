use std::fmt;

use crate::platform::MAX_CELLS;

/// Why a text has no answer. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A character that is no cell.
    Unexpected {
        /// The character's line.
        line: usize,
        /// The character's column.
        column: usize,
        /// The character, and a few after it.
        found: String,
    },
    /// A row whose length differs from the first row's.
    Ragged {
        /// The row's line.
        line: usize,
        /// Where the row ends, or should have.
        column: usize,
        /// The row's length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// More text after a blank line.
    SecondBlock {
        /// The second block's first line.
        line: usize,
    },
    /// Nothing but white space.
    Empty,
    /// More than [`MAX_CELLS`] cells.
    TooLarge,
    /// The budget ran out before the count was reached or a cycle proved.
    OutOfReach {
        /// The largest count that has an answer.
        reached: u64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unexpected { line, column, found } => {
                write!(f, "line {line}, column {column}: found {found:?}, expected 'O', '#' or '.'")
            }
            Self::Ragged { line, column, found, expected } => write!(
                f,
                "line {line}, column {column}: found a row of length {found}, \
                 expected {expected} like the first"
            ),
            Self::SecondBlock { line } => write!(
                f,
                "line {line}, column 1: found a second block of lines after a blank line, \
                 expected one block"
            ),
            Self::Empty => write!(
                f,
                "line 1, column 1: found an empty input, expected rows of 'O', '#' and '.'"
            ),
            Self::TooLarge => write!(f, "the platform is over the limit of {MAX_CELLS} cells"),
            Self::OutOfReach { reached } => write!(
                f,
                "no cycle was proved within the budget, and simulation reaches only {reached} spins"
            ),
        }
    }
}

impl std::error::Error for Error {}
