//! What the pictures share.

use crate::{Direction, Platform};

/// The most of a board that is printed beside others.
pub const SHOWN_COLUMNS: usize = 30;
pub const SHOWN_ROWS: usize = 15;

pub fn name(direction: Direction) -> String {
    format!("{direction:?}").to_lowercase()
}

/// The symbols in the north-west corner.
pub fn corner(platform: &Platform, columns: usize, rows: usize) -> Vec<Vec<u8>> {
    let mut corner = Vec::new();
    for row in platform.rows().take(rows) {
        corner.push(row.iter().take(columns).map(|cell| cell.symbol() as u8).collect());
    }
    corner
}
