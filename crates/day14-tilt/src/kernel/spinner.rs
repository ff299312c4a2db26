//! Carries the list of changes through a spin.
//!
//! What pays, beyond moving only what changed:
//! - **Two whole spins first.** The first spin changes more cells than there are rocks.
//! - **A loop for each tilt.** Its look-ups are independent, so they overlap.
//! - **Cancelling once a spin**, in the east tilt, by moving a cursor rather than branching.
//! - **Narrow tables**, through [`Number`].

use super::number::Number;
use super::runs::Runs;
use super::scan::Scan;
use super::token::Token;
use super::weights::Weights;
use crate::platform::Direction::{self, East, North, South, West};
use crate::platform::{Cell, Platform};

/// Is told each run that each token enters.
pub trait Watch: FnMut(Token, Direction, usize) {}
impl<F: FnMut(Token, Direction, usize)> Watch for F {}

pub struct Spinner {
    tables: AnyTables,
    /// The cells that the last spin changed, by [`Token`].
    changes: Vec<u32>,
}

/// The loads met on the way through the two whole spins.
pub struct Opening {
    pub north_load: i64,
    pub load: i64,
}

enum AnyTables {
    Narrow(Tables<u16>),
    Wide(Tables<u32>),
}

struct Tables<N> {
    runs: Runs<N>,
    /// The east stops before this spin. Cancelling brings them up to date, one change at a time.
    old_stops: Vec<N>,
}

impl Spinner {
    /// The spins that [`new`](Self::new) makes.
    pub const OPENING: u64 = 2;

    pub fn new(platform: &Platform, weights: Weights) -> (Self, Opening) {
        let mut changes = Vec::new();
        let (tables, opening) = if u16::try_from(platform.cells.len()).is_ok() {
            let (tables, opening) = Tables::open(platform, weights, &mut changes);
            (AnyTables::Narrow(tables), opening)
        } else {
            let (tables, opening) = Tables::open(platform, weights, &mut changes);
            (AnyTables::Wide(tables), opening)
        };
        (Self { tables, changes }, opening)
    }

    pub fn changes(&self) -> &[u32] {
        &self.changes
    }

    pub fn spin(&mut self) {
        self.spin_watched(|_, _, _| ());
    }

    pub fn spin_watched(&mut self, watch: impl Watch) {
        match &mut self.tables {
            AnyTables::Narrow(tables) => tables.spin(&mut self.changes, watch),
            AnyTables::Wide(tables) => tables.spin(&mut self.changes, watch),
        }
    }
}

impl<N: Number> Tables<N> {
    /// Makes two whole spins, and lists what the second one changed.
    fn open(platform: &Platform, weights: Weights, changes: &mut Vec<u32>) -> (Self, Opening) {
        let load = |rocks: &[N]| rocks.iter().map(|rock| weights.weight(rock.get())).sum();
        let mut runs = Runs::<N>::new(platform);
        let empty = runs.stops.clone();

        let mut first = Scan::new(&platform.cells, Cell::Round).positions();
        runs.roll(North, &mut first);
        let north_load = load(&first);
        for direction in [West, South, East] {
            runs.roll(direction, &mut first);
        }
        let [.., first_stops] = std::mem::replace(&mut runs.stops, empty);
        let mut second = first.clone();
        for direction in Direction::SPIN {
            runs.roll(direction, &mut second);
        }
        let opening = Opening { north_load, load: load(&second) };

        // A board tilted east is open at and before each stop.
        let east = runs.slope(East);
        let open_in = |stops: &[N], cell: N| cell <= stops[east.run(cell).get()];
        let lost = keep(&first, |cell| open_in(east.stops, cell));
        let gained = keep(&second, |cell| open_in(&first_stops, cell));
        let pairs = lost.iter().zip(&gained);
        changes.extend(pairs.flat_map(|(lost, gained)| [lost.get() as u32, gained.get() as u32]));
        let old_stops = east.stops.to_vec();
        (Self { runs, old_stops }, opening)
    }

    fn spin(&mut self, changes: &mut Vec<u32>, mut watch: impl Watch) {
        let pairs = changes.as_chunks_mut().0;
        self.tilt(North, pairs, &mut watch);
        self.tilt(West, pairs, &mut watch);
        self.tilt(South, pairs, &mut watch);
        self.tilt(East, pairs, &mut watch);
        self.cancel(changes);
    }

    /// Taking the loss of each pair first keeps every pile within its run. The east tilt leaves
    /// runs in the list rather than cells, for [`cancel`](Self::cancel).
    #[inline(always)]
    fn tilt(&mut self, direction: Direction, pairs: &mut [[u32; 2]], watch: &mut impl Watch) {
        let mut slope = self.runs.slope(direction);
        for (index, [lost, gained]) in pairs.iter_mut().enumerate() {
            let (from, to) =
                (slope.run(N::new(*lost as usize)), slope.run(N::new(*gained as usize)));
            watch(2 * index, direction, from.get());
            watch(2 * index + 1, direction, to.get());
            let cells = (slope.pop(from), slope.push(to));
            let next = if direction == East { (from, to) } else { cells };
            (*lost, *gained) = (next.0.get() as u32, next.1.get() as u32);
        }
    }

    /// Turns the east runs that were entered into the cells that really changed: a token stays
    /// only if its run's pile has still to shrink, or to grow, to where it now is.
    #[inline(always)]
    fn cancel(&mut self, changes: &mut Vec<u32>) {
        let (stops, old_stops) = (&self.runs.stops[East as usize][..], &mut self.old_stops[..]);
        let (mut next_loss, mut next_gain) = (0, 1);
        let list = changes.as_mut_slice();
        for pair in 0..list.len() / 2 {
            let (from, to) = (list[2 * pair] as usize, list[2 * pair + 1] as usize);

            let shrinks = usize::from(old_stops[from] < stops[from]);
            old_stops[from] = N::new(old_stops[from].get() + shrinks);
            list[next_loss] = old_stops[from].get() as u32;
            next_loss += 2 * shrinks;

            let grows = usize::from(old_stops[to] > stops[to]);
            list[next_gain] = old_stops[to].get() as u32;
            old_stops[to] = N::new(old_stops[to].get() - grows);
            next_gain += 2 * grows;
        }
        changes.truncate(next_loss);
    }
}

/// A filter with no branch to mispredict.
fn keep<N: Number>(cells: &[N], wanted: impl Fn(N) -> bool) -> Vec<N> {
    let (mut kept, mut count) = (vec![N::default(); cells.len()], 0);
    for &cell in cells {
        kept[count] = cell;
        count += usize::from(wanted(cell));
    }
    kept.truncate(count);
    kept
}
