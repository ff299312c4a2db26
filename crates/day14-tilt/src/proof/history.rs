//! The log of changes since their list last shrank.
//!
//! The list never grows, so on the cycle it cannot shrink either: whatever came before the last
//! shrink is lead-in, and can be forgotten.

use std::ops::Range;

use crate::kernel::spinner::Token;

/// The most changes logged, at four bytes each.
const MAX_CHANGES: usize = 1 << 26;

pub struct History {
    /// The log leads from the board after `spins.start` spins to the one after `spins.end`.
    spins: Range<u64>,
    tokens: usize,
    pub capacity: usize,
    /// By spin, then by token.
    cells: Vec<u32>,
    /// A flag for each cell of the board, all false between calls.
    flipped: Vec<bool>,
}

impl History {
    pub fn new(board_size: usize) -> Self {
        let flipped = vec![false; board_size];
        Self { spins: 0..0, tokens: usize::MAX, capacity: MAX_CHANGES, cells: Vec::new(), flipped }
    }

    pub fn spins(&self) -> Range<u64> {
        self.spins.clone()
    }

    pub fn tokens(&self) -> usize {
        self.tokens
    }

    pub fn is_full(&self) -> bool {
        self.cells.len() + self.tokens > self.capacity
    }

    pub fn restart(&mut self, spin: u64, tokens: usize) {
        (self.spins, self.tokens) = (spin..spin, tokens);
        self.cells.clear();
    }

    pub fn push(&mut self, changes: &[u32]) {
        self.cells.extend_from_slice(changes);
        self.spins.end += 1;
    }

    /// The cells that differ between the boards after `spin` spins and one more, by token.
    pub fn after(&self, spin: u64) -> &[u32] {
        &self.cells[(spin - self.spins.start) as usize * self.tokens..][..self.tokens]
    }

    /// The part of [`after`](Self::after) that belongs to `tokens`.
    pub fn cells(&self, tokens: &[Token], spin: u64) -> impl Iterator<Item = u32> {
        let changes = self.after(spin);
        tokens.iter().map(|&token| changes[token])
    }

    /// Whether `tokens` leave every cell as they found it over `spins`.
    pub fn cancels(&mut self, tokens: &[Token], spins: Range<u64>) -> bool {
        let mut flipped = std::mem::take(&mut self.flipped);
        let cells = || spins.clone().flat_map(|spin| self.cells(tokens, spin));
        cells().for_each(|cell| flipped[cell as usize] ^= true);
        let changed = cells().filter(|&cell| std::mem::take(&mut flipped[cell as usize])).count();
        self.flipped = flipped;
        changed == 0
    }
}

/// A hash of changed cells. Taken together by XOR, a cell changed twice drops out.
pub fn fingerprint(cells: impl Iterator<Item = u32>) -> u64 {
    cells.fold(0, |hash, cell| hash ^ u64::from(cell).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
