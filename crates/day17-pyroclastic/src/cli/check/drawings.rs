//! Finds the towers in a log, and tells their rock from their air.

use std::iter::from_fn;

use itertools::Itertools;

use super::line::Line;
use crate::WIDTH;

/// What people draw air with. Failing these, it is the commonest symbol, as air fills most cells.
const USUAL_AIR: &str = ".· 0_Ff";
/// A usual symbol is taken for air unless another is more than this many times as common.
const MOST_AIR_RARITY: usize = 4;
const ROWS_SAMPLED: usize = 10_000;

/// A picture as it was printed.
#[derive(Default)]
pub struct Drawing {
    /// The number of its first line.
    pub line: usize,
    /// In the order printed. Bit `n` of each is set if column `n` is filled.
    pub rows: Vec<u8>,
    /// Whether a floor is drawn on the line before it, and on the line after.
    pub has_floor_before: bool,
    pub has_floor_after: bool,
}

impl Drawing {
    /// Its lines. A floor before it is left out, as that may be the floor of the drawing before.
    pub fn line_count(&self) -> usize {
        self.rows.len() + usize::from(self.has_floor_after)
    }

    /// Whether its last row is empty, and its first is not.
    pub fn ends_in_air(&self) -> bool {
        self.rows.last() == Some(&0) && self.rows[0] != 0
    }

    /// Whether it has at least so many `rows` with both rock and air in them.
    pub fn could_be_a_tower(&self, rows: usize) -> bool {
        let has_rock_and_air = |row: u8| (1..WIDTH as u32).contains(&row.count_ones());
        self.rows.iter().filter(|&&row| has_rock_and_air(row)).count() >= rows
    }
}

/// Each unbroken run of rows in the log.
pub fn find(log: &str) -> impl Iterator<Item = Drawing> {
    let air = air(log);
    let mut lines = (1..).zip(log.lines().map(Line::read)).peekable();
    from_fn(move || {
        // A log with no air has no rows.
        let air = air?;
        let mut drawing = Drawing::default();
        while let Some((_, line)) = lines.next_if(|(_, line)| line.row().is_none()) {
            drawing.has_floor_before = line == Line::Floor;
        }
        let (first_line, first_row) = lines.peek()?;
        drawing.line = *first_line;
        let symbols_in_first_row = first_row.row()?.iter().unique().count();
        while let Some((_, Line::Row(cells))) = lines.next_if(|(_, line)| line.row().is_some()) {
            let filled_columns = cells.iter().positions(|&cell| cell != air);
            drawing.rows.push(filled_columns.map(|column| 1 << column).sum());
        }
        drawing.has_floor_after = matches!(lines.peek(), Some((_, Line::Floor)));

        // A tower of one row has two symbols, for air and its one rock. With more it is a list of
        // something else, so it is left empty, which is no tower.
        if drawing.rows.len() == 1 && symbols_in_first_row > 2 {
            drawing.rows[0] = 0;
        }
        Some(drawing)
    })
}

/// The symbol for an empty cell.
fn air(log: &str) -> Option<char> {
    let rows = log.lines().filter_map(|line| Line::read(line).row());
    let counts = rows.take(ROWS_SAMPLED).flatten().counts();
    // The symbol breaks a tie, so that the order of the map does not matter.
    let (&commonest, &most) = counts.iter().max_by_key(|&(&symbol, &count)| (count, symbol))?;
    let is_common =
        |symbol: &char| counts.get(symbol).is_some_and(|&count| MOST_AIR_RARITY * count >= most);
    Some(USUAL_AIR.chars().find(is_common).unwrap_or(commonest))
}
