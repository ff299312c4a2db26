//! The proof for towers whose rocks fall ever deeper. `docs/exactness.md` has the argument.
//!
//! Such a tower is made of layers, each a repeating pattern that is laid down at its *face*.
//! The fastest face is the top; slower ones fill shafts far below.
//!
//! ```text
//! |..###..|  the top's face: rises 28 rows a lap
//! |.#####.|
//! |.#####.|  a gap, which rocks only pass: 24 rows longer each lap
//! |.#####.|
//! |######.|  a shaft's face: rises 4 rows a lap
//! ```
//!
//! The log only suggests a [`Forecast`]. It is checked here by dropping every rock, for enough
//! laps that each face has met the faster layers in every alignment it ever will.

use std::collections::VecDeque;

use cycle_core::Cycle;
use itertools::{Itertools, iproduct};

use crate::Tower;
use crate::kernel::rock::Rock;
use crate::kernel::shape::Shape;
use crate::proof::forecast::{Forecast, Outcome};

/// The most rocks that one check may drop.
const MAX_CHECKED_ROCKS: usize = 1 << 24;
/// The rows that a rock can read at once.
const ROCK_SPAN: usize = 4;

/// Proves that each rock lands a fixed number of rows above the one a period before it.
/// The numbered conditions are those of the docs; the forecast itself meets the second.
/// The rows that rocks fall meanwhile come out of `drops_left`, and it gives up at none.
pub fn prove(tower: &Tower, drops_left: &mut u64) -> Option<Cycle> {
    let forecast = Forecast::suggested_by(tower).filter(faces_are_apart)?;
    let laps =
        alignment(&forecast).filter(|&laps| laps <= MAX_CHECKED_ROCKS / 2 / forecast.period)?;
    rehearse(&forecast, laps, drops_left)
}

/// Condition 1: the faces are clear of each other, and of the early rows with no pattern.
/// The faster must be the higher, so that they stay apart.
fn faces_are_apart(Forecast { tower, start, period, layers }: &Forecast) -> bool {
    tower.height_at(start + period) < layers[0].face.start
        && layers
            .iter()
            .tuple_windows()
            .all(|(lower, upper)| lower.face.end + ROCK_SPAN <= upper.face.start)
}

/// The laps in which every face rises by whole repeats of every faster layer.
fn alignment(forecast: &Forecast) -> Option<usize> {
    let every = |period| Cycle { start: 0, period };
    let (mut rows, mut laps) = (every(1), every(1));
    for rise in forecast.layers.iter().rev().map(|layer| layer.rise as u64) {
        rows = rows.join(every(rise)).ok()?;
        laps = laps.join(every(rows.period.checked_div(rise)?)).ok()?;
    }
    laps.period.try_into().ok()
}

