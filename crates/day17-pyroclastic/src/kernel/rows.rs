//! The settled cells, a byte a row, and long falls through them.

use std::ops::Range;

use super::rock::Rock;
use super::shape::{SLAB, Shape};
use super::stretches::{SPAN, STRETCH, Stretches};
use crate::{Jets, WIDTH};

/// The floor is this many full rows, so that no slab reaches below it.
const FLOOR: usize = SLAB;
const FULL: u8 = 0b1111_1110;

#[derive(Clone, Debug)]
pub struct Rows {
    bytes: Vec<u8>,
    stretches: Stretches,
    work: u64,
}

impl Rows {
    pub(super) fn new() -> Self {
        let mut bytes = Vec::with_capacity(4096);
        bytes.extend([FULL; FLOOR]);
        Self { bytes, stretches: Stretches::default(), work: 0 }
    }

    /// Makes room for more `rocks` on a tower of this `height`.
    pub fn make_room(&mut self, height: usize, rocks: usize) {
        self.bytes.resize(self.bytes.len().max(FLOOR + height + Shape::TALLEST * rocks), 0);
    }

    /// What falls through these rows have cost so far, in rows followed.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The `depth` rows below `height`, lowest first. They may take in the floor.
    pub fn below(&self, height: usize, depth: usize) -> &[u8] {
        &self.bytes[FLOOR + height - depth..FLOOR + height]
    }

    /// Whether each cell of a row is filled, from the left.
    pub(super) fn cells(&self, row: usize) -> [bool; WIDTH] {
        // Bit 0 is unused, so the cells start at bit 1.
        std::array::from_fn(|cell| self.bytes[FLOOR + row] >> (cell + 1) & 1 == 1)
    }

    /// The slab below `height`, with the highest row in the lowest byte.
    #[inline(always)]
    pub(super) fn slab(&self, height: usize) -> u64 {
        u64::from_be_bytes(*self.bytes[slab_below(height)].first_chunk().expect("eight rows"))
    }

    /// Overwrites the slab below `height`. Unless that is the top slab, a long fall may have met
    /// it, so the caller must tell the stretches.
    #[inline(always)]
    pub(super) fn set_slab(&mut self, height: usize, slab: u64) {
        self.bytes[slab_below(height)].copy_from_slice(&slab.to_be_bytes());
    }

    /// Adds a rock at any depth.
    #[inline(always)]
    pub fn settle(&mut self, shape: &Shape, rock: Rock) {
        let top = rock.row + shape.height;
        self.set_slab(top, self.slab(top) | shape.top_down() << rock.column);
        self.stretches.forget(rock.row..top);
    }

    /// [`Rock::descend`], at any depth.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        shape: &Shape,
        rock: &mut Rock,
        jets: &Jets,
        rows: usize,
    ) -> bool {
        self.work += rows as u64;
        rock.jet = jets.wrap(rock.jet);
        let blocked = shape.blocked(|up| self.slab(rock.row + up));
        rock.descend(blocked, *jets.ahead(rock.jet), 0..rows)
    }

    /// Lets `rock` fall until it lands, but no lower than row `lowest`.
    pub fn fall(&mut self, shape: &Shape, mut rock: Rock, jets: &Jets, lowest: usize) -> Rock {
        while rock.row > lowest {
            // The lowest row of the stretch that the rock falls into next.
            let bottom = (rock.row - 1) / STRETCH * STRETCH;
            let has_whole_stretch_ahead = bottom >= lowest && rock.row == bottom + STRETCH;
            let landed = if has_whole_stretch_ahead {
                self.cross(shape, &mut rock, jets)
            } else {
                self.follow(shape, &mut rock, jets, bottom.max(lowest))
            };
            if landed {
                break;
            }
        }
        Rock { jet: jets.wrap(rock.jet), ..rock }
    }

    /// Takes `rock` through a whole stretch. Says whether it landed on the way.
    fn cross(&mut self, shape: &Shape, rock: &mut Rock, jets: &Jets) -> bool {
        rock.jet = jets.wrap(rock.jet);
        let bottom = rock.row - STRETCH;
        let rows = &self.bytes[FLOOR + bottom..][..SPAN];
        let crossing = self.stretches.crossing(shape, *rock, rows, jets, &mut self.work);
        if let Some(column) = self.stretches.exit(crossing) {
            *rock = Rock { row: bottom, column, jet: rock.jet + STRETCH };
            return false;
        }
        let has_landed = self.follow(shape, rock, jets, bottom);
        if !has_landed {
            self.stretches.remember(crossing, rock.column);
        }
        has_landed
    }

    /// Takes `rock` through every row down to `lowest`. Says whether it landed on the way.
    fn follow(&mut self, shape: &Shape, rock: &mut Rock, jets: &Jets, lowest: usize) -> bool {
        let rows = rock.row - lowest;
        for _ in 0..rows / SLAB {
            if self.descend(shape, rock, jets, SLAB) {
                return true;
            }
        }
        for _ in 0..rows % SLAB {
            if self.descend(shape, rock, jets, 1) {
                return true;
            }
        }
        false
    }
}

/// The indices of the bytes of the slab below `height`.
#[inline(always)]
fn slab_below(height: usize) -> Range<usize> {
    // Seeing that it fits in 32 bits, the compiler drops its check for overflow.
    let end = FLOOR + height as u32 as usize;
    end - SLAB..end
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    /// An empty chamber is crossed, and then crossed again with a rock stuck in the way.
    #[test]
    fn a_rock_at_the_edge_of_a_stretch_changes_the_way_through_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let jets: Jets = "<<>>><><<".parse().unwrap();
        for (row, _) in iproduct!(2 * STRETCH - 6..2 * STRETCH + 6, 0..200) {
            let mut any_rock = |row| {
                let rock = Rock { row, column: rng.usize(1..=4), jet: rng.usize(..9) };
                (Shape::of(rng.usize(..5)), rock)
            };
            let ((shape, rock), stuck) = (any_rock(4 * STRETCH), any_rock(row));
            let mut rows = Rows::new();
            rows.make_room(rock.row, 1);
            assert_eq!(rows.fall(shape, rock, &jets, 0).row, 0);
            rows.settle(stuck.0, stuck.1);

            let (lowest, mut followed) = (rng.usize(..3 * STRETCH), rock);
            rows.follow(shape, &mut followed, &jets, lowest);
            followed.jet = jets.wrap(followed.jet);
            assert_eq!(rows.fall(shape, rock, &jets, lowest), followed);
        }
    }
}
