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
    /// With none, a row's place in the table is its count.
    pub count: Option<usize>,
    pub value: usize,
    pub convention: Convention,
}

/// A row that has both a count and a value.
#[derive(Clone, Copy)]
pub struct Row {
    /// Its place in the table.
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

    pub fn row(self, place: usize, count: Option<usize>, value: usize) -> Option<Row> {
        if place >= self.len() {
            return None;
        }
        let count = match count {
            Some(column) => self.number(place, column)?.try_into().ok()?,
            None => place as u64,
        };
        match self.text(place, value) {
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
            Some(index) => letters(self.numbers.before(index).rsplit('\n').next().unwrap_or("")),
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
        let numbers = match self.table.is_list {
            true => rows.len() * self.table.width,
            false => self.numbers_on_its_lines(),
        };
        // An empty label is part of any name, so a bare number passes.
        let is_a_name = |words: String| names.iter().any(|name| letters(name).contains(&words));
        let mut labels = (1..=self.table.width).map(|column| self.words_before(0, column));
        numbers >= self.numbers.len() && labels.all(is_a_name)
    }

    /// The start of the first row's line, and a little of what follows it in a long one.
    pub fn first_row(self) -> String {
        let (before, after) = self.numbers.split_at(self.table.rows[0] as usize);
        let before = before.rsplit('\n').next().unwrap_or("");
        let skipped = before.chars().count().saturating_sub(LONGEST_QUOTE / 2);
        let rest_of_line = after.chars().take_while(|&c| c != '\n');
        let line = before.chars().skip(skipped).chain(rest_of_line);
        let quote: String = line.take(LONGEST_QUOTE).collect();
        quote.trim().to_owned()
    }

    /// The table, with each line that is worded differently but has the very count that is missing
    /// before a row. Otherwise a wrong row could hide among the lines passed over.
    ///
    /// The counts are in `column`. None is added for `count_at_rest`, which comes before any step.
    pub fn with_gaps_filled(self, column: usize, count_at_rest: i128) -> Table {
        let mut rows = Vec::with_capacity(self.len());
        let mut gap_start = 0;
        let mut previous_count = count_at_rest;
        for (place, &first) in self.table.rows.iter().enumerate() {
            if let Some(count) = self.number(place, column) {
                let missing = previous_count.saturating_add(1)..count;
                rows.extend(self.lines_counting_up(gap_start..first as usize, column, missing));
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
        while !gap.is_empty() && !counts.is_empty() {
            let line = self.numbers.on_line_of(gap.end - 1);
            gap.end = line.start;
            if line.start < gap.start || line.len() != self.table.width {
                continue;
            }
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
            if first as usize != end {
                break;
            }
            while end < self.numbers.len()
                && self.numbers.line(end) == self.numbers.line(first as usize)
            {
                end += 1;
            }
        }
        end
    }

    /// The names in the nearest line of words above the first row, if they are not too many.
    fn header(self) -> Vec<String> {
        let above = self.numbers.before(self.table.rows[0] as usize).rsplit('\n').skip(1);
        let Some(line) = above.take(HEADER_REACH).find(|line| line.contains(char::is_alphabetic))
        else {
            return Vec::new();
        };
        let separator = [',', ';', '\t', '|'].into_iter().find(|&mark| line.contains(mark));
        let names =
            line.split(separator.unwrap_or(' ')).map(letters).filter(|name| !name.is_empty());
        let names = names.take(self.table.width + 1).collect_vec();
        if names.len() > self.table.width { Vec::new() } else { names }
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
