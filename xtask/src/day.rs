//! A day with its type erased, so that days fit in one list.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use puzzle_cli::{About, Generator, Input, Puzzle, Recurrence};

pub struct Day {
    pub about: About,
    pub generator: Option<Generator>,
    pub is_text: bool,
    pub has_picture: bool,
    pub checks_pictures: bool,
    pub has_animation: bool,
    pub solve: fn(&Input) -> Result<Solution>,
}

/// What a day makes of an input. Whatever it refuses is `None`.
#[derive(Default)]
pub struct Solution {
    pub parts: [Option<String>; 2],
    pub recurrence: Option<Recurrence>,
    /// For parsing and both parts.
    pub time: Duration,
    /// What the day's command prints, errors included.
    pub transcript: String,
}

impl Day {
    pub const fn of<P: Puzzle>() -> Self {
        Self {
            about: P::ABOUT,
            generator: P::GENERATOR,
            is_text: P::IS_TEXT,
            has_picture: P::PICTURE.is_some(),
            checks_pictures: P::CHECK_PICTURES.is_some(),
            has_animation: P::ANIMATION.is_some(),
            solve: solve::<P>,
        }
    }

    pub fn inputs(&self, root: &Path) -> PathBuf {
        root.join("inputs").join(self.about.name)
    }
}

fn solve<P: Puzzle>(input: &Input) -> Result<Solution> {
    let began = Instant::now();
    let mut puzzle = match input.parse::<P>() {
        Ok(puzzle) => puzzle,
        // The cause alone, since the input's path differs between checkouts.
        Err(error) => {
            let transcript = format!("error: {}\n", error.root_cause());
            return Ok(Solution { transcript, time: began.elapsed(), ..Solution::default() });
        }
    };
    let parts = puzzle_cli::parts(&mut puzzle).map(Result::ok);
    let time = began.elapsed();
    let recurrence = puzzle_cli::known_recurrence(&mut puzzle)?;
    Ok(Solution { parts, recurrence, time, transcript: puzzle_cli::transcript(&mut puzzle)? })
}
