//! Checks the boards in a user's log, and names the first wrong tilt.
//!
//! [`boards`] finds the pictures. A [`follower`] goes through them beside a true [`moment`], and
//! holds them to any [`captions`]. [`fault`] explains one that is wrong.

mod boards;
mod captions;
mod fault;
mod follower;
mod moment;

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict, counted};

use self::follower::Follower;
use crate::Solver;

pub fn check_boards(solver: &mut Solver, log: &str) -> Result<Option<PictureCheck>> {
    let mut boards = boards::find(log, solver.platform()).peekable();
    let mut follower = Follower::new(solver);
    let mut count = 0;
    let mut lines = 0;
    let mut is_turned = false;
    while let Some(board) = boards.next() {
        count += 1;
        lines += board.line_count;
        is_turned |= board.is_turned;
        let is_last = boards.peek().is_none();
        follower.see(&board, is_last);
    }
    if count == 0 {
        return Ok(None);
    }

    let mut reading = counted(count, "board");
    if follower.has_seen_tilts {
        reading += ", one after each tilt";
    }
    if is_turned {
        reading += ", turned to match the input's cubes";
    }
    let verdict = follower.fault.unwrap_or(PictureVerdict::Agrees { steps: follower.most_spins });
    Ok(Some(PictureCheck { reading, lines, verdict }))
}
