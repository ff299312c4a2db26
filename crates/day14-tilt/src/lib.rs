#![doc = include_str!("../README.md")]

#[cfg(feature = "cli")]
mod cli;
mod error;
mod generate;
mod kernel;
mod parse;
mod platform;
mod proof;
mod solver;

pub use cycle_core::Cycle;
pub use error::Error;
pub use generate::generate;
pub use parse::MAX_CELLS;
pub use platform::{Direction, Platform};
pub use solver::{Repeat, Solver};

/// The puzzle's own example.
pub const EXAMPLE: &str = include_str!("example.txt");

/// The number of spins that part 2 asks about.
pub const PART2_SPINS: u64 = 1_000_000_000;

/// Both parts of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answers {
    /// The load after one tilt north.
    pub part1: u64,
    /// The load after [`PART2_SPINS`] spins.
    pub part2: u64,
}

/// Solves both parts for the platform in `text`.
///
/// # Errors
/// If `text` is not a platform, or part 2 is [out of reach](Error::OutOfReach).
pub fn solve(text: &str) -> Result<Answers, Error> {
    let mut solver = Solver::new(text.parse()?);
    Ok(Answers { part1: solver.north_load(), part2: solver.load_after(PART2_SPINS)? })
}
