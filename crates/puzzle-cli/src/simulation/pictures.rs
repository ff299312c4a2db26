//! A simulation's `--show`, replay and animation, all from its one way to draw a state.

use std::ops::Range;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{Simulated, Simulation};
use crate::{Frame, Picture, Puzzle, Question, Replay};

const FRAME_DELAY: u16 = 20;
/// The most lines and columns of a picture that a replay shows, and that a frame does.
const REPLAYED_SIDE: usize = 48;
const ANIMATED_SIDE: usize = 150;

impl<S: Simulation> Simulated<S> {
    /// The picture, its title and the value at each of some counts. Past those simulated, an
    /// earlier state with the same key stands in, and the title says so.
    fn scenes(&mut self, first: u64, last: u64) -> Result<Vec<(String, String, i128)>> {
        let draw = S::PICTURE.context("this day has no picture")?;
        self.answer(Question::After(last))?;
        let like = match self.orbit.found() {
            Some(cycle) if first > self.steps.get() => cycle.reduce(first).step,
            _ => first,
        };
        let mut state = S::parse(&self.text)?;
        (0..like).for_each(|_| state.step());
        let scenes = (first..=last).map(|n| {
            if n > first {
                state.step();
            }
            let mut title = format!("{} {n}", S::ABOUT.step);
            if like != first {
                title += &format!(" (same key as {})", like + (n - first));
            }
            Ok((draw(&state), title, self.answer(Question::After(n))?))
        });
        scenes.collect()
    }

    pub(super) fn picture(&mut self, question: Question) -> Result<Picture> {
        let steps = question.steps().unwrap_or(0);
        let (text, title, _) = self.scenes(steps, steps)?.remove(0);
        let text = text.trim_end_matches('\n').to_owned() + "\n";
        Ok(Picture { caption: format!("The state at {title}"), text })
    }

    pub(super) fn replay(&mut self, steps: u64) -> Result<Replay> {
        let stages =
            self.scenes(steps - 1, steps)?.into_iter().map(|(text, title, value)| Picture {
                caption: format!("{title}\n{} {value}", S::ABOUT.value),
                text: corner(&text, REPLAYED_SIDE).join("\n"),
            });
        let caption = format!("Before and after, in at most {REPLAYED_SIDE} lines and columns");
        Ok(Replay { caption, stages: stages.collect() })
    }

    pub(super) fn frames(&mut self, steps: Range<u64>) -> Result<Vec<Frame>> {
        let scenes = self.scenes(steps.start, steps.end)?;
        let frames = scenes.into_iter().map(|(text, title, value)| Frame {
            caption: [title, format!("{} {value}", S::ABOUT.value)],
            rows: corner(&text, ANIMATED_SIDE).map(String::into_bytes).collect(),
            delay: FRAME_DELAY,
        });
        Ok(frames.collect())
    }
}

fn corner(text: &str, side: usize) -> impl Iterator<Item = String> {
    text.lines().take(side).map(move |line| line.chars().take(side).collect())
}
