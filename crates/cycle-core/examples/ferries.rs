//! Lining up: the first day on which three ferries are all in a home port, marked `H`.
//! Each leaves its shipyard first, one has two home ports, and their rounds share factors.

use cycle_core::{Error, Search, line_up};

fn main() -> Result<(), Error> {
    let routes = [("xy", "abcHde"), ("z", "fgHijklmHn"), ("uvw", "abcdefghijkHlmn")];
    let schedules = routes.map(|(delivery, round)| {
        let ports = delivery.chars().enumerate().chain((10..).zip(round.chars()).cycle());
        Search::over(ports).orbit(|&stop| stop, |&(_, port)| port).when(|port| *port == 'H')
    });
    let day = line_up(&schedules.into_iter().collect::<Result<Vec<_>, _>>()?)?;

    println!("they are all at home on day {day:?}");
    assert_eq!(day, Some(29));
    Ok(())
}
