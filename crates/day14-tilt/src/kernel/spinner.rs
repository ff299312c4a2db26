//! Opens with whole spins, and from then on carries only the list of changes.

use std::iter::repeat_n;

use super::number::Number;
use super::piles::{Piles, Watch};
use super::runs::Runs;
use super::scan::Scan;
use super::weights::Weights;
use crate::platform::Direction::{self, East, North, South, West};
use crate::platform::{Cell, Platform};

/// Callers go on to add a load a spin, and most boards repeat within this many.
const ROOM_FOR_LOADS: usize = 256;

#[derive(Clone)]
pub struct Spinner {
    tables: AnyTables,
    /// The cells in which the board differs from the one a lag ago, by token.
    changes: Vec<u32>,
}

/// The loads met on the way through the whole spins.
pub struct Opening {
    /// After the first tilt.
    pub north_load: i64,
    /// After each spin.
    pub loads: Vec<i64>,
}

#[derive(Clone)]
enum AnyTables {
    Narrow(Tables<u16>),
    Wide(Tables<u32>),
}

#[derive(Clone)]
struct Tables<N> {
    runs: Runs<N>,
    weights: Weights,
    /// The piles of each spin of the lag.
    ring: Vec<Piles<N>>,
    newest: usize,
}

/// The board that `spins` spins make of `start`, worked out with the given lag.
pub fn board_after(start: Platform, spins: u64, lag: usize) -> Platform {
    if spins == 0 {
        return start;
    }
    // A new spinner has made `lag + 1` spins, which may be too many. So it always goes `lag` spins
    // past the target, and then its changes, which span `lag` spins, are undone.
    let (mut spinner, opening) = Spinner::new(&start, lag);
    let spins_made = opening.loads.len() as u64;
    for _ in spins_made..spins + lag as u64 {
        spinner.spin();
    }
    let mut board = spinner.board(start);
    for &cell in &spinner.changes {
        board.toggle(cell);
    }
    board
}

impl Spinner {
    /// Makes `lag + 1` whole spins: the first leaves the rocks in piles, and the others are kept.
    pub fn new(platform: &Platform, lag: usize) -> (Self, Opening) {
        if u16::try_from(platform.cells.len()).is_ok() {
            let (tables, changes, opening) = Tables::new(platform, lag);
            (Self { tables: AnyTables::Narrow(tables), changes }, opening)
        } else {
            let (tables, changes, opening) = Tables::new(platform, lag);
            (Self { tables: AnyTables::Wide(tables), changes }, opening)
        }
    }

    pub fn changes(&self) -> &[u32] {
        &self.changes
    }

    /// Every run that a rock can enter has a number below this.
    pub fn run_count(&self) -> usize {
        match &self.tables {
            AnyTables::Narrow(tables) => tables.east_stops().len(),
            AnyTables::Wide(tables) => tables.east_stops().len(),
        }
    }

    /// The board now. Takes its cubes from `platform`.
    pub fn board(&self, platform: Platform) -> Platform {
        match &self.tables {
            AnyTables::Narrow(tables) => tables.runs.board(platform, tables.east_stops()),
            AnyTables::Wide(tables) => tables.runs.board(platform, tables.east_stops()),
        }
    }

    /// Makes one spin, and gives the load after it.
    pub fn spin(&mut self) -> i64 {
        self.spin_watched(|_, _| ())
    }

    /// Like [`spin`](Self::spin), and tells `watch` of each tilt.
    pub fn spin_watched(&mut self, watch: impl Watch) -> i64 {
        match &mut self.tables {
            AnyTables::Narrow(tables) => tables.spin(&mut self.changes, watch),
            AnyTables::Wide(tables) => tables.spin(&mut self.changes, watch),
        }
    }
}

impl<N: Number> Tables<N> {
    /// Makes `lag + 1` whole spins. Also gives the cells that the last `lag` of them changed.
    fn new(platform: &Platform, lag: usize) -> (Self, Vec<u32>, Opening) {
        let weights = Weights::new(platform);
        let (runs, empty_stops) = Runs::<N>::new(platform);
        let is_round = platform.cells.iter().map(|&cell| cell == Cell::Round);
        let mut rocks = Scan::new(is_round).positions::<N>();

        // The first spin passes through part 1.
        let mut first_stops = empty_stops.clone();
        runs.roll(North, &mut first_stops, &mut rocks);
        let north_load = weights.load(&rocks);
        for direction in [West, South, East] {
            runs.roll(direction, &mut first_stops, &mut rocks);
        }

        let mut ring = Vec::with_capacity(lag);
        for mut stops in repeat_n(empty_stops, lag) {
            for direction in Direction::SPIN {
                runs.roll(direction, &mut stops, &mut rocks);
            }
            ring.push(Piles::new(stops, weights.load(&rocks)));
        }

        let newest = lag - 1;
        let changes = ring[newest].changes_since(&first_stops[East as usize]);
        // Undoing the changes gives the first spin's load sooner than weighing every rock would.
        let first_spin_load = ring[newest].load - weights.total_effect(&changes);
        let mut loads = Vec::with_capacity(ROOM_FOR_LOADS);
        loads.push(first_spin_load);
        loads.extend(ring.iter().map(|piles| piles.load));
        (Self { runs, weights, ring, newest }, changes, Opening { north_load, loads })
    }

    fn east_stops(&self) -> &[N] {
        self.ring[self.newest].east_stops()
    }

    /// The oldest piles, which are next in the ring, take the changes and become the newest.
    fn spin(&mut self, changes: &mut Vec<u32>, watch: impl Watch) -> i64 {
        self.newest = if self.newest + 1 < self.ring.len() { self.newest + 1 } else { 0 };
        let piles = &mut self.ring[self.newest];
        piles.spin(&self.runs, changes, watch);
        piles.load += self.weights.total_effect(changes);
        piles.load
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watch_is_told_of_every_token_in_every_tilt() {
        let (mut spinner, _) = Spinner::new(&crate::EXAMPLE.parse().unwrap(), 1);
        let (tokens, mut told) = (spinner.changes().len(), Vec::new());
        spinner.spin_watched(|direction, runs| told.push((direction, runs.len())));
        assert_eq!(told, Direction::SPIN.map(|direction| (direction, tokens)));
    }
}
