use crate::platform::MAX_CELLS;

/// Why a text has no answer. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A character that is no cell.
    #[error("line {line}, column {column}: found {found:?}, expected 'O', '#' or '.'")]
    Unexpected {
        /// The character's line.
        line: usize,
        /// The character's column.
        column: usize,
        /// The character, and a few after it.
        found: String,
    },
    /// A row whose length differs from the first row's.
    #[error(
        "line {line}, column {column}: found a row of length {found}, expected {expected} like the first"
    )]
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
    #[error(
        "line {line}, column 1: found a second block of lines after a blank line, expected one block"
    )]
    SecondBlock {
        /// The second block's first line.
        line: usize,
    },
    /// Nothing but white space.
    #[error("line 1, column 1: found an empty input, expected rows of 'O', '#' and '.'")]
    Empty,
    /// More than [`MAX_CELLS`] cells.
    #[error("the platform is over the limit of {MAX_CELLS} cells")]
    TooLarge,
    /// The budget ran out before the count was reached or a cycle proved.
    #[error("no cycle was proved within the budget, and simulation reaches only {reached} spins")]
    OutOfReach {
        /// The largest count that has an answer.
        reached: u64,
    },
}
