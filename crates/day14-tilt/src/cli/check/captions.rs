//! Holds a board to its caption, such as `After 3 cycles`.

use super::moment::Moment;
use crate::Solver;

/// What a caption calls a spin.
const SPIN_WORDS: [&str; 4] = ["cycle", "cycles", "spin", "spins"];
/// With one of these, a caption is about the repeat and not about the board below it.
const REPEAT_WORDS: [&str; 7] = ["found", "detect", "repeat", "seen", "length", "period", "start"];
/// What to add to a caption's number, from the likeliest: it may count from 0, or come before its
/// spin.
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

/// The true board that a caption means under one shift.
struct Candidate {
    shift: i64,
    moment: Moment,
}

#[derive(Default)]
pub struct Captions {
    /// The number in the last caption that had one.
    latest: Option<u64>,
    /// The shifts that the captions have allowed, since their numbers last went back.
    possible_shifts: Vec<i64>,
}

impl Captions {
    pub fn has_had_a_number(&self) -> bool {
        self.latest.is_some()
    }

    /// The true board that a caption stands for. `None` if the caption names no spin, the same one
    /// as the last did, or one that the solver cannot work out.
    ///
    /// If the caption matches `theirs` under some shifts, only those are kept for later captions.
    pub fn claim(
        &mut self,
        caption: &str,
        theirs: &[u8],
        now: &Moment,
        solver: &mut Solver,
    ) -> Option<Moment> {
        let named = self.record_number(caption)?;
        let mut candidates = Vec::new();
        for &shift in &self.possible_shifts {
            let Some(spins) = named.checked_add_signed(shift) else { continue };
            candidates.push(Candidate { shift, moment: true_moment(spins, now, solver)? });
        }
        let is_theirs = |candidate: &Candidate| candidate.moment.is(theirs);
        if candidates.iter().any(is_theirs) {
            candidates.retain(is_theirs);
            self.possible_shifts = candidates.iter().map(|candidate| candidate.shift).collect();
        } else {
            // The board is wrong. Spin 0 is the input itself, so no spin could be blamed for that.
            candidates.retain(|candidate| candidate.moment.spins > 0);
        }
        let likeliest = candidates.into_iter().next()?;
        Some(likeliest.moment)
    }

    /// Notes the number in a caption, and returns it unless the caption before had it too. If the
    /// numbers start again, so do the possible shifts.
    fn record_number(&mut self, caption: &str) -> Option<u64> {
        let named = spins_named(caption)?;
        if self.latest == Some(named) {
            return None;
        }
        let starts_counting = self.latest.is_none_or(|latest| named < latest);
        if starts_counting {
            self.possible_shifts = SHIFTS.to_vec();
        }
        self.latest = Some(named);
        Some(named)
    }
}

/// The board after so many `spins`. If that is `now`, it need not be worked out again.
fn true_moment(spins: u64, now: &Moment, solver: &mut Solver) -> Option<Moment> {
    if now.spins == spins && now.tilts == 0 {
        return Some(now.clone());
    }
    Some(Moment::after_spins(spins, solver.platform_after(spins).ok()?))
}
