//! Finds the trace in a table. We know the truth, so we need not know the wording.
//!
//! Each column is tried as the count and as the value, under each [`Convention`]. A [`Trial`] says
//! whether that reading can be believed, and the one with the most [`Merit`] is kept.

use std::cmp::Reverse;

use itertools::Itertools;

use super::convention::{Convention, Truth};
use super::reading::{BEFORE_THE_ROW, Reading, Sheet};
use super::trial::{Grounds, HEAD, MOST_HITS, Trial};

/// Counts that earn this score are not dropped for a list, even if the values alone agree for
/// longer.
const SCORE_FOR_FIRM_COUNTS: i64 = 5;
/// No reading of values, as opposed to gains, costs more than this.
const HIGHEST_COST: i64 = 8;

/// How good a reading is. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub grounds: Grounds,
    /// With no agreement to speak for a reading, its name counts for more than its score.
    rests_on_its_name: bool,
    score: i64,
    pub is_named: bool,
    has_counts: bool,
    size: Size,
}

/// The rows in a table, which settle a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    /// The smaller table is the stricter likeness, and so has fewer other lines in it.
    Labelled(Reverse<usize>),
    /// Lines of bare numbers are all rows, whatever their widths.
    Bare(usize),
}

impl Merit {
    /// Whether it agrees as far as any reading is followed.
    pub fn is_unbeatable(self) -> bool {
        self.score > MOST_HITS - HIGHEST_COST
    }
}

/// The best reading of a table, if any can be believed. `names` are those of the trace's columns.
pub fn best_reading(sheet: Sheet, names: &[String], truth: &mut Truth) -> Option<(Reading, Merit)> {
    let value_name = &names[1];
    let named_value_column = sheet.column_named(value_name);
    let our_layout = our_layout(sheet, names);
    // The first row and the last stand for them all.
    let is_bare = sheet.is_bare(0) && sheet.is_bare(sheet.len() - 1);
    let size = if is_bare { Size::Bare(sheet.len()) } else { Size::Labelled(Reverse(sheet.len())) };

    let mut best: Option<(Reading, Merit)> = None;
    for value_column in 1..=sheet.table.width {
        let is_named = named_value_column == Some(value_column);
        let mut has_firm_counts = false;
        for count_column in count_columns(sheet, value_column) {
            // `None` reads the values as a list. It is tried last, after every column of counts.
            if count_column.is_none() && has_firm_counts {
                continue;
            }
            let places = 0..sheet.len().min(HEAD);
            let head = places
                .filter_map(|place| sheet.row(place, count_column, value_column))
                .collect_vec();
            let Some(first) = head.first() else { continue };
            let has_our_layout = our_layout == Some((count_column, value_column));

            for convention in Convention::all(first.count, first.value, truth) {
                let reading = Reading { count: count_column, value: value_column, convention };
                let trial = Trial { sheet, reading, head: &head, is_named, has_our_layout };
                let Some((grounds, score)) = trial.weigh(truth) else { continue };
                has_firm_counts |= score >= SCORE_FOR_FIRM_COUNTS;

                let rests_on_its_name = is_named && grounds != Grounds::Agreement;
                let has_counts = count_column.is_some();
                let merit = Merit { grounds, rests_on_its_name, score, is_named, has_counts, size };
                if best.is_none_or(|(_, best_merit)| merit > best_merit) {
                    best = Some((reading, merit));
                }
            }
        }
    }
    best
}

/// The columns of the count and the value, if the table is the whole log and is like our trace.
fn our_layout(sheet: Sheet, names: &[String]) -> Option<(Option<usize>, usize)> {
    let (count_name, value_name) = (&names[0], &names[1]);
    let named_count = sheet.column_named(count_name);
    let named_value = sheet.column_named(value_name);
    // One row under a heading of its own could be anything, such as a cycle's start and length.
    let has_its_own_heading =
        sheet.len() == 1 && named_value.is_none() && !sheet.label(1).is_empty();
    if has_its_own_heading || !sheet.is_whole_log(names) {
        return None;
    }
    if let (Some(count_column), Some(value_column)) = (named_count, named_value) {
        return Some((Some(count_column), value_column));
    }
    let filled = sheet.filled_columns();
    match filled[..] {
        // A lone column is a list of values, unless it is named as the count.
        [value_column] if named_count.is_none() => Some((None, value_column)),
        [count_column, value_column, ..] if filled.len() <= names.len() => {
            Some((Some(count_column), value_column))
        }
        _ => None,
    }
}

/// Where the counts for a column of values may be, from the likeliest. `None`, for a list, is last.
fn count_columns(sheet: Sheet, value_column: usize) -> Vec<Option<usize>> {
    let mut columns =
        (1..=sheet.table.width).filter(|&column| column != value_column).map(Some).collect_vec();
    // In a flat list, the number before a row is just the previous value.
    let is_flat_list = sheet.table.is_list && sheet.table.width <= 1;
    if !is_flat_list {
        columns.push(Some(BEFORE_THE_ROW));
    }
    columns.push(None);
    columns
}
