//! The log of every change since the last shrink. The cycle cannot start any earlier.

use std::ops::Range;

use crate::kernel::Token;

/// The most changes logged, at four bytes each.
const CAPACITY: usize = 1 << 26;
/// A full-size board seldom logs more, so its log need not grow.
const FIRST_ROOM: usize = 2048;

pub struct History {
    /// The log leads from the board after `spins.start` spins to the one after `spins.end`.
    spins: Range<u64>,
    tokens: usize,
    /// By spin, then by token.
    cells: Vec<u32>,
    /// Tests shrink it.
    pub capacity: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { spins: 0..0, tokens: 0, cells: Vec::with_capacity(FIRST_ROOM), capacity: CAPACITY }
    }
}

impl History {
    pub fn spins(&self) -> Range<u64> {
        self.spins.clone()
    }

    pub fn tokens(&self) -> usize {
        self.tokens
    }

    pub fn is_full(&self) -> bool {
        self.cells.len() + self.tokens > self.capacity
    }

    /// Begins a new log, with the `changes` that follow the board after `spin` spins.
    pub fn restart(&mut self, spin: u64, changes: &[u32]) {
        self.spins = spin..spin;
        self.tokens = changes.len();
        self.cells.clear();
        self.push(changes);
    }

    pub fn push(&mut self, changes: &[u32]) {
        self.cells.extend_from_slice(changes);
        self.spins.end += 1;
    }

    /// The cells that differ between the boards after `spin` spins and one more, by token.
    pub fn after(&self, spin: u64) -> &[u32] {
        let first = (spin - self.spins.start) as usize * self.tokens;
        &self.cells[first..][..self.tokens]
    }

    /// The part of [`after`](Self::after) that belongs to `tokens`.
    pub fn cells(&self, tokens: &[Token], spin: u64) -> impl Iterator<Item = u32> {
        let changes = self.after(spin);
        tokens.iter().map(|&token| changes[token])
    }
}