/// Conditions 3 and 4: drops twice `laps` more laps on a copy of the tower.
fn rehearse(forecast: &Forecast, laps: usize, drops_left: &mut u64) -> Option<Cycle> {
    let Tower { chamber, top, .. } = forecast.tower;
    let (jets, mut rows, mut height, mut jet) =
        (&chamber.jets, chamber.rows.clone(), top.height, top.jet);
    let (fastest, shafts) = forecast.layers.split_last()?;
    let mut exits = Vec::new();
    // Down to the highest shaft a rock falls just as it did a lap ago, so it goes on from there.
    // That makes the check linear in its laps.
    let mut shortcuts = VecDeque::new();

    for (lap, number) in iproduct!(0..2 * laps, 0..forecast.period) {
        let (shape, rise) = (Shape::of(number as u64), forecast.rise(number)?);
        rows.make_room(height, 1);
        let mut rock = match lap > 0 && rise < fastest.rise {
            true => shortcuts.pop_front()?,
            false => Rock::enter(shape, height, jets.twelve(jet).0, jet),
        };
        let from = rock.row;
        for (gaps_above, shaft) in
            shafts.iter().rev().take_while(|shaft| shaft.rise >= rise).enumerate()
        {
            rows.fall(shape, &mut rock, jets, shaft.face.end + lap * shaft.rise);
            exits.push(rock.column as u8);
            if gaps_above == 0 {
                shortcuts.push_back(Rock { row: rock.row + fastest.rise, ..rock });
            }
        }
        rows.fall(shape, &mut rock, jets, 0);
        rows.settle(shape, rock);
        (height, jet) = (height.max(rock.row + shape.height), jets.wrap(rock.jet));

        *drops_left = drops_left.saturating_sub((from - rock.row) as u64);
        let outcome = Outcome { row: rock.row, column: rock.column, height };
        let jets_came_round = number + 1 < forecast.period || jet == top.jet;
        if outcome != forecast.outcome(lap, number)? || !jets_came_round || *drops_left == 0 {
            return None;
        }
    }
    let (first, second) = exits.split_at(exits.len() / 2);
    (first == second)
        .then_some(Cycle { start: forecast.start as u64, period: forecast.period as u64 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::proof::forecast::steady_since;

    /// Asks for a proof at every stride, however early, and checks each against a longer run.
    /// Returns how many forecasts with their faces apart were proved, and how many refuted.
    fn verdicts(pattern: &str, rocks: u64) -> (usize, usize) {
        let mut tower = Tower::new(pattern.parse().unwrap());
        let mut verdicts = Vec::new();
        while tower.rocks() < rocks {
            tower.stride();
            if Forecast::suggested_by(&tower).is_some_and(|forecast| faces_are_apart(&forecast)) {
                verdicts.push(prove(&tower, &mut { u64::MAX }));
            }
        }
        while tower.rocks() < 8 * rocks {
            tower.stride();
        }
        for cycle in verdicts.iter().flatten().unique() {
            assert!(steady_since(&tower, cycle.period as usize) as u64 <= cycle.start, "{pattern}");
        }
        let proved = verdicts.iter().flatten().count();
        (proved, verdicts.len() - proved)
    }

    #[test]
    fn no_proof_is_given_too_early() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let pattern: String =
                (0..rng.usize(1..12)).map(|_| if rng.bool() { '<' } else { '>' }).collect();
            assert!(verdicts(&pattern, 600).0 > 0, "{pattern}");
        }
        for pattern in [">><><><>>><<", "<<>>><<><<>><><<>><>", ">>><<<>><<<>>><<"] {
            assert!(verdicts(pattern, 1500).0 > 0, "{pattern}");
        }
    }

    /// These keep to a forecast for many laps, and then break it.
    #[test]
    fn a_period_that_was_only_observed_is_refuted() {
        for pattern in ["<><>><<><><>><>", "><<><>><<>>><<><><>", "<>><>>><>><><><<>><<><>><"] {
            assert!(verdicts(pattern, 3000).1 > 0, "{pattern}");
        }
    }

    fn tower(pattern: &str, rocks: usize) -> Tower {
        let mut tower = Tower::new(pattern.parse().unwrap());
        (0..rocks).for_each(|_| tower.drop_rock().unwrap());
        tower
    }

    #[test]
    fn faces_must_be_in_order_apart_and_above_the_early_rows() {
        let tower = tower("<", 100);
        let Forecast { start, period, .. } = Forecast::suggested_by(&tower).unwrap();
        let early = tower.height_at(start + period);
        let are_apart = |slower: usize, faster: usize| {
            let layer = |rise, row| crate::proof::forecast::Layer { rise, face: row..row + 10 };
            let layers = vec![layer(1, early + slower), layer(2, early + faster)];
            faces_are_apart(&Forecast { tower: &tower, start, period, layers })
        };
        assert!(are_apart(1, 15));
        assert!(!are_apart(0, 15) && !are_apart(1, 14) && !are_apart(15, 1));
    }

    /// This forecast is right, but its shaft has yet to fill past the early rows.
    #[test]
    fn a_face_among_the_early_rows_is_not_trusted() {
        let tower = tower(">><><><>>><<", 100);
        assert!(
            rehearse(&Forecast::suggested_by(&tower).unwrap(), 20, &mut { u64::MAX }).is_some()
        );
        assert_eq!(prove(&tower, &mut { u64::MAX }), None);
    }

    #[test]
    fn a_lap_must_end_on_the_jet_it_began_with() {
        let (steady, late_turn) = (tower("<", 100), tower(&("<".repeat(5000) + ">"), 100));
        let forecast = Forecast::suggested_by(&steady).unwrap();
        assert!(rehearse(&forecast, 2, &mut { u64::MAX }).is_some());
        assert!(
            rehearse(&Forecast { tower: &late_turn, ..forecast }, 2, &mut { u64::MAX }).is_none()
        );
    }

    /// With the shaft's face put at the top, the first lap has no gap to be steered by.
    #[test]
    fn gaps_must_be_left_in_the_same_columns() {
        let tower = tower("<<<<<>><>><<<<>>>>>", 1000);
        let mut forecast = Forecast::suggested_by(&tower).unwrap();
        assert!(rehearse(&forecast, 3, &mut { u64::MAX }).is_some());
        forecast.layers[0].face.end = tower.top.height + forecast.growth();
        assert!(rehearse(&forecast, 3, &mut { u64::MAX }).is_none());
    }
}
