//! A key that leaves something out: a ball's place comes back before its direction does.

use cycle_core::{Error, FalseRepeat, Search};

fn bounce((place, speed): &mut (i32, i32)) {
    if !(0..10).contains(&(*place + *speed)) {
        *speed = -*speed;
    }
    *place += *speed;
}

fn main() -> Result<(), Error> {
    let mut by_place = Search::new((0, 1), bounce).orbit(|&(place, _)| place, |&(place, _)| place);

    // The first repeat is false, so the search goes on to the cycle that holds.
    let place = by_place.at(1_000_000_000)?;
    println!("the ball is at {place}");
    assert_eq!(place, 8);

    if let Some(false_repeat) = by_place.weak_key() {
        println!("the key is weak: {false_repeat}");
    }
    assert_eq!(by_place.weak_key(), Some(FalseRepeat { steps: [8, 10], breaks_at: 11 }));
    Ok(())
}
