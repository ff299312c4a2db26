//! A simulation's `--show`, replay and animation, all from its one way to draw a state.

use std::ops::Range;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{Simulated, Simulation};
use crate::{Frame, Picture, Puzzle, Question, Replay, printable};

const FRAME_DELAY: u16 = 20;
/// The most lines and columns of a picture that a replay shows, and that a frame does.
const REPLAYED_SIDE: usize = 48;
const ANIMATED_SIDE: usize = 150;

/// The state at one count.
struct Scene {
    title: String,
    /// The value, after its name.
    value: String,
    picture: String,
}

impl<S: Simulation> Simulated<S> {
    /// One for each count from `first` to `last`. Past the counts simulated, an earlier state with
    /// the same key stands in, and the title says so.
    fn scenes(&mut self, first: u64, last: u64) -> Result<Vec<Scene>> {
        let draw = S::PICTURE.context("this day has no picture")?;
        let stand_in = self.stand_in_count(first)?;
        let steps_skipped = first - stand_in;
        let mut state = self.state_after(stand_in)?;
        let mut scenes = Vec::new();
        for n in first..=last {
            if n > first {
                state.step();
            }
            let mut title = format!("{} {n}", S::ABOUT.step);
            if steps_skipped > 0 {
                title += &format!(" (same key as {})", n - steps_skipped);
            }
            let answer = printable(&self.answer_text(Question::After(n))?);
            let value = format!("{} {answer}", S::ABOUT.value);
            scenes.push(Scene { title, value, picture: draw(&state) });
        }
        Ok(scenes)
    }

    pub(super) fn picture(&mut self, question: Question) -> Result<Picture> {
        // A part that is not a number of steps is worked out from the state at step 0.
        let steps = question.steps().unwrap_or(0);
        let Scene { title, picture, .. } = self.scenes(steps, steps)?.remove(0);
        let text = picture.trim_end_matches('\n').to_owned() + "\n";
        Ok(Picture { caption: format!("The state at {title}"), text })
    }

    pub(super) fn replay(&mut self, end_count: u64) -> Result<Replay> {
        let mut stages = Vec::new();
        for Scene { title, value, picture } in self.scenes(end_count - 1, end_count)? {
            let text = corner(&picture, REPLAYED_SIDE).join("\n");
            stages.push(Picture { caption: format!("{title}\n{value}"), text });
        }
        let caption = format!("Before and after, in at most {REPLAYED_SIDE} lines and columns");
        Ok(Replay { caption, stages })
    }

    pub(super) fn frames(&mut self, steps: Range<u64>) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        for Scene { title, value, picture } in self.scenes(steps.start, steps.end)? {
            let rows = corner(&picture, ANIMATED_SIDE).map(String::into_bytes).collect();
            frames.push(Frame { caption: [title, value], rows, delay: FRAME_DELAY });
        }
        Ok(frames)
    }
}

/// The top left of a picture, in at most `side` lines and columns.
fn corner(text: &str, side: usize) -> impl Iterator<Item = String> {
    text.lines().take(side).map(move |line| line.chars().take(side).collect())
}
