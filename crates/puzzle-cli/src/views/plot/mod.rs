//! The cycle as an SVG.
//!
//! The first panel runs from step 0. Where the lead-in sets its scale, or the period is too long
//! to make out, a second panel has the cycle to a scale of its own. This file chooses what each
//! panel holds, and [`chart`] draws it.

mod chart;

use std::ops::RangeInclusive;

use anyhow::Result;
use cycle_core::Cycle;

use self::chart::{Band, Panel, Point, Shade};
use super::text::capital;
use crate::{About, Drift, Period, Puzzle, Question, Reach, Recurrence};

/// A period of this many steps or more is too long to draw.
const LONGEST_DRAWN: u64 = 1 << 22;
/// The first panel then shows at least this many steps of it, and lets it run off the edge.
const STEPS_OF_A_LONG_PERIOD: u64 = 400;
/// A period that is longer than this is a blur when it is drawn whole.
const LONGEST_READABLE: u64 = 2000;
/// The second panel then shows only this many steps on each side of the count.
const AROUND_THE_COUNT: u64 = 60;
/// A long line is cut into this many slices, and only each one's lowest and highest points are
/// kept.
const SLICES: u64 = 600;
/// However short the period, a panel shows at least this many steps of the cycle.
const FEWEST_STEPS: u64 = 8;
/// The cycle is dwarfed if the first panel is over this many times as tall or as long.
const DWARFED_BY: u64 = 8;
/// The periods that the first panel shows, and that the second does, if they are short enough.
const OVERVIEW_PERIODS: u64 = 3;
const CLOSE_UP_PERIODS: u64 = 2;

/// `count` is the one to mark, and with no cycle the last to draw.
pub fn svg<P: Puzzle>(
    puzzle: &mut P,
    reach: Reach,
    count: Option<u64>,
    name: &str,
) -> Result<String> {
    let panels = match reach {
        Reach::All => {
            let recurrence = puzzle.recurrence()?;
            let growth = match (recurrence.drift, recurrence.cycle()) {
                (Drift::Steady(gain), Some(cycle)) => gain as f64 / cycle.period as f64,
                _ => 0.0,
            };
            Plot::of(puzzle, growth).cycle_panels(&recurrence, count)?
        }
        Reach::UpTo(reached) => {
            let last = count.unwrap_or(reached).min(reached);
            vec![simulated_panel(puzzle, last)?]
        }
    };
    chart::svg(&format!("{}: {name}", P::ABOUT.name), &panels)
}

/// The values up to step `last`, for a puzzle with no cycle to show.
fn simulated_panel<P: Puzzle>(puzzle: &mut P, last: u64) -> Result<Panel> {
    let growth = average_growth(puzzle, last)?;
    let panel = Plot::of(puzzle, growth).panel(0..=last)?;
    let label = format!("no cycle was found: {} as simulated", P::ABOUT.count(last));
    Ok(Panel { legend: vec![(Shade::Line, label)], ..panel })
}

/// What a step adds on average up to step `last`. It is 0 unless the value only rises, and so would
/// be drawn as a straight line.
fn average_growth<P: Puzzle>(puzzle: &mut P, last: u64) -> Result<f64> {
    // This line, with no growth taken off, is not drawn. It only shows whether the value ever
    // falls.
    let line = Plot::of(puzzle, 0.0).panel(0..=last)?.line;
    if last == 0 || !line.is_sorted_by_key(|point| point.value) {
        return Ok(0.0);
    }
    let gain = puzzle.answer(Question::After(last))? - puzzle.answer(Question::After(0))?;
    Ok(gain as f64 / last as f64)
}

struct Plot<'a> {
    about: About,
    value: Box<dyn FnMut(u64) -> Result<i128> + 'a>,
    /// What a step adds on average. It is taken off, or a growing value would be a straight line.
    growth: f64,
}

impl<'a> Plot<'a> {
    fn of<P: Puzzle>(puzzle: &'a mut P, growth: f64) -> Self {
        let value = Box::new(|steps| puzzle.answer(Question::After(steps)));
        Self { about: P::ABOUT, value, growth }
    }

    /// The overview and any close-up, with the lead-in and a period shaded, and `count` marked.
    fn cycle_panels(&mut self, recurrence: &Recurrence, count: Option<u64>) -> Result<Vec<Panel>> {
        let start = recurrence.start;
        // A period that is too long for a `u64` is drawn just as the longest that fits would be.
        let cycle = recurrence.cycle().unwrap_or(Cycle { start, period: u64::MAX });
        let landing = count.map(|n| cycle.reduce(n).step);
        let overview = self.panel(overview_steps(cycle))?;
        let close_up = self.panel(close_up_steps(cycle, landing))?;
        let mut panels = if is_worth_showing(&close_up, &overview, cycle.period) {
            vec![overview, close_up]
        } else {
            vec![overview]
        };

        for panel in &mut panels {
            panel.bands = vec![
                Band { steps: 0..start, shade: Shade::LeadIn },
                Band { steps: start..recurrence.end_of_period(1), shade: Shade::Period },
            ];
        }
        panels[0].legend = vec![
            (Shade::LeadIn, format!("lead-in: start at {} {start}", self.about.step)),
            (Shade::Period, self.period_label(recurrence)),
        ];
        if let (Some(n), Some(landing)) = (count, landing) {
            self.mark(&mut panels, n, landing)?;
        }
        Ok(panels)
    }

