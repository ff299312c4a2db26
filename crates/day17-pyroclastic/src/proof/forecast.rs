//! A guess from the log, for the shaft proof to confirm or refute: that each rock will land in the
//! column of its twin, and rise as its twin did.
//!
//! The rocks with one rise form a *layer*, a pattern of cells that repeats every so many rows. The
//! rows that a layer's rocks land in during one lap are its *face*.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::kernel::{Entry, Log, ROUND, Shape};

pub struct Forecast<'a> {
    pub log: &'a Log,
    /// The first rock in the log that follows the forecast.
    pub start: usize,
    /// The rocks in a lap.
    pub period: usize,
    /// Slowest first. The last rises with the tower's top.
    pub layers: Vec<Layer>,
}

pub struct Layer {
    pub rise: usize,
    /// Its face in lap 0, which is the first lap that is not in the log.
    pub face: Range<usize>,
}

impl<'a> Forecast<'a> {
    /// The shortest lap that uses whole turns of the jet pattern, and that the log's later half
    /// follows.
    pub fn suggested_by(log: &'a Log, pattern_len: usize) -> Option<Self> {
        let half = log.len() / 2;
        let mut counterexample = None;
        for period in candidate_periods(log, pattern_len) {
            // Only for speed: the rock that ruled out one period mostly rules out the next as well.
            if counterexample.is_some_and(|rock| rules_out(log, period, rock)) {
                continue;
            }
            let start = steady_since(log, period);
            if start > half {
                // The rock just before the steady ones is the one that broke this period.
                counterexample = Some(start - 1);
                continue;
            }
            let forecast = Self::new(log, start, period);
            if forecast.rises_fit(pattern_len) {
                return Some(forecast);
            }
        }
        None
    }

    fn new(log: &'a Log, start: usize, period: usize) -> Self {
        let mut forecast = Self { log, start, period, layers: Vec::new() };
        // Keyed by rise, so that the layers come out slowest first.
        let mut faces = BTreeMap::new();
        for rock in 0..period {
            let row = forecast.entry(0, rock).row();
            let face = faces.entry(forecast.rise(rock)).or_insert(row..row);
            *face = face.start.min(row)..face.end.max(row + Shape::of(rock).height);
        }
        for (rise, face) in faces {
            forecast.layers.push(Layer { rise, face });
        }
        forecast
    }

    /// Condition 2 of the shaft proof. No layer outruns the top, and every fall lengthens by whole
    /// turns of the jets, so that the next rock starts on the same jet in every lap.
    fn rises_fit(&self, pattern_len: usize) -> bool {
        let growth = self.growth();
        let Some(fastest) = self.layers.last() else { return false };
        if fastest.rise != growth {
            return false;
        }
        let extra_fall = |layer: &Layer| growth - layer.rise;
        self.layers.iter().all(|layer| extra_fall(layer).is_multiple_of(pattern_len))
    }

    /// The rows that a lap adds to the tower.
    pub fn growth(&self) -> usize {
        self.log.height_after(self.log.len()) - self.log.height_after(self.last_lap())
    }

    /// The rise of a lap's `rock`th rock.
    pub fn rise(&self, rock: usize) -> usize {
        let last = self.last_lap() + rock;
        self.log[last].row() - self.log[last - self.period].row()
    }

    /// What the log should come to say of a lap's `rock`th rock.
    pub fn entry(&self, lap: usize, rock: usize) -> Entry {
        let last = self.log[self.last_lap() + rock];
        // Lap 0 is the one after the log's last.
        let laps_later = lap + 1;
        let row = last.row() + laps_later * self.rise(rock);
        Entry::new(row, last.column(), last.height() + laps_later * self.growth())
    }

    /// The first rock of the log's last lap.
    fn last_lap(&self) -> usize {
        self.log.len() - self.period
    }
}

/// Each number of rocks before the log's end at which the next shape and jet were as they are now.
/// The log's later half must have room for two such laps.
fn candidate_periods(log: &Log, pattern_len: usize) -> Vec<usize> {
    let mut periods = Vec::new();
    let mut jets_used = 0;
    for period in 1..=log.len() / 4 {
        jets_used += log.jets_used(log.len() - period);
        if period.is_multiple_of(ROUND) && jets_used.is_multiple_of(pattern_len as u64) {
            periods.push(period);
        }
    }
    periods
}

/// Whether the log goes on for a lap after a `rock`, and shows that it is not [steady](is_steady).
fn rules_out(log: &Log, period: usize, rock: usize) -> bool {
    rock + period < log.len() && !is_steady(log, period, rock)
}

/// The first rock from which all are [steady](is_steady).
pub fn steady_since(log: &Log, period: usize) -> usize {
    let mut first = log.len() - period;
    while first > 0 && is_steady(log, period, first - 1) {
        first -= 1;
    }
    first
}

/// Whether the rock one lap after this one has the same column, adds as many rows, and lies higher.
/// If the log goes on for another lap, the rise must be the same again.
fn is_steady(log: &Log, period: usize, rock: usize) -> bool {
    let gain = |rock| log.height_after(rock + 1) - log.height_after(rock);
    let next = rock + period;
    let (row, next_row) = (log[rock].row(), log[next].row());
    let after_next = next + period;
    let log_ends_first = after_next >= log.len();
    log[rock].column() == log[next].column()
        && gain(rock) == gain(next)
        && row < next_row
        && (log_ends_first || log[after_next].row() == next_row + (next_row - row))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A made-up log in which the top rises 10 rows a lap, and each lap's last rock `rise` rows.
    fn log(rise: usize) -> Log {
        let row = |rock| if rock % 5 == 4 { rock / 5 * rise } else { 100 + 2 * rock };
        (0..20).map(|rock| Entry::new(row(rock), 1, 102 + 2 * rock)).collect()
    }

    #[test]
    fn no_layer_may_outrun_the_top() {
        assert!(Forecast::suggested_by(&log(9), 1).is_some());
        assert!(Forecast::suggested_by(&log(11), 1).is_none());
    }

    #[test]
    fn falls_must_lengthen_by_whole_turns_of_the_jets() {
        let log = log(4);
        let fits = |jets| Forecast::new(&log, 0, 5).rises_fit(jets);
        assert!(fits(6) && fits(3) && !fits(4) && !fits(12));
    }
}
