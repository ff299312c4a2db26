//! The proof for towers whose rocks fall ever deeper. `docs/exactness.md` has the argument.
//!
//! In such a tower each rock lands where the rock one lap before it did, but a fixed number of
//! rows higher: its *rise*. The rocks of one rise form a *layer*, a repeating pattern that is
//! laid down at its *face*. The fastest layer is the top; slower ones fill shafts far below.
//!
//! ```text
//! |..###..|  the top's face: rises 28 a lap
//! |.#####.|
//! |.#####.|  a gap, which rocks only pass: 24 rows longer each lap
//! |.#####.|
//! |######.|  a shaft's face: rises 4 a lap
//! ```
//!
//! The log only suggests that forecast. It is then checked, by dropping every rock, for enough
//! laps that each face has met the faster layers in every alignment it ever will.

use cycle_core::Cycle;
use itertools::Itertools;

use crate::Tower;
use crate::fall::Rock;
use crate::shape::Shape;

/// The most rocks that one check may drop.
const MAX_CHECKED_ROCKS: usize = 1 << 24;
/// The rows that a rock can read at once.
const ROCK_SPAN: usize = 4;

/// Proves that each rock lands a fixed number of rows above the one a period before it.
/// Adds the rows fallen to `work`, and gives up once that passes `max_work`.
pub fn prove(tower: &Tower, work: &mut u64, max_work: u64) -> Option<Cycle> {
    let forecast = Forecast::suggested_by(tower)?;
    let Cycle { start, period } = forecast.cycle;
    let settled = tower.height_at((start + period) as usize);
    (forecast.faces_are_apart(settled) && forecast.holds(tower, work, max_work)?)
        .then_some(forecast.cycle)
}

struct Forecast {
    /// The part of the log that follows the forecast.
    cycle: Cycle,
    /// The next lap's rocks.
    rocks: Vec<Expected>,
    /// Slowest first.
    layers: Vec<Layer>,
}

struct Expected {
    row: usize,
    column: usize,
    rise: usize,
}

struct Layer {
    rise: usize,
    /// The rows that the layer's rocks of the next lap lie in.
    face: std::ops::Range<usize>,
}

impl Forecast {
    /// The shortest lap that brings the jets round, and that the log's later half follows.
    fn suggested_by(tower: &Tower) -> Option<Self> {
        let (log, jets) = (&tower.landings, tower.chamber.jets.period());
        let now = log.len();
        let mut jets_used = 0;
        (1..=now / 4).find_map(|period| {
            jets_used += tower.height_at(now - period) + 4 - log[now - period].row();
            let lap_closes = period.is_multiple_of(5) && jets_used.is_multiple_of(jets);
            let start = lap_closes
                .then(|| steady_since(tower, period))
                .filter(|&start| start <= now / 2)?;
            Self::new(tower, start, period)
        })
    }

    fn new(tower: &Tower, start: usize, period: usize) -> Option<Self> {
        let (log, now) = (&tower.landings, tower.landings.len());
        let rocks = (now - period..now).map(|rock| {
            let rise = log[rock].row().checked_sub(log[rock - period].row())?;
            Some(Expected { row: log[rock].row() + rise, column: log[rock].column(), rise })
        });
        let rocks: Vec<_> = rocks.collect::<Option<_>>()?;

        let spans = rocks
            .iter()
            .zip(0..)
            .map(|(rock, number)| (rock.rise, rock.row..rock.row + Shape::of(number).height));
        let faces =
            spans.into_grouping_map().reduce(|a, _, b| a.start.min(b.start)..a.end.max(b.end));
        let layers = faces.into_iter().map(|(rise, face)| Layer { rise, face });
        let layers = layers.sorted_by_key(|layer| layer.rise).collect_vec();

        // A rock's fall must lengthen by whole turns of the jets, or the next rock's would shift.
        let growth = tower.top.height - tower.height_at(now - period);
        let keeps_jets = layers
            .iter()
            .all(|layer| layer.rise.abs_diff(growth).is_multiple_of(tower.chamber.jets.period()));
        let cycle = Cycle { start: start as u64, period: period as u64 };
        (keeps_jets && layers.last()?.rise == growth).then_some(Self { cycle, rocks, layers })
    }

