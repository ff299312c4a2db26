//! Why the board repeats: spins on until that is proved, for the whole board or loop by loop.
//!
//! The [kernel] defines runs, changes, shrinks and tokens. The list of changes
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
//!
//! When the work mounts up, a [`scout`] looks for a quicker way through the lead-in.

mod groups;
mod history;
mod loops;
mod returns;
mod route;
mod scout;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::groups::Groups;
use self::history::History;
use self::loops::Loop;
use self::returns::Returns;
use self::route::Route;
use crate::Platform;
use crate::kernel::{self, Spinner, Weights};

/// Outside a leap, each board is compared with the one a spin earlier.
const PLAIN_LAG: usize = 1;

/// How long to wait for the whole board after a shrink. A watched spin costs more than a plain one.
const PATIENCE: u64 = 256;

/// The work of moving a change through a watched spin and checking its group, in plain moves.
const WATCHED_MOVE: u64 = 3;

/// The work, for each cell of the board, after which it costs little to set up a scout.
const WORK_FOR_FIRST_SCOUT: u64 = 8;

/// The first watch lasts the wait for the whole board, divided by this.
const FIRST_WATCH_DIVISOR: u64 = 4;

/// A scout may do the work so far, divided by this.
const SCOUT_WORK_DIVISOR: u64 = 8;

/// Drives the kernel, and keeps what the proofs and the answers need.
pub struct Prover {
    route: Route,
    spinner: Spinner,
    weights: Weights,
    north_load: i64,
    /// The load after each spin so far, from spin 1.
    loads: Vec<i64>,
    work: u64,
    /// The work at which to send the next scout.
    work_for_next_scout: u64,
    history: History,
    returns: Returns,
    groups: Groups,
    patience: u64,
    stage: Stage,
}

enum Stage {
    /// Waiting for the whole board to return.
    Waiting,
    /// Learning which tokens meet during these spins.
    Watching(Range<u64>),
    /// The history is full, so nothing can be proved until a shrink empties it.
    Stalled,
    /// By rising period.
    Proved(Vec<Loop>),
}

impl Prover {
    pub fn new(given: Platform) -> Self {
        let weights = Weights::new(&given);
        let (spinner, opening) = Spinner::new(&given, PLAIN_LAG);
        let mut prover = Self {
            history: History::default(),
            returns: Returns::new(given.cells.len()),
            groups: Groups::default(),
            work_for_next_scout: WORK_FOR_FIRST_SCOUT * given.cells.len() as u64,
            route: Route::new(given),
            spinner,
            weights,
            north_load: opening.north_load,
            loads: opening.loads,
            work: 0,
            patience: PATIENCE,
            stage: Stage::Waiting,
        };
        prover.restart();
        prover
    }

    /// The board at spin 0.
    pub fn given(&self) -> &Platform {
        self.route.given()
    }

    pub fn north_load(&self) -> u64 {
        self.north_load as u64
    }

    /// The spins made so far.
    pub fn spins(&self) -> u64 {
        self.loads.len() as u64
    }

