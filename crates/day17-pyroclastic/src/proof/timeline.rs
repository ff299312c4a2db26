//! The tower after any number of rocks: read from the log, or worked out from a proof.

use std::ops::Range;

use cycle_core::{Cycle, Reduced};

use crate::WIDTH;
use crate::kernel::{Log, ROUND, Shape, Tower};

/// From the cycle's start on, each rock lands in the column of its twin, and higher by its rise.
#[derive(Clone, Copy, Debug)]
pub enum Proof {
    /// Every rock rises with the top of the tower. The log holds at least one lap.
    TopRows(Cycle),
    /// Each rock has a rise of its own. The log holds at least two laps, which show it.
    Shafts(Cycle),
}

/// Where a rock comes to rest: the lower left corner of its bounding box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    /// From 0 at the floor.
    pub row: u128,
    /// From 0 at the left wall.
    pub column: usize,
}

/// Without a proof, it may be asked only about the rocks in the log.
#[derive(Clone, Copy)]
pub struct Timeline<'a> {
    tower: &'a Tower,
    proof: Option<Proof>,
}

impl<'a> Timeline<'a> {
    pub fn new(tower: &'a Tower, proof: Option<Proof>) -> Self {
        Self { tower, proof }
    }

    pub fn cycle(self) -> Option<Cycle> {
        match self.proof? {
            Proof::TopRows(cycle) | Proof::Shafts(cycle) => Some(cycle),
        }
    }

    pub fn height_after(self, rocks: u64) -> u128 {
        let logged = |rocks: u64| self.tower.log().height_after(rocks as usize);
        let Some(cycle) = self.cycle() else { return logged(rocks) as u128 };
        cycle.extrapolate(rocks, logged).expect("a rock adds four rows at most") as u128
    }

    pub fn landing(self, rock: u64) -> Landing {
        let (first, laps) = self.first_twin(rock);
        let entry = self.tower.log()[first];
        let row = entry.row() as u128 + u128::from(laps) * self.rise(first);
        // The kernel counts columns from 1.
        Landing { row, column: entry.column() - 1 }
    }

    /// The index of the next jet in the pattern as written.
    pub fn jet_after(self, rocks: u64, tally: &mut JetTally) -> usize {
        // `rocks` is also the number of the next rock, which is whole laps after its first twin.
        let (twin, laps) = self.first_twin(rocks);
        let (in_first_lap, extra_per_lap) = self.jets_per_lap(twin, tally);
        let pattern_len = self.tower.jets().count() as u64;
        let before_laps = tally.after(self.tower.log(), twin);
        let in_laps = sum_of_laps(in_first_lap, extra_per_lap, laps, pattern_len);
        ((before_laps + in_laps) % pattern_len) as usize
    }

    /// The jets used by the lap that starts with `rock`, and how many more each later lap uses than
    /// the one before it.
    fn jets_per_lap(self, rock: usize, tally: &mut JetTally) -> (u64, u64) {
        let mut jets_used = |rocks| tally.after(self.tower.log(), rocks);
        match self.proof {
            None => (0, 0),
            // Every lap uses the same number, wherever it starts.
            Some(Proof::TopRows(_)) => (self.over_first_lap(jets_used), 0),
            // Falls down a shaft get longer. That is measured from the cycle's start, since the log
            // may not hold two laps after `rock`.
            Some(Proof::Shafts(cycle)) => {
                let (start, period) = (cycle.start as usize, cycle.period as usize);
                let mut in_lap_from = |first| jets_used(first + period) - jets_used(first);
                (in_lap_from(rock), in_lap_from(start + period) - in_lap_from(start))
            }
        }
    }

    /// The shape in each cell of some rows, lowest row first.
    pub fn rows_after(self, rocks: u64, rows: Range<u128>) -> Vec<[Option<u8>; WIDTH]> {
        let mut cells = vec![[None; WIDTH]; (rows.end - rows.start) as usize];
        for rock in self.rocks_near(rocks, rows.clone()) {
            let corner = self.landing(rock);
            let shape = (rock % ROUND as u64) as u8;
            for (right, up) in Shape::of(shape.into()).cells() {
                let (column, row) = (corner.column + right, corner.row + up as u128);
                if rows.contains(&row) {
                    cells[(row - rows.start) as usize][column] = Some(shape);
                }
            }
        }
        cells
    }

