//! Frames of symbols to a GIF.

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
const LONGEST_SIDE: usize = 600;
const LARGEST_CELL: usize = 24;
const MARGIN: usize = 12;
/// The font's 8 pixels, doubled.
const GLYPH: usize = 16;
const LINE: usize = GLYPH + 6;
const LAST_DELAY: u16 = 200;

pub fn gif(frames: &[Frame], inks: &[Ink]) -> Result<Vec<u8>> {
    let layout = Layout::new(frames, inks).context("there is nothing to animate")?;
    let (width, height) = (layout.width.try_into()?, layout.height.try_into()?);
    let palette: Vec<u8> =
        BASE_COLOURS.into_iter().chain(inks.iter().map(|ink| ink.rgb)).flatten().collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut shown = vec![UNCHANGED; layout.width * layout.height];
    for (number, frame) in (1..).zip(frames) {
        let pixels = layout.paint(frame);
        // Only the band of lines that changed is stored, and pixels that stay are transparent.
        let lines = pixels.chunks(layout.width).zip(shown.chunks(layout.width));
        let (top, bottom) =
            lines.positions(|(new, old)| new != old).minmax().into_option().unwrap_or_default();
        let band = top * layout.width..(bottom + 1) * layout.width;
        let changes = band
            .map(|at| if pixels[at] == shown[at] { UNCHANGED } else { pixels[at] })
            .collect_vec();
        let image = gif::Frame {
            top: top.try_into()?,
            delay: if number == frames.len() { LAST_DELAY } else { frame.delay },
            ..gif::Frame::from_indexed_pixels(
                width,
                (bottom + 1 - top).try_into()?,
                changes,
                Some(UNCHANGED),
            )
        };
        encoder.write_frame(&image)?;
        shown = pixels;
    }
    Ok(encoder.into_inner()?)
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
        let first = frames.first()?;
        let (columns, rows) = (first.rows.first()?.len(), first.rows.len());
        let cell = (LONGEST_SIDE / columns.max(rows)).clamp(1, LARGEST_CELL);
        let caption =
            frames.iter().flat_map(|frame| &frame.caption).map(String::len).max()? * GLYPH;
        let (width, top) = (caption.max(columns * cell) + 2 * MARGIN, MARGIN + 2 * LINE);
        Some(Self {
            width,
            height: top + rows * cell + MARGIN,
            cell,
            origin: top * width + (width - columns * cell) / 2,
            tiles: inks
                .iter()
                .zip(BASE_COLOURS.len() as u8..)
                .map(|(ink, colour)| (ink.symbol, tile(ink, colour, cell)))
                .collect(),
        })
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
    let off_centre = |at: usize| (2 * at + 1).abs_diff(side).pow(2);
    let covered = |(y, x): (usize, usize)| {
        x.max(y) < side && (!ink.round || off_centre(x) + off_centre(y) <= side * side)
    };
    iproduct!(0..cell, 0..cell)
        .map(|pixel| if covered(pixel) { colour } else { BACKGROUND })
        .collect()
}

fn glyph(letter: u8) -> Vec<u8> {
    let bits = BASIC_LEGACY[usize::from(letter & 0x7f)];
    iproduct!(0..GLYPH, 0..GLYPH)
        .map(|(y, x)| if bits[y / 2] >> (x / 2) & 1 == 1 { TEXT } else { BACKGROUND })
        .collect()
}
