//! The proof for towers whose rocks fall ever deeper.
//!
//! Such a tower is made of [layers](super::forecast), each laid down at its own face. The fastest
//! face is the top, and slower ones fill shafts far below. The rows between two faces are a *gap*.
//!
//! ```text
//! |..###..|  the top's face: rises 28 rows a lap
//! |.#####.|
//! |.#####.|  a gap, which rocks only pass: 24 rows longer each lap
//! |.#####.|
//! |######.|  a shaft's face: rises 4 rows a lap
//! ```
//!
//! A slow face climbs through the patterns that the faster layers left. After some number of laps,
//! the *alignment*, it meets them all in the same way again. So if a forecast holds for two
//! alignments, and the longer gaps of the second change nothing, it holds for ever.
//!
//! `docs/exactness.md` has the four conditions that say this precisely, and the argument. The
//! functions here name the ones that they check.

use std::collections::VecDeque;

use cycle_core::Cycle;
use itertools::{Itertools, iproduct};

use super::forecast::Forecast;
use crate::kernel::{Entry, Rock, Shape, Tower};

/// The most rocks that one check may drop.
const MAX_CHECKED_ROCKS: usize = 1 << 24;

/// Proves that each rock lands a fixed number of rows above its twin. The work of the check
/// comes out of `budget`, and it gives up when none is left.
pub fn prove(tower: &Tower, budget: &mut u64) -> Option<Cycle> {
    let forecast = Forecast::suggested_by(tower.log(), tower.jets().period())?;
    if !faces_are_apart(&forecast) {
        return None;
    }
    let laps = alignment(&forecast)?;
    // The check drops two alignments.
    if laps > MAX_CHECKED_ROCKS / 2 / forecast.period {
        return None;
    }
    rehearse(tower, &forecast, laps, budget)
}

/// Condition 1. The faster face must be the higher, so that they stay apart.
fn faces_are_apart(Forecast { log, start, period, layers }: &Forecast) -> bool {
    for (lower, upper) in layers.iter().tuple_windows() {
        if lower.face.end + Shape::TALLEST > upper.face.start {
            return false;
        }
    }
    // Even the slowest face must be above the early rows, which follow no pattern.
    let early_rows = log.height_after(start + period);
    let slowest = &layers[0];
    early_rows < slowest.face.start
}

/// The laps in which every face rises by whole repeats of every faster layer.
fn alignment(forecast: &Forecast) -> Option<usize> {
    // Joining two cycles gives the least common multiple of their periods.
    let every = |period| Cycle { start: 0, period };
    let (mut rows, mut laps) = (every(1), every(1));
    // Fastest first. This layer and the faster ones repeat together every `rows` rows, and
    // its face takes `rows / rise` laps to climb those.
    for rise in forecast.layers.iter().rev().map(|layer| layer.rise as u64) {
        rows = rows.join(every(rise)).ok()?;
        laps = laps.join(every(rows.period / rise)).ok()?;
    }
    laps.period.try_into().ok()
}

/// Conditions 3 and 4: drops two alignments of `laps` laps on a copy of the tower.
fn rehearse(tower: &Tower, forecast: &Forecast, laps: usize, budget: &mut u64) -> Option<Cycle> {
    let jets = tower.jets();
    let mut rows = tower.rows().clone();
    let mut height = tower.height() as usize;
    let mut jet = tower.jet();
    let (fastest, shafts) = forecast.layers.split_last()?;
    // The column in which each rock leaves each gap.
    let mut exits = Vec::new();
    // Down to the highest shaft a rock falls just as it did a lap ago, so it goes on from there.
    // That makes the check linear in its laps.
    let mut shortcuts = VecDeque::new();

    for (lap, rock_in_lap) in iproduct!(0..2 * laps, 0..forecast.period) {
        let shape = Shape::of(rock_in_lap);
        let rise = forecast.rise(rock_in_lap);
        rows.make_room(height, 1);
        // Only a rock that is bound for a shaft has one, which its twin left in the queue.
        let has_shortcut = lap > 0 && rise < fastest.rise;
        let mut rock = if has_shortcut {
            shortcuts.pop_front()?
        } else {
            Rock::enter(shape, height, jet, *jets.ahead(jet))
        };
        let work_before = rows.work();
        // From the highest shaft down, which is from the fastest to the slowest.
        for (gaps_above, shaft) in shafts.iter().rev().enumerate() {
            let is_below_its_layer = shaft.rise < rise;
            if is_below_its_layer {
                break;
            }
            let bottom_of_gap = shaft.face.end + lap * shaft.rise;
            rock = rows.fall(shape, rock, jets, bottom_of_gap);
            exits.push(rock.column as u8);
            if gaps_above == 0 {
                // Its next twin gets this far in the same way, higher by the top's rise.
                shortcuts.push_back(Rock { row: rock.row + fastest.rise, ..rock });
            }
        }
        rock = rows.fall(shape, rock, jets, 0);
        rows.settle(shape, rock);
        height = height.max(rock.row + shape.height());
        jet = rock.jet;

        *budget = budget.saturating_sub(rows.work() - work_before);
        let as_forecast =
            Entry::new(rock.row, rock.column, height) == forecast.entry(lap, rock_in_lap);
        let ends_the_lap = rock_in_lap + 1 == forecast.period;
        let ends_on_another_jet = ends_the_lap && jet != tower.jet();
        if !as_forecast || ends_on_another_jet || *budget == 0 {
            return None;
        }
    }
    // Condition 4: both alignments leave the gaps in the same columns.
    let (first, second) = exits.split_at(exits.len() / 2);
    if first != second {
        return None;
    }
    Some(Cycle { start: forecast.start as u64, period: forecast.period as u64 })
}

