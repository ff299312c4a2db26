//! A guess from a list of numbers: a meter's readings, with no simulation behind them.

use cycle_core::{Cycle, Error};

fn main() -> Result<(), Error> {
    let readings = [0, 7, 9, 10, 14, 15, 16, 20, 21, 22, 26, 27, 28, 32];
    let Some(cycle) = Cycle::guess_from_gains(&readings, 3) else {
        panic!("the readings do not show three laps");
    };
    let reading = cycle.extrapolate(1_000_000, |hour| readings[hour as usize])?;

    println!("if {cycle:?} holds, the meter will read {reading}");
    assert_eq!(reading, 2_000_006);
    Ok(())
}
