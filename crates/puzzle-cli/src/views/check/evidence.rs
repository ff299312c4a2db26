//! Finds the trace among a log's tables. We know the truth, so we need not know the wording.
//!
//! Each column is tried as the count and as the value, under each [`Convention`]. A reading is
//! believed on one of these grounds, and the one with the best grounds is kept:
//!
//! | [`Grounds`] | The reading |
//! |---|---|
//! | `Agreement` | Starts with more right values than chance would give |
//! | `Likeness` | Is wrong from near the start, but its values keep close to the true ones |
//! | `Form` | Is named as the value, or is the whole log and laid out as our own trace is |

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::convention::{Convention, Truth};
use super::reading::{BEFORE_THE_ROW, Reading, Row, Sheet};

/// Agreement is counted over this many rows at most, and likeness judged on fewer.
const SAMPLE: usize = 1 << 14;
const LIKENESS_SAMPLE: usize = 64;
/// Counting stops at this many wrong values. So a convention cannot win by fitting late in a log.
const MOST_MISSES: i64 = 3;
/// It stops at this many right ones too, where readings that are all right then tie.
const MOST_HITS: i64 = 2048;
/// So many right values, beyond those that a convention costs, are not chance.
const TELLING_HITS: i64 = 4;
/// A log with nothing wrong is not put down to a convention on fewer.
const HITS_FOR_A_CONVENTION: i64 = 3;
/// Counts that earn this score are not dropped for a list, even if the values alone agree for longer.
const SCORE_FOR_FIRM_COUNTS: i64 = 5;
/// The rows that a likeness needs, without and with a form to back it.
const ROWS_FOR_A_LIKENESS: usize = 5;
const ROWS_FOR_A_FORM: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grounds {
    Form,
    Likeness,
    Agreement,
}

/// How good a reading is. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub grounds: Grounds,
    /// A name counts first only where there is no agreement to speak for a reading.
    rests_on_its_name: bool,
    score: i64,
    pub is_named: bool,
    has_counts: bool,
    /// Lines of bare numbers are one table whatever their widths, so there the larger table is the
    /// better. Other lines are best taken strictly, so there this is negative.
    size: i64,
}

impl Merit {
    /// Whether it agrees as far as any reading is followed.
    pub fn is_unbeatable(self) -> bool {
        self.score > MOST_HITS - 2 * TELLING_HITS
    }
}

/// The best reading of a table, if any can be believed. `names` are those of the trace's columns.
pub fn best_reading(sheet: Sheet, names: &[String], truth: &mut Truth) -> Option<(Reading, Merit)> {
    let filled = sheet.filled_columns();
    let (named_count, named_value) = (sheet.column_named(&names[0]), sheet.column_named(&names[1]));
    let is_whole_log = sheet.is_whole_log(names);
    let is_bare = sheet.is_bare(0) && sheet.is_bare(sheet.len() - 1);
    let size = if is_bare { sheet.len() as i64 } else { -(sheet.len() as i64) };
    // One row under a heading of its own could be anything, such as a cycle's start and length.
    let is_headed = sheet.len() == 1 && named_value.is_none() && !sheet.label(1).is_empty();
    let our_layout = match (&filled[..], named_count, named_value) {
        _ if !is_whole_log || is_headed => None,
        (_, Some(count), Some(value)) => Some((Some(count), value)),
        (&[value], None, _) => Some((None, value)),
        (&[count, value, ..], ..) if filled.len() <= names.len() => Some((Some(count), value)),
        _ => None,
    };

    let mut best: Option<(Reading, Merit)> = None;
    for value in 1..=sheet.table.width {
        for count in count_columns(sheet, value) {
            let has_firm_counts = best.is_some_and(|(reading, merit)| {
                reading.value == value && merit.score >= SCORE_FOR_FIRM_COUNTS
            });
            if count.is_none() && has_firm_counts {
                continue;
            }
            let places = 0..sheet.len().min(LIKENESS_SAMPLE);
            let head = places.filter_map(|place| sheet.row(place, count, value)).collect_vec();
            let Some(first) = head.first() else { continue };
            for convention in Convention::all(first.count, first.value, truth) {
                let trial = Trial {
                    sheet,
                    reading: Reading { count, value, convention },
                    head: &head,
                    is_named: named_value == Some(value),
                    has_our_layout: our_layout == Some((count, value)),
                };
                let Some((grounds, score)) = trial.weigh(truth) else { continue };
                let merit = Merit {
                    grounds,
                    rests_on_its_name: trial.is_named && grounds != Grounds::Agreement,
                    is_named: trial.is_named,
                    score,
                    has_counts: count.is_some(),
                    size,
                };
                if best.is_none_or(|(_, best)| merit > best) {
                    best = Some((trial.reading, merit));
                }
            }
        }
    }
    best
}

