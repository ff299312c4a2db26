//! The day as the shared front end sees it: its names, its answers and its pictures.

mod animation;
mod check;
mod replay;
mod scene;
mod slips;

use anyhow::{Context, Result};
use indicatif::HumanCount;
use puzzle_cli::{
    About, Animation, CheckPictures, Draw, Drift, Generator, Ink, Period, Picture, Puzzle,
    Question, Reach, Recurrence, Replay, Slip, about,
};

use crate::plain::shape_number;
use crate::{Cycle, EXAMPLE, Growth, MAX_JETS, PART1_ROCKS, PART2_ROCKS, Solver, generate};

/// The most rows that `--show` prints.
const SHOWN_ROWS: u16 = 30;

impl Puzzle for Solver {
    const ABOUT: About = about! {
        example: EXAMPLE,
        step: "rock",
        steps: "rocks",
        value: "height",
        parts: [Question::After(PART1_ROCKS), Question::After(PART2_ROCKS)],
    };
    const COLUMNS: &[&str] = &["shape", "jet"];
    const PICTURE: Option<Draw<Self, Question, Picture>> = Some(picture);
    const REPLAY: Option<Draw<Self, u64, Replay>> = Some(replay::replay);
    const CHECK_PICTURES: Option<CheckPictures<Self>> = Some(check::check_towers);
    const SLIPS: Option<Draw<Self, Question, Vec<Slip>>> = Some(slips::slips);
    const ANIMATION: Option<Animation<Self>> =
        Some(Animation { steps: 40, frames: animation::frames });
    const INKS: &[Ink] = animation::INKS;
    const GENERATOR: Option<Generator> =
        Some(Generator { generate, full_size: 10_091, max_size: MAX_JETS });

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::new(text.parse()?))
    }

    fn size(&self) -> String {
        match self.jets().count() {
            1 => "1 jet".to_owned(),
            jets => format!("{} jets", HumanCount(jets as u64)),
        }
    }

    fn reach(&mut self, last: u64, progress: impl Fn(u64)) -> Reach {
        // A spent budget shows in how few rocks were dropped.
        let _ = self.search(last, progress);
        if self.is_proved() { Reach::All } else { Reach::UpTo(self.rocks_dropped()) }
    }

    fn answer(&mut self, question: Question) -> Result<i128> {
        Ok(self.height_after(rocks(question)?)?.try_into()?)
    }

    fn recurrence(&mut self) -> Result<Recurrence> {
        let Growth { cycle: Cycle { start, period }, rows } = self.growth()?;
        let description = format!("From rock {start} on, every {period} rocks add {rows} rows.");
        let period = Period::Steps(period);
        let drift = Drift::Steady(rows.into());
        Ok(Recurrence { start, period, drift, description })
    }

    fn columns(&mut self, rocks: u64, fields: &mut [i128]) -> Result<()> {
        let shape = shape_number(rocks);
        let jet = self.jet_after(rocks)?;
        fields.copy_from_slice(&[shape.into(), jet as i128]);
        Ok(())
    }
}

fn rocks(question: Question) -> Result<u64> {
    question.steps().context("both parts are numbers of rocks")
}

fn picture(solver: &mut Solver, question: Question) -> Result<Picture> {
    let rocks = rocks(question)?;
    let view = solver.top_after(rocks, SHOWN_ROWS)?;
    let part = match view.rows().into_inner() {
        // The rows count from 1, so this view reaches the floor.
        (1, _) => "The whole tower".to_owned(),
        (lowest, highest) => format!("Rows {highest} down to {lowest} of the tower"),
    };
    let caption = format!("{part} after {}", Solver::ABOUT.count(rocks));
    Ok(Picture { caption, text: view.to_string() })
}
