//! The day as the shared front end sees it.

mod animation;

use anyhow::{Context, Result};
use puzzle_cli::{About, Frame, Period, Picture, Puzzle, Question, Repeat};

use crate::{Cycle, EXAMPLE, Growth, MAX_JETS, PART1_ROCKS, PART2_ROCKS, PlainTower, Solver};

/// The most rows that `--show` prints.
const SHOWN_ROWS: u16 = 30;

impl Puzzle for Solver {
    const ABOUT: About = About {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        summary: env!("CARGO_PKG_DESCRIPTION"),
        example: EXAMPLE,
        full_size: 10_091,
        max_size: MAX_JETS,
        step: "rock",
        steps: "rocks",
        value: "height",
        trace_header: "rocks,height,shape,jet",
        parts: [Question::After(PART1_ROCKS), Question::After(PART2_ROCKS)],
        animated_steps: 40,
        inks: animation::INKS,
    };

    fn generate(size: usize, seed: u64) -> String {
        crate::generate(size, seed)
    }

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::new(text.parse()?))
    }

    fn answer(&mut self, question: Question) -> Result<u128> {
        Ok(self.height_after(rocks(question)?)?)
    }

    fn picture(&mut self, question: Question) -> Result<Picture> {
        let rocks = rocks(question)?;
        let view = self.top_after(rocks, SHOWN_ROWS)?;
        let part = match view.rows().into_inner() {
            (1, _) => "The whole tower".to_owned(),
            (lowest, highest) => format!("Rows {highest} down to {lowest} of the tower"),
        };
        Ok(Picture {
            caption: format!("{part} after {}", Self::ABOUT.count(rocks)),
            text: view.to_string(),
        })
    }

    fn is_proved(&self) -> bool {
        self.is_proved()
    }

    fn repeat(&mut self) -> Result<Repeat> {
        let Growth { cycle: Cycle { start, period }, rows } = self.growth()?;
        let sentence = format!("From rock {start} on, every {period} rocks add {rows} rows.");
        Ok(Repeat {
            start,
            period: Period::Steps(period),
            loops: Vec::new(),
            gain: Some(rows),
            sentence,
        })
    }

    fn trace(&mut self, last: u64, mut row: impl FnMut(u64, &[u128]) -> Result<()>) -> Result<()> {
        (0..=last).try_for_each(|rocks| {
            let (height, jet) = (self.height_after(rocks)?, self.jet_after(rocks)?);
            row(rocks, &[height, (rocks % 5).into(), jet as u128])
        })
    }

    fn frames(&self, steps: u64) -> Vec<Frame> {
        animation::frames(PlainTower::new(self.jets().clone()), steps)
    }
}

fn rocks(question: Question) -> Result<u64> {
    question.steps().context("both parts are numbers of rocks")
}
