//! Drops rocks until one of the two proofs succeeds.

mod forecast;
mod shafts;
mod top_rows;

use cycle_core::{Cycle, Detector};

use crate::{Jets, Tower};

/// Rocks that keep falling deeper keep spoiling the ordinary proof. After this many failures the
/// shaft proof takes over: it covers ordinary towers too, but needs several periods.
const FALSE_ALARMS: u32 = 32;

/// From `cycle.start` on, each rock lands in the column of the one a period before it.
#[derive(Clone, Copy)]
pub struct Proof {
    pub cycle: Cycle,
    /// If false, every rock rises with the top. If true, the log has two laps to tell by.
    pub has_shafts: bool,
}

pub struct Search {
    pub tower: Tower,
    pub proof: Option<Proof>,
    /// The rows that rocks may yet fall through, far from the top.
    drops_left: u64,
    tops: Detector<(usize, u64)>,
    false_alarms: u32,
    next_shaft_proof: u64,
}

impl Search {
    pub fn new(jets: Jets, drops_left: u64) -> Self {
        let (tower, tops) = (Tower::new(jets), Detector::default());
        Self { tower, proof: None, drops_left, tops, false_alarms: 0, next_shaft_proof: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.tower.is_full() || self.drops_left == 0
    }

    pub fn advance(&mut self) {
        self.tower.stride();
        let drops = std::mem::take(&mut self.tower.chamber.deep_drops);
        self.drops_left = self.drops_left.saturating_sub(drops);
        let has_shafts = self.false_alarms >= FALSE_ALARMS;
        let cycle = if has_shafts { self.prove_shafts() } else { self.prove_repeat() };
        self.proof = cycle.map(|cycle| Proof { cycle, has_shafts });
    }

    fn prove_repeat(&mut self) -> Option<Cycle> {
        let (tower, top) = (&self.tower, self.tower.top);
        self.tops.visit(tower.rocks(), (top.jet, top.window), |earlier| {
            let repeats = top_rows::repeats_since(tower, earlier as usize);
            self.false_alarms += u32::from(!repeats);
            repeats
        })
    }

    fn prove_shafts(&mut self) -> Option<Cycle> {
        let rocks = self.tower.rocks();
        if rocks < self.next_shaft_proof {
            return None;
        }
        self.next_shaft_proof = rocks + rocks / 4;
        shafts::prove(&self.tower, &mut self.drops_left)
    }
}
