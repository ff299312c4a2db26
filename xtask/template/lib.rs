//! A ring of lamps. At each tick, a lamp is lit if exactly one of its two neighbours was.
//! Edit this into your puzzle: `Simulation`'s docs have the extras, such as a picture.

use anyhow::{Result, bail};
use puzzle_cli::{About, Question::After, Simulated, Simulation, about};

/// What the command and xtask run.
pub type Solver = Simulated<Ring>;

/// Everything that changes.
pub struct Ring(Vec<bool>);

impl Simulation for Ring {
    const ABOUT: About = about! {
        example: include_str!("../../../inputs/new-day/example.txt"),
        step: "tick",
        steps: "ticks", // This names the option, as in `--ticks 1e9`.
        value: "brightness",
        parts: [After(10), After(1_000_000_000_000)],
    };
    type Key = Vec<bool>;

    fn parse(text: &str) -> Result<Self> {
        if let Some(other) = text.chars().find(|c| !"#.".contains(*c)) {
            bail!("found {other:?}, expected '#' or '.'");
        }
        Ok(Self(text.chars().map(|c| c == '#').collect()))
    }

    fn step(&mut self) {
        let (lit, n) = (&self.0, self.0.len());
        self.0 = (0..n).map(|lamp| lit[(lamp + n - 1) % n] != lit[(lamp + 1) % n]).collect();
    }

    // What decides the future. Leave out what only drifts, such as a position or a total.
    fn key(&self) -> Self::Key {
        self.0.clone()
    }

    // An integer that repeats with the key or drifts each period, or a `String` that repeats.
    fn measure(&self) -> i64 {
        self.0.iter().filter(|&&lit| lit).count() as i64
    }
}
