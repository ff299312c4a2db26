//! How the search got where it is, so that any earlier board can be made again as cheaply.

use std::ops::Range;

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

    pub fn replay(&self, spins: u64) -> Platform {
        let legs = self.leaps.iter().flat_map(|(leap, lag)| [(leap.start, 1), (leap.end, *lag)]);
        let (mut board, mut done) = (self.given.clone(), 0);
        for (end, lag) in legs.chain([(spins, 1)]) {
            let end = end.min(spins);
            (board, done) = (kernel::spun(board, end - done, lag), end);
        }
        board
    }
}
