//! Checks the towers in a user's log, and names the first misplaced rock.
//!
//! [`drawings`] finds the pictures, and [`tower`] lays one over the truth. This file follows them
//! through the log, to tell a whole tower from the top of one, and a falling rock from a wrong one.

mod drawings;
mod tower;

use anyhow::Result;
use puzzle_cli::{PictureCheck, PictureVerdict};

use self::drawings::Drawing;
use self::tower::{Fit, Orientation, ROCK_CELLS, Tower, Truth};
use crate::Solver;

/// A picture with fewer rows may be anything, and may match anywhere.
const FEWEST_ROWS_OF_A_TOWER: usize = 4;
const FEWEST_ROWS_OF_A_TOP: usize = 8;
/// How many rows a top may be above the one before it, and still be followed from that.
const FURTHEST_RISE: usize = 32;
/// So many rocks in their true places are not chance.
const TELLING_ROCKS: u64 = 5;
/// How far up the true tower a top is looked for, and how many rows in all a log may use so.
const ROWS_SEARCHED: usize = 1 << 14;
const SEARCH_BUDGET: usize = 1 << 20;

pub fn towers(solver: &mut Solver, log: &str) -> Result<Option<PictureCheck>> {
    let mut truth = Truth::new(solver);
    let mut followers = [(false, false), (true, false), (false, true), (true, true)].map(
        |(is_upside_down, is_mirrored)| Follower::new(Orientation { is_upside_down, is_mirrored }),
    );
    for drawing in drawings::find(log) {
        for follower in &mut followers {
            follower.see(&drawing, &mut truth)?;
        }
    }

    // The first rock or two may fit by chance when a wrong tower is turned round.
    let [mut best, others @ ..] = followers;
    for other in others {
        let fewest = if other.orientation.is_mirrored { TELLING_ROCKS } else { 2 };
        if other.rocks > best.rocks && other.rocks >= fewest {
            best = other;
        }
    }
    best.finish(&mut truth)
}

#[derive(Clone, Copy)]
struct Place {
    fit: Fit,
    /// Whether the tower has been followed here from the floor. Only then can a rock be blamed.
    is_certain: bool,
}

impl Place {
    fn is_better_than(self, other: Option<Self>) -> bool {
        other.is_none_or(|other| self.fit.cells_left_over < other.fit.cells_left_over)
    }
}

/// The ways in which the top of a tower carries on from the top that was printed before it.
fn overlaps(tower: &Tower, latest: Fit, truth: &mut Truth) -> Result<Vec<Fit>> {
    let height = truth.height_after(latest.rocks)?;
    let least_overlap = FEWEST_ROWS_OF_A_TOWER.max(tower.height() / 2);
    // A top of a fixed size moves up a few rows with a new rock, and down as that falls.
    let lowest = latest.hidden.saturating_sub(FEWEST_ROWS_OF_A_TOP).max(1);
    let highest = height.saturating_sub(least_overlap).min(latest.hidden + FURTHEST_RISE);
    let mut fits = Vec::new();
    for hidden in lowest..=highest {
        fits.push(tower.fit(hidden, truth)?);
    }
    fits.retain(|fit| fit.rocks + 1 >= latest.rocks);
    Ok(fits)
}

/// Follows a log's towers, taking them to be drawn one way round.
struct Follower {
    orientation: Orientation,
    towers: usize,
    lines: usize,
    /// The most rocks that have been seen in their true places.
    rocks: u64,
    latest: Option<Place>,
    latest_line: usize,
    /// A tower with one rock out of place, which may only have been falling past.
    suspect: Option<(Tower, Fit)>,
    wrong: Option<(Tower, Fit)>,
    /// Whether some tower has been only a top, or may have been.
    has_shown_a_top: bool,
    /// Whether no later tower can clear the wrong one.
    is_final: bool,
    /// The line of the first tower that could not be placed.
    unplaced: Option<usize>,
    search_budget: usize,
}

impl Follower {
    fn new(orientation: Orientation) -> Self {
        Self {
            orientation,
            towers: 0,
            lines: 0,
            rocks: 0,
            latest: None,
            latest_line: 0,
            suspect: None,
            wrong: None,
            is_final: false,
            has_shown_a_top: false,
            unplaced: None,
            search_budget: SEARCH_BUDGET,
        }
    }

    fn see(&mut self, drawing: &Drawing, truth: &mut Truth) -> Result<()> {
        let towers = Tower::from(drawing, self.orientation);
        self.reconsider(&towers, truth)?;
        if self.wrong.is_none() {
            let mut best: Option<(Tower, Place)> = None;
            for tower in towers {
                if let Some(place) = self.place(&tower, truth)?
                    && place.is_better_than(best.as_ref().map(|&(_, best)| best))
                {
                    best = Some((tower, place));
                }
            }
            match best {
                Some((tower, place)) => self.judge(tower, place, truth)?,
                None if drawing.could_be_a_tower(FEWEST_ROWS_OF_A_TOWER) => self.lose(drawing.line),
                None => return Ok(()),
            }
        }
        self.latest_line = drawing.line;
        self.towers += 1;
        self.lines += drawing.rows.len() + usize::from(drawing.floors[1]);
        Ok(())
    }

