/// A cell or run number as the tables store it: `u16` where that fits, else `u32`.
///
/// Narrow tables are built twice as fast, and a full-size board's stay in the nearest cache.
pub trait Number: Copy + Ord + Default {
    /// Keeps the low bits, so wrapping arithmetic carries over.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;

    /// From an entry in the list of changes. Reading only the bits that the tables use is faster.
    fn from_entry(entry: u32) -> Self {
        Self::new(entry as usize)
    }

    fn entry(self) -> u32 {
        self.get() as u32
    }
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
