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
    let sunk = sunk_rocks(tower, earlier);
    let lowest_landing = sunk.iter().map(|&rock| log[rock].row()).min().unwrap_or(old_height);
    // A rock also reads the row that stops it, which may be the floor.
    let rows_read = old_height - lowest_landing + 1;
    rows_without(tower, &sunk, old_height, rows_read) == tower.rows().below(height, rows_read)
}

/// The rocks after the first `earlier` that came to rest below the top as it was then.
fn sunk_rocks(tower: &Tower, earlier: usize) -> Vec<usize> {
    let log = tower.log();
    let old_height = log.height_after(earlier);
    let mut sunk = Vec::new();
    for rock in earlier..log.len() {
        // Once the tower has grown by more than its deepest fall, no rock gets below the old top.
        if log.height_after(rock) >= old_height + tower.deepest() {
            break;
        }
        if log[rock].row() < old_height {
            sunk.push(rock);
        }
    }
    sunk
}

/// So many rows below `height`, lowest first, as they were before some `rocks` landed in them.
fn rows_without(tower: &Tower, rocks: &[usize], height: usize, row_count: usize) -> Vec<u8> {
    let mut rows = tower.rows().below(height, row_count).to_vec();
    for &rock in rocks {
        let entry = tower.log()[rock];
        // `rows` begins at `height - row_count`. That may be negative, so add before subtracting.
        let index_in_rows = entry.row() + row_count - height;
        // Any part of the rock above `height` is left out by `zip`.
        let rock_rows = Shape::of(rock).rows(entry.column());
        for (row, cells) in rows[index_in_rows..].iter_mut().zip(rock_rows) {
            *row &= !cells;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// The judge keeps a copy of the tower at every moment, and so has nothing to undo.
    #[test]
    fn the_old_rows_are_rebuilt_exactly() {
        let mut verdicts = Vec::new();
        for seed in 0..100 {
            let mut tower =
                Tower::new(crate::generate(3 + seed as usize / 3, seed).parse().unwrap());
            let moments = (0..40).map(|_| {
                (0..5).for_each(|_| tower.drop_rock().unwrap());
                tower.clone()
            });
            for [old, new] in moments.collect_vec().iter().array_combinations() {
                let earlier = old.log().len();
                let lowest = (earlier..new.log().len()).map(|rock| new.log()[rock].row()).min();
                let rows_read = old.height() as usize - lowest.unwrap() + 1;
                let [old_top, new_top] =
                    [old, new].map(|tower| tower.rows().below(tower.height() as usize, rows_read));
                assert_eq!(have_come_back(new, earlier), old_top == new_top, "seed {seed}");
                verdicts.push(old_top == new_top);
            }
        }
        assert!(verdicts.contains(&true) && verdicts.contains(&false));
    }
}
