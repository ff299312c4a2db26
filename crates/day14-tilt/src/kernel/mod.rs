//! The fast spin: move only what changed.
//!
//! The plain method rolls every rock at every tilt. But after a few spins nearly every rock lands
//! where one landed a spin ago, so the kernel works only on the cells that differ.
//!
//! A **run** is the cells between two cubes in a row or a column. A tilt leaves the rocks of each
//! run in one **pile** at its end, so all that matters is how many rocks the run holds. The kernel
//! remembers every pile of the last spin's four tilts.
//!
//! A **change** is a cell that differs from the same moment one spin earlier. It is a **loss** if
//! its rock has gone, and a **gain** if a rock has come. A loss makes its run's pile one rock
//! shorter, and a gain makes it one longer. So each change before a tilt gives one change after it:
//!
//! ```text
//! before the tilt   # . O . - . O #  + . O #      - lost a rock
//! tilted west       # O O - . . . #  O + . #      + gained one
//! ```
//!
//! A loss and a gain that meet in one run cancel, and nothing makes new ones, so the list of
//! changes can only **shrink**. A full-size board has 2,000 rocks, but about 450 changes at spin 2
//! and 10 at spin 64.
//!
//! A **token** is a place in that list. From one shrink to the next, each token follows one
//! change as it travels round the board, as a counter does in a board game.
//!
//! All of this works as well against the board several spins earlier, if the kernel remembers the
//! piles of that many spins. That number is its **lag**, and is nearly always 1.
//!
//! What else pays:
//! - **Whole spins first.** The first spin changes more cells than there are rocks.
//! - **A loop for each tilt.** Its look-ups are independent, so they overlap.
//! - **Cancelling once a spin**, in the east tilt, by moving a cursor rather than branching.
//! - **Narrow tables**, where a board is small enough for 16-bit numbers.

mod number;
mod piles;
mod runs;
mod scan;
mod spinner;
mod token;
mod weights;

pub use spinner::{Spinner, board_after};
pub use token::Token;
pub use weights::Weights;
