/// A cell or run number as the tables store it: `u16` where that fits, else `u32`.
///
/// Narrow tables are built twice as fast, and a full-size board's stay in the nearest cache.
pub trait Number: Copy + Ord + Default {
    /// Keeps the low bits, so wrapping arithmetic carries over.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;
}

impl Number for u16 {
    fn new(value: usize) -> Self {
        value as Self
    }

    fn get(self) -> usize {
        self.into()
    }
}

impl Number for u32 {
    fn new(value: usize) -> Self {
        value as Self
    }

    fn get(self) -> usize {
        self as usize
    }
}
