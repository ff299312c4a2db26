//! What the replay and the animation both show of a tilt.

use crate::{Direction, Platform};

pub fn name(direction: Direction) -> String {
    format!("{direction:?}").to_lowercase()
}

/// The symbols in the north-west corner.
pub fn corner(platform: &Platform, columns: usize, rows: usize) -> Vec<Vec<u8>> {
    let rows = platform.rows().take(rows);
    rows.map(|row| row.iter().take(columns).map(|cell| cell.symbol() as u8).collect()).collect()
}
