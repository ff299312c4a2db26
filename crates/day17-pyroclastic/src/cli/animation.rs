//! Rocks falling, push by push, with the view following the top.

use std::ops::Range;

use anyhow::Result;
use puzzle_cli::{Frame, Ink};

use super::scene::{self, HEADROOM, line_of};
use crate::{PlainTower, Solver};

const fn block(symbol: u8, rgb: [u8; 3], ansi: u8) -> Ink {
    Ink { symbol, rgb, ansi, round: false }
}

const WALL: [u8; 3] = [0x62, 0x74, 0x94];

/// Pictures use the puzzle's symbols; frames give each shape its own digit.
pub const INKS: &[Ink] = &[
    block(b'0', [0x4d, 0xd0, 0xe1], 80),
    block(b'1', [0xef, 0x5f, 0x6b], 203),
    block(b'2', [0x7e, 0xd9, 0x57], 113),
    block(b'3', [0xb3, 0x88, 0xff], 141),
    block(b'4', [0xff, 0xc8, 0x47], 221),
    block(b'#', [0xff, 0xb5, 0x47], 214),
    block(b'@', [0x3d, 0xf0, 0xff], 51),
    block(b'.', [0x1f, 0x26, 0x35], 243),
    block(b'|', WALL, 67),
    block(b'-', WALL, 67),
    block(b'+', WALL, 67),
];

const LINES_IN_VIEW: u128 = 25;
/// The rows that are kept below the top. They are more than the view shows, so the false floor
/// under them is never seen.
const FOLLOWED_ROWS: u16 = 28;
/// How long each frame is shown.
const DELAY: u16 = 6;

/// From the tower after `rocks.start` rocks to the one after `rocks.end`, both of which are shown.
pub fn frames(solver: &mut Solver, rocks: Range<u64>) -> Result<Vec<Frame>> {
    let mut tower = PlainTower::new(solver.jets().clone());
    let first_line = Camera::aim(solver.height_after(rocks.start)?);
    let mut camera = Camera { first_line, frames: Vec::new() };
    for count in rocks.start..=rocks.end {
        let hidden = scene::resume(solver, &mut tower, count, FOLLOWED_ROWS)?;
        let no_jet = ' ';
        camera.shoot(&tower, hidden, no_jet);
        if count == rocks.end {
            break;
        }
        // A landing is not shot here: the next count starts with it.
        loop {
            let jet = tower.push();
            camera.shoot(&tower, hidden, jet);
            if !tower.fall() {
                break;
            }
            camera.shoot(&tower, hidden, jet);
        }
    }
    Ok(camera.frames)
}

struct Camera {
    /// The lowest line in view.
    first_line: u128,
    frames: Vec<Frame>,
}

impl Camera {
    /// The first line that leaves just enough room for a new rock above a tower of this `height`.
    fn aim(height: u128) -> u128 {
        line_of(height + HEADROOM).saturating_sub(LINES_IN_VIEW)
    }

    /// Adds a frame of a `tower` that has `hidden` rows below it.
    fn shoot(&mut self, tower: &PlainTower, hidden: u128, jet: char) {
        let height = hidden + u128::from(tower.height());
        // A line a frame, so that the view glides.
        if self.first_line < Self::aim(height) {
            self.first_line += 1;
        }
        let view = self.first_line..self.first_line + LINES_IN_VIEW;
        let rows = scene::lines(view, |column, row| {
            match tower.shape_at(column, (row - hidden) as usize) {
                Some(shape) => b'0' + shape,
                None => b'.',
            }
        });
        let caption = [format!("rocks  {:<3}  {jet}", tower.rocks()), format!("height {height}")];
        self.frames.push(Frame { caption, rows, delay: DELAY });
    }
}
