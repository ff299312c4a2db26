//! Parts towers that were printed after each rock with no line between them.
//!
//! Each is the one before with one more rock, whichever way up they are and wherever that rock lies.
//! So a *seam* is where the rows since the last one have 4 cells, then 9, 14, 18 and so on.

use std::iter::zip;
use std::ops::Range;

use super::drawings::{Drawing, cells};
use crate::plain::shape_of;

/// The rows of one tall tower would hardly ever pass for so many.
const FEWEST_TOWERS: usize = 4;

/// The towers in a `drawing`, which nearly always is just one.
pub fn part(drawing: Drawing) -> Vec<Drawing> {
    let rows = &drawing.rows;
    let mut towers: Vec<Range<usize>> = Vec::new();
    let mut previous = 0..0;
    while let Some(tower) = next_tower(rows, &previous, towers.len() as u64) {
        towers.push(tower.clone());
        previous = tower;
    }
    if towers.len() < FEWEST_TOWERS {
        return vec![drawing];
    }
    // Fewer cells are only where the log was cut short. More may have a rock that overlaps another.
    let rest = previous.end..rows.len();
    if cells(&rows[rest.clone()]) > cells(&rows[previous]) {
        towers.push(rest);
    }
    let to_drawing = |tower: Range<usize>| Drawing {
        line: drawing.line + tower.start,
        rows: rows[tower].to_vec(),
        has_floor_before: false,
        has_floor_after: false,
    };
    towers.into_iter().map(to_drawing).collect()
}

/// Which of the `rows` after the `previous` tower are that tower with one more `rock`, if any are.
fn next_tower(rows: &[u8], previous: &Range<usize>, rock: u64) -> Option<Range<usize>> {
    // Air may be above this tower, or above the one before if they are upside down.
    let start = (previous.end..rows.len()).find(|&row| rows[row] != 0)?;
    let previous = &rows[previous.clone()];
    let cells_wanted = cells(previous) + shape_of(rock).len();
    let mut cells_found = 0;
    let mut end = start;
    while cells_found < cells_wanted {
        cells_found += rows.get(end)?.count_ones() as usize;
        end += 1;
    }
    let is_next = cells_found == cells_wanted && has_all_of(&rows[start..end], previous);
    if is_next { Some(start..end) } else { None }
}

/// Whether a `tower` has every cell of an `earlier` one, with their floors either first or last.
fn has_all_of(tower: &[u8], earlier: &[u8]) -> bool {
    let covers = |(row, earlier_row): (&u8, &u8)| earlier_row & !row == 0;
    zip(tower, earlier).all(covers) || zip(tower.iter().rev(), earlier.iter().rev()).all(covers)
}
