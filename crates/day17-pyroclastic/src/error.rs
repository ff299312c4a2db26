use crate::{MAX_JETS, MAX_ROCKS};

/// Why a text has no answer. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A character that is no jet.
    #[error("line {line}, column {column}: found {found:?}, expected '<' or '>'")]
    Unexpected {
        /// The character's line.
        line: usize,
        /// The character's column.
        column: usize,
        /// The character, and a few after it.
        found: String,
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
    #[error("line 1, column 1: found an empty input, expected '<' or '>'")]
    Empty,
    /// More than [`MAX_JETS`] jets.
    #[error("the pattern is over the limit of {MAX_JETS} jets")]
    TooLarge,
    /// A [`Tower`](crate::Tower) has no room for another rock.
    #[error("the tower is at its limit of {MAX_ROCKS} rocks")]
    TowerFull,
    /// The budget ran out before the count was reached or a cycle proved.
    #[error("no cycle was proved within the budget, and simulation reaches only {reached} rocks")]
    OutOfReach {
        /// The largest count that has an answer.
        reached: u64,
    },
}
