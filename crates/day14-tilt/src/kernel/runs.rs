//! The tables that turn a rock's roll into two look-ups.
//!
//! A *run* is a stretch of cube-free cells in a row or a column. Cubes are numbered in reading
//! order, and each lends its number to the run on its right and to the run below it. After a
//! tilt a run's rocks are one pile, so its *stop*, the cell the next rock would take, says all:
//!
//! ```text
//! tilted west   # O O . . # O . # . .
//! run           7 7 7 7 7 8 8 8 9 9 9
//! stop                ^       ^   ^
//! ```

use std::hint::select_unpredictable;

use crate::Direction::{self, East, North, South, West};
use crate::kernel::number::Index;
use crate::kernel::scan::Scan;
use crate::platform::{Cell, Platform};

pub struct Runs<I> {
    in_column: Vec<I>,
    in_row: Vec<I>,
    /// By direction, then by run.
    pub stops: [Vec<I>; 4],
    stride: usize,
}

/// The tables of one direction.
pub struct Slope<'a, I> {
    runs: &'a [I],
    pub stops: &'a mut [I],
    /// From one rock of a pile to the next.
    uphill: isize,
}

impl<I: Index> Runs<I> {
    /// The platform's runs, with no rock in them.
    pub fn new(platform: &Platform) -> Self {
        let Platform { stride, ref cells } = *platform;
        let scan = Scan::new(cells, Cell::Cube);
        let (cubes, in_row) = (scan.positions::<I>(), scan.ranks::<I>());

        let mut in_column = in_row.clone();
        for start in (stride..cells.len()).step_by(stride) {
            let (above, row) = in_column[start - stride..start + stride].split_at_mut(stride);
            for ((run, &above), &cell) in row.iter_mut().zip(&*above).zip(&cells[start..]) {
                *run = select_unpredictable(cell == Cell::Cube, *run, above);
            }
        }

        let north = cubes.iter().map(|cube| I::new(cube.get() + stride)).collect();
        let west = cubes.iter().map(|cube| I::new(cube.get() + 1)).collect();
        let east = cubes[1..].iter().map(|next| I::new(next.get() - 1)).collect();
        let mut south = vec![I::default(); cubes.len()];
        for above in cubes[stride..].iter().map(|cube| cube.get() - stride) {
            south[in_column[above].get()] = I::new(above);
        }
        Self { in_column, in_row, stops: [north, west, south, east], stride }
    }

    #[inline(always)]
    pub fn slope(&mut self, direction: Direction) -> Slope<'_, I> {
        let runs = match direction {
            North | South => &self.in_column,
            West | East => &self.in_row,
        };
        let uphill = -direction.offset(self.stride);
        Slope { runs, stops: &mut self.stops[direction as usize], uphill }
    }

    /// Rolls each of `rocks` onto its run's pile.
    pub fn roll(&mut self, direction: Direction, rocks: &mut [I]) {
        let mut slope = self.slope(direction);
        for rock in rocks {
            *rock = slope.push(slope.run(*rock));
        }
    }
}

impl<I: Index> Slope<'_, I> {
    pub fn run(&self, cell: I) -> I {
        self.runs[cell.get()]
    }

    /// Adds a rock to a run's pile, and returns the cell it takes.
    pub fn push(&mut self, run: I) -> I {
        let stop = &mut self.stops[run.get()];
        std::mem::replace(stop, I::new(stop.get().wrapping_add_signed(self.uphill)))
    }

    /// Takes a rock off a run's pile, and returns the cell it frees.
    pub fn pop(&mut self, run: I) -> I {
        let stop = &mut self.stops[run.get()];
        *stop = I::new(stop.get().wrapping_add_signed(-self.uphill));
        *stop
    }
}
