//! Gathers the lines that look alike. Any part of a line may vary from step to step, so each goes
//! into a table for each [`Likeness`].

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHasher};

use super::{Log, MAX_ROWS, MOST_COLUMNS, RowStart, Table, Token};

/// These bound the memory, and the number of readings to try.
const MOST_LIKENESSES: usize = 1 << 18;
const MOST_TABLES: usize = 48;

/// What the lines of one table have in common, from the strictest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Likeness<'a> {
    /// They are bare numbers, however many.
    NoWords,
    /// A hash of their words, and of the mark after each number.
    Wording(u64, usize),
    FirstWord(&'a str),
    /// How many numbers they have.
    Width(usize),
}

/// The lines that share a likeness.
#[derive(Default)]
struct Group {
    rows: Vec<RowStart>,
    width: usize,
    numbers: usize,
    last_number: Option<u32>,
}

/// What has been read of the current line.
#[derive(Default)]
struct Line<'a> {
    first_number: Option<u32>,
    /// This stays `None` on a line whose cells are all empty.
    last_number: Option<u32>,
    width: usize,
    first_word: Option<&'a str>,
    wording: FxHasher,
    ends_in_a_number: bool,
}

#[derive(Default)]
pub struct Lines<'a> {
    groups: FxHashMap<Likeness<'a>, Group>,
    current: Line<'a>,
    /// Of the lines before the current one: their last number, and how many rows and numbers
    /// they have.
    last_number: Option<u32>,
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
                line.first_number.get_or_insert(at as u32);
                if !number.is_empty() {
                    line.last_number = Some(at as u32);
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
        let (Some(first_number), Some(last_number)) = (line.first_number, line.last_number) else {
            return Ok(());
        };
        let number_before = self.last_number.replace(last_number);
        self.numbers += line.width;
        self.rows += 1;
        ensure!(self.rows <= MAX_ROWS, "over the limit of 2^22 lines of numbers");

        for likeness in [
            Likeness::Wording(line.wording.finish(), line.width),
            line.first_word.map_or(Likeness::NoWords, Likeness::FirstWord),
            Likeness::Width(line.width),
        ] {
            if self.groups.len() < MOST_LIKENESSES || self.groups.contains_key(&likeness) {
                let group = self.groups.entry(likeness).or_default();
                let follows_a_row = group.last_number.replace(last_number) == number_before;
                let number_before = if follows_a_row { None } else { number_before };
                group.rows.push(RowStart { first_number, number_before });
                group.width = group.width.max(line.width).min(MOST_COLUMNS);
                group.numbers += line.width;
            }
        }
        Ok(())
    }

    /// The largest groups, in the order of their likenesses.
    pub fn into_tables(self, log: Log<'a>) -> impl Iterator<Item = Table<'a>> {
        let mut groups = Vec::from_iter(self.groups);
        groups.sort_by_key(|(likeness, group)| (Reverse(group.rows.len()), *likeness));
        // Several likenesses often gather the very same lines.
        groups.dedup_by(|(_, a), (_, b)| a.rows == b.rows);
        groups.truncate(MOST_TABLES);
        groups.sort_by_key(|(likeness, _)| *likeness);
        groups.into_iter().map(move |(_, Group { rows, width, numbers, .. })| Table {
            log,
            rows,
            width,
            is_list: false,
            is_whole_log: numbers == self.numbers,
        })
    }
}
