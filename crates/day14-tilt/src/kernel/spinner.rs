//! Opens with whole spins, and from then on carries only the list of changes.

use std::iter::repeat_n;

use super::number::Number;
use super::piles::{Piles, Watch};
use super::runs::Runs;
use super::scan::Scan;
use super::weights::Weights;
use crate::platform::Direction::{self, North};
use crate::platform::{Cell, Platform};

/// Callers go on to add a load a spin, and most boards repeat within this many.
const ROOM_FOR_LOADS: usize = 128;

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
    /// A ring, with an entry for each spin of the lag.
    piles: Vec<Piles<N>>,
    newest: usize,
}

/// The board after `spins` spins, made with the given lag.
pub fn spun(board: Platform, spins: u64, lag: usize) -> Platform {
    if spins == 0 {
        return board;
    }
    // A new spinner has already made `1 + lag` spins, so this loop ends `lag` spins too far. Its
    // changes are the cells that differ from `lag` spins ago, and undoing them goes back there.
    let (mut spinner, _) = Spinner::new(&board, lag);
    for _ in 1..spins {
        spinner.spin();
    }
    let mut board = spinner.board(board);
    for &cell in &spinner.changes {
        board.toggle(cell);
    }
    board
}

impl Spinner {
    /// Makes `lag + 1` whole spins: the first leaves the rocks in piles, and the others are kept.
    pub fn new(platform: &Platform, lag: usize) -> (Self, Opening) {
        if u16::try_from(platform.cells.len()).is_ok() {
            Tables::open(platform, lag, AnyTables::Narrow)
        } else {
            Tables::open(platform, lag, AnyTables::Wide)
        }
    }

    pub fn changes(&self) -> &[u32] {
        &self.changes
    }

    /// A bound on the runs' numbers.
    pub fn runs(&self) -> usize {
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
    /// Does the work of [`Spinner::new`]. `wrap` is the variant that holds tables of this width.
    fn open(platform: &Platform, lag: usize, wrap: fn(Self) -> AnyTables) -> (Spinner, Opening) {
        let weights = Weights::new(platform);
        let (runs, empty_stops) = Runs::<N>::new(platform);
        let mut rocks =
            Scan::new(platform.cells.iter().map(|&cell| cell == Cell::Round)).positions::<N>();
        let load_of = |rocks: &[N]| rocks.iter().map(|rock| weights.weight(rock.get())).sum();

        let mut opening = Opening { north_load: 0, loads: Vec::with_capacity(ROOM_FOR_LOADS) };
        // Rolls every rock through one spin, into the given stops, and notes the loads.
        let mut whole_spin = |mut stops| {
            for direction in Direction::SPIN {
                runs.roll(direction, &mut stops, &mut rocks);
                let is_first_tilt = direction == North && opening.loads.is_empty();
                if is_first_tilt {
                    opening.north_load = load_of(&rocks);
                }
            }
            let load = load_of(&rocks);
            opening.loads.push(load);
            (stops, load)
        };
        let ([_north, _west, _south, first_east_stops], _) = whole_spin(empty_stops.clone());
        let mut piles = Vec::with_capacity(lag);
        for fresh_stops in repeat_n(empty_stops, lag) {
            let (stops, load) = whole_spin(fresh_stops);
            piles.push(Piles::new(stops, load));
        }

        let newest = lag - 1;
        let changes = piles[newest].changes_since(&first_east_stops);
        (Spinner { tables: wrap(Self { runs, weights, piles, newest }), changes }, opening)
    }

    fn east_stops(&self) -> &[N] {
        self.piles[self.newest].east_stops()
    }

    /// The oldest piles, which are next in the ring, take the changes and become the newest.
    fn spin(&mut self, changes: &mut Vec<u32>, watch: impl Watch) -> i64 {
        self.newest = if self.newest + 1 < self.piles.len() { self.newest + 1 } else { 0 };
        let piles = &mut self.piles[self.newest];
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
