//! How the search got where it is, so that any earlier board can be made again as cheaply.

use std::ops::Range;

use super::PLAIN_LAG;
use crate::kernel;
use crate::platform::Platform;

pub struct Route {
    given: Platform,
    /// The spins that each leap skipped, and its scout's lag.
    leaps: Vec<(Range<u64>, usize)>,
}

impl Route {
    pub fn new(given: Platform) -> Self {
        Self { given, leaps: Vec::new() }
    }

    /// The board at spin 0.
    pub fn given(&self) -> &Platform {
        &self.given
    }

    pub fn add_leap(&mut self, spins: Range<u64>, lag: usize) {
        self.leaps.push((spins, lag));
    }

    /// The board after `spins` spins, made with the lag that the search used for each of them.
    pub fn replay(&self, spins: u64) -> Platform {
        let mut board = self.given.clone();
        let mut done = 0;
        for (leap, lag) in &self.leaps {
            // Spin plainly up to the leap and then through it, but never beyond `spins`.
            let (start, end) = (leap.start.min(spins), leap.end.min(spins));
            board = kernel::board_after(board, start - done, PLAIN_LAG);
            board = kernel::board_after(board, end - start, *lag);
            done = end;
        }
        kernel::board_after(board, spins - done, PLAIN_LAG)
    }
}