    /// Whether the faces are clear of the `settled` rows, which follow no pattern, and of each
    /// other. The faster must be the higher, so that they stay apart.
    fn faces_are_apart(&self, settled: usize) -> bool {
        let mut pairs = self.layers.iter().tuple_windows();
        settled < self.layers[0].face.start
            && pairs.all(|(lower, upper)| lower.face.end + ROCK_SPAN <= upper.face.start)
    }

    /// The laps after which every face has risen by whole repeats of every faster layer.
    fn alignment(&self) -> Option<usize> {
        let every = |period| Cycle { start: 0, period };
        let (mut rows, mut laps) = (every(1), every(1));
        for layer in self.layers.iter().rev() {
            rows = rows.join(every(layer.rise as u64)).ok()?;
            laps = laps.join(every(rows.period.checked_div(layer.rise as u64)?)).ok()?;
        }
        laps.period.try_into().ok()
    }

    /// Whether every rock lands as forecast for two alignments, and leaves each gap by the same
    /// column in the second as in the first.
    fn holds(&self, tower: &Tower, work: &mut u64, max_work: u64) -> Option<bool> {
        let laps =
            self.alignment().filter(|&laps| laps <= MAX_CHECKED_ROCKS / 2 / self.rocks.len())? * 2;
        let (fastest, slower) = self.layers.split_last()?;
        let (jets, mut rows, mut top) =
            (&tower.chamber.jets, tower.chamber.rows.clone(), tower.top);
        let mut exits = Vec::new();
        // Down to the highest shaft, a rock falls just as it did a lap ago, so it goes on from there.
        let mut shortcuts = vec![None; self.rocks.len()];

        for lap in 0..laps {
            for ((expected, shortcut), number) in self.rocks.iter().zip(&mut shortcuts).zip(0..) {
                let shape = Shape::of(number);
                rows.make_room(top.height);
                let mut rock = shortcut.take().unwrap_or_else(|| {
                    Rock::enter(shape, top.height, jets.twelve(top.jet as u32).0, top.jet)
                });
                let from = rock.row;
                for layer in slower.iter().rev().take_while(|layer| layer.rise >= expected.rise) {
                    rows.fall(shape, &mut rock, jets, layer.face.end + lap * layer.rise);
                    shortcut.get_or_insert(Rock { row: rock.row + fastest.rise, ..rock });
                    exits.push(rock.column as u8);
                }
                rows.fall(shape, &mut rock, jets, 0);
                *work += (from - rock.row) as u64;
                if (rock.row, rock.column) != (expected.row + lap * expected.rise, expected.column)
                    || *work > max_work
                {
                    return Some(false);
                }
                rows.settle(shape, rock);
                top.height = top.height.max(rock.row + shape.height);
                top.jet = jets.wrap(rock.jet);
            }
            if (top.jet, top.height) != (tower.top.jet, tower.top.height + (lap + 1) * fastest.rise)
            {
                return Some(false);
            }
        }
        let (first, second) = exits.split_at(exits.len() / 2);
        Some(first == second)
    }
}

/// The first rock from which columns, height gains and rises all repeat with `period`.
fn steady_since(tower: &Tower, period: usize) -> usize {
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

    /// Asks for a proof at every stride, however early, and checks each against a long run.
    fn proofs_given(pattern: &str, rocks: u64) -> usize {
        let mut tower = Tower::new(pattern.parse().unwrap());
        let mut cycles = Vec::new();
        while tower.rocks() < rocks {
            tower.stride();
            cycles.extend(prove(&tower, &mut 0, u64::MAX));
        }
        while tower.rocks() < 8 * rocks {
            tower.stride();
        }
        for cycle in cycles.iter().unique() {
            assert!(steady_since(&tower, cycle.period as usize) as u64 <= cycle.start, "{pattern}");
        }
        cycles.len()
    }

    #[test]
    fn no_proof_is_given_too_early() {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut proofs = 0;
        for _ in 0..300 {
            let pattern: String =
                (0..rng.usize(1..40)).map(|_| if rng.bool() { '<' } else { '>' }).collect();
            proofs += proofs_given(&pattern, 400);
        }
        assert!(proofs > 1000, "only {proofs} proofs were checked");
    }
}
