//! Frames of symbols to a GIF.

use std::ops::Range;
use std::thread;

use anyhow::{Context, Result};
use font8x8::legacy::BASIC_LEGACY;
use itertools::{Itertools, iproduct};

use crate::{Frame, Ink};

/// The palette starts with these; the inks follow.
const BASE_COLOURS: [[u8; 3]; 3] = [[0; 3], [0x16, 0x1b, 0x26], [0xe6, 0xe9, 0xef]];
const UNCHANGED: u8 = 0;
const BACKGROUND: u8 = 1;
const TEXT: u8 = 2;

/// Cells are as large as fits in this many pixels.
const LONGEST_SIDE: usize = 500;
const LARGEST_CELL: usize = 24;
const MARGIN: usize = 12;
/// The font's 8 pixels, doubled.
const GLYPH: usize = 16;
const LINE: usize = GLYPH + 6;
const LAST_DELAY: u16 = 200;

pub fn gif(frames: &[Frame], inks: &[Ink]) -> Result<Vec<u8>> {
    let layout = &Layout::new(frames, inks).context("there is nothing to animate")?;
    let mut palette = BASE_COLOURS.concat();
    for ink in inks {
        palette.extend(ink.rgb);
    }
    let (width, height) = (layout.width.try_into()?, layout.height.try_into()?);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut images = compress_all(layout, frames);
    if let Some(last) = images.last_mut() {
        last.delay = LAST_DELAY;
    }
    for image in &images {
        encoder.write_lzw_pre_encoded_frame(image)?;
    }
    Ok(encoder.into_inner()?)
}

/// Nearly all the time is compression, so each core takes a share of the frames.
fn compress_all(layout: &Layout, frames: &[Frame]) -> Vec<gif::Frame<'static>> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let share = frames.len().div_ceil(cores);
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for (index, own) in frames.chunks(share).enumerate() {
            let before = frames[..index * share].last();
            let job = move || compress(layout, before, own);
            workers.push((thread::Builder::new().spawn_scoped(scope, job), job));
        }
        let mut images = Vec::new();
        for (worker, job) in workers {
            match worker {
                Ok(worker) => images.extend(worker.join().expect("painting does not panic")),
                // With no thread to be had, this one does the work.
                Err(_) => images.extend(job()),
            }
        }
        images
    })
}

/// Each frame as what changed since the one `before`, where pixels that stay are transparent.
fn compress(layout: &Layout, before: Option<&Frame>, frames: &[Frame]) -> Vec<gif::Frame<'static>> {
    let mut shown = match before {
        Some(frame) => layout.paint(frame),
        None => vec![UNCHANGED; layout.width * layout.height],
    };
    let mut images = Vec::new();
    for frame in frames {
        let pixels = layout.paint(frame);
        let change = |(&new, &old): (&u8, &u8)| if new == old { UNCHANGED } else { new };
        let changes = pixels.iter().zip(&shown).map(change).collect_vec();
        shown = pixels;

        let mut image = cropped(&changes, layout.width);
        image.delay = frame.delay;
        image.make_lzw_pre_encoded();
        images.push(image);
    }
    images
}

/// The smallest rectangle that holds every change. The sides are known to fit in 16 bits.
fn cropped(changes: &[u8], width: usize) -> gif::Frame<'static> {
    // `UNCHANGED` is 0, so an OR finds the lines and the columns that hold a change.
    let mut lines = Vec::new();
    let mut columns = vec![UNCHANGED; width];
    for pixels in changes.chunks(width) {
        let mut line = UNCHANGED;
        for (column, pixel) in columns.iter_mut().zip(pixels) {
            *column |= pixel;
            line |= pixel;
        }
        lines.push(line);
    }
    let (lines, columns) = (changed_span(&lines), changed_span(&columns));
    let mut buffer = Vec::with_capacity(lines.len() * columns.len());
    for line in lines.clone() {
        buffer.extend_from_slice(&changes[line * width..][columns.clone()]);
    }
    gif::Frame {
        left: columns.start as u16,
        top: lines.start as u16,
        width: columns.len() as u16,
        height: lines.len() as u16,
        buffer: buffer.into(),
        transparent: Some(UNCHANGED),
        ..gif::Frame::default()
    }
}

