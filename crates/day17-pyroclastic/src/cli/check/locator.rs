//! Tells where in the true tower a picture belongs. People print the whole tower, or only its top.

use anyhow::Result;

use super::tower::{Fit, ROCK_CELLS, Tower, Truth};

/// A picture with fewer rows may match anywhere.
pub const FEWEST_ROWS_OF_A_TOP: usize = 8;
/// So many rocks in their true places are not chance.
const TELLING_ROCKS: u64 = 5;
/// How many rows a top may be above the one before it, and still be followed from that.
const FURTHEST_RISE: usize = 32;
/// How far up the true tower a top is looked for, from each starting point.
const ROWS_SEARCHED: usize = 1 << 14;
/// How many rows may be tried for all the pictures of a log together.
const SEARCH_BUDGET: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Place {
    pub fit: Fit,
    /// Whether the tower has been followed here from the floor. Only then can a rock be blamed.
    pub is_certain: bool,
}

impl Place {
    fn is_better_than(self, other: Option<Self>) -> bool {
        other.is_none_or(|other| self.fit.cells_left_over < other.fit.cells_left_over)
    }
}

/// How likely it is that a picture is a whole tower, and not just the top of one.
enum Belief {
    Sure,
    Likely,
    Unlikely,
}

#[derive(Default)]
pub struct Locator {
    /// The place of the picture before.
    latest: Option<Place>,
    /// Whether some picture has been only a top, or may have been.
    has_seen_a_top: bool,
    rows_searched: usize,
}

impl Locator {
    /// Of the `towers` that the next picture may be, the one that fits best, and its place.
    pub fn locate(
        &mut self,
        towers: Vec<Tower>,
        truth: &mut Truth,
    ) -> Result<Option<(Tower, Place)>> {
        let mut best_tower = None;
        let mut best_place = None;
        for tower in towers {
            if let Some(place) = self.place(&tower, truth)?
                && place.is_better_than(best_place)
            {
                best_tower = Some(tower);
                best_place = Some(place);
            }
        }
        if let Some(place) = best_place {
            self.latest = Some(place);
            self.has_seen_a_top |= place.fit.hidden > 0;
        }
        Ok(best_tower.zip(best_place))
    }

    /// Notes that a picture could not be placed, so the next cannot be followed from it.
    pub fn lose_track(&mut self) {
        self.latest = None;
        self.has_seen_a_top = true;
    }

    /// Tries the floor, then just above the picture before, and then anywhere.
    fn place(&mut self, tower: &Tower, truth: &mut Truth) -> Result<Option<Place>> {
        let whole = tower.fit(0, truth)?;
        let is_large = tower.height() >= FEWEST_ROWS_OF_A_TOP;
        if whole.cells_left_over == 0 || (is_large && tower.is_a_base(whole, truth)?) {
            // The spare cells of a base belong to later true rocks, so none is left over.
            return Ok(Some(Place { fit: Fit { cells_left_over: 0, ..whole }, is_certain: true }));
        }
        let mut best = match self.is_on_the_floor(tower, whole) {
            Belief::Sure => return Ok(Some(Place { fit: whole, is_certain: true })),
            Belief::Likely => Some(Place { fit: whole, is_certain: true }),
            Belief::Unlikely => None,
        };

        if let Some(latest) = self.latest {
            for fit in overlaps(tower, latest.fit, truth)? {
                let place = Place { fit, ..latest };
                if place.is_better_than(best) {
                    best = Some(place);
                }
            }
        }
        // A search is needless if at most one rock is spare, and a small picture fits anywhere.
        let is_close = best.is_some_and(|best| best.fit.cells_left_over <= ROCK_CELLS);
        if is_close || !is_large {
            return Ok(best);
        }

        // A small tower that is wrong may be some true top by chance, so that is the last resort.
        if let Some(fit) = self.search(tower, truth)?
            && (best.is_none() || fit.cells_left_over == 0)
        {
            best = Some(Place { fit, is_certain: false });
        }
        Ok(best)
    }

    /// Whether a tower that is not exactly true is the whole of one, given its fit as such.
    fn is_on_the_floor(&self, tower: &Tower, whole: Fit) -> Belief {
        let has_lost_no_rock = self.latest.is_some_and(|latest| whole.rocks >= latest.fit.rocks);
        let carries_on = has_lost_no_rock && whole.rocks > 0;
        // One rock in place may be chance, unless it is nearly all that there is.
        let is_more_than_chance = whole.rocks > 1 || whole.cells_left_over <= ROCK_CELLS;
        let has_many_rocks = whole.rocks >= TELLING_ROCKS;
        let log_draws_whole_towers = !self.has_seen_a_top;
        if (carries_on && is_more_than_chance) || (has_many_rocks && log_draws_whole_towers) {
            Belief::Sure
        } else if carries_on
            || has_many_rocks
            || (log_draws_whole_towers && tower.stands_on_the_floor(whole.rocks))
        {
            Belief::Likely
        } else {
            Belief::Unlikely
        }
    }

    /// Looks for a moment at which the tower is the top of the true one.
    fn search(&mut self, tower: &Tower, truth: &mut Truth) -> Result<Option<Fit>> {
        // A place is the number of true rows that are hidden below the picture.
        let latest_hidden = self.latest.map_or(0, |latest| latest.fit.hidden);
        let up_from_latest = latest_hidden..latest_hidden + ROWS_SEARCHED;
        let up_from_floor = 0..latest_hidden.min(ROWS_SEARCHED);
        let budget_left = SEARCH_BUDGET - self.rows_searched;
        for hidden in up_from_latest.chain(up_from_floor).take(budget_left) {
            self.rows_searched += 1;
            let fit = tower.fit(hidden, truth)?;
            if fit.cells_left_over == 0 {
                return Ok(Some(fit));
            }
            // A true top has spare cells only if it was drawn while a rock was falling.
            if fit.rocks_in_view >= TELLING_ROCKS && tower.has_a_falling_rock(fit, truth)? {
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }
}

/// The ways in which the top of a tower carries on from the top that was printed before it.
fn overlaps(tower: &Tower, latest: Fit, truth: &mut Truth) -> Result<Vec<Fit>> {
    let latest_height = truth.height_after(latest.rocks)?;
    // The new picture must share about half of its rows with the tower as it was.
    let least_overlap = tower.height().max(FEWEST_ROWS_OF_A_TOP) / 2;
    // A top of a fixed size moves up a few rows with a new rock, and down as that falls.
    // It hides at least one row, or it would be a whole tower.
    let lowest = latest.hidden.saturating_sub(FEWEST_ROWS_OF_A_TOP).max(1);
    let highest = latest_height.saturating_sub(least_overlap).min(latest.hidden + FURTHEST_RISE);
    let mut fits = Vec::new();
    for hidden in lowest..=highest {
        let fit = tower.fit(hidden, truth)?;
        // The latest rock may only have been falling through its true place.
        if fit.rocks + 1 >= latest.rocks {
            fits.push(fit);
        }
    }
    Ok(fits)
}
