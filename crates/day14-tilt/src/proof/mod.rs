//! Why the board repeats: spins on until that is proved, for the whole board or loop by loop.
//!
//! The [kernel](crate::kernel) defines runs, changes, shrinks and tokens. The list of changes
//! never grows, so it cannot shrink on the cycle either: it could not get its length back. Each
//! shrink therefore starts the proof afresh.
//!
//! Some tokens have **returned** when every cell that they changed since an earlier spin has
//! changed back. If all the tokens return together, the board is one that it has been before, and
//! it repeats from there for ever. That settles most boards.
//!
//! But tokens may go round in different parts of the board, each at its own pace:
//!
//! ```text
//! spin            0 1 2 3 4 5 6
//! one group       a b a b a b a      returns every 2 spins
//! another group   p q r p q r p      returns every 3 spins
//! the board       ^           ^      returns every 6, and with more groups hardly ever
//! ```
//!
//! So if the board is slow to return, the prover **watches** some spins. Two tokens are in one
//! **group** if they enter the same run in the same direction during the watch. A run's pile
//! depends only on the tokens that enter it. So if every group returns during the watch, each can
//! only do again what it has just done, and they never meet. If one does not, the next watch is
//! twice as long.
//!
//! A **loop** is all the groups with one period. The board after any number of spins is each loop
//! at its own point in its lap.

mod groups;
mod history;
mod loops;
mod returns;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::groups::Groups;
use self::history::History;
use self::loops::Loop;
use self::returns::Returns;
use crate::Platform;
use crate::kernel::{Spinner, Weights};

/// How long to wait for the whole board after a shrink. A watched spin costs more than a plain one.
const PATIENCE: u64 = 256;

/// Drives the kernel, and keeps what the proofs and the answers need.
pub struct Prover {
    given: Platform,
    spinner: Spinner,
    weights: Weights,
    north_load: i64,
    /// The load after each spin so far, from spin 1.
    loads: Vec<i64>,
    work: u64,
    history: History,
    returns: Returns,
    patience: u64,
    stage: Stage,
}

enum Stage {
    /// Waiting for the whole board to return.
    Waiting,
    /// Learning which tokens meet during these spins.
    Watching(Range<u64>, Groups),
    /// The history is full, so nothing can be proved until a shrink empties it.
    Stalled,
    /// By rising period.
    Proved(Vec<Loop>),
}

impl Prover {
    pub fn new(given: Platform) -> Self {
        let weights = Weights::new(&given);
        let (spinner, opening) = Spinner::new(&given, weights);
        let mut loads = Vec::with_capacity(PATIENCE as usize);
        loads.push(opening.load - weights.gain(spinner.changes()));
        let mut prover = Self {
            history: History::new(1, spinner.changes().len()),
            returns: Returns::new(given.cells.len(), 1),
            given,
            spinner,
            weights,
            north_load: opening.north_load,
            loads,
            work: 0,
            patience: PATIENCE,
            stage: Stage::Waiting,
        };
        prover.record();
        prover
    }

    /// The board at spin 0.
    pub fn given(&self) -> &Platform {
        &self.given
    }

    pub fn north_load(&self) -> u64 {
        self.north_load as u64
    }

    /// The spins made so far.
    pub fn spins(&self) -> u64 {
        self.loads.len() as u64
    }

    /// The changes moved so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.stage, Stage::Proved(_))
    }

    /// Makes one more spin, and takes the proof as far as that allows.
    pub fn spin(&mut self) {
        match &mut self.stage {
            Stage::Watching(_, groups) => {
                self.spinner
                    .spin_watched(|token, direction, run| groups.enter(token, direction, run));
            }
            _ => self.spinner.spin(),
        }
        self.record();
    }

    /// The load after a count that has been reached, or after any count once there is a proof.
    pub fn load(&self, spins: u64) -> u64 {
        if spins == 0 {
            return self.given.load();
        }
        let simulated = self.loads[spins.min(self.spins()) as usize - 1];
        let loops = if spins > self.spins() { self.loops() } else { &[] };
        (simulated + loops.iter().map(|each| each.gain(spins)).sum::<i64>()) as u64
    }

    /// The board after the same counts as [`load`](Self::load) takes.
    pub fn board(&self, spins: u64) -> Platform {
        if spins <= self.spins() {
            self.replay(spins)
        } else {
            self.with_loops_at(|each| each.cycle.reduce(spins).step)
        }
    }

    /// Once there is a proof, the fewest spins after which the board is one that will come back.
    pub fn start(&self) -> u64 {
        let start =
            self.loops().iter().map(|each| each.least_start(&self.history)).fold(0, u64::max);
        // The history begins at spin 1. The given board is on the cycle too if it is the board
        // with every loop one whole lap after spin 0.
        let from_given = start == 1 && self.with_loops_at(|each| each.cycle.period) == self.given;
        if from_given { 0 } else { start }
    }

    /// The periods of the loops proved, rising.
    pub fn periods(&self) -> Vec<u64> {
        self.loops().iter().map(|each| each.cycle.period).collect()
    }

    fn loops(&self) -> &[Loop] {
        if let Stage::Proved(loops) = &self.stage { loops } else { &[] }
    }

    fn record(&mut self) {
        let (before, changes) = (self.spins(), self.spinner.changes());
        self.loads.push(self.loads[before as usize - 1] + self.weights.gain(changes));
        self.work += changes.len() as u64;

        if changes.len() < self.history.tokens() {
            self.history.restart(before, changes.len());
            self.returns.restart(before);
            self.stage = Stage::Waiting;
        } else if self.history.is_full() {
            self.stage = Stage::Stalled;
            return;
        }
        self.history.push(changes);
        self.try_to_prove();
    }

    fn try_to_prove(&mut self) {
        let now = self.spins();
        let Self { history, returns, weights, .. } = self;
        let watch = |spins| Stage::Watching(now..now + spins, Groups::new(history.tokens()));
        match &mut self.stage {
            Stage::Waiting => {
                if let Some(cycle) = returns.advance(|spin| history.after(spin).iter().copied()) {
                    let tokens = (0..history.tokens()).collect();
                    self.stage =
                        Stage::Proved(vec![Loop::new(tokens, cycle.period, history, *weights)]);
                } else if now - history.spins().start == self.patience {
                    self.stage = watch(self.patience / 4);
                }
            }
            Stage::Watching(spins, groups) if spins.end == now => {
                self.stage = match loops::prove(groups, spins.clone(), history, returns, *weights) {
                    Some(loops) => Stage::Proved(loops),
                    None => watch(2 * (now - spins.start)),
                };
            }
            _ => {}
        }
    }

    fn replay(&self, spins: u64) -> Platform {
        let mut board = self.given.clone();
        (0..spins.min(Spinner::OPENING)).for_each(|_| board.spin());
        if spins > Spinner::OPENING {
            let (mut spinner, _) = Spinner::new(&self.given, self.weights);
            for _ in Spinner::OPENING..spins {
                spinner.spin();
                spinner.changes().iter().for_each(|&cell| board.toggle(cell));
            }
        }
        board
    }

    /// The board with each loop at a spin of its own, inside the history.
    fn with_loops_at(&self, spin_of: impl Fn(&Loop) -> u64) -> Platform {
        let first = self.history.spins().start;
        let mut board = self.replay(first);
        for each in self.loops() {
            let cells =
                (first..spin_of(each)).flat_map(|spin| self.history.cells(&each.tokens, spin));
            cells.for_each(|cell| board.toggle(cell));
        }
        board
    }
}
