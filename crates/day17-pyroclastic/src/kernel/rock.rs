//! A falling rock as a state machine.
//!
//! The plain method tests the rock against the tower after each push and each fall, and stops
//! when a fall is blocked. No predictor can guess that branch, so here there is none.
//!
//! [`Shape::blocked`] gives, for each row of a slab, a byte of the columns where the rock does
//! not fit. That byte, with bit 0 set for a jet to the left, decides what falling into the row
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

use super::shape::{FREE_PUSHES, SLAB, Shape};

/// Eight times the rock's column in the low byte, or 0 once it has landed. The higher bytes are
/// leftovers from [`MOVES`], and mean nothing.
type State = u64;

/// For each input byte, the next state of a rock in each column. There is no column 0, and its
/// field is always 0, so a rock that has landed stays so.
static MOVES: [u64; 256] = {
    let mut moves = [0; 256];
    let mut input = 0;
    while input < moves.len() {
        let mut column = 1;
        while column < 8 {
            moves[input] |= state_after(input, column) << (8 * column);
            column += 1;
        }
        input += 1;
    }
    moves
};

/// The state of a rock that falls into a row in this `column`, and is then pushed.
const fn state_after(input: usize, column: usize) -> State {
    // Bits 0 and 8 are the walls.
    let blocked = input | 0b1_0000_0001;
    if blocked >> column & 1 == 1 {
        return 0;
    }
    let is_pushed_left = input & 1 == 1;
    let pushed = if is_pushed_left { column - 1 } else { column + 1 };
    let next_column = if blocked >> pushed & 1 == 0 { pushed } else { column };
    state_of(next_column)
}

const fn state_of(column: usize) -> State {
    8 * column as State
}

fn column_of(state: State) -> usize {
    usize::from(state as u8) / 8
}

fn has_landed(state: State) -> bool {
    state as u8 == 0
}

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
        // Each byte is 0 or 1. A product with this moves byte n to bit 28 + n.
        const GATHER: u32 = (1 << 28) | (1 << 21) | (1 << 14) | (1 << 7);
        let bits = u32::from_le_bytes(pushes).wrapping_mul(GATHER) >> 28;
        let column = shape.columns_on_entry[bits as usize].into();
        Self { row: height, column, jet: jet + FREE_PUSHES }
    }

    /// Falls through these `rows` of a slab, counted from its top. Says whether it landed.
    #[inline(always)]
    pub(super) fn descend(&mut self, blocked: u64, jets: [u8; SLAB], rows: Range<usize>) -> bool {
        // Bit 0 of each byte of `blocked` is set. A jet to the right is 1, and so clears it.
        let inputs = (blocked ^ u64::from_le_bytes(jets)).to_le_bytes();
        let mut state = state_of(self.column);
        let (mut last_airborne, mut fallen) = (state, 0);
        for (&input, rows_so_far) in inputs[rows].iter().zip(1..) {
            // This shifts the column's field into the low byte. `wrapping_shr` reads only the low
            // six bits of the state, so the other fields do no harm.
            state = MOVES[usize::from(input)].wrapping_shr(state as u32);
            (last_airborne, fallen) = select_unpredictable(
                has_landed(state),
                (last_airborne, fallen),
                (state, rows_so_far),
            );
        }
        *self = Self {
            row: self.row - fallen,
            column: column_of(last_airborne),
            jet: self.jet + fallen,
        };
        has_landed(state)
    }
}
