//! The true platform at some point of a spin.

use super::boards::symbols;
use crate::{Direction, Platform};

/// How far it is from one board to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Tilt,
    Spin,
}

#[derive(Clone)]
pub struct Moment {
    pub platform: Platform,
    /// The whole spins so far, and the tilts since then.
    pub spins: u64,
    pub tilts: usize,
}

impl Moment {
    pub fn after_spins(spins: u64, platform: Platform) -> Self {
        Self { platform, spins, tilts: 0 }
    }

    /// The next tilt, or those that finish the spin.
    pub fn next_tilts(&self, pace: Pace) -> &'static [Direction] {
        let rest = &Direction::SPIN[self.tilts..];
        if pace == Pace::Tilt { &rest[..1] } else { rest }
    }

    /// The number of the spin that the next tilt belongs to.
    pub fn next_spin(&self) -> u64 {
        self.spins.saturating_add(1)
    }

    pub fn after(&self, pace: Pace) -> Self {
        let mut after = self.clone();
        for &direction in self.next_tilts(pace) {
            after.platform.tilt(direction);
            after.tilts += 1;
        }
        if after.tilts == Direction::SPIN.len() {
            (after.spins, after.tilts) = (self.next_spin(), 0);
        }
        after
    }

    /// Whether `theirs` is this very board.
    pub fn is(&self, theirs: &[u8]) -> bool {
        symbols(&self.platform) == theirs
    }

    pub fn cells_unlike(&self, theirs: &[u8]) -> usize {
        symbols(&self.platform).iter().zip(theirs).filter(|(ours, theirs)| ours != theirs).count()
    }
}
