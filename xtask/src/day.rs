//! A day with its type erased, so that days fit in one list.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use puzzle_cli::{About, Input, Puzzle, Repeat};

use crate::workspace;

pub struct Day {
    pub about: About,
    pub generate: fn(usize, u64) -> String,
    pub solve: fn(&Path) -> Result<Solution>,
}

pub struct Solution {
    pub parts: [u128; 2],
    pub repeat: Repeat,
    /// For parsing and both parts.
    pub time: Duration,
    /// What the day's command prints.
    pub transcript: String,
}

impl Day {
    pub const fn of<P: Puzzle>() -> Self {
        Self { about: P::ABOUT, generate: P::generate, solve: solve::<P> }
    }

    pub fn inputs(&self) -> PathBuf {
        workspace::root().join("inputs").join(self.about.name)
    }
}

fn solve<P: Puzzle>(path: &Path) -> Result<Solution> {
    let input = Input::file(path)?;
    let began = Instant::now();
    let mut puzzle = input.parse::<P>()?;
    let [part1, part2] = P::ABOUT.parts.map(|part| puzzle.answer(part));
    let time = began.elapsed();
    let transcript = puzzle_cli::transcript(&mut puzzle)?;
    Ok(Solution { parts: [part1?, part2?], repeat: puzzle.repeat()?, time, transcript })
}
