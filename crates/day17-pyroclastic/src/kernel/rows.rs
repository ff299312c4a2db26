//! The settled cells, a byte a row.

use crate::Jets;
use crate::kernel::rock::Rock;
use crate::kernel::shape::Shape;

/// The rows in a `u64`.
pub const WINDOW: usize = 8;
/// The floor is this many full rows, so that no window reaches below it.
const FLOOR: usize = WINDOW;
const FULL: u8 = 0b1111_1110;

#[derive(Clone, Debug)]
pub struct Rows(Vec<u8>);

impl Rows {
    pub fn new() -> Self {
        let mut rows = Vec::with_capacity(4096);
        rows.extend([FULL; FLOOR]);
        Self(rows)
    }

    /// Makes room for more `rocks` on a tower of this `height`.
    pub fn make_room(&mut self, height: usize, rocks: usize) {
        self.0.resize(self.0.len().max(FLOOR + height + 4 * rocks), 0);
    }

    /// The `depth` rows below `height`, lowest first. They may take in the floor.
    pub fn below(&self, height: usize, depth: usize) -> &[u8] {
        &self.0[FLOOR + height - depth..FLOOR + height]
    }

    /// The eight rows below `height`, with the highest in the lowest byte.
    #[inline(always)]
    pub fn window(&self, height: usize) -> u64 {
        u64::from_be_bytes(*self.below(height, WINDOW).first_chunk().expect("eight rows"))
    }

    #[inline(always)]
    pub fn set_window(&mut self, height: usize, window: u64) {
        self.0[FLOOR + height - WINDOW..FLOOR + height].copy_from_slice(&window.to_be_bytes());
    }

    #[inline(always)]
    pub fn settle(&mut self, shape: &Shape, rock: Rock) {
        for (row, cells) in self.0[FLOOR + rock.row..].iter_mut().zip(&shape.rows[..shape.height]) {
            *row |= cells << rock.column;
        }
    }

    /// [`Rock::descend`], at any depth.
    #[inline(always)]
    pub fn descend(&self, shape: &Shape, rock: &mut Rock, jets: &Jets, rows: usize) -> bool {
        rock.jet = jets.wrap(rock.jet);
        rock.descend(shape.blocked(|up| self.window(rock.row + up)), jets.eight(rock.jet), rows)
    }

    /// Lets `rock` fall until it lands, but no lower than row `lowest`.
    pub fn fall(&self, shape: &Shape, rock: &mut Rock, jets: &Jets, lowest: usize) {
        while rock.row >= lowest + WINDOW && !self.descend(shape, rock, jets, WINDOW) {}
        while rock.row > lowest && !self.descend(shape, rock, jets, 1) {}
    }
}
