//! Checks the boards in a user's log, and names the first wrong tilt.
//!
//! [`boards`] finds the pictures, and [`fault`] explains a wrong one. This file follows them
//! through the log beside a true [`moment`]. Each may be one tilt on, one spin on, the same again,
//! the start of a second run, or some other spin. If it has [`captions`], they must be true as
//! well.

mod boards;
mod captions;
mod fault;
mod moment;

use std::collections::HashMap;

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict};

use self::boards::{Board, round_rocks, symbols};
use self::captions::Captions;
use self::moment::{Moment, Pace};
use crate::{Platform, Solver};

/// A board may be printed this many times over, as after one step and before the next. Any more,
/// and the program is stuck.
const MOST_REPEATS: usize = 2;
/// A wrong board is close to the true one if it has this many rocks for each cell that differs.
const ROCKS_PER_WRONG_CELL: usize = 4;
/// The cells of all the spins that a board is looked for among.
const CELLS_SEARCHED: usize = 1 << 26;

pub fn check_boards(solver: &mut Solver, log: &str) -> Result<Option<PictureCheck>> {
    let mut boards = boards::find(log, solver.platform()).peekable();
    let mut follower = Follower::new(solver);
    let (mut count, mut lines) = (0, 0);
    let mut is_turned = false;
    let mut verdict = None;
    // A later board may take a verdict back, but only until a second run begins.
    let mut may_take_back = true;
    while let Some(board) = boards.next() {
        count += 1;
        lines += board.lines;
        is_turned |= board.is_turned;
        if verdict.is_none() {
            let is_last = boards.peek().is_none();
            verdict = follower.see(&board, is_last);
        } else if may_take_back && let Some(theirs) = &board.symbols {
            // If this is the next tilt after all, the wrong boards showed rocks still rolling.
            if follower.take(follower.now.after(Pace::Tilt), theirs) {
                verdict = None;
            }
            let begins_a_second_run = *theirs == symbols(follower.solver.platform());
            if begins_a_second_run {
                may_take_back = false;
            }
        }
    }
    if count == 0 {
        return Ok(None);
    }

    let mut reading = format!("{count} board{}", if count == 1 { "" } else { "s" });
    if follower.has_seen_tilts {
        reading += ", one after each tilt";
    }
    if is_turned {
        reading += ", turned to match the input's cubes";
    }
    let verdict = verdict.unwrap_or(PictureVerdict::Agrees { steps: follower.most_spins });
    Ok(Some(PictureCheck { reading, lines, verdict }))
}

struct Follower<'a> {
    solver: &'a mut Solver,
    /// What the latest board showed.
    now: Moment,
    /// How the log got there, if it was by one step. Only then is the next step to be expected.
    pace: Option<Pace>,
    /// How many times the latest board has been printed again.
    repeats: usize,
    captions: Captions,
    has_seen_tilts: bool,
    /// Whether the log has left out some spins.
    has_skipped: bool,
    most_spins: u64,
    /// The first spin that gives each board. It is filled in when it is first needed.
    spins_by_board: Option<HashMap<Platform, u64>>,
}

impl<'a> Follower<'a> {
    fn new(solver: &'a mut Solver) -> Self {
        Self {
            now: Moment::after_spins(0, solver.platform().clone()),
            solver,
            pace: None,
            repeats: 0,
            captions: Captions::default(),
            has_seen_tilts: false,
            has_skipped: false,
            most_spins: 0,
            spins_by_board: None,
        }
    }

    /// The verdict on a board, unless it is right.
    fn see(&mut self, board: &Board, is_last: bool) -> Option<PictureVerdict> {
        let Some(theirs) = &board.symbols else {
            let advice = "Its cubes are not where this input's are.".to_owned();
            return Some(PictureVerdict::Unplaced { line: board.line, advice });
        };
        let is_next = self.take_next(theirs);
        // A log of tilts may number those, so its captions are not held against it.
        let may_number_tilts = self.has_seen_tilts || self.now.tilts > 0;
        if is_next && may_number_tilts {
            return None;
        }

        let caption = if self.has_seen_tilts { "" } else { board.caption };
        // `claim` is the true board of the spin that the caption names.
        let claim = self.captions.claim(caption, theirs, &self.now, self.solver);
        if let Some(claim) = &claim
            && claim.cells_unlike(theirs) == 0
        {
            self.most_spins = self.most_spins.max(claim.spins);
            if !is_next {
                self.skip_to(claim.clone());
            }
            return None;
        }
        // `shown` is the true moment that the board is, if any. `take_next` has moved `now` on.
        let shown = if is_next { Some(self.now.clone()) } else { self.find_spin(theirs) };
        match (claim, shown) {
            // A true board under the wrong caption.
            (Some(claim), Some(shown)) => {
                let cause = format!(
                    "It is the board after spin {}, so look at your count and your jump.\n",
                    shown.spins
                );
                Some(fault::verdict(board.line, claim.spins, cause, theirs, &claim.platform))
            }
            // The caption is well past the next spin, so any of those left out may be at fault.
            (Some(claim), None) if self.is_well_past_next(claim.spins) => {
                let cause = "A board after each spin would show which was the first to \
                             go wrong.\n";
                Some(fault::verdict(
                    board.line,
                    claim.spins,
                    cause.to_owned(),
                    theirs,
                    &claim.platform,
                ))
            }
            // A true board with no claim is right if it comes next, or after spins left out.
            (None, Some(_)) if is_next => None,
            (None, Some(shown)) if self.may_skip_to(&shown, board, is_last) => {
                self.skip_to(shown);
                None
            }
            _ => Some(self.blame_next_step(board, theirs, is_last)),
        }
    }

