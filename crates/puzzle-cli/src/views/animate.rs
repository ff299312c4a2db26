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
/// Each of the font's 8 by 8 dots is drawn this many pixels wide and tall.
const FONT_SCALE: usize = 2;
const GLYPH: usize = 8 * FONT_SCALE;
const LINE: usize = GLYPH + 6;
const CAPTION_LINES: usize = 2;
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
    let share_len = frames.len().div_ceil(cores);
    let compress_share = |start: usize| {
        let end = (start + share_len).min(frames.len());
        let frame_before = frames[..start].last();
        compress(layout, frame_before, &frames[start..end])
    };
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for start in (0..frames.len()).step_by(share_len) {
            // Each thread only borrows the closure, so it can still be called below.
            let compress_share = &compress_share;
            let worker = thread::Builder::new().spawn_scoped(scope, move || compress_share(start));
            workers.push((start, worker));
        }
        let mut images = Vec::new();
        for (start, worker) in workers {
            match worker {
                Ok(worker) => images.extend(worker.join().expect("painting does not panic")),
                // The thread could not be started, so its share is done here.
                Err(_) => images.extend(compress_share(start)),
            }
        }
        images
    })
}

/// Each frame as what changed since the one `before`, where pixels that stay are transparent.
fn compress(layout: &Layout, before: Option<&Frame>, frames: &[Frame]) -> Vec<gif::Frame<'static>> {
    let mut shown = match before {
        Some(frame) => layout.paint(frame),
        // Nothing is painted in this colour, so all of the first frame counts as changed.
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
    let mut line_marks = Vec::new();
    let mut column_marks = vec![UNCHANGED; width];
    for pixels in changes.chunks(width) {
        let mut line_mark = UNCHANGED;
        for (column_mark, pixel) in column_marks.iter_mut().zip(pixels) {
            *column_mark |= pixel;
            line_mark |= pixel;
        }
        line_marks.push(line_mark);
    }
    let (lines, columns) = (changed_span(&line_marks), changed_span(&column_marks));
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
fn changed_span(marks: &[u8]) -> Range<usize> {
    let changed = marks.iter().positions(|&mark| mark != UNCHANGED);
    let (first, last) = changed.minmax().into_option().unwrap_or_default();
    first..last + 1
}

struct Layout {
    width: usize,
    height: usize,
    /// The side of a cell, in pixels.
    cell: usize,
    /// The index of the first cell's top left pixel, with the pixels in reading order.
    origin: usize,
    /// Each ink's symbol, and its square of pixels.
    tiles: Vec<(u8, Vec<u8>)>,
}

impl Layout {
    /// A layout with room for every frame, or `None` if they have no rows.
    fn new(frames: &[Frame], inks: &[Ink]) -> Option<Self> {
        if frames.iter().all(|frame| frame.rows.is_empty()) {
            return None;
        }
        let (mut rows, mut columns, mut letters) = (0, 0, 0);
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
        let top = MARGIN + CAPTION_LINES * LINE;
        let mut tiles = Vec::new();
        let first_ink_colour = BASE_COLOURS.len() as u8;
        for (ink, colour) in inks.iter().zip(first_ink_colour..) {
            tiles.push((ink.symbol, tile(ink, colour, cell)));
        }
        let left = (width - columns * cell) / 2;
        let origin = top * width + left;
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
                if let Some((_, tile)) = self.tiles.iter().find(|(inked, _)| inked == symbol) {
                    let (down, across) = (y * cell, x * cell);
                    stamp(self.origin + down * width + across, tile, cell);
                }
            }
        }
        for (y, line) in frame.caption.iter().enumerate() {
            for (x, letter) in line.bytes().enumerate() {
                let (top, left) = (MARGIN + y * LINE, MARGIN + x * GLYPH);
                stamp(top * width + left, &glyph(letter), GLYPH);
            }
        }
        pixels
    }
}

/// A disc or a square, with a one-pixel gap to its neighbours.
fn tile(ink: &Ink, colour: u8, cell: usize) -> Vec<u8> {
    let side = cell.saturating_sub(1).max(1);
    // In half pixels, a pixel's middle is at `2 * at + 1`, and the disc's centre and radius are
    // both `side`.
    let off_centre = |at: usize| (2 * at + 1).abs_diff(side);
    let is_in_disc = |x, y| off_centre(x).pow(2) + off_centre(y).pow(2) <= side.pow(2);
    let is_square = !ink.round;
    let mut pixels = vec![BACKGROUND; cell * cell];
    for (y, x) in iproduct!(0..side, 0..side) {
        if is_square || is_in_disc(x, y) {
            pixels[y * cell + x] = colour;
        }
    }
    pixels
}

fn glyph(letter: u8) -> Vec<u8> {
    // The font has only ASCII. A letter is a byte for each row, with its leftmost dot in bit 0.
    let rows = BASIC_LEGACY[usize::from(letter) % BASIC_LEGACY.len()];
    let mut pixels = Vec::with_capacity(GLYPH * GLYPH);
    for (y, x) in iproduct!(0..GLYPH, 0..GLYPH) {
        let is_set = (rows[y / FONT_SCALE] >> (x / FONT_SCALE)) & 1 == 1;
        pixels.push(if is_set { TEXT } else { BACKGROUND });
    }
    pixels
}
