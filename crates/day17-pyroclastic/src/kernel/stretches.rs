//! Remembers how rocks got through long stretches of a shaft.
//!
//! In a bottomless tower nearly all the time goes on rocks that fall thousands of rows. But such a
//! shaft is built by repetitive jets, so rock after rock meets the same rows under the same jets.
//! The tower is therefore cut into *stretches* of equal length. The first rock to make a crossing
//! is followed row by row, and later ones look up the column in which it came out.
//!
//! To make that look-up quick, equal runs of rows or of jets get equal *names*, which are numbers.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::rock::Rock;
use super::shape::Shape;
use crate::Jets;

/// The rows in a stretch.
pub const STRETCH: usize = 256;
/// The rows that a rock may touch as it crosses one.
pub const SPAN: usize = STRETCH + Shape::TALLEST;

/// Everything is forgotten when there are this many entries, which bounds the memory.
const MAX_ENTRIES: usize = 200_000;

/// What a look-up and a naming cost, in the rows that a rock could be followed through meanwhile.
const LOOK_UP_WORK: u64 = 8;
const NAMING_WORK: u64 = 128;

type Name = u32;

/// All that decides a rock's way through a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crossing {
    /// The rock's cells as it enters, which tell its shape and column.
    rock: u32,
    rows: Name,
    jets: Name,
}

#[derive(Clone, Debug, Default)]
pub struct Stretches {
    names: FxHashMap<Box<[u8]>, Name>,
    /// The name of each stretch's rows, if it has been asked for since they last changed.
    name_by_stretch: Vec<Option<Name>>,
    /// The name of the run of jets that starts at a jet.
    name_by_jet: FxHashMap<usize, Name>,
    exits: FxHashMap<Crossing, u8>,
}

impl Stretches {
    /// The crossing that `rock` is about to make, from the top of the stretch with these `rows`.
    /// Its cost is added to `work`.
    pub fn crossing(
        &mut self,
        shape: &Shape,
        rock: Rock,
        rows: &[u8],
        jets: &Jets,
        work: &mut u64,
    ) -> Crossing {
        *work += LOOK_UP_WORK;
        if self.names.len() + self.name_by_jet.len() + self.exits.len() >= MAX_ENTRIES {
            *self = Self::default();
        }
        // The rock is just above the stretch that it will cross.
        let stretch = rock.row / STRETCH - 1;
        self.name_by_stretch.resize(self.name_by_stretch.len().max(stretch + 1), None);
        // Bytes that have been seen keep their name, and new ones take the next number.
        let mut name = |bytes: &[u8]| {
            *work += NAMING_WORK;
            let unused = self.names.len() as Name;
            *self.names.entry(bytes.into()).or_insert(unused)
        };
        let rows_name = *self.name_by_stretch[stretch].get_or_insert_with(|| name(rows));
        let jets_ahead = jets.ahead::<STRETCH>(rock.jet);
        let jets_name = *self.name_by_jet.entry(rock.jet).or_insert_with(|| name(jets_ahead));
        let cells = (shape.top_down() << rock.column) as u32;
        Crossing { rock: cells, rows: rows_name, jets: jets_name }
    }

    /// The column in which an earlier rock ended this crossing.
    pub fn exit(&self, crossing: Crossing) -> Option<usize> {
        self.exits.get(&crossing).map(|&column| column.into())
    }

    pub fn remember(&mut self, crossing: Crossing, exit: usize) {
        self.exits.insert(crossing, exit as u8);
    }

    /// Drops the names of the stretches whose spans take in the `rows` where a rock has settled.
    #[inline(always)]
    pub fn forget(&mut self, rows: Range<usize>) {
        // A stretch's span reaches a little way into the one above it.
        let lowest = rows.start.saturating_sub(Shape::TALLEST) / STRETCH;
        let highest = rows.end / STRETCH;
        // A rock is too short to have any other stretch between these two.
        for stretch in [lowest, highest] {
            if let Some(name) = self.name_by_stretch.get_mut(stretch) {
                *name = None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    fn crossing(stretches: &mut Stretches, shape: usize, rock: Rock, rows: u8) -> Crossing {
        let jets = "<>".parse().unwrap();
        stretches.crossing(Shape::of(shape), rock, &[rows; SPAN], &jets, &mut 0)
    }

    #[test]
    fn the_shape_the_column_the_jets_and_the_rows_all_tell_crossings_apart() {
        let mut stretches = Stretches::default();
        let mut crossings = iproduct!(0..5, 1..5, 0..2, 1..3).map(|(shape, column, jet, rows)| {
            let rock = Rock { row: usize::from(rows) * STRETCH, column, jet };
            crossing(&mut stretches, shape, rock, rows)
        });
        assert!(crossings.all_unique());
    }

    #[test]
    fn a_change_to_any_row_that_a_rock_may_touch_is_noticed() {
        let rock = Rock { row: 2 * STRETCH, column: 1, jet: 0 };
        for row in STRETCH - 1..STRETCH + SPAN {
            let mut stretches = Stretches::default();
            let before = crossing(&mut stretches, 0, rock, 0);
            stretches.forget(row..row + 2);
            assert_ne!(crossing(&mut stretches, 0, rock, 2), before, "row {row}");
        }
    }
}
