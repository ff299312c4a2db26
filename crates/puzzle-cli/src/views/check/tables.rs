//! Sorts a log's numbers into tables, with no knowledge of what they mean.
//!
//! Lines that look alike are the rows of one table, and a long list is cut into the rows of
//! another:
//!
//! ```text
//! rock 1 height 1     <- table A
//! jet 4               <- table B
//! rock 2 height 4     <- table A
//! {1: 1, 2: 4, 3: 6}  <- table C, with three rows of two
//! ```
//!
//! A line goes into several tables, from the strictest likeness to the loosest, since any part of
//! its text may vary from step to step.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use anyhow::{Result, ensure};
use cycle_core::Cycle;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHasher};

use super::token::{self, Thousands, Token};

/// These bound the memory, and the number of readings to try.
const MAX_NUMBERS: usize = 1 << 24;
const MAX_LINES: usize = 1 << 22;
const MAX_LIKENESSES: usize = 1 << 18;
const MOST_TABLES: usize = 48;
const MOST_LISTS: usize = 16;
const MOST_COLUMNS: usize = 16;
const DEEPEST_BRACKET: usize = 16;
const SHORTEST_LIST: usize = 3;
/// The numbers of a list that show how it is to be cut into rows.
const LIST_SAMPLE: usize = 64;
/// How many times a list's punctuation must go round to be taken for a pattern.
const PATTERN_LAPS: usize = 2;

/// All the numbers in a log. They are known by their index, in the order of the text.
pub struct Numbers<'a> {
    text: &'a str,
    thousands: Thousands,
    cells: Vec<Cell>,
}

/// Where a number is, or where one is missing between two separators.
#[derive(Clone, Copy)]
struct Cell {
    start: u32,
    line: u32,
}

#[derive(Clone, Default, PartialEq)]
pub struct Table {
    /// The index of each row's first number.
    pub rows: Vec<u32>,
    pub width: usize,
    /// Whether it was cut from one list. Otherwise each row is a line.
    pub is_list: bool,
}

/// Finds the numbers in `text`, and the largest tables that they make.
pub fn scan(text: &str, thousands: Thousands) -> Result<(Numbers<'_>, Vec<Table>)> {
    let mut scan = Scan {
        numbers: Numbers { text, thousands, cells: Vec::new() },
        lines: 0,
        tables: Vec::new(),
        table_of: FxHashMap::default(),
        lists: Vec::new(),
        open_brackets: Vec::new(),
    };
    let mut start = 0;
    for (line, line_text) in (1..).zip(text.split('\n')) {
        scan.add_line(Cell { start: start as u32, line }, line_text.as_bytes())?;
        start += line_text.len() + "\n".len();
    }

    scan.keep_longest_lists();
    let Scan { numbers, mut tables, lists, .. } = scan;
    tables.sort_by_key(|table| Reverse(table.rows.len()));
    // Several likenesses often gather the very same lines.
    tables.dedup();
    tables.truncate(MOST_TABLES);
    tables.extend(lists.into_iter().map(|list| numbers.cut_into_rows(list)));
    Ok((numbers, tables))
}

/// What the lines of one table have in common, from the strictest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness<'a> {
    /// Their words, and the mark after each number.
    Wording {
        hash: u64,
        width: usize,
    },
    FirstWord(Option<&'a [u8]>),
    /// How many numbers they have.
    Width(usize),
}

struct Scan<'a> {
    numbers: Numbers<'a>,
    /// How many lines so far have a number.
    lines: usize,
    tables: Vec<Table>,
    table_of: FxHashMap<Likeness<'a>, usize>,
    lists: Vec<Range<usize>>,
    /// For each bracket that is still open, the index of the first number in it.
    open_brackets: Vec<usize>,
}

impl<'a> Scan<'a> {
    /// Takes in the `text` of one line, whose first byte is at `line_start`.
    fn add_line(&mut self, line_start: Cell, text: &'a [u8]) -> Result<()> {
        // The index that the line's first number will have.
        let first = self.numbers.len();
        let mut wording = FxHasher::default();
        let mut first_word = None;
        // The index of the first number after the latest word.
        let mut since_word = first;
        let mut has_number = false;
        // The last byte before the token that is not a space.
        let mut previous = None;
        let mut at = 0;
        while at < text.len() {
            let byte = text[at];
            let (token, length) = token::at(text, at, self.numbers.thousands);
            let here = Cell { start: line_start.start + at as u32, line: line_start.line };
            match (token, byte) {
                (Token::Number, _) => {
                    self.numbers.push(here)?;
                    has_number = true;
                    let mark = text.get(at + length).filter(|mark| mark.is_ascii_punctuation());
                    mark.hash(&mut wording);
                }
                (Token::Word, _) => {
                    let word = &text[at..at + length];
                    wording.write(word);
                    first_word.get_or_insert(word);
                    // A word ends any list that led up to it.
                    self.add_list(since_word);
                    since_word = self.numbers.len();
                }
                // A separator that starts the line, or is doubled, marks a missing number.
                (_, b',' | b';' | b'\t') if previous.is_none_or(|previous| previous == byte) => {
                    self.numbers.push(here)?;
                }
                (_, b'(' | b'[' | b'{') if self.open_brackets.len() < DEEPEST_BRACKET => {
                    self.open_brackets.push(self.numbers.len());
                }
                (_, b')' | b']' | b'}') => {
                    if let Some(opened) = self.open_brackets.pop() {
                        self.add_list(opened);
                    }
                }
                _ => {}
            }
            at += length;
            if byte != b' ' {
                previous = Some(text[at - 1]);
            }
        }

        if !has_number {
            // Any cells that it added were all for missing numbers.
            self.numbers.cells.truncate(first);
            self.lists.retain(|list| list.end <= first);
            return Ok(());
        }
        self.lines += 1;
        ensure!(
            self.lines <= MAX_LINES,
            "line {}: over the limit of 2^22 lines of numbers",
            line_start.line
        );
        // The numbers after the last word may be a list, and so may all those on the line.
        self.add_list(since_word);
        self.add_list(first);
        let width = self.numbers.len() - first;
        self.add_row(first, Likeness::Wording { hash: wording.finish(), width });
        self.add_row(first, Likeness::FirstWord(first_word));
        self.add_row(first, Likeness::Width(width));
        Ok(())
    }

