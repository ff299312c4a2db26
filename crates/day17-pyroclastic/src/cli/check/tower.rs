//! A user's tower, laid over the true one.
//!
//! The true rocks are looked for in it one by one. The first that is missing is the first that was
//! misplaced, and any cells that are left over belong to that rock and to those after it.

use std::iter::successors;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use puzzle_cli::Picture;

use super::drawings::Drawing;
use crate::cli::scene;
use crate::plain::SHAPES;
use crate::{Solver, WIDTH};

/// The cells of the largest rock, and of the five together.
pub const ROCK_CELLS: usize = 5;
const CELLS_OF_FIVE_ROCKS: usize = 22;
const FULL_ROW: u8 = (1 << WIDTH) - 1;
/// Hardly any rock falls this far, so a picture of the lowest rows is finished by then.
const DEEPEST_FALL: usize = 64;
/// People show fewer rows than this when they show only the top.
const TALL: usize = 60;
/// The rows that a comparison shows below the misplaced rock, and in all.
const ROWS_BELOW: usize = 5;
const ROWS_SHOWN: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Orientation {
    pub is_upside_down: bool,
    pub is_mirrored: bool,
}

impl Orientation {
    /// The puzzle's own is first.
    pub const ALL: [Self; 4] = [
        Self { is_upside_down: false, is_mirrored: false },
        Self { is_upside_down: true, is_mirrored: false },
        Self { is_upside_down: false, is_mirrored: true },
        Self { is_upside_down: true, is_mirrored: true },
    ];
}

pub struct Tower {
    pub line: usize,
    /// From the bottom to the highest that is filled.
    rows: Vec<u8>,
    cells: usize,
    has_floor: bool,
}

/// How much of a tower the true rocks account for, at one height.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The true rows that lie below the picture.
    pub hidden: usize,
    /// The rocks, from the very first, that are in their true places.
    pub rocks: u64,
    /// Those of them that came after the picture's lowest row was reached.
    pub rocks_in_view: u64,
    pub cells_left_over: usize,
}

/// The true tower.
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
    fn first_rock_in(&mut self, row: usize) -> Result<u64> {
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
    fn cells(&mut self, rock: u64) -> Result<impl Iterator<Item = (usize, usize)> + Clone + use<>> {
        let landing = self.solver.landing(rock)?;
        let shape = SHAPES[(rock % SHAPES.len() as u64) as usize];
        let row = usize::try_from(landing.row)?;
        Ok(shape.iter().map(move |(right, up)| (landing.column + right, row + up)))
    }

    /// Some `rows` of the tower after so many `rocks`, each with a bit for each filled column.
    fn rows_after(&mut self, rocks: u64, rows: Range<usize>) -> Result<Vec<u8>> {
        let mut filled = vec![0; rows.len()];
        for rock in self.first_rock_in(rows.start)?..rocks {
            for (column, row) in self.cells(rock)?.filter(|(_, row)| rows.contains(row)) {
                filled[row - rows.start] |= 1 << column;
            }
        }
        Ok(filled)
    }
}

