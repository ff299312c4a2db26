//! Rocks rolling, tilt by tilt.

use itertools::{Itertools, iproduct};
use puzzle_cli::{Frame, Ink};

use crate::Direction;
use crate::platform::{Cell, Platform};

pub const INKS: &[Ink] = &[
    Ink { symbol: b'O', rgb: [0xff, 0xb5, 0x47], ansi: 214, round: true },
    Ink { symbol: b'#', rgb: [0x62, 0x74, 0x94], ansi: 67, round: false },
    Ink { symbol: b'.', rgb: [0x1f, 0x26, 0x35], ansi: 243, round: false },
];

/// A larger board shows only its north-west corner.
const MAX_SIDE: usize = 150;
const FRAMES_A_TILT: usize = 6;
const ROLLING: u16 = 6;
const AT_REST: u16 = 45;

pub fn frames(mut platform: Platform, spins: u64) -> Vec<Frame> {
    let mut frames = vec![frame(&platform, "start".to_owned(), true)];
    for (spin, direction) in iproduct!(1..=spins, Direction::SPIN) {
        let title = format!("spin {spin}: {direction:?}").to_lowercase();
        let before = platform.clone();
        platform.tilt(direction);

        let rolls = rocks(&before, direction).zip(rocks(&platform, direction)).collect_vec();
        let offset = direction.offset(platform.row_len);
        let distance = |&(from, to): &(usize, usize)| from.abs_diff(to) / offset.unsigned_abs();
        let longest = rolls.iter().map(distance).max().unwrap_or(0);
        let steps = longest.min(FRAMES_A_TILT);
        for step in 1..steps {
            // The rocks speed up together, so none overtakes another.
            let gone = step.max(longest * step.pow(2) / steps.pow(2));
            let mut rolling = before.clone();
            for roll in &rolls {
                rolling.toggle(roll.0 as u32);
                rolling
                    .toggle(roll.0.wrapping_add_signed(offset * gone.min(distance(roll)) as isize)
                        as u32);
            }
            frames.push(frame(&rolling, title.clone(), false));
        }
        frames.push(frame(&platform, title, true));
    }
    frames
}

/// The rocks of the lines in view, in an order that a tilt that way keeps.
fn rocks(platform: &Platform, direction: Direction) -> impl Iterator<Item = usize> {
    let indices = platform.lines(direction).take(MAX_SIDE).flatten();
    indices.filter(|&index| platform.cells[index] == Cell::Round)
}

fn frame(platform: &Platform, title: String, at_rest: bool) -> Frame {
    let cropped = platform.width().max(platform.height()) > MAX_SIDE;
    let corner = if cropped { " (NW corner)" } else { "" };
    let symbols =
        |row: &[Cell]| row.iter().take(MAX_SIDE).map(|cell| cell.symbol() as u8).collect();
    let rows = platform.rows().take(MAX_SIDE).map(symbols).collect();
    let (status, delay) = if at_rest {
        (format!("load {}", platform.load()), AT_REST)
    } else {
        ("...".to_owned(), ROLLING)
    };
    Frame { caption: [title + corner, status], rows, delay }
}
