//! One rock's fall as text, push by push.

use anyhow::Result;
use puzzle_cli::Replay;

use super::scene::{self, HEADROOM, picture, symbol};
use crate::{PlainTower, Solver};

/// A replay follows a rock for this many pushes, and then skips to where it comes to rest.
const REPLAYED_PUSHES: u16 = 14;

/// The fall of the rock that brings the count to `rocks`.
pub fn replay(solver: &mut Solver, rocks: u64) -> Result<Replay> {
    let (height, landing) = (solver.height_after(rocks - 1)?, solver.landing(rocks - 1)?.row);
    let mut tower = PlainTower::new(solver.jets().clone());
    let hidden = scene::resume(solver, &mut tower, rocks - 1, REPLAYED_PUSHES)?;

    // A rock is pushed four times above the tower, and once in each row below its top.
    let pushes = 4 + height - landing;
    let shown = pushes.min(REPLAYED_PUSHES.into());
    let view = (height + 4 - shown).saturating_sub(2)..height + HEADROOM + 1;
    let draw = |caption: String, tower: &PlainTower| {
        let cell = |column, row: u128| {
            let row = (row - hidden) as usize;
            symbol(tower.is_falling_at(column, row), tower.shape_at(column, row).is_some())
        };
        picture(caption, &scene::lines(view.clone(), cell))
    };
    let mut stages = vec![draw("appears".to_owned(), &tower)];
    for _ in 0..shown {
        let (jet, push) = (tower.jet(), tower.push());
        stages.push(draw(format!("{push} {jet}"), &tower));
        tower.fall();
    }

    let lowest = if pushes == shown { view.start } else { landing.saturating_sub(2) };
    let (first_row, count) = (lowest.saturating_sub(1), view.end - view.start);
    let before = solver.rows_after(rocks - 1, first_row, count as u16)?;
    let after = solver.rows_after(rocks, first_row, count as u16)?;
    let at_rest = scene::lines(lowest..lowest + count, |column, row| {
        let row = (row - first_row) as usize;
        symbol(before[row][column] != after[row][column], after[row][column].is_some())
    });
    stages.push(picture("at rest".to_owned(), &at_rest));

    let mut caption = format!("Rock {rocks} after each push, with the jet and its index from 0");
    if pushes > shown {
        caption += &format!(".\nIt falls {} more rows before the last picture", pushes - shown);
    }
    Ok(Replay { caption, stages })
}
