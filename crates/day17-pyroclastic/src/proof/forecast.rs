//! A guess from the log, for [`shafts`](crate::proof::shafts) to prove or refute: each rock will land
//! where the rock one lap before it did, but higher by a fixed number of rows, its *rise*.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Tower;
use crate::kernel::shape::Shape;

pub struct Forecast<'a> {
    pub tower: &'a Tower,
    /// The first rock in the log that follows the forecast.
    pub start: usize,
    /// The rocks in a lap.
    pub period: usize,
    /// Slowest first. The last rises with the tower's top.
    pub layers: Vec<Layer>,
}

/// The rocks with one rise, which lay down a repeating pattern.
pub struct Layer {
    pub rise: usize,
    /// The rows that its rocks of the next lap lie in.
    pub face: Range<usize>,
}

/// Where a rock should land, and the tower's height afterwards.
#[derive(PartialEq, Eq)]
pub struct Outcome {
    pub row: usize,
    pub column: usize,
    pub height: usize,
}

impl<'a> Forecast<'a> {
    /// The shortest lap that brings the jets round, and that the log's later half follows.
    pub fn suggested_by(tower: &'a Tower) -> Option<Self> {
        let (log, now) = (&tower.landings, tower.landings.len());
        let mut jets_used = 0;
        (1..=now / 4).find_map(|period| {
            jets_used += tower.height_at(now - period) + 4 - log[now - period].row();
            let closes =
                period.is_multiple_of(5) && jets_used.is_multiple_of(tower.chamber.jets.period());
            closes.then(|| Self::with_period(tower, period))?
        })
    }

    fn with_period(tower: &'a Tower, period: usize) -> Option<Self> {
        let start = steady_since(tower, period);
        if start > tower.landings.len() / 2 {
            return None;
        }
        let mut forecast = Self { tower, start, period, layers: Vec::new() };
        let mut faces = BTreeMap::new();
        for rock in 0..period {
            // A face that works its way down fits no forecast.
            let rise = forecast.rise(rock)?;
            let row = forecast.outcome(0, rock)?.row;
            let face = faces.entry(rise).or_insert(row..row);
            *face = face.start.min(row)..face.end.max(row + Shape::of(rock as u64).height);
        }
        forecast.layers.extend(faces.into_iter().map(|(rise, face)| Layer { rise, face }));

        // A rock's fall must lengthen by whole turns of the jets, or the next rock's would shift.
        let keeps_jets = |layer: &Layer| {
            forecast.growth().abs_diff(layer.rise).is_multiple_of(tower.chamber.jets.period())
        };
        let fits = forecast.layers.iter().all(keeps_jets)
            && forecast.layers.last()?.rise == forecast.growth();
        fits.then_some(forecast)
    }

    /// The rows that a lap adds to the tower.
    pub fn growth(&self) -> usize {
        self.tower.top.height - self.tower.height_at(self.last_lap())
    }

    /// The rise of a lap's `rock`th rock.
    pub fn rise(&self, rock: usize) -> Option<usize> {
        let (log, last) = (&self.tower.landings, self.last_lap() + rock);
        log[last].row().checked_sub(log[last - self.period].row())
    }

    /// Lap 0 is the first that is not in the log.
    pub fn outcome(&self, lap: usize, rock: usize) -> Option<Outcome> {
        let last = self.tower.landings[self.last_lap() + rock];
        Some(Outcome {
            row: last.row() + (lap + 1) * self.rise(rock)?,
            column: last.column(),
            height: last.height() + (lap + 1) * self.growth(),
        })
    }

    fn last_lap(&self) -> usize {
        self.tower.landings.len() - self.period
    }
}

/// The first rock from which columns, height gains and rises all repeat with `period`.
pub fn steady_since(tower: &Tower, period: usize) -> usize {
    let log = &tower.landings;
    let gain = |rock| tower.height_at(rock + 1) - tower.height_at(rock);
    let rise = |rock: usize| log[rock + period].row().wrapping_sub(log[rock].row());
    let steady = |&rock: &usize| {
        let next = rock + period;
        log[rock].column() == log[next].column()
            && gain(rock) == gain(next)
            && (next + period >= log.len() || rise(rock) == rise(next))
    };
    (0..log.len() - period).rfind(|rock| !steady(rock)).map_or(0, |rock| rock + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::chamber::Landing;
    use crate::kernel::rock::Rock;

    /// A made-up log in which the top rises 10 rows a lap, and each lap's last rock `rise` rows.
    fn is_forecast(rise: usize) -> bool {
        let mut tower = Tower::new("<".parse().unwrap());
        for rock in 0..20 {
            let row = if rock % 5 == 4 { rock / 5 * rise } else { 100 + 2 * rock };
            tower.top.height = 102 + 2 * rock;
            tower.landings.push(Landing::new(Rock { row, column: 1, jet: 0 }, tower.top.height));
        }
        Forecast::suggested_by(&tower).is_some()
    }

    #[test]
    fn no_layer_may_outrun_the_top() {
        assert!(is_forecast(9) && !is_forecast(11));
    }
}
