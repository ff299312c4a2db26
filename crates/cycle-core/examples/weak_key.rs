//! A key that leaves something out: a ball's place comes back before its direction does.

use cycle_core::{Error, Search};

fn bounce((place, speed): &mut (i32, i32)) {
    if !(0..10).contains(&(*place + *speed)) {
        *speed = -*speed;
    }
    *place += *speed;
}

fn main() -> Result<(), Error> {
    let ball = || Search::new((0, 1), bounce);

    let by_place = ball().orbit(|&(place, _)| place, |&(place, _)| place).at(1_000_000_000);
    assert_eq!(by_place, Err(Error::WeakKey { steps: [8, 10], later: 1 }));
    println!("by place alone: {}", by_place.unwrap_err());

    let place = ball().orbit(|&ball| ball, |&(place, _)| place).at(1_000_000_000)?;
    println!("by place and speed: it is at {place}");
    assert_eq!(place, 8);
    Ok(())
}