    /// Takes back the blame, if a later tower of the same run shows that it was a misreading.
    fn reconsider(&mut self, towers: &[Tower], truth: &mut Truth) -> Result<()> {
        let (Some((wrong, fit)), Some(later)) = (&self.wrong, towers.first()) else {
            return Ok(());
        };
        if self.is_final {
            return Ok(());
        }
        let are_large = wrong.height().min(later.height()) >= FEWEST_ROWS_OF_A_TOP;
        let is_next = wrong.line == self.latest_line;
        if is_next && are_large && fit.rocks < TELLING_ROCKS && !later.has_grown_from(wrong) {
            // They are tops, and the first only looked like a whole tower.
            self.lose(wrong.line);
            return Ok(());
        }
        let whole = later.fit(0, truth)?;
        // A second run says nothing about the first.
        self.is_final = 2 * whole.rocks < fit.rocks || later.height() < wrong.height() / 2;
        let is_right = whole.cells_left_over <= ROCK_CELLS && !later.is_at_rest(whole, truth)?;
        // A wrong tower never comes right again, so that one was only drawn oddly.
        if is_right && whole.rocks > fit.rocks + 1 && !self.is_final {
            self.wrong = None;
        }
        Ok(())
    }

    /// Where a tower belongs: on the floor, just above the one before it, or anywhere that it fits.
    fn place(&mut self, tower: &Tower, truth: &mut Truth) -> Result<Option<Place>> {
        let whole = tower.fit(0, truth)?;
        let is_large = tower.height() >= FEWEST_ROWS_OF_A_TOP;
        if whole.cells_left_over > 0 && is_large && tower.is_a_base(whole, truth)? {
            return Ok(Some(Place { fit: Fit { cells_left_over: 0, ..whole }, is_certain: true }));
        }
        let goes_on = self.latest.is_some_and(|latest| whole.rocks >= latest.fit.rocks.max(1));
        let mut best = None;
        let is_whole = match self.has_shown_a_top {
            true => whole.rocks >= TELLING_ROCKS || whole.cells_left_over == 0,
            false => tower.stands_on_the_floor(whole.rocks),
        };
        if goes_on || is_whole {
            best = Some(Place { fit: whole, is_certain: true });
        }
        if let Some(latest) = self.latest
            && !(best.is_some() && whole.cells_left_over == 0)
            && (!goes_on || whole.cells_left_over > ROCK_CELLS)
        {
            for fit in overlaps(tower, latest.fit, truth)? {
                let place = Place { fit, ..latest };
                if place.is_better_than(best) {
                    best = Some(place);
                }
            }
        }

        // A small tower that is wrong may be some true top by chance, so that is tried last.
        let is_close = best.is_some_and(|best| best.fit.cells_left_over <= ROCK_CELLS);
        let is_surely_whole = whole.rocks >= if goes_on { 2 } else { TELLING_ROCKS };
        if is_close || is_surely_whole || !is_large {
            return Ok(best);
        }
        Ok(match self.search(tower, truth)? {
            Some(fit) if best.is_none() || fit.cells_left_over == 0 => {
                Some(Place { fit, is_certain: false })
            }
            _ => best,
        })
    }

    /// Looks for a moment at which the tower is the top of the true one.
    fn search(&mut self, tower: &Tower, truth: &mut Truth) -> Result<Option<Fit>> {
        let from = self.latest.map_or(0, |latest| latest.fit.hidden);
        let places = (from..from + ROWS_SEARCHED).chain(0..from.min(ROWS_SEARCHED));
        for hidden in places.take(self.search_budget) {
            self.search_budget -= 1;
            let fit = tower.fit(hidden, truth)?;
            let is_falling = fit.cells_left_over <= ROCK_CELLS
                && fit.rocks_in_view >= TELLING_ROCKS
                && !tower.is_at_rest(fit, truth)?;
            if fit.cells_left_over == 0 || is_falling {
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }

    fn judge(&mut self, tower: Tower, place: Place, truth: &mut Truth) -> Result<()> {
        let Place { fit, is_certain } = place;
        let is_wrong = fit.cells_left_over > ROCK_CELLS;
        if is_wrong && !is_certain {
            self.lose(tower.line);
            return Ok(());
        }
        (self.latest, self.rocks) = (Some(place), self.rocks.max(fit.rocks));
        self.has_shown_a_top |= fit.hidden > 0;

        // A rock that was only falling past is next seen further on its way, or in its true place.
        let has_one_rock_over = (1..=ROCK_CELLS).contains(&fit.cells_left_over);
        let is_suspect = has_one_rock_over && is_certain && tower.is_at_rest(fit, truth)?;
        if let Some((earlier, its_fit)) = self.suspect.take()
            && (is_wrong || fit.rocks < its_fit.rocks || is_suspect && fit.rocks > its_fit.rocks)
        {
            self.wrong = Some((earlier, its_fit));
        } else if is_wrong {
            self.wrong = Some((tower, fit));
        } else if is_suspect {
            self.suspect = Some((tower, fit));
        }
        Ok(())
    }

    /// Notes a tower that cannot be placed. If a rock was under suspicion, this confirms it.
    fn lose(&mut self, line: usize) {
        self.wrong = self.suspect.take();
        self.unplaced.get_or_insert(line);
        (self.latest, self.has_shown_a_top) = (None, true);
    }

    fn finish(self, truth: &mut Truth) -> Result<Option<PictureCheck>> {
        if self.towers == 0 {
            return Ok(None);
        }
        let verdict = if let Some((tower, fit)) = self.wrong.or(self.suspect) {
            let steps = fit.rocks + 1;
            let fault = format!(
                "Rock {steps} is the first that is misplaced. It belongs at @, and you have + in place of -:"
            );
            let pictures = tower.beside_the_truth(fit, truth)?;
            PictureVerdict::Differs { steps, line: tower.line, fault, pictures }
        } else if let Some(line) = self.unplaced {
            let advice = "It is not a true tower or the top of one, and it does\n\
                          not show which rock went wrong. Print the whole tower, with its floor.";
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
        Ok(Some(PictureCheck { reading, lines: self.lines, verdict }))
    }
}
