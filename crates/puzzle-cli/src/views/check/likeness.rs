//! Whether a column behaves as a wrong simulation's values would, or as some other number does.

use itertools::Itertools;

use super::convention::{Convention, Truth};
use super::evidence::{SAMPLE, Series};

/// The rows that show how a column behaves.
const HEAD: usize = 64;
/// Fewer rows than this cannot show a pattern.
pub const FEW_ROWS: usize = 3;
/// The rows that a likeness needs, if no name or layout backs it.
const ROWS_FOR_A_LIKENESS: usize = 5;
/// So many more gains than chance would give must be right.
const GAINS_BEYOND_CHANCE: usize = 4;
/// Two values are near if neither is over twice the other, or if they differ by no more than this.
const SLACK: u128 = 4;

/// Whether a value could come from a simulation with a bug.
pub fn is_near(theirs: i128, ours: i128) -> bool {
    let larger = theirs.unsigned_abs().max(ours.unsigned_abs());
    theirs.abs_diff(ours) <= SLACK.max(larger / 2)
}

/// The first true values, which every trial is held against.
pub struct TrueValues {
    /// From step 0, and as many as a sample has.
    pub values: Vec<i128>,
    go_one_way: bool,
}

impl TrueValues {
    pub fn sample(truth: &mut Truth) -> Self {
        let values = (0..SAMPLE as u64).map_while(truth).collect_vec();
        Self { go_one_way: goes_one_way(values.iter().copied()), values }
    }
}

/// The first rows of a series, beside what a right simulation would print.
pub struct Head<'a> {
    series: &'a Series<'a>,
    is_gain: bool,
    counts: Vec<i128>,
    /// Their value and ours, in each row that has both.
    pairs: Vec<(i128, i128)>,
}

impl<'a> Head<'a> {
    pub fn new(series: &'a Series<'a>, convention: Convention, truth: &mut Truth) -> Self {
        let mut counts = Vec::new();
        let mut pairs = Vec::new();
        for point in series.points.iter().take(HEAD) {
            counts.push(point.count.into());
            pairs.extend(point.value.zip(convention.value_at_count(point.count, truth)));
        }
        Self { series, is_gain: convention.is_gain, counts, pairs }
    }

    /// Whether the log's layout, or the column's label, shows it to be the trace even if its values
    /// are wrong.
    pub fn is_laid_out_or_named_as_a_trace(&self) -> bool {
        // A list, or gains, can be known only by their values. A constant is no trace at all.
        if !self.series.has_counts || self.is_gain || self.is_constant() {
            return false;
        }
        if self.series.has_our_layout {
            // A log of `x y` positions has two columns as well, but repeats its first.
            return self.counts.iter().all_unique();
        }
        self.series.is_named && self.has_evenly_spaced_counts()
    }

    /// Whether nearly all the values are near ours, and behave as ours do.
    pub fn resembles_our_values(&self) -> bool {
        let has_plausible_counts = !self.series.has_counts || self.has_evenly_spaced_counts();
        has_plausible_counts
            && self.is_mostly_near()
            && self.moves_as_ours_do()
            && self.is_near_beyond_chance()
    }

    /// A log of nothing but our columns that starts right is allowed to go up and down.
    fn moves_as_ours_do(&self) -> bool {
        !self.wavers() || (self.series.has_our_layout && self.starts_right())
    }

    /// Whether too many values are near ours for it to be chance. A few will do if a label or the
    /// log's layout marks them as the value. Otherwise there must be more, and large.
    fn is_near_beyond_chance(&self) -> bool {
        if self.is_gain {
            self.looks_like_gains()
        } else if self.series.is_named || self.series.has_our_layout {
            self.near_pairs().count() >= FEW_ROWS
        } else {
            self.has_enough_large_values() && !self.is_constant()
        }
    }

    /// One value may be far from ours, and one more in every ten.
    fn is_mostly_near(&self) -> bool {
        let rows = self.counts.len();
        rows - self.near_pairs().count() <= 1 + rows / 10
    }

