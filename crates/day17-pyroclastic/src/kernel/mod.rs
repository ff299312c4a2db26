//! The fast step: dropping a rock.
//!
//! The plain method keeps a grid of cells and moves a rock through it one cell at a time. Here a
//! row of the chamber is a byte, with bits 1 to 7 for its columns from the left. Eight rows make a
//! `u64`, which we call a *slab*, and a few shifts test a rock against a whole slab at once.
//!
//! ```text
//! |..#....|    byte 0 of the top slab
//! |.###...|    byte 1
//! |..####.|    byte 2
//!  1234567     bits
//! ```
//!
//! A rock's *row* and *column* are those of the lower left corner of its bounding box. Its *depth*
//! is how far that row is below the top of the tower. A *round* is five rocks, one of each shape.
//!
//! From the bottom up: [`shape`] has the five rocks as bits, [`rock`] lets one fall through a
//! slab, [`stretches`] shortens very long falls, [`rows`] stores the settled cells, [`log`] records
//! where each rock came to rest, [`chamber`] drops one from start to finish, and [`tower`] holds it
//! all together.

mod chamber;
mod log;
mod rock;
mod rows;
mod shape;
mod stretches;
mod tower;

pub use log::{Entry, Log};
pub use rock::Rock;
pub use rows::Rows;
pub use shape::{ROUND, Shape};
pub use tower::Tower;