impl Tower {
    /// The drawing, the right way up. If its lowest row is full, that may be the floor or a row of
    /// rocks, so there are two towers that it may be.
    pub fn from(drawing: &Drawing, orientation: Orientation) -> Vec<Self> {
        let mut rows = drawing.rows.clone();
        let is_printed_top_first = !orientation.is_upside_down;
        if is_printed_top_first {
            rows.reverse();
        }
        if orientation.is_mirrored {
            // A row has seven bits, so reversing all eight leaves it one place too high.
            rows = rows.iter().map(|row| row.reverse_bits() >> 1).collect();
        }
        while rows.last() == Some(&0) {
            rows.pop();
        }
        let tower = |rows: &[u8], has_floor| Self {
            line: drawing.line,
            rows: rows.to_vec(),
            cells: rows.iter().map(|row| row.count_ones() as usize).sum(),
            has_floor,
        };
        let [has_floor_before, has_floor_after] = drawing.floors;
        let has_floor = if orientation.is_upside_down { has_floor_before } else { has_floor_after };
        match &rows[..] {
            [] | [FULL_ROW] => Vec::new(),
            [FULL_ROW, above @ ..] => vec![tower(above, true), tower(&rows, has_floor)],
            _ => vec![tower(&rows, has_floor)],
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Whether it has every cell of the lower half of an `earlier` tower, where no rock was
    /// falling.
    pub fn has_grown_from(&self, earlier: &Self) -> bool {
        let lower_half = &earlier.rows[..earlier.height() / 2];
        lower_half.iter().zip(&self.rows).all(|(before, now)| before & !now == 0)
    }

    /// Lays the picture over the true tower, with `hidden` rows below it.
    pub fn fit(&self, hidden: usize, truth: &mut Truth) -> Result<Fit> {
        // The rocks that lie wholly below the picture are taken to be right.
        let rocks = truth.first_rock_in(hidden)?;
        let mut fit = Fit { hidden, rocks, rocks_in_view: 0, cells_left_over: self.cells };
        while fit.cells_left_over > 0 {
            let in_view = truth.cells(fit.rocks)?.filter(|&(_, row)| row >= hidden);
            let is_in_place =
                in_view.clone().all(|(column, row)| self.is_filled(column, row - hidden));
            if !is_in_place {
                break;
            }
            fit.cells_left_over -= in_view.count();
            fit.rocks += 1;
            fit.rocks_in_view += 1;
        }
        Ok(fit)
    }

    /// Whether it is the lowest rows of a true tower that has grown past them.
    pub fn is_a_base(&self, fit: Fit, truth: &mut Truth) -> Result<bool> {
        // The rock that was not found must be one that sticks out of the top.
        if fit.hidden > 0 || truth.height_after(fit.rocks + 1)? <= self.height() {
            return Ok(false);
        }
        // The later rocks must account for every spare cell, with their parts that are in view.
        let mut left_over = fit.cells_left_over;
        for rock in fit.rocks..truth.first_rock_in(self.height() + DEEPEST_FALL)? {
            for (column, row) in truth.cells(rock)?.filter(|&(_, row)| row < self.height()) {
                if !self.is_filled(column, row) {
                    return Ok(false);
                }
                left_over -= 1;
            }
            if left_over == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether it is a whole tower and not the top of one, given that `rocks` of it are right.
    pub fn stands_on_the_floor(&self, rocks: u64) -> bool {
        // A top seldom shows any one of these signs. Each rock in its true place is one more.
        let signs = [
            self.has_floor,
            self.height() > TALL || self.cells <= ROCK_CELLS,
            rocks == 0 && self.starts_as_a_tower_does(),
        ];
        rocks + signs.into_iter().filter(|&is_shown| is_shown).count() as u64 >= 2
    }

    /// Whether it has the first rock in its lowest row, and any second one beside that or on it.
    fn starts_as_a_tower_does(&self) -> bool {
        let has_rock = |rock: u64, row: usize| {
            let rows = self.rows.get(row..).unwrap_or_default();
            placings(rock).any(|placing| {
                placing.len() <= rows.len() && placing.iter().zip(rows).all(|(a, b)| a & b == *a)
            })
        };
        has_rock(0, 0) && (self.cells <= ROCK_CELLS || has_rock(1, 0) || has_rock(1, 1))
    }

    /// Whether the cells that are left over are the next rock, on its way down.
    pub fn has_a_falling_rock(&self, fit: Fit, truth: &mut Truth) -> Result<bool> {
        if !(1..=ROCK_CELLS).contains(&fit.cells_left_over) {
            return Ok(false);
        }
        let settled_rows = truth.rows_after(fit.rocks, fit.hidden..fit.hidden + self.height())?;
        let mut rock_rows = Vec::new();
        // Whatever is under the picture is taken to be solid.
        let mut row_below = FULL_ROW;
        for (row, settled) in self.rows.iter().zip(settled_rows) {
            let left_over = row & !settled;
            let is_at_rest = left_over & row_below != 0;
            if is_at_rest {
                return Ok(false);
            }
            if left_over != 0 {
                rock_rows.push(left_over);
            }
            row_below = settled;
        }
        // The top of the picture may cut off the top of the rock.
        Ok(placings(fit.rocks).any(|placing| placing.starts_with(&rock_rows)))
    }

    /// The rows around the first misplaced rock: theirs, ours, and the cells that differ.
    pub fn beside_the_truth(&self, fit: Fit, truth: &mut Truth) -> Result<Vec<Picture>> {
        let rock_cells = truth.cells(fit.rocks)?.collect_vec();
        // Every shape lists a cell of its lowest row first.
        let (_, rock_row) = rock_cells[0];
        let lowest = rock_row.saturating_sub(ROWS_BELOW).max(fit.hidden);
        // The cells left over, as the nearest whole number of average rocks.
        let later_rocks =
            (SHAPES.len() * fit.cells_left_over + CELLS_OF_FIVE_ROCKS / 2) / CELLS_OF_FIVE_ROCKS;
        // Ours is drawn with as many rocks as theirs, and always with the misplaced one.
        let rocks_drawn = fit.rocks + later_rocks.max(1) as u64;
        let top = truth.height_after(rocks_drawn)?.max(fit.hidden + self.height());
        let shown = lowest..top.min(lowest + ROWS_SHOWN);
        let ours = truth.rows_after(rocks_drawn, shown.clone())?;

        // Line 0 is the floor, so a row is drawn on the line after its number.
        let first_line = if lowest == 0 { 0 } else { lowest as u128 + 1 };
        let lines = first_line..shown.end as u128 + 1;
        let draw = |caption: &str, symbol: fn(bool, bool, bool) -> u8| {
            let text = scene::lines(lines.clone(), |column, row| {
                let row = row as usize;
                let is_ours = ours[row - lowest] >> column & 1 == 1;
                let is_theirs = self.is_filled(column, row - fit.hidden);
                let is_the_rock = rock_cells.contains(&(column, row));
                symbol(is_theirs, is_ours, is_the_rock)
            });
            scene::picture(caption.to_owned(), &text)
        };
        Ok(vec![
            draw("yours", |is_theirs, _, _| scene::symbol(false, is_theirs)),
            draw("right", |_, is_ours, is_the_rock| scene::symbol(is_the_rock, is_ours)),
            draw("differ", |is_theirs, is_ours, _| match (is_theirs, is_ours) {
                (true, false) => b'+',
                (false, true) => b'-',
                _ => b'.',
            }),
        ])
    }

    fn is_filled(&self, column: usize, row: usize) -> bool {
        self.rows.get(row).is_some_and(|cells| cells >> column & 1 == 1)
    }
}

/// The rows of a rock, which counts from 0, in each column that it may be in.
fn placings(rock: u64) -> impl Iterator<Item = Vec<u8>> {
    let mut rows = Vec::new();
    for &(right, up) in SHAPES[(rock % SHAPES.len() as u64) as usize] {
        rows.resize(up + 1, 0);
        rows[up] |= 1 << right;
    }
    successors(Some(rows), |rows| {
        let is_at_the_wall = rows.iter().any(|row| row << 1 > FULL_ROW);
        if is_at_the_wall { None } else { Some(rows.iter().map(|row| row << 1).collect()) }
    })
}
