//! What the pictures share: the plain simulator set going at any count, and the chamber as text.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use puzzle_cli::Picture;

use crate::kernel::Shape;
use crate::plain::START_GAP;
use crate::{PlainTower, Solver, WIDTH};

/// A new rock's gap and height.
pub const HEADROOM: u128 = (START_GAP + Shape::TALLEST) as u128;

/// Puts `tower` at the moment after `rocks` rocks, with at most the top `depth` rows. Returns the
/// number of rows that it leaves out below them.
pub fn resume(solver: &mut Solver, tower: &mut PlainTower, rocks: u64, depth: u16) -> Result<u128> {
    let (hidden, rows) = solver.top_rows(rocks, depth)?;
    tower.resume(rocks, solver.jet_after(rocks)?, rows);
    Ok(hidden)
}

/// The line on which a row is drawn. Line 0 is the floor.
pub fn line_of(row: u128) -> u128 {
    row + 1
}

/// Some lines of the chamber with their walls, from the top. `symbol` is given a column and a row.
pub fn lines(lines: Range<u128>, symbol: impl Fn(usize, u128) -> u8) -> Vec<Vec<u8>> {
    let mut drawn = Vec::new();
    for line in lines.rev() {
        if line == 0 {
            drawn.push(b"+-------+".to_vec());
        } else {
            let mut text = vec![b'|'; WIDTH + 2];
            for column in 0..WIDTH {
                text[1 + column] = symbol(column, line - 1);
            }
            drawn.push(text);
        }
    }
    drawn
}

/// A cell in the puzzle's notation.
pub fn symbol(is_the_rock: bool, is_filled: bool) -> u8 {
    match (is_the_rock, is_filled) {
        (true, _) => b'@',
        (_, true) => b'#',
        _ => b'.',
    }
}

pub fn picture(caption: String, lines: &[Vec<u8>]) -> Picture {
    Picture { caption, text: lines.iter().map(|line| String::from_utf8_lossy(line)).join("\n") }
}