    /// Any small numbers are near to gains, so these must also be right well beyond chance. Beside
    /// other columns they are more likely to be a shape's index, which goes with the gain.
    fn looks_like_gains(&self) -> bool {
        let is_the_only_column = self.series.table.width == 1;
        let right = self.pairs.iter().filter(|(theirs, ours)| theirs == ours).count();
        let right_by_chance = self.counts.len() / 4;
        is_the_only_column && self.starts_right() && right >= right_by_chance + GAINS_BEYOND_CHANCE
    }

    /// It is no feat for a small number to be near another.
    fn has_enough_large_values(&self) -> bool {
        let large_values = self.theirs().filter(|value| value.unsigned_abs() > 2 * SLACK);
        large_values.count() >= ROWS_FOR_A_LIKENESS
    }

    /// Whether the values go up like a count, and so would look like anything that grows.
    pub fn is_a_counter(&self) -> bool {
        let changes = changes(self.theirs());
        // Four changes in five must be the same.
        changes.len() >= FEW_ROWS && 5 * times_of_commonest(&changes) >= 4 * changes.len()
    }

    /// Whether the values waver, and keep coming right again, as the row where a rock lands does.
    /// A wrong simulation drifts away, so no more than one in eight of its later values is right.
    pub fn is_right_on_and_off(&self) -> bool {
        let is_right = self.pairs.iter().map(|(theirs, ours)| theirs == ours).collect_vec();
        let comebacks = is_right.windows(2).filter(|pair| pair == &[false, true]).count();
        let later_half = &is_right[is_right.len() / 2..];
        let right_later = later_half.iter().filter(|&&is_right| is_right).count();
        comebacks >= FEW_ROWS && right_later > later_half.len() / 8 && self.wavers()
    }

    /// Whether it is a list of true values in no order that we know, such as every tenth load.
    /// Those are near ours, but no simulation has gone wrong.
    pub fn is_a_list_of_other_true_values(&self) -> bool {
        let is_true = |(theirs, _)| self.series.true_values.values.contains(&theirs);
        !self.series.has_counts && !self.starts_right() && self.near_pairs().all(is_true)
    }

    /// Whether the counts go up by equal amounts, but for a jump or a restart.
    fn has_evenly_spaced_counts(&self) -> bool {
        let changes = changes(self.counts.iter().copied());
        let rises = changes.iter().copied().filter(|&change| change > 0).collect_vec();
        // More than half of the changes must be the same rise.
        changes.len() >= 2 && 2 * times_of_commonest(&rises) > changes.len()
    }

    /// Whether their values go up and down, where the true ones only ever go one way.
    fn wavers(&self) -> bool {
        self.series.true_values.go_one_way && !self.is_gain && !goes_one_way(self.theirs())
    }

    fn is_constant(&self) -> bool {
        self.counts.len() >= FEW_ROWS && self.theirs().all_equal()
    }

    fn starts_right(&self) -> bool {
        self.pairs.first().is_some_and(|(theirs, ours)| theirs == ours)
    }

    fn near_pairs(&self) -> impl Iterator<Item = (i128, i128)> {
        self.pairs.iter().copied().filter(|&(theirs, ours)| is_near(theirs, ours))
    }

    fn theirs(&self) -> impl Iterator<Item = i128> {
        self.pairs.iter().map(|&(theirs, _)| theirs)
    }
}

/// The change from each number to the next that differs from it.
fn changes(numbers: impl Iterator<Item = i128>) -> Vec<i128> {
    numbers.dedup().tuple_windows().map(|(before, after)| after.saturating_sub(before)).collect()
}

fn goes_one_way(numbers: impl Iterator<Item = i128>) -> bool {
    numbers.dedup().tuple_windows().map(|(before, after)| after > before).all_equal()
}

fn times_of_commonest(numbers: &[i128]) -> usize {
    numbers.iter().counts().into_values().max().unwrap_or(0)
}