    /// Adds the latest line to the table of lines with this `likeness`.
    fn add_row(&mut self, first: usize, likeness: Likeness<'a>) {
        let index = match self.table_of.entry(likeness) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) if self.tables.len() < MAX_LIKENESSES => {
                self.tables.push(Table::default());
                *new.insert(self.tables.len() - 1)
            }
            // Past the limit, a new likeness has no table, and the line is left out.
            Entry::Vacant(_) => return,
        };
        let table = &mut self.tables[index];
        table.rows.push(first as u32);
        let row_width = self.numbers.len() - first;
        table.width = table.width.max(row_width).min(MOST_COLUMNS);
    }

    /// Notes that the numbers from `first` to the latest may be a list.
    fn add_list(&mut self, first: usize) {
        let list = first..self.numbers.len();
        if list.len() >= SHORTEST_LIST && !self.lists.contains(&list) {
            self.lists.push(list);
        }
        // Twice as many may gather, so that they are not sorted for every new list.
        if self.lists.len() == 2 * MOST_LISTS {
            self.keep_longest_lists();
        }
    }

    fn keep_longest_lists(&mut self) {
        self.lists.sort_by_key(|list| Reverse(list.len()));
        self.lists.truncate(MOST_LISTS);
    }
}

impl<'a> Numbers<'a> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A number as it was printed. It is empty if the number is missing.
    pub fn text(&self, index: usize) -> &'a str {
        let start = self.cells[index].start as usize;
        match token::at(self.text.as_bytes(), start, self.thousands) {
            (Token::Number, length) => &self.text[start..start + length],
            _ => "",
        }
    }

    /// The value of a number's [`text`](Self::text), if it is a whole one.
    pub fn value(&self, text: &str) -> Option<i128> {
        token::value(text, self.thousands)
    }

    /// The number of its line, from 1.
    pub fn line(&self, index: usize) -> usize {
        self.cells[index].line as usize
    }

    /// The indices of all the numbers on its line.
    pub fn on_line_of(&self, index: usize) -> Range<usize> {
        let line = self.cells[index].line;
        let first = self.cells.partition_point(|cell| cell.line < line);
        first..self.cells.partition_point(|cell| cell.line <= line)
    }

    /// The log, cut just before a number.
    pub fn split_at(&self, index: usize) -> (&'a str, &'a str) {
        self.text.split_at(self.cells[index].start as usize)
    }

    /// What stands between a number and the one before it.
    pub fn before(&self, index: usize) -> &'a str {
        let (log_before, _) = self.split_at(index);
        let Some(previous) = index.checked_sub(1) else { return log_before };
        let previous_end = self.cells[previous].start as usize + self.text(previous).len();
        &log_before[previous_end..]
    }

    fn push(&mut self, cell: Cell) -> Result<()> {
        ensure!(self.len() < MAX_NUMBERS, "line {}: over the limit of 2^24 numbers", cell.line);
        self.cells.push(cell);
        Ok(())
    }

    /// A row ends where the punctuation starts to repeat, as `:` and `,` do in a dictionary.
    fn cut_into_rows(&self, list: Range<usize>) -> Table {
        // The marks between each number and the next. Those before the first are not the list's.
        let mut punctuation = Vec::new();
        for index in list.clone().skip(1).take(LIST_SAMPLE) {
            let marks = self.before(index).bytes().filter(u8::is_ascii_punctuation);
            punctuation.push(marks.collect_vec());
        }
        let width = match Cycle::guess(&punctuation, PATTERN_LAPS) {
            Some(cycle) => cycle.period as usize,
            // A list of two pairs is too short to show its pattern twice.
            None if punctuation.len() == 3 && punctuation[0] == punctuation[2] => 2,
            None => 1,
        };
        let rows = list.step_by(width).map(|first| first as u32).collect();
        Table { rows, width: width.min(MOST_COLUMNS), is_list: true }
    }
}
