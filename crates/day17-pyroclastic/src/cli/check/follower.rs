//! Follows a log's towers, taking them to be drawn one way round.
//!
//! A tower with one rock out of place is only a *suspect*, since that rock may have been drawn on
//! its way down. The next tower tells.

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict, counted};

use super::drawings::Drawing;
use super::fault;
use super::locator::{FEWEST_ROWS_OF_A_TOP, Locator, Place};
use super::tower::{Fit, Orientation, ROCK_CELLS, Tower};
use super::truth::Truth;

/// A drawing with fewer rows may be anything, so it is passed over if it cannot be placed.
const FEWEST_ROWS_OF_A_TOWER: usize = 4;
/// After this many towers with no rock in the air, a log is taken to draw only rocks at rest.
const TOWERS_TO_RULE_OUT_FALLS: usize = 2;
/// A tower this many times lower than the one before it begins a new run.
const COLLAPSE: usize = 10;

/// What one tower comes to by itself.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Passes,
    Suspect,
    Wrong,
}

#[derive(Default)]
pub struct Follower {
    orientation: Orientation,
    locator: Locator,
    towers: usize,
    lines: usize,
    /// The most rocks that have been seen in their true places.
    pub rocks: u64,
    /// The same, in towers that were right.
    rocks_in_right_towers: u64,
    has_shown_a_rock_in_mid_air: bool,
    suspect: Option<(Tower, Fit)>,
    wrong: Option<(Tower, Fit)>,
    /// Whether the program has started again since the wrong tower, as it may for part 2.
    is_blame_final: bool,
    /// The first line of the tower before the one at hand, and its height.
    previous_line: usize,
    previous_height: usize,
    /// The line of the first tower that could not be placed.
    unplaced: Option<usize>,
}

impl Follower {
    pub fn new(orientation: Orientation) -> Self {
        Self { orientation, ..Self::default() }
    }

    /// Takes in the log's next drawing.
    pub fn see(&mut self, drawing: &Drawing, truth: &mut Truth) -> Result<()> {
        let readings = Tower::readings_of(drawing, self.orientation);
        if let Some(likeliest) = readings.first() {
            self.reconsider(likeliest, truth)?;
            self.previous_height = likeliest.height();
        }
        // Once a tower is wrong, later ones are only counted, unless they clear it.
        if self.wrong.is_none() {
            match self.locator.locate(readings, truth)? {
                Some((tower, place)) => self.judge(tower, place, truth)?,
                None if drawing.could_be_a_tower(FEWEST_ROWS_OF_A_TOWER) => {
                    self.note_unplaced(drawing.line);
                }
                // It is no tower, so it is not counted.
                None => return Ok(()),
            }
        }
        self.previous_line = drawing.line;
        self.towers += 1;
        self.lines += drawing.line_count();
        Ok(())
    }

    /// A `later` tower may clear the wrong one, or make the blame final.
    fn reconsider(&mut self, later: &Tower, truth: &mut Truth) -> Result<()> {
        let Some((wrong, wrong_fit)) = &self.wrong else { return Ok(()) };
        if self.is_blame_final {
            return Ok(());
        }
        let no_rows_hidden = 0;
        let later_fit = later.fit(no_rows_hidden, truth)?;
        // The wrong picture may have been only a top, and the very next one would show that.
        let is_the_very_next = wrong.line == self.previous_line;
        if is_the_very_next && was_only_a_top(wrong, *wrong_fit, later) {
            let line = wrong.line;
            self.wrong = None;
            self.note_unplaced(line);
        } else if self.has_started_again(wrong, *wrong_fit, later, later_fit) {
            self.is_blame_final = true;
        } else if has_come_right(*wrong_fit, later, later_fit, truth)? {
            self.wrong = None;
        }
        Ok(())
    }

    /// Whether a `later` tower is a new one, which says nothing of the `blamed` one. It has under
    /// half of that one's rocks or rows, or is far lower than the tower just before it.
    fn has_started_again(&self, blamed: &Tower, fit: Fit, later: &Tower, later_fit: Fit) -> bool {
        let lowest_in_this_run = (blamed.height() / 2).max(self.previous_height / COLLAPSE);
        2 * later_fit.rocks < fit.rocks || later.height() < lowest_in_this_run
    }

