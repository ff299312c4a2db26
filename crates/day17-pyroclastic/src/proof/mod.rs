//! Why the tower repeats.
//!
//! The usual shortcut is to wait until the shape, the jet and the top few rows come back, and to
//! assume a cycle. That is a guess, because a rock may fall past any fixed number of rows. Here a
//! match only suggests where to try one of two proofs:
//!
//! - [`top_rows`] shows that every row which the rocks *read* has come back. That settles nearly
//!   all towers.
//! - [`shafts`] is for *bottomless* towers, where some rocks fall down a shaft that fills more
//!   slowly than the tower grows. They read ever more rows, so the first proof can never succeed.
//!   A [`forecast`] of where each rock will land is taken from the log, and then checked.
//!
//! ```text
//! |..###..|              |..###..|
//! |#####..|  rocks stop  |.#####.|  some rocks fall past
//! |.######|  near the    |.#####.|  all of these rows,
//! |##.####|  top         |.#####.|  and there are ever more
//! |####.#.|              |######.|
//! ```
//!
//! Both prove the same thing. After some early rocks, the rest come in *laps* of equal length, and
//! each lands in the column of its *twin*, the rock one lap before it. It lands higher than its
//! twin by a number of rows that is the same in every lap, its *rise*. From that, a [`timeline`]
//! works out the tower after any number of rocks.

mod forecast;
mod shafts;
mod timeline;
mod top_rows;

use cycle_core::Detector;
use timeline::Proof;
pub use timeline::{JetTally, Landing, Timeline};

use crate::{Jets, Tower};

/// The *budget* is the work that long falls may cost before the search gives up, counted in rows.
/// A short pattern gets less, so that a tower with no cycle is refused quickly.
const BUDGET_PER_JET: u64 = 1 << 20;
const MIN_BUDGET: u64 = 1 << 28;
const MAX_BUDGET: u64 = 1 << 31;

/// Rocks that keep falling deeper keep spoiling the proof by top rows. After this many failures
/// the shaft proof takes over. It covers ordinary towers too, but needs several laps.
const MAX_FALSE_ALARMS: u32 = 32;

/// Drops rocks until one of the two proofs succeeds.
#[derive(Debug)]
pub struct Prover {
    tower: Tower,
    stage: Stage,
    /// What is left of the budget.
    budget: u64,
}

#[derive(Debug)]
enum Stage {
    /// Waiting for the next jet and the top slab to come back.
    TopRows {
        tops: Detector<(usize, u64)>,
        false_alarms: u32,
    },
    /// Waiting for the tower to have this many rocks, to try the shaft proof.
    Shafts {
        next_try: u64,
    },
    Proved(Proof),
}

impl Prover {
    pub fn new(jets: Jets) -> Self {
        let budget = (BUDGET_PER_JET * jets.period() as u64).clamp(MIN_BUDGET, MAX_BUDGET);
        let stage = Stage::TopRows { tops: Detector::default(), false_alarms: 0 };
        Self { tower: Tower::new(jets), stage, budget }
    }

    pub fn tower(&self) -> &Tower {
        &self.tower
    }

    /// All that is known so far.
    pub fn timeline(&self) -> Timeline<'_> {
        let proof = if let Stage::Proved(proof) = self.stage { Some(proof) } else { None };
        Timeline::new(&self.tower, proof)
    }

    pub fn is_spent(&self) -> bool {
        self.tower.is_full() || self.budget == 0
    }

    /// Drops a batch of rocks, and looks for a proof.
    pub fn advance(&mut self) {
        let work_before = self.tower.rows().work();
        self.tower.drop_batch();
        let (tower, rocks) = (&self.tower, self.tower.rocks());
        self.budget = self.budget.saturating_sub(tower.rows().work() - work_before);

        match &mut self.stage {
            Stage::TopRows { tops, false_alarms } => {
                // A batch is whole rounds, so the next shape is always the same.
                let top = (tower.jet(), tower.top_slab());
                // This is asked of each earlier moment with the same top, until it says yes.
                let proves_a_cycle = |earlier_rocks| {
                    let proved = top_rows::have_come_back(tower, earlier_rocks as usize);
                    if !proved {
                        *false_alarms += 1;
                    }
                    proved
                };
                if let Some(cycle) = tops.visit(rocks, top, proves_a_cycle) {
                    self.stage = Stage::Proved(Proof::TopRows(cycle));
                } else if *false_alarms >= MAX_FALSE_ALARMS {
                    self.stage = Stage::Shafts { next_try: rocks };
                }
            }
            Stage::Shafts { next_try } if rocks >= *next_try => {
                self.stage = match shafts::prove(tower, &mut self.budget) {
                    Some(cycle) => Stage::Proved(Proof::Shafts(cycle)),
                    // A try reads the whole log, so the next waits until that is a quarter longer.
                    None => Stage::Shafts { next_try: rocks + rocks / 4 },
                };
            }
            Stage::Shafts { .. } | Stage::Proved(_) => {}
        }
    }
}
