//! Follows a log's boards. Each may be one tilt on, one spin on, the same again, the start of a
//! second run, or some later spin. Any other is wrong.

use std::collections::HashMap;

use puzzle_cli::PictureVerdict;

use super::boards::{self, Board, round_rocks};
use super::captions::Captions;
use super::fault;
use super::moment::{Moment, Pace};
use crate::{Direction, Platform, Solver};

/// A board may be printed this many times over, as after one step and before the next. Any more,
/// and the program is stuck.
const MOST_REPEATS: usize = 2;
/// A wrong board is close to the true one if it has this many rocks for each cell that differs.
const ROCKS_PER_WRONG_CELL: usize = 4;
/// The cells of all the spins that a board is looked for among.
const CELLS_SEARCHED: usize = 1 << 26;

pub struct Follower<'a> {
    solver: &'a mut Solver,
    /// The verdict on the first board that is not right.
    pub fault: Option<PictureVerdict>,
    /// Whether a second run has begun since then, so that no later board can clear it.
    is_fault_final: bool,
    /// What the latest right board showed.
    now: Moment,
    /// How the log got there, if it was by one step. Only then is the next step to be expected.
    pace: Option<Pace>,
    /// How many times the latest board has been printed again.
    repeats: usize,
    captions: Captions,
    pub has_seen_tilts: bool,
    /// Whether the log has left out some spins.
    has_skipped: bool,
    pub most_spins: u64,
    /// The first spin that gives each board. It is filled in when it is first needed.
    spins_by_board: Option<HashMap<Platform, u64>>,
}

impl<'a> Follower<'a> {
    pub fn new(solver: &'a mut Solver) -> Self {
        Self {
            now: Moment::after_spins(0, solver.platform().clone()),
            solver,
            fault: None,
            is_fault_final: false,
            pace: None,
            repeats: 0,
            captions: Captions::default(),
            has_seen_tilts: false,
            has_skipped: false,
            most_spins: 0,
            spins_by_board: None,
        }
    }

    pub fn see(&mut self, board: &Board, is_last: bool) {
        match (&self.fault, &board.symbols) {
            (None, Some(theirs)) => self.fault = self.accept_or_blame(board, theirs, is_last),
            (None, None) => {
                let advice = "Its cubes are not where this input's are.".to_owned();
                self.fault = Some(PictureVerdict::Unplaced { line: board.first_line, advice });
            }
            (Some(_), Some(theirs)) if !self.is_fault_final => self.reconsider(theirs),
            (Some(_), _) => {}
        }
    }

    /// Clears the fault if `theirs` is the next tilt after all. The boards since the last right one
    /// then only showed rocks that were still rolling.
    fn reconsider(&mut self, theirs: &[u8]) {
        let next_tilt = self.now.after(Pace::Tilt);
        if next_tilt.is(theirs) {
            self.move_to(next_tilt);
            self.fault = None;
        } else if self.start().is(theirs) {
            self.is_fault_final = true;
        }
    }

    /// Moves on to a board if it is right. Otherwise gives the verdict on it.
    fn accept_or_blame(
        &mut self,
        board: &Board,
        theirs: &[u8],
        is_last: bool,
    ) -> Option<PictureVerdict> {
        // Each of these makes `theirs` the latest board, if it can follow the one before.
        let is_accepted =
            self.accept_step(theirs) || self.accept_repeat(theirs) || self.accept_restart(theirs);
        match self.caption_claim(board, theirs, is_accepted) {
            // Even a board that follows on is wrong, if its caption says that it is another.
            Some(claim) if !claim.is(theirs) => {
                Some(self.blame_claim(board, theirs, &claim, is_last))
            }
            Some(claim) => {
                // On the cycle, a caption may name a much later spin that has the same board.
                self.most_spins = self.most_spins.max(claim.spins);
                if !is_accepted {
                    self.skip_to(claim);
                }
                None
            }
            None if is_accepted || self.accept_skip(board, theirs, is_last) => None,
            None => Some(self.blame_next_step(board, theirs, is_last)),
        }
    }

