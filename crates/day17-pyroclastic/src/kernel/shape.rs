//! The five rocks, as bits.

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
    pub(super) height: usize,
    /// The columns that the walls rule out, and bit 0.
    walls: u8,
    /// The column after the four pushes above the tower, by those pushes as bits.
    pub(super) entries: [u8; 16],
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
        let mut rows = [0_u8; 4];
        let mut cell = 0;
        while cell < cells.len() {
            let (right, up) = cells[cell];
            rows[up] |= 1 << right;
            cell += 1;
        }
        // The highest bit set is in the top row, and every shape is widest in its lowest two.
        let height = u32::from_le_bytes(rows).ilog2() as usize / 8 + 1;
        let furthest_right = (rows[0] | rows[1]).ilog2() as usize;
        // The chamber's columns are 1 to 7.
        let last_column = 7 - furthest_right;
        // Every column after the last, and bit 0.
        let walls = 0xfe << last_column | 1;

        // Each set of four pushes is a number, with the first in bit 0 and a 1 for right.
        let mut entries = [0; 16];
        let mut pushes = 0;
        while pushes < entries.len() {
            let (mut column, mut push) = (START_COLUMN, 0);
            while push < 4 {
                let right = pushes >> push & 1 == 1;
                let moves_right = right && column < last_column;
                let moves_left = !right && column > 1;
                column += moves_right as usize;
                column -= moves_left as usize;
                push += 1;
            }
            entries[pushes] = column as u8;
            pushes += 1;
        }
        Self { cells, rows, height, walls, entries, perches: false, reach }
    }

    const fn perching(self) -> Self {
        Self { perches: true, ..self }
    }

    /// The shape of the rock with this number, counting from 0.
    pub fn of(rock: usize) -> &'static Self {
        &SHAPES[rock % SHAPES.len()]
    }

    pub fn height(&self) -> usize {
        self.height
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

    /// Where the corner cannot be, in each row of a slab. `slab(up)` gives the cells `up` rows
    /// higher than that slab. Bits that a shift carries across bytes land on walls.
    #[inline(always)]
    pub(super) fn blocked(&self, slab: impl Fn(usize) -> u64) -> u64 {
        let mut blocked = u64::from(self.walls) * EACH_ROW;
        for &(right, up) in &self.cells {
            blocked |= slab(up) >> right;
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
