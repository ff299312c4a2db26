#![doc = include_str!("../README.md")]
//!
//! # How it works
//!
//! No computer can drop a trillion rocks, but it need not. The shapes and the jets come round
//! again and again, and sooner or later the top of the tower does too. From then on the rocks come
//! in *laps*, each of which adds the same rows as the last.
//!
//! ```text
//! |   :   |
//! |#######|  a later lap     never dropped: one multiplication gives their height
//! |#######|  a later lap
//! |#######|  the first lap   dropped, and proved to repeat
//! |#.###..|  early rocks     dropped
//! +-------+
//! ```
//!
//! The code has three layers, and each knows only the ones below it:
//!
//! - `solver` answers questions about any number of rocks.
//! - `proof` decides when a lap is certain to repeat for ever.
//! - `kernel` drops rocks fast, and logs where each one lands.
//!
//! [`PlainTower`] follows the puzzle's rules cell by cell, and the tests judge all three by it.

#[cfg(feature = "cli")]
mod cli;
mod error;
mod generate;
mod jets;
mod kernel;
mod plain;
mod proof;
mod solver;
mod view;

pub use cycle_core::Cycle;
pub use error::Error;
pub use generate::generate;
pub use jets::Jets;
pub use kernel::Tower;
pub use plain::PlainTower;
pub use proof::Landing;
pub use solver::{Growth, Solver};
pub use view::View;

/// The puzzle's own example.
pub const EXAMPLE: &str = include_str!("example.txt");

/// The most jets a pattern may have.
pub const MAX_JETS: usize = 1 << 24;
/// The most rocks a [`Tower`] holds. It keeps their log within 512 MiB.
const MAX_ROCKS: usize = 64_000_000;
/// The columns of the chamber.
const WIDTH: usize = 7;

/// The number of rocks that part 1 asks about.
pub const PART1_ROCKS: u64 = 2022;
/// The number of rocks that part 2 asks about.
pub const PART2_ROCKS: u64 = 1_000_000_000_000;

/// Both parts of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answers {
    /// The height after [`PART1_ROCKS`] rocks.
    pub part1: u64,
    /// The height after [`PART2_ROCKS`] rocks.
    pub part2: u64,
}

/// Solves both parts for the jet pattern in `text`.
///
/// # Errors
/// If `text` is not a jet pattern, or part 2 is [out of reach](Error::OutOfReach).
pub fn solve(text: &str) -> Result<Answers, Error> {
    let mut solver = Solver::new(text.parse()?);
    // A rock adds four rows at most, so these heights fit.
    let mut height = |rocks| solver.height_after(rocks).map(|height| height as u64);
    Ok(Answers { part1: height(PART1_ROCKS)?, part2: height(PART2_ROCKS)? })
}