    /// The rocks that may have a cell in `rows`, among the first `rocks`. None that has is missed.
    fn rocks_near(self, rocks: u64, rows: Range<u128>) -> Vec<u64> {
        let Some(Cycle { start, period }) = self.cycle() else {
            return self.rocks_reaching(0..rocks, rows.start).collect();
        };
        let early_rocks = start.min(rocks);
        let mut near = Vec::from_iter(self.rocks_reaching(0..early_rocks, rows.start));
        // Each remaining rock is in the last lap or has a twin there, so start from the last lap.
        // Skip a rock that left the tower below `rows`: its earlier twins are lower still.
        let last_lap_start = rocks.saturating_sub(period).max(early_rocks);
        for rock in self.rocks_reaching(last_lap_start..rocks, rows.start) {
            near.extend(self.twins_near(rock, period, &rows));
        }
        near
    }

    /// Those of some `rocks` after which the tower reached `row`, from the newest.
    fn rocks_reaching(self, rocks: Range<u64>, row: u128) -> impl Iterator<Item = u64> {
        rocks.rev().take_while(move |rock| self.height_after(rock + 1) > row)
    }

    /// Those of a `rock` and its earlier twins that may have a cell in `rows`.
    fn twins_near(self, rock: u64, period: u64, rows: &Range<u128>) -> impl Iterator<Item = u64> {
        let (first_twin, own_lap) = self.first_twin(rock);
        // A rock whose corner is below the rows may still reach up into them.
        let lowest_corner = rows.start.saturating_sub(Shape::TALLEST as u128);
        let first_lap = self.laps_to_reach(first_twin, lowest_corner);
        let end_lap = self.laps_to_reach(first_twin, rows.end).min(u128::from(own_lap) + 1);
        (first_lap..end_lap).map(move |lap| first_twin as u64 + lap as u64 * period)
    }

    /// How many laps it takes for the twins of a `rock` of the first lap to land in `row` or above.
    fn laps_to_reach(self, rock: usize, row: u128) -> u128 {
        let first_row = self.tower.log()[rock].row() as u128;
        row.saturating_sub(first_row).div_ceil(self.rise(rock))
    }

    /// The earliest twin of a rock, which is in the log, and the laps between the two.
    fn first_twin(self, rock: u64) -> (usize, u64) {
        let Some(cycle) = self.cycle() else { return (rock as usize, 0) };
        let Reduced { step, laps } = cycle.reduce(rock);
        (step as usize, laps)
    }

    /// The rise of a rock of the first lap.
    fn rise(self, rock: usize) -> u128 {
        let log = self.tower.log();
        match self.proof {
            Some(Proof::Shafts(cycle)) if rock as u64 >= cycle.start => {
                (log[rock + cycle.period as usize].row() - log[rock].row()) as u128
            }
            // It rises with the top. An early rock has no twins, so its rise is never needed.
            _ => self.over_first_lap(|rocks| log.height_after(rocks) as u64).into(),
        }
    }

    /// How much the first lap adds to a running total.
    fn over_first_lap(self, mut total: impl FnMut(usize) -> u64) -> u64 {
        let Some(Cycle { start, period }) = self.cycle() else { return 0 };
        total((start + period) as usize) - total(start as usize)
    }
}

/// The sum `first + (first + extra) + (first + 2 * extra)...` of `laps` terms, modulo `modulus`.
fn sum_of_laps(first: u64, extra: u64, laps: u64, modulus: u64) -> u64 {
    // Any `2 * modulus` terms in a row add up to a multiple of `modulus`. Leaving those out avoids
    // an overflow.
    let laps = u128::from(laps % (2 * modulus));
    let extras = laps * laps.saturating_sub(1) / 2;
    let sum = laps * u128::from(first) + extras * u128::from(extra);
    (sum % u128::from(modulus)) as u64
}

/// The jets used before each round of the log. Few questions need it, so it is filled on demand.
#[derive(Debug, Default)]
pub struct JetTally(Vec<u64>);

impl JetTally {
    /// The jets used by the first `rocks` rocks.
    fn after(&mut self, log: &Log, rocks: usize) -> u64 {
        let used_by = |range: Range<usize>| range.map(|rock| log.jets_used(rock)).sum::<u64>();
        let round = rocks / ROUND;
        if self.0.is_empty() {
            self.0.push(0);
        }
        let rounds_tallied = self.0.len() - 1;
        for next in rounds_tallied..round {
            self.0.push(self.0[next] + used_by(ROUND * next..ROUND * (next + 1)));
        }
        self.0[round] + used_by(ROUND * round..rocks)
    }
}
