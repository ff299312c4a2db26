//! Growth faster than a line: a blight spreads a plot a day over an endless orchard, but not
//! through the trees that stand at every third row and column.

use std::collections::HashSet;

use cycle_core::{Error, Search};

struct Blight {
    day: u64,
    plots: HashSet<(i64, i64)>,
    edge: Vec<(i64, i64)>,
}

fn spread(Blight { day, plots, edge }: &mut Blight) {
    let beside = edge.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
    let open = beside.filter(|(x, y)| x.rem_euclid(3) != 1 || y.rem_euclid(3) != 1);
    *edge = open.filter(|&plot| plots.insert(plot)).collect();
    *day += 1;
}

fn main() -> Result<(), Error> {
    let blight = || {
        let first = Blight { day: 0, plots: HashSet::from([(0, 0)]), edge: vec![(0, 0)] };
        Search::new(first, spread)
    };
    // The area is a parabola in the number of laps, and its edge is a line.
    let mut area = blight().orbit(|blight| blight.day % 3, |blight| blight.plots.len());
    let mut edge = blight().orbit(|blight| blight.day % 3, |blight| blight.edge.len());

    const DAY: u64 = 1_000_000_000_000;
    println!("{} plots, {} of them new", area.polynomial(DAY, 2)?, edge.extrapolate(DAY)?);
    assert_eq!(area.polynomial(DAY, 2)?, edge.sum(DAY + 1)?);
    Ok(())
}
