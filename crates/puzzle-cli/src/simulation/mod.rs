//! A day that is simply a simulation, with `cycle-core` as its solver.

mod measure;
mod pictures;

use std::fmt::{self, Display};
use std::hash::Hash;

use anyhow::{Context, Result, anyhow, ensure};
use cycle_core::{Cycle, Error, Orbit, Search};
use indicatif::HumanCount;
use itertools::Itertools;

pub use self::measure::Measure;
use crate::input::{lines, printable};
use crate::puzzle::{QUICK_SEARCH, no_second_other_part};
use crate::{
    About, Animation, Draw, Drift, Generator, Ink, Period, Picture, Puzzle, Question, Reach,
    Recurrence, Replay,
};

const ANIMATED_STEPS: u64 = 40;
/// A step's cost is not known, so a quick search takes it to be a pass over the input, and makes
/// as many passes as add up to this many bytes.
const QUICK_SEARCH_BYTES: u64 = 1 << 25;

/// A state that steps, and has a value that repeats or grows. [`Simulated`] makes it a day.
///
/// Everything with a default is optional.
#[expect(clippy::missing_errors_doc, reason = "the errors are the day's own")]
pub trait Simulation: Sized + 'static {
    /// Its names, its example and its parts.
    const ABOUT: About;
    /// The steps after which the search gives up. It keeps 24 bytes for each of them.
    const LIMIT: u64 = 1 << 20;
    /// How the value grows from period to period: 1 if it repeats or drifts, 2 as a square does.
    const DEGREE: u8 = 1;
    /// Draws the state, for `--show` and for the replay in `--check`.
    const PICTURE: Option<fn(&Self) -> String> = None;
    /// The colours of the picture's symbols. With both, the day has `--animate`.
    const INKS: &[Ink] = &[];
    /// For xtask.
    const GENERATOR: Option<Generator> = None;

    /// What [`key`](Self::key) returns.
    type Key: Eq + Hash;

    /// Reads the state at step 0. The text is not empty, its lines are joined by `\n`, and it has
    /// no blank line at either end and no white space at the end of a line.
    fn parse(text: &str) -> Result<Self>;

    /// Takes one step.
    fn step(&mut self);

    /// What decides the future, and nothing that only drifts. If it leaves something out, the
    /// search takes longer, and the report says that the key is weak.
    fn key(&self) -> Self::Key;

    /// The value that the puzzle asks for. Declare it as the integer or the `String` that it is.
    fn measure(&self) -> impl Measure + use<Self>;

    /// The answer to a part that is [`Question::Other`], from the state at step 0.
    fn other_part(self) -> Result<impl Display> {
        Err::<i64, _>(anyhow!("a part that is not a number of steps needs `other_part`"))
    }

    /// The answer to part 2 if both parts are [`Question::Other`], from the state at step 0.
    fn second_other_part(self) -> Result<impl Display> {
        no_second_other_part()
    }
}

/// The [`Puzzle`] for a [`Simulation`].
pub struct Simulated<S: Simulation> {
    /// Pictures and text start again from this, so that no state has to be kept or cloned.
    input: String,
    orbit: Orbit<'static, S, S::Key, i128>,
}

impl<S: Simulation> Puzzle for Simulated<S> {
    const ABOUT: About = S::ABOUT;
    const IS_TEXT: bool = measure::is_text(S::measure);
    const PICTURE: Option<Draw<Self, Question, Picture>> =
        if S::PICTURE.is_some() { Some(Self::picture) } else { None };
    const REPLAY: Option<Draw<Self, u64, Replay>> =
        if S::PICTURE.is_some() { Some(Self::replay) } else { None };
    const ANIMATION: Option<Animation<Self>> = if S::PICTURE.is_some() && !S::INKS.is_empty() {
        Some(Animation { steps: ANIMATED_STEPS, frames: Self::frames })
    } else {
        None
    };
    const INKS: &[Ink] = S::INKS;
    const GENERATOR: Option<Generator> = S::GENERATOR;

    fn parse(text: &str) -> Result<Self> {
        let text = lines(text).map(str::trim_end).join("\n").trim_matches('\n').to_owned();
        ensure!(!text.is_empty(), "line 1, column 1: found an empty input");
        // The day's message may quote the input, so it is escaped.
        let state = S::parse(&text).map_err(|error| anyhow!(printable(&format!("{error:#}"))))?;

        let search = Search::new(state, S::step).limit(S::LIMIT);
        Ok(Self { input: text, orbit: search.orbit(S::key, |state| state.measure().number()) })
    }

    fn size(&self) -> String {
        let lengths = self.input.lines().map(|line| line.chars().count() as u64).collect_vec();
        let height = lengths.len() as u64;
        match lengths.iter().all_equal_value() {
            Ok(&length) if height == 1 => format!("a line of length {}", HumanCount(length)),
            Ok(width) => format!("{width} x {height}"),
            Err(_) => format!("{} lines", HumanCount(height)),
        }
    }

    fn reach(&mut self, last: u64, progress: impl Fn(u64) + 'static) -> Reach {
        // A failure is not lost: it happens again when a question needs the same search.
        let _ = self.orbit.search(last, Self::DEGREE, progress);
        if self.orbit.found().is_some() { Reach::All } else { Reach::UpTo(self.orbit.steps()) }
    }

