use std::fmt;
use std::ops::RangeInclusive;

/// The top of a tower. It prints in the puzzle's notation, with the floor if that is in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Lowest first.
    pub(crate) rows: Vec<u8>,
    /// The number of rows below these.
    pub(crate) hidden: u128,
}

impl View {
    /// The rows in view, counting from 1 at the floor.
    pub fn rows(&self) -> RangeInclusive<u128> {
        self.hidden + 1..=self.hidden + self.rows.len() as u128
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows.iter().rev() {
            let cells = (1..=7).map(|column| if row >> column & 1 == 1 { '#' } else { '.' });
            writeln!(f, "|{}|", String::from_iter(cells))?;
        }
        if self.hidden == 0 { writeln!(f, "+-------+") } else { Ok(()) }
    }
}
