//! Draws panels, one above another.

use std::ops::{Range, RangeInclusive};

use anyhow::Result;
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;

const WIDTH: u32 = 900;
const TITLE_HEIGHT: u32 = 50;
const LONGEST_TITLE: usize = 64;
const CHART_HEIGHT: u32 = 300;
const KEY_LINE: u32 = 22;
/// The widest that a digit of an axis label is drawn.
const DIGIT: u32 = 9;
/// A shorter line has a dot at each step.
const MOST_DOTS: usize = 130;

pub struct Panel {
    pub steps: RangeInclusive<u64>,
    pub line: Vec<Point>,
    /// The names of the two axes.
    pub axes: [String; 2],
    pub bands: Vec<Band>,
    pub mark: Option<Point>,
    /// Written above the chart, where it cannot hide the line.
    pub key: Vec<(Shade, String)>,
}

/// A value that grows steadily would be drawn as a straight line, with its cycle too small to see.
/// So each point has the `growth` up to its step, and is drawn that much lower.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub step: u64,
    pub value: i128,
    pub growth: f64,
}

pub struct Band {
    pub steps: Range<u64>,
    pub shade: Shade,
}

#[derive(Clone, Copy)]
pub enum Shade {
    Line,
    Mark,
    LeadIn,
    Period,
}

impl Shade {
    fn colour(self) -> RGBColor {
        match self {
            Self::Line => RGBColor(0x1f, 0x4e, 0x8c),
            Self::Mark => RGBColor(0xd9, 0x48, 0x0f),
            Self::LeadIn => RGBColor(0xfd, 0xe9, 0xc4),
            Self::Period => RGBColor(0xd3, 0xee, 0xdd),
        }
    }
}

impl Point {
    pub fn above(self, origin: i128) -> f64 {
        (self.value - origin) as f64 - self.growth
    }
}

pub fn svg(title: &str, panels: &[Panel]) -> Result<String> {
    let height = TITLE_HEIGHT + panels.iter().map(Panel::height).sum::<u32>();
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        page.fill(&WHITE)?;
        let (top, mut rest) = page.split_vertically(TITLE_HEIGHT);
        let cut = if title.chars().count() > LONGEST_TITLE { "..." } else { "" };
        top.margin(12, 0, 0, 0)
            .titled(&format!("{title:.LONGEST_TITLE$}{cut}"), ("sans-serif", 24))?;
        for panel in panels {
            let (own, below) = rest.split_vertically(panel.height());
            panel.draw(&own)?;
            rest = below;
        }
        page.present()?;
    }
    Ok(svg)
}

impl Panel {
    /// From the lowest point to the highest.
    pub fn spread(&self) -> f64 {
        let (low, high) = self.extent(self.line[0].value);
        high - low
    }

    fn extent(&self, origin: i128) -> (f64, f64) {
        let heights = self.line.iter().map(|point| point.above(origin));
        heights.minmax().into_option().unwrap_or_default()
    }

    fn height(&self) -> u32 {
        self.key.len() as u32 * KEY_LINE + CHART_HEIGHT
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, Shift>) -> Result<()> {
        // A float cannot tell large numbers apart, so each axis counts from a round number nearby.
        let round = |number: i128| number - number % 1_000_000_000_000;
        let (first, last) = (*self.steps.start(), *self.steps.end());
        let (x_origin, y_origin) = (round(first.into()), round(self.line[0].value));
        let x = |step: u64| (i128::from(step) - x_origin) as f64;
        let place = |point: &Point| (x(point.step), point.above(y_origin));
        let label = |origin: i128, tick: f64| {
            let is_whole = (tick - tick.round()).abs() < 1e-6;
            if is_whole { (origin + tick.round() as i128).to_string() } else { String::new() }
        };

        let (low, high) = self.extent(y_origin);
        let pad = ((high - low) * 0.08).max(1.0);
        let (bottom, top) = (low - pad, high + pad);
        let width = |text: String| text.len() as u32 * DIGIT;
        let y_width = [bottom, top].map(|y| width(label(y_origin, y.round())));
        let x_width = width(last.to_string());
        let left = 50 + y_width[0].max(y_width[1]);
        let mut chart = ChartBuilder::on(area)
            .margin_top(self.key.len() as u32 * KEY_LINE + 8)
            .margin_right(20 + x_width / 2)
            .margin_left(8)
            .margin_bottom(8)
            .x_label_area_size(44)
            .y_label_area_size(left.max(x_width / 2))
            .build_cartesian_2d(x(first)..x(last).max(x(first) + 1.0), bottom..top)?;

        for Band { steps, shade } in &self.bands {
            let (from, to) = (steps.start.max(first), steps.end.min(last));
            if from < to {
                let corners = [(x(from), bottom), (x(to), top)];
                chart.draw_series([Rectangle::new(corners, shade.colour().filled())])?;
            }
        }
        // The labels, with their gaps, take up no more than two thirds of the page.
        let x_labels = (WIDTH * 2 / 3 / (x_width + 20)).min(10);
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.07))
            .x_labels(x_labels as usize)
            .y_labels(7)
            .x_label_formatter(&|&tick| label(x_origin, tick))
            .y_label_formatter(&|&tick| label(y_origin, tick))
            .label_style(("sans-serif", 15))
            .axis_desc_style(("sans-serif", 17))
            .x_desc(&self.axes[0])
            .y_desc(&self.axes[1])
            .draw()?;
        let line = LineSeries::new(self.line.iter().map(place), Shade::Line.colour().filled());
        let dot_size = if self.line.len() <= MOST_DOTS { 2 } else { 0 };
        chart.draw_series(line.point_size(dot_size))?;
        let ring = Shade::Mark.colour().stroke_width(3);
        if let Some(point) = &self.mark {
            chart.draw_series([Circle::new(place(point), 7, ring)])?;
        }

        for ((shade, text), row) in self.key.iter().zip(0..) {
            let entry = area.margin(row * KEY_LINE, 0, 8 + left, 0);
            match shade {
                Shade::Mark => entry.draw(&Circle::new((8, 10), 6, ring))?,
                _ => entry.draw(&Rectangle::new([(0, 3), (16, 17)], shade.colour().filled()))?,
            }
            entry.draw(&Text::new(text.as_str(), (24, 5), ("sans-serif", 16)))?;
        }
        Ok(())
    }
}
