//! Changes that go round for ever, untouched by the rest of the board.
//!
//! A run's pile depends only on cells that never change and on the tokens that enter it. So if
//! tokens fall into groups that share no run during a window, and each group comes back to a
//! state it had in that window, then each can only do again what it did: they never meet.

use cycle_core::{Cycle, Detector};
use itertools::Itertools;

use crate::kernel::spinner::Token;
use crate::kernel::weights::Scale;
use crate::proof::groups::Window;
use crate::proof::history::{History, fingerprint};

/// All the tokens that repeat with one period.
pub struct Loop {
    pub tokens: Vec<Token>,
    /// Its first lap is the last one in the history.
    pub cycle: Cycle,
    /// What the loop has added to the load, at each spin of that lap.
    gains: Vec<i64>,
}

impl Loop {
    pub fn new(tokens: Vec<Token>, period: u64, history: &History, scale: Scale) -> Self {
        let end = history.spins().end;
        let mut total = 0;
        let gains = (end - period..end).map(|spin| {
            let changes = history.after(spin);
            let gain: i64 = tokens.iter().map(|&token| scale.effect(token, changes[token])).sum();
            total += gain;
            total - gain
        });
        Self { gains: gains.collect(), tokens, cycle: Cycle { start: end - period, period } }
    }

    /// The board's loops by rising period, if every group has repeated inside the window.
    pub fn prove(window: &mut Window, history: &mut History, scale: Scale) -> Option<Vec<Self>> {
        let mut detector = Detector::default();
        let mut periods = Vec::new();
        for tokens in window.groups() {
            detector.clear();
            let mut hash = 0;
            let cycle = (window.start..=window.end).find_map(|spin| {
                if spin > window.start {
                    hash ^= fingerprint(history.cells(&tokens, spin - 1));
                }
                detector.visit(spin, hash, |earlier| history.cancels(&tokens, earlier..spin))
            })?;
            periods.push((cycle.period, tokens));
        }
        let by_period =
            periods.into_iter().into_group_map().into_iter().sorted_by_key(|entry| entry.0);
        Some(
            by_period
                .map(|(period, groups)| Self::new(groups.concat(), period, history, scale))
                .collect(),
        )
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
