//! Checks the towers in a user's log, and names the first misplaced rock.
//!
//! [`drawings`] finds the pictures, [`tower`] lays one over the truth, and [`locator`] says where.
//! This file follows them through the log, to tell a falling rock from a misplaced one.

mod drawings;
mod locator;
mod tower;

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict};

use self::drawings::Drawing;
use self::locator::{FEWEST_ROWS_OF_A_TOP, Locator, Place};
use self::tower::{Fit, Orientation, ROCK_CELLS, Tower, Truth};
use crate::Solver;

/// A drawing with fewer rows may be anything, so it is passed over if it cannot be placed.
const FEWEST_ROWS_OF_A_TOWER: usize = 4;
/// The rocks that must fit before a tower is taken to be drawn upside down.
const ROCKS_TO_TURN_OVER: u64 = 2;
/// The rocks that settle which way round it is. A mirror image needs them all, because a program
/// that swaps the jets builds one for a while.
const ROCKS_TO_SETTLE: u64 = 12;
/// After this many towers with no rock in the air, a log is taken to draw only rocks at rest.
const TOWERS_TO_RULE_OUT_FALLS: usize = 2;

pub fn check_towers(solver: &mut Solver, log: &str) -> Result<Option<PictureCheck>> {
    let mut truth = Truth::new(solver);
    let mut followers =
        Orientation::ALL.map(|orientation| Follower { orientation, ..Follower::default() });
    // Air is drawn above a tower, so if it always comes last, the floor comes first.
    let mut is_air_always_last = true;
    for drawing in drawings::find(log) {
        is_air_always_last &= drawing.ends_in_air();
        // Once the puzzle's own way round is settled, the others would only search in vain.
        // It is the first of `Orientation::ALL`.
        let ways = if followers[0].is_settled() { 1 } else { followers.len() };
        for follower in &mut followers[..ways] {
            follower.see(&drawing, &mut truth)?;
        }
    }

    // The likeliest way round stands unless another does credibly better.
    if is_air_always_last {
        followers.swap(0, 1);
    }
    let [mut best, others @ ..] = followers;
    for other in others {
        let is_credible = if other.orientation.is_mirrored {
            other.is_settled()
        } else {
            other.rocks >= ROCKS_TO_TURN_OVER
        };
        if is_credible && other.rocks > best.rocks && !best.is_settled() {
            best = other;
        }
    }
    best.finish(&mut truth)
}

/// Follows a log's towers, taking them to be drawn one way round.
#[derive(Default)]
struct Follower {
    orientation: Orientation,
    towers: usize,
    lines: usize,
    /// The most rocks that have been seen in their true places.
    rocks: u64,
    /// The same, in towers with no rock out of place.
    rocks_seen_right: u64,
    locator: Locator,
    /// The first line of the latest drawing that was counted as a tower.
    latest_line: usize,
    /// A tower with one rock out of place, which may only have been falling past.
    suspect: Option<(Tower, Fit)>,
    wrong: Option<(Tower, Fit)>,
    has_shown_a_fall: bool,
    /// Whether no later tower can clear the wrong one.
    is_final: bool,
    /// The line of the first tower that could not be placed.
    unplaced: Option<usize>,
}

impl Follower {
    /// Whether so many rocks fit that the towers must be drawn this way round.
    fn is_settled(&self) -> bool {
        self.rocks >= ROCKS_TO_SETTLE
    }

    fn see(&mut self, drawing: &Drawing, truth: &mut Truth) -> Result<()> {
        let towers = Tower::from(drawing, self.orientation);
        self.reconsider(&towers, truth)?;
        if self.wrong.is_none() {
            match self.locator.locate(towers, truth)? {
                Some((tower, place)) => self.judge(tower, place, truth)?,
                None if drawing.could_be_a_tower(FEWEST_ROWS_OF_A_TOWER) => self.lose(drawing.line),
                // It is no tower, so it is not counted.
                None => return Ok(()),
            }
        }
        self.latest_line = drawing.line;
        self.towers += 1;
        let [_, has_floor_after] = drawing.floors;
        self.lines += drawing.rows.len() + usize::from(has_floor_after);
        Ok(())
    }

