//! The cycle as an SVG: an overview, and a close-up of where it starts.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::views::report::capital;
use crate::{About, Period, Puzzle, Question, Repeat};

const SIZE: (u32, u32) = (900, 680);
/// A longer period runs off the overview, after this many steps of it.
const LONGEST_DRAWN: u64 = 1 << 22;
const OFF_THE_EDGE: u64 = 400;
/// A longer line keeps only the lowest and highest point of each of this many stretches.
const STRETCHES: u64 = 600;
const CLOSE_UP_BEFORE: u64 = 12;
const CLOSE_UP_AFTER: u64 = 72;

const LINE: RGBColor = RGBColor(0x1f, 0x4e, 0x8c);
const RING: RGBColor = RGBColor(0xd9, 0x48, 0x0f);
const LEAD_IN: RGBColor = RGBColor(0xfd, 0xe9, 0xc4);
const PERIOD: RGBColor = RGBColor(0xd3, 0xee, 0xdd);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Point = (f64, f64);

pub fn svg<P: Puzzle>(puzzle: &mut P, input_name: &str) -> Result<String> {
    let repeat = puzzle.repeat().context("nothing to plot")?;
    let mut plot = Plot { puzzle, repeat };
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let title = format!("{}: {}", P::ABOUT.name, shortened(input_name));
        let page = page.margin(12, 8, 8, 30).titled(&title, ("sans-serif", 24))?;
        let (upper, lower) = page.split_vertically(330);
        plot.overview(&upper)?;
        plot.close_up(&lower)?;
        page.present()?;
    }
    Ok(svg)
}

struct Plot<'a, P> {
    puzzle: &'a mut P,
    repeat: Repeat,
}