    /// The true board of the spin that a caption names. A log of tilts may number those instead, so
    /// its captions claim nothing.
    fn caption_claim(&mut self, board: &Board, theirs: &[u8], is_accepted: bool) -> Option<Moment> {
        if self.has_seen_tilts {
            return None;
        }
        let had_a_number = self.captions.has_had_a_number();
        let claim = self.captions.claim(board.caption, theirs, &self.now, self.solver);
        // One tilt north may be part 1. If that board comes again under a new number, their spin
        // only tilts north, so the caption counts.
        let is_one_tilt = is_accepted && self.now.tilts > 0;
        let is_given_as_a_spin = self.repeats > 0 && had_a_number;
        if is_one_tilt && !is_given_as_a_spin { None } else { claim }
    }

    /// Moves on to `theirs`, if it is one tilt or one spin on.
    fn accept_step(&mut self, theirs: &[u8]) -> bool {
        let likelier_first = match self.pace {
            Some(Pace::Tilt) => [Pace::Tilt, Pace::Spin],
            _ => [Pace::Spin, Pace::Tilt],
        };
        for pace in likelier_first {
            let next = self.now.after(pace);
            if next.is(theirs) {
                // One tilt north may be part 1, and so says nothing of what will follow.
                let may_be_part1 = next.spins == 0 && next.tilts == 1;
                self.pace = if may_be_part1 { None } else { Some(pace) };
                self.has_seen_tilts |= self.pace == Some(Pace::Tilt);
                self.move_to(next);
                return true;
            }
        }
        false
    }

    /// Counts `theirs` as the latest board again, if it is that and has not come too often.
    fn accept_repeat(&mut self, theirs: &[u8]) -> bool {
        // A log that leaves out spins may land on one board of the cycle any number of times.
        let may_repeat = self.repeats < MOST_REPEATS || self.has_skipped;
        let is_a_repeat = may_repeat && self.now.is(theirs);
        if is_a_repeat {
            self.repeats += 1;
        }
        is_a_repeat
    }

    /// Goes back to `theirs`, if a second run could begin with it.
    fn accept_restart(&mut self, theirs: &[u8]) -> bool {
        // The same board again is a repeat or a stuck program, and not a new run.
        if self.now.is(theirs) {
            return false;
        }
        let start = self.start();
        for first_board in [start.after(Pace::Tilt), start.after(Pace::Spin), start] {
            if first_board.is(theirs) {
                self.pace = None;
                self.move_to(first_board);
                return true;
            }
        }
        false
    }

    /// Moves on to `theirs`, if it is some other true spin and the log may have left out the rest.
    fn accept_skip(&mut self, board: &Board, theirs: &[u8], is_last: bool) -> bool {
        let is_unchanged = self.now.is(theirs);
        if is_unchanged || !self.may_leave_out_spins(board, is_last) {
            return false;
        }
        let Some(moment) = self.find_spin(theirs) else { return false };
        self.skip_to(moment);
        true
    }

    /// A log that has gone step by step so far is expected to go on so. But its last board may be
    /// the final answer's, and a board may have a number that says it comes later.
    fn may_leave_out_spins(&self, board: &Board, is_last: bool) -> bool {
        let has_gone_step_by_step = self.pace.is_some() && !self.has_skipped;
        !has_gone_step_by_step || is_last || self.has_a_later_number(board)
    }

    /// Explains a board that is not the one that its caption claims.
    fn blame_claim(
        &mut self,
        board: &Board,
        theirs: &[u8],
        claim: &Moment,
        is_last: bool,
    ) -> PictureVerdict {
        // The latest board is tried first, since a search gives only the earliest spin that has it.
        let is_the_latest_spin = self.now.tilts == 0 && self.now.is(theirs);
        let moment_shown =
            if is_the_latest_spin { Some(self.now.clone()) } else { self.find_spin(theirs) };
        let cause = match moment_shown {
            Some(Moment { spins, .. }) => {
                format!(
                    "It is the board after spin {spins}, so look at your count and your jump.\n"
                )
            }
            None if self.is_well_past_next(claim.spins) => {
                "A board after each spin would show which was the first to go wrong.\n".to_owned()
            }
            // The caption is for about the next step, so the wrong tilt can be named.
            None => return self.blame_next_step(board, theirs, is_last),
        };
        fault::verdict(board.first_line, claim.spins, cause, theirs, &claim.platform)
    }

