//! Weighs one reading against the truth.
//!
//! A right value is a *hit*, and a wrong one a *miss*. Each freedom that a reading takes, such as
//! an offset, has a *cost*: the hits that it could win by chance. What is left is the *evidence*.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::convention::Truth;
use super::reading::{Reading, Row, Sheet};

/// Hits are counted over this many rows at most. All else is judged on the head of the table.
const SAMPLE: usize = 1 << 14;
pub const HEAD: usize = 64;
/// Counting stops at this many misses. So a convention cannot win by fitting late in a log.
const MOST_MISSES: i64 = 3;
/// It stops at this many hits too, where readings that are all right then tie.
pub const MOST_HITS: i64 = 2048;
/// So much evidence is not chance, whatever comes after it.
const TELLING_EVIDENCE: i64 = 4;
/// Fewer hits than this do not show a convention, or that an unlabelled column is the value.
const FEWEST_HITS: i64 = 3;
/// Fewer will do for plain rows that have both a count and a labelled value.
const FEWEST_LABELLED_HITS: i64 = 2;
/// The rows that a likeness needs, without and with a form to back it.
const ROWS_FOR_A_LIKENESS: usize = 5;
const ROWS_FOR_A_FORM: usize = 3;
/// A value is near ours if it is out by no more than half of ours, and this much besides.
const NEAR_SLACK: u128 = 4;
/// The costs of a reading's freedoms, in hits.
const COST_OF_AN_UNUSUAL_SHIFT: i64 = 2;
const COST_OF_A_WRONG_START: i64 = 3;
const COST_OF_AN_OFFSET_BY_ONE: i64 = 1;
const COST_OF_A_LARGER_OFFSET: i64 = 3;
/// Fewer rises than this do not show that values go up like a count.
const RISES_FOR_A_COUNTER: usize = 3;

/// Why a reading is believed, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grounds {
    /// It is named as the value, or is the whole log and laid out as our own trace is.
    Form,
    /// It is wrong from near the start, but its values keep close to the true ones.
    Likeness,
    /// It starts with more right values than chance would give.
    Agreement,
}

/// Whether a value could come from a simulation with a bug, rather than be some other number.
pub fn is_near(theirs: Option<i128>, ours: i128) -> bool {
    theirs.is_some_and(|theirs| theirs.abs_diff(ours) <= NEAR_SLACK + ours.unsigned_abs() / 2)
}

pub struct Trial<'a> {
    pub sheet: Sheet<'a>,
    pub reading: Reading,
    /// The first rows.
    pub head: &'a [Row],
    /// Whether the values are labelled with their name in our trace.
    pub is_named: bool,
    pub has_our_layout: bool,
}

