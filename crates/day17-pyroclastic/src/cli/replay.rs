//! One rock's fall as text, push by push.

use std::ops::Range;

use anyhow::Result;
use puzzle_cli::{Picture, Replay};

use super::scene::{self, HEADROOM, line_of, picture, symbol};
use crate::plain::START_GAP;
use crate::{PlainTower, Solver};

/// A replay follows a rock for this many pushes, and then skips to where it comes to rest.
const REPLAYED_PUSHES: u16 = 14;
/// The lines that a picture has below the row in which the rock is last shown.
const MARGIN: u128 = 3;

/// The fall of the rock that brings the count to `rocks`.
pub fn replay(solver: &mut Solver, rocks: u64) -> Result<Replay> {
    // This is also the rock's own number, counting from 0.
    let rocks_before = rocks - 1;
    let height = solver.height_after(rocks_before)?;
    let landing_row = solver.landing(rocks_before)?.row;
    let mut tower = PlainTower::new(solver.jets().clone());
    // A rock falls one row for each push, so no more rows than that are needed.
    let hidden = scene::resume(solver, &mut tower, rocks_before, REPLAYED_PUSHES)?;

    // It is pushed once in each row, from the one that it appears in to the one that it lands in.
    let start_row = height + START_GAP as u128;
    let pushes_shown = (start_row - landing_row + 1).min(REPLAYED_PUSHES.into());
    let last_row_shown = start_row + 1 - pushes_shown;
    let view = line_of(last_row_shown).saturating_sub(MARGIN)..line_of(height + HEADROOM);
    let mut stages = vec![falling("appears".to_owned(), &tower, hidden, view.clone())];
    for _ in 0..pushes_shown {
        let jet_index = tower.jet();
        let arrow = tower.push();
        stages.push(falling(format!("{arrow} {jet_index}"), &tower, hidden, view.clone()));
        tower.fall();
    }
    // The last picture is of the same size, but moves down to a rock that has left the view.
    let first_line = line_of(landing_row).saturating_sub(MARGIN);
    stages.push(at_rest(solver, rocks, first_line..first_line + (view.end - view.start))?);
    Ok(Replay { caption: caption(rocks, last_row_shown - landing_row), stages })
}

fn caption(rock: u64, rows_skipped: u128) -> String {
    let mut caption = format!("Rock {rock} after each push, with the jet and its index from 0");
    if rows_skipped > 0 {
        caption += &format!(".\nIt falls {rows_skipped} more rows before the last picture");
    }
    caption
}

/// Some `lines` of a `tower` with its falling rock. It has `hidden` rows below it.
fn falling(caption: String, tower: &PlainTower, hidden: u128, lines: Range<u128>) -> Picture {
    let text = scene::lines(lines, |column, row| {
        let row = (row - hidden) as usize;
        symbol(tower.is_falling_at(column, row), tower.shape_at(column, row).is_some())
    });
    picture(caption, &text)
}

/// Some `lines` of the tower after so many `rocks`, with the last of them marked.
fn at_rest(solver: &mut Solver, rocks: u64, lines: Range<u128>) -> Result<Picture> {
    // The floor has a line, but is no row.
    let first_row = lines.start.saturating_sub(1);
    let row_count = (lines.end - lines.start) as u16;
    let before = solver.rows_after(rocks - 1, first_row, row_count)?;
    let after = solver.rows_after(rocks, first_row, row_count)?;
    let text = scene::lines(lines, |column, row| {
        let row = (row - first_row) as usize;
        let is_the_rock = before[row][column] != after[row][column];
        symbol(is_the_rock, after[row][column].is_some())
    });
    Ok(picture("at rest".to_owned(), &text))
}
