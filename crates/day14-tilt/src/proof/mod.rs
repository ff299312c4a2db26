//! Spins on until the board is proved to repeat, as a whole or loop by loop.

mod groups;
mod history;
pub mod loops;

use cycle_core::Detector;

use crate::Platform;
use crate::kernel::spinner::Spinner;
use crate::kernel::weights::Scale;
use crate::proof::groups::Window;
use crate::proof::history::{History, fingerprint};
use crate::proof::loops::Loop;

/// A plain repeat gets this many spins after each shrink, since watching for loops costs more.
const PATIENCE: u64 = 256;

pub struct Search {
    spinner: Spinner,
    scale: Scale,
    pub north_load: u64,
    /// The load after each spin so far, from the first.
    loads: Vec<i64>,
    /// The changes moved so far: the work done.
    pub moves: u64,
    pub history: History,
    boards: Detector<u64>,
    hash: u64,
    patience: u64,
    window: Option<Window>,
    /// Empty until the proof is complete.
    pub loops: Vec<Loop>,
}

impl Search {
    pub fn new(platform: &Platform) -> Self {
        let (spinner, opening) = Spinner::new(platform);
        let mut search = Self {
            spinner,
            scale: Scale::new(platform),
            north_load: opening.north_load as u64,
            loads: Vec::with_capacity(PATIENCE as usize),
            moves: 0,
            history: History::new(platform.cells.len()),
            boards: Detector::default(),
            hash: 0,
            patience: PATIENCE,
            window: None,
            loops: Vec::new(),
        };
        search.loads.push(opening.load - search.last_gain());
        search.record();
        search
    }

    pub fn spins(&self) -> u64 {
        self.loads.len() as u64
    }

    /// The load after a count from 1 that has been reached, or any count once there are loops.
    pub fn load(&self, spins: u64) -> u64 {
        let simulated = self.loads[spins.min(self.spins()) as usize - 1];
        let loops = if spins > self.spins() { &self.loops[..] } else { &[] };
        (simulated + loops.iter().map(|each| each.gain(spins)).sum::<i64>()) as u64
    }

    pub fn spin(&mut self) {
        match &mut self.window {
            None => self.spinner.spin(),
            Some(window) => {
                self.spinner
                    .spin_watched(|token, direction, run| window.enter(token, direction, run));
            }
        }
        self.record();
    }

    fn last_gain(&self) -> i64 {
        let (pairs, _) = self.spinner.changes().as_chunks();
        let weight = |cell: u32| self.scale.weight(cell as usize);
        pairs.iter().map(|&[lost, gained]| weight(gained) - weight(lost)).sum()
    }

    fn record(&mut self) {
        let before = self.spins();
        self.loads.push(self.loads[before as usize - 1] + self.last_gain());
        let changes = self.spinner.changes();
        self.moves += changes.len() as u64;

        if changes.len() != self.history.tokens() {
            self.history.restart(before, changes.len());
            self.boards.clear();
            self.boards.visit(before, self.hash, |_| false);
            self.window = None;
        } else if self.history.is_full() {
            // Only a shrink can make room for a proof now.
            self.window = None;
            return;
        }
        self.history.push(changes);
        if self.window.is_none() { self.look_for_repeat() } else { self.look_for_loops() }
    }

    fn look_for_repeat(&mut self) {
        let (now, tokens) = (self.spins(), self.history.tokens());
        let all = || Vec::from_iter(0..tokens);
        self.hash ^= fingerprint(self.spinner.changes().iter().copied());
        let confirm = |earlier| self.history.cancels(&all(), earlier..now);
        if let Some(cycle) = self.boards.visit(now, self.hash, confirm) {
            self.loops.push(Loop::new(all(), cycle.period, &self.history, self.scale));
        } else if now - self.history.spins().start == self.patience {
            self.window = Some(Window::new(now, self.patience / 4, tokens));
        }
    }

    fn look_for_loops(&mut self) {
        let now = self.spins();
        let Some(mut window) = self.window.take_if(|window| window.end == now) else { return };
        match Loop::prove(&mut window, &mut self.history, self.scale) {
            Some(loops) => self.loops = loops,
            None => {
                self.window =
                    Some(Window::new(now, 2 * (now - window.start), self.history.tokens()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small boards repeat whole long before loops are looked for, unless patience is short.
    #[test]
    fn loops_proved_in_the_shortest_windows_are_right() {
        let mut split = 0;
        for seed in 0..300 {
            let mut plain: Platform =
                crate::generate(10 + seed as usize % 40, seed).parse().unwrap();
            let mut search = Search { patience: 4, ..Search::new(&plain) };
            while search.loops.is_empty() {
                search.spin();
            }
            split += usize::from(search.loops.len() > 1);
            for spins in 1..3 * search.spins() + 50 {
                plain.spin();
                assert_eq!(search.load(spins), plain.load(), "seed {seed}, spin {spins}");
            }
        }
        assert!(split > 20, "only {split} boards had several loops");
    }

    fn prove(board: &str, patience: u64) -> Search {
        let mut search = Search { patience, ..Search::new(&board.parse().unwrap()) };
        while search.loops.is_empty() {
            search.spin();
        }
        search
    }

    #[test]
    fn changes_that_meet_in_only_one_direction_are_one_group() {
        for (board, load) in [
            (include_str!("../../tests/boards/meet-north.txt"), 285),
            (include_str!("../../tests/boards/meet-west.txt"), 254),
            (include_str!("../../tests/boards/meet-south.txt"), 220),
            (include_str!("../../tests/boards/meet-east.txt"), 308),
        ] {
            let (search, mut plain) = (prove(board, 4), board.parse::<Platform>().unwrap());
            assert_eq!(search.load(1_000_000_000), load, "\n{board}");
            for spins in 1..100 {
                plain.spin();
                assert_eq!(search.load(spins), plain.load(), "spin {spins} of\n{board}");
            }
        }
    }

    #[test]
    fn equal_hashes_prove_nothing() {
        let mut search = prove(include_str!("../../tests/boards/hash-collision.txt"), PATIENCE);
        assert_eq!(fingerprint(search.history.after(1).iter().copied()), 0);
        assert_eq!(search.loops[0].cycle.period, 2);

        let mut window = Window::new(1, 2, search.history.tokens());
        (0..search.history.tokens())
            .for_each(|token| window.enter(token, crate::Direction::North, 0));
        let loops = Loop::prove(&mut window, &mut search.history, search.scale).unwrap();
        assert_eq!(loops[0].cycle.period, 2);
    }

    #[test]
    fn boards_from_before_a_shrink_are_forgotten() {
        let mut search = prove(crate::EXAMPLE, PATIENCE);
        assert!(search.history.spins().start > 1);
        assert_eq!(search.boards.visit(u64::MAX, 0, |_| true), None);
    }

    #[test]
    fn a_full_history_grows_no_further() {
        let mut search = Search::new(&crate::EXAMPLE.parse().unwrap());
        search.history.capacity = 10;
        (0..50).for_each(|_| search.spin());
        assert!(
            search.loops.is_empty()
                && search.history.spins().count() * search.history.tokens() <= 10
        );
    }
}
