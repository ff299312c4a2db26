//! Numbers and words, as programs print them.

use crate::number;

/// What programs print for a number that has gone wrong.
const BROKEN_NUMBERS: [&str; 7] = ["nan", "inf", "infinity", "none", "null", "nil", "undefined"];
/// The digits from one mark of thousands to the next.
const GROUP: usize = 3;

/// A log, with one way to read its numbers.
#[derive(Clone, Copy)]
pub struct Log<'a> {
    pub text: &'a str,
    thousands: Thousands,
}

/// What marks thousands, apart from `_`, which always does.
#[derive(Clone, Copy)]
enum Thousands {
    Unmarked,
    MarkedBy(u8),
    /// As a spreadsheet writes them in a CSV: `"1,519"`.
    Quoted,
}

#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// A number, or a word that stands for one. An empty cell of a table is an empty number.
    Number(&'a str),
    Word(&'a str),
    /// Any other byte, or the first of a hash such as `3f9a`.
    Mark(u8),
}

impl<'a> Log<'a> {
    /// Each way to read the text that might make a difference. `96,634` may be one number or two,
    /// and only the true values can tell.
    pub fn ways_to_read(text: &'a str) -> Vec<Self> {
        let mut ways = vec![Thousands::Unmarked];
        if may_mark_thousands(text, b',') {
            ways.push(Thousands::MarkedBy(b','));
            if text.contains('"') {
                ways.push(Thousands::Quoted);
            }
        }
        // Spreadsheets that use the other marks put semicolons between their cells.
        for mark in [b'.', b' '] {
            if text.contains(';') && may_mark_thousands(text, mark) {
                ways.push(Thousands::MarkedBy(mark));
            }
        }
        ways.into_iter().map(|thousands| Self { text, thousands }).collect()
    }

    /// The tokens from byte `start` on, each with the byte at which it begins.
    pub fn tokens(self, mut start: usize) -> impl Iterator<Item = (usize, Token<'a>)> {
        std::iter::from_fn(move || {
            if start == self.text.len() {
                return None;
            }
            let (token, length) = self.token_at(start);
            let item = (start, token);
            start += length;
            Some(item)
        })
    }

    /// The value of a [`Token::Number`], if it is a whole one.
    pub fn value(self, number: &str) -> Option<i128> {
        // Only for speed.
        if let Ok(plain) = number.parse::<i64>() {
            return Some(plain.into());
        }
        // `number::whole` knows commas, but not these marks.
        if let Thousands::MarkedBy(mark @ (b'.' | b' ')) = self.thousands {
            return number::whole(&number.replace(char::from(mark), ","));
        }
        // `number::whole` refuses `3068.000` as unclear, but a program means 3068 by it.
        number::whole(number.strip_suffix(".000").unwrap_or(number))
    }

    /// The token that begins at byte `start`, and its length.
    #[inline]
    fn token_at(self, start: usize) -> (Token<'a>, usize) {
        let (before, rest) = self.text.as_bytes().split_at(start);
        match rest[0] {
            b'a'..=b'z' | b'A'..=b'Z' => {
                let word = &self.text[start..][..leading(rest, u8::is_ascii_alphabetic)];
                let is_broken = BROKEN_NUMBERS.iter().any(|name| name.eq_ignore_ascii_case(word));
                (if is_broken { Token::Number(word) } else { Token::Word(word) }, word.len())
            }
            b'0'..=b'9' => self.number_at(start, 0),
            b'-' if is_minus_sign(before, &rest[1..]) => self.number_at(start, "-".len()),
            b',' | b';' | b'\t' if ends_an_empty_cell(before, rest[0]) => (Token::Number(""), 1),
            mark => (Token::Mark(mark), 1),
        }
    }

    /// The number that begins at byte `start`, and its length. A hash is passed over as one mark.
    #[inline]
    fn number_at(self, start: usize, sign_length: usize) -> (Token<'a>, usize) {
        let (before, rest) = self.text.as_bytes().split_at(start);
        let thousands_mark = match self.thousands {
            Thousands::MarkedBy(mark) => Some(mark),
            Thousands::Quoted if before.ends_with(b"\"") => Some(b','),
            _ => None,
        };
        let length = sign_length + unsigned_length(&rest[sign_length..], thousands_mark);
        // Letters after a number are a unit, as in `12ms`, unless more digits follow, as in `3f9a`.
        let after = &rest[length..];
        let unit_length = leading(after, u8::is_ascii_alphabetic);
        let is_a_hash = unit_length > 0 && digits(&after[unit_length..]) > 0;
        if is_a_hash {
            return (Token::Mark(rest[0]), length + leading(after, u8::is_ascii_alphanumeric));
        }
        (Token::Number(&self.text[start..][..length]), length)
    }
}

/// Whether `mark` ever has a digit before it, and just three after it.
fn may_mark_thousands(text: &str, mark: u8) -> bool {
    let bytes = text.as_bytes();
    (1..bytes.len()).any(|at| {
        bytes[at] == mark && bytes[at - 1].is_ascii_digit() && digits(&bytes[at + 1..]) == GROUP
    })
}

/// Whether a `-` between these two texts is a sign. After a letter or a digit, it is a hyphen.
fn is_minus_sign(before: &[u8], after: &[u8]) -> bool {
    let is_a_hyphen = before.last().is_some_and(u8::is_ascii_alphanumeric);
    !is_a_hyphen && digits(after) > 0
}

/// Whether a `separator` starts its line, or comes straight after another.
fn ends_an_empty_cell(before: &[u8], separator: u8) -> bool {
    match before.iter().rfind(|&&byte| byte != b' ') {
        Some(&previous) => previous == separator || previous == b'\n',
        None => true,
    }
}

/// The length of the digits that `text` starts with, with any groups, fraction and exponent.
fn unsigned_length(text: &[u8], thousands_mark: Option<u8>) -> usize {
    let first_group = digits(text);
    let mut rest = &text[first_group..];
    // `1234,567` is two numbers, since its first group is too long.
    while first_group <= GROUP
        && let [mark, after @ ..] = rest
        && (*mark == b'_' || Some(*mark) == thousands_mark)
        && digits(after) == GROUP
    {
        rest = &after[GROUP..];
    }
    // A fraction, as in `2.5`, or a power, as in `10^6`.
    if let [b'.' | b'^', after @ ..] = rest
        && digits(after) > 0
    {
        rest = &after[digits(after)..];
    }
    // An exponent, with or without its sign.
    if let [b'e' | b'E', b'+' | b'-', after @ ..] | [b'e' | b'E', after @ ..] = rest
        && digits(after) > 0
    {
        rest = &after[digits(after)..];
    }
    text.len() - rest.len()
}

/// How many digits `text` starts with.
fn digits(text: &[u8]) -> usize {
    leading(text, u8::is_ascii_digit)
}

/// How many bytes in a row belong, from the start of `text`.
fn leading(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| belongs(byte)).count()
}
