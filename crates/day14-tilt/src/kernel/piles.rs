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
    /// A copy of the east stops. It trails them during a spin, until cancelling catches it up.
    settled: Vec<N>,
    pub load: i64,
}

impl<N: Number> Piles<N> {
    pub fn new(stops: Stops<N>, load: i64) -> Self {
        Self { settled: stops[East as usize].clone(), stops, load }
    }

    pub fn east_stops(&self) -> &[N] {
        &self.settled
    }

    /// The cells that have changed since the board had these east stops, by token.
    pub fn changes_since(&self, old_stops: &[N]) -> Vec<u32> {
        let lost = cells_between(old_stops, &self.settled);
        let gained = cells_between(&self.settled, old_stops);
        // No rock is made or destroyed, so the losses and the gains pair off exactly.
        let pairs: Vec<[u32; 2]> = lost.into_iter().zip(gained).map(<[u32; 2]>::from).collect();
        pairs.into_flattened()
    }

    /// Carries `changes` through the four tilts. Inlined, its loops would run out of registers.
    ///
    /// On the way the list holds runs rather than cells: the run that each token is to enter next.
    #[inline(never)]
    pub fn spin(&mut self, runs: &Runs<N>, changes: &mut Vec<u32>, mut watch: impl Watch) {
        let first_run = |cell: u32| runs.along(North)[N::from_entry(cell).get()].entry();
        for [lost, gained] in changes.as_chunks_mut().0 {
            (*lost, *gained) = (first_run(*lost), first_run(*gained));
        }
        self.tilt(runs, North, Some(West), changes, &mut watch);
        self.tilt(runs, West, Some(South), changes, &mut watch);
        self.tilt(runs, South, Some(East), changes, &mut watch);
        self.tilt(runs, East, None, changes, &mut watch);
        self.cancel(changes);
    }

    /// Takes a rock off each loss's run and adds one to each gain's. If there is a `next` tilt,
    /// `changes` then holds the runs that the tokens enter in it.
    ///
    /// Taking the loss of each pair first keeps every pile within its run.
    #[inline(always)]
    fn tilt(
        &mut self,
        runs: &Runs<N>,
        direction: Direction,
        next: Option<Direction>,
        changes: &mut [u32],
        watch: &mut impl Watch,
    ) {
        watch(direction, changes);
        let mut slope = runs.slope(direction, &mut self.stops);
        let next_runs = next.map(|next| runs.along(next));
        for [lost, gained] in changes.as_chunks_mut().0 {
            let (from, to) = (N::from_entry(*lost), N::from_entry(*gained));
            let (freed, taken) = (slope.pop(from), slope.push(to));
            if let Some(run_of) = next_runs {
                (*lost, *gained) = (run_of[freed.get()].entry(), run_of[taken.get()].entry());
            }
        }
    }

    /// Turns the east runs that were entered into the cells that really changed: a token stays
    /// only if its run's pile has still to shrink, or to grow, to where it now is.
    #[inline(always)]
    fn cancel(&mut self, changes: &mut Vec<u32>) {
        // An east stop is the cell just west of its pile, so it rises as the pile shrinks.
        let stops = &self.stops[East as usize][..];
        // With equal lengths, one bounds check serves both slices.
        let settled = &mut self.settled[..stops.len()];
        // Cursors: the tokens that stay are packed at the front, as `[loss, gain]` pairs.
        let (mut losses, mut gains) = (0, 0);
        let pairs = changes.as_chunks_mut::<2>().0;
        for pair in 0..pairs.len() {
            let from = N::from_entry(pairs[pair][0]).get();
            let to = N::from_entry(pairs[pair][1]).get();

            // A cell is always written, but the cursor moves past it only if the token stays.
            let shrinks = usize::from(settled[from] < stops[from]);
            settled[from] = N::new(settled[from].get() + shrinks);
            pairs[losses][0] = settled[from].entry();
            losses += shrinks;

            let grows = usize::from(settled[to] > stops[to]);
            pairs[gains][1] = settled[to].entry();
            settled[to] = N::new(settled[to].get() - grows);
            gains += grows;
        }
        // As many gains stay as losses.
        changes.truncate(2 * losses);
    }
}

/// The cells that hold a rock under the east stops `full`, and none under `bare`.
fn cells_between<N: Number>(full: &[N], bare: &[N]) -> Vec<u32> {
    // An east stop is the cell just west of its pile, so a longer pile has a lower stop.
    let is_fuller = full.iter().zip(bare).map(|(full, bare)| full < bare);
    let runs = Scan::new(is_fuller).positions::<N>();
    // A guess: two cells a run.
    let mut cells = Vec::with_capacity(2 * runs.len());
    for run in runs {
        for stop in full[run.get()].get()..bare[run.get()].get() {
            let top_rock = stop as u32 + 1;
            cells.push(top_rock);
        }
    }
    cells
}
