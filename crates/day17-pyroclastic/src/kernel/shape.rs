//! The five rocks, as bits.

use crate::WIDTH;

/// A new rock is pushed this many times before it can meet the tower.
pub const FREE_PUSHES: usize = 4;
/// The rows in a slab.
pub const SLAB: usize = 8;
/// A 1 in each row of a slab.
const EACH_ROW: u64 = u64::from_le_bytes([1; 8]);

const START_COLUMN: usize = 3;

pub struct Shape {
    /// (right, up) from the corner. A shape of four cells repeats one.
    cells: [(usize, usize); 5],
    /// A byte a row from the bottom, at column 0.
    rows: [u8; 4],
    pub height: usize,
    /// A bit for each column in which the walls leave no room for its corner, and bit 0.
    off_limits: u8,
    /// The column after the four pushes above the tower, by those pushes as bits.
    pub(super) columns_on_entry: [u8; 16],
    /// Whether it usually comes to rest on the tower's highest row.
    pub(super) perches: bool,
    /// The rows that it seldom falls beyond. This and `perches` affect only speed.
    pub(super) reach: usize,
}

/// The rocks in a round.
pub const ROUND: usize = 5;

pub const SHAPES: [Shape; ROUND] = [
    Shape::new([(0, 0), (1, 0), (2, 0), (3, 0), (3, 0)], 5).perching(), // -
    Shape::new([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)], 4).perching(), // +
    Shape::new([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)], 4),            // J
    Shape::new([(0, 0), (0, 1), (0, 2), (0, 3), (0, 3)], 8),            // I
    Shape::new([(0, 0), (1, 0), (0, 1), (1, 1), (1, 1)], 8),            // square
];

impl Shape {
    /// The rows of the tallest shape.
    pub const TALLEST: usize = 4;

    const fn new(cells: [(usize, usize); 5], reach: usize) -> Self {
        let mut rows = [0; Self::TALLEST];
        let (mut width, mut height) = (0, 0);
        let mut cell = 0;
        while cell < cells.len() {
            let (right, up) = cells[cell];
            rows[up] |= 1 << right;
            if right >= width {
                width = right + 1;
            }
            if up >= height {
                height = up + 1;
            }
            cell += 1;
        }
        // The corner may be in any column from 1 to the one that puts the rock at the right wall.
        let last_corner_column = WIDTH - (width - 1);
        let mut off_limits = u8::MAX;
        let mut column = 1;
        while column <= last_corner_column {
            off_limits &= !(1 << column);
            column += 1;
        }
        let columns_on_entry = columns_after_free_pushes(last_corner_column);
        Self { cells, rows, height, off_limits, columns_on_entry, perches: false, reach }
    }

    const fn perching(self) -> Self {
        Self { perches: true, ..self }
    }

    /// The shape of the rock with this number, counting from 0.
    pub fn of(rock: usize) -> &'static Self {
        &SHAPES[rock % SHAPES.len()]
    }

    /// Its cells, as (right, up) from the corner. One may come twice.
    pub fn cells(&self) -> [(usize, usize); 5] {
        self.cells
    }

    /// Its rows from the bottom up, when it is in `column`.
    #[inline(always)]
    pub fn rows(&self, column: usize) -> impl Iterator<Item = u8> {
        self.rows[..self.height].iter().map(move |cells| cells << column)
    }

    /// Its lowest row, when it is in `column`.
    #[inline(always)]
    pub(super) fn base(&self, column: usize) -> u8 {
        self.rows[0] << column
    }

    /// For each row of a slab, the columns in which the rock's corner cannot be. `cells_above(0)`
    /// is that slab, and `cells_above(n)` is the slab that starts `n` rows higher.
    #[inline(always)]
    pub(super) fn blocked(&self, cells_above: impl Fn(usize) -> u64) -> u64 {
        let mut blocked = u64::from(self.off_limits) * EACH_ROW;
        for &(right, up) in &self.cells {
            // A filled cell blocks the corner that is `up` rows below it and `right` columns to its
            // left. Bits that spill into the next row fall in columns that the wall blocks anyway.
            blocked |= cells_above(up) >> right;
        }
        blocked
    }

    /// A byte a row from the top, at column 0.
    #[inline(always)]
    pub(super) fn top_down(&self) -> u64 {
        let empty_rows = Self::TALLEST - self.height;
        (u32::from_be_bytes(self.rows) >> (8 * empty_rows)).into()
    }
}

/// Where the pushes above the tower leave a rock that can go as far as `last_column`. They are
/// the bits of the index, with the first in bit 0 and a 1 for right.
const fn columns_after_free_pushes(last_column: usize) -> [u8; 16] {
    let mut columns = [0; 16];
    let mut index = 0;
    while index < columns.len() {
        let mut column = START_COLUMN;
        let mut push = 0;
        while push < FREE_PUSHES {
            let is_right = index >> push & 1 == 1;
            if is_right && column < last_column {
                column += 1;
            } else if !is_right && column > 1 {
                column -= 1;
            }
            push += 1;
        }
        columns[index] = column as u8;
        index += 1;
    }
    columns
}
