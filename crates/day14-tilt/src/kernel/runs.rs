//! The tables that turn a rock's roll into two look-ups: its cell's run, and that run's pile.
//!
//! Cubes are numbered in reading order, and each lends its number to the run on its right and to
//! the run below it. A pile is stored as its **stop**: the cell that the next rock would take.
//!
//! ```text
//! tilted west   # O O . . # O . # . .
//! run           7 7 7 7 7 8 8 8 9 9 9
//! stop                ^       ^   ^
//! ```

use std::hint::select_unpredictable;

use itertools::izip;

use super::number::Number;
use super::scan::Scan;
use crate::platform::Direction::{self, East, North, South, West};
use crate::platform::{Cell, Platform};

/// How many look-ups are made together, so that none has to wait for the store before it.
const BATCH: usize = 6;

/// The run that each cell is in.
#[derive(Clone)]
pub struct Runs<N> {
    in_column: Vec<N>,
    in_row: Vec<N>,
    row_len: usize,
}

/// The piles of one spin, by direction and then by run.
pub type Stops<N> = [Vec<N>; 4];

/// The piles of one tilt.
pub struct Slope<'a, N> {
    stops: &'a mut [N],
    /// From one rock of a pile to the next.
    uphill: isize,
}

impl<N: Number> Runs<N> {
    /// The platform's runs, and their stops with no rock in them.
    pub fn new(platform: &Platform) -> (Self, Stops<N>) {
        let Platform { row_len, ref cells } = *platform;
        let scan = Scan::new(cells.iter().map(|&cell| cell == Cell::Cube));
        // Along a row, a cell is in the run of the last cube at or before it.
        let (cubes, in_row) = (scan.positions::<N>(), scan.ranks::<N>());
        let in_column = column_runs(cells, &in_row, row_len);

        // An empty run's stop is beside the cube that its rocks would roll against: its own cube
        // going north or west, and the next cube going east.
        let north = cubes.iter().map(|cube| N::new(cube.get() + row_len)).collect();
        let west = cubes.iter().map(|cube| N::new(cube.get() + 1)).collect();
        let east = cubes[1..].iter().map(|next| N::new(next.get() - 1)).collect();
        let south = south_stops(&cubes, &in_column, row_len);
        // The stops are in the order of `Direction`'s variants, which index them.
        (Self { in_column, in_row, row_len }, [north, west, south, east])
    }

    /// By cell, the run that it is in when the platform tilts this way.
    pub fn along(&self, direction: Direction) -> &[N] {
        match direction {
            North | South => &self.in_column,
            West | East => &self.in_row,
        }
    }

    pub fn slope<'a>(&self, direction: Direction, stops: &'a mut Stops<N>) -> Slope<'a, N> {
        Slope { stops: &mut stops[direction as usize], uphill: -direction.offset(self.row_len) }
    }

    /// Rolls each of `rocks` onto its run's pile. Inlined, its loop would run out of registers.
    #[inline(never)]
    pub fn roll(&self, direction: Direction, stops: &mut Stops<N>, rocks: &mut [N]) {
        let (run_of, mut slope) = (self.along(direction), self.slope(direction, stops));
        let (batches, rest) = rocks.as_chunks_mut::<BATCH>();
        for batch in batches {
            let runs: [N; BATCH] = std::array::from_fn(|place| run_of[batch[place].get()]);
            for (rock, run) in batch.iter_mut().zip(runs) {
                *rock = slope.push(run);
            }
        }
        for rock in rest {
            *rock = slope.push(run_of[rock.get()]);
        }
    }

    /// The platform with its rocks piled as `east_stops` says.
    pub fn board(&self, mut platform: Platform, east_stops: &[N]) -> Platform {
        for (index, (cell, run)) in platform.cells.iter_mut().zip(&self.in_row).enumerate() {
            // The last run has no stop, since it is only the last cube of the border.
            let is_east_of_stop = east_stops.get(run.get()).is_some_and(|stop| index > stop.get());
            let filling = if is_east_of_stop { Cell::Round } else { Cell::Open };
            *cell = select_unpredictable(*cell == Cell::Cube, Cell::Cube, filling);
        }
        platform
    }
}

/// Each cell's run down its column. A cube starts one, with the number that it has `in_row`. Any
/// other cell is in the run of the cell above.
fn column_runs<N: Number>(cells: &[Cell], in_row: &[N], row_len: usize) -> Vec<N> {
    let mut runs = in_row.to_vec();
    for row_start in (row_len..cells.len()).step_by(row_len) {
        let (earlier_rows, later_rows) = runs.split_at_mut(row_start);
        let above = &earlier_rows[row_start - row_len..];
        for (run, &run_above, &cell) in izip!(later_rows, above, &cells[row_start..]) {
            *run = select_unpredictable(cell == Cell::Cube, *run, run_above);
        }
    }
    runs
}

/// Going south, an empty run's stop is its last cell, which is just above a cube.
fn south_stops<N: Number>(cubes: &[N], in_column: &[N], row_len: usize) -> Vec<N> {
    let run_and_cell_above = |cube: N| {
        let cell = cube.get() - row_len;
        (in_column[cell], N::new(cell))
    };
    let mut stops = vec![N::default(); cubes.len()];
    // The first `row_len` cubes are the top border, and have no cell above them.
    let (batches, rest) = cubes[row_len..].as_chunks::<BATCH>();
    for batch in batches {
        for (run, cell) in batch.map(run_and_cell_above) {
            stops[run.get()] = cell;
        }
    }
    for &cube in rest {
        let (run, cell) = run_and_cell_above(cube);
        stops[run.get()] = cell;
    }
    stops
}

impl<N: Number> Slope<'_, N> {
    /// Adds a rock to a run's pile, and returns the cell it takes.
    pub fn push(&mut self, run: N) -> N {
        let stop = &mut self.stops[run.get()];
        std::mem::replace(stop, N::new(stop.get().wrapping_add_signed(self.uphill)))
    }

    /// Takes a rock off a run's pile, and returns the cell it frees.
    pub fn pop(&mut self, run: N) -> N {
        let stop = &mut self.stops[run.get()];
        *stop = N::new(stop.get().wrapping_add_signed(-self.uphill));
        *stop
    }
}
