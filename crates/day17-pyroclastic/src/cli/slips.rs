//! What a program answers if it takes the end of its input's line for jets.

use std::iter::from_fn;

use anyhow::Result;
use cycle_core::Search;
use puzzle_cli::{Question, Slip};

use crate::plain::SHAPES;
use crate::{Jets, PlainTower, Solver};

/// Enough for ten times a real input's cycle.
const MOST_MOVES: u32 = 1 << 19;

/// What a program does with a character that is neither `<` nor `>`.
const MISREADINGS: [(Option<bool>, &str); 3] =
    [(Some(false), "pushes left"), (Some(true), "pushes right"), (None, "does not push")];

/// Each comes from a plain simulation and a checked cycle. It is only ever compared with a user's
/// answer, so one that is out of reach is left out.
pub fn slips(solver: &mut Solver, question: Question) -> Result<Vec<Slip>> {
    let rocks = super::rocks(question)?;
    let mut slips = Vec::new();
    // A line ends in LF, which is one character, or in CRLF, which is two.
    for (extra, read_as) in [(1, "a jet that"), (2, "two jets, each of which")] {
        for (is_right, effect) in MISREADINGS {
            if let Some(answer) = misread_height(solver.jets(), extra, is_right, rocks) {
                let cause = format!(
                    "It is what you get if the newline at the end of the input is read as \
                     {read_as} {effect}.\n\
                     So trim the input."
                );
                slips.push(Slip { answer, cause });
            }
        }
    }
    Ok(slips)
}

/// The height after `rocks` rocks, with `extra` jets at the end that push as `is_right` says.
/// If that is `None`, they do not push.
fn misread_height(jets: &Jets, extra: usize, is_right: Option<bool>, rocks: u64) -> Option<i128> {
    let mut jet_indices = (0..jets.count() + extra).cycle().take(MOST_MOVES as usize);
    let mut tower = PlainTower::new(jets.clone());
    // A state is a key, which is the next shape and the last jet, and then the height.
    let drop_rock = || loop {
        let jet = jet_indices.next()?;
        if jet < jets.count() {
            tower.push();
        } else if let Some(is_right) = is_right {
            tower.shove(is_right);
        }
        let has_landed = !tower.fall();
        if has_landed {
            let shape = tower.rocks() % SHAPES.len() as u64;
            return Some(((shape, jet), tower.height()));
        }
    };
    let no_jet_yet = usize::MAX;
    let empty_chamber = ((0, no_jet_yet), 0);
    let states = [empty_chamber].into_iter().chain(from_fn(drop_rock));
    let mut heights = Search::over(states).orbit(|&(key, _)| key, |&(_, height)| height);
    heights.extrapolate(rocks).ok()
}
