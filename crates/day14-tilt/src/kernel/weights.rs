use super::number::Number;
use super::token::{Token, is_loss};
use crate::Platform;

/// Gives a rock's *weight*, its part of the load, which is how many rows it is from the south edge.
#[derive(Clone, Copy)]
pub struct Weights {
    /// Just over `2^shift / row_len`: a product and a shift divide any index exactly, and
    /// vectorise.
    reciprocal: u32,
    shift: u32,
    /// The row of the cubes below the board, where those above it are row 0.
    south_edge: i64,
}

impl Weights {
    pub fn new(platform: &Platform) -> Self {
        // `2^shift` is the first power of two above `cells * row_len`. Rounding the reciprocal up
        // adds at most `cells / 2^shift` to a quotient. That is under `1 / row_len`, and too little
        // to reach the next row. The reciprocal is at most `2 * cells + 1`, so it fits.
        let shift = (platform.cells.len() as u64 * platform.row_len as u64).ilog2() + 1;
        let reciprocal = ((1 << shift) / platform.row_len as u64 + 1) as u32;
        Self { reciprocal, shift, south_edge: platform.height() as i64 + 1 }
    }

    /// This is `cell / row_len`.
    fn row(self, cell: u32) -> i64 {
        ((u64::from(self.reciprocal) * u64::from(cell)) >> self.shift) as i64
    }

    /// The load of the `rocks` in these cells.
    pub fn load<N: Number>(self, rocks: &[N]) -> i64 {
        let sum_of_rows: i64 = rocks.iter().map(|rock| self.row(rock.entry())).sum();
        rocks.len() as i64 * self.south_edge - sum_of_rows
    }

    /// What a whole list of changes does to the load.
    pub fn total_effect(self, changes: &[u32]) -> i64 {
        let mut total = 0;
        for &[lost, gained] in changes.as_chunks().0 {
            // Rows count from the north, so a move to a smaller row number adds to the load.
            total += self.row(lost) - self.row(gained);
        }
        total
    }

    /// What one token's change at `cell` does to the load.
    pub fn effect(self, token: Token, cell: u32) -> i64 {
        let weight = self.south_edge - self.row(cell);
        if is_loss(token) { -weight } else { weight }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_CELLS;

    #[test]
    fn rows_are_exact_at_both_ends_on_the_largest_boards() {
        for width in [1, 2, 6, 2047, 2048, MAX_CELLS / 3, MAX_CELLS] {
            let (row_len, height) = (width + 1, MAX_CELLS / width);
            let cells = vec![crate::platform::Cell::Open; row_len * (height + 2)];
            let weights = Weights::new(&Platform { row_len, cells });
            for row in 1..=height {
                let ends =
                    [row * row_len, row * row_len + width].map(|cell| weights.row(cell as u32));
                assert_eq!(ends, [row as i64; 2]);
            }
        }
    }
}
