//! Drops one rock, as fast as it can be done.
//!
//! The plain method moves a rock cell by cell through a grid. Here a row is a byte, and the time
//! goes on the chain from one rock's landing to the next rock's. To keep that short:
//! - **The top eight rows stay in a register.** They are written out, and seldom read back.
//! - **A rock falls with no branch** for as many rows as its shape usually needs: see
//!   [`fall`](crate::kernel::rock).
//! - **Two shapes test the top row first.** They mostly stop there, so that branch is predicted,
//!   and the next rock need not wait for them.
//! - **Everything is inlined**, so that a caller who names the shape gets its cells as constants.

use crate::Jets;
use crate::kernel::rock::Rock;
use crate::kernel::rows::{Rows, WINDOW};
use crate::kernel::shape::Shape;

/// What a rock falls through.
#[derive(Clone, Debug)]
pub struct Chamber {
    pub jets: Jets,
    pub rows: Rows,
    /// The rows fallen by rocks that went beyond their shape's reach, since this was last taken.
    pub deep_drops: u64,
    /// No rock has landed further than this below the top.
    pub deepest: usize,
}

/// All that a rock needs, unless it falls far.
#[derive(Clone, Copy, Debug)]
pub struct Top {
    /// The highest row is in the lowest byte.
    pub window: u64,
    pub height: usize,
    pub jet: usize,
}

/// Where a rock came to rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landing {
    /// Eight times the row, plus the column.
    corner: u32,
    height: u32,
}

impl Landing {
    pub fn new(rock: Rock, height: usize) -> Self {
        Self { corner: (8 * rock.row + rock.column) as u32, height: height as u32 }
    }

    pub fn row(self) -> usize {
        self.corner as usize / 8
    }

    pub fn column(self) -> usize {
        self.corner as usize % 8
    }

    /// The tower's height afterwards.
    pub fn height(self) -> usize {
        self.height as usize
    }
}

impl Chamber {
    pub fn new(jets: Jets) -> Self {
        Self { jets, rows: Rows::new(), deep_drops: 0, deepest: WINDOW }
    }

    /// The caller makes room in the rows, and wraps the jet at least once in five rocks.
    #[inline(always)]
    pub fn drop(&mut self, shape: &Shape, top: Top, log: &mut Landing) -> Top {
        let (four, pushes) = self.jets.twelve(top.jet);
        let mut rock = Rock::enter(shape, top.height, four, top.jet);
        let blocked = shape.blocked(|up| top.window << (8 * up));
        if shape.perches && blocked >> rock.column & 1 == 1 {
            // A call of its own, in which the depth is a constant.
            return self.land_near(shape, top, rock, log);
        }
        if rock.descend(blocked, pushes, shape.reach) {
            self.land_near(shape, top, rock, log)
        } else {
            self.fall_far(shape, top, rock, log)
        }
    }

    #[inline(always)]
    fn land_near(&mut self, shape: &Shape, top: Top, rock: Rock, log: &mut Landing) -> Top {
        let depth = top.height - rock.row;
        let (gain, cover) =
            (shape.height.saturating_sub(depth), depth.saturating_sub(shape.height));
        let window = top.window << (8 * gain) | shape.top_down() << (8 * cover + rock.column);
        let height = top.height + gain;
        self.rows.set_window(height, window);
        *log = Landing::new(rock, height);
        Top { window, height, jet: rock.jet }
    }

    /// A shape's reach is at least its height, so this adds no row.
    #[inline(always)]
    fn fall_far(&mut self, shape: &Shape, top: Top, mut rock: Rock, log: &mut Landing) -> Top {
        while !self.rows.descend(shape, &mut rock, &self.jets, WINDOW) {}
        self.rows.settle(shape, rock);
        *log = Landing::new(rock, top.height);
        let depth = top.height - rock.row;
        self.deep_drops += depth as u64;
        self.deepest = self.deepest.max(depth);
        // Reading the window back would wait for the stores just made.
        let cells =
            (shape.top_down() << rock.column).unbounded_shl(8 * (depth - shape.height) as u32);
        Top { window: top.window | cells, height: top.height, jet: rock.jet }
    }
}
