//! Sets the plain simulator going at any count, on the top rows that the solver gives it.

use std::ops::Range;

use anyhow::Result;

use crate::{PlainTower, Solver, WIDTH};

/// A new rock's gap and height.
pub const HEADROOM: u128 = 7;

/// Puts `tower` at the moment after `rocks` rocks, with at most the top `depth` rows. Returns the
/// number of rows that it leaves out below them.
pub fn resume(solver: &mut Solver, tower: &mut PlainTower, rocks: u64, depth: u16) -> Result<u128> {
    let (hidden, rows) = solver.top_rows(rocks, depth)?;
    tower.resume(rocks, solver.jet_after(rocks)?, rows);
    Ok(hidden)
}

/// Some lines of the chamber with their walls, from the top. Line 0 is the floor, so line 1 is
/// row 0. `symbol` is given a column and a row.
pub fn lines(lines: Range<u128>, symbol: impl Fn(usize, u128) -> u8) -> Vec<Vec<u8>> {
    let draw = |line: u128| match line.checked_sub(1) {
        None => b"+-------+".to_vec(),
        Some(row) => {
            let cells = (0..WIDTH).map(|column| symbol(column, row));
            [b'|'].into_iter().chain(cells).chain([b'|']).collect()
        }
    };
    lines.rev().map(draw).collect()
}
