//! Advent of Code 2017, day 6: deal out the fullest bank until a layout comes back.

use cycle_core::{Cycle, Error, Search};

fn deal(banks: &mut [usize; 4]) {
    let fullest = (0..banks.len()).rev().max_by_key(|&bank| banks[bank]).unwrap_or(0);
    for offset in 1..=std::mem::take(&mut banks[fullest]) {
        banks[(fullest + offset) % banks.len()] += 1;
    }
}

fn main() -> Result<(), Error> {
    let cycle = Search::new([0, 2, 7, 0], deal).cycle()?;

    println!("{cycle:?}");
    assert_eq!(cycle, Cycle { start: 1, period: 4 });
    Ok(())
}