    /// Takes back the blame, if a later tower of the same run shows that it was a misreading.
    fn reconsider(&mut self, towers: &[Tower], truth: &mut Truth) -> Result<()> {
        let (Some((wrong, wrong_fit)), Some(later)) = (&self.wrong, towers.first()) else {
            return Ok(());
        };
        if self.is_final {
            return Ok(());
        }
        let are_large = wrong.height().min(later.height()) >= FEWEST_ROWS_OF_A_TOP;
        let follows_directly = wrong.line == self.latest_line;
        let may_fit_by_chance = wrong_fit.rocks <= 1;
        if follows_directly && are_large && may_fit_by_chance && !later.has_grown_from(wrong) {
            // They are tops, and the first only looked like a whole tower.
            let line = wrong.line;
            self.wrong = None;
            self.lose(line);
            return Ok(());
        }
        let whole = later.fit(0, truth)?;
        // A tower with under half the rocks or rows is of a second run, which says nothing about
        // the first.
        let is_a_new_run = 2 * whole.rocks < wrong_fit.rocks || later.height() < wrong.height() / 2;
        self.is_final = is_a_new_run;
        // It may have one rock more than the truth, if that is still falling.
        let is_right = whole.cells_left_over == 0 || later.has_a_falling_rock(whole, truth)?;
        let is_past_the_wrong_rock = whole.rocks > wrong_fit.rocks + 1;
        if is_right && is_past_the_wrong_rock && !is_a_new_run {
            // A wrong tower never comes right again, so the blamed one was only drawn oddly.
            self.wrong = None;
        }
        Ok(())
    }

    /// Takes a tower that has been placed to be right, wrong, or under suspicion.
    fn judge(&mut self, tower: Tower, place: Place, truth: &mut Truth) -> Result<()> {
        let Place { fit, is_certain } = place;
        // One spare rock may be falling, but more cannot be.
        let is_wrong = fit.cells_left_over > ROCK_CELLS;
        if is_wrong && !is_certain {
            // The place may be what is wrong, so no rock is blamed.
            self.lose(tower.line);
            return Ok(());
        }
        self.rocks = self.rocks.max(fit.rocks);

        let has_one_rock_over = (1..=ROCK_CELLS).contains(&fit.cells_left_over);
        let is_in_the_air = tower.has_a_falling_rock(fit, truth)?;
        // In a log that has drawn only rocks at rest, one in the air has stopped there.
        let may_draw_falls = self.has_shown_a_fall || self.towers < TOWERS_TO_RULE_OUT_FALLS;
        let is_falling = is_in_the_air && may_draw_falls;
        let is_suspect = has_one_rock_over && is_certain && !is_falling;
        self.has_shown_a_fall |= is_in_the_air;

        // A rock that was only falling past is next seen further on its way, or in its true place.
        // Anything else means that it had come to rest.
        if let Some((earlier, earlier_fit)) = self.suspect.take() {
            let is_a_new_run = fit.rocks < earlier_fit.rocks;
            let is_another_rock = is_suspect && fit.rocks > earlier_fit.rocks;
            if is_wrong || is_a_new_run || is_another_rock {
                self.wrong = Some((earlier, earlier_fit));
                return Ok(());
            }
        }
        if is_wrong {
            self.wrong = Some((tower, fit));
        } else if is_suspect {
            self.suspect = Some((tower, fit));
        } else {
            self.rocks_seen_right = self.rocks_seen_right.max(fit.rocks);
        }
        Ok(())
    }

    /// Notes a tower that cannot be placed. If a rock was under suspicion, this confirms it.
    fn lose(&mut self, line: usize) {
        if self.suspect.is_some() {
            self.wrong = self.suspect.take();
        }
        self.unplaced.get_or_insert(line);
        self.locator.lose_track();
    }

    fn finish(self, truth: &mut Truth) -> Result<Option<PictureCheck>> {
        if self.towers == 0 {
            return Ok(None);
        }
        let verdict = if let Some((tower, fit)) = self.wrong.or(self.suspect) {
            // The rock after those that fit, counting from 1.
            let steps = fit.rocks + 1;
            let mut fault = String::new();
            if self.rocks_seen_right < fit.rocks {
                fault += "(One rock can hide another's mistake. A tower after each rock rules that out.)\n";
            }
            fault += &format!(
                "Rock {steps} is the first that is misplaced. It belongs at @, \
                 and you have + in place of -:"
            );
            let pictures = tower.beside_the_truth(fit, truth)?;
            PictureVerdict::Differs { steps, line: tower.line, fault, pictures }
        } else if let Some(line) = self.unplaced {
            let advice = "It is not a true tower or the top of one, and it does\n\
                          not show which rock went wrong. Print the whole tower, \
                          with its floor.";
            PictureVerdict::Unplaced { line, advice: advice.to_owned() }
        } else {
            PictureVerdict::Agrees { steps: self.rocks }
        };

        let mut reading =
            format!("{} tower{}", self.towers, if self.towers == 1 { "" } else { "s" });
        if self.orientation.is_upside_down {
            reading += ", floor first";
        }
        if self.orientation.is_mirrored {
            reading += ", from right to left";
        }
        if self.has_shown_a_fall {
            reading += ", taking a rock in mid-air to be falling";
        }
        Ok(Some(PictureCheck { reading, lines: self.lines, verdict }))
    }
}
