#![doc = include_str!("../README.md")]
//!
//! # How it works
//!
//! A *spin* tilts the platform north, west, south and east. There are only so many boards, so
//! spinning must come back to one of them, and from there it goes round for ever:
//!
//! ```text
//! 0 -> 1 -> 2 -> 3 -> 4 -> ... -> 9      the example: start 3, period 7
//!                ^                |
//!                +----------------+
//! ```
//!
//! Three layers find that cycle, and each calls only the next:
//!
//! - The [`Solver`] takes questions, and searches only as far as they need.
//! - `proof` decides when the board is certain to repeat. If separate parts of it repeat at
//!   different rates, it proves each part by itself rather than wait for them to line up.
//! - `kernel` spins. Soon nearly every rock lands where one landed a spin ago, so it moves only
//!   the few that do not.
//!
//! [`Platform`] has the rules written plainly, and the tests judge the rest by it.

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
pub use platform::{Direction, MAX_CELLS, Platform};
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