/// From the first change to the last. A frame may not be empty, so with none it is one pixel.
fn changed_span(pixels: &[u8]) -> Range<usize> {
    let changed = pixels.iter().positions(|&pixel| pixel != UNCHANGED);
    let (first, last) = changed.minmax().into_option().unwrap_or_default();
    first..last + 1
}

struct Layout {
    width: usize,
    height: usize,
    cell: usize,
    /// The pixel at which the cells start.
    origin: usize,
    /// Each ink's symbol, and its square of pixels.
    tiles: Vec<(u8, Vec<u8>)>,
}

impl Layout {
    fn new(frames: &[Frame], inks: &[Ink]) -> Option<Self> {
        if frames.iter().all(|frame| frame.rows.is_empty()) {
            return None;
        }
        let (mut rows, mut columns, mut letters) = (1, 0, 0);
        for frame in frames {
            rows = rows.max(frame.rows.len());
            for row in &frame.rows {
                columns = columns.max(row.len());
            }
            for line in &frame.caption {
                letters = letters.max(line.len());
            }
        }
        let cell = (LONGEST_SIDE / columns.max(rows)).clamp(1, LARGEST_CELL);
        let width = (letters * GLYPH).max(columns * cell) + 2 * MARGIN;
        let top = MARGIN + 2 * LINE;
        let mut tiles = Vec::new();
        for (ink, colour) in inks.iter().zip(BASE_COLOURS.len() as u8..) {
            tiles.push((ink.symbol, tile(ink, colour, cell)));
        }
        let origin = top * width + (width - columns * cell) / 2;
        Some(Self { width, height: top + rows * cell + MARGIN, cell, origin, tiles })
    }

    fn paint(&self, frame: &Frame) -> Vec<u8> {
        let Self { width, cell, .. } = *self;
        let mut pixels = vec![BACKGROUND; width * self.height];
        let mut stamp = |corner: usize, square: &[u8], side: usize| {
            for (y, line) in square.chunks(side).enumerate() {
                pixels[corner + y * width..][..side].copy_from_slice(line);
            }
        };
        for (y, row) in frame.rows.iter().enumerate() {
            for (x, symbol) in row.iter().enumerate() {
                if let Some((_, tile)) = self.tiles.iter().find(|(own, _)| own == symbol) {
                    stamp(self.origin + (y * width + x) * cell, tile, cell);
                }
            }
        }
        for (y, line) in frame.caption.iter().enumerate() {
            for (x, letter) in line.bytes().enumerate() {
                stamp((MARGIN + y * LINE) * width + MARGIN + x * GLYPH, &glyph(letter), GLYPH);
            }
        }
        pixels
    }
}

/// A disc or a square, with a one-pixel gap to its neighbours.
fn tile(ink: &Ink, colour: u8, cell: usize) -> Vec<u8> {
    let side = cell.saturating_sub(1).max(1);
    // The square of a pixel's distance from the centre along one axis, in half pixels.
    let off_centre = |at: usize| (2 * at + 1).abs_diff(side).pow(2);
    let mut pixels = vec![BACKGROUND; cell * cell];
    for (y, x) in iproduct!(0..side, 0..side) {
        if !ink.round || off_centre(x) + off_centre(y) <= side * side {
            pixels[y * cell + x] = colour;
        }
    }
    pixels
}

fn glyph(letter: u8) -> Vec<u8> {
    let bits = BASIC_LEGACY[usize::from(letter & 0x7f)];
    let mut pixels = Vec::with_capacity(GLYPH * GLYPH);
    for (y, x) in iproduct!(0..GLYPH, 0..GLYPH) {
        let is_set = (bits[y / 2] >> (x / 2)) & 1 == 1;
        pixels.push(if is_set { TEXT } else { BACKGROUND });
    }
    pixels
}
