//! Bounded memory: a random number generator that visits all 2^32 states, in a few kilobytes.
//! Run it with `--release`.

use cycle_core::{Cycle, Error, Search};

fn next(x: &mut u32) {
    *x = x.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
}

fn main() -> Result<(), Error> {
    let cycle = Search::new(1, next).cycle()?;

    println!("{cycle:?}");
    // The Hull-Dobell theorem promises the full period for these constants.
    assert_eq!(cycle, Cycle { start: 0, period: 1 << 32 });
    Ok(())
}
