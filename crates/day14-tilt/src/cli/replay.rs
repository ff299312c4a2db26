//! One spin as text, tilt by tilt.

use anyhow::Result;
use puzzle_cli::{Picture, Replay};

use super::scene::{SHOWN_COLUMNS, SHOWN_ROWS, corner, name, to_text};
use crate::{Direction, Platform, Solver};

/// The board before `spin`, which counts from 1, and after each of its tilts.
pub fn replay(solver: &mut Solver, spin: u64) -> Result<Replay> {
    let mut platform = solver.platform_after(spin - 1)?;
    let mut stages = vec![stage("before", &platform)];
    for direction in Direction::SPIN {
        platform.tilt(direction);
        stages.push(stage(&name(direction), &platform));
    }
    let is_cropped = platform.width() > SHOWN_COLUMNS || platform.height() > SHOWN_ROWS;
    let note =
        if is_cropped { " (the north-west corner, with the whole board's load)" } else { "" };
    Ok(Replay { caption: format!("Spin {spin}, tilt by tilt{note}"), stages })
}

fn stage(title: &str, platform: &Platform) -> Picture {
    let rows = corner(platform, SHOWN_COLUMNS, SHOWN_ROWS);
    let text = to_text(rows.iter().map(Vec::as_slice));
    Picture { caption: format!("{title}\nload {}", platform.load()), text }
}
