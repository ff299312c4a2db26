//! Skips a long lead-in during which most of the board is already going round.
//!
//! Thousands of rocks may swap between two places at every spin while a few others make a long
//! journey. Each of those rocks is a change from one spin ago, but none from two spins ago. So a
//! kernel with a lag of 2 has only the travellers to move.
//!
//! A **scout** is such a kernel, sent ahead. It proves no cycle, but its list of changes cannot
//! shrink on the cycle either. So when the list shrinks, the older of the two boards that it had
//! been comparing is lead-in, and the prover may **leap** to it.

use crate::kernel::Spinner;
use crate::platform::Platform;

/// Loops of any period that divides the lag drop out of the list.
const MAX_LAG: usize = 12;
/// The kernel keeps a spin's piles for each spin of its lag, at about 20 bytes a run.
const MAX_PILES: usize = 1 << 23;
/// A lag is worth a scout if it makes the list this many times shorter.
const MIN_SAVING: usize = 16;
/// A scout keeps the load after each of its spins.
const MAX_SPINS: usize = 1 << 22;

/// The lag that makes the list of changes shortest, if it is worth a scout.
///
/// A lag's list is taken to be the cells that differ between the board now and that many spins on.
/// `spinner` has a lag of 1, so its own changes are those of one spin.
pub fn best_lag(spinner: &Spinner, board_size: usize) -> Option<usize> {
    let lag_that_fits_memory = MAX_PILES / spinner.run_count();
    let mut ahead = spinner.clone();
    // The cells in which `ahead` differs from the board now, and how many they are.
    let mut differs = vec![false; board_size];
    let mut list_len = 0;
    let mut shortest_len = usize::MAX;
    let mut best = None;
    for lag in 1..=MAX_LAG.min(lag_that_fits_memory) {
        ahead.spin();
        for &cell in ahead.changes() {
            // A cell that differed and changes again is back as it was.
            let has_changed_back = differs[cell as usize];
            differs[cell as usize] = !has_changed_back;
            list_len = if has_changed_back { list_len - 1 } else { list_len + 1 };
        }
        if list_len < shortest_len {
            shortest_len = list_len;
            best = Some(lag);
        }
    }
    if shortest_len == 0 {
        // The board repeats already, as the prover is about to find.
        return None;
    }
    let saves_enough = shortest_len <= spinner.changes().len() / MIN_SAVING;
    if saves_enough { best } else { None }
}

/// The loads after each spin from `board` that is sure to be lead-in.
///
/// Gives up after moving about `allowance` changes.
pub fn lead_in(board: &Platform, lag: usize, allowance: u64) -> Vec<i64> {
    let (mut scout, opening) = Spinner::new(board, lag);
    let mut loads = opening.loads;
    let mut sure_spins = 0;
    let mut moved = 0;
    while !scout.changes().is_empty() && moved < allowance && loads.len() < MAX_SPINS {
        // Before this spin, the list compares the boards after these two.
        let newer_spin = loads.len();
        let older_spin = newer_spin - lag;
        let len_before = scout.changes().len();
        loads.push(scout.spin());
        moved += len_before as u64;
        let has_shrunk = scout.changes().len() < len_before;
        if has_shrunk {
            sure_spins = older_spin;
        }
    }
    loads.truncate(sure_spins);
    loads
}