    /// Blames the next step for a wrong board, if there is a sign that it is meant as that step.
    /// Otherwise the board is unplaced.
    fn blame_next_step(&self, board: &Board, theirs: &[u8], is_last: bool) -> PictureVerdict {
        let their_tilts = fault::tilts_that_give(&self.now.platform, theirs);
        let pace = self.likely_pace(theirs, their_tilts.as_deref());
        let ours = self.now.after(pace);
        let is_close = ours.cells_unlike(theirs) <= round_rocks(theirs) / ROCKS_PER_WRONG_CELL;
        let looks_next = is_close || their_tilts.is_some();
        if !looks_next && !self.log_implies_next_step(board, is_last) {
            let advice = "No true spin that we tried gives it, and it does\n\
                          not show which went wrong. Print a board after each spin, \
                          from the first.";
            return PictureVerdict::Unplaced { line: board.first_line, advice: advice.to_owned() };
        }
        let expected = self.now.next_tilts(pace);
        let cause = fault::describe(expected, their_tilts.as_deref(), theirs, &ours.platform);
        fault::verdict(board.first_line, self.now.next_spin(), cause, theirs, &ours.platform)
    }

    /// The step that a wrong board is for: the log's pace so far, or else whichever fits it best.
    fn likely_pace(&self, theirs: &[u8], their_tilts: Option<&[Direction]>) -> Pace {
        if let Some(pace) = self.pace {
            return pace;
        }
        let cells_unlike = |pace| self.now.after(pace).cells_unlike(theirs);
        let is_one_tilt = match their_tilts {
            Some(tilts) => tilts.len() == 1,
            None => cells_unlike(Pace::Tilt) < cells_unlike(Pace::Spin),
        };
        if is_one_tilt { Pace::Tilt } else { Pace::Spin }
    }

    /// Whether the log's pace, or a board's number, says that the board is the next step.
    fn log_implies_next_step(&self, board: &Board, is_last: bool) -> bool {
        if self.pace.is_some() {
            return true;
        }
        if board.least_number().is_some_and(|number| number <= self.now.next_spin()) {
            return true;
        }
        // If more boards follow, this is the first of a series, unless its number is a later one.
        let do_more_follow = !is_last;
        do_more_follow && !self.has_a_later_number(board)
    }

    /// Whether the text above a board has numbers, all too high to be the next spin's.
    fn has_a_later_number(&self, board: &Board) -> bool {
        board.least_number().is_some_and(|number| self.is_well_past_next(number))
    }

    /// Whether `spin` is more than one past the next spin. A log's count may be out by one.
    fn is_well_past_next(&self, spin: u64) -> bool {
        spin.saturating_sub(1) > self.now.next_spin()
    }

    fn start(&self) -> Moment {
        Moment::after_spins(0, self.solver.platform().clone())
    }

    fn move_to(&mut self, moment: Moment) {
        self.most_spins = self.most_spins.max(moment.spins);
        self.now = moment;
        self.repeats = 0;
    }

    fn skip_to(&mut self, moment: Moment) {
        self.move_to(moment);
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
    let most_spins = CELLS_SEARCHED / (start.width() * start.height());
    let mut platform = start.clone();
    let mut spins_by_board = HashMap::new();
    for spins in 0..=most_spins as u64 {
        if spins_by_board.contains_key(&platform) {
            break;
        }
        spins_by_board.insert(platform.clone(), spins);
        platform.spin();
    }
    spins_by_board
}
