//! One way to read a table as a trace: its column of counts, of values, and any others.

use std::ops::Range;

use itertools::Itertools;

use super::convention::Convention;
use super::tables::{Numbers, Table};

/// How far back to look for a header, in lines.
const HEADER_REACH: usize = 3;
/// An index that wraps, such as a shape's, is taken to rise for no more rows than this.
const WRAPS_WITHIN: usize = 5;
const LONGEST_QUOTE: usize = 50;

/// A table's columns count from 1. This one is the number that comes just before each row, for a
/// count that is printed on a line of its own.
pub const BEFORE_THE_ROW: usize = 0;

/// A table, with the numbers that it points to.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub numbers: &'a Numbers<'a>,
    pub table: &'a Table,
}

#[derive(Clone, Copy)]
pub struct Reading {
    /// The column of counts. With none, a row's place in the table is its count.
    pub count: Option<usize>,
    /// The column of values.
    pub value: usize,
    pub convention: Convention,
}

/// A row that has both a count and a value.
#[derive(Clone, Copy)]
pub struct Row {
    /// Its place in the table, from 0.
    pub place: usize,
    pub count: u64,
    /// `None` if it is not a whole number.
    pub value: Option<i128>,
}

impl<'a> Sheet<'a> {
    pub fn len(self) -> usize {
        self.table.rows.len()
    }

