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
    let height = solver.height_after(rocks - 1)?;
    let landing = solver.landing(rocks - 1)?.row;
    let mut tower = PlainTower::new(solver.jets().clone());
    let hidden = scene::resume(solver, &mut tower, rocks - 1, REPLAYED_PUSHES)?;

    let pushes = PUSHES_ABOVE + height - landing;
    let shown = pushes.min(REPLAYED_PUSHES.into());
    let last_row_shown = height + PUSHES_ABOVE - shown;
    let view = last_row_shown.saturating_sub(MARGIN)..height + HEADROOM + 1;
    let draw = |caption: String, tower: &PlainTower| {
        let cell = |column, row: u128| {
            let row = (row - hidden) as usize;
            symbol(tower.is_falling_at(column, row), tower.shape_at(column, row).is_some())
        };
        picture(caption, &scene::lines(view.clone(), cell))
    };
    let mut stages = vec![draw("appears".to_owned(), &tower)];
    for _ in 0..shown {
        let jet = tower.jet();
        let push = tower.push();
        stages.push(draw(format!("{push} {jet}"), &tower));
        tower.fall();
    }

    let lowest = if pushes == shown { view.start } else { landing.saturating_sub(MARGIN) };
    // Line 0 is the floor, so a row is drawn on the line after its number.
    let first_row = lowest.saturating_sub(1);
    let count = view.end - view.start;
    let before = solver.rows_after(rocks - 1, first_row, count as u16)?;
    let after = solver.rows_after(rocks, first_row, count as u16)?;
    let at_rest = scene::lines(lowest..lowest + count, |column, row| {
        let row = (row - first_row) as usize;
        let is_the_rock = before[row][column] != after[row][column];
        symbol(is_the_rock, after[row][column].is_some())
    });
    stages.push(picture("at rest".to_owned(), &at_rest));

    let mut caption = format!("Rock {rocks} after each push, with the jet and its index from 0");
    if pushes > shown {
        caption += &format!(".\nIt falls {} more rows before the last picture", pushes - shown);
    }
    Ok(Replay { caption, stages })
}
