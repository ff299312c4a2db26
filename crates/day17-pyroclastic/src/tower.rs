//! The bit-packed tower, and the log of where each rock landed.
//!
//! The time goes on the chain from one rock's landing to the next rock's fall. To keep it short:
//! - **The top eight rows stay in a register.** They are written out, and seldom read back.
//! - **A rock falls through those rows with no branch**: see [`fall`](crate::fall).
//! - **Two shapes test the top row first.** They mostly stop there, so that branch is predicted,
//!   and the next rock need not wait.
//! - **The five shapes are unrolled**, so that their cells and sizes are constants.
//! - **The jets wrap once in five rocks**, and the caller looks for a repeat far less often.

use std::fmt;

use crate::fall::Rock;
use crate::rows::{Rows, WINDOW};
use crate::shape::{SHAPES, Shape};
use crate::{Error, Jets, View};

/// The most rocks a tower holds. It keeps the log in 512 MB, and its numbers in 32 bits.
const MAX_ROCKS: usize = 64_000_000;

/// A stride ends where the jets pass a multiple of this, or wrap round. Two laps of a cycle
/// then end their strides at the same places, which strides of equal length would not.
const STRIDE_JETS: usize = 512;

/// The chamber with its settled rocks. It prints in the puzzle's notation.
#[derive(Clone, Debug)]
pub struct Tower {
    pub(crate) jets: Jets,
    pub(crate) rows: Rows,
    pub(crate) top: Top,
    pub(crate) landings: Vec<Landing>,
    /// The rows that rocks have fallen through far from the top: the work done.
    pub(crate) deep_drops: u64,
    /// No rock has landed further than this below the top.
    pub(crate) deepest: usize,
}

/// All that a rock needs, unless it falls far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Top {
    pub window: u64,
    pub height: usize,
    pub jet: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    /// Eight times the row, plus the column.
    corner: u32,
    height: u32,
}

impl Landing {
    pub fn row(self) -> usize {
        self.corner as usize / 8
    }

    pub fn column(self) -> usize {
        self.corner as usize % 8
    }
}

impl Tower {
    /// An empty chamber.
    pub fn new(jets: Jets) -> Self {
        let rows = Rows::new();
        let top = Top { window: rows.window(0), height: 0, jet: 0 };
        Self { jets, rows, top, landings: Vec::with_capacity(4096), deep_drops: 0, deepest: WINDOW }
    }

    /// The number of rocks dropped.
    pub fn rocks(&self) -> u64 {
        self.landings.len() as u64
    }

    /// The number of rows up to the highest rock.
    pub fn height(&self) -> u64 {
        self.top.height as u64
    }

    /// Drops the next rock until it comes to rest.
    ///
    /// # Errors
    /// [`Error::OutOfReach`] after 64 million rocks. A [`Solver`](crate::Solver) goes further.
    pub fn drop_rock(&mut self) -> Result<(), Error> {
        if self.is_full() {
            return Err(Error::OutOfReach { asked: self.rocks() + 1, reached: self.rocks() });
        }
        self.rows.make_room(self.top.height);
        self.top = self.drop(Shape::of(self.rocks()), self.top);
        self.top.jet = self.jets.wrap(self.top.jet);
        Ok(())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.landings.len() >= MAX_ROCKS
    }

    /// The height after a number of rocks that have been dropped.
    pub(crate) fn height_at(&self, rocks: usize) -> usize {
        rocks.checked_sub(1).map_or(0, |last| self.landings[last].height as usize)
    }

    /// Drops some whole rounds of five rocks.
    pub(crate) fn stride(&mut self) {
        let mut top = self.top;
        let end = (top.jet + 1).next_multiple_of(STRIDE_JETS).min(self.jets.period());
        loop {
            let before = top.jet;
            self.rows.make_room(top.height);
            top = self.drop(&SHAPES[0], top);
            top = self.drop(&SHAPES[1], top);
            top = self.drop(&SHAPES[2], top);
            top = self.drop(&SHAPES[3], top);
            top = self.drop(&SHAPES[4], top);
            if top.jet >= end || top.jet <= before {
                break;
            }
        }
        self.top = Top { jet: self.jets.wrap(top.jet), ..top };
    }

    #[inline(always)]
    fn drop(&mut self, shape: &Shape, top: Top) -> Top {
        let pushes = self.jets.pushes();
        let mut rock = Rock::enter(shape, top.height, pushes, top.jet);
        let blocked = shape.blocked(|up| top.window << (8 * up));
        if shape.perches && blocked >> rock.column & 1 == 1 {
            self.land_in_window(shape, top, rock)
        } else if rock.descend(blocked, pushes, WINDOW) {
            self.land_in_window(shape, top, rock)
        } else {
            self.fall_far(shape, top, rock)
        }
    }

    #[inline(always)]
    fn land_in_window(&mut self, shape: &Shape, top: Top, rock: Rock) -> Top {
        let depth = top.height - rock.row;
        let (gain, cover) =
            (shape.height.saturating_sub(depth), depth.saturating_sub(shape.height));
        let window = top.window << (8 * gain) | shape.top_down() << (8 * cover + rock.column);
        let height = top.height + gain;
        self.rows.set_window(height, window);
        self.log(rock, height);
        Top { window, height, jet: rock.jet }
    }

    #[inline(always)]
    fn fall_far(&mut self, shape: &Shape, top: Top, mut rock: Rock) -> Top {
        self.rows.fall(shape, &mut rock, &self.jets, 0);
        self.rows.settle(shape, rock);
        self.log(rock, top.height);
        let depth = top.height - rock.row;
        self.deep_drops += depth as u64;
        self.deepest = self.deepest.max(depth);
        // Reading the window back would wait on the stores just made.
        let cells =
            (shape.top_down() << rock.column).unbounded_shl(8 * (depth - shape.height) as u32);
        Top { window: top.window | cells, height: top.height, jet: rock.jet }
    }

    #[inline(always)]
    fn log(&mut self, rock: Rock, height: usize) {
        self.landings
            .push(Landing { corner: (8 * rock.row + rock.column) as u32, height: height as u32 });
    }
}

impl fmt::Display for Tower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.top.height;
        View { rows: self.rows.below(height, height).to_vec(), hidden: 0 }.fmt(f)
    }
}
