//! The cycle as an SVG.
//!
//! The first panel runs from step 0. Where the lead-in sets its scale, or the period is too long
//! to make out, a second panel has the cycle to a scale of its own. This file chooses what each
//! panel holds, and [`chart`] draws it.

mod chart;

use std::ops::RangeInclusive;

use anyhow::Result;

use self::chart::{Band, Panel, Point, Shade};
use super::text::capital;
use crate::{About, Drift, Period, Puzzle, Question, Reach, Recurrence};

/// A period of this many steps or more is too long to draw.
const LONGEST_DRAWN: u64 = 1 << 22;
/// The first panel then shows only this many steps of it, and lets it run off the edge.
const OFF_THE_EDGE: u64 = 400;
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
            Plot::of(puzzle).cycle(&recurrence, count)?
        }
        Reach::UpTo(reached) => {
            let last = count.unwrap_or(reached).min(reached);
            vec![Plot::of(puzzle).simulated(last)?]
        }
    };
    chart::svg(&format!("{}: {name}", P::ABOUT.name), &panels)
}

struct Plot<'a> {
    about: About,
    value: Box<dyn FnMut(u64) -> Result<i128> + 'a>,
    /// What a step adds on average. It is taken off, or a growing value would be a straight line.
    growth: f64,
}

impl<'a> Plot<'a> {
    fn of<P: Puzzle>(puzzle: &'a mut P) -> Self {
        let value = Box::new(|steps| puzzle.answer(Question::After(steps)));
        Self { about: P::ABOUT, value, growth: 0.0 }
    }

    fn cycle(&mut self, recurrence: &Recurrence, count: Option<u64>) -> Result<Vec<Panel>> {
        let (start, cycle) = (recurrence.start, recurrence.cycle());
        // There is no `Cycle` if the period is too long for a `u64`.
        let period = cycle.map_or(u64::MAX, |cycle| cycle.period);
        if let Drift::Steady(gain) = recurrence.drift {
            self.growth = gain as f64 / period as f64;
        }
        let lead_in_steps = start;
        let on_cycle = if period >= LONGEST_DRAWN {
            OFF_THE_EDGE.max(lead_in_steps)
        } else {
            // A short period gets more laps, to be seen beside a long lead-in.
            (OVERVIEW_PERIODS * period).max(lead_in_steps / 2)
        };
        let end = start + on_cycle.max(FEWEST_STEPS);
        let overview = self.panel(0..=end)?;

        let landing = match (count, cycle) {
            (Some(n), Some(cycle)) => Some(cycle.reduce(n).step),
            _ => count,
        };
        let is_a_blur = period > LONGEST_READABLE;
        let close_up_steps = if is_a_blur {
            // Around the count, but late enough to leave out the lead-in.
            let middle = landing.unwrap_or(start).max(start + AROUND_THE_COUNT);
            middle - AROUND_THE_COUNT..=middle.saturating_add(AROUND_THE_COUNT)
        } else {
            start..=start + (CLOSE_UP_PERIODS * period).max(FEWEST_STEPS)
        };
        let close_up = self.panel(close_up_steps)?;
        let is_too_flat = DWARFED_BY as f64 * close_up.spread() < overview.spread();
        // The `min` only keeps the product from overflowing.
        let is_too_narrow = DWARFED_BY * period.min(end) < end;
        let is_dwarfed = is_too_flat || is_too_narrow;
        let has_a_shape = close_up.spread() > 0.0;
        let mut panels = vec![overview];
        if is_a_blur || (is_dwarfed && has_a_shape) {
            panels.push(close_up);
        }

        for panel in &mut panels {
            panel.bands = vec![
                Band { steps: 0..start, shade: Shade::LeadIn },
                Band { steps: start..recurrence.end_of(1), shade: Shade::Period },
            ];
        }
        let lead_in = format!("lead-in: start at {} {start}", self.about.step);
        panels[0].key =
            vec![(Shade::LeadIn, lead_in), (Shade::Period, self.period_label(recurrence))];
        if let (Some(n), Some(landing)) = (count, landing) {
            let like = if landing == n { String::new() } else { format!(", like {landing}") };
            let value = (self.value)(n)?;
            let steps = self.about.count(n);
            let label = format!("{steps}{like}: {} {value}", self.about.value);
            let point = self.point(landing)?;
            // The close-up comes last, so it gets the mark if both panels hold the step.
            if let Some(panel) = panels.iter_mut().rfind(|panel| panel.steps.contains(&landing)) {
                panel.mark = Some(point);
                panel.key.push((Shade::Mark, label));
            }
        }
        Ok(panels)
    }

    /// The values up to `last`, for a puzzle with no cycle to show.
    fn simulated(&mut self, last: u64) -> Result<Panel> {
        let mut panel = self.panel(0..=last)?;
        let never_falls = panel.line.is_sorted_by_key(|point| point.value);
        if last > 0 && never_falls {
            // Draw it again, with its average growth taken off.
            self.growth = ((self.value)(last)? - (self.value)(0)?) as f64 / last as f64;
            panel = self.panel(0..=last)?;
        }
        let label = format!("no cycle was found: {} as simulated", self.about.count(last));
        Ok(Panel { key: vec![(Shade::Line, label)], ..panel })
    }

    fn period_label(&self, recurrence: &Recurrence) -> String {
        let About { steps, value, .. } = self.about;
        let length = match &recurrence.period {
            Period::Steps(period) => self.about.count(*period),
            Period::Lcm(loops) => format!("over 2^64 {steps} (the lcm of {} periods)", loops.len()),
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
        for from in steps.clone().step_by(slice_len as usize) {
            let start = self.point(from)?;
            let height = |point: Point| point.above(start.value);
            let (mut lowest, mut highest) = (start, start);
            let to = last.min(from.saturating_add(slice_len - 1));
            for step in (from..=to).skip(1) {
                let point = self.point(step)?;
                if height(point) < height(lowest) {
                    lowest = point;
                } else if height(point) >= height(highest) {
                    // A tie goes to the later point, so a level slice keeps both its ends.
                    highest = point;
                }
            }
            let mut extremes = vec![lowest, highest];
            extremes.sort_by_key(|point| point.step);
            extremes.dedup();
            line.extend(extremes);
        }
        let less = if self.growth == 0.0 { "" } else { " less steady growth" };
        let axes = [capital(self.about.steps), capital(self.about.value) + less];
        Ok(Panel { steps, line, axes, bands: Vec::new(), mark: None, key: Vec::new() })
    }

    fn point(&mut self, step: u64) -> Result<Point> {
        Ok(Point { step, value: (self.value)(step)?, growth: self.growth * step as f64 })
    }
}
