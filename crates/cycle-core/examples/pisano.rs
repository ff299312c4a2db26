//! The Pisano period: how often the Fibonacci numbers' last six digits repeat.

use cycle_core::{Cycle, Error, Search};

fn main() -> Result<(), Error> {
    let cycle = Search::new((0, 1), |(a, b)| (*a, *b) = (*b, (*a + *b) % 1_000_000)).cycle()?;

    println!("{cycle:?}");
    assert_eq!(cycle, Cycle { start: 0, period: 1_500_000 });
    Ok(())
}