    /// The work so far. Its unit is to move one change through one plain spin.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.stage, Stage::Proved(_))
    }

    /// Makes at least one more spin, and takes the proof as far as that allows.
    pub fn advance(&mut self) {
        let tokens = self.spinner.changes().len() as u64;
        let load = if let Stage::Watching(_) = self.stage {
            self.work += WATCHED_MOVE * tokens;
            self.spinner.spin_watched(|direction, runs| self.groups.enter(direction, runs))
        } else {
            self.work += tokens;
            self.spinner.spin()
        };
        self.loads.push(load);
        self.advance_proof();
        self.scout_if_due();
    }

    fn scout_if_due(&mut self) {
        if self.work >= self.work_for_next_scout && !self.is_proved() {
            // Scouts grow rarer, so that they stay a small part of the work.
            self.work_for_next_scout = 2 * self.work;
            if let Some(lag) = scout::best_lag(&self.spinner, self.given().cells.len()) {
                self.leap(lag, self.work / SCOUT_WORK_DIVISOR);
            }
        }
    }

    /// The load after a count that has been reached, or after any count once there is a proof.
    pub fn load(&self, spins: u64) -> u64 {
        if spins == 0 {
            return self.given().load();
        }
        if spins <= self.spins() {
            // The loads begin at spin 1.
            return self.loads[spins as usize - 1] as u64;
        }
        // Beyond the last spin made, each loop moves the load by its own amount.
        let mut load = self.loads[self.loads.len() - 1];
        for each in self.loops() {
            load += each.load_change_by(spins);
        }
        load as u64
    }

    /// The board after a count that has been reached, or after any count once there is a proof.
    pub fn board(&self, spins: u64) -> Platform {
        if spins > self.spins() {
            return self.with_loops_at(|each| each.logged_spin_like(spins));
        }
        if spins == self.spins() {
            return self.board_now();
        }
        let logged = self.history.spins();
        // A history that has filled up stops short of now.
        let history_reaches_now = logged.end == self.spins();
        if logged.start <= spins && history_reaches_now {
            self.undone_to(spins)
        } else {
            self.route.replay(spins)
        }
    }

    /// Once there is a proof, the fewest spins after which the board is one that will come back.
    pub fn start(&self) -> u64 {
        let mut start = 0;
        for each in self.loops() {
            start = start.max(each.least_start(&self.history));
        }
        // The history begins at spin 1 at the earliest, so spin 0 is tested apart.
        if start == 1 && self.is_given_board_on_cycle() { 0 } else { start }
    }

    /// Whether spin 0 is on the cycle, given that spin 1 is. If so, each loop is back as it began
    /// at spin `period`, which the history holds although it does not hold spin 0.
    fn is_given_board_on_cycle(&self) -> bool {
        self.with_loops_at(|each| each.cycle.period) == *self.given()
    }

    /// The periods of the loops proved, rising.
    pub fn periods(&self) -> Vec<u64> {
        self.loops().iter().map(|each| each.cycle.period).collect()
    }

    fn loops(&self) -> &[Loop] {
        if let Stage::Proved(loops) = &self.stage { loops } else { &[] }
    }

    /// Logs the last spin's changes, and looks for a proof if one is due.
    fn advance_proof(&mut self) {
        let has_shrunk = self.spinner.changes().len() < self.history.tokens();
        if has_shrunk {
            self.restart();
            return;
        }
        if self.history.is_full() {
            self.stage = Stage::Stalled;
            return;
        }
        self.history.push(self.spinner.changes());
        match &self.stage {
            Stage::Waiting => self.look_for_return(),
            Stage::Watching(watched) if watched.end == self.spins() => {
                self.look_for_loops(watched.clone());
            }
            Stage::Watching(_) | Stage::Stalled | Stage::Proved(_) => {}
        }
    }

    /// Starts the proof afresh.
    fn restart(&mut self) {
        // The cycle may start at the board before the last spin, so that spin is logged too.
        self.history.restart(self.spins() - 1, self.spinner.changes());
        // Starting only now saves hashing a list that is likely to shrink again. The true start of
        // the cycle is found later, in the history.
        self.returns.restart(self.spins());
        self.stage = Stage::Waiting;
    }

    /// Proves one loop of all the tokens if they have returned, or watches once patience runs out.
    fn look_for_return(&mut self) {
        let history = &self.history;
        let waited = self.spins() - history.spins().start;
        if let Some(cycle) = self.returns.advance(|spin| history.after(spin).iter().copied()) {
            let tokens = (0..history.tokens()).collect();
            self.stage =
                Stage::Proved(vec![Loop::new(tokens, cycle.period, history, self.weights)]);
        } else if waited == self.patience {
            self.watch(self.patience / FIRST_WATCH_DIVISOR);
        }
    }

    /// Ends a watch with a proof, or else begins one twice as long.
    fn look_for_loops(&mut self, watched: Range<u64>) {
        let Self { groups, history, returns, weights, .. } = self;
        match loops::prove(groups, watched.clone(), history, returns, *weights) {
            Some(loops) => self.stage = Stage::Proved(loops),
            None => self.watch(2 * (watched.end - watched.start)),
        }
    }

    fn watch(&mut self, length: u64) {
        self.groups.restart(self.history.tokens(), self.spinner.run_count());
        self.stage = Stage::Watching(self.spins()..self.spins() + length);
    }

    /// Sends a scout ahead, and goes on from the last board that it finds to be lead-in.
    /// The scout may do `allowance` of work.
    fn leap(&mut self, lag: usize, allowance: u64) {
        let from = self.spins();
        let before_leap = self.board_now();
        let skipped_loads = scout::lead_in(&before_leap, lag, allowance);
        self.work += allowance;
        if skipped_loads.is_empty() {
            return;
        }
        let to = from + skipped_loads.len() as u64;
        self.loads.extend(skipped_loads);
        self.route.add_leap(from..to, lag);
        // The scout ran on past spin `to`, so the board at `to` has to be made again.
        let after_leap = kernel::board_after(before_leap, to - from, lag);
        self.resume_from(&after_leap);
    }

    /// Goes on from the `board` that gave the last load. A new spinner makes two more spins at
    /// once.
    fn resume_from(&mut self, board: &Platform) {
        let (spinner, opening) = Spinner::new(board, PLAIN_LAG);
        self.spinner = spinner;
        self.loads.extend(opening.loads);
        self.restart();
    }

    /// The board after so many `spins`, by undoing the logged changes since then.
    fn undone_to(&self, spins: u64) -> Platform {
        let mut board = self.board_now();
        for spin in spins..self.spins() {
            for &cell in self.history.after(spin) {
                board.toggle(cell);
            }
        }
        board
    }

    /// The board with each loop at a spin of its own, inside the history.
    fn with_loops_at(&self, spin_of: impl Fn(&Loop) -> u64) -> Platform {
        let mut board = self.board_now();
        for each in self.loops() {
            // Undoing a loop's changes since its spin takes it back there.
            for spin in spin_of(each)..self.spins() {
                for cell in self.history.cells(&each.tokens, spin) {
                    board.toggle(cell);
                }
            }
        }
        board
    }

    fn board_now(&self) -> Platform {
        self.spinner.board(self.given().clone())
    }
}
