//! Questions about any number of spins, answered from one search.

use std::fmt;

use cycle_core::Cycle;

use crate::error::Error;
use crate::platform::Platform;
use crate::proof::Prover;

/// How far a search may go. Tests shrink it.
#[derive(Clone, Copy)]
struct Budget {
    spins: u64,
    work: u64,
}

/// The spins bound the memory for loads, and the work bounds the time.
const BUDGET: Budget = Budget { spins: 1 << 23, work: 1 << 28 };

/// A platform's exact state after any number of spins.
///
/// It spins only as far as a question needs, and remembers what it has found.
pub struct Solver {
    prover: Prover,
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
        // Joining takes the least common multiple of the periods.
        let mut whole = every(1);
        for &period in &self.periods {
            whole = whole.join(every(period)).ok()?;
        }
        Some(whole)
    }
}

impl Solver {
    /// Starts from `platform`, which is spin 0.
    pub fn new(platform: Platform) -> Self {
        Self { prover: Prover::new(platform), budget: BUDGET }
    }

    /// The platform that the solver was given.
    pub fn platform(&self) -> &Platform {
        self.prover.given()
    }

    /// The load after one tilt north: part 1.
    pub fn north_load(&self) -> u64 {
        self.prover.north_load()
    }

    /// Takes the search to `spins` spins, or to a proof if that comes first.
    ///
    /// Calls `progress` as it goes, with the spins so far. The other methods search as far
    /// as they need, so this is only for following a long search.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn search(&mut self, spins: u64, mut progress: impl FnMut(u64)) -> Result<(), Error> {
        while !self.is_proved() && self.prover.spins() < spins {
            let reached = self.prover.spins();
            if reached >= self.budget.spins || self.prover.work() >= self.budget.work {
                return Err(Error::OutOfReach { reached });
            }
            self.prover.advance();
            progress(self.prover.spins());
        }
        Ok(())
    }

    /// The load after `spins` spins.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn load_after(&mut self, spins: u64) -> Result<u64, Error> {
        self.search(spins, |_| ())?;
        Ok(self.prover.load(spins))
    }

    /// The board after `spins` spins. Takes no longer than a search to that count.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn platform_after(&mut self, spins: u64) -> Result<Platform, Error> {
        self.search(spins, |_| ())?;
        Ok(self.prover.board(spins))
    }

    /// Whether the search so far has proved a repeat, so that every count is in reach.
    pub fn is_proved(&self) -> bool {
        self.prover.is_proved()
    }

    /// The board's least start and its periods.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn repeat(&mut self) -> Result<Repeat, Error> {
        // No search gets this far, so it succeeds only with a proof.
        self.search(u64::MAX, |_| ())?;
        Ok(Repeat { start: self.prover.start(), periods: self.prover.periods() })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("spins", &self.prover.spins())
            .field("is_proved", &self.is_proved())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_refuses_only_what_was_not_reached() {
        let platform: Platform = crate::generate(60, 1).parse().unwrap();
        for budget in [Budget { spins: 9, ..BUDGET }, Budget { work: 300, ..BUDGET }] {
            let mut solver = Solver { budget, ..Solver::new(platform.clone()) };
            let Err(Error::OutOfReach { reached }) = solver.load_after(1000) else {
                panic!("the budget was not kept");
            };
            assert!((3..=9).contains(&reached), "reached {reached}");
            let mut plain = platform.clone();
            (0..reached).for_each(|_| plain.spin());
            assert_eq!(solver.load_after(reached), Ok(plain.load()));
            assert_eq!(solver.platform_after(reached), Ok(plain));
            assert!(solver.load_after(reached + 1).is_err() && solver.repeat().is_err());
        }
    }
}
