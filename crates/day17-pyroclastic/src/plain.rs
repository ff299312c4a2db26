//! The puzzle's rules, written plainly and sharing no logic with the fast path, which the tests
//! judge by it. It also gives the replay and the animation their push-by-push positions.

use std::fmt;

use crate::{Jets, WIDTH};

/// Each shape's cells, as (right, up) from its lower left corner.
const SHAPES: [&[(usize, usize)]; 5] = [
    &[(0, 0), (1, 0), (2, 0), (3, 0)],
    &[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
    &[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
    &[(0, 0), (0, 1), (0, 2), (0, 3)],
    &[(0, 0), (1, 0), (0, 1), (1, 1)],
];

/// Which of the five shapes a rock has. Both count from 0.
pub fn shape_number(rock: u64) -> u8 {
    (rock % SHAPES.len() as u64) as u8
}

/// The cells of a rock, which counts from 0, as (right, up) from its corner.
pub fn shape_of(rock: u64) -> &'static [(usize, usize)] {
    SHAPES[usize::from(shape_number(rock))]
}

/// A new rock appears this far from the left wall, and with this many rows clear below it.
const START_COLUMN: usize = 2;
pub const START_GAP: usize = 3;

/// A slow [`Tower`](crate::Tower) that is easy to trust: a grid of cells, and a rock that moves
/// one cell at a time.
#[derive(Clone, Debug)]
pub struct PlainTower {
    jets: Jets,
    jet: usize,
    rocks: u64,
    /// The shape in each cell, from the floor up.
    rows: Vec<[Option<u8>; WIDTH]>,
    /// The falling rock's lower left corner.
    corner: (usize, usize),
}

impl PlainTower {
    /// An empty chamber, with the first rock about to be pushed.
    pub fn new(jets: Jets) -> Self {
        Self { jets, jet: 0, rocks: 0, rows: Vec::new(), corner: (START_COLUMN, START_GAP) }
    }

    /// Carries on from another moment: after `rocks` rocks, with this next `jet`, on these `rows`.
    /// They may be only the top of a tower, in which case the floor under them is false.
    pub fn resume(&mut self, rocks: u64, jet: usize, rows: Vec<[Option<u8>; WIDTH]>) {
        self.rocks = rocks;
        self.jet = jet % self.jets.count();
        self.corner = (START_COLUMN, rows.len() + START_GAP);
        self.rows = rows;
    }

    /// The number of rocks at rest.
    pub fn rocks(&self) -> u64 {
        self.rocks
    }

    /// The number of rows up to the highest rock at rest.
    pub fn height(&self) -> u64 {
        self.rows.len() as u64
    }

    /// The index of the next jet.
    pub fn jet(&self) -> usize {
        self.jet
    }

    /// The shape, from 0 to 4, that is at rest or falling in a cell. Rows count up from 0.
    pub fn shape_at(&self, column: usize, row: usize) -> Option<u8> {
        if self.is_falling_at(column, row) {
            Some(self.shape())
        } else {
            *self.rows.get(row)?.get(column)?
        }
    }

    /// Whether the falling rock covers a cell.
    pub fn is_falling_at(&self, column: usize, row: usize) -> bool {
        self.cells(self.corner).any(|cell| cell == (column, row))
    }

    /// Lets the next jet push the rock, and returns that jet: `<` or `>`.
    pub fn push(&mut self) -> char {
        let right = self.jets.is_right(self.jet);
        self.jet = (self.jet + 1) % self.jets.count();
        self.shove(right);
        if right { '>' } else { '<' }
    }

    /// Moves the rock one column, if nothing is in its way.
    pub(crate) fn shove(&mut self, right: bool) {
        let (column, row) = self.corner;
        // At the left wall it stays in column 0.
        let pushed_column = if right { column + 1 } else { column.saturating_sub(1) };
        self.try_move((pushed_column, row));
    }

    /// Drops the rock one row. If it cannot, it comes to rest, the next appears, and this is false.
    pub fn fall(&mut self) -> bool {
        let (column, row) = self.corner;
        if row > 0 && self.try_move((column, row - 1)) {
            return true;
        }
        for (column, row) in self.cells(self.corner) {
            self.rows.resize(self.rows.len().max(row + 1), [None; WIDTH]);
            self.rows[row][column] = Some(self.shape());
        }
        self.rocks += 1;
        self.corner = (START_COLUMN, self.rows.len() + START_GAP);
        false
    }

    /// Pushes and drops the rock until it comes to rest.
    pub fn drop_rock(&mut self) {
        self.push();
        while self.fall() {
            self.push();
        }
    }

    fn shape(&self) -> u8 {
        shape_number(self.rocks)
    }

    fn cells(&self, (column, row): (usize, usize)) -> impl Iterator<Item = (usize, usize)> + use<> {
        shape_of(self.rocks).iter().map(move |(right, up)| (column + right, row + up))
    }

    /// Moves the rock to `corner` if it fits there, and says whether it did.
    fn try_move(&mut self, corner: (usize, usize)) -> bool {
        let is_free = |(column, row): (usize, usize)| {
            // The rows above the tower are not stored, and are empty.
            column < WIDTH && self.rows.get(row).is_none_or(|cells| cells[column].is_none())
        };
        let fits = self.cells(corner).all(is_free);
        if fits {
            self.corner = corner;
        }
        fits
    }
}

impl fmt::Display for PlainTower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows.iter().rev() {
            let cells = row.map(|cell| if cell.is_some() { '#' } else { '.' });
            writeln!(f, "|{}|", String::from_iter(cells))?;
        }
        writeln!(f, "+-------+")
    }
}
