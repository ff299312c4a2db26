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
    // The later rocks that came to rest below the old top.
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
    let depth = |rock: usize| old_height - log[rock].row();
    // A rock also reads the row that stops it, which may be the floor.
    let rows_read = sunk.iter().map(|&rock| depth(rock)).max().unwrap_or(0) + 1;

    // Taking those rocks out again gives the rows as they were.
    let mut old_rows = tower.rows().below(old_height, rows_read).to_vec();
    for rock in sunk {
        // From the rock's lowest row up. Any part of it above the old top is left out by `zip`.
        let rows = &mut old_rows[rows_read - depth(rock)..];
        for (row, cells) in rows.iter_mut().zip(Shape::of(rock).rows(log[rock].column())) {
            *row &= !cells;
        }
    }
    old_rows == tower.rows().below(height, rows_read)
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