    /// What is printed in a cell. It is empty if the row has nothing there.
    pub fn text(self, place: usize, column: usize) -> &'a str {
        match self.index(place, column) {
            Some(index) => self.numbers.text(index),
            None => "",
        }
    }

    pub fn number(self, place: usize, column: usize) -> Option<i128> {
        self.numbers.value(self.text(place, column))
    }

    pub fn line(self, place: usize) -> usize {
        self.numbers.line(self.table.rows[place] as usize)
    }

    /// `None` if the row is missing, or lacks a count or a value.
    pub fn row(
        self,
        place: usize,
        count_column: Option<usize>,
        value_column: usize,
    ) -> Option<Row> {
        if place >= self.len() {
            return None;
        }
        let count = match count_column {
            Some(column) => self.number(place, column)?.try_into().ok()?,
            None => place as u64,
        };
        match self.text(place, value_column) {
            "" => None,
            text => Some(Row { place, count, value: self.numbers.value(text) }),
        }
    }

    /// Whether a column never goes down, over more rows than an index that wraps would manage.
    pub fn is_running_total(self, column: usize) -> bool {
        self.len() > WRAPS_WITHIN
            && (0..self.len()).filter_map(|place| self.number(place, column)).is_sorted()
    }

    /// The columns that have a number in the first row.
    pub fn filled_columns(self) -> Vec<usize> {
        (1..=self.table.width).filter(|&column| !self.text(0, column).is_empty()).collect()
    }

    /// The words that lead up to a cell on its line, in lower case and with nothing between them.
    pub fn words_before(self, place: usize, column: usize) -> String {
        match self.index(place, column) {
            Some(index) => letters(last_line(self.numbers.before(index))),
            None => String::new(),
        }
    }

    /// Whether a row has no words before any of its numbers.
    pub fn is_bare(self, place: usize) -> bool {
        (1..=self.table.width).all(|column| self.words_before(place, column).is_empty())
    }

    /// The words before a column's number in the first row or, if there are none, in a header.
    pub fn label(self, column: usize) -> String {
        let own = self.words_before(0, column);
        if !own.is_empty() {
            return own;
        }
        // A header may have no name for a leading index, so it is matched from the right.
        let header = self.header();
        for (&filled, name) in self.filled_columns().iter().rev().zip(header.iter().rev()) {
            if filled == column {
                return name.clone();
            }
        }
        String::new()
    }

    /// The column with the trace's `name` at the end of its label.
    pub fn column_named(self, name: &str) -> Option<usize> {
        (1..=self.table.width).find(|&column| self.label(column).ends_with(&letters(name)))
    }

    /// Whether the table is all the numbers in the log, and its rows have no words but `names`.
    pub fn is_whole_log(self, names: &[String]) -> bool {
        let rows = &self.table.rows;
        let numbers_covered = if self.table.is_list {
            // This is too many if the last row is short.
            rows.len() * self.table.width
        } else {
            self.numbers_on_its_lines()
        };
        // An empty label is part of any name, so a bare number passes.
        let is_a_name = |words: String| names.iter().any(|name| letters(name).contains(&words));
        let mut labels = (1..=self.table.width).map(|column| self.words_before(0, column));
        numbers_covered >= self.numbers.len() && labels.all(is_a_name)
    }

    /// The start of the first row's line, and a little of what follows it in a long one.
    pub fn first_row(self) -> String {
        let (before, after) = self.numbers.split_at(self.table.rows[0] as usize);
        let line_start = last_line(before);
        // At most half of the quote comes before the number.
        let skipped = line_start.chars().count().saturating_sub(LONGEST_QUOTE / 2);
        let rest_of_line = after.chars().take_while(|&c| c != '\n');
        let line = line_start.chars().skip(skipped).chain(rest_of_line);
        let quote: String = line.take(LONGEST_QUOTE).collect();
        quote.trim().to_owned()
    }

    /// The table, with each line that is worded differently but has the very count that is missing
    /// before a row. Otherwise a wrong row could hide among the lines passed over.
    ///
    /// The counts are in `column`. None is added for `count_at_rest`, which comes before any step.
    pub fn with_gaps_filled(self, column: usize, count_at_rest: i128) -> Table {
        let mut rows = Vec::with_capacity(self.len());
        // A gap is the numbers between one row's first number and the next row's, by index.
        let mut gap_start = 0;
        let mut previous_count = count_at_rest;
        for (place, &first) in self.table.rows.iter().enumerate() {
            if let Some(count) = self.number(place, column) {
                let missing = previous_count.saturating_add(1)..count;
                let gap = gap_start..first as usize;
                rows.extend(self.lines_counting_up(gap, column, missing));
                previous_count = count;
            }
            rows.push(first);
            gap_start = first as usize + 1;
        }
        Table { rows, ..*self.table }
    }

    /// The last lines among the numbers of a `gap` that are as wide as the table, for as long as
    /// they have the last of these `counts`. Each is given as the index of its first number.
    fn lines_counting_up(
        self,
        mut gap: Range<usize>,
        column: usize,
        mut counts: Range<i128>,
    ) -> Vec<u32> {
        let mut firsts = Vec::new();
        // Both ranges are used up from the back.
        while !gap.is_empty() && !counts.is_empty() {
            let line = self.numbers.on_line_of(gap.end - 1);
            gap.end = line.start;
            let is_the_previous_row = line.start < gap.start;
            if is_the_previous_row || line.len() != self.table.width {
                continue;
            }
            // Columns count from 1.
            let count = self.numbers.value(self.numbers.text(line.start + column - 1));
            if count != counts.next_back() {
                break;
            }
            firsts.push(line.start as u32);
        }
        firsts.reverse();
        firsts
    }

    /// Where a cell is among the log's numbers, if the row has one there.
    fn index(self, place: usize, column: usize) -> Option<usize> {
        let first = self.table.rows[place] as usize;
        // Column 1 is `first` itself, so `BEFORE_THE_ROW` is the number before that.
        let index = (first + column).checked_sub(1)?;
        if index >= self.numbers.len() {
            return None;
        }
        let is_in_row = self.table.is_list || self.numbers.line(index) == self.numbers.line(first);
        (is_in_row || column == BEFORE_THE_ROW).then_some(index)
    }

    /// How many numbers the log has before the first that is not on one of the table's lines.
    fn numbers_on_its_lines(self) -> usize {
        let mut end = 0;
        for &first in &self.table.rows {
            let follows_on = first as usize == end;
            if !follows_on {
                break;
            }
            let line = self.numbers.line(first as usize);
            while end < self.numbers.len() && self.numbers.line(end) == line {
                end += 1;
            }
        }
        end
    }

    /// The names in the nearest line of words above the first row, if they are not too many.
    fn header(self) -> Vec<String> {
        let before = self.numbers.before(self.table.rows[0] as usize);
        // The piece that is skipped is the start of the first row's own line.
        let above = before.rsplit('\n').skip(1);
        let Some(line) = above.take(HEADER_REACH).find(|line| line.contains(char::is_alphabetic))
        else {
            return Vec::new();
        };
        let separator = [',', ';', '\t', '|'].into_iter().find(|&mark| line.contains(mark));
        let names =
            line.split(separator.unwrap_or(' ')).map(letters).filter(|name| !name.is_empty());
        // One name more than the columns is enough to show that there are too many.
        let names = names.take(self.table.width + 1).collect_vec();
        if names.len() > self.table.width { Vec::new() } else { names }
    }
}

/// What follows the last line break, which is nothing if the text ends with one.
fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or("")
}

/// The letters alone, in lower case.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
