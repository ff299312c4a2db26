//! Checks the boards in a user's log, and names the first wrong tilt.
//!
//! [`boards`] finds the pictures, and [`fault`] explains a wrong one. This file follows them through
//! the log beside a true platform. Each may be one tilt on, one spin on, the same again, the start
//! of a second run, or some later spin.

mod boards;
mod fault;

use std::collections::HashMap;

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict};

use self::boards::{Board, symbols};
use crate::{Direction, Platform, Solver};

/// A board may be printed this many times over, as after one step and before the next. Any more,
/// and the program is stuck.
const MOST_REPEATS: usize = 2;
/// The cells of all the later spins that a board is looked for among.
const CELLS_SEARCHED: usize = 1 << 26;

pub fn boards(solver: &mut Solver, log: &str) -> Result<Option<PictureCheck>> {
    let start = solver.platform();
    let mut follower = Follower {
        start,
        now: Moment { platform: start.clone(), tilts: 0 },
        pace: None,
        repeats: 0,
        has_skipped: false,
        furthest: 0,
        spins_by_board: HashMap::new(),
    };
    let (mut count, mut lines, mut is_turned, mut shows_tilts) = (0, 0, false, false);
    let (mut verdict, mut is_final) = (None, false);
    let mut boards = boards::find(log, start).peekable();
    while let Some(board) = boards.next() {
        (count, lines, is_turned) = (count + 1, lines + board.lines, is_turned || board.is_turned);
        if verdict.is_none() {
            verdict = follower.see(&board, boards.peek().is_none());
            shows_tilts |= follower.pace == Some(Pace::Tilt);
        } else if !is_final && let Some(theirs) = &board.symbols {
            // Boards that lead up to the right one were printed while the rocks were rolling.
            if follower.take(follower.now.after(Pace::Tilt), theirs) {
                verdict = None;
            }
            is_final = *theirs == symbols(start);
        }
    }
    if count == 0 {
        return Ok(None);
    }

    let mut reading = format!("{count} board{}", if count == 1 { "" } else { "s" });
    if shows_tilts {
        reading += ", one after each tilt";
    }
    if is_turned {
        reading += ", turned to match the input's cubes";
    }
    let verdict = verdict.unwrap_or(PictureVerdict::Agrees { steps: follower.furthest / 4 });
    Ok(Some(PictureCheck { reading, lines, verdict }))
}

/// How far it is from one board to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Tilt,
    Spin,
}

/// The true platform after some tilts.
#[derive(Clone)]
struct Moment {
    platform: Platform,
    tilts: u64,
}

impl Moment {
    /// The next tilt, or those that finish the spin.
    fn next_tilts(&self, pace: Pace) -> &'static [Direction] {
        let rest = &Direction::SPIN[(self.tilts % 4) as usize..];
        if pace == Pace::Tilt { &rest[..1] } else { rest }
    }

    fn after(&self, pace: Pace) -> Self {
        let mut after = self.clone();
        for &direction in self.next_tilts(pace) {
            after.platform.tilt(direction);
            after.tilts += 1;
        }
        after
    }

    fn cells_unlike(&self, theirs: &[u8]) -> usize {
        symbols(&self.platform).iter().zip(theirs).filter(|(ours, theirs)| ours != theirs).count()
    }
}

struct Follower<'a> {
    start: &'a Platform,
    /// What the latest board showed.
    now: Moment,
    /// The pace of the latest step, once the log has shown one.
    pace: Option<Pace>,
    repeats: usize,
    /// Whether the log has left out some spins.
    has_skipped: bool,
    /// The most tilts that any board has shown.
    furthest: u64,
    /// The first spin that gives each board. It is filled in when it is first needed.
    spins_by_board: HashMap<Platform, u64>,
}

