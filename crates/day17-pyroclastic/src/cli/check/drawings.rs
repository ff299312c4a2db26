//! Finds the towers in a log, and tells their rock from their air.

use std::iter::{Peekable, from_fn};

use itertools::Itertools;

use super::line::Line;
use crate::WIDTH;

pub const FULL_ROW: u8 = (1 << WIDTH) - 1;
/// What people draw air with. Failing these, it is the commonest symbol, as air fills most cells.
const USUAL_AIR: &str = ".· 0_Ff";
/// A usual symbol needs only the count of the commonest, divided by this, to be taken for air.
const AIR_COUNT_DIVISOR: usize = 4;
const ROWS_SAMPLED: usize = 10_000;

/// A picture as it was printed.
#[derive(Clone)]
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

/// How many cells are filled in some `rows`.
pub fn cell_count(rows: &[u8]) -> usize {
    rows.iter().map(|row| row.count_ones() as usize).sum()
}

/// Whether a `row` has every cell that an `earlier_row` has.
pub fn covers((row, earlier_row): (&u8, &u8)) -> bool {
    earlier_row & !row == 0
}

/// Each unbroken series of rows in the log.
pub fn find(log: &str) -> impl Iterator<Item = Drawing> {
    let log = without_a_cut_line(log);
    let air = air(log);
    let mut lines = (1..).zip(log.lines().map(Line::read)).peekable();
    // A log with no air has no rows.
    from_fn(move || next_drawing(&mut lines, air?))
}

/// A log that was cut short may end in part of a row, which would be read as having air in it.
fn without_a_cut_line(log: &str) -> &str {
    let Some((whole_lines, unended)) = log.rsplit_once('\n') else { return log };
    let line_before = whole_lines.rsplit('\n').next().unwrap_or("");
    if unended.chars().count() < line_before.chars().count() { whole_lines } else { log }
}

fn next_drawing(
    lines: &mut Peekable<impl Iterator<Item = (usize, Line)>>,
    air: char,
) -> Option<Drawing> {
    let mut has_floor_before = false;
    let (line, first_row, is_in_lists) = loop {
        match lines.next()? {
            (number, Line::Row { cells, is_a_list }) => break (number, cells, is_a_list),
            (_, other) => has_floor_before = other == Line::Floor,
        }
    };
    let mut rows = vec![filled_bits(first_row, air)];
    while let Some(&(_, Line::Row { cells, is_a_list })) = lines.peek()
        && is_a_list == is_in_lists
    {
        rows.push(filled_bits(cells, air));
        lines.next();
    }
    // A tower of one row has only air and its one rock, so with more symbols this is something
    // else.
    if rows.len() == 1 && first_row.iter().unique().count() > 2 {
        // A drawing with no rows is passed over, where `None` would end the search.
        rows.clear();
    }
    let has_floor_after = matches!(lines.peek(), Some((_, Line::Floor)));
    Some(Drawing { line, rows, has_floor_before, has_floor_after })
}

fn filled_bits(cells: [char; WIDTH], air: char) -> u8 {
    let filled_columns = cells.iter().positions(|&cell| cell != air);
    filled_columns.map(|column| 1 << column).sum()
}

/// The symbol for an empty cell.
fn air(log: &str) -> Option<char> {
    let rows = log.lines().filter_map(|line| Line::read(line).row());
    let counts = rows.take(ROWS_SAMPLED).flatten().counts();
    // The symbol breaks a tie, so that the order of the map does not matter.
    let (&commonest, &top_count) =
        counts.iter().max_by_key(|&(&symbol, &count)| (count, symbol))?;
    let enough_for_air = top_count.div_ceil(AIR_COUNT_DIVISOR);
    let is_common =
        |symbol: &char| counts.get(symbol).is_some_and(|&count| count >= enough_for_air);
    Some(USUAL_AIR.chars().find(is_common).unwrap_or(commonest))
}
