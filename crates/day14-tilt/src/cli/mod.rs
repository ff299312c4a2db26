//! The day as the shared front end sees it: its names, its answers and its pictures.

mod animation;
mod check;
mod replay;
mod scene;

use anyhow::Result;
use itertools::Itertools;
use puzzle_cli::{
    About, Animation, CheckPictures, Draw, Drift, Generator, Ink, Period, Picture, Puzzle,
    Question, Reach, Recurrence, Replay, Slip, about,
};

use crate::platform::Cell;
use crate::{Direction, EXAMPLE, Error, MAX_CELLS, PART2_SPINS, Solver, generate};

impl Puzzle for Solver {
    const ABOUT: About = about! {
        example: EXAMPLE,
        step: "spin",
        steps: "spins",
        value: "load",
        parts: [Question::Other, Question::After(PART2_SPINS)],
    };
    const PICTURE: Option<Draw<Self, Question, Picture>> = Some(picture);
    const REPLAY: Option<Draw<Self, u64, Replay>> = Some(replay::replay);
    const CHECK_PICTURES: Option<CheckPictures<Self>> = Some(check::check_boards);
    const SLIPS: Option<Draw<Self, Question, Vec<Slip>>> = Some(slips);
    const ANIMATION: Option<Animation<Self>> =
        Some(Animation { steps: 5, frames: animation::frames });
    const INKS: &[Ink] = animation::INKS;
    const GENERATOR: Option<Generator> =
        Some(Generator { generate, full_size: 100, max_size: MAX_CELLS.isqrt() });

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::new(text.parse()?))
    }

    fn size(&self) -> String {
        format!("{} x {}", self.platform().width(), self.platform().height())
    }

    fn reach(&mut self, last: u64, progress: impl Fn(u64)) -> Reach {
        match self.search(last, progress) {
            Err(Error::OutOfReach { reached }) => Reach::UpTo(reached),
            _ if self.is_proved() => Reach::All,
            _ => Reach::UpTo(last),
        }
    }

    fn answer(&mut self, question: Question) -> Result<i128> {
        Ok(match question {
            Question::After(spins) => self.load_after(spins)?.into(),
            // Part 1 is the only question that is not a count of spins.
            Question::Other => self.north_load().into(),
        })
    }

    fn recurrence(&mut self) -> Result<Recurrence> {
        let repeat = self.repeat()?;
        let period = match repeat.cycle() {
            Some(cycle) => Period::Steps(cycle.period),
            None => Period::Lcm(repeat.periods.clone()),
        };
        let start = repeat.start;
        let unit = if period == Period::Steps(1) { "spin" } else { "spins" };
        let mut description =
            format!("From spin {start} on, the board repeats every {period} {unit}.");
        if repeat.periods.len() > 1 {
            let periods = repeat.periods.iter().format(", ");
            description += &format!("\nIts independent loops have periods {periods}.");
        }
        Ok(Recurrence { start, period, drift: Drift::None, description })
    }
}

/// Numbering the rows wrongly moves the load by one for each rock.
fn slips(solver: &mut Solver, question: Question) -> Result<Vec<Slip>> {
    let load = solver.answer(question)?;
    let rocks =
        solver.platform().rows().flatten().filter(|&&cell| cell == Cell::Round).count() as i128;
    let slip = |answer, first_row| Slip {
        answer,
        cause: format!(
            "It is the load if the rows are numbered from {first_row} at the south edge, \
             and not from 1."
        ),
    };
    Ok(vec![slip(load - rocks, 0), slip(load + rocks, 2)])
}

fn picture(solver: &mut Solver, question: Question) -> Result<Picture> {
    let (moment, platform) = match question {
        Question::After(spins) => (Solver::ABOUT.count(spins), solver.platform_after(spins)?),
        Question::Other => {
            let mut tilted = solver.platform().clone();
            tilted.tilt(Direction::North);
            ("one tilt north".to_owned(), tilted)
        }
    };
    Ok(Picture { caption: format!("The platform after {moment}"), text: platform.to_string() })
}
