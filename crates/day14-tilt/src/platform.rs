//! The board and the puzzle's rules, written plainly. The tests judge the fast path by this.

use std::fmt::{self, Write};

/// The most cells a platform may have, in any proportion.
// With its border, a platform then has under 2^24 cells, so an index fits in 32 bits.
pub const MAX_CELLS: usize = 1 << 22;

/// A way to tilt the platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up the page.
    North,
    /// Left.
    West,
    /// Down the page.
    South,
    /// Right.
    East,
}

impl Direction {
    /// The four tilts of a spin, in order.
    pub const SPIN: [Self; 4] = [Self::North, Self::West, Self::South, Self::East];

    /// The change of index from a cell to its neighbour this way.
    pub(crate) fn offset(self, row_len: usize) -> isize {
        match self {
            Self::North => -(row_len as isize),
            Self::West => -1,
            Self::South => row_len as isize,
            Self::East => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Open,
    Round,
    Cube,
}

/// A rectangle of round rocks `O`, cubes `#` and open cells `.`.
///
/// Make one with [`str::parse`]; it prints in the same notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Platform {
    /// The length of a row in `cells`, with the cube after it.
    pub(crate) row_len: usize,
    /// Row by row, with cubes above, below and after each row, so that an edge is just a cube.
    pub(crate) cells: Vec<Cell>,
}

impl Platform {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.row_len - 1
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        // The rows of cubes above and below do not count.
        self.cells.len() / self.row_len - 2
    }

    /// Rolls every round rock until something stops it.
    pub fn tilt(&mut self, direction: Direction) {
        // A line is a column or a row. Its front is the end that the rocks roll to.
        let (width, height) = (self.width(), self.height());
        let (lines, line_len, to_next_line) = match direction {
            Direction::North | Direction::South => (width, height, 1),
            Direction::West | Direction::East => (height, width, self.row_len),
        };
        // The board begins after the row of cubes above it.
        let north_west = self.row_len;
        let first_front = match direction {
            Direction::North | Direction::West => north_west,
            Direction::South => north_west + (height - 1) * self.row_len,
            Direction::East => north_west + (width - 1),
        };
        let step_back = -direction.offset(self.row_len);
        for line in 0..lines {
            let front = first_front + line * to_next_line;
            // The index of the cell that is `back` cells behind the front.
            let index = |back: usize| front.wrapping_add_signed(step_back * back as isize);
            // How far back from the front the next rock will come to rest.
            let mut stop = 0;
            for back in 0..line_len {
                match self.cells[index(back)] {
                    Cell::Open => {}
                    Cell::Cube => stop = back + 1,
                    Cell::Round => {
                        self.cells.swap(index(back), index(stop));
                        stop += 1;
                    }
                }
            }
        }
    }

    /// Tilts north, west, south and east.
    pub fn spin(&mut self) {
        for direction in Direction::SPIN {
            self.tilt(direction);
        }
    }

    /// The sum of the round rocks' row numbers, counting from 1 at the south edge.
    pub fn load(&self) -> u64 {
        let mut load = 0;
        for (number, row) in (1..).zip(self.rows().rev()) {
            let rocks = row.iter().filter(|&&cell| cell == Cell::Round).count();
            load += number * rocks as u64;
        }
        load
    }

    /// The rows from north to south, without the border of cubes.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> {
        let inside = &self.cells[self.row_len..self.cells.len() - self.row_len];
        inside.chunks(self.row_len).map(|row| &row[..self.width()])
    }

    /// Puts a round rock on an open cell, or takes one off.
    pub(crate) fn toggle(&mut self, index: u32) {
        let cell = &mut self.cells[index as usize];
        *cell = if *cell == Cell::Round { Cell::Open } else { Cell::Round };
    }
}

impl Cell {
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Open => '.',
            Self::Round => 'O',
            Self::Cube => '#',
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            for cell in row {
                f.write_char(cell.symbol())?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
