//! Finds the trace in a log. We know the truth, so we need not know the wording.
//!
//! Each column of each table is tried as the count and as the value, and the reading with the best
//! [`Evidence`] is kept.

use anyhow::Result;
use itertools::Itertools;

use super::convention::{Convention, Point, Truth};
use super::evidence::{Evidence, Grounds, SAMPLE, Series};
use super::labels::Labels;
use super::likeness::TrueValues;
use super::tables::{self, BEFORE_THE_ROW, Cells, Table};
use super::token::Log;

/// Where a table has its counts and its values.
#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    /// With none, the values are a list, and a row's place in it is its count.
    pub count: Option<usize>,
    pub value: usize,
}

/// One way to read a table as a trace.
#[derive(Clone, Copy)]
pub struct Reading {
    pub columns: Columns,
    pub convention: Convention,
    pub evidence: Evidence,
    /// The table's rows, less those of its sample that lack a count or a value.
    row_count: usize,
}

/// The best reading of any table, if one can be believed. `names` are the trace's columns.
pub fn best<'a>(
    text: &'a str,
    names: &[String],
    truth: &mut Truth,
) -> Result<Option<(Table<'a>, Reading)>> {
    let true_values = TrueValues::sample(truth);
    let mut best: Option<(Table, Reading)> = None;
    for way_to_read in Log::ways_to_read(text) {
        let best_so_far = best.as_ref().map(|(_, reading)| *reading);
        if best_so_far.is_some_and(|reading| reading.evidence.is_perfect()) {
            break;
        }
        // Taking the CSV row `500,799` for one number drops that row, and any bug in it. So a later
        // way must keep as many rows as the best so far, unless that was a mere likeness.
        let rows_to_keep = match best_so_far {
            Some(reading) if reading.evidence.grounds != Grounds::Likeness => reading.row_count,
            _ => 0,
        };
        for table in tables::find(way_to_read)? {
            let Some(reading) = best_of_table(&table, names, &true_values, truth) else {
                continue;
            };
            let is_best = best.as_ref().is_none_or(|(_, best)| reading.evidence > best.evidence);
            if is_best && reading.row_count >= rows_to_keep {
                best = Some((table, reading));
            }
        }
    }
    Ok(best)
}

/// The best reading of one table, judged on its first rows.
fn best_of_table(
    table: &Table,
    names: &[String],
    true_values: &TrueValues,
    truth: &mut Truth,
) -> Option<Reading> {
    let labels = Labels::of(table, names);
    let sample = table.rows.iter().take(SAMPLE).map(|&row| table.cells(row)).collect_vec();
    let mut best: Option<Reading> = None;
    for columns in Columns::all(table.width) {
        let points = columns.points(table.log, &sample);
        let Some(&first) = points.first() else { continue };
        let unread_rows = sample.len() - points.len();
        let series = Series {
            // A row that is printed twice running is no more evidence than one.
            points: points.into_iter().dedup().collect(),
            has_counts: columns.count.is_some(),
            table,
            is_named: labels.value == Some(columns.value),
            has_our_layout: labels.layout == Some(columns),
            true_values,
        };
        let mut conventions = Convention::all(first, truth);
        // Only a lone column may start late. Another column could be a count that contradicts it.
        if !series.has_counts && table.width == 1 {
            conventions.extend(Convention::for_a_late_list(&series.points, &true_values.values));
        }
        for convention in conventions {
            let Some(evidence) = series.weigh(convention, truth) else { continue };
            if best.is_none_or(|best| evidence > best.evidence) {
                let row_count = table.rows.len() - unread_rows;
                best = Some(Reading { columns, convention, evidence, row_count });
            }
        }
    }
    best
}

impl Reading {
    pub fn is_a_list(self) -> bool {
        self.columns.count.is_none()
    }

    /// The steps that a row is for, if it has a count and a value. In a list, its count is its
    /// `place_in_list`.
    pub fn steps(self, table: &Table, place_in_list: usize, cells: &Cells) -> Option<u64> {
        self.convention.steps(self.columns.count_in_row(table.log, place_in_list, cells)?)
    }
}

impl Columns {
    /// Each choice that a table of this `width` allows, from the likeliest.
    fn all(width: usize) -> Vec<Self> {
        let mut all = Vec::new();
        for value in 1..=width {
            for count in (1..=width).chain([BEFORE_THE_ROW]) {
                if count != value {
                    all.push(Self { count: Some(count), value });
                }
            }
            all.push(Self { count: None, value });
        }
        all
    }

    /// The count and the value in each of a table's first `rows` that has both.
    fn points(self, log: Log, rows: &[Cells]) -> Vec<Point> {
        let mut points = Vec::new();
        for (place, cells) in rows.iter().enumerate() {
            if let Some(count) = self.count_in_row(log, place, cells) {
                points.push(Point { count, value: log.value(cells[self.value]) });
            }
        }
        points
    }

    /// The count of the row at a `place` in its table, if it has both a count and a value.
    fn count_in_row(self, log: Log, place: usize, cells: &Cells) -> Option<u64> {
        if cells[self.value].is_empty() {
            return None;
        }
        match self.count {
            Some(column) => log.value(cells[column])?.try_into().ok(),
            None => Some(place as u64),
        }
    }
}
