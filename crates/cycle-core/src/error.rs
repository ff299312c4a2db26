use std::fmt;

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Nothing repeated within the search's limit.
    LimitReached {
        /// The limit, in steps.
        limit: u64,
    },
    /// The result does not fit its integer type.
    Overflow,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LimitReached { limit } => write!(f, "no cycle within the limit of {limit} steps"),
            Self::Overflow => f.write_str("the result is too large for its integer type"),
        }
    }
}

impl std::error::Error for Error {}
