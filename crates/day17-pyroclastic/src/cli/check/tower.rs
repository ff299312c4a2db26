//! A user's tower, laid over the true one.
//!
//! The true rocks are looked for in it one by one. The first that is missing is the first that was
//! misplaced, and any cells that are left over belong to that rock and to those after it.

use anyhow::Result;
use itertools::Itertools;

use super::drawings::{Drawing, FULL_ROW, cell_count, covers};
use super::truth::Truth;
use crate::WIDTH;
use crate::plain::shape_of;

/// The cells of the largest rock.
pub const ROCK_CELLS: usize = 5;
/// Hardly any rock falls this far, so a picture of the lowest rows is finished by then.
const DEEPEST_FALL: usize = 64;
/// So many rows hardly ever come again in a tower by chance.
const BASE_ROWS: usize = 24;
/// People show fewer rows than this when they show only the top.
const TALL: usize = 60;

#[derive(Clone, Copy, Default)]
pub struct Orientation {
    pub is_upside_down: bool,
    pub is_mirrored: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { is_upside_down: false, is_mirrored: false };
    pub const UPSIDE_DOWN: Self = Self { is_upside_down: true, is_mirrored: false };
    pub const MIRRORED: Self = Self { is_upside_down: false, is_mirrored: true };
    pub const BOTH: Self = Self { is_upside_down: true, is_mirrored: true };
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
    pub rocks_compared: u64,
    pub cells_left_over: usize,
}

impl Fit {
    /// The first rock that is not in its true place, counting from 0.
    pub fn next_rock(self) -> u64 {
        self.rocks
    }
}

