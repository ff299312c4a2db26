//! What a day may add: pictures to show and to check, a replay, an animation and a generator.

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

/// Finds the pictures in a log, if it has any, and compares them with the true ones. The log has no
/// terminal codes, and its lines end in `\n`.
pub type CheckPictures<P> = fn(&mut P, &str) -> Result<Option<PictureCheck>>;

/// What became of the pictures in a user's log.
#[derive(Clone, Debug)]
pub struct PictureCheck {
    /// What they were read as, such as `3 towers, upside down`.
    pub reading: String,
    /// How many of the log's lines they take up.
    pub lines: usize,
    /// How they compare.
    pub verdict: PictureVerdict,
}

/// How a user's pictures compare with the true ones.
#[derive(Clone, Debug)]
pub enum PictureVerdict {
    /// They are all true.
    Agrees {
        /// The furthest count that they show.
        steps: u64,
    },
    /// One shows a step that went wrong.
    Differs {
        /// The count at which that step ends, which is 1 or more.
        steps: u64,
        /// The line on which the picture starts.
        line: usize,
        /// What is wrong, in sentences.
        fault: String,
        /// Theirs and ours, to print side by side.
        pictures: Vec<Picture>,
    },
    /// One is not true, but there is no telling which step it shows.
    Unplaced {
        /// The line on which it starts.
        line: usize,
        /// Why, and what to print instead.
        advice: String,
    },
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

/// A mistake that people make on this day, and the answer that it leads to.
#[derive(Clone, Debug)]
pub struct Slip {
    /// The wrong answer.
    pub answer: i128,
    /// What leads to it, and what to change, in sentences.
    pub cause: String,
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
