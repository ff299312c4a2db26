//! The ways to look at a puzzle. Each works on any day, through [`Puzzle`](crate::Puzzle) alone.
//!
//! | Module | Option | Makes |
//! |---|---|---|
//! | [`report`] | none, `--quiet`, `--show` | The answers, and the cycle behind them. |
//! | [`trace`] | `--trace` | A CSV row for each step. |
//! | [`answer`] | `--answer` | A verdict on the user's one answer. |
//! | [`check`] | `--check` | A verdict on the user's own log, and a replay of the wrong step. |
//! | [`plot`] | `--plot` | An SVG of the cycle. |
//! | [`animate`] | `--animate` | A GIF of some steps. |

pub mod animate;
pub mod answer;
pub mod check;
mod diagnosis;
pub mod plot;
pub mod report;
pub mod text;
pub mod trace;

/// What a view has to say.
#[derive(Default)]
pub struct Page {
    pub text: String,
    /// Why answers are missing from the text.
    pub refusals: Vec<anyhow::Error>,
    pub verdict: Verdict,
}

impl Page {
    fn refusing(refusal: anyhow::Error) -> Self {
        Self { refusals: vec![refusal], ..Self::default() }
    }
}

/// What became of the user's own numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Verdict {
    /// They agree, or there were none.
    #[default]
    NoDifference,
    /// They differ, first at this count if they are for one.
    Wrong(Option<u64>),
}
