//! One spin's piles, and how a list of changes turns them into another spin's.

use super::number::Number;
use super::runs::{Runs, Stops};
use super::scan::Scan;
use crate::platform::Direction::{self, East, North, South, West};

/// Is told of each tilt, with the run that each token enters.
pub trait Watch: FnMut(Direction, &[u32]) {}
impl<F: FnMut(Direction, &[u32])> Watch for F {}

#[derive(Clone)]
pub struct Piles<N> {
    stops: Stops<N>,
    /// Equal to the east stops between spins. During one it keeps the old stops, until cancelling
    /// brings it up to date.
    trailing_stops: Vec<N>,
    pub load: i64,
}

impl<N: Number> Piles<N> {
    pub fn new(stops: Stops<N>, load: i64) -> Self {
        Self { trailing_stops: stops[East as usize].clone(), stops, load }
    }

    pub fn east_stops(&self) -> &[N] {
        &self.trailing_stops
    }

    /// The cells that have changed since the board had these east stops, by token.
    pub fn changes_since(&self, old_stops: &[N]) -> Vec<u32> {
        let lost = rocks_only_in(old_stops, self.east_stops());
        let gained = rocks_only_in(self.east_stops(), old_stops);
        // No rock is made or destroyed, so the losses and the gains pair off exactly.
        let pairs: Vec<[u32; 2]> = lost.into_iter().zip(gained).map(<[u32; 2]>::from).collect();
        pairs.into_flattened()
    }

    /// Carries `changes` through the four tilts. Inlined, its loops would run out of registers.
    #[inline(never)]
    pub fn spin(&mut self, runs: &Runs<N>, changes: &mut Vec<u32>, mut watch: impl Watch) {
        // `token_runs` is `changes` itself, which holds runs until the last line puts cells back.
        let token_runs = cells_to_runs(changes, runs.along(North));
        // Each tilt is told which comes next, and leaves each token's run in that one.
        self.tilt(runs, North, Some(West), token_runs, &mut watch);
        self.tilt(runs, West, Some(South), token_runs, &mut watch);
        self.tilt(runs, South, Some(East), token_runs, &mut watch);
        self.tilt(runs, East, None, token_runs, &mut watch);
        self.cancel_and_restore_cells(changes);
    }

    /// Takes a rock off each loss's run and adds one to each gain's. `token_runs` holds the run
    /// that each token enters: first in this tilt, and afterwards in the `next`, if there is one.
    #[inline(always)]
    fn tilt(
        &mut self,
        runs: &Runs<N>,
        direction: Direction,
        next: Option<Direction>,
        token_runs: &mut [u32],
        watch: &mut impl Watch,
    ) {
        watch(direction, token_runs);
        let mut slope = runs.slope(direction, &mut self.stops);
        let next_runs = next.map(|next| runs.along(next));
        for [losing_run, gaining_run] in token_runs.as_chunks_mut().0 {
            // The loss goes first, so that a full run never overflows.
            let freed_cell = slope.pop(N::from_entry(*losing_run));
            let taken_cell = slope.push(N::from_entry(*gaining_run));
            if let Some(run_of) = next_runs {
                *losing_run = run_of[freed_cell.get()].entry();
                *gaining_run = run_of[taken_cell.get()].entry();
            }
        }
    }

    /// Turns the east run of each token into the cell that it changed, or drops it from the list.
    ///
    /// Each token moves its run's trailing stop one cell towards the final one. If the stop has no
    /// further to go that way, the token has cancelled with another.
    #[inline(always)]
    fn cancel_and_restore_cells(&mut self, changes: &mut Vec<u32>) {
        let final_stops = &self.stops[East as usize][..];
        // With equal lengths, one bounds check serves both slices.
        let trailing = &mut self.trailing_stops[..final_stops.len()];
        // The tokens that stay are packed at the front. To avoid a branch, each token is written
        // there, but only one that stays is counted, and so is not overwritten.
        let (mut kept_losses, mut kept_gains) = (0, 0);
        let pairs = changes.as_chunks_mut::<2>().0;
        for pair in 0..pairs.len() {
            let [losing_run, gaining_run] = pairs[pair].map(|run| N::from_entry(run).get());

            let (cell, stays) = lose_rock(&mut trailing[losing_run], final_stops[losing_run]);
            pairs[kept_losses][0] = cell.entry();
            kept_losses += usize::from(stays);

            let (cell, stays) = gain_rock(&mut trailing[gaining_run], final_stops[gaining_run]);
            pairs[kept_gains][1] = cell.entry();
            kept_gains += usize::from(stays);
        }
        // No rock is made or destroyed, so as many gains are kept as losses.
        changes.truncate(kept_losses + kept_gains);
    }
}

/// Overwrites each cell in `changes` with the run that it is in.
#[inline(always)]
fn cells_to_runs<'a, N: Number>(changes: &'a mut [u32], run_of: &[N]) -> &'a mut [u32] {
    for change in changes.iter_mut() {
        let cell = N::from_entry(*change);
        *change = run_of[cell.get()].entry();
    }
    changes
}

/// A loss moves a `stop` east, onto the cell that it frees, unless the stop has no further to go.
/// Returns that cell, and whether the stop moved.
#[inline(always)]
fn lose_rock<N: Number>(stop: &mut N, final_stop: N) -> (N, bool) {
    let moves = *stop < final_stop;
    *stop = N::new(stop.get() + usize::from(moves));
    (*stop, moves)
}

/// A gain fills the cell at a `stop` and moves that west, unless it has no further to go. Returns
/// the cell, and whether the stop moved.
#[inline(always)]
fn gain_rock<N: Number>(stop: &mut N, final_stop: N) -> (N, bool) {
    let (cell, moves) = (*stop, *stop > final_stop);
    *stop = N::new(stop.get() - usize::from(moves));
    (cell, moves)
}

/// The cells that hold a rock with these east `stops`, and none with the `other_stops`.
fn rocks_only_in<N: Number>(stops: &[N], other_stops: &[N]) -> Vec<u32> {
    // An east stop is the cell just west of its pile, so a longer pile has a lower stop.
    let is_longer = stops.iter().zip(other_stops).map(|(stop, other)| stop < other);
    let longer_runs = Scan::new(is_longer).positions::<N>();
    let mut cells = Vec::with_capacity(2 * longer_runs.len());
    for run in longer_runs {
        let pile_start = stops[run.get()].entry() + 1;
        let other_pile_start = other_stops[run.get()].entry() + 1;
        for cell in pile_start..other_pile_start {
            cells.push(cell);
        }
    }
    cells
}