    /// Rings the step at which count `n` lands, in the last of the `panels` that has it.
    fn mark(&mut self, panels: &mut [Panel], n: u64, landing: u64) -> Result<()> {
        let Some(panel) = panels.iter_mut().rfind(|panel| panel.steps.contains(&landing)) else {
            return Ok(());
        };
        let like = if landing == n { String::new() } else { format!(", like {landing}") };
        let value = (self.value)(n)?;
        let label = format!("{}{like}: {} {value}", self.about.count(n), self.about.value);
        panel.mark = Some(self.point(landing)?);
        panel.legend.push((Shade::Mark, label));
        Ok(())
    }

    fn period_label(&self, recurrence: &Recurrence) -> String {
        let About { steps, value, .. } = self.about;
        let length = match &recurrence.period {
            Period::Steps(period) => self.about.count(*period),
            Period::Lcm(periods) => {
                format!("over 2^64 {steps} (the lcm of {} periods)", periods.len())
            }
        };
        let is_too_long = recurrence.cycle().is_none_or(|cycle| cycle.period >= LONGEST_DRAWN);
        let note = if is_too_long {
            ", too long to draw".to_owned()
        } else if let Drift::Steady(gain) = recurrence.drift {
            format!(", adding {gain} to the {value}")
        } else {
            String::new()
        };
        format!("one period: {length}{note}")
    }

    /// The line over `steps`, thinned so that no peak is lost.
    fn panel(&mut self, steps: RangeInclusive<u64>) -> Result<Panel> {
        let (first, last) = (*steps.start(), *steps.end());
        let slice_len = ((last - first) / SLICES).max(1);
        let mut line = Vec::new();
        for slice_start in steps.clone().step_by(slice_len as usize) {
            let slice_end = last.min(slice_start.saturating_add(slice_len - 1));
            line.extend(self.extremes(slice_start..=slice_end)?);
        }
        line.dedup();
        let suffix = if self.growth == 0.0 { "" } else { " less steady growth" };
        let axes = [capital(self.about.steps), capital(self.about.value) + suffix];
        Ok(Panel { steps, line, axes, bands: Vec::new(), mark: None, legend: Vec::new() })
    }

    /// The lowest and the highest point over some `steps`, with the earlier one first.
    fn extremes(&mut self, steps: RangeInclusive<u64>) -> Result<[Point; 2]> {
        let first = self.point(*steps.start())?;
        // As drawn, with the growth taken off. Measuring from a nearby value keeps an f64 precise.
        let height = |point: Point| point.above(first.value);
        let (mut lowest, mut highest) = (first, first);
        for step in steps {
            let point = self.point(step)?;
            if height(point) < height(lowest) {
                lowest = point;
            } else if height(point) >= height(highest) {
                // A tie goes to the later point, so a level slice keeps both its ends.
                highest = point;
            }
        }
        Ok(if lowest.step < highest.step { [lowest, highest] } else { [highest, lowest] })
    }

    fn point(&mut self, step: u64) -> Result<Point> {
        Ok(Point { step, value: (self.value)(step)?, growth: self.growth * step as f64 })
    }
}

/// The lead-in, and then a few periods, or the start of one that is too long. The cycle's part is
/// stretched so that a long lead-in does not squeeze it out.
fn overview_steps(Cycle { start: lead_in, period }: Cycle) -> RangeInclusive<u64> {
    let on_cycle = if period >= LONGEST_DRAWN {
        STEPS_OF_A_LONG_PERIOD.max(lead_in)
    } else {
        (OVERVIEW_PERIODS * period).max(lead_in / 2)
    };
    0..=lead_in + on_cycle.max(FEWEST_STEPS)
}

/// A few periods or, if they would be a blur, the steps of the cycle around the `landing`.
fn close_up_steps(Cycle { start, period }: Cycle, landing: Option<u64>) -> RangeInclusive<u64> {
    if period <= LONGEST_READABLE {
        return start..=start + (CLOSE_UP_PERIODS * period).max(FEWEST_STEPS);
    }
    let middle = landing.unwrap_or(start).max(start + AROUND_THE_COUNT);
    middle - AROUND_THE_COUNT..=middle.saturating_add(AROUND_THE_COUNT)
}

/// Whether a `close_up` shows a shape that cannot be made out in the `overview`.
fn is_worth_showing(close_up: &Panel, overview: &Panel, period: u64) -> bool {
    if period > LONGEST_READABLE {
        return true;
    }
    let is_too_flat = DWARFED_BY as f64 * close_up.spread() < overview.spread();
    let is_too_narrow = DWARFED_BY * period < *overview.steps.end();
    let has_a_shape = close_up.spread() > 0.0;
    has_a_shape && (is_too_flat || is_too_narrow)
}