/// Where the counts for a column of values may be, from the likeliest. `None` is for a list.
fn count_columns(sheet: Sheet, value: usize) -> Vec<Option<usize>> {
    let mut columns =
        (1..=sheet.table.width).filter(|&column| column != value).map(Some).collect_vec();
    if !sheet.table.is_list || sheet.table.width > 1 {
        columns.push(Some(BEFORE_THE_ROW));
    }
    columns.push(None);
    columns
}

/// Whether a value could come from a simulation with a bug, rather than be some other number.
pub fn is_near(theirs: Option<i128>, ours: i128) -> bool {
    theirs.is_some_and(|theirs| theirs.abs_diff(ours) <= 4 + ours.unsigned_abs() / 2)
}

struct Trial<'a> {
    sheet: Sheet<'a>,
    reading: Reading,
    /// The first rows.
    head: &'a [Row],
    is_named: bool,
    has_our_layout: bool,
}

impl Trial<'_> {
    /// The grounds to believe the reading, if there are any, and its score.
    fn weigh(&self, truth: &mut Truth) -> Option<(Grounds, i64)> {
        let Reading { count, convention, .. } = self.reading;
        let (hits, misses) = self.tally(truth);
        let (evidence, is_plain) = (hits - self.cost(hits, truth), self.is_plain());
        if misses == 0 && !is_plain && hits < HITS_FOR_A_CONVENTION {
            return None;
        }
        // A few rows are enough if all of them are right.
        let fewest_hits = match count {
            _ if self.has_our_layout => 1,
            Some(_) if is_plain && self.is_named => 2,
            _ => HITS_FOR_A_CONVENTION,
        };
        let is_more_than_chance = self.has_our_layout || evidence > 0 && !self.is_a_counter();
        let is_spotless = misses == 0 && hits >= fewest_hits && is_more_than_chance;

        let grounds = if evidence >= TELLING_HITS || is_spotless {
            Grounds::Agreement
        } else if self.is_a_counter() || convention.offset.unsigned_abs() > 1 {
            return None;
        } else if self.is_alike(hits, truth) {
            Grounds::Likeness
        } else if convention.has_our_values() && self.has_form() {
            Grounds::Form
        } else {
            return None;
        };
        // An index that wraps, such as a shape's, agrees for as long as it matches the count.
        let is_in_order = self.head.is_sorted_by_key(|row| row.count);
        Some((grounds, evidence - misses - i64::from(!is_in_order)))
    }

    /// The right values and the wrong ones, from the first row on. A right value counts only if its
    /// count is new, and it is not the same as the value before it.
    fn tally(&self, truth: &mut Truth) -> (i64, i64) {
        let Reading { count, value, .. } = self.reading;
        let later = LIKENESS_SAMPLE..self.sheet.len().min(SAMPLE);
        let later = later.filter_map(|place| self.sheet.row(place, count, value));
        let (mut hits, mut misses, mut previous, mut last_right) = (0, 0, None, 0);
        let mut counts = FxHashSet::default();
        for row in self.head.iter().copied().chain(later) {
            let Some(ours) = self.expect(row, truth) else { continue };
            if row.value == Some(ours) {
                hits += i64::from(previous != Some(ours) && counts.insert(row.count));
                (previous, last_right) = (Some(ours), row.count);
            } else if hits < TELLING_HITS || row.count / 2 <= last_right {
                // Once the rows have agreed, a wrong jump far ahead is no mark against the reading.
                misses += 1;
            }
            if misses == MOST_MISSES || hits == MOST_HITS {
                break;
            }
        }
        (hits, misses)
    }

    /// How many of its `hits` the reading's freedoms could account for.
    fn cost(&self, hits: i64, truth: &mut Truth) -> i64 {
        let (convention, first) = (self.reading.convention, self.head[0]);
        // A loop from 0 that prints after its step is usual, as is one from 1 that prints before.
        let is_usual = matches!((convention.shift, first.count), (0, _) | (1, 0) | (-1, 1));
        let mut cost = if is_usual { 0 } else { 2 };
        // A program is seldom wrong before its first step, so that row is more likely after it.
        if convention.steps(first.count) == Some(0) && self.expect(first, truth) != first.value {
            cost += if convention.is_gain { hits } else { 3 };
        }
        // Gains are small, so they often agree by chance.
        if convention.is_gain {
            cost += 1 + hits / 2;
        }
        // An offset always fits the row that it was worked out from.
        match convention.offset {
            0 => cost,
            -1 | 1 => cost + 1,
            _ => cost + 3,
        }
    }

    /// Whether it has no convention to speak of. A list may start before or after the first step.
    fn is_plain(&self) -> bool {
        let Reading { count, convention, .. } = self.reading;
        convention.has_our_values() && matches!((count, convention.shift), (_, 0) | (None, 1))
    }

    /// Whether the values go up like a count, and so would look like anything that grows.
    fn is_a_counter(&self) -> bool {
        let values = self.head.iter().filter_map(|row| row.value).dedup();
        let rises = values.tuple_windows().map(|(a, b)| b.wrapping_sub(a)).collect_vec();
        let Some(&usual) = rises.get(rises.len() / 2) else { return false };
        let regular = rises.iter().filter(|&&rise| rise == usual).count();
        rises.len() >= 3 && regular * 5 >= rises.len() * 4
    }

    fn is_alike(&self, hits: i64, truth: &mut Truth) -> bool {
        let Reading { count, convention, .. } = self.reading;
        let (mut pairs, mut far) = (Vec::new(), 0);
        for &row in self.head {
            let Some(ours) = self.expect(row, truth) else { continue };
            pairs.push((row.value, ours));
            far += usize::from(!is_near(row.value, ours));
            if far > 1 + self.head.len() / 10 {
                return false;
            }
        }
        let has_form = self.is_named || self.has_our_layout;
        if pairs.len() - far < if has_form { ROWS_FOR_A_FORM } else { ROWS_FOR_A_LIKENESS } {
            return false;
        }
        if !has_form && pairs.iter().map(|&(theirs, _)| theirs).all_equal() {
            return false;
        }
        // Any small numbers are near to gains.
        if convention.is_gain {
            return hits >= HITS_FOR_A_CONVENTION && self.sheet.table.width == 1;
        }
        // Where ours only grow, theirs must too. Where a rock lands, say, goes up and down.
        let sign = if convention.is_negative { -1 } else { 1 };
        let theirs = pairs.iter().filter_map(|&(theirs, _)| theirs?.checked_mul(sign));
        if pairs.iter().map(|&(_, ours)| ours.saturating_mul(sign)).is_sorted()
            && !theirs.is_sorted()
        {
            return false;
        }
        match count {
            Some(_) => self.has_rising_counts(),
            None => pairs[0].0 == Some(pairs[0].1) || !self.has_only_true_values(truth),
        }
    }

    /// A list like that may be a right one from later on, such as one lap of the cycle.
    fn has_only_true_values(&self, truth: &mut Truth) -> bool {
        let values: FxHashSet<i128> = (0..SAMPLE as u64).map_while(truth).collect();
        self.head.iter().all(|row| row.value.is_some_and(|value| values.contains(&value)))
    }

    fn has_form(&self) -> bool {
        let mut values = self.head.iter().filter_map(|row| row.value);
        let is_long = self.head.len() >= ROWS_FOR_A_FORM;
        if self.reading.count.is_none() || is_long && values.all_equal() {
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
        let Some(&usual @ Some(_)) = rises.get(rises.len() / 2) else { return false };
        2 * rises.iter().filter(|&&rise| rise == usual).count() > rises.len()
    }

    fn expect(&self, row: Row, truth: &mut Truth) -> Option<i128> {
        let convention = self.reading.convention;
        convention.expect(convention.steps(row.count)?, truth)
    }
}
