//! Drops one rock, as fast as it can be done.
//!
//! - **The top slab stays in a register.** It is written out, and seldom read back.
//! - **A rock falls with no branch** for as many rows as its shape usually needs: see
//!   [`rock`](super::rock). Only a rock that is still falling then tries the rest of the slab.
//! - **Two shapes test the top row first.** They mostly stop there, so that branch is predicted,
//!   and the next rock need not wait for them.
//! - **Everything is inlined**, so that a caller who names the shape gets its cells as constants.

use super::log::Entry;
use super::rock::Rock;
use super::rows::Rows;
use super::shape::{FREE_PUSHES, SLAB, Shape};
use crate::Jets;

/// A rock that gets this deep may have thousands of rows to go.
const SHAFT_DEPTH: usize = 64;

/// What a rock falls through.
#[derive(Clone, Debug)]
pub struct Chamber {
    pub jets: Jets,
    pub rows: Rows,
    /// No rock has had a greater depth.
    pub deepest: usize,
}

/// All that a rock needs, unless it falls far.
#[derive(Clone, Copy, Debug)]
pub struct Top {
    pub slab: u64,
    pub height: usize,
    pub jet: usize,
}

impl Chamber {
    pub fn new(jets: Jets) -> Self {
        Self { jets, rows: Rows::new(), deepest: SLAB }
    }

    /// Drops one rock, records it in `entry`, and returns the new top.
    ///
    /// The caller makes room in the rows, and wraps the jet at least once a round. The three calls
    /// of `land_near` are kept apart, so that each is compiled for the depths that it can meet.
    #[inline(always)]
    pub fn drop_rock(&mut self, shape: &Shape, top: Top, entry: &mut Entry) -> Top {
        let jets = self.jets.ahead::<{ FREE_PUSHES + SLAB }>(top.jet);
        let jets_above_the_tower = *jets.first_chunk().expect("four jets");
        let mut rock = Rock::enter(shape, top.height, top.jet, jets_above_the_tower);
        let top_row = top.slab as u8;
        if shape.perches && shape.base(rock.column) & top_row != 0 {
            return self.land_near(shape, top, rock, entry);
        }
        // The rows above the tower are empty, so the slab `up` rows higher is the top slab lowered.
        let blocked = shape.blocked(|up| lowered(top.slab, up));
        let jets_in_the_slab = *jets.last_chunk().expect("a slab's jets");
        let has_landed = rock.descend(blocked, jets_in_the_slab, 0..shape.reach);
        if has_landed {
            return self.land_near(shape, top, rock, entry);
        }
        if shape.reach < SLAB && rock.descend(blocked, jets_in_the_slab, shape.reach..SLAB) {
            return self.land_near(shape, top, rock, entry);
        }
        self.fall_far(shape, top, rock, entry)
    }

    /// Settles a rock that has landed within the top slab.
    #[inline(always)]
    fn land_near(&mut self, shape: &Shape, top: Top, rock: Rock, entry: &mut Entry) -> Top {
        let depth = top.height - rock.row;
        let rows_added = shape.height.saturating_sub(depth);
        let rows_above_rock = depth.saturating_sub(shape.height);
        let rock_cells = shape.top_down() << rock.column;
        let slab = lowered(top.slab, rows_added) | lowered(rock_cells, rows_above_rock);
        let height = top.height + rows_added;
        self.rows.set_slab(height, slab);
        *entry = Entry::new(rock.row, rock.column, height);
        Top { slab, height, jet: rock.jet }
    }

    /// Finishes the fall of a rock whose corner has passed the top slab. It adds no row.
    #[inline(always)]
    fn fall_far(&mut self, shape: &Shape, top: Top, mut rock: Rock, entry: &mut Entry) -> Top {
        // A slab at a time until it lands. Deep in a shaft, `fall` is quicker for the rest.
        while !self.rows.descend(shape, &mut rock, &self.jets, SLAB) {
            if top.height - rock.row > SHAFT_DEPTH {
                rock = self.rows.fall(shape, rock, &self.jets, 0);
                break;
            }
        }
        self.rows.settle(shape, rock);
        *entry = Entry::new(rock.row, rock.column, top.height);
        let depth = top.height - rock.row;
        self.deepest = self.deepest.max(depth);
        // Reading the top slab back just after `settle` would stall the processor.
        let slab = top.slab | part_in_top_slab(shape, rock.column, depth);
        Top { slab, height: top.height, jet: rock.jet }
    }
}

/// The cells that a rock at this `depth` has in the top slab, which may be none.
#[inline(always)]
fn part_in_top_slab(shape: &Shape, column: usize, depth: usize) -> u64 {
    let rows_above_rock = (depth - shape.height) as u32;
    // As `lowered` does, but by any number of rows.
    (shape.top_down() << column).unbounded_shl(8 * rows_above_rock)
}

/// The cells of a slab moved down by some `rows`, with empty rows above them.
#[inline(always)]
fn lowered(slab: u64, rows: usize) -> u64 {
    slab << (8 * rows)
}
