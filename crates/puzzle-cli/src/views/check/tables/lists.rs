//! Finds the longest lists: the numbers between two brackets, between two words, or on one line.

use std::iter::zip;

use anyhow::{Result, ensure};
use cycle_core::Cycle;
use itertools::Itertools;

use super::{Log, MAX_ROWS, MOST_COLUMNS, RowStart, Table, Token};

const MOST_LISTS: usize = 16;
const DEEPEST_BRACKET: usize = 16;
const SHORTEST_LIST: usize = 3;
/// The numbers of a list that show how it is to be cut into rows.
const NUMBERS_SAMPLED: usize = 64;
/// How many times a list's punctuation must go round to be taken for a pattern.
const PATTERN_LAPS: usize = 2;

/// A point in the log at which a list may begin.
#[derive(Clone, Copy, Default)]
struct Opening {
    byte: usize,
    numbers_before: usize,
}

struct List {
    opening: Opening,
    length: usize,
}

#[derive(Default)]
pub struct Lists {
    /// From the shortest.
    longest: Vec<List>,
    numbers_seen: usize,
    line_start: Opening,
    /// The latest word, or the line's start if that is later.
    latest_word: Opening,
    open_brackets: Vec<Opening>,
}

impl Lists {
    /// Takes in the token that begins at byte `at`.
    #[inline]
    pub fn see(&mut self, at: usize, token: Token) {
        let here = Opening { byte: at, numbers_before: self.numbers_seen };
        match token {
            Token::Number(_) => self.numbers_seen += 1,
            Token::Word(_) => {
                self.keep_if_long(self.latest_word);
                self.latest_word = here;
            }
            Token::Mark(b'\n') => {
                self.keep_if_long(self.latest_word);
                self.keep_if_long(self.line_start);
                self.latest_word = here;
                self.line_start = here;
            }
            Token::Mark(b'(' | b'[' | b'{') if self.open_brackets.len() < DEEPEST_BRACKET => {
                self.open_brackets.push(here);
            }
            Token::Mark(b')' | b']' | b'}') => {
                if let Some(bracket) = self.open_brackets.pop() {
                    self.keep_if_long(bracket);
                }
            }
            Token::Mark(_) => {}
        }
    }

    /// Keeps the list from `opening` to here, if it is among the longest.
    fn keep_if_long(&mut self, opening: Opening) {
        let length = self.numbers_seen - opening.numbers_before;
        let is_full = self.longest.len() == MOST_LISTS;
        if length < SHORTEST_LIST || (is_full && length <= self.longest[0].length) {
            return;
        }
        let is_the_same = |list: &List| {
            list.length == length && list.opening.numbers_before == opening.numbers_before
        };
        if self.longest.iter().any(is_the_same) {
            return;
        }
        if is_full {
            self.longest.remove(0);
        }
        self.longest.push(List { opening, length });
        self.longest.sort_by_key(|list| list.length);
    }

    /// The lists as tables, from the shortest. The log has `all_numbers` numbers.
    pub fn into_tables(
        self,
        log: Log<'_>,
        all_numbers: usize,
    ) -> Result<impl Iterator<Item = Table<'_>>> {
        let widths = self.longest.iter().map(|list| list.width(log)).collect_vec();
        for (list, width) in zip(&self.longest, &widths) {
            ensure!(list.length / width <= MAX_ROWS, "over the limit of 2^22 rows in a list");
        }
        // Each table is made only when it is wanted, since it may be large.
        Ok(zip(self.longest, widths).map(move |(list, width)| {
            let mut rows = Vec::new();
            for (at, _) in list.numbers(log).step_by(width).take(list.length / width) {
                rows.push(RowStart { first_number: at as u32, number_before: None });
            }
            let is_whole_log = list.length >= all_numbers;
            Table { log, rows, width: width.min(MOST_COLUMNS), is_inline: true, is_whole_log }
        }))
    }
}

impl List {
    /// Its numbers, each with the byte at which it begins.
    fn numbers<'a>(&self, log: Log<'a>) -> impl Iterator<Item = (usize, &'a str)> {
        let numbers = log.tokens(self.opening.byte).filter_map(|(at, token)| match token {
            Token::Number(number) => Some((at, number)),
            _ => None,
        });
        numbers.take(self.length)
    }

    /// How many numbers make one row. A row ends where the punctuation starts to repeat, as `:` and
    /// `,` do in a dictionary.
    fn width(&self, log: Log) -> usize {
        // The punctuation between each number and the next.
        let mut gaps = Vec::new();
        for ((at, number), (next, _)) in self.numbers(log).take(NUMBERS_SAMPLED).tuple_windows() {
            let between = &log.text[at + number.len()..next];
            gaps.push(between.bytes().filter(u8::is_ascii_punctuation).collect_vec());
        }
        if let Some(pattern) = Cycle::guess(&gaps, PATTERN_LAPS) {
            return pattern.period as usize;
        }
        // A list of two pairs is too short to show its pattern twice.
        let is_two_pairs = matches!(&gaps[..], [in_first, _, in_second] if in_first == in_second);
        if is_two_pairs { 2 } else { 1 }
    }
}
