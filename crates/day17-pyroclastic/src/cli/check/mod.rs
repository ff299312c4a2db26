//! Checks the towers in a user's log, and names the first misplaced rock.
//!
//! | Module | Does |
//! |---|---|
//! | [`line`](mod@line), [`drawings`], [`seams`] | Find the pictures. |
//! | [`tower`] | Lays one over the [`truth`]. |
//! | [`locator`] | Says at what height it belongs. |
//! | [`follower`] | Goes through them all, to tell a falling rock from a misplaced one. |
//! | [`fault`] | Shows that rock. |
//!
//! A picture shows a *whole* tower, or only its *top*, with some rows *hidden* below it. Laid over
//! the truth, it *fits* the rocks that are in their true places. Any other cells are *spare*: they
//! belong to a misplaced rock and those after it, or to one that is still falling.
//!
//! A tower may be drawn upside down or mirrored, so there is a follower for each way round.

mod drawings;
mod fault;
mod follower;
mod line;
mod locator;
mod seams;
mod tower;
mod truth;

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict};

use self::follower::Follower;
use self::tower::Orientation;
use self::truth::Truth;
use crate::{Solver, WIDTH};

/// The rocks that must fit before a tower is taken to be the other way up.
const ROCKS_TO_TURN_OVER: u64 = 2;
/// The rocks that settle which way round it is. A mirror image needs them all, because a program
/// that swaps the jets builds one for a while.
const ROCKS_TO_SETTLE: u64 = 12;

pub fn check_towers(solver: &mut Solver, log: &str) -> Result<Option<PictureCheck>> {
    let mut truth = Truth::new(solver);
    let mut upright = Follower::new(Orientation::UPRIGHT);
    let mut upside_down = Follower::new(Orientation::UPSIDE_DOWN);
    let mut mirrored = [Orientation::MIRRORED, Orientation::BOTH].map(Follower::new);

    let mut always_ends_in_air = true;
    for unparted in drawings::find(log) {
        always_ends_in_air &= unparted.ends_in_air();
        for drawing in seams::part(&unparted) {
            upright.see(&drawing, &mut truth)?;
            // Once the puzzle's own way round is settled, the others would only search in vain.
            if upright.rocks < ROCKS_TO_SETTLE {
                upside_down.see(&drawing, &mut truth)?;
                for follower in &mut mirrored {
                    follower.see(&drawing, &mut truth)?;
                }
            }
        }
    }

    // Empty rows are above a tower, so a log that always prints them last is upside down.
    let best = if always_ends_in_air {
        choose_way_round(upside_down, upright, mirrored)
    } else {
        choose_way_round(upright, upside_down, mirrored)
    };
    Ok(best.finish(&mut truth)?.or_else(|| chamber_of_another_width(log)))
}

/// For a log with no towers, whose pictures are too wide or too narrow to be read as any.
fn chamber_of_another_width(log: &str) -> Option<PictureCheck> {
    let mut rows = (1..)
        .zip(log.lines())
        .filter_map(|(number, text)| Some((number, line::wrong_width(text)?)));
    let (line, width) = rows.next()?;
    let advice = format!("It has {width} cells between its walls, and the chamber has {WIDTH}.");
    Some(PictureCheck {
        reading: "a chamber of the wrong width".to_owned(),
        lines: 1 + rows.count(),
        verdict: PictureVerdict::Unplaced { line, advice },
    })
}

/// The `likeliest` way round, unless another fits more rocks, and enough to be believed.
fn choose_way_round(
    likeliest: Follower,
    other_way_up: Follower,
    mirrored: [Follower; 2],
) -> Follower {
    let mut best = likeliest;
    if other_way_up.rocks >= ROCKS_TO_TURN_OVER {
        best = better_of(best, other_way_up);
    }
    for follower in mirrored {
        if follower.rocks >= ROCKS_TO_SETTLE {
            best = better_of(best, follower);
        }
    }
    best
}

/// The `likelier` way round stands if it is settled, or fits as many rocks as the `other`.
fn better_of(likelier: Follower, other: Follower) -> Follower {
    if likelier.rocks >= ROCKS_TO_SETTLE || likelier.rocks >= other.rocks {
        likelier
    } else {
        other
    }
}
