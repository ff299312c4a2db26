use crate::Platform;
use crate::spinner::{Token, is_loss};

/// Gives a rock's load from its cell's index.
#[derive(Clone, Copy)]
pub struct Scale {
    /// 2^64 / stride, rounded up: multiplying by it divides any 32-bit index exactly.
    reciprocal: u64,
    south_edge: i64,
}

impl Scale {
    pub fn new(platform: &Platform) -> Self {
        let reciprocal = u64::MAX / platform.stride as u64 + 1;
        Self { reciprocal, south_edge: platform.height() as i64 + 1 }
    }

    pub fn weight(self, cell: usize) -> i64 {
        self.south_edge - ((u128::from(self.reciprocal) * cell as u128) >> 64) as i64
    }

    /// What a change at `cell` does to the load.
    pub fn effect(self, token: Token, cell: u32) -> i64 {
        let weight = self.weight(cell as usize);
        if is_loss(token) { -weight } else { weight }
    }
}
