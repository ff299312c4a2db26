//! The platform as text: after any count, and tilt by tilt.

use anyhow::Result;
use itertools::Itertools;
use puzzle_cli::{Picture, Puzzle, Question, Replay};

use crate::{Direction, Platform, Solver};

/// A replay of a larger board shows its north-west corner.
const REPLAYED_COLUMNS: usize = 30;
const REPLAYED_ROWS: usize = 15;

pub fn picture(solver: &mut Solver, question: Question) -> Result<Picture> {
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

pub fn replay(solver: &mut Solver, spin: u64) -> Result<Replay> {
    let mut platform = solver.platform_after(spin - 1)?;
    let mut stages = vec![stage("before", &platform)];
    for direction in Direction::SPIN {
        platform.tilt(direction);
        stages.push(stage(&name(direction), &platform));
    }
    let is_cropped = platform.width() > REPLAYED_COLUMNS || platform.height() > REPLAYED_ROWS;
    let corner =
        if is_cropped { " (the north-west corner, with the whole board's load)" } else { "" };
    Ok(Replay { caption: format!("Spin {spin}, tilt by tilt{corner}"), stages })
}

pub fn name(direction: Direction) -> String {
    format!("{direction:?}").to_lowercase()
}

/// The symbols in the north-west corner.
pub fn corner(platform: &Platform, columns: usize, rows: usize) -> Vec<Vec<u8>> {
    let rows = platform.rows().take(rows);
    rows.map(|row| row.iter().take(columns).map(|cell| cell.symbol() as u8).collect()).collect()
}

fn stage(title: &str, platform: &Platform) -> Picture {
    let rows = corner(platform, REPLAYED_COLUMNS, REPLAYED_ROWS);
    let text = rows.iter().map(|row| String::from_utf8_lossy(row)).join("\n");
    Picture { caption: format!("{title}\nload {}", platform.load()), text }
}
