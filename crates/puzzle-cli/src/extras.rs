//! What a day may add: pictures, a replay, an animation and a generator.

use std::ops::Range;

use anyhow::Result;

/// A function that draws a `T` of puzzle `P`, given a `Moment`.
pub type Draw<P, Moment, T> = fn(&mut P, Moment) -> Result<T>;

/// A state in the puzzle's own notation.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Says what is in view.
    pub caption: String,
    /// Lines of symbols.
    pub text: String,
}

/// One step in slow motion.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Says which step it is.
    pub caption: String,
    /// Small pictures, which are printed side by side.
    pub stages: Vec<Picture>,
}

/// How a day is animated.
#[derive(Debug)]
pub struct Animation<P> {
    /// The most steps shown.
    pub steps: u64,
    /// The frames that lead from the count at the range's start to the one at its end.
    pub frames: Draw<P, Range<u64>, Vec<Frame>>,
}

/// One moment of an animation.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Short ASCII lines to write above it.
    pub caption: [String; 2],
    /// Rows of ASCII symbols, from the top.
    pub rows: Vec<Vec<u8>>,
    /// How long it stays, in hundredths of a second.
    pub delay: u16,
}

/// How a symbol is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// An ASCII character.
    pub symbol: u8,
    /// Its red, green and blue in an animation.
    pub rgb: [u8; 3],
    /// Its colour on a terminal, as one of the 256 ANSI codes.
    pub ansi: u8,
    /// Whether it is a disc rather than a square.
    pub round: bool,
}

/// Seeded inputs, for `cargo xtask generate` and `bench`.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    /// An input from a size and a seed.
    pub generate: fn(usize, u64) -> String,
    /// The size of a real input.
    pub full_size: usize,
    /// The largest size that the day accepts.
    pub max_size: usize,
}