    /// Judges a tower at the `place` found for it, and with it any suspect before it.
    fn judge(&mut self, tower: Tower, place: Place, truth: &mut Truth) -> Result<()> {
        let finding = self.classify(&tower, place, truth)?;
        // A place that was found by searching is only a guess. If the tower is wrong there, the
        // guess may be at fault, so no rock is blamed. The same goes for several towers that could
        // not be parted.
        if finding == Finding::Wrong && (!place.is_traced_from_floor || tower.is_run_on()) {
            self.note_unplaced(tower.line);
            return Ok(());
        }
        let fit = place.fit;
        self.rocks = self.rocks.max(fit.rocks);
        if let Some((suspect, suspect_fit)) = self.suspect.take()
            && confirms_suspect(suspect_fit, fit, finding)
        {
            self.wrong = Some((suspect, suspect_fit));
            return Ok(());
        }
        match finding {
            Finding::Passes => {
                self.rocks_in_right_towers = self.rocks_in_right_towers.max(fit.rocks);
            }
            Finding::Suspect => self.suspect = Some((tower, fit)),
            Finding::Wrong => self.wrong = Some((tower, fit)),
        }
        Ok(())
    }

    /// Goes by the cells that are left over. One spare rock may be falling, but more cannot be.
    fn classify(&mut self, tower: &Tower, place: Place, truth: &mut Truth) -> Result<Finding> {
        if place.fit.cells_left_over == 0 {
            return Ok(Finding::Passes);
        }
        if place.fit.cells_left_over > ROCK_CELLS {
            return Ok(Finding::Wrong);
        }
        let mut is_falling = false;
        if tower.has_a_rock_in_mid_air(place.fit, truth)? {
            // Ask before noting this one: only an earlier rock shows that the log draws falls.
            is_falling = self.may_draw_falls();
            self.has_shown_a_rock_in_mid_air = true;
        }
        // A tower whose place is only a guess gets the benefit of the doubt.
        Ok(if is_falling || !place.is_traced_from_floor {
            Finding::Passes
        } else {
            Finding::Suspect
        })
    }

    /// After some towers with every rock at rest, the first rock in mid-air is taken to have
    /// stopped there. A second shows that the log draws falls after all.
    fn may_draw_falls(&self) -> bool {
        self.has_shown_a_rock_in_mid_air || self.towers < TOWERS_TO_RULE_OUT_FALLS
    }

    /// Notes a tower that cannot be placed. If there was a suspect, this confirms it.
    fn note_unplaced(&mut self, line: usize) {
        if self.suspect.is_some() {
            self.wrong = self.suspect.take();
        }
        self.unplaced.get_or_insert(line);
        self.locator.lose_track();
    }

    pub fn finish(self, truth: &mut Truth) -> Result<Option<PictureCheck>> {
        if self.towers == 0 {
            return Ok(None);
        }
        let reading = self.describe_reading();
        let verdict = if let Some((tower, fit)) = self.wrong.or(self.suspect) {
            fault::verdict(&tower, fit, self.rocks_in_right_towers, truth)?
        } else if let Some(line) = self.unplaced {
            let advice = "It is not a true tower or the top of one, and it does\n\
                          not show which rock went wrong. Print the whole tower, \
                          with its floor and a blank line.";
            PictureVerdict::Unplaced { line, advice: advice.to_owned() }
        } else {
            PictureVerdict::Agrees { steps: self.rocks }
        };
        Ok(Some(PictureCheck { reading, lines: self.lines, verdict }))
    }

    fn describe_reading(&self) -> String {
        let mut reading = counted(self.towers, "tower");
        if self.orientation.is_upside_down {
            reading += ", floor first";
        }
        if self.orientation.is_mirrored {
            reading += ", from right to left";
        }
        if self.has_shown_a_rock_in_mid_air {
            reading += ", taking a rock in mid-air to be falling";
        }
        reading
    }
}

/// A whole tower keeps its lower rows in the `next` picture. If the `blamed` one did not, it was
/// only a top.
fn was_only_a_top(blamed: &Tower, fit: Fit, next: &Tower) -> bool {
    let could_both_be_tops = blamed.height().min(next.height()) >= FEWEST_ROWS_OF_A_TOP;
    let may_fit_by_chance = fit.rocks <= 1;
    could_both_be_tops && may_fit_by_chance && !next.has_grown_from(blamed)
}

/// Whether a `later` tower is right, and goes past the rock that was `blamed`. A wrong tower never
/// comes right again, so the earlier one was then only drawn oddly.
fn has_come_right(blamed: Fit, later: &Tower, later_fit: Fit, truth: &mut Truth) -> Result<bool> {
    let rocks_with_the_blamed_one = blamed.rocks + 1;
    Ok(later_fit.rocks > rocks_with_the_blamed_one && later.is_true_at(later_fit, truth)?)
}

/// Whether the `next` tower shows that a `suspect`'s spare rock had stopped, and was not falling.
fn confirms_suspect(suspect: Fit, next: Fit, next_finding: Finding) -> bool {
    match next_finding {
        // With fewer rocks the program has started again, so the suspect was its final tower.
        Finding::Passes => next.rocks < suspect.rocks,
        // Another rock is now spare, so the first was never seen to reach its place.
        Finding::Suspect => next.rocks != suspect.rocks,
        // More rocks have landed with it still out of place.
        Finding::Wrong => true,
    }
}
