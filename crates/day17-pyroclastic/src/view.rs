//! Rows of a tower as text.

use std::fmt;
use std::ops::RangeInclusive;

use crate::WIDTH;

/// The top of a tower. It prints in the puzzle's notation, with the floor if that is in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The number of rows below the view.
    hidden: u128,
    /// Whether each cell is filled, lowest row first.
    rows: Vec<[bool; WIDTH]>,
}

impl View {
    pub(crate) fn new(hidden: u128, rows: impl Iterator<Item = [bool; WIDTH]>) -> Self {
        Self { hidden, rows: rows.collect() }
    }

    /// The rows in view, counting from 1 at the floor.
    pub fn rows(&self) -> RangeInclusive<u128> {
        self.hidden + 1..=self.hidden + self.rows.len() as u128
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows.iter().rev() {
            let cells = row.map(|filled| if filled { '#' } else { '.' });
            writeln!(f, "|{}|", String::from_iter(cells))?;
        }
        if self.hidden == 0 { writeln!(f, "+-------+") } else { Ok(()) }
    }
}
