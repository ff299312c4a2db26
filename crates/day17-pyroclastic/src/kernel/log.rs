//! Where each rock came to rest. The proofs and the answers are all read from this.

use std::ops::Index;

use super::shape::FREE_PUSHES;

/// A rock's place in the tower, and the tower's height afterwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Eight times the row, plus the column.
    corner: u32,
    height: u32,
}

impl Entry {
    #[inline(always)]
    pub fn new(row: usize, column: usize, height: usize) -> Self {
        Self { corner: (8 * row + column) as u32, height: height as u32 }
    }

    pub fn row(self) -> usize {
        self.corner as usize / 8
    }

    pub fn column(self) -> usize {
        self.corner as usize % 8
    }

    pub fn height(self) -> usize {
        self.height as usize
    }
}

/// An entry for each rock, by its number from 0.
#[derive(Clone, Debug)]
pub struct Log(pub(super) Vec<Entry>);

impl Log {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The tower's height after this many rocks.
    pub fn height_after(&self, rocks: usize) -> usize {
        if rocks == 0 { 0 } else { self[rocks - 1].height() }
    }

    /// The jets that pushed a rock: four above the tower, and one for each row of its depth.
    pub fn jets_used(&self, rock: usize) -> u64 {
        (FREE_PUSHES + self.height_after(rock) - self[rock].row()) as u64
    }
}

impl Index<usize> for Log {
    type Output = Entry;

    fn index(&self, rock: usize) -> &Entry {
        &self.0[rock]
    }
}

#[cfg(test)]
impl FromIterator<Entry> for Log {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self(Vec::from_iter(entries))
    }
}
