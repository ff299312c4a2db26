//! Rocks rolling, tilt by tilt.
//!
//! A rock is marked if no rock was in its place exactly a spin earlier. On a board that has
//! settled, those few are its loops.

use std::ops::Range;

use anyhow::Result;
use itertools::{Itertools, iproduct};
use puzzle_cli::{Frame, Ink};

use super::scene::{corner, is_upright, name};
use crate::platform::{Cell, Platform};
use crate::{Direction, Solver};

const MARKED: u8 = b'*';

pub const INKS: &[Ink] = &[
    Ink { symbol: b'O', rgb: [0xc8, 0x8a, 0x38], ansi: 214, round: true },
    Ink { symbol: b'#', rgb: [0x62, 0x74, 0x94], ansi: 67, round: false },
    Ink { symbol: b'.', rgb: [0x1f, 0x26, 0x35], ansi: 243, round: false },
    Ink { symbol: MARKED, rgb: [0x8f, 0xff, 0xff], ansi: 51, round: true },
];

/// A larger board shows only its north-west corner.
const MAX_SIDE: usize = 150;
const FRAMES_A_TILT: usize = 4;
const ROLLING_DELAY: u16 = 9;
const AT_REST_DELAY: u16 = 45;

/// A row and a column.
type Place = (usize, usize);

/// One rock's way through a tilt.
struct Roll {
    from: Place,
    to: Place,
    symbol: u8,
}

impl Roll {
    fn length(&self) -> usize {
        self.from.0.abs_diff(self.to.0) + self.from.1.abs_diff(self.to.1)
    }

    /// Where the rock is once it has rolled so many `cells`, or stopped.
    fn place_after(&self, cells: usize) -> Place {
        // The nearest point to `to` that is within `cells` of `from`.
        let towards = |from: usize, to: usize| to.clamp(from.saturating_sub(cells), from + cells);
        (towards(self.from.0, self.to.0), towards(self.from.1, self.to.1))
    }
}

pub fn frames(solver: &mut Solver, spins: Range<u64>) -> Result<Vec<Frame>> {
    let (mut film, opening_frame) = Film::opening_after(solver, spins.start)?;
    let mut frames = vec![opening_frame];
    for spins_done in spins {
        frames.extend(film.spin(spins_done + 1));
    }
    Ok(frames)
}

struct Film {
    platform: Platform,
    /// By direction, the board after the last tilt that way.
    after_tilt: [Option<Platform>; 4],
}

impl Film {
    /// The film after so many `spins`, and a frame of the board at rest there.
    fn opening_after(solver: &mut Solver, spins: u64) -> Result<(Self, Frame)> {
        if spins == 0 {
            let platform = solver.platform();
            let at_rest = true;
            let start = frame(platform, "start", corner(platform, MAX_SIDE, MAX_SIDE), at_rest);
            return Ok((Self::new(platform.clone()), start));
        }
        // Start a spin early, so that the first spin shown has earlier tilts to differ from. Only
        // the last frame of the early spin is kept.
        let mut film = Self::new(solver.platform_after(spins - 1)?);
        let last_frame = film.spin(spins).pop().expect("a tilt has a frame");
        Ok((film, last_frame))
    }

    /// Starts between two spins, which is just after a tilt east.
    fn new(platform: Platform) -> Self {
        let mut after_tilt = [const { None }; 4];
        after_tilt[Direction::East as usize] = Some(platform.clone());
        Self { platform, after_tilt }
    }

    /// Makes the spin with this `number`, and gives its frames.
    fn spin(&mut self, number: u64) -> Vec<Frame> {
        let mut frames = Vec::new();
        for direction in Direction::SPIN {
            let a_spin_earlier = self.after_tilt[direction as usize].take();
            let rolls = tilt(&mut self.platform, direction, a_spin_earlier.as_ref());
            self.after_tilt[direction as usize] = Some(self.platform.clone());
            let title = format!("spin {number}: {}", name(direction));
            frames.extend(tilt_frames(&self.platform, &title, &rolls));
        }
        frames
    }
}

/// Tilts the platform, and gives the way of each rock that may come into view.
fn tilt(
    platform: &mut Platform,
    direction: Direction,
    a_spin_earlier: Option<&Platform>,
) -> Vec<Roll> {
    let before = rocks(platform, direction);
    platform.tilt(direction);
    let earlier_rows = a_spin_earlier.map(|earlier| earlier.rows().collect_vec());
    let mut rolls = Vec::new();
    // Rocks never pass each other, so both lists have them in the same order.
    for (from, to) in before.into_iter().zip(rocks(platform, direction)) {
        let (row, column) = to;
        let is_new = earlier_rows.as_ref().is_some_and(|rows| rows[row][column] != Cell::Round);
        rolls.push(Roll { from, to, symbol: if is_new { MARKED } else { b'O' } });
    }
    rolls
}

/// The frames of one tilt, which ends on `platform`.
fn tilt_frames(platform: &Platform, title: &str, rolls: &[Roll]) -> Vec<Frame> {
    let mut bare = corner(platform, MAX_SIDE, MAX_SIDE);
    for cell in bare.iter_mut().flatten() {
        if *cell == b'O' {
            *cell = b'.';
        }
    }
    let longest = rolls.iter().map(Roll::length).max().unwrap_or(0);
    let frame_count = longest.clamp(1, FRAMES_A_TILT);
    let mut frames = Vec::new();
    for frame_number in 1..=frame_count {
        // The rocks speed up together, so none overtakes another.
        let accelerated = longest * frame_number.pow(2) / frame_count.pow(2);
        // No frame is still, however short the roll.
        let distance = accelerated.max(frame_number);
        let mut rows = bare.clone();
        for roll in rolls {
            let (row, column) = roll.place_after(distance);
            if row < MAX_SIDE && column < MAX_SIDE {
                rows[row][column] = roll.symbol;
            }
        }
        let at_rest = frame_number == frame_count;
        frames.push(frame(platform, title, rows, at_rest));
    }
    frames
}

/// The rocks of the columns or the rows in view, in an order that a tilt that way keeps.
fn rocks(platform: &Platform, direction: Direction) -> Vec<Place> {
    let rows = platform.rows().collect_vec();
    let (width, height) = (platform.width(), platform.height());
    let mut places = Vec::new();
    if is_upright(direction) {
        places.extend(
            iproduct!(0..width.min(MAX_SIDE), 0..height).map(|(column, row)| (row, column)),
        );
    } else {
        places.extend(iproduct!(0..height.min(MAX_SIDE), 0..width));
    }
    places.retain(|&(row, column)| rows[row][column] == Cell::Round);
    places
}

fn frame(platform: &Platform, title: &str, rows: Vec<Vec<u8>>, at_rest: bool) -> Frame {
    let is_cropped = platform.width().max(platform.height()) > MAX_SIDE;
    let note = if is_cropped { " (NW corner)" } else { "" };
    let (status, delay) = if at_rest {
        (format!("load {}", platform.load()), AT_REST_DELAY)
    } else {
        ("...".to_owned(), ROLLING_DELAY)
    };
    Frame { caption: [format!("{title}{note}"), status], rows, delay }
}