impl Tower {
    /// The drawing, the right way up. If its lowest row is full, that may be the floor or a row of
    /// rocks, so there are two towers that it may be. The floor is likelier, and comes first.
    pub fn readings_of(drawing: &Drawing, orientation: Orientation) -> Vec<Self> {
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
            cells: cell_count(rows),
            has_floor,
        };
        let has_floor = if orientation.is_upside_down {
            drawing.has_floor_before
        } else {
            drawing.has_floor_after
        };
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
        self.rows.iter().zip(lower_half).all(covers)
    }

    /// Lays the picture over the true tower, with `hidden` rows below it.
    pub fn fit(&self, hidden: usize, truth: &mut Truth) -> Result<Fit> {
        // Start at the first rock that reaches the picture. Any with no cell in it is taken as
        // right.
        let rocks = truth.first_rock_in(hidden)?;
        let mut fit = Fit { hidden, rocks, rocks_compared: 0, cells_left_over: self.cells };
        while fit.cells_left_over > 0 {
            let visible_cells = truth.cells(fit.next_rock())?.filter(|&(_, row)| row >= hidden);
            let is_in_place =
                visible_cells.clone().all(|(column, row)| self.is_filled(column, row - hidden));
            if !is_in_place {
                break;
            }
            fit.cells_left_over -= visible_cells.count();
            fit.rocks += 1;
            fit.rocks_compared += 1;
        }
        Ok(fit)
    }

    /// Whether it is the lowest rows of a true tower that has grown past them, given its `fit` on
    /// the floor.
    pub fn is_bottom_of_true_tower(&self, fit: Fit, truth: &mut Truth) -> Result<bool> {
        let is_next_rock_cut_off = truth.height_after(fit.rocks + 1)? > self.height();
        if !is_next_rock_cut_off {
            return Ok(false);
        }
        // The later rocks must account for every spare cell, with their parts that are in view.
        let mut left_over = fit.cells_left_over;
        for rock in fit.next_rock()..truth.first_rock_in(self.height() + DEEPEST_FALL)? {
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

    /// Whether it seems to be a whole tower and not the top of one, given that `rocks` of it are
    /// right.
    pub fn looks_whole(&self, rocks: u64) -> bool {
        if rocks >= 2 {
            return true;
        }
        // A top may show one of these signs, but seldom two.
        let starts_like_a_tower = rocks == 1 || self.has_first_rocks_anywhere();
        let is_too_tall_or_small_for_a_top = self.height() > TALL || self.is_only_one_rock();
        let signs = [self.has_floor, starts_like_a_tower, is_too_tall_or_small_for_a_top];
        signs.into_iter().filter(|&is_shown| is_shown).count() >= 2
    }

    /// Whether it is several towers that could not be parted: its lowest rows come again at uneven
    /// spacings. In one tower that repeats, the spacings are even.
    pub fn is_run_on(&self) -> bool {
        let Some(base) = self.rows.get(..BASE_ROWS) else { return false };
        let bases = self.rows.windows(BASE_ROWS).positions(|rows| rows == base);
        let mut spacings = bases.tuple_windows().map(|(lower, higher)| higher - lower);
        !spacings.all_equal()
    }

    /// Whether it has the bar in its lowest row, and the plus, if any, beside that or on it.
    fn has_first_rocks_anywhere(&self) -> bool {
        let (bar, plus) = (0, 1);
        let has_plus = self.has_rock_in_row(plus, 0) || self.has_rock_in_row(plus, 1);
        self.has_rock_in_row(bar, 0) && (has_plus || self.is_only_one_rock())
    }

    /// Whether a `rock` would cover only filled cells, if it lay somewhere in a `row`.
    fn has_rock_in_row(&self, rock: u64, row: usize) -> bool {
        let fits_at = |column: usize| {
            shape_of(rock).iter().all(|&(right, up)| self.is_filled(column + right, row + up))
        };
        (0..WIDTH).any(fits_at)
    }

    fn is_only_one_rock(&self) -> bool {
        self.cells <= ROCK_CELLS
    }

    /// Whether it is a true tower at this `fit`, but for a rock that may be falling.
    pub fn is_true_at(&self, fit: Fit, truth: &mut Truth) -> Result<bool> {
        Ok(fit.cells_left_over == 0 || self.has_a_rock_in_mid_air(fit, truth)?)
    }

    /// Whether the cells that are left over have the next rock's shape, and lie on nothing.
    pub fn has_a_rock_in_mid_air(&self, fit: Fit, truth: &mut Truth) -> Result<bool> {
        if !(1..=ROCK_CELLS).contains(&fit.cells_left_over) {
            return Ok(false);
        }
        let settled_rows = truth.rows_after(fit.rocks, fit.hidden..fit.hidden + self.height())?;
        let mut spare_rows = Vec::new();
        for (row, settled) in self.rows.iter().zip(&settled_rows) {
            spare_rows.push(row & !settled);
        }
        if rests_on(&spare_rows, &settled_rows) {
            return Ok(false);
        }
        spare_rows.retain(|&row| row != 0);
        // The top of the picture may cut off the top of the rock.
        Ok(rows_of_shape(fit.next_rock()).starts_with(&flush_left(&spare_rows)))
    }

    pub fn is_filled(&self, column: usize, row: usize) -> bool {
        column < WIDTH && self.rows.get(row).is_some_and(|cells| cells >> column & 1 == 1)
    }
}

/// Whether any of some `cells` lies on a `support`. Both are rows from the bottom of a picture, and
/// whatever is under the picture is taken to be solid.
fn rests_on(cells: &[u8], support: &[u8]) -> bool {
    let rows_below = [FULL_ROW].iter().chain(support);
    cells.iter().zip(rows_below).any(|(row, below)| row & below != 0)
}

/// The rows of a rock from the bottom, as bits, when it is at the left wall.
fn rows_of_shape(rock: u64) -> Vec<u8> {
    let mut rows = Vec::new();
    for &(right, up) in shape_of(rock) {
        // A shape lists its cells from the bottom up.
        rows.resize(up + 1, 0);
        rows[up] |= 1 << right;
    }
    rows
}

/// Some `rows` of cells, moved together as far as the left wall.
fn flush_left(rows: &[u8]) -> Vec<u8> {
    let empty_columns = rows.iter().map(|row| row.trailing_zeros()).min().unwrap_or(0);
    rows.iter().map(|row| row >> empty_columns).collect()
}
