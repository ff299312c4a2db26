//! Holds a board to its caption, such as `After 3 cycles`.

use super::moment::Moment;
use crate::Solver;

/// What a caption calls a spin.
const SPIN_WORDS: [&str; 4] = ["cycle", "cycles", "spin", "spins"];
/// With one of these, a caption is about the repeat and not about the board below it.
const REPEAT_WORDS: [&str; 7] = ["found", "detect", "repeat", "seen", "length", "period", "start"];
/// A caption may count from 0, or come before its spin.
const SHIFTS: [i64; 3] = [0, 1, -1];

/// The number that stands next to a word for a spin.
fn spins_named(caption: &str) -> Option<u64> {
    // Digits may be grouped, as in 1,000 or 1_000.
    let caption = caption.to_lowercase().replace([',', '_'], "");
    if REPEAT_WORDS.iter().any(|word| caption.contains(word)) {
        return None;
    }
    let words: Vec<&str> =
        caption.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    for pair in words.windows(2) {
        for (word, number) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            if SPIN_WORDS.contains(&word)
                && let Ok(spins) = number.parse()
            {
                return Some(spins);
            }
        }
    }
    None
}

#[derive(Default)]
pub struct Captions {
    /// The number in the last caption that had one.
    latest: Option<u64>,
    /// The shifts that every caption of this run allows.
    shifts: Vec<i64>,
}

impl Captions {
    /// The true board that a caption stands for, if it names a new spin. If one of the spins that
    /// it may mean gives `theirs`, it is that one.
    pub fn claim(
        &mut self,
        caption: &str,
        theirs: &[u8],
        now: &Moment,
        solver: &mut Solver,
    ) -> Option<Moment> {
        let named = spins_named(caption)?;
        match self.latest.replace(named) {
            Some(latest) if latest == named => return None,
            // A higher number continues the run, with the shifts that it has left.
            Some(latest) if latest < named => {}
            // The first number, or one that goes back, begins a run.
            _ => self.shifts = SHIFTS.to_vec(),
        }
        // Each shift, with the true board that the caption means under it.
        let mut meanings = Vec::new();
        for &shift in &self.shifts {
            if let Some(spins) = named.checked_add_signed(shift) {
                // The solver would spin a board of the lead-in again from the start.
                let is_at_hand = now.spins == spins && now.tilts == 0;
                let platform = if is_at_hand {
                    now.platform.clone()
                } else {
                    solver.platform_after(spins).ok()?
                };
                meanings.push((shift, Moment::after_spins(spins, platform)));
            }
        }
        let is_theirs = |moment: &Moment| moment.cells_unlike(theirs) == 0;
        if meanings.iter().any(|(_, moment)| is_theirs(moment)) {
            meanings.retain(|(_, moment)| is_theirs(moment));
            self.shifts = meanings.iter().map(|&(shift, _)| shift).collect();
        } else {
            // The board is wrong, and spin 0 cannot be to blame.
            meanings.retain(|(_, moment)| moment.spins > 0);
        }
        // The shifts keep the order of `SHIFTS`, so the number as written is preferred.
        let (_, moment) = meanings.into_iter().next()?;
        Some(moment)
    }
}