#[cfg(test)]
mod tests {
    use super::super::forecast::{Layer, steady_since};
    use super::*;

    fn tower(pattern: &str, rocks: usize) -> Tower {
        let mut tower = Tower::new(pattern.parse().unwrap());
        (0..rocks).for_each(|_| tower.drop_rock().unwrap());
        tower
    }

    fn forecast(tower: &Tower) -> Option<Forecast<'_>> {
        Forecast::suggested_by(tower.log(), tower.jets().period())
    }

    fn rehearses(tower: &Tower, forecast: &Forecast, laps: usize) -> bool {
        rehearse(tower, forecast, laps, &mut { u64::MAX }).is_some()
    }

    /// Asks for a proof after every batch, however early, and checks each against a longer run.
    /// Returns how many forecasts with their faces apart were proved, and how many refuted.
    fn verdicts(pattern: &str, rocks: u64) -> (usize, usize) {
        let mut tower = tower(pattern, 0);
        let mut verdicts = Vec::new();
        while tower.rocks() < rocks {
            tower.drop_batch();
            if forecast(&tower).is_some_and(|forecast| faces_are_apart(&forecast)) {
                verdicts.push(prove(&tower, &mut { u64::MAX }));
            }
        }
        while tower.rocks() < 8 * rocks {
            tower.drop_batch();
        }
        for cycle in verdicts.iter().flatten().unique() {
            let start = steady_since(tower.log(), cycle.period as usize);
            assert!(start as u64 <= cycle.start, "{pattern}");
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

    #[test]
    fn faces_must_be_in_order_apart_and_above_the_early_rows() {
        let tower = tower("<", 100);
        let Forecast { log, start, period, .. } = forecast(&tower).unwrap();
        let early = log.height_after(start + period);
        let are_apart = |slower: usize, faster: usize| {
            let layer = |rise, row| Layer { rise, face: row..row + 10 };
            let layers = vec![layer(1, early + slower), layer(2, early + faster)];
            faces_are_apart(&Forecast { log, start, period, layers })
        };
        assert!(are_apart(1, 15));
        assert!(!are_apart(0, 15) && !are_apart(1, 14) && !are_apart(15, 1));
    }

    /// This forecast is right, but its shaft has yet to fill past the early rows.
    #[test]
    fn a_face_among_the_early_rows_is_not_trusted() {
        let tower = tower(">><><><>>><<", 100);
        assert!(rehearses(&tower, &forecast(&tower).unwrap(), 7));
        assert_eq!(prove(&tower, &mut { u64::MAX }), None);
    }

    #[test]
    fn a_lap_must_end_on_the_jet_it_began_with() {
        let (steady, late_turn) = (tower("<", 100), tower(&("<".repeat(5000) + ">"), 100));
        let forecast = forecast(&steady).unwrap();
        assert!(rehearses(&steady, &forecast, 1) && !rehearses(&late_turn, &forecast, 1));
    }

    /// With the shaft's face put above the top, the first laps have no gap to be steered by.
    #[test]
    fn gaps_must_be_left_in_the_same_columns() {
        let tower = tower("<<<<<>><>><<<<>>>>>", 1000);
        let mut forecast = forecast(&tower).unwrap();
        assert!(rehearses(&tower, &forecast, 3));
        forecast.layers[0].face.end = tower.height() as usize + forecast.growth();
        assert!(!rehearses(&tower, &forecast, 3));
    }
}
