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
        let cycle =
            watched.clone().find_map(|_| returns.advance(|spin| history.cells(&tokens, spin)))?;
        by_period.entry(cycle.period).or_default().extend(tokens);
    }
    Some(
        by_period
            .into_iter()
            .map(|(period, tokens)| Loop::new(tokens, period, history, weights))
            .collect(),
    )
}

/// All the tokens that repeat with one period.
pub struct Loop {
    pub tokens: Vec<Token>,
    /// Its first lap is the last one in the history.
    pub cycle: Cycle,
    /// What the loop has added to the load, at each spin of that lap.
    gains: Vec<i64>,
}

impl Loop {
    pub fn new(tokens: Vec<Token>, period: u64, history: &History, weights: Weights) -> Self {
        let end = history.spins().end;
        let mut total = 0;
        let gains = (end - period..end).map(|spin| {
            let changes = history.after(spin);
            let gain: i64 = tokens.iter().map(|&token| weights.effect(token, changes[token])).sum();
            total += gain;
            total - gain
        });
        Self { gains: gains.collect(), tokens, cycle: Cycle { start: end - period, period } }
    }

    /// What the loop adds to the load between the end of the history and a later `spin`.
    pub fn gain(&self, spin: u64) -> i64 {
        self.gains[(self.cycle.reduce(spin).step - self.cycle.start) as usize]
    }

    /// The first spin in the history from which the loop's changes repeat.
    pub fn least_start(&self, history: &History) -> u64 {
        let first = history.spins().start;
        let logged = Cycle { start: self.cycle.start - first, ..self.cycle };
        let changes =
            |spin| history.cells(&self.tokens, first + spin).sorted_unstable().collect_vec();
        first + logged.tighten(changes).start
    }
}
