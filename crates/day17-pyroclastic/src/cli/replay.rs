//! One rock's fall as text, push by push.

use anyhow::Result;
use puzzle_cli::Replay;

use super::scene::{self, HEADROOM, picture, symbol};
use crate::{PlainTower, Solver};

/// A replay follows a rock for this many pushes, and then skips to where it comes to rest.
const REPLAYED_PUSHES: u16 = 14;
/// A rock is pushed this many times above the tower, and then once in each row below its top.
const PUSHES_ABOVE: u128 = 4;
/// How far a picture reaches below the row in which the rock is last shown.
const MARGIN: u128 = 2;

/// The fall of the rock that brings the count to `rocks`.
pub fn replay(solver: &mut Solver, rocks: u64) -> Result<Replay> {
    // This is also the rock's own number, counting from 0.
    let rocks_before = rocks - 1;
    let height = solver.height_after(rocks_before)?;
    let landing_row = solver.landing(rocks_before)?.row;
    let mut tower = PlainTower::new(solver.jets().clone());
    let hidden = scene::resume(solver, &mut tower, rocks_before, REPLAYED_PUSHES)?;

    let pushes = PUSHES_ABOVE + height - landing_row;
    let pushes_shown = pushes.min(REPLAYED_PUSHES.into());
    let last_row_shown = height + PUSHES_ABOVE - pushes_shown;
    // The view is a range of lines. Line 0 is the floor, so row 0 is on line 1.
    let view = last_row_shown.saturating_sub(MARGIN)..height + HEADROOM + 1;
    let draw = |caption: String, tower: &PlainTower| {
        let cell = |column, row: u128| {
            let row = (row - hidden) as usize;
            symbol(tower.is_falling_at(column, row), tower.shape_at(column, row).is_some())
        };
        picture(caption, &scene::lines(view.clone(), cell))
    };
    let mut stages = vec![draw("appears".to_owned(), &tower)];
    for _ in 0..pushes_shown {
        let jet_index = tower.jet();
        let arrow = tower.push();
        stages.push(draw(format!("{arrow} {jet_index}"), &tower));
        tower.fall();
    }

    // The last picture is of the same size, but moves down to a rock that has left the view.
    let rows_skipped = pushes - pushes_shown;
    let first_line =
        if rows_skipped == 0 { view.start } else { landing_row.saturating_sub(MARGIN) };
    let first_row = first_line.saturating_sub(1);
    let line_count = view.end - view.start;
    let before = solver.rows_after(rocks_before, first_row, line_count as u16)?;
    let after = solver.rows_after(rocks, first_row, line_count as u16)?;
    let at_rest = scene::lines(first_line..first_line + line_count, |column, row| {
        let row = (row - first_row) as usize;
        let is_the_rock = before[row][column] != after[row][column];
        symbol(is_the_rock, after[row][column].is_some())
    });
    stages.push(picture("at rest".to_owned(), &at_rest));

    let mut caption = format!("Rock {rocks} after each push, with the jet and its index from 0");
    if rows_skipped > 0 {
        caption += &format!(".\nIt falls {rows_skipped} more rows before the last picture");
    }
    Ok(Replay { caption, stages })
}
