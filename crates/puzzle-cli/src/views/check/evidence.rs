//! Whether a column of numbers is the trace.
//!
//! A right value scores 1, unless it is predictable, as a counter's next one is. A wrong value
//! takes 1 off. A convention has a [cost](Convention::cost), and is not believed until right values
//! have paid it. A program that is wrong from the start scores nothing, so a column may also be
//! believed on weaker [`Grounds`].

use rustc_hash::FxHashSet;

use super::convention::{Convention, Point, Truth};
use super::likeness::{FEW_ROWS, Head, TrueValues, is_near};
use super::tables::Table;

/// A reading is judged on this many rows at most.
pub const SAMPLE: usize = 1 << 12;
/// Scoring stops this far below its peak, so a convention cannot win by fitting late in a log.
const FURTHEST_DROP: i64 = 3;
/// It stops at this score too, where readings that are all right then tie.
const TOP_SCORE: i64 = 1 << 10;

/// Why a reading is believed, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grounds {
    /// Its values keep close to the true ones.
    Likeness,
    /// It is the whole log, and laid out as our own trace is. Or it is named as the value, and has
    /// evenly spaced counts or values near ours.
    Form,
    /// It has more right values than chance would give.
    Agreement,
}

/// How good a reading is. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    pub grounds: Grounds,
    weight: i64,
    /// Among readings with the top score, the longer table wins. For any other this is 0.
    rows_at_top_score: usize,
    pub is_named: bool,
    /// An index that wraps, such as a shape's, does not rise, though it starts as the count does.
    has_rising_counts: bool,
    /// How many rows are right before the first that is wrong.
    right_rows: usize,
}

impl Evidence {
    /// Whether a full sample has no wrong row.
    pub fn is_perfect(self) -> bool {
        self.right_rows == SAMPLE
    }
}

/// A table's first rows, with one column as the count and one as the value.
pub struct Series<'a> {
    /// At least one, and none is the same as the one before it.
    pub points: Vec<Point>,
    pub has_counts: bool,
    pub table: &'a Table<'a>,
    /// Whether the values are labelled with their name in our trace.
    pub is_named: bool,
    /// Whether the log is nothing but rows like our trace's, with these as its count and value.
    pub has_our_layout: bool,
    pub true_values: &'a TrueValues,
}

impl Series<'_> {
    /// The evidence for reading it under a `convention`, if there is enough to believe that.
    pub fn weigh(&self, convention: Convention, truth: &mut Truth) -> Option<Evidence> {
        let score = self.score(convention, truth);
        let is_convention_paid_for = score >= 0;
        if !is_convention_paid_for {
            return None;
        }
        let fits = |point: &&Point| convention.fits(**point, truth);
        let right_rows = self.points.iter().take_while(fits).count();
        let is_flawless = right_rows == self.points.len();
        let grounds = self.grounds(convention, score, is_flawless, truth)?;
        Some(Evidence {
            grounds,
            // A reading with counts should beat the same column as a bare list, even if that scores
            // a little more.
            weight: if self.has_counts { 2 * score } else { score },
            rows_at_top_score: if score == TOP_SCORE { self.table.rows.len() } else { 0 },
            is_named: self.is_named,
            has_rising_counts: self.has_counts && self.points.is_sorted_by_key(|point| point.count),
            right_rows,
        })
    }

    /// The strongest grounds to believe a reading with this `score`, if there are any.
    fn grounds(
        &self,
        convention: Convention,
        score: i64,
        is_flawless: bool,
        truth: &mut Truth,
    ) -> Option<Grounds> {
        let head = Head::new(self, convention, truth);
        // A column that is right on and off is a related number, such as the row where a rock
        // lands.
        if head.is_right_on_and_off() && !self.is_named {
            return None;
        }
        if score >= self.score_to_agree(convention, is_flawless) {
            return Some(Grounds::Agreement);
        }
        // Some convention or other will fit any row or two.
        let is_a_fluke = is_flawless && self.points.len() < FEW_ROWS && !convention.is_ours();
        if is_a_fluke {
            return None;
        }
        self.weaker_grounds(&head)
    }

    /// The grounds, if any, to believe a column that has too few right values: its layout or its
    /// name, or else its likeness to the true values.
    fn weaker_grounds(&self, head: &Head) -> Option<Grounds> {
        if head.is_a_counter() && !self.is_named {
            return None;
        }
        let is_alike = head.resembles_our_values() && !head.is_a_list_of_other_true_values();
        let is_a_named_lookalike = is_alike && self.is_named;
        if head.is_laid_out_or_named_as_a_trace() || is_a_named_lookalike {
            Some(Grounds::Form)
        } else if is_alike {
            Some(Grounds::Likeness)
        } else {
            None
        }
    }

    /// The highest score that the rows reach, from the first one on.
    fn score(&self, convention: Convention, truth: &mut Truth) -> i64 {
        let mut score = -convention.cost(self.points[0].count);
        let mut peak = score;
        let mut counts_scored = FxHashSet::default();
        for (place, &point) in self.points.iter().enumerate() {
            if convention.fits(point, truth) {
                let is_new = counts_scored.insert(point.count);
                if is_new && self.is_telling(place, convention, truth) {
                    score += 1;
                }
            } else {
                score -= 1;
            }
            peak = peak.max(score);
            if score == peak - FURTHEST_DROP || score == TOP_SCORE {
                break;
            }
        }
        peak
    }

    /// Whether the right value at a `place` says anything for reading it under a `convention`.
    fn is_telling(&self, place: usize, convention: Convention, truth: &mut Truth) -> bool {
        let point = self.points[place];
        // The value before any step is often 0, which any column may start with.
        if convention.steps(point.count) == Some(0) {
            return false;
        }
        // A count that is off by one is not shown by a row that is right for the count as written.
        // A list has no counts, and must be taken to start somewhere.
        let moves_a_written_count = self.has_counts && convention.shift != 0;
        let as_written = Convention { shift: 0, ..convention };
        if moves_a_written_count && as_written.fits(point, truth) {
            return false;
        }
        !self.is_predictable(place)
    }

    /// Whether the value at a `place` rises just as the one before it did, and by little, as a
    /// counter's would. A row for each lap rises evenly too, but is no fluke.
    fn is_predictable(&self, place: usize) -> bool {
        let [.., first, second, third] = self.points[..=place] else { return false };
        let rise = |from: Point, to: Point| to.value?.checked_sub(from.value?);
        let is_small = rise(second, third).is_some_and(|rise| is_near(rise, 0));
        is_small && rise(first, second) == rise(second, third)
    }

    /// The least score for [`Grounds::Agreement`]. It is lower if no row is wrong, and lower still
    /// if the column's name or the log's layout also says that it is the value.
    fn score_to_agree(&self, convention: Convention, is_flawless: bool) -> i64 {
        let score = if !is_flawless {
            4
        } else if self.has_our_layout {
            1
        } else if self.is_named {
            2
        } else {
            3
        };
        // Gains are small, so any small numbers will match some of them.
        if convention.is_gain { 2 * score } else { score }
    }
}
