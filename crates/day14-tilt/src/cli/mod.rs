//! The day as the shared front end sees it.

mod animation;

use anyhow::Result;
use puzzle_cli::{About, Frame, Period, Picture, Puzzle, Question, Repeat};

use crate::{Direction, EXAMPLE, MAX_CELLS, PART2_SPINS, Solver};

impl Puzzle for Solver {
    const ABOUT: About = About {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        summary: env!("CARGO_PKG_DESCRIPTION"),
        example: EXAMPLE,
        full_size: 100,
        max_size: MAX_CELLS.isqrt(),
        step: "spin",
        steps: "spins",
        value: "load",
        trace_header: "spins,load",
        parts: [Question::Other, Question::After(PART2_SPINS)],
        animated_steps: 5,
        inks: animation::INKS,
    };

    fn generate(size: usize, seed: u64) -> String {
        crate::generate(size, seed)
    }

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::new(text.parse()?))
    }

    fn answer(&mut self, question: Question) -> Result<u128> {
        Ok(match question {
            Question::After(spins) => self.load_after(spins)?.into(),
            Question::Other => self.north_load().into(),
        })
    }

    fn picture(&mut self, question: Question) -> Result<Picture> {
        let (moment, platform) = match question {
            Question::After(spins) => (Self::ABOUT.count(spins), self.platform_after(spins)?),
            Question::Other => {
                let mut tilted = self.platform().clone();
                tilted.tilt(Direction::North);
                ("one tilt north".to_owned(), tilted)
            }
        };
        Ok(Picture { caption: format!("The platform after {moment}"), text: platform.to_string() })
    }

    fn is_proved(&self) -> bool {
        self.is_proved()
    }

    fn repeat(&mut self) -> Result<Repeat> {
        let repeat = self.repeat()?;
        let (period, every) = match repeat.cycle() {
            Some(cycle) => (Period::Steps(cycle.period), Self::ABOUT.count(cycle.period)),
            None => {
                let period = Period::Lcm(repeat.periods.clone());
                (period.clone(), format!("{period} spins"))
            }
        };
        let sentence = format!("From spin {} on, the board repeats every {every}.", repeat.start);
        let loops = if repeat.periods.len() > 1 { repeat.periods } else { Vec::new() };
        Ok(Repeat { start: repeat.start, period, loops, gain: None, sentence })
    }

    fn trace(&mut self, last: u64, mut row: impl FnMut(u64, &[u128]) -> Result<()>) -> Result<()> {
        (0..=last).try_for_each(|spins| row(spins, &[self.load_after(spins)?.into()]))
    }

    fn frames(&self, steps: u64) -> Vec<Frame> {
        animation::frames(self.platform().clone(), steps)
    }
}
