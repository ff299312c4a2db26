//! Tokens that go round for ever, untouched by the rest of the board.

use std::collections::BTreeMap;
use std::ops::Range;

use cycle_core::Cycle;
use itertools::Itertools;

use super::groups::Groups;
use super::history::History;
use super::returns::Returns;
use crate::kernel::{Token, Weights};

/// The board's loops by rising period, if every group returned during the `watched` spins.
pub fn prove(
    groups: &mut Groups,
    watched: Range<u64>,
    history: &History,
    returns: &mut Returns,
    weights: Weights,
) -> Option<Vec<Loop>> {
    let mut by_period = BTreeMap::<u64, Vec<Token>>::new();
    for tokens in groups.members() {
        let cycle = returns.first_during(watched.clone(), |spin| history.cells(&tokens, spin))?;
        by_period.entry(cycle.period).or_default().extend(tokens);
    }
    let mut loops = Vec::new();
    for (period, tokens) in by_period {
        loops.push(Loop::new(tokens, period, history, weights));
    }
    Some(loops)
}

/// All the tokens that repeat with one period.
pub struct Loop {
    pub tokens: Vec<Token>,
    /// It starts one period before the end of the history.
    pub cycle: Cycle,
    /// What the loop has added to the load, at each spin of that lap.
    effects: Vec<i64>,
}

impl Loop {
    pub fn new(tokens: Vec<Token>, period: u64, history: &History, weights: Weights) -> Self {
        let cycle = Cycle { start: history.spins().end - period, period };
        let mut effects = Vec::with_capacity(period as usize);
        let mut so_far = 0;
        for spin in cycle.start..cycle.start + period {
            effects.push(so_far);
            let changes = history.after(spin);
            for &token in &tokens {
                so_far += weights.effect(token, changes[token]);
            }
        }
        Self { tokens, cycle, effects }
    }

    /// The spin in the history at which the loop is just as it is at a later `spin`.
    pub fn logged_spin_like(&self, spin: u64) -> u64 {
        self.cycle.reduce(spin).step
    }

    /// What the loop adds to the load between the end of the history and a later `spin`.
    pub fn load_change_by(&self, spin: u64) -> i64 {
        // The history ends with a whole lap, and whole laps add nothing.
        let place_in_lap = self.logged_spin_like(spin) - self.cycle.start;
        self.effects[place_in_lap as usize]
    }

    /// The first spin in the history from which the loop's changes repeat.
    pub fn least_start(&self, history: &History) -> u64 {
        // `tighten` searches back as far as step 0, so spins are counted from the history's first.
        let first_spin = history.spins().start;
        // Sorted, since the same cells may come round under different tokens.
        let changes_at = |offset| {
            history.cells(&self.tokens, first_spin + offset).sorted_unstable().collect_vec()
        };
        let cycle_in_history = Cycle { start: self.cycle.start - first_spin, ..self.cycle };
        first_spin + cycle_in_history.tighten(changes_at).start
    }
}
