//! Tells where in the true tower a picture belongs. People print the whole tower, or only its top.

use anyhow::Result;

use super::tower::{Fit, ROCK_CELLS, Tower};
use super::truth::Truth;

/// A picture with fewer rows may match anywhere.
pub const FEWEST_ROWS_OF_A_TOP: usize = 8;
/// So many rocks in their true places are not chance.
const TELLING_ROCKS: u64 = 5;
/// How far a top may end above or below the previous tower's height, and still be traced from that
/// tower. It may end lower if a program draws only as far up as its latest rock.
const FURTHEST_RISE: usize = 32;
const FURTHEST_DROP: usize = 8;
/// How far up the true tower a top is looked for, from each starting point.
const ROWS_SEARCHED: usize = 1 << 14;
/// How many rows may be tried for all the pictures of a log together.
const SEARCH_BUDGET: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Place {
    pub fit: Fit,
    /// A rock is blamed only if this is true. Otherwise the place itself may be what is wrong.
    pub is_traced_from_floor: bool,
}

impl Place {
    fn is_better_than(self, other: Option<Self>) -> bool {
        other.is_none_or(|other| self.fit.cells_left_over < other.fit.cells_left_over)
    }
}

#[derive(Default)]
pub struct Locator {
    /// The place of the picture before.
    latest: Option<Place>,
    /// Whether some picture has been only a top, or may have been.
    has_seen_a_possible_top: bool,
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
                // Nothing beats an exact fit, and to try would use up the budget for searches.
                if place.fit.cells_left_over == 0 {
                    break;
                }
            }
        }
        if let Some(place) = best_place {
            self.latest = Some(place);
            self.has_seen_a_possible_top |= place.fit.hidden > 0;
        }
        Ok(best_tower.zip(best_place))
    }

    /// Notes that a picture could not be placed, so the next cannot be followed from it.
    pub fn lose_track(&mut self) {
        self.latest = None;
        self.has_seen_a_possible_top = true;
    }

    /// Tries the picture as a whole tower, and then as the top of one.
    fn place(&mut self, tower: &Tower, truth: &mut Truth) -> Result<Option<Place>> {
        let fit = fit_on_floor(tower, truth)?;
        let on_the_floor = Place { fit, is_traced_from_floor: true };
        if fit.cells_left_over == 0 || self.is_surely_whole(fit) {
            return Ok(Some(on_the_floor));
        }
        let place_if_whole = self.may_be_whole(tower, fit).then_some(on_the_floor);
        self.improve_as_a_top(tower, place_if_whole, truth)
    }

    /// Tries `tower` as only the top of the true one: near the picture before, and then at any
    /// height. `best` is the place to beat.
    fn improve_as_a_top(
        &mut self,
        tower: &Tower,
        mut best: Option<Place>,
        truth: &mut Truth,
    ) -> Result<Option<Place>> {
        if let Some(latest) = self.latest {
            for fit in overlaps(tower, latest.fit, truth)? {
                let place = Place { fit, is_traced_from_floor: latest.is_traced_from_floor };
                if place.is_better_than(best) {
                    best = Some(place);
                }
            }
        }
        // One spare rock may only be falling, so a place with no more than that is good enough.
        let has_one_spare_rock_at_most =
            best.is_some_and(|best| best.fit.cells_left_over <= ROCK_CELLS);
        let would_fit_anywhere = tower.height() < FEWEST_ROWS_OF_A_TOP;
        if has_one_spare_rock_at_most || would_fit_anywhere {
            return Ok(best);
        }
        // A far match may be chance, so it must be exact to beat a place that we already have.
        if let Some(fit) = self.search(tower, truth)?
            && (best.is_none() || fit.cells_left_over == 0)
        {
            best = Some(Place { fit, is_traced_from_floor: false });
        }
        Ok(best)
    }

    /// Whether a picture with this `fit` on the floor can be nothing but a whole tower.
    fn is_surely_whole(&self, fit: Fit) -> bool {
        if fit.rocks >= TELLING_ROCKS && !self.has_seen_a_possible_top {
            return true;
        }
        if !self.carries_on_from_latest(fit) {
            return false;
        }
        // One rock in place may be chance, unless it is nearly all that there is.
        fit.rocks >= 2 || fit.cells_left_over <= ROCK_CELLS
    }

    /// Whether there is some sign that a picture is a whole tower.
    fn may_be_whole(&self, tower: &Tower, fit: Fit) -> bool {
        if fit.rocks >= TELLING_ROCKS || self.carries_on_from_latest(fit) {
            return true;
        }
        !self.has_seen_a_possible_top && tower.looks_whole(fit.rocks)
    }

    /// Whether some rocks fit, and no fewer than in the picture before. Hardly any would, if it
    /// were a top that had been laid on the floor.
    fn carries_on_from_latest(&self, fit: Fit) -> bool {
        fit.rocks > 0 && self.latest.is_some_and(|latest| fit.rocks >= latest.fit.rocks)
    }

    /// Looks for a height at which `tower` is a top of the true one. It goes up from the picture
    /// before, and then up from the floor.
    fn search(&mut self, tower: &Tower, truth: &mut Truth) -> Result<Option<Fit>> {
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
            // A true top has spare cells only if it was drawn while a rock was falling. Enough
            // other rocks must then match to rule out chance.
            if fit.rocks_compared >= TELLING_ROCKS && tower.has_a_rock_in_mid_air(fit, truth)? {
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }
}

/// Lays the picture on the true floor, with no rows hidden below it.
///
/// It may show only the lowest rows of a taller tower. That counts as an exact fit, if it has too
/// many rows to match by chance.
fn fit_on_floor(tower: &Tower, truth: &mut Truth) -> Result<Fit> {
    let fit = tower.fit(0, truth)?;
    let may_be_a_bottom = fit.cells_left_over > 0 && tower.height() >= FEWEST_ROWS_OF_A_TOP;
    if may_be_a_bottom && tower.is_bottom_of_true_tower(fit, truth)? {
        return Ok(Fit { cells_left_over: 0, ..fit });
    }
    Ok(fit)
}

/// The ways in which the top of a tower carries on from the picture that was printed before it.
fn overlaps(tower: &Tower, latest: Fit, truth: &mut Truth) -> Result<Vec<Fit>> {
    let old_height = truth.height_after(latest.rocks)?;
    let mut fits = Vec::new();
    for new_height in old_height.saturating_sub(FURTHEST_DROP)..old_height + FURTHEST_RISE {
        let hidden = new_height.saturating_sub(tower.height());
        let shared_rows = old_height.saturating_sub(hidden);
        let is_an_overlapping_top = hidden > 0 && shared_rows > 0;
        if !is_an_overlapping_top {
            continue;
        }
        let fit = tower.fit(hidden, truth)?;
        // One rock fewer is allowed, as it may only have been falling through its true place.
        let keeps_its_rocks = fit.rocks + 1 >= latest.rocks;
        if keeps_its_rocks && is_believable(tower, fit, shared_rows, truth)? {
            fits.push(fit);
        }
    }
    Ok(fits)
}

/// A `fit` that makes the picture wrong leads to blame, so it needs many `shared_rows` with the
/// tower before. One that makes it true needs no more evidence.
fn is_believable(tower: &Tower, fit: Fit, shared_rows: usize, truth: &mut Truth) -> Result<bool> {
    let many_rows = tower.height().max(FEWEST_ROWS_OF_A_TOP) / 2;
    Ok(shared_rows >= many_rows || tower.is_true_at(fit, truth)?)
}
