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

use cycle_core::Cycle;
use itertools::Itertools;

use super::forecast::Forecast;
use crate::Jets;
use crate::kernel::{Entry, Rock, Rows, Shape, Tower};

/// The most rocks that one check may drop.
const MAX_CHECKED_ROCKS: usize = 1 << 24;

/// Proves that each rock lands a fixed number of rows above its twin. The work of the check
/// comes out of `budget`, and it gives up when none is left.
pub fn prove(tower: &Tower, budget: &mut u64) -> Option<Cycle> {
    let forecast = Forecast::suggested_by(tower.log(), tower.jets().period())?;
    if !faces_are_clear(&forecast) {
        return None;
    }
    let laps = alignment(&forecast)?;
    let rocks_to_check = laps.checked_mul(2 * forecast.period)?;
    if rocks_to_check > MAX_CHECKED_ROCKS {
        return None;
    }
    rehearse(tower, &forecast, laps, budget)
}

/// Condition 1: the faces are clear of each other, and of the early rows.
fn faces_are_clear(Forecast { log, start, period, layers }: &Forecast) -> bool {
    // Each faster face must be higher, and by so much that no rock can touch two faces.
    for (lower, upper) in layers.iter().tuple_windows() {
        if lower.face.end + Shape::TALLEST > upper.face.start {
            return false;
        }
    }
    // The early rows follow no pattern. They were laid before the forecast had held for one lap.
    let early_rows = log.height_after(start + period);
    let slowest = &layers[0];
    early_rows < slowest.face.start
}

/// The laps in which every face rises by whole repeats of every faster layer. `None` if that is
/// too many to count.
fn alignment(forecast: &Forecast) -> Option<usize> {
    let mut laps = 1;
    let mut joint_repeat = 1;
    for layer in forecast.layers.iter().rev() {
        let rise = layer.rise as u64;
        // This layer and all the faster ones repeat together after this many rows.
        joint_repeat = lcm(joint_repeat, rise)?;
        let laps_per_joint_repeat = joint_repeat / rise;
        laps = lcm(laps, laps_per_joint_repeat)?;
    }
    laps.try_into().ok()
}

/// The least common multiple, if it fits. That is the period of two cycles together.
fn lcm(a: u64, b: u64) -> Option<u64> {
    let both = Cycle { start: 0, period: a }.join(Cycle { start: 0, period: b }).ok()?;
    Some(both.period)
}

/// Conditions 3 and 4: drops two alignments of `laps` laps on a copy of the tower.
fn rehearse(tower: &Tower, forecast: &Forecast, laps: usize, budget: &mut u64) -> Option<Cycle> {
    let mut rehearsal = Rehearsal::new(tower, forecast);
    for lap in 0..2 * laps {
        // Condition 3: each rock lands as forecast, and each lap ends on the jet that it began on.
        for rock_in_lap in 0..forecast.period {
            let work_before = rehearsal.rows.work();
            let entry = rehearsal.drop_rock(lap, rock_in_lap);
            *budget = budget.saturating_sub(rehearsal.rows.work() - work_before);
            if entry != forecast.entry(lap, rock_in_lap) || *budget == 0 {
                return None;
            }
        }
        if rehearsal.jet != tower.jet() {
            return None;
        }
    }
    // Condition 4: both alignments leave the gaps in the same columns.
    let (first, second) = rehearsal.exits.split_at(rehearsal.exits.len() / 2);
    if first != second {
        return None;
    }
    Some(Cycle { start: forecast.start as u64, period: forecast.period as u64 })
}

/// A copy of the tower, on which rocks are watched as they pass the gaps.
struct Rehearsal<'a> {
    forecast: &'a Forecast<'a>,
    jets: &'a Jets,
    rows: Rows,
    height: usize,
    jet: usize,
    /// The column in which each rock has left each gap.
    exits: Vec<u8>,
    /// For each rock of a lap that falls down a shaft, a point that it is sure to pass in the next
    /// lap. Starting from there keeps the check linear in its laps.
    head_starts: Vec<Option<Rock>>,
}

impl<'a> Rehearsal<'a> {
    fn new(tower: &'a Tower, forecast: &'a Forecast) -> Self {
        Self {
            forecast,
            jets: tower.jets(),
            rows: tower.rows().clone(),
            height: tower.height() as usize,
            jet: tower.jet(),
            exits: Vec::new(),
            head_starts: vec![None; forecast.period],
        }
    }

    /// Drops the next rock, and says what the log would.
    fn drop_rock(&mut self, lap: usize, rock_in_lap: usize) -> Entry {
        let shape = Shape::of(rock_in_lap);
        self.rows.make_room(self.height, 1);
        let start = match self.head_starts[rock_in_lap] {
            Some(rock) => rock,
            None => Rock::enter(shape, self.height, self.jet, *self.jets.ahead(self.jet)),
        };
        let below_its_gaps = self.pass_gaps(start, lap, rock_in_lap);
        let rock = self.rows.fall(shape, below_its_gaps, self.jets, 0);
        self.rows.settle(shape, rock);
        self.height = self.height.max(rock.row + shape.height);
        self.jet = rock.jet;
        Entry::new(rock.row, rock.column, self.height)
    }

    /// Lets a `rock` fall through each gap that is above its own face, and notes where it comes
    /// out.
    fn pass_gaps(&mut self, mut rock: Rock, lap: usize, rock_in_lap: usize) -> Rock {
        let forecast = self.forecast;
        // Each layer but the top one is a shaft, with a gap above it.
        let shafts_from_the_highest = forecast.layers.iter().rev().skip(1);
        for (gap, shaft) in shafts_from_the_highest.enumerate() {
            // A slower face is a lower one, and the rock lands before it gets that far.
            let lands_above_shaft = forecast.rise(rock_in_lap) > shaft.rise;
            if lands_above_shaft {
                break;
            }
            let bottom_of_gap = shaft.face.end + lap * shaft.rise;
            rock = self.rows.fall(Shape::of(rock_in_lap), rock, self.jets, bottom_of_gap);
            self.exits.push(rock.column as u8);
            let is_highest_gap = gap == 0;
            if is_highest_gap {
                // This is the head start of the same rock in the next lap, which falls this far in
                // the same way, one lap's growth higher.
                let row = rock.row + forecast.growth();
                self.head_starts[rock_in_lap] = Some(Rock { row, ..rock });
            }
        }
        rock
    }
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
            if forecast(&tower).is_some_and(|forecast| faces_are_clear(&forecast)) {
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
            faces_are_clear(&Forecast { log, start, period, layers })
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