impl Trial<'_> {
    /// The grounds to believe the reading, if there are any, and its score.
    pub fn weigh(&self, truth: &mut Truth) -> Option<(Grounds, i64)> {
        let (hits, misses) = self.tally(truth);
        let evidence = hits - self.cost(hits, truth);
        let has_agreed =
            evidence >= TELLING_EVIDENCE || (misses == 0 && self.is_enough_alone(hits, evidence));
        let grounds = if has_agreed {
            Grounds::Agreement
        } else if misses == 0 && !self.is_plain() {
            // A short log is not cleared by a convention that only it suggests.
            return None;
        } else {
            self.weaker_grounds(hits, truth)?
        };

        let mut score = evidence - misses;
        // An index that wraps, such as a shape's, agrees for as long as it matches the count.
        if !self.head.is_sorted_by_key(|row| row.count) {
            score -= 1;
        }
        Some((grounds, score))
    }

    /// Whether a few hits will do, given that there is no miss.
    fn is_enough_alone(&self, hits: i64, evidence: i64) -> bool {
        if self.has_our_layout {
            // The layout speaks for the reading, so hits are needed mainly to show a convention.
            let fewest_hits = if self.is_plain() { 1 } else { FEWEST_HITS };
            return hits >= fewest_hits;
        }
        let is_labelled_pairs = self.is_plain() && self.is_named && self.reading.count.is_some();
        let fewest_hits = if is_labelled_pairs { FEWEST_LABELLED_HITS } else { FEWEST_HITS };
        hits >= fewest_hits && evidence > 0 && !self.is_a_counter()
    }

    /// The grounds for a reading that falls short of agreement.
    fn weaker_grounds(&self, hits: i64, truth: &mut Truth) -> Option<Grounds> {
        let convention = self.reading.convention;
        // A counter would look like the truth, and so would any column with a large offset.
        if self.is_a_counter() || convention.offset.unsigned_abs() > 1 {
            return None;
        }
        if self.is_alike(hits, truth) {
            return Some(Grounds::Likeness);
        }
        if convention.has_our_values() && self.has_form() {
            return Some(Grounds::Form);
        }
        None
    }

    /// The hits and the misses, from the first row on. A hit needs a new count, and a value that is
    /// not the same as the one before it.
    fn tally(&self, truth: &mut Truth) -> (i64, i64) {
        let Reading { count: count_column, value: value_column, .. } = self.reading;
        let later_places = HEAD..self.sheet.len().min(SAMPLE);
        let later =
            later_places.filter_map(|place| self.sheet.row(place, count_column, value_column));
        let (mut hits, mut misses) = (0, 0);
        let mut last_right_value = None;
        let mut last_right_count = 0;
        let mut counts_hit = FxHashSet::default();
        for row in self.head.iter().copied().chain(later) {
            let Some(ours) = self.expect(row, truth) else { continue };
            if row.value == Some(ours) {
                if last_right_value != Some(ours) && counts_hit.insert(row.count) {
                    hits += 1;
                }
                last_right_value = Some(ours);
                last_right_count = row.count;
            } else {
                // Once the rows have agreed, a wrong jump far ahead is no mark against the reading.
                let is_far_ahead = row.count / 2 > last_right_count;
                let is_excused = hits >= TELLING_EVIDENCE && is_far_ahead;
                if !is_excused {
                    misses += 1;
                }
            }
            if misses == MOST_MISSES || hits == MOST_HITS {
                break;
            }
        }
        (hits, misses)
    }

    /// How many of its `hits` the reading's freedoms could account for.
    fn cost(&self, hits: i64, truth: &mut Truth) -> i64 {
        let convention = self.reading.convention;
        let first = self.head[0];
        // A loop from 0 that prints after its step is usual, as is one from 1 that prints before.
        let is_usual = matches!((convention.shift, first.count), (0, _) | (1, 0) | (-1, 1));
        let mut cost = if is_usual { 0 } else { COST_OF_AN_UNUSUAL_SHIFT };
        // A program is seldom wrong before its first step, so that row is more likely after it.
        let starts_at_step_0 = convention.steps(first.count) == Some(0);
        if starts_at_step_0 && self.expect(first, truth) != first.value {
            // The gain at step 0 can only be 0, so any other forfeits all the hits.
            cost += if convention.is_gain { hits } else { COST_OF_A_WRONG_START };
        }
        // Gains are small, so over half of their hits are put down to chance.
        if convention.is_gain {
            cost += 1 + hits / 2;
        }
        // An offset always fits the row that it was worked out from.
        match convention.offset {
            0 => cost,
            -1 | 1 => cost + COST_OF_AN_OFFSET_BY_ONE,
            _ => cost + COST_OF_A_LARGER_OFFSET,
        }
    }

    /// Whether it has no convention to speak of. A list may start before or after the first step.
    fn is_plain(&self) -> bool {
        let convention = self.reading.convention;
        let is_a_list = self.reading.count.is_none();
        let has_plain_shift = convention.shift == 0 || (is_a_list && convention.shift == 1);
        convention.has_our_values() && has_plain_shift
    }

    /// Whether the values go up like a count, and so would look like anything that grows.
    fn is_a_counter(&self) -> bool {
        let values = self.head.iter().filter_map(|row| row.value).dedup();
        let rises = values.tuple_windows().map(|(a, b)| b.wrapping_sub(a)).collect_vec();
        let Some((_, regular)) = usual_rise(&rises) else { return false };
        // Four rises in five must be the usual one.
        rises.len() >= RISES_FOR_A_COUNTER && regular * 5 >= rises.len() * 4
    }

    /// Whether nearly all the values are near ours, and behave as ours do.
    fn is_alike(&self, hits: i64, truth: &mut Truth) -> bool {
        let Reading { count: count_column, convention, .. } = self.reading;
        // One value may be far from ours, and one more for every ten rows.
        let most_far = 1 + self.head.len() / 10;
        let mut pairs = Vec::new();
        let mut far = 0;
        for &row in self.head {
            let Some(ours) = self.expect(row, truth) else { continue };
            pairs.push((row.value, ours));
            if !is_near(row.value, ours) {
                far += 1;
            }
            if far > most_far {
                return false;
            }
        }
        let is_backed_by_form = self.is_named || self.has_our_layout;
        let fewest_near = if is_backed_by_form { ROWS_FOR_A_FORM } else { ROWS_FOR_A_LIKENESS };
        if pairs.len() - far < fewest_near {
            return false;
        }
        // A value that never changes is some other number, unless its name or layout says not.
        let is_constant = pairs.iter().map(|&(theirs, _)| theirs).all_equal();
        if is_constant && !is_backed_by_form {
            return false;
        }
        // Any small numbers are near to gains, so gains need some hits, and no column beside them.
        if convention.is_gain {
            return hits >= FEWEST_HITS && self.sheet.table.width == 1;
        }
        // Where ours only grow, theirs must too. Where a rock lands, say, goes up and down.
        // `sign` turns values that are printed as negative the right way up.
        let sign = if convention.is_negative { -1 } else { 1 };
        let theirs = pairs.iter().filter_map(|&(theirs, _)| theirs?.checked_mul(sign));
        let ours = pairs.iter().map(|&(_, ours)| ours.saturating_mul(sign));
        if ours.is_sorted() && !theirs.is_sorted() {
            return false;
        }
        if count_column.is_some() {
            return self.has_rising_counts();
        }
        // A list that starts elsewhere, but has only true values, may be a right one from later on,
        // such as one lap of the cycle. It is not taken for a wrong one.
        let (their_first, our_first) = pairs[0];
        their_first == Some(our_first) || !self.has_only_true_values(truth)
    }

    /// Whether each value in the head is one of ours, at any of the first [`SAMPLE`] steps.
    fn has_only_true_values(&self, truth: &mut Truth) -> bool {
        let true_values: FxHashSet<i128> = (0..SAMPLE as u64).map_while(truth).collect();
        self.head.iter().all(|row| row.value.is_some_and(|value| true_values.contains(&value)))
    }

    /// Whether it is a count and a value by its layout or its name, however wrong the values are.
    fn has_form(&self) -> bool {
        let mut values = self.head.iter().filter_map(|row| row.value);
        let is_long = self.head.len() >= ROWS_FOR_A_FORM;
        let is_constant = is_long && values.all_equal();
        if self.reading.count.is_none() || is_constant {
            return false;
        }
        if self.has_our_layout {
            // A rock's positions are pairs too, but they give one count many values.
            let rows = self.head.iter().map(|row| (row.count, row.value)).unique();
            return rows.map(|(count, _)| count).all_unique();
        }
        self.is_named && is_long && self.has_rising_counts()
    }

    /// Whether the counts go up by equal amounts, as a loop's do, but for a jump or a restart.
    fn has_rising_counts(&self) -> bool {
        let counts = self.head.iter().map(|row| row.count).dedup();
        if counts.clone().unique().count() < ROWS_FOR_A_FORM {
            return false;
        }
        let rises = counts.tuple_windows().map(|(a, b)| b.checked_sub(a)).collect_vec();
        // A count that falls has `None` for its rise, and that must not be the usual one.
        let Some((Some(_), regular)) = usual_rise(&rises) else { return false };
        // More than half must be the usual one.
        2 * regular > rises.len()
    }

    fn expect(&self, row: Row, truth: &mut Truth) -> Option<i128> {
        let convention = self.reading.convention;
        convention.expect(convention.steps(row.count)?, truth)
    }
}

/// The usual one of the `rises`, and how often it comes. The one in the middle is taken for it:
/// if most of them are the same, that one is likely to be among them.
fn usual_rise<T: PartialEq>(rises: &[T]) -> Option<(&T, usize)> {
    let usual = rises.get(rises.len() / 2)?;
    Some((usual, rises.iter().filter(|&rise| rise == usual).count()))
}
