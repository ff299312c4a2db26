//! The ways to look at a puzzle. Each works on any day, through [`Puzzle`](crate::Puzzle) alone.

pub mod animate;
pub mod plot;
pub mod report;
pub mod trace;
