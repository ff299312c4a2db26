//! What a program answers if it takes the end of its input's line for jets.

use std::iter::{from_fn, once};

use anyhow::Result;
use cycle_core::Search;
use puzzle_cli::{Question, Slip};

use crate::plain::shape_number;
use crate::{Jets, PlainTower, Solver};

/// Enough for ten times a real input's cycle.
const MOST_MOVES: usize = 1 << 19;

/// What a program does with a character that is neither `<` nor `>`.
#[derive(Clone, Copy)]
enum Misreading {
    Left,
    Right,
    NoPush,
}

impl Misreading {
    fn apply(self, tower: &mut PlainTower) {
        match self {
            Self::Left => tower.shove(false),
            Self::Right => tower.shove(true),
            Self::NoPush => {}
        }
    }
}

const MISREADINGS: [(Misreading, &str); 3] = [
    (Misreading::Left, "pushes left"),
    (Misreading::Right, "pushes right"),
    (Misreading::NoPush, "does not push"),
];

/// A tower between two rocks.
#[derive(Default)]
struct Moment {
    next_shape: u8,
    last_jet: Option<usize>,
    height: u64,
}

/// What a program answers for each way of misreading the newline. One that is out of reach is left
/// out.
pub fn slips(solver: &mut Solver, question: Question) -> Result<Vec<Slip>> {
    let rocks = super::rocks(question)?;
    let mut slips = Vec::new();
    // A line ends in LF, which is one character, or in CRLF, which is two.
    for (extra, read_as) in [(1, "a jet that"), (2, "two jets, each of which")] {
        for (misreading, effect) in MISREADINGS {
            if let Some(answer) = height_after(rocks, moments(solver.jets(), extra, misreading)) {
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

/// Jumps by a cycle of the shape and the jet. That is checked and not proved, which is enough for a
/// number that is only compared with a user's.
fn height_after(rocks: u64, moments: impl Iterator<Item = Moment>) -> Option<i128> {
    let key = |moment: &Moment| (moment.next_shape, moment.last_jet);
    Search::over(moments).orbit(key, |moment| moment.height).extrapolate(rocks).ok()
}

/// The empty chamber and the tower after each rock, with `extra` misread jets after the `jets`.
fn moments(jets: &Jets, extra: usize, misreading: Misreading) -> impl Iterator<Item = Moment> {
    let mut jet_indices = (0..jets.count() + extra).cycle().take(MOST_MOVES);
    let mut tower = PlainTower::new(jets.clone());
    let after_each_rock = from_fn(move || {
        for jet in jet_indices.by_ref() {
            if jet < jets.count() {
                tower.shove(jets.is_right(jet));
            } else {
                misreading.apply(&mut tower);
            }
            let has_landed = !tower.fall();
            if has_landed {
                let next_shape = shape_number(tower.rocks());
                return Some(Moment { next_shape, last_jet: Some(jet), height: tower.height() });
            }
        }
        None
    });
    once(Moment::default()).chain(after_each_rock)
}
