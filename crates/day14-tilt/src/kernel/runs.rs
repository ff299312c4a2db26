//! The tables that turn a rock's roll into two look-ups.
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

use super::number::Number;
use super::scan::Scan;
use crate::platform::Direction::{self, East, North, South, West};
use crate::platform::{Cell, Platform};

pub struct Runs<N> {
    in_column: Vec<N>,
    in_row: Vec<N>,
    /// By direction, then by run.
    pub stops: [Vec<N>; 4],
    row_len: usize,
}

/// The tables of one direction.
pub struct Slope<'a, N> {
    runs: &'a [N],
    pub stops: &'a mut [N],
    /// From one rock of a pile to the next.
    uphill: isize,
}

impl<N: Number> Runs<N> {
    /// The platform's runs, with no rock in them.
    pub fn new(platform: &Platform) -> Self {
        let Platform { row_len, ref cells } = *platform;
        let scan = Scan::new(cells, Cell::Cube);
        let (cubes, in_row) = (scan.positions::<N>(), scan.ranks::<N>());

        let mut in_column = in_row.clone();
        for start in (row_len..cells.len()).step_by(row_len) {
            let (above, row) = in_column[start - row_len..start + row_len].split_at_mut(row_len);
            for ((run, &above), &cell) in row.iter_mut().zip(&*above).zip(&cells[start..]) {
                *run = select_unpredictable(cell == Cell::Cube, *run, above);
            }
        }

        let north = cubes.iter().map(|cube| N::new(cube.get() + row_len)).collect();
        let west = cubes.iter().map(|cube| N::new(cube.get() + 1)).collect();
        let east = cubes[1..].iter().map(|next| N::new(next.get() - 1)).collect();
        let mut south = vec![N::default(); cubes.len()];
        for above in cubes[row_len..].iter().map(|cube| cube.get() - row_len) {
            south[in_column[above].get()] = N::new(above);
        }
        Self { in_column, in_row, stops: [north, west, south, east], row_len }
    }

    #[inline(always)]
    pub fn slope(&mut self, direction: Direction) -> Slope<'_, N> {
        let runs = match direction {
            North | South => &self.in_column,
            West | East => &self.in_row,
        };
        let uphill = -direction.offset(self.row_len);
        Slope { runs, stops: &mut self.stops[direction as usize], uphill }
    }

    /// Rolls each of `rocks` onto its run's pile.
    pub fn roll(&mut self, direction: Direction, rocks: &mut [N]) {
        let mut slope = self.slope(direction);
        for rock in rocks {
            *rock = slope.push(slope.run(*rock));
        }
    }
}

impl<N: Number> Slope<'_, N> {
    pub fn run(&self, cell: N) -> N {
        self.runs[cell.get()]
    }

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
