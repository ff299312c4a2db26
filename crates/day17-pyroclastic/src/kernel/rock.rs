//! A falling rock as a state machine.
//!
//! The plain method tests the rock against the tower after each push and each fall, and stops
//! when a fall is blocked. No predictor can guess that branch, so here there is none.
//!
//! [`Shape::blocked`] gives, for each row of a slab, a byte of the columns where the rock does
//! not fit. That byte, with the row's jet in bit 0, decides what falling into the row
//! and being pushed does to a rock in *any* column:
//!
//! ```text
//! blocked    . . # . . . #     jet >
//! column     1 2 3 4 5 6 7
//! becomes    2 2 x 5 6 6 x     x: the fall is blocked, so the rock has landed
//! ```
//!
//! [`MOVES`] holds that last line for every byte, as a `u64` of eight fields. With the state
//! kept as a field's bit offset, a row is one shift, and the look-ups need not wait for it.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::shape::{SLAB, Shape};

/// A new rock is pushed this many times before it can meet the tower.
pub const FREE_PUSHES: usize = 4;

/// Eight times the rock's column in the low byte, or 0 once it has landed.
type State = u64;

static MOVES: [u64; 256] = {
    let mut moves = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (input, column) = (entry / 8, entry % 8);
        // Bits 0 and 8 are the walls.
        let blocked = input | 0b1_0000_0001;
        if blocked >> column & 1 == 0 {
            // The input's bit 0 starts set, as a wall, and a jet to the right clears it.
            let is_pushed_right = input & 1 == 0;
            let pushed = if is_pushed_right { column + 1 } else { column - 1 };
            let next = if blocked >> pushed & 1 == 0 { pushed } else { column };
            moves[input] |= (8 * next as u64) << (8 * column);
        }
        entry += 1;
    }
    moves
};

/// A rock that has just been pushed, and is about to fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rock {
    pub row: usize,
    pub column: usize,
    /// The next jet.
    pub jet: usize,
}

impl Rock {
    /// A new rock, once it has come down to the tower's `height`. The `pushes` on the way meet
    /// only walls, so they are one look-up.
    #[inline(always)]
    pub fn enter(shape: &Shape, height: usize, jet: usize, pushes: [u8; FREE_PUSHES]) -> Self {
        // Each byte is 0 or 1. The product gathers them in its top four bits, the first lowest.
        let bits = u32::from_le_bytes(pushes).wrapping_mul(0x1020_4080) >> 28;
        Self { row: height, column: shape.entries[bits as usize].into(), jet: jet + FREE_PUSHES }
    }

    /// Falls through these `rows` of a slab, counted from its top. Says whether it landed.
    #[inline(always)]
    pub(super) fn descend(&mut self, blocked: u64, jets: [u8; SLAB], rows: Range<usize>) -> bool {
        // Bit 0 of each row is a wall, so it is free to carry the row's jet.
        let inputs = (blocked ^ u64::from_le_bytes(jets)).to_le_bytes();
        let mut state = 8 * self.column as State;
        // The last state before it landed, and the rows that it had fallen by then.
        let (mut last, mut fallen) = (state, 0);
        for (&input, count) in inputs[rows].iter().zip(1..) {
            // The shift wraps, so it ignores the other fields above the state's low byte.
            state = MOVES[usize::from(input)].wrapping_shr(state as u32);
            // Field 0 is always 0, so a rock that has landed stays so.
            let has_landed = state as u8 == 0;
            (last, fallen) = select_unpredictable(has_landed, (last, fallen), (state, count));
        }
        *self = Self {
            row: self.row - fallen,
            column: usize::from(last as u8) / 8,
            jet: self.jet + fallen,
        };
        state as u8 == 0
    }
}
