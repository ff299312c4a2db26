//! Questions about any number of spins, answered from one search.

use cycle_core::Cycle;

use crate::kernel::spinner::Spinner;
use crate::proof::Search;
use crate::proof::loops::Loop;
use crate::{Error, Platform};

/// How far a search may go. Tests shrink it.
#[derive(Clone, Copy)]
struct Budget {
    spins: u64,
    moves: u64,
}

const BUDGET: Budget = Budget { spins: 1 << 23, moves: 1 << 30 };

/// A platform's exact state after any number of spins.
///
/// It spins only as far as a question needs, and remembers what it has found.
pub struct Solver {
    pub(crate) platform: Platform,
    search: Search,
    budget: Budget,
}

/// When a board starts to repeat, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The fewest spins after which the board is one that will come back.
    pub start: u64,
    /// The distinct periods of the board's independent loops, rising; or just the board's own,
    /// if it repeated whole before loops were looked for.
    pub periods: Vec<u64>,
}

impl Repeat {
    /// The least cycle of the whole board, if its period fits in a `u64`.
    pub fn cycle(&self) -> Option<Cycle> {
        let every = |period| Cycle { start: self.start, period };
        self.periods.iter().try_fold(every(1), |whole, &period| whole.join(every(period)).ok())
    }
}

impl Solver {
    /// Starts from `platform`, which is spin 0.
    pub fn new(platform: Platform) -> Self {
        Self { search: Search::new(&platform), platform, budget: BUDGET }
    }

    /// The load after one tilt north: part 1.
    pub fn north_load(&self) -> u64 {
        self.search.north_load
    }

    /// The load after `spins` spins.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn load_after(&mut self, spins: u64) -> Result<u64, Error> {
        self.reach(spins)?;
        Ok(if spins == 0 { self.platform.load() } else { self.search.load(spins) })
    }

    /// The board after `spins` spins. Takes about as long as the search did.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn platform_after(&mut self, spins: u64) -> Result<Platform, Error> {
        self.reach(spins)?;
        Ok(if spins <= self.search.spins() {
            self.replay(spins)
        } else {
            self.with_loops_at(|each| each.cycle.reduce(spins).step)
        })
    }

    /// Whether the search so far has proved a repeat, so that every count is in reach.
    pub fn is_proved(&self) -> bool {
        !self.search.loops.is_empty()
    }

    /// The board's least start and its periods.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn repeat(&mut self) -> Result<Repeat, Error> {
        self.reach(u64::MAX)?;
        let Search { loops, history, .. } = &self.search;
        let mut start = loops.iter().map(|each| each.least_start(history)).fold(0, u64::max);
        // The history begins at spin 1. The given board is on the cycle too if it is the board
        // with every loop one whole lap after spin 0.
        if start == 1 && self.with_loops_at(|each| each.cycle.period) == self.platform {
            start = 0;
        }
        Ok(Repeat { start, periods: loops.iter().map(|each| each.cycle.period).collect() })
    }

    fn reach(&mut self, spins: u64) -> Result<(), Error> {
        while !self.is_proved() && self.search.spins() < spins {
            let reached = self.search.spins();
            if reached >= self.budget.spins || self.search.moves >= self.budget.moves {
                return Err(Error::OutOfReach { reached });
            }
            self.search.spin();
        }
        Ok(())
    }

    fn replay(&self, spins: u64) -> Platform {
        let mut board = self.platform.clone();
        (0..spins.min(Spinner::OPENING)).for_each(|_| board.spin());
        if spins > Spinner::OPENING {
            let (mut spinner, _) = Spinner::new(&self.platform);
            for _ in Spinner::OPENING..spins {
                spinner.spin();
                spinner.changes().iter().for_each(|&cell| board.toggle(cell));
            }
        }
        board
    }

    /// The board with each loop at a spin of its own, inside the history.
    fn with_loops_at(&self, spin_of: impl Fn(&Loop) -> u64) -> Platform {
        let Search { loops, history, .. } = &self.search;
        let first = history.spins().start;
        let mut board = self.replay(first);
        for each in loops {
            let cells = (first..spin_of(each)).flat_map(|spin| history.cells(&each.tokens, spin));
            cells.for_each(|cell| board.toggle(cell));
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_refuses_only_what_was_not_reached() {
        let platform: Platform = crate::generate(60, 1).parse().unwrap();
        for budget in [Budget { spins: 9, ..BUDGET }, Budget { moves: 300, ..BUDGET }] {
            let mut solver = Solver { budget, ..Solver::new(platform.clone()) };
            let Err(Error::OutOfReach { reached }) = solver.load_after(1000) else {
                panic!("the budget was not kept");
            };
            let mut plain = platform.clone();
            (0..reached).for_each(|_| plain.spin());
            assert_eq!(solver.load_after(reached), Ok(plain.load()));
            assert_eq!(solver.platform_after(reached), Ok(plain));
            assert!(solver.load_after(reached + 1).is_err() && solver.repeat().is_err());
        }
    }
}
