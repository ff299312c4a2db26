use std::fmt;

use crate::{MAX_JETS, MAX_ROCKS};

/// Why a text has no answer. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A character that is no jet.
    Unexpected {
        /// The character's line.
        line: usize,
        /// The character's column.
        column: usize,
        /// The character, and a few after it.
        found: String,
    },
    /// More text after a blank line.
    SecondBlock {
        /// The second block's first line.
        line: usize,
    },
    /// Nothing but white space.
    Empty,
    /// More than [`MAX_JETS`] jets.
    TooLarge,
    /// A [`Tower`](crate::Tower) has no room for another rock.
    TowerFull,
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
                write!(f, "line {line}, column {column}: found {found:?}, expected '<' or '>'")
            }
            Self::SecondBlock { line } => write!(
                f,
                "line {line}, column 1: found a second block of lines after a blank line, \
                 expected one block"
            ),
            Self::Empty => write!(f, "line 1, column 1: found an empty input, expected '<' or '>'"),
            Self::TooLarge => write!(f, "the pattern is over the limit of {MAX_JETS} jets"),
            Self::TowerFull => write!(f, "the tower is at its limit of {MAX_ROCKS} rocks"),
            Self::OutOfReach { reached } => write!(
                f,
                "no cycle was proved within the budget, and simulation reaches only {reached} rocks"
            ),
        }
    }
}

impl std::error::Error for Error {}
