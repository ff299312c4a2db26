//! Questions about any number of rocks, answered from one search.

use cycle_core::Cycle;

use crate::kernel::shape::Shape;
use crate::proof::{Proof, Search};
use crate::{Error, Jets, Tower, View};

/// The budget of rows that rocks may fall through, far from the top.
const MAX_DROPS: u64 = 1 << 31;

/// A tower's exact height and top after any number of rocks.
///
/// It drops only as many rocks as a question needs, and remembers what it has found.
pub struct Solver {
    search: Search,
}

/// A tower's steady growth: from rock `cycle.start` on, every `cycle.period` rocks add `rows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    /// The least cycle of the rows that each rock adds.
    pub cycle: Cycle,
    /// The rows that one period adds.
    pub rows: u64,
}

/// Where a rock came to rest.
pub(crate) struct Place {
    pub row: u128,
    pub column: usize,
}

impl Solver {
    /// Starts from an empty chamber.
    pub fn new(jets: Jets) -> Self {
        Self { search: Search::new(jets, MAX_DROPS) }
    }

    /// The height after `rocks` rocks.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn height_after(&mut self, rocks: u64) -> Result<u128, Error> {
        self.reach(rocks)?;
        Ok(self.height(rocks))
    }

    /// The top `depth` rows after `rocks` rocks, or all of a lower tower.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn top_after(&mut self, rocks: u64, depth: u16) -> Result<View, Error> {
        let height = self.height_after(rocks)?;
        let hidden = height.saturating_sub(depth.into());
        let mut rows = vec![0; (height - hidden) as usize];
        // A rock is in view only if the tower reached into the view once it had landed.
        for rock in (0..rocks).rev().take_while(|rock| self.height(rock + 1) > hidden) {
            let Place { row, column } = self.place(rock);
            for (row, cells) in
                (row..height).zip(Shape::of(rock).rows).filter(|&(row, _)| row >= hidden)
            {
                rows[(row - hidden) as usize] |= cells << column;
            }
        }
        Ok(View { rows, hidden })
    }

    /// Whether the search so far has proved a cycle, so that every count is in reach.
    pub fn is_proved(&self) -> bool {
        self.search.proof.is_some()
    }

    /// How many rocks the search has simulated so far.
    pub fn rocks_dropped(&self) -> u64 {
        self.tower().rocks()
    }

    /// The least cycle of the height gains.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn growth(&mut self) -> Result<Growth, Error> {
        self.reach(u64::MAX)?;
        let height = |rocks: u64| self.tower().height_at(rocks as usize) as u64;
        let cycle = self.cycle().tighten(|rock| height(rock + 1) - height(rock));
        Ok(Growth { cycle, rows: height(cycle.start + cycle.period) - height(cycle.start) })
    }

    pub(crate) fn tower(&self) -> &Tower {
        &self.search.tower
    }

    fn reach(&mut self, rocks: u64) -> Result<(), Error> {
        while !self.is_proved() && self.tower().rocks() < rocks {
            if self.search.is_spent() {
                return Err(Error::OutOfReach { reached: self.tower().rocks() });
            }
            self.search.advance();
        }
        Ok(())
    }

    /// The place of a rock that is in reach.
    pub(crate) fn place(&self, rock: u64) -> Place {
        let (tower, cycle) = (self.tower(), self.cycle());
        let like = cycle.reduce(rock).step;
        let landing = |rock: u64| tower.landings[rock as usize];
        let row = match self.search.proof {
            // Each rock of the lap has a drift of its own.
            Some(Proof { has_shafts: true, .. }) => {
                extrapolate(Cycle { start: like, ..cycle }, rock, |rock| landing(rock).row())
            }
            _ => landing(like).row() as u128 + self.height(rock) - self.height(like),
        };
        Place { row, column: landing(like).column() }
    }

    /// The proved cycle or, until there is one, a period of 0, which reduces no count.
    fn cycle(&self) -> Cycle {
        self.search.proof.map_or(Cycle { start: 0, period: 0 }, |proof| proof.cycle)
    }

    fn height(&self, rocks: u64) -> u128 {
        extrapolate(self.cycle(), rocks, |rocks| self.tower().height_at(rocks as usize))
    }
}

fn extrapolate(cycle: Cycle, rocks: u64, rows: impl Fn(u64) -> usize) -> u128 {
    cycle.extrapolate(rocks, rows).expect("2^64 rocks of at most four rows fit in 128 bits") as u128
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlainTower;

    #[test]
    fn a_spent_budget_refuses_only_what_was_not_reached() {
        let jets: Jets = ">><><><>>><<".parse().unwrap();
        let mut solver = Solver { search: Search::new(jets.clone(), 100) };
        let Err(Error::OutOfReach { reached }) = solver.height_after(1000) else {
            panic!("the budget was not kept");
        };
        let mut plain = PlainTower::new(jets);
        (0..reached).for_each(|_| plain.drop_rock());
        assert_eq!(solver.height_after(reached), Ok(plain.height().into()));
        assert_eq!(solver.top_after(reached, u16::MAX).unwrap().to_string(), plain.to_string());
        assert!(solver.height_after(reached + 1).is_err() && solver.growth().is_err());
    }
}
