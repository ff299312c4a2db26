//! Parts towers that were printed with no line between them.
//!
//! Air that was printed above each shows where they meet. With none, they are parted only if each
//! is the one before with one more rock: 4 cells, then 9, 14, 18 and so on.

use std::iter::{from_fn, once, zip};
use std::ops::Range;

use super::drawings::{Drawing, FULL_ROW, cell_count, covers};
use crate::kernel::Shape;
use crate::plain::shape_of;

/// One tall tower would hardly ever split by chance into this many.
const FEWEST_TOWERS: usize = 4;

/// The towers in a `drawing`, which nearly always is just one.
pub fn part(drawing: &Drawing) -> Box<dyn Iterator<Item = Drawing> + '_> {
    let rows = &drawing.rows;
    let to_drawing = |tower: Range<usize>| Drawing {
        line: drawing.line + tower.start,
        rows: rows[tower].to_vec(),
        has_floor_before: false,
        has_floor_after: false,
    };
    // A shorter block may be a rock in mid-air.
    let tall_blocks = blocks(rows).filter(|block| block.len() > Shape::TALLEST);
    if tall_blocks.count() >= FEWEST_TOWERS {
        Box::new(blocks(rows).map(to_drawing))
    } else if let Some(towers) = growing_towers(rows) {
        Box::new(towers.into_iter().map(to_drawing))
    } else {
        Box::new(once(drawing.clone()))
    }
}

/// The blocks of `rows` that have air between them. A log may have millions, so none is kept.
fn blocks(rows: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    from_fn(move || {
        let start = (end..rows.len()).find(|&row| rows[row] != 0)?;
        end = (start..rows.len()).find(|&row| rows[row] == 0).unwrap_or(rows.len());
        Some(start..end)
    })
}

/// The whole tower after each rock, if that is what the `rows` start with.
fn growing_towers(rows: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut towers = Vec::new();
    let mut latest = 0..0;
    while let Some(tower) = next_tower(rows, latest.clone(), towers.len() as u64) {
        towers.push(tower.clone());
        latest = tower;
    }
    if towers.len() < FEWEST_TOWERS {
        return None;
    }
    // A rest with fewer rows than the latest tower is where the log was cut short. Any other may
    // show the bug, as when a rock overlaps another.
    let rest = latest.end..rows.len();
    if rest.len() >= latest.len() {
        towers.push(rest);
    }
    Some(towers)
}

/// Which of the `rows` after the `latest` tower are that tower with one more `rock`, if any are.
fn next_tower(rows: &[u8], latest: Range<usize>, rock: u64) -> Option<Range<usize>> {
    let start = (latest.end..rows.len()).find(|&row| rows[row] != 0)?;
    let latest_rows = &rows[latest];
    let tower = tower_from(rows, start, latest_rows, rock);
    // A full row between two towers may be the floor of either.
    if tower.is_none() && rows[start] == FULL_ROW {
        return tower_from(rows, start + 1, latest_rows, rock);
    }
    tower
}

/// The `rows` from `start` that are the `latest_rows` with one more `rock`, if any are.
fn tower_from(rows: &[u8], start: usize, latest_rows: &[u8], rock: u64) -> Option<Range<usize>> {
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
    zip(tower, earlier).all(covers) || zip(tower.iter().rev(), earlier.iter().rev()).all(covers)
}
