//! The settled cells, a byte a row.

use super::rock::Rock;
use super::shape::Shape;
use crate::{Jets, WIDTH};

/// The rows in a slab.
pub const SLAB: usize = 8;
/// The floor is this many full rows, so that no slab reaches below it.
const FLOOR: usize = SLAB;
const FULL: u8 = 0b1111_1110;

#[derive(Clone, Debug)]
pub struct Rows(Vec<u8>);

impl Rows {
    pub(super) fn new() -> Self {
        let mut rows = Vec::with_capacity(4096);
        rows.extend([FULL; FLOOR]);
        Self(rows)
    }

    /// Makes room for more `rocks` on a tower of this `height`.
    pub fn make_room(&mut self, height: usize, rocks: usize) {
        self.0.resize(self.0.len().max(FLOOR + height + Shape::TALLEST * rocks), 0);
    }

    /// The `depth` rows below `height`, lowest first. They may take in the floor.
    pub fn below(&self, height: usize, depth: usize) -> &[u8] {
        &self.0[FLOOR + height - depth..FLOOR + height]
    }

    /// Whether each cell of a row is filled, from the left.
    pub(super) fn cells(&self, row: usize) -> [bool; WIDTH] {
        std::array::from_fn(|cell| self.0[FLOOR + row] >> (cell + 1) & 1 == 1)
    }

    /// The slab below `height`, with the highest in the lowest byte.
    #[inline(always)]
    pub(super) fn slab(&self, height: usize) -> u64 {
        u64::from_be_bytes(*self.below(height, SLAB).first_chunk().expect("eight rows"))
    }

    #[inline(always)]
    pub(super) fn set_slab(&mut self, height: usize, slab: u64) {
        self.0[FLOOR + height - SLAB..FLOOR + height].copy_from_slice(&slab.to_be_bytes());
    }

    #[inline(always)]
    pub fn settle(&mut self, shape: &Shape, rock: Rock) {
        for (row, cells) in self.0[FLOOR + rock.row..].iter_mut().zip(shape.rows(rock.column)) {
            *row |= cells;
        }
    }

    /// [`Rock::descend`], at any depth.
    #[inline(always)]
    pub(super) fn descend(&self, shape: &Shape, rock: &mut Rock, jets: &Jets, rows: usize) -> bool {
        rock.jet = jets.wrap(rock.jet);
        rock.descend(shape.blocked(|up| self.slab(rock.row + up)), *jets.ahead(rock.jet), rows)
    }

    /// Lets `rock` fall until it lands, but no lower than row `lowest`.
    pub fn fall(&self, shape: &Shape, rock: &mut Rock, jets: &Jets, lowest: usize) {
        while rock.row >= lowest + SLAB && !self.descend(shape, rock, jets, SLAB) {}
        while rock.row > lowest && !self.descend(shape, rock, jets, 1) {}
    }
}
