//! Rocks rolling, tilt by tilt.
//!
//! A rock is marked if no rock was in its place exactly a spin earlier. On a board that has
//! settled, those few are its loops.

use std::collections::VecDeque;
use std::ops::Range;

use anyhow::Result;
use itertools::{Itertools, iproduct};
use puzzle_cli::{Frame, Ink};

use super::scene::{corner, name};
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
const ROLLING: u16 = 9;
const AT_REST: u16 = 45;

/// One rock's way through a tilt: the index that it starts from, and how many cells it rolls.
struct Roll {
    from: usize,
    cells: usize,
    symbol: u8,
}

pub fn frames(solver: &mut Solver, spins: Range<u64>) -> Result<Vec<Frame>> {
    // One spin is made unseen, so that the first one shown has something to differ from.
    let first = spins.start.saturating_sub(1);
    let mut platform = solver.platform_after(first)?;
    let mut last_four = VecDeque::new();
    let mut frames = Vec::new();
    if spins.start == 0 {
        frames.push(frame(&platform, "start", corner(&platform, MAX_SIDE, MAX_SIDE), true));
    }
    for (done, direction) in iproduct!(first..spins.end, Direction::SPIN) {
        last_four.push_back(platform.clone());
        let before = rocks(&platform, direction).collect_vec();
        platform.tilt(direction);
        let earlier = (last_four.len() == 4).then(|| last_four.pop_front()).flatten();

        let offset = direction.offset(platform.row_len);
        let rolls = before.into_iter().zip(rocks(&platform, direction)).map(|(from, to)| {
            let is_new = earlier.as_ref().is_some_and(|earlier| earlier.cells[to] != Cell::Round);
            let cells = from.abs_diff(to) / offset.unsigned_abs();
            Roll { from, cells, symbol: if is_new { MARKED } else { b'O' } }
        });
        let title = format!("spin {}: {}", done + 1, name(direction));
        let mut tilt = roll(&platform, &title, &rolls.collect_vec(), offset);
        if done < spins.start {
            frames = tilt.split_off(tilt.len() - 1);
        } else {
            frames.append(&mut tilt);
        }
    }
    Ok(frames)
}

/// The frames of one tilt, which ends on `platform`.
fn roll(platform: &Platform, title: &str, rolls: &[Roll], offset: isize) -> Vec<Frame> {
    let mut bare = corner(platform, MAX_SIDE, MAX_SIDE);
    bare.iter_mut().flatten().filter(|cell| **cell == b'O').for_each(|cell| *cell = b'.');
    let longest = rolls.iter().map(|roll| roll.cells).max().unwrap_or(0);
    let moments = longest.clamp(1, FRAMES_A_TILT);
    let frames = (1..=moments).map(|moment| {
        // The rocks speed up together, so none overtakes another.
        let gone = moment.max(longest * moment.pow(2) / moments.pow(2));
        let mut rows = bare.clone();
        for Roll { from, cells, symbol } in rolls {
            let index = from.wrapping_add_signed(offset * gone.min(*cells) as isize);
            let (row, column) = (index / platform.row_len - 1, index % platform.row_len);
            if row.max(column) < MAX_SIDE {
                rows[row][column] = *symbol;
            }
        }
        frame(platform, title, rows, moment == moments)
    });
    frames.collect()
}

/// The rocks of the lines in view, in an order that a tilt that way keeps.
fn rocks(platform: &Platform, direction: Direction) -> impl Iterator<Item = usize> {
    let indices = platform.lines(direction).take(MAX_SIDE).flatten();
    indices.filter(|&index| platform.cells[index] == Cell::Round)
}

fn frame(platform: &Platform, title: &str, rows: Vec<Vec<u8>>, at_rest: bool) -> Frame {
    let is_cropped = platform.width().max(platform.height()) > MAX_SIDE;
    let corner = if is_cropped { " (NW corner)" } else { "" };
    let (status, delay) = if at_rest {
        (format!("load {}", platform.load()), AT_REST)
    } else {
        ("...".to_owned(), ROLLING)
    };
    Frame { caption: [format!("{title}{corner}"), status], rows, delay }
}
