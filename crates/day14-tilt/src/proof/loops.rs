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
        returns.restart(watched.start);
        let mut advance = || returns.advance(|spin| history.cells(&tokens, spin));
        // Advance once for each watched spin. A group that never returns spoils the proof.
        let cycle = watched.clone().find_map(|_spin| advance())?;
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
    /// Its first lap is the last one in the history.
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

    /// What the loop adds to the load between the end of the history and a later `spin`.
    pub fn effect(&self, spin: u64) -> i64 {
        // The history ends a whole lap after `cycle.start`, so the effects count from there too.
        let place_in_lap = self.cycle.reduce(spin).step - self.cycle.start;
        self.effects[place_in_lap as usize]
    }

    /// The first spin in the history from which the loop's changes repeat.
    pub fn least_start(&self, history: &History) -> u64 {
        let first = history.spins().start;
        // `tighten` counts from 0, so the spins are counted from the history's first.
        let logged = Cycle { start: self.cycle.start - first, ..self.cycle };
        // Sorted, since the same cells may come round under different tokens.
        let changes =
            |spin| history.cells(&self.tokens, first + spin).sorted_unstable().collect_vec();
        first + logged.tighten(changes).start
    }
}
