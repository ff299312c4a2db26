//! Joined cycles: in Advent of Code 2019, day 12, the three axes never affect each other.

use cycle_core::{Error, Search};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Axis {
    positions: [i32; 4],
    velocities: [i32; 4],
}

fn attract(Axis { positions, velocities }: &mut Axis) {
    for (velocity, own) in velocities.iter_mut().zip(*positions) {
        *velocity += positions.iter().map(|other| (other - own).signum()).sum::<i32>();
    }
    for (position, velocity) in positions.iter_mut().zip(*velocities) {
        *position += velocity;
    }
}

fn main() -> Result<(), Error> {
    let axes = [[-8, 5, 2, 9], [-10, 5, -7, -8], [0, 10, 3, -3]];
    let [x, y, z] =
        axes.map(|positions| Search::new(Axis { positions, velocities: [0; 4] }, attract).cycle());
    let period = x?.join(y?)?.join(z?)?.period;

    println!("the moons repeat every {period} steps");
    assert_eq!(period, 4_686_774_924);
    Ok(())
}
