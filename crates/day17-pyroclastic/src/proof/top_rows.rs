//! The ordinary proof: the rows that the rocks read have come back.
//!
//! Take two moments with the same next shape and jet, and find the lowest row that any rock
//! between them read. Suppose that the rows from there up to the first moment's top are also the
//! top rows at the second moment. Then the same rocks fall the same way again, and leave the same
//! top rows again, and so on for ever.

use crate::kernel::{Shape, Tower};

/// Whether the tower repeats from the moment it had `earlier` rocks, and the same shape and jet.
pub fn have_come_back(tower: &Tower, earlier: usize) -> bool {
    let log = tower.log();
    let (old_height, height) = (log.height_after(earlier), log.height_after(log.len()));
    // Once the tower has grown by more than its deepest fall, no rock gets below the old top.
    let sunk: Vec<_> = (earlier..log.len())
        .take_while(|&rock| log.height_after(rock) < old_height + tower.deepest())
        .filter(|&rock| log[rock].row() < old_height)
        .collect();
    let depth = |rock: usize| old_height - log[rock].row();
    // A rock also reads the row that stops it, which may be the floor.
    let rows_read = sunk.iter().map(|&rock| depth(rock)).max().unwrap_or(0) + 1;

    // Taking those rocks out again gives the rows as they were.
    let mut old_rows = tower.rows().below(old_height, rows_read).to_vec();
    for rock in sunk {
        let rows = &mut old_rows[rows_read - depth(rock)..];
        for (row, cells) in rows.iter_mut().zip(Shape::of(rock).rows(log[rock].column())) {
            *row &= !cells;
        }
    }
    old_rows == tower.rows().below(height, rows_read)
}
