//! A day that is simply a simulation, with `cycle-core` as its solver.

mod pictures;

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::Hash;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail, ensure};
use cycle_core::{Cycle, Error, Orbit, Search};
use indicatif::HumanCount;
use itertools::Itertools;

use crate::input::{lines, printable};
use crate::{
    About, Animation, Draw, Drift, Generator, Ink, Period, Picture, Puzzle, Question, Reach,
    Recurrence, Replay,
};

const ANIMATED_STEPS: u64 = 40;

/// A state that steps, and has a value that repeats or drifts. [`Simulated`] makes it a day.
///
/// Everything with a default is optional.
#[expect(clippy::missing_errors_doc, reason = "the errors are the day's own")]
pub trait Simulation: Sized + 'static {
    /// Its names, its example and its parts.
    const ABOUT: About;
    /// The steps after which the search gives up. It keeps a key for each of them.
    const LIMIT: u64 = 1 << 20;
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

    /// Everything that decides the future, and nothing that only drifts. It is checked.
    fn key(&self) -> Self::Key;

    /// The value that the puzzle asks for.
    fn measure(&self) -> i64;

    /// The answer to a part that is [`Question::Other`], from the state at step 0.
    fn other_part(self) -> Result<i64> {
        bail!("a part that is not a number of steps needs `other_part`")
    }
}

/// The [`Puzzle`] for a [`Simulation`].
pub struct Simulated<S: Simulation> {
    /// Pictures start again from this, so that no state has to be kept or cloned.
    text: String,
    orbit: Orbit<'static, S, S::Key, i64>,
    steps: Rc<Cell<u64>>,
    progress: Rc<RefCell<Progress>>,
}

type Progress = Box<dyn Fn(u64)>;

impl<S: Simulation> Puzzle for Simulated<S> {
    const ABOUT: About = S::ABOUT;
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
        // The day's message may quote the input.
        let state = S::parse(&text).map_err(|error| anyhow!(printable(&format!("{error:#}"))))?;

        let steps = Rc::new(Cell::new(0));
        let progress = Rc::new(RefCell::<Progress>::new(Box::new(drop)));
        let (counter, listener) = (Rc::clone(&steps), Rc::clone(&progress));
        let search = Search::new(state, S::step).limit(S::LIMIT).on_progress(move |steps| {
            counter.set(steps);
            listener.borrow()(steps);
        });
        Ok(Self { text, orbit: search.orbit(S::key, S::measure), steps, progress })
    }

    fn size(&self) -> String {
        let lengths = self.text.lines().map(|line| line.chars().count() as u64).collect_vec();
        match lengths.iter().all_equal_value() {
            Ok(width) if lengths.len() > 1 => format!("{width} x {}", lengths.len()),
            Ok(&length) => format!("a line of length {}", HumanCount(length)),
            Err(_) => format!("{} lines", HumanCount(lengths.len() as u64)),
        }
    }

    fn reach(&mut self, last: u64, progress: impl Fn(u64) + 'static) -> Reach {
        *self.progress.borrow_mut() = Box::new(progress);
        // A failure comes back with the question that it spoils.
        let _ = self.orbit.extrapolate(last);
        let can_jump = self.orbit.found().is_some() && self.checked_cycle().is_ok();
        if can_jump { Reach::All } else { Reach::UpTo(self.steps.get()) }
    }

    fn answer(&mut self, question: Question) -> Result<i128> {
        match question {
            Question::After(steps) => self.orbit.extrapolate(steps).map_err(Self::explain),
            Question::Other => Ok(S::parse(&self.text)?.other_part()?.into()),
        }
    }

    fn recurrence(&mut self) -> Result<Recurrence> {
        let Cycle { start, period } = self.checked_cycle().map_err(Self::explain)?;
        let mut value = |steps| self.orbit.extrapolate(steps);
        let gains = (start..start + period).map(|step| Ok(value(step + period)? - value(step)?));
        let drift = match gains.collect::<Result<Vec<_>>>()?.into_iter().all_equal_value() {
            Ok(0) => Drift::None,
            Ok(gain) => Drift::Steady(gain),
            Err(_) => Drift::ByStep,
        };
        let About { step, value, .. } = S::ABOUT;
        let effect = match drift {
            Drift::None => String::new(),
            Drift::Steady(gain) => format!(", and the {value} changes by {gain:+}"),
            Drift::ByStep => format!(", and the {value} drifts"),
        };
        let description = format!(
            "From {step} {start} on, the key repeats every {}{effect} (checked, not proved).",
            S::ABOUT.count(period)
        );
        Ok(Recurrence { start, period: Period::Steps(period), drift, description })
    }
}

impl<S: Simulation> Simulated<S> {
    /// The cycle, once the value too has passed the check.
    fn checked_cycle(&mut self) -> Result<Cycle, Error> {
        match self.orbit.extrapolate(u64::MAX) {
            Ok(_) | Err(Error::Overflow) => self.orbit.cycle(),
            Err(error) => Err(error),
        }
    }

    /// `cycle-core`'s advice on uneven growth names methods that a day does not call.
    fn explain(error: Error) -> anyhow::Error {
        let Error::UnevenGrowth { step, .. } = error else { return error.into() };
        anyhow!(
            "the {} after {} does not follow from the periods before it: the key leaves out part \
             of the state, or the value neither repeats nor drifts steadily",
            S::ABOUT.value,
            S::ABOUT.count(step)
        )
    }
}

impl<S: Simulation> fmt::Debug for Simulated<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Simulated").field(&self.orbit).finish()
    }
}
