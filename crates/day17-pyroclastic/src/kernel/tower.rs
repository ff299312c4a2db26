//! The chamber and its log, kept in step.

use std::fmt;

use super::chamber::{Chamber, Top};
use super::log::{Entry, Log};
use super::rows::Rows;
use super::shape::{FREE_PUSHES, ROUND, SHAPES, Shape};
use crate::{Error, Jets, MAX_ROCKS, View};

/// The prover compares tops only between batches of rocks. Ending those by the jet, and not by the
/// number of rocks, makes it look at the same moments in every lap of a cycle.
const BATCH_JETS: usize = 512;

// A rock adds at most four rows, and the log holds eight times a row in 32 bits.
const _: () = assert!(8 * 4 * (MAX_ROCKS + BATCH_JETS) as u64 <= u32::MAX as u64);

/// The chamber with its settled rocks. It prints in the puzzle's notation.
#[derive(Clone, Debug)]
pub struct Tower {
    chamber: Chamber,
    top: Top,
    log: Log,
}

impl Tower {
    /// An empty chamber.
    pub fn new(jets: Jets) -> Self {
        let chamber = Chamber::new(jets);
        let top = Top { slab: chamber.rows.slab(0), height: 0, jet: 0 };
        Self { chamber, top, log: Log(Vec::with_capacity(4096)) }
    }

    /// The number of rocks dropped.
    pub fn rocks(&self) -> u64 {
        self.log.len() as u64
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
        let mut entry = Entry::default();
        self.chamber.rows.make_room(self.top.height, 1);
        let top = self.chamber.drop_rock(Shape::of(self.log.len()), self.top, &mut entry);
        self.top = Top { jet: self.jets().wrap(top.jet), ..top };
        self.log.0.push(entry);
        Ok(())
    }

    /// Drops whole rounds until the jets pass a multiple of [`BATCH_JETS`], or wrap round. The
    /// rocks so far must be whole rounds too.
    pub(crate) fn drop_batch(&mut self) {
        let (chamber, log, mut top) = (&mut self.chamber, &mut self.log.0, self.top);
        let end_jet = (top.jet + 1).next_multiple_of(BATCH_JETS).min(chamber.jets.period());
        let mut rocks = log.len();
        // Make room for the most rocks that those jets could push, so that the loop never
        // allocates.
        let fewest_jets_a_round = ROUND * FREE_PUSHES;
        let most_rocks = ROUND * (end_jet - top.jet).div_ceil(fewest_jets_a_round);
        chamber.rows.make_room(top.height, most_rocks);
        log.resize(rocks + most_rocks, Entry::default());
        let (rounds, _) = log[rocks..].as_chunks_mut::<ROUND>();
        for round in rounds {
            // Written out, so that each shape's cells are constants.
            top = chamber.drop_rock(&SHAPES[0], top, &mut round[0]);
            top = chamber.drop_rock(&SHAPES[1], top, &mut round[1]);
            top = chamber.drop_rock(&SHAPES[2], top, &mut round[2]);
            top = chamber.drop_rock(&SHAPES[3], top, &mut round[3]);
            top = chamber.drop_rock(&SHAPES[4], top, &mut round[4]);
            rocks += ROUND;
            if top.jet >= end_jet {
                break;
            }
        }
        log.truncate(rocks);
        self.top = Top { jet: chamber.jets.wrap(top.jet), ..top };
    }

    pub(crate) fn is_full(&self) -> bool {
        self.log.len() >= MAX_ROCKS
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    pub(crate) fn rows(&self) -> &Rows {
        &self.chamber.rows
    }

    pub(crate) fn jets(&self) -> &Jets {
        &self.chamber.jets
    }

    /// The next jet, below the pattern's [period](Jets::period).
    pub(crate) fn jet(&self) -> usize {
        self.top.jet
    }

    pub(crate) fn top_slab(&self) -> u64 {
        self.top.slab
    }

    /// No rock has had a greater depth.
    pub(crate) fn deepest(&self) -> usize {
        self.chamber.deepest
    }
}

impl fmt::Display for Tower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        View::new(0, (0..self.top.height).map(|row| self.rows().cells(row))).fmt(f)
    }
}
