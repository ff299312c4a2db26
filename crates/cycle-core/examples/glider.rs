//! A value that drifts: Life's glider repeats its shape while its corner moves.

use cycle_core::{Error, Search};
use itertools::{Itertools, iproduct};

type Cells = Vec<(i64, i64)>;

fn live(cells: &Cells) -> Cells {
    let blocks = iproduct!(cells, -1..=1, -1..=1).map(|((x, y), dx, dy)| (x + dx, y + dy));
    let alive = |&(cell, count): &_| count == 3 || count == 4 && cells.contains(&cell);
    blocks.counts().into_iter().filter(alive).map(|(cell, _)| cell).sorted().collect()
}

fn corner(cells: &Cells) -> (i64, i64) {
    cells.iter().fold(cells[0], |(left, top), &(x, y)| (left.min(x), top.min(y)))
}

fn shape(cells: &Cells) -> Cells {
    let (left, top) = corner(cells);
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn main() -> Result<(), Error> {
    const N: u64 = 1_000_000_000_000;
    let glider = vec![(0, 2), (1, 0), (1, 2), (2, 1), (2, 2)];

    let mut life = Search::from_fn(glider, live).orbit(shape, corner);
    let left = life.extrapolate_by(N, |&(left, _)| left)?;
    let top = life.extrapolate_by(N, |&(_, top)| top)?;

    println!("the glider's corner is at ({left}, {top})");
    assert_eq!((left, top), (250_000_000_000, 250_000_000_000));
    Ok(())
}
