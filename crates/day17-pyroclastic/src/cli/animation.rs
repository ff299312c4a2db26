//! Rocks falling, push by push, with the view following the top.

use puzzle_cli::{Frame, Ink};

use crate::PlainTower;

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
    block(b'.', [0x1f, 0x26, 0x35], 243),
    block(b'|', WALL, 67),
    block(b'-', WALL, 67),
    block(b'+', WALL, 67),
];

const ROWS_IN_VIEW: usize = 25;
/// A new rock's gap and height.
const HEADROOM: usize = 7;
const DELAY: u16 = 6;

pub fn frames(mut tower: PlainTower, rocks: u64) -> Vec<Frame> {
    let mut camera = 0;
    let mut shoot = |tower: &PlainTower, jet: char| {
        // A row a frame, so that the view glides.
        camera += usize::from(camera + ROWS_IN_VIEW <= tower.height() as usize + HEADROOM);
        frame(tower, camera, jet)
    };
    let mut frames = vec![shoot(&tower, ' ')];
    while tower.rocks() < rocks {
        let jet = tower.push();
        frames.push(shoot(&tower, jet));
        tower.fall();
        frames.push(shoot(&tower, jet));
    }
    frames
}

/// `camera` is the lowest line in view, where line 0 is the floor.
fn frame(tower: &PlainTower, camera: usize, jet: char) -> Frame {
    let line = |line: usize| match line.checked_sub(1) {
        None => b"+-------+".to_vec(),
        Some(row) => {
            let cells =
                (0..7).map(|column| tower.shape_at(column, row).map_or(b'.', |shape| b'0' + shape));
            [b'|'].into_iter().chain(cells).chain([b'|']).collect()
        }
    };
    let caption =
        [format!("rocks  {:<3}  {jet}", tower.rocks()), format!("height {}", tower.height())];
    Frame { caption, rows: (camera..camera + ROWS_IN_VIEW).rev().map(line).collect(), delay: DELAY }
}
