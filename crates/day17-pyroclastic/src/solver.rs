//! Questions about any number of rocks, answered from one search.

use cycle_core::Cycle;

use crate::proof::{JetTally, Landing, Prover, Timeline};
use crate::{Error, Jets, View, WIDTH};

/// The shape in each cell, from the left.
type Row = [Option<u8>; WIDTH];

/// A tower's exact height and rows after any number of rocks.
///
/// It drops only as many rocks as a question needs, and remembers what it has found.
#[derive(Debug)]
pub struct Solver {
    prover: Prover,
    tally: JetTally,
}

/// A tower's steady growth: from rock `cycle.start` on, every `cycle.period` rocks add `rows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    /// The least cycle of the rows that each rock adds.
    pub cycle: Cycle,
    /// The rows that one period adds.
    pub rows: u64,
}

impl Solver {
    /// Starts from an empty chamber.
    pub fn new(jets: Jets) -> Self {
        Self { prover: Prover::new(jets), tally: JetTally::default() }
    }

    /// Drops rocks until there are `rocks` of them or a cycle is proved, and calls `progress` now
    /// and then with the number so far. Every question does this for itself, in silence.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn search(&mut self, rocks: u64, mut progress: impl FnMut(u64)) -> Result<(), Error> {
        while !self.is_proved() && self.rocks_dropped() < rocks {
            if self.prover.is_spent() {
                return Err(Error::OutOfReach { reached: self.rocks_dropped() });
            }
            self.prover.advance();
            progress(self.rocks_dropped());
        }
        Ok(())
    }

    /// The height after `rocks` rocks.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn height_after(&mut self, rocks: u64) -> Result<u128, Error> {
        Ok(self.timeline(rocks)?.height_after(rocks))
    }

    /// The index of the next jet after `rocks` rocks, in the pattern as written.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn jet_after(&mut self, rocks: u64) -> Result<usize, Error> {
        self.search(rocks, |_| ())?;
        Ok(self.prover.timeline().jet_after(rocks, &mut self.tally))
    }

    /// Where the rock with this number, counting from 0, comes to rest.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn landing(&mut self, rock: u64) -> Result<Landing, Error> {
        Ok(self.timeline(rock.saturating_add(1))?.landing(rock))
    }

    /// The shape, from 0 to 4, in each cell of `count` rows after `rocks` rocks. They start at row
    /// `lowest`, counting from 0 at the floor, and go up. Rows above the tower are empty.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn rows_after(&mut self, rocks: u64, lowest: u128, count: u16) -> Result<Vec<Row>, Error> {
        // All rows above the tower are alike, so starting at its top avoids an overflow.
        let lowest = lowest.min(self.height_after(rocks)?);
        Ok(self.timeline(rocks)?.rows_after(rocks, lowest..lowest + u128::from(count)))
    }

    /// The top `depth` rows after `rocks` rocks, or all of a lower tower.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn top_after(&mut self, rocks: u64, depth: u16) -> Result<View, Error> {
        let (hidden, rows) = self.top_rows(rocks, depth)?;
        Ok(View::new(hidden, rows.into_iter().map(|row| row.map(|cell| cell.is_some()))))
    }

    /// The least cycle of the height gains.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if the budget runs out first.
    pub fn growth(&mut self) -> Result<Growth, Error> {
        // No simulation gets as far as this count, so asking for it forces a proof.
        let proved = self.timeline(u64::MAX)?.cycle().expect("only a proof reaches so far");
        let height = |rocks: u64| self.prover.tower().log().height_after(rocks as usize) as u64;
        // The gains may repeat sooner than the rocks do.
        let cycle = proved.tighten(|rock| height(rock + 1) - height(rock));
        Ok(Growth { cycle, rows: height(cycle.start + cycle.period) - height(cycle.start) })
    }

    /// The pattern that pushes the rocks.
    pub fn jets(&self) -> &Jets {
        self.prover.tower().jets()
    }

    /// Whether the search so far has proved a cycle, so that every count is in reach.
    pub fn is_proved(&self) -> bool {
        self.prover.timeline().cycle().is_some()
    }

    /// How many rocks the search has simulated so far.
    pub fn rocks_dropped(&self) -> u64 {
        self.prover.tower().rocks()
    }

    /// How many rows lie below the top `depth`, and the shapes in those top ones.
    pub(crate) fn top_rows(&mut self, rocks: u64, depth: u16) -> Result<(u128, Vec<Row>), Error> {
        let timeline = self.timeline(rocks)?;
        let height = timeline.height_after(rocks);
        let hidden = height.saturating_sub(depth.into());
        Ok((hidden, timeline.rows_after(rocks, hidden..height)))
    }

    /// A timeline that reaches as far as `rocks` rocks.
    fn timeline(&mut self, rocks: u64) -> Result<Timeline<'_>, Error> {
        self.search(rocks, |_| ())?;
        Ok(self.prover.timeline())
    }
}
