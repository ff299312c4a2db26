//! Parts towers that were printed with no line between them.
//!
//! Air that was printed above each shows where they meet. With none, they are parted only if each
//! is the one before with one more rock: 4 cells, then 9, 14, 18 and so on.

use std::iter::zip;
use std::ops::Range;

use super::drawings::{Drawing, cell_count};
use crate::plain::shape_of;

/// The rows of one tall tower would hardly ever pass for so many.
const FEWEST_TOWERS: usize = 4;
const TALLEST_ROCK: usize = 4;

/// The towers in a `drawing`, which nearly always is just one.
pub fn part(drawing: Drawing) -> Vec<Drawing> {
    let Some(towers) = by_air(&drawing.rows).or_else(|| by_cells(&drawing.rows)) else {
        return vec![drawing];
    };
    let to_drawing = |tower: Range<usize>| Drawing {
        line: drawing.line + tower.start,
        rows: drawing.rows[tower].to_vec(),
        has_floor_before: false,
        has_floor_after: false,
    };
    towers.into_iter().map(to_drawing).collect()
}

/// The blocks of `rows` that have air between them, if enough are too tall to be rocks in mid-air.
fn by_air(rows: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut blocks = Vec::new();
    let mut start = 0;
    for block in rows.split(|&row| row == 0) {
        if !block.is_empty() {
            blocks.push(start..start + block.len());
        }
        start += block.len() + 1;
    }
    let tall_blocks = blocks.iter().filter(|block| block.len() > TALLEST_ROCK).count();
    if tall_blocks >= FEWEST_TOWERS { Some(blocks) } else { None }
}

/// The whole tower after each rock, if that is what the `rows` start with.
fn by_cells(rows: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut towers = Vec::new();
    let mut latest = 0..0;
    while let Some(tower) = next_tower(rows, latest.clone(), towers.len() as u64) {
        towers.push(tower.clone());
        latest = tower;
    }
    if towers.len() < FEWEST_TOWERS {
        return None;
    }
    // With fewer cells the rest is where the log was cut short. With more it may show the bug, as
    // when a rock overlaps another.
    let rest = latest.end..rows.len();
    if cell_count(&rows[rest.clone()]) > cell_count(&rows[latest]) {
        towers.push(rest);
    }
    Some(towers)
}

/// Which of the `rows` after the `latest` tower are that tower with one more `rock`, if any are.
fn next_tower(rows: &[u8], latest: Range<usize>, rock: u64) -> Option<Range<usize>> {
    let start = (latest.end..rows.len()).find(|&row| rows[row] != 0)?;
    let latest_rows = &rows[latest];
    let cells_wanted = cell_count(latest_rows) + shape_of(rock).len();
    let mut cells_found = 0;
    let mut end = start;
    while cells_found < cells_wanted {
        cells_found += rows.get(end)?.count_ones() as usize;
        end += 1;
    }
    let is_next = cells_found == cells_wanted && has_all_of(&rows[start..end], latest_rows);
    if is_next { Some(start..end) } else { None }
}

/// Whether a `tower` has every cell of an `earlier` one, with their floors either first or last.
fn has_all_of(tower: &[u8], earlier: &[u8]) -> bool {
    let covers = |(row, earlier_row): (&u8, &u8)| earlier_row & !row == 0;
    zip(tower, earlier).all(covers) || zip(tower.iter().rev(), earlier.iter().rev()).all(covers)
}
