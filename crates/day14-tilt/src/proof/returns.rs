//! Notices when some tokens have put back every cell that they changed.
//!
//! A hash suggests an earlier spin, and the changes since then are checked cell by cell.

use std::ops::Range;

use cycle_core::{Cycle, Detector};

/// 2^64 over the golden ratio. A product with it spreads a cell's number over all the bits.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Returns {
    spin: u64,
    /// A hash of the cells that differ from the first spin's.
    hash: u64,
    hashes: Detector<u64>,
    /// A flag for each cell of the board, all false between calls.
    flipped: Vec<bool>,
}

impl Returns {
    /// It needs a [`restart`](Self::restart) before it is used.
    pub fn new(board_size: usize) -> Self {
        Self { spin: 0, hash: 0, hashes: Detector::default(), flipped: vec![false; board_size] }
    }

    /// Forgets every spin before this one.
    pub fn restart(&mut self, spin: u64) {
        self.spin = spin;
        self.hash = 0;
        self.hashes.clear();
        // This only records the first spin: there is no earlier one to match.
        self.hashes.visit(spin, self.hash, |_| false);
    }

    /// Starts again, and gives the cycle of the first return during some `spins`.
    pub fn first_during<C>(
        &mut self,
        spins: Range<u64>,
        changes_after: impl Fn(u64) -> C,
    ) -> Option<Cycle>
    where
        C: Iterator<Item = u32>,
    {
        self.restart(spins.start);
        while self.spin < spins.end {
            if let Some(cycle) = self.advance(&changes_after) {
                return Some(cycle);
            }
        }
        None
    }

    /// Goes on by one spin, and gives the cycle if that is a return.
    ///
    /// `changes_after` gives the cells that the tokens change between a spin and the next.
    pub fn advance<C>(&mut self, changes_after: impl Fn(u64) -> C) -> Option<Cycle>
    where
        C: Iterator<Item = u32>,
    {
        self.hash ^= fingerprint(changes_after(self.spin));
        self.spin += 1;
        // An `earlier` spin with this hash is a return if every cell has since flipped back.
        self.hashes.visit(self.spin, self.hash, |earlier| {
            let cells = || (earlier..self.spin).flat_map(&changes_after);
            for cell in cells() {
                self.flipped[cell as usize] ^= true;
            }
            // Every flag is cleared for the next call, so there is no early exit.
            let mut any_differs = false;
            for cell in cells() {
                any_differs |= std::mem::take(&mut self.flipped[cell as usize]);
            }
            !any_differs
        })
    }
}

/// Taken together by XOR, a cell that changes twice drops out.
fn fingerprint(cells: impl Iterator<Item = u32>) -> u64 {
    let mut hash = 0;
    for cell in cells {
        hash ^= u64::from(cell).wrapping_mul(SCATTER);
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Some cells whose hash is 0. Any 65 cells include such a set, which elimination finds.
    fn colliding_cells() -> Vec<u32> {
        let cells = |set: u128| (1..=65).filter(move |cell| set >> cell & 1 == 1);
        let hash = |set: u128| fingerprint(cells(set));
        let mut basis = Vec::new();
        loop {
            let reduce =
                |set: u128, other: &u128| std::cmp::min_by_key(set, set ^ other, |&set| hash(set));
            let set = basis.iter().fold(2 << basis.len(), reduce);
            if hash(set) == 0 {
                return cells(set).collect();
            }
            basis.push(set);
        }
    }

    #[test]
    fn equal_hashes_prove_nothing() {
        let (mut returns, cells) = (Returns::new(66), colliding_cells());
        returns.restart(0);
        let mut advance = || returns.advance(|_| cells.iter().copied());
        assert_eq!([advance(), advance()], [None, Some(Cycle { start: 0, period: 2 })]);
    }

    #[test]
    fn spins_before_a_restart_are_forgotten() {
        let mut returns = Returns::new(2);
        returns.restart(0);
        assert_eq!(returns.advance(|_| [1].into_iter()), None);
        returns.restart(2);
        assert_eq!(returns.advance(|_| [1].into_iter()), None);
    }
}
