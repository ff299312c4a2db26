//! Draws panels, one above another.

use std::ops::{Range, RangeInclusive};

use anyhow::Result;
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

const WIDTH: u32 = 900;
const TITLE_HEIGHT: u32 = 50;
const LONGEST_TITLE: usize = 64;
const CHART_HEIGHT: u32 = 300;
const LEGEND_LINE: u32 = 22;
/// The widest that a digit of an axis label is drawn.
const DIGIT: u32 = 9;
/// A shorter line has a dot at each step.
const MOST_DOTS: usize = 130;
/// A float cannot tell large numbers apart, so each axis counts from a multiple of this nearby.
const ORIGIN_UNIT: i128 = 1_000_000_000_000;
/// The room above and below the line, as a share of its spread.
const HEADROOM: f64 = 0.08;
/// The room for the y axis's name, beside its labels.
const Y_NAME_WIDTH: u32 = 50;
const MARGIN: u32 = 8;
const X_LABEL_GAP: u32 = 20;
const MOST_X_LABELS: u32 = 10;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub struct Panel {
    pub steps: RangeInclusive<u64>,
    pub line: Vec<Point>,
    /// The names of the two axes.
    pub axes: [String; 2],
    pub bands: Vec<Band>,
    pub mark: Option<Point>,
    /// Written above the chart, where it cannot hide the line.
    pub legend: Vec<(Shade, String)>,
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
    /// How far above the value `origin` it is drawn.
    pub fn above(self, origin: i128) -> f64 {
        (self.value - origin) as f64 - self.growth
    }
}

pub fn svg(title: &str, panels: &[Panel]) -> Result<String> {
    let height = TITLE_HEIGHT + panels.iter().map(Panel::height).sum::<u32>();
    let mut svg = String::new();
    // The page borrows `svg` until the end of this block.
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        page.fill(&WHITE)?;
        let (top, mut rest) = page.split_vertically(TITLE_HEIGHT);
        let ellipsis = if title.chars().count() > LONGEST_TITLE { "..." } else { "" };
        let short_title = format!("{title:.LONGEST_TITLE$}{ellipsis}");
        top.margin(12, 0, 0, 0).titled(&short_title, ("sans-serif", 24))?;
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

    /// The heights of the lowest and the highest point above `origin`.
    fn extent(&self, origin: i128) -> (f64, f64) {
        let heights = self.line.iter().map(|point| point.above(origin));
        heights.minmax().into_option().unwrap_or_default()
    }

    fn height(&self) -> u32 {
        self.legend_height() + CHART_HEIGHT
    }

    fn legend_height(&self) -> u32 {
        self.legend.len() as u32 * LEGEND_LINE
    }

    fn draw(&self, area: &Area) -> Result<()> {
        let scale = Scale::of(self);
        let y_axis_width = Y_NAME_WIDTH + scale.y_label_width();
        // A label is centred on its tick, so half of it may hang over either end of the axis.
        let overhang = self.x_label_width() / 2;
        let mut chart = ChartBuilder::on(area)
            .margin_top(self.legend_height() + MARGIN)
            .margin_right(X_LABEL_GAP + overhang)
            .margin_left(MARGIN)
            .margin_bottom(MARGIN)
            .x_label_area_size(44)
            .y_label_area_size(y_axis_width.max(overhang))
            .build_cartesian_2d(scale.across.clone(), scale.up.clone())?;
        self.draw_bands(&mut chart, &scale)?;
        self.draw_axes(&mut chart, &scale)?;
        self.draw_line(&mut chart, &scale)?;
        self.draw_legend(&area.margin(0, 0, MARGIN + y_axis_width, 0))
    }

    fn draw_bands(&self, chart: &mut Chart, scale: &Scale) -> Result<()> {
        for band in &self.bands {
            let from = band.steps.start.max(*self.steps.start());
            let to = band.steps.end.min(*self.steps.end());
            if from < to {
                let corners = [(scale.x(from), scale.up.start), (scale.x(to), scale.up.end)];
                chart.draw_series([Rectangle::new(corners, band.shade.colour().filled())])?;
            }
        }
        Ok(())
    }

    fn draw_axes(&self, chart: &mut Chart, scale: &Scale) -> Result<()> {
        let room_for_x_labels = WIDTH * 2 / 3;
        let x_label_count = room_for_x_labels / (self.x_label_width() + X_LABEL_GAP);
        let [x_name, y_name] = &self.axes;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.07))
            .x_labels(x_label_count.min(MOST_X_LABELS) as usize)
            .y_labels(7)
            .x_label_formatter(&|&tick| tick_label(scale.x_origin, tick))
            .y_label_formatter(&|&tick| tick_label(scale.y_origin, tick))
            .label_style(("sans-serif", 15))
            .axis_desc_style(("sans-serif", 17))
            .x_desc(x_name)
            .y_desc(y_name)
            .draw()?;
        Ok(())
    }

    fn draw_line(&self, chart: &mut Chart, scale: &Scale) -> Result<()> {
        let places = self.line.iter().map(|&point| scale.place(point));
        let line = LineSeries::new(places, Shade::Line.colour().filled());
        let dot_size = if self.line.len() <= MOST_DOTS { 2 } else { 0 };
        chart.draw_series(line.point_size(dot_size))?;
        if let Some(point) = self.mark {
            chart.draw_series([Circle::new(scale.place(point), 7, ring())])?;
        }
        Ok(())
    }

    /// Each line is a ring or a swatch and then its words, placed in pixels.
    fn draw_legend(&self, area: &Area) -> Result<()> {
        for ((shade, text), row) in self.legend.iter().zip(0..) {
            let entry = area.margin(row * LEGEND_LINE, 0, 0, 0);
            match shade {
                Shade::Mark => entry.draw(&Circle::new((8, 10), 6, ring()))?,
                _ => entry.draw(&Rectangle::new([(0, 3), (16, 17)], shade.colour().filled()))?,
            }
            entry.draw(&Text::new(text.as_str(), (24, 5), ("sans-serif", 16)))?;
        }
        Ok(())
    }

    fn x_label_width(&self) -> u32 {
        self.steps.end().to_string().len() as u32 * DIGIT
    }
}

