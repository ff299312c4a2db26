//! The tower, with a log of where each rock landed.

use std::fmt;

use crate::kernel::chamber::{Chamber, Landing, Top};
use crate::kernel::shape::{SHAPES, Shape};
use crate::{Error, Jets, View};

/// The most rocks a tower holds. It keeps the log within 512 MiB, and its numbers in 32 bits.
pub const MAX_ROCKS: usize = 64_000_000;

/// A stride ends where the jets pass a multiple of this, or wrap round. Two laps of a cycle
/// then end their strides at the same places, which strides of equal length would not.
const STRIDE_JETS: usize = 512;

/// The chamber with its settled rocks. It prints in the puzzle's notation.
#[derive(Clone, Debug)]
pub struct Tower {
    pub(crate) chamber: Chamber,
    pub(crate) top: Top,
    pub(crate) landings: Vec<Landing>,
}

impl Tower {
    /// An empty chamber.
    pub fn new(jets: Jets) -> Self {
        let chamber = Chamber::new(jets);
        let top = Top { window: chamber.rows.window(0), height: 0, jet: 0 };
        Self { chamber, top, landings: Vec::with_capacity(4096) }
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
    /// [`Error::TowerFull`] after 64 million rocks. A [`Solver`](crate::Solver) goes further.
    pub fn drop_rock(&mut self) -> Result<(), Error> {
        if self.is_full() {
            return Err(Error::TowerFull);
        }
        let mut landing = Landing::default();
        self.chamber.rows.make_room(self.top.height, 1);
        let top = self.chamber.drop(Shape::of(self.rocks()), self.top, &mut landing);
        self.top = Top { jet: self.chamber.jets.wrap(top.jet), ..top };
        self.landings.push(landing);
        Ok(())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.landings.len() >= MAX_ROCKS
    }

    /// The height after a number of rocks that have been dropped.
    pub(crate) fn height_at(&self, rocks: usize) -> usize {
        rocks.checked_sub(1).map_or(0, |last| self.landings[last].height())
    }

    /// Drops some whole rounds of five rocks, after a whole number of them.
    pub(crate) fn stride(&mut self) {
        let (chamber, mut top) = (&mut self.chamber, self.top);
        let end = (top.jet + 1).next_multiple_of(STRIDE_JETS).min(chamber.jets.period());
        // A round takes at least 20 jets. Room for all of them up front keeps calls out of the loop.
        let (mut rocks, most) = (self.landings.len(), 5 * (end - top.jet).div_ceil(20));
        chamber.rows.make_room(top.height, most);
        self.landings.resize(rocks + most, Landing::default());
        for log in self.landings[rocks..].as_chunks_mut::<5>().0 {
            top = chamber.drop(&SHAPES[0], top, &mut log[0]);
            top = chamber.drop(&SHAPES[1], top, &mut log[1]);
            top = chamber.drop(&SHAPES[2], top, &mut log[2]);
            top = chamber.drop(&SHAPES[3], top, &mut log[3]);
            top = chamber.drop(&SHAPES[4], top, &mut log[4]);
            rocks += 5;
            if top.jet >= end {
                break;
            }
        }
        self.landings.truncate(rocks);
        self.top = Top { jet: chamber.jets.wrap(top.jet), ..top };
    }
}

impl fmt::Display for Tower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.top.height;
        View { rows: self.chamber.rows.below(height, height).to_vec(), hidden: 0 }.fmt(f)
    }
}
