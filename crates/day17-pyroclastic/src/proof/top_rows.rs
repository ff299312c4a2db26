//! The ordinary proof: the rows that the rocks read have come back.
//!
//! Take two moments with the same shape and jet, and the lowest row that any rock between them
//! read. If the rows from there up to the first moment's top are also the top rows at the second
//! moment, the same rocks fall the same way again, and so on for ever.

use crate::Tower;
use crate::kernel::shape::Shape;

/// Whether the tower repeats from the moment it had `earlier` rocks, and the same shape and jet.
pub fn repeats_since(tower: &Tower, earlier: usize) -> bool {
    let old_height = tower.height_at(earlier);
    // Once the tower has outgrown the deepest fall ever made, no rock gets below the old top.
    let in_reach = |&rock: &usize| tower.height_at(rock) < old_height + tower.chamber.deepest;
    let since = (earlier..tower.landings.len())
        .take_while(in_reach)
        .map(|rock| (tower.landings[rock], rock as u64));
    let sunk: Vec<_> = since.filter(|(landing, _)| landing.row() < old_height).collect();
    // A rock reads down to the row that stops it, which may be the floor.
    let depth = sunk.iter().map(|(landing, _)| old_height - landing.row()).max().unwrap_or(0) + 1;

    let mut old_rows = tower.chamber.rows.below(old_height, depth).to_vec();
    for (landing, rock) in sunk {
        let rows = &mut old_rows[depth - (old_height - landing.row())..];
        for (row, cells) in rows.iter_mut().zip(Shape::of(rock).rows) {
            *row &= !(cells << landing.column());
        }
    }
    old_rows == tower.chamber.rows.below(tower.top.height, depth)
}