impl Follower<'_> {
    /// The verdict on a board, unless it is right.
    fn see(&mut self, board: &Board, is_last: bool) -> Option<PictureVerdict> {
        let Some(theirs) = &board.symbols else {
            let advice = "Its cubes are not where this input's are.".to_owned();
            return Some(PictureVerdict::Unplaced { line: board.line, advice });
        };
        if self.take_next(theirs) {
            return None;
        }
        let spin = self.now.tilts / 4 + 1;
        let claims_a_later_spin = board.caption_number.is_some_and(|number| number > spin + 1);
        let later = self.later_spin(theirs);
        let is_later = later.is_some();
        if let Some(later) = later
            && (self.pace.is_none() || self.has_skipped || is_last || claims_a_later_spin)
        {
            (self.furthest, self.pace) = (self.furthest.max(later.tilts), None);
            (self.now, self.has_skipped) = (later, true);
            return None;
        }

        let [tilted, spun] = [Pace::Tilt, Pace::Spin].map(|pace| self.now.after(pace));
        let is_nearer_a_tilt = tilted.cells_unlike(theirs) < spun.cells_unlike(theirs);
        let found =
            if is_later { None } else { fault::tilts_that_give(&self.now.platform, theirs) };
        let pace = self.pace.unwrap_or(match &found {
            Some(tilts) if tilts.len() > 1 => Pace::Spin,
            Some(_) => Pace::Tilt,
            None if is_nearer_a_tilt => Pace::Tilt,
            None => Pace::Spin,
        });
        let ours = if pace == Pace::Tilt { tilted } else { spun };

        // It is wrong for certain, but blame needs a sign that it is meant to be the next board.
        let rocks = theirs.iter().filter(|&&symbol| symbol == b'O').count();
        let is_close = found.is_some() || 4 * ours.cells_unlike(theirs) <= rocks;
        let is_in_a_series = !is_last || board.caption_number.is_some_and(|number| number <= spin);
        if self.pace.is_none() && !is_close && (claims_a_later_spin || !is_in_a_series) {
            let advice = "No true spin that we tried gives it, and it does\n\
                          not show which went wrong. Print a board after each spin, from the first.";
            return Some(PictureVerdict::Unplaced { line: board.line, advice: advice.to_owned() });
        }
        let expected = self.now.next_tilts(pace);
        let cause = fault::describe(expected, found.as_deref(), theirs, &ours.platform);
        let (legend, pictures) = fault::side_by_side(theirs, &ours.platform);
        Some(PictureVerdict::Differs {
            steps: spin,
            line: board.line,
            fault: cause + &legend,
            pictures,
        })
    }

    /// Moves on to the board, if it is one that could come next.
    fn take_next(&mut self, theirs: &[u8]) -> bool {
        let is_tilt_first = self.pace == Some(Pace::Tilt);
        for pace in if is_tilt_first { [Pace::Tilt, Pace::Spin] } else { [Pace::Spin, Pace::Tilt] }
        {
            if self.take(self.now.after(pace), theirs) {
                // One tilt north may be part 1, and so says nothing of what will follow.
                self.pace = (self.now.tilts > 1).then_some(pace);
                return true;
            }
        }
        if self.now.cells_unlike(theirs) == 0 {
            self.repeats += 1;
            return self.repeats <= MOST_REPEATS || self.has_skipped;
        }
        let start = Moment { platform: self.start.clone(), tilts: 0 };
        for restart in [start.after(Pace::Tilt), start.after(Pace::Spin), start] {
            if self.take(restart, theirs) {
                self.pace = None;
                return true;
            }
        }
        false
    }

    /// Moves on to `moment`, if that is what the board shows.
    fn take(&mut self, moment: Moment, theirs: &[u8]) -> bool {
        let is_shown = moment.cells_unlike(theirs) == 0;
        if is_shown {
            (self.furthest, self.repeats) = (self.furthest.max(moment.tilts), 0);
            self.now = moment;
        }
        is_shown
    }

    /// The first whole spin that gives the board, unless that is where the log has got stuck.
    fn later_spin(&mut self, theirs: &[u8]) -> Option<Moment> {
        if self.spins_by_board.is_empty() {
            let mut platform = self.start.clone();
            for spins in 0..=(CELLS_SEARCHED / theirs.len()) as u64 {
                if self.spins_by_board.contains_key(&platform) {
                    break;
                }
                self.spins_by_board.insert(platform.clone(), spins);
                platform.spin();
            }
        }
        let platform = boards::platform(theirs, self.start.width())?;
        let spins = *self.spins_by_board.get(&platform)?;
        (platform != self.now.platform).then_some(Moment { platform, tilts: 4 * spins })
    }
}
