//! What a day tells the front end.

use std::fmt;

use anyhow::Result;
use itertools::Itertools;

/// A simulation that repeats, with a search that goes only as far as it is asked to.
///
/// A method fails if what it is asked for is out of the search's reach.
#[expect(clippy::missing_errors_doc, reason = "said once, above")]
pub trait Puzzle: Sized {
    /// Its names and constants.
    const ABOUT: About;

    /// A seeded input. A real one has the size [`About::full_size`].
    fn generate(size: usize, seed: u64) -> String;

    /// Reads an input.
    ///
    /// # Errors
    /// If the text is not one, with the line and column.
    fn parse(text: &str) -> Result<Self>;

    /// The number that a question asks for.
    fn answer(&mut self, question: Question) -> Result<u128>;

    /// The picture of the state that a question asks about.
    fn picture(&mut self, question: Question) -> Result<Picture>;

    /// Whether the search has proved a cycle yet.
    fn is_proved(&self) -> bool;

    /// The least cycle.
    fn repeat(&mut self) -> Result<Repeat>;

    /// Gives `row` the fields that follow the count in a trace, for each count from 0 to `last`.
    fn trace(&mut self, last: u64, row: impl FnMut(u64, &[u128]) -> Result<()>) -> Result<()>;

    /// The frames of an animation of the first `steps` steps, all of one size.
    fn frames(&self, steps: u64) -> Vec<Frame>;
}

/// A day's names and constants.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The command's and the crate's name.
    pub name: &'static str,
    /// The crate's version.
    pub version: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// The input used when there is no other.
    pub example: &'static str,
    /// The size of a real input, as [`Puzzle::generate`] counts it.
    pub full_size: usize,
    /// The largest size that the day accepts.
    pub max_size: usize,
    /// What one step is called. Its plural names the option.
    pub step: &'static str,
    /// The plural of `step`.
    pub steps: &'static str,
    /// What an answer measures.
    pub value: &'static str,
    /// The trace's CSV header.
    pub trace_header: &'static str,
    /// Parts 1 and 2.
    pub parts: [Question; 2],
    /// The most steps that an animation shows.
    pub animated_steps: u64,
    /// How to draw the symbols in pictures and frames. Others are background.
    pub inks: &'static [Ink],
}

impl About {
    /// `1 rock`, `2 rocks`.
    pub fn count(&self, n: u64) -> String {
        format!("{n} {}", if n == 1 { self.step } else { self.steps })
    }
}

/// What a user can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The state after this many steps.
    After(u64),
    /// A part that is not a number of steps. The day knows what it means.
    Other,
}

impl Question {
    /// The number of steps, if it is one.
    pub fn steps(self) -> Option<u64> {
        match self {
            Self::After(steps) => Some(steps),
            Self::Other => None,
        }
    }
}

/// A proved cycle, as people compare and check it.
#[derive(Clone, Debug)]
pub struct Repeat {
    /// The first step on the cycle.
    pub start: u64,
    /// Its length.
    pub period: Period,
    /// The periods of its independent loops, if it is known to have several.
    pub loops: Vec<u64>,
    /// What a period adds to the answer, if that grows.
    pub gain: Option<u64>,
    /// The day's own words for the above.
    pub sentence: String,
}

/// The length of a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Period {
    /// This many steps.
    Steps(u64),
    /// More than a `u64` holds: the least common multiple of these.
    Lcm(Vec<u64>),
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => write!(f, "{steps}"),
            Self::Lcm(periods) => write!(f, "lcm({})", periods.iter().format(", ")),
        }
    }
}

/// A state in the puzzle's own notation.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Says what is in view.
    pub caption: String,
    /// Lines of symbols.
    pub text: String,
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
