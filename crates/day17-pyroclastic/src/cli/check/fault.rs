//! The first misplaced rock, in words and in pictures.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use puzzle_cli::{Picture, PictureVerdict};

use super::tower::{Fit, ROCK_CELLS, Tower};
use super::truth::Truth;
use crate::cli::scene::{self, line_of};

/// The five shapes have 22 cells between them.
const CELLS_OF_A_ROCK: f64 = 22.0 / 5.0;
/// The rows that are shown below the misplaced rock, and in all.
const ROWS_BELOW: usize = 5;
const ROWS_SHOWN: usize = 12;

/// What is known of one cell.
struct Cell {
    is_theirs: bool,
    is_ours: bool,
    /// Whether the misplaced rock belongs in it.
    is_the_rock: bool,
}

/// Blames the first rock that does not `fit`. If that rock was in place earlier, blames a later
/// rock for erasing it. Earlier towers were right for so many `confirmed_rocks`.
pub fn verdict(
    tower: &Tower,
    fit: Fit,
    confirmed_rocks: u64,
    truth: &mut Truth,
) -> Result<PictureVerdict> {
    let rock_number = fit.rocks + 1;
    let mut steps = rock_number;
    let mut fault = String::new();
    if was_erased(tower, fit, confirmed_rocks, truth)? {
        // The culprit came after the last right tower, so the first rock since then is blamed.
        steps = confirmed_rocks + 1;
        fault += &format!(
            "Rock {rock_number} was in its place, but has lost cells. Does a later rock overwrite \
             them with air?\n"
        );
    } else {
        if confirmed_rocks < fit.rocks {
            fault +=
                "(One rock can hide another's mistake. A tower after each rock rules that out.)\n";
        }
        fault += &format!("Rock {rock_number} is the first that is misplaced. ");
    }
    fault += "It belongs at @, and you have + in place of -:";
    let pictures = pictures(tower, fit, truth)?;
    Ok(PictureVerdict::Differs { steps, line: tower.line, fault, pictures })
}

/// Whether the first rock that does not `fit` had been seen at rest in its place.
fn was_erased(tower: &Tower, fit: Fit, confirmed_rocks: u64, truth: &mut Truth) -> Result<bool> {
    let was_seen_in_place = fit.rocks < confirmed_rocks;
    // With no later rocks, it may only have been falling through that place.
    let has_later_rocks = fit.cells_left_over > ROCK_CELLS;
    let is_a_second_run = fit.hidden + tower.height() < truth.height_after(confirmed_rocks)?;
    Ok(was_seen_in_place && has_later_rocks && !is_a_second_run)
}

/// The rows around the first misplaced rock: theirs, ours, and the cells that differ. Rows count
/// from the true floor, and their picture starts `fit.hidden` rows above it.
fn pictures(tower: &Tower, fit: Fit, truth: &mut Truth) -> Result<Vec<Picture>> {
    let rocks = rocks_to_draw(fit);
    let misplaced_cells = truth.cells(fit.next_rock())?.collect_vec();
    let rows = rows_to_show(tower, fit, truth)?;
    let our_rows = truth.rows_after(rocks, rows.clone())?;
    let cell_at = |column: usize, row: usize| Cell {
        is_theirs: tower.is_filled(column, row - fit.hidden),
        is_ours: our_rows[row - rows.start] >> column & 1 == 1,
        is_the_rock: misplaced_cells.contains(&(column, row)),
    };
    Ok(vec![
        draw("yours", &rows, |column, row| cell_at(column, row).as_theirs()),
        draw("right", &rows, |column, row| cell_at(column, row).as_ours()),
        draw("differ", &rows, |column, row| cell_at(column, row).as_a_difference()),
    ])
}

/// Ours is drawn with about as many rocks as theirs, and always with the misplaced one.
fn rocks_to_draw(fit: Fit) -> u64 {
    let spare_rocks = (fit.cells_left_over as f64 / CELLS_OF_A_ROCK).round() as u64;
    fit.rocks + spare_rocks.max(1)
}

/// From a little below the misplaced rock, but within their picture, up to the taller tower's top.
fn rows_to_show(tower: &Tower, fit: Fit, truth: &mut Truth) -> Result<Range<usize>> {
    let misplaced_row = truth.cells(fit.next_rock())?.map(|(_, row)| row).min().unwrap_or(0);
    let bottom = misplaced_row.saturating_sub(ROWS_BELOW).max(fit.hidden);
    let taller_height = truth.height_after(rocks_to_draw(fit))?.max(fit.hidden + tower.height());
    Ok(bottom..taller_height.min(bottom + ROWS_SHOWN))
}

/// Some `rows`, with the floor if they start on it. `symbol` is given a column and a row.
fn draw(caption: &str, rows: &Range<usize>, symbol: impl Fn(usize, usize) -> u8) -> Picture {
    let first_line = if rows.start == 0 { 0 } else { line_of(rows.start as u128) };
    let lines = first_line..line_of(rows.end as u128);
    let text = scene::lines(lines, |column, row| symbol(column, row as usize));
    scene::picture(caption.to_owned(), &text)
}

impl Cell {
    fn as_theirs(&self) -> u8 {
        scene::symbol(false, self.is_theirs)
    }

    fn as_ours(&self) -> u8 {
        scene::symbol(self.is_the_rock, self.is_ours)
    }

    fn as_a_difference(&self) -> u8 {
        match (self.is_theirs, self.is_ours) {
            (true, false) => b'+',
            (false, true) => b'-',
            _ => b'.',
        }
    }
}