impl<P: Puzzle> Plot<'_, P> {
    fn overview(&mut self, area: &Area) -> Result<()> {
        let start = self.repeat.start;
        let drawn = self.period().filter(|&period| period <= LONGEST_DRAWN);
        // A short period gets more laps, to be seen beside a long lead-in.
        let end = start
            + drawn.map_or(OFF_THE_EDGE.max(start), |period| (3 * period).max(start / 2).max(8));
        let points = self.outline(end)?;
        let mut chart = self.chart(area, 0..=end, &points)?;
        chart.draw_series(LineSeries::new(points, LINE))?;

        let steps = P::ABOUT.steps;
        let length = match &self.repeat.period {
            Period::Steps(period) => P::ABOUT.count(*period),
            Period::Lcm(loops) => format!("over 2^64 {steps} (the lcm of {} periods)", loops.len()),
        };
        let note = match (drawn, self.repeat.gain) {
            (None, _) => ", too long to draw".to_owned(),
            (_, Some(gain)) => format!(", adding {gain} to the {}", P::ABOUT.value),
            (_, None) => String::new(),
        };
        let swatch = |colour: RGBColor| Rectangle::new([(0, 3), (16, 17)], colour.filled());
        key(area, 0, &format!("lead-in: start at {} {start}", P::ABOUT.step))?
            .draw(&swatch(LEAD_IN))?;
        key(area, 1, &format!("one period: {length}{note}"))?.draw(&swatch(PERIOD))?;
        Ok(())
    }

    /// Rings that sit on the line from the start on are what a cycle looks like.
    fn close_up(&mut self, area: &Area) -> Result<()> {
        let (start, period) = (self.repeat.start, self.period());
        let after = period
            .map_or(CLOSE_UP_AFTER, |period| period.saturating_mul(3).clamp(8, CLOSE_UP_AFTER));
        let steps = start.saturating_sub(CLOSE_UP_BEFORE)..=start + after;
        let line: Vec<_> = steps.clone().map(|step| self.point(step, step)).try_collect()?;
        let later = steps.clone().filter_map(|step| Some((step, step.checked_add(period?)?)));
        let rings: Vec<_> = later.map(|(step, later)| self.point(step, later)).try_collect()?;

        let mut chart = self.chart(area, steps, &[&line[..], &rings].concat())?;
        chart.draw_series(LineSeries::new(line, LINE.filled()).point_size(2))?;
        chart.draw_series(rings.iter().map(|&point| Circle::new(point, 4, RING)))?;
        key(area, 0, "close-up of the start")?.draw(&Circle::new((8, 10), 2, LINE.filled()))?;
        if !rings.is_empty() {
            key(area, 1, "the same, one period later")?.draw(&Circle::new((8, 10), 4, RING))?;
        }
        Ok(())
    }

    /// Axes that fit `points`, with the lead-in and one period shaded.
    fn chart<'a, 'b>(
        &self,
        area: &'a Area<'b>,
        steps: RangeInclusive<u64>,
        points: &[Point],
    ) -> Result<Chart<'a, 'b>> {
        let (low, high) =
            points.iter().map(|point| point.1).minmax().into_option().unwrap_or_default();
        let pad = ((high - low) * 0.08).max(1.0);
        let (bottom, top) = (low - pad, high + pad);
        let (left, right) = (*steps.start() as f64, *steps.end() as f64);
        let mut chart = ChartBuilder::on(area)
            .margin_top(34)
            .x_label_area_size(44)
            .y_label_area_size(96)
            .build_cartesian_2d(left..right, bottom..top)?;

        let start = self.repeat.start as f64;
        let end = self.period().map_or(right, |period| right.min(start + period as f64));
        let bands = [(left, start, LEAD_IN), (start, end, PERIOD)]
            .into_iter()
            .filter(|band| band.0 < band.1);
        chart.draw_series(bands.map(|(from, to, colour)| {
            Rectangle::new([(from, bottom), (to, top)], colour.filled())
        }))?;

        let About { value, steps, .. } = P::ABOUT;
        let less = if self.repeat.gain.is_some() { " less steady growth" } else { "" };
        let whole = |tick: &f64| {
            if (tick - tick.round()).abs() < 1e-6 {
                (tick.round() as i64).to_string()
            } else {
                String::new()
            }
        };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.07))
            .y_labels(7)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .label_style(("sans-serif", 15))
            .axis_desc_style(("sans-serif", 17))
            .x_desc(capital(steps))
            .y_desc(capital(value) + less)
            .draw()?;
        Ok(chart)
    }

    /// The points up to `end`, thinned so that no peak is lost.
    fn outline(&mut self, end: u64) -> Result<Vec<Point>> {
        let stretch = (end / STRETCHES).max(1);
        let mut outline = Vec::new();
        for first in (0..=end).step_by(stretch as usize) {
            let points = (first..=end.min(first + stretch - 1)).map(|step| self.point(step, step));
            let extremes =
                points.process_results(|points| points.minmax_by(|a, b| a.1.total_cmp(&b.1)))?;
            let both = extremes.into_option().into_iter().flat_map(<[Point; 2]>::from);
            outline.extend(both.sorted_by(|a, b| a.0.total_cmp(&b.0)).dedup());
        }
        Ok(outline)
    }

    /// The answer after `step` steps less its steady growth, placed at `x`.
    fn point(&mut self, x: u64, step: u64) -> Result<Point> {
        let answer = self.puzzle.answer(Question::After(step))? as f64;
        let growth = self
            .repeat
            .gain
            .zip(self.period())
            .map_or(0.0, |(gain, period)| gain as f64 / period as f64);
        Ok((x as f64, answer - growth * step as f64))
    }

    fn period(&self) -> Option<u64> {
        match self.repeat.period {
            Period::Steps(period) => Some(period),
            Period::Lcm(_) => None,
        }
    }
}

/// Writes one of the two entries of the key above a chart, where it cannot hide the line.
/// Returns the area that starts with the entry's symbol.
fn key<'b>(area: &Area<'b>, slot: i32, label: &str) -> Result<Area<'b>> {
    let entry = area.margin(8, 0, 96 + 250 * slot, 0);
    entry.draw(&Text::new(label, (22, 5), ("sans-serif", 16)))?;
    Ok(entry)
}

/// The end of a long path, which is the part that tells inputs apart.
fn shortened(name: &str) -> String {
    match name.char_indices().nth_back(50) {
        Some((cut, _)) => format!("...{}", &name[cut..]),
        None => name.to_owned(),
    }
}
