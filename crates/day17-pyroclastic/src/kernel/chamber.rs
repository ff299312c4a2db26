//! Drops one rock, as fast as it can be done.
//!
//! - **The top slab stays in a register.** It is written out, and seldom read back.
//! - **A rock falls with no branch** for as many rows as its shape usually needs: see
//!   [`rock`](super::rock).
//! - **Two shapes test the top row first.** They mostly stop there, so that branch is predicted,
//!   and the next rock need not wait for them.
//! - **Everything is inlined**, so that a caller who names the shape gets its cells as constants.

use super::log::Entry;
use super::rock::{FREE_PUSHES, Rock};
use super::rows::{Rows, SLAB};
use super::shape::Shape;
use crate::Jets;

/// What a rock falls through.
#[derive(Clone, Debug)]
pub struct Chamber {
    pub jets: Jets,
    pub rows: Rows,
    /// The sum of the depths of the rocks that fell beyond their shape's reach.
    pub far_falls: u64,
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
        Self { jets, rows: Rows::new(), far_falls: 0, deepest: SLAB }
    }

    /// The caller makes room in the rows, and wraps the jet at least once a round.
    #[inline(always)]
    pub fn drop(&mut self, shape: &Shape, top: Top, entry: &mut Entry) -> Top {
        let ahead = self.jets.ahead::<{ FREE_PUSHES + SLAB }>(top.jet);
        let mut rock = Rock::enter(shape, top.height, ahead[0], top.jet);
        let blocked = shape.blocked(|up| top.slab << (8 * up));
        if shape.perches && blocked >> rock.column & 1 == 1 {
            // A call of its own, in which the depth is a constant.
            return self.land_near(shape, top, rock, entry);
        }
        if rock.descend(blocked, *ahead.last_chunk().expect("a slab's jets"), shape.reach) {
            self.land_near(shape, top, rock, entry)
        } else {
            self.fall_far(shape, top, rock, entry)
        }
    }

    #[inline(always)]
    fn land_near(&mut self, shape: &Shape, top: Top, rock: Rock, entry: &mut Entry) -> Top {
        let depth = top.height - rock.row;
        let (gain, cover) =
            (shape.height.saturating_sub(depth), depth.saturating_sub(shape.height));
        let slab = top.slab << (8 * gain) | shape.top_down() << (8 * cover + rock.column);
        let height = top.height + gain;
        self.rows.set_slab(height, slab);
        *entry = Entry::new(rock.row, rock.column, height);
        Top { slab, height, jet: rock.jet }
    }

    /// A shape's reach is at least its height, so this adds no row.
    #[inline(always)]
    fn fall_far(&mut self, shape: &Shape, top: Top, mut rock: Rock, entry: &mut Entry) -> Top {
        while !self.rows.descend(shape, &mut rock, &self.jets, SLAB) {}
        self.rows.settle(shape, rock);
        *entry = Entry::new(rock.row, rock.column, top.height);
        let depth = top.height - rock.row;
        self.far_falls += depth as u64;
        self.deepest = self.deepest.max(depth);
        // Reading the slab back would wait for the stores just made.
        let cells =
            (shape.top_down() << rock.column).unbounded_shl(8 * (depth - shape.height) as u32);
        Top { slab: top.slab | cells, height: top.height, jet: rock.jet }
    }
}