/// A panel's axes, each in floats that count from its origin.
struct Scale {
    x_origin: i128,
    y_origin: i128,
    across: Range<f64>,
    up: Range<f64>,
}

impl Scale {
    fn of(panel: &Panel) -> Self {
        let origin_near = |number: i128| number - number % ORIGIN_UNIT;
        let (first, last) = (i128::from(*panel.steps.start()), i128::from(*panel.steps.end()));
        let x_origin = origin_near(first);
        // A panel of one step still needs an axis of some length.
        let across = (first - x_origin) as f64..(last.max(first + 1) - x_origin) as f64;

        let y_origin = origin_near(panel.line[0].value);
        let (low, high) = panel.extent(y_origin);
        let headroom = ((high - low) * HEADROOM).max(1.0);
        Self { x_origin, y_origin, across, up: low - headroom..high + headroom }
    }

    fn x(&self, step: u64) -> f64 {
        (i128::from(step) - self.x_origin) as f64
    }

    fn place(&self, point: Point) -> (f64, f64) {
        (self.x(point.step), point.above(self.y_origin))
    }

    /// The widest label is at one end of the axis.
    fn y_label_width(&self) -> u32 {
        let digits = |y: f64| tick_label(self.y_origin, y.round()).len() as u32;
        digits(self.up.start).max(digits(self.up.end)) * DIGIT
    }
}

/// Steps and values are whole numbers, so a tick between two has no label.
fn tick_label(origin: i128, tick: f64) -> String {
    let is_whole = (tick - tick.round()).abs() < 1e-6;
    if is_whole { (origin + tick.round() as i128).to_string() } else { String::new() }
}

fn ring() -> ShapeStyle {
    Shade::Mark.colour().stroke_width(3)
}
