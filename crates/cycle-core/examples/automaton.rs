//! Rule 184 is traffic: a car moves right when the cell ahead is free. A jam dissolves, and
//! then the pattern repeats while its position drifts.

use cycle_core::{Error, Search};

fn drive(cars: &mut Vec<i64>) {
    *cars = cars.iter().map(|&car| car + i64::from(!cars.contains(&(car + 1)))).collect();
}

fn main() -> Result<(), Error> {
    let spacing = |cars: &Vec<i64>| cars.iter().map(|car| car - cars[0]).collect::<Vec<_>>();
    let mut road =
        Search::new(vec![0, 1, 2, 3], drive).orbit(spacing, |cars| cars.iter().sum::<i64>());
    let sum = road.extrapolate(50_000_000_000)?;

    println!("the positions add up to {sum}");
    // The cars start at 0 + 1 + 2 + 3, and wait 3 + 2 + 1 + 0 turns.
    assert_eq!(sum, 4 * 50_000_000_000);
    Ok(())
}
