//! Gathers the lines that look alike. Any part of a line may vary from step to step, so each goes
//! into a table for each [`Grouping`].

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHasher};

use super::{Log, MAX_ROWS, MOST_COLUMNS, RowStart, Table, Token};

/// These bound the memory, and the number of readings to try.
const MOST_GROUPS: usize = 1 << 18;
const MOST_TABLES: usize = 48;

/// What the lines of one table have in common, from the strictest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Grouping<'a> {
    /// They are bare numbers, however many.
    NoWords,
    /// A hash of their words and of the mark after each number, and how many numbers they have.
    Wording(u64, usize),
    FirstWord(&'a str),
    /// How many numbers they have.
    Width(usize),
}

/// The lines that share a grouping.
#[derive(Default)]
struct Group {
    rows: Vec<RowStart>,
    width: usize,
    numbers: usize,
    previous_number_in_group: Option<u32>,
}

impl Group {
    /// Adds a `line` as a row. `previous_number_in_log` is the byte of the last number before it.
    fn add(&mut self, line: &Line, previous_number_in_log: Option<u32>) {
        let Some(first_number) = line.first_number_at else { return };
        // That number may be the row's count, on a line of its own, unless it is in this group.
        let follows_own_row = previous_number_in_log == self.previous_number_in_group;
        let number_before = if follows_own_row { None } else { previous_number_in_log };
        self.rows.push(RowStart { first_number, number_before });
        self.width = self.width.max(line.width).min(MOST_COLUMNS);
        self.numbers += line.width;
        self.previous_number_in_group = line.last_number_at;
    }
}

/// What has been read of the current line.
#[derive(Default)]
struct Line<'a> {
    first_number_at: Option<u32>,
    /// This stays `None` on a line whose cells are all empty.
    last_number_at: Option<u32>,
    width: usize,
    first_word: Option<&'a str>,
    wording: FxHasher,
    ends_in_a_number: bool,
}

impl<'a> Line<'a> {
    fn groupings(&self) -> [Grouping<'a>; 3] {
        [
            Grouping::Wording(self.wording.finish(), self.width),
            self.first_word.map_or(Grouping::NoWords, Grouping::FirstWord),
            Grouping::Width(self.width),
        ]
    }
}

#[derive(Default)]
pub struct Lines<'a> {
    groups: FxHashMap<Grouping<'a>, Group>,
    current: Line<'a>,
    /// Of the lines before the current one: where their last number is, and how many rows and
    /// numbers they have.
    last_number_at: Option<u32>,
    rows: usize,
    pub numbers: usize,
}

impl<'a> Lines<'a> {
    /// Takes in the token that begins at byte `at`.
    #[inline]
    pub fn see(&mut self, at: usize, token: Token<'a>) -> Result<()> {
        let line = &mut self.current;
        match token {
            Token::Number(number) => {
                line.first_number_at.get_or_insert(at as u32);
                if !number.is_empty() {
                    line.last_number_at = Some(at as u32);
                }
                line.width += 1;
            }
            Token::Word(word) => {
                line.first_word.get_or_insert(word);
                word.hash(&mut line.wording);
            }
            Token::Mark(b'\n') => return self.end_line(),
            Token::Mark(mark) if line.ends_in_a_number && mark.is_ascii_punctuation() => {
                mark.hash(&mut line.wording);
            }
            Token::Mark(_) => {}
        }
        line.ends_in_a_number = matches!(token, Token::Number(_));
        Ok(())
    }

    /// Adds the current line to its groups, if it has a number.
    fn end_line(&mut self) -> Result<()> {
        let line = std::mem::take(&mut self.current);
        if line.last_number_at.is_none() {
            return Ok(());
        }
        self.rows += 1;
        ensure!(self.rows <= MAX_ROWS, "over the limit of 2^22 lines of numbers");
        for grouping in line.groupings() {
            if self.groups.len() < MOST_GROUPS || self.groups.contains_key(&grouping) {
                self.groups.entry(grouping).or_default().add(&line, self.last_number_at);
            }
        }
        self.last_number_at = line.last_number_at;
        self.numbers += line.width;
        Ok(())
    }

    /// The largest groups, in the order of their groupings.
    pub fn into_tables(self, log: Log<'a>) -> impl Iterator<Item = Table<'a>> {
        let mut groups = largest_distinct(self.groups);
        groups.sort_by_key(|(grouping, _)| *grouping);
        groups.into_iter().map(move |(_, Group { rows, width, numbers, .. })| Table {
            log,
            rows,
            width,
            is_inline: false,
            is_whole_log: numbers == self.numbers,
        })
    }
}

/// Several groupings often gather the very same lines, and only the strictest of those is kept.
fn largest_distinct(groups: FxHashMap<Grouping<'_>, Group>) -> Vec<(Grouping<'_>, Group)> {
    let mut groups = Vec::from_iter(groups);
    // Such groups have the same size and start, and so become neighbours, with the strictest first.
    groups.sort_by_key(|(grouping, Group { rows, .. })| {
        (Reverse(rows.len()), rows[0].first_number, *grouping)
    });
    groups.dedup_by(|(_, a), (_, b)| a.rows == b.rows);
    groups.truncate(MOST_TABLES);
    groups
}
