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
        Reach::UpTo(last) => vec![Plot::of(puzzle).simulated(last.min(count.unwrap_or(last)))?],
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
        let period = cycle.map_or(u64::MAX, |cycle| cycle.period);
        if let Drift::Steady(gain) = recurrence.drift {
            self.growth = gain as f64 / period as f64;
        }
        // A short period gets more laps, to be seen beside a long lead-in.
        let on_cycle = if period >= LONGEST_DRAWN { OFF_THE_EDGE.max(start) } else { 3 * period };
        let end = start + on_cycle.max(start / 2).max(FEWEST_STEPS);
        let mut panels = vec![self.panel(0..=end)?];

        let landing = match (count, cycle) {
            (Some(n), Some(cycle)) => Some(cycle.reduce(n).step),
            _ => count,
        };
        let is_a_blur = period > LONGEST_READABLE;
        let close_up_steps = if is_a_blur {
            let middle = landing.unwrap_or(start).max(start + AROUND_THE_COUNT);
            middle - AROUND_THE_COUNT..=middle.saturating_add(AROUND_THE_COUNT)
        } else {
            start..=start + (2 * period).max(FEWEST_STEPS)
        };
        let close_up = self.panel(close_up_steps)?;
        let is_too_flat = DWARFED_BY as f64 * close_up.spread() < panels[0].spread();
        let is_too_narrow = DWARFED_BY * period.min(end) < end;
        let is_dwarfed = is_too_flat || is_too_narrow;
        if is_a_blur || (is_dwarfed && close_up.spread() > 0.0) {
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
        if last > 0 && panel.line.is_sorted_by_key(|point| point.value) {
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
        let note = match (recurrence.cycle(), recurrence.drift) {
            (None | Some(Cycle { period: LONGEST_DRAWN.., .. }), _) => {
                ", too long to draw".to_owned()
            }
            (_, Drift::Steady(gain)) => format!(", adding {gain} to the {value}"),
            _ => String::new(),
        };
        format!("one period: {length}{note}")
    }

    /// The line over `steps`, thinned so that no peak is lost.
    fn panel(&mut self, steps: RangeInclusive<u64>) -> Result<Panel> {
        let (first, last) = (*steps.start(), *steps.end());
        let slice = ((last - first) / SLICES).max(1);
        let mut line = Vec::new();
        for from in steps.clone().step_by(slice as usize) {
            let start = self.point(from)?;
            let height = |point: Point| point.above(start.value);
            let (mut lowest, mut highest) = (start, start);
            let to = last.min(from.saturating_add(slice - 1));
            for step in (from..=to).skip(1) {
                let point = self.point(step)?;
                if height(point) < height(lowest) {
                    lowest = point;
                } else if height(point) >= height(highest) {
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