    fn quick_search(&self) -> u64 {
        QUICK_SEARCH.min(QUICK_SEARCH_BYTES / self.input.len() as u64)
    }

    fn answer(&mut self, question: Question) -> Result<i128> {
        match question {
            Question::After(steps) if !Self::IS_TEXT => self.recorded(steps),
            _ => self.answer_text(question)?.parse().context("the answer is not a number"),
        }
    }

    fn answer_text(&mut self, question: Question) -> Result<String> {
        Ok(match question {
            Question::After(steps) if Self::IS_TEXT => {
                // Only a hash of the text is recorded, so the state is made again.
                let like = self.stand_in_count(steps)?;
                self.state_after(like)?.measure().to_string()
            }
            Question::After(steps) => self.recorded(steps)?.to_string(),
            Question::Other => self.state_after(0)?.other_part()?.to_string(),
        })
    }

    fn second_other_part(&mut self) -> Result<String> {
        Ok(self.state_after(0)?.second_other_part()?.to_string())
    }

    fn recurrence(&mut self) -> Result<Recurrence> {
        self.orbit.search(u64::MAX, Self::DEGREE, |_progress| {}).map_err(Self::explain)?;
        let cycle @ Cycle { start, period } = self.orbit.found().context("no cycle was found")?;
        let drift = self.drift(cycle)?;

        let About { step, value, .. } = S::ABOUT;
        let effect = match drift {
            Drift::None => String::new(),
            Drift::Steady(gain) => format!(", and the {value} changes by {gain:+}"),
            Drift::ByStep => format!(", and the {value} drifts"),
            Drift::Curved => format!(", and the {value} is a polynomial in the periods"),
        };
        let mut description = format!(
            "From {step} {start} on, the key repeats every {}{effect} (checked, not proved).",
            S::ABOUT.count(period)
        );
        if let Some(false_repeat) = self.orbit.weak_key() {
            description += &format!("\nThe key is weak: {false_repeat}.");
        }
        Ok(Recurrence { start, period: Period::Steps(period), drift, description })
    }
}

impl<S: Simulation> Simulated<S> {
    /// Text can only repeat.
    const DEGREE: u8 = if Self::IS_TEXT { 0 } else { S::DEGREE };

    /// The [number](Measure::number) for the value after `steps`.
    fn recorded(&mut self, steps: u64) -> Result<i128> {
        self.orbit.polynomial(steps, Self::DEGREE).map_err(Self::explain)
    }

    /// `steps` if that was simulated, and otherwise the earliest count with the same key.
    fn stand_in_count(&mut self, steps: u64) -> Result<u64> {
        self.orbit.search(steps, Self::DEGREE, |_progress| {}).map_err(Self::explain)?;
        Ok(match self.orbit.found() {
            Some(cycle) if steps > self.orbit.steps() => cycle.reduce(steps).step,
            _ => steps,
        })
    }

    fn state_after(&self, steps: u64) -> Result<S> {
        let mut state = S::parse(&self.input)?;
        for _ in 0..steps {
            state.step();
        }
        Ok(state)
    }

    /// What a period does to the value, judged by its gain from each step of the cycle.
    fn drift(&mut self, Cycle { start, period }: Cycle) -> Result<Drift> {
        let mut gains = Vec::new();
        // From degree 2 on a gain may change from lap to lap, which takes several laps to see.
        let laps = u64::from(Self::DEGREE.max(1));
        for step in start..start + laps * period {
            let gain = self.recorded(step + period)?.checked_sub(self.recorded(step)?);
            gains.push(gain.ok_or(Error::Overflow)?);
        }
        let is_the_same_each_lap = gains.chunks(period as usize).all_equal();
        Ok(match gains.iter().all_equal_value() {
            Ok(0) => Drift::None,
            Ok(&gain) => Drift::Steady(gain),
            Err(_) if is_the_same_each_lap => Drift::ByStep,
            Err(_) => Drift::Curved,
        })
    }

    /// `cycle-core`'s advice names methods that a day does not call, so this gives the day's own.
    fn explain(error: Error) -> anyhow::Error {
        let About { value, steps, .. } = S::ABOUT;
        match error {
            Error::LimitReached { limit } => anyhow!(
                "no cycle within the limit of {limit} {steps}: look for a counter, labels or an \
                 order in the key that keeps it from repeating, or raise `const LIMIT`"
            ),
            Error::UnevenGrowth { step, degree } => {
                let count = S::ABOUT.count(step);
                let higher = degree.saturating_add(1);
                let mut advice = "the key leaves out part of the state".to_owned();
                if !Self::IS_TEXT {
                    advice += &format!(
                        ", or the value grows faster and needs `const DEGREE: u8 = {higher}`"
                    );
                }
                anyhow!(
                    "the {value} after {count} does not follow from the periods before it: {advice}"
                )
            }
            _ => error.into(),
        }
    }
}

impl<S: Simulation> fmt::Debug for Simulated<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Simulated").field(&self.orbit).finish()
    }
}
