//! What the pictures share.

use itertools::Itertools;

use crate::{Direction, Platform};

/// The most of a board that is printed beside others.
pub const SHOWN_COLUMNS: usize = 30;
pub const SHOWN_ROWS: usize = 15;

pub fn name(direction: Direction) -> String {
    format!("{direction:?}").to_lowercase()
}

/// Whether a tilt rolls rocks along the columns, and not along the rows.
pub fn is_upright(direction: Direction) -> bool {
    matches!(direction, Direction::North | Direction::South)
}

/// Rows of symbols, a line each.
pub fn to_text<'a>(rows: impl Iterator<Item = &'a [u8]>) -> String {
    rows.map(String::from_utf8_lossy).join("\n")
}

/// The symbols in the north-west corner.
pub fn corner(platform: &Platform, columns: usize, rows: usize) -> Vec<Vec<u8>> {
    let mut corner = Vec::new();
    for row in platform.rows().take(rows) {
        corner.push(row.iter().take(columns).map(|cell| cell.symbol() as u8).collect());
    }
    corner
}