    /// Whether a true board that is not the next one comes of printing only some spins.
    fn may_skip_to(&self, moment: &Moment, board: &Board, is_last: bool) -> bool {
        let is_stuck = moment.platform == self.now.platform;
        // A log that has kept a steady pace is expected to keep it, until its last board.
        let may_leave_out = self.pace.is_none() || self.has_skipped || is_last;
        !is_stuck && (may_leave_out || self.has_a_later_number(board))
    }

    /// Blames the next step for a wrong board, if there is a sign that it is meant as that step.
    /// Otherwise the board is unplaced.
    fn blame_next_step(&self, board: &Board, theirs: &[u8], is_last: bool) -> PictureVerdict {
        let their_tilts = fault::tilts_that_give(&self.now.platform, theirs);
        let [tilted, spun] = [Pace::Tilt, Pace::Spin].map(|pace| self.now.after(pace));
        // The step that they meant: the log's pace so far, or else whichever fits the board best.
        let is_one_tilt = match (self.pace, &their_tilts) {
            (Some(pace), _) => pace == Pace::Tilt,
            (None, Some(tilts)) => tilts.len() == 1,
            (None, None) => tilted.cells_unlike(theirs) < spun.cells_unlike(theirs),
        };
        let (pace, ours) = if is_one_tilt { (Pace::Tilt, tilted) } else { (Pace::Spin, spun) };

        let next_spin = self.now.next_spin();
        let rocks = round_rocks(theirs);
        let has_few_wrong_cells = ROCKS_PER_WRONG_CELL * ours.cells_unlike(theirs) <= rocks;
        let is_close = their_tilts.is_some() || has_few_wrong_cells;
        let is_numbered_next = board.least_number().is_some_and(|number| number <= next_spin);
        // More boards follow, and no number says that this one jumps ahead.
        let is_in_a_series = !is_last && !self.has_a_later_number(board);
        let is_meant_as_next =
            self.pace.is_some() || is_close || is_numbered_next || is_in_a_series;
        if !is_meant_as_next {
            let advice = "No true spin that we tried gives it, and it does\n\
                          not show which went wrong. Print a board after each spin, \
                          from the first.";
            return PictureVerdict::Unplaced { line: board.line, advice: advice.to_owned() };
        }
        let expected = self.now.next_tilts(pace);
        let cause = fault::describe(expected, their_tilts.as_deref(), theirs, &ours.platform);
        fault::verdict(board.line, next_spin, cause, theirs, &ours.platform)
    }

    /// Whether the text above a board has numbers, all too high to be the next spin's.
    fn has_a_later_number(&self, board: &Board) -> bool {
        board.least_number().is_some_and(|number| self.is_well_past_next(number))
    }

    /// Whether `spin` is more than one past the next spin. A log's count may be out by one.
    fn is_well_past_next(&self, spin: u64) -> bool {
        spin.saturating_sub(1) > self.now.next_spin()
    }

    /// Moves on to the board, if it is one that could come next.
    fn take_next(&mut self, theirs: &[u8]) -> bool {
        let likelier_first = match self.pace {
            Some(Pace::Tilt) => [Pace::Tilt, Pace::Spin],
            _ => [Pace::Spin, Pace::Tilt],
        };
        for pace in likelier_first {
            if self.take(self.now.after(pace), theirs) {
                // One tilt north may be part 1, and so says nothing of what will follow.
                let may_be_part1 = self.now.spins == 0 && self.now.tilts == 1;
                self.pace = if may_be_part1 { None } else { Some(pace) };
                self.has_seen_tilts |= self.pace == Some(Pace::Tilt);
                return true;
            }
        }
        let is_same_again = self.now.cells_unlike(theirs) == 0;
        if is_same_again {
            self.repeats += 1;
            // A log that leaves out spins may land on one board of the cycle any number of times.
            return self.repeats <= MOST_REPEATS || self.has_skipped;
        }
        // It may be the start of a second run.
        let start = Moment::after_spins(0, self.solver.platform().clone());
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
        if moment.cells_unlike(theirs) > 0 {
            return false;
        }
        self.most_spins = self.most_spins.max(moment.spins);
        self.now = moment;
        self.repeats = 0;
        true
    }

    fn skip_to(&mut self, moment: Moment) {
        self.most_spins = self.most_spins.max(moment.spins);
        self.now = moment;
        self.pace = None;
        self.has_skipped = true;
    }

    /// The first whole spin that gives the board.
    fn find_spin(&mut self, theirs: &[u8]) -> Option<Moment> {
        let start = self.solver.platform();
        let platform = boards::platform(theirs, start.width())?;
        let spins_by_board = self.spins_by_board.get_or_insert_with(|| first_spins(start));
        let spins = *spins_by_board.get(&platform)?;
        Some(Moment::after_spins(spins, platform))
    }
}

/// Each board up to the first repeat, as far as memory allows, and the spin that gives it.
fn first_spins(start: &Platform) -> HashMap<Platform, u64> {
    let most_boards = CELLS_SEARCHED / (start.width() * start.height());
    let mut platform = start.clone();
    let mut spins_by_board = HashMap::new();
    while spins_by_board.len() <= most_boards && !spins_by_board.contains_key(&platform) {
        // Each spin so far has added one board.
        let spins = spins_by_board.len() as u64;
        spins_by_board.insert(platform.clone(), spins);
        platform.spin();
    }
    spins_by_board
}
