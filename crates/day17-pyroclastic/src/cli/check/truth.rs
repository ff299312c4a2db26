//! The true tower, in the terms that a picture is compared in.

use std::ops::Range;

use anyhow::Result;

use crate::Solver;
use crate::plain::shape_of;

pub struct Truth<'a> {
    solver: &'a mut Solver,
    /// For each row, the first rock that reaches it.
    first_rocks: Vec<u64>,
}

impl<'a> Truth<'a> {
    pub fn new(solver: &'a mut Solver) -> Self {
        Self { solver, first_rocks: vec![0] }
    }

    pub fn height_after(&mut self, rocks: u64) -> Result<usize> {
        Ok(self.solver.height_after(rocks)?.try_into()?)
    }

    /// The first rock that reaches a `row`. No rock before it has a cell there or higher.
    pub fn first_rock_in(&mut self, row: usize) -> Result<u64> {
        // The table is filled on demand, each row carrying on from the rock of the row below.
        for new_row in self.first_rocks.len()..=row {
            let mut rock = self.first_rocks[new_row - 1];
            // Rocks and rows count from 0, so this holds while `rock` leaves the row empty.
            while self.height_after(rock + 1)? <= new_row {
                rock += 1;
            }
            self.first_rocks.push(rock);
        }
        Ok(self.first_rocks[row])
    }

    /// The column and the row of each cell of a rock, which counts from 0.
    pub fn cells(
        &mut self,
        rock: u64,
    ) -> Result<impl Iterator<Item = (usize, usize)> + Clone + use<>> {
        let landing = self.solver.landing(rock)?;
        let row = usize::try_from(landing.row)?;
        Ok(shape_of(rock).iter().map(move |(right, up)| (landing.column + right, row + up)))
    }

    /// Some `rows` of the tower after so many `rocks`, each with a bit for each filled column.
    pub fn rows_after(&mut self, rocks: u64, rows: Range<usize>) -> Result<Vec<u8>> {
        let mut filled = vec![0; rows.len()];
        for rock in self.first_rock_in(rows.start)?..rocks {
            for (column, row) in self.cells(rock)?.filter(|(_, row)| rows.contains(row)) {
                filled[row - rows.start] |= 1 << column;
            }
        }
        Ok(filled)
    }
}
