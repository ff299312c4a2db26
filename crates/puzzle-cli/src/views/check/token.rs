//! Numbers and words, as programs print them.

use crate::number;

/// What programs print for a number that has gone wrong.
const BROKEN_NUMBERS: [&str; 7] = ["nan", "inf", "infinity", "none", "null", "nil", "undefined"];

/// What marks thousands. `96,634` may be one number or two, and only the true values can tell, so
/// a log is read in each way that might make a difference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thousands {
    Unmarked,
    MarkedBy(u8),
    /// As a spreadsheet writes them in a CSV: `"1,519"`.
    Quoted,
}

impl Thousands {
    /// The ways to mark them that `log` shows some sign of.
    pub fn seen_in(log: &str) -> Vec<Self> {
        let bytes = log.as_bytes();
        let is_group = |at: usize| bytes[at - 1].is_ascii_digit() && digits(&bytes[at + 1..]) == 3;
        let has_mark = |mark: u8| (1..bytes.len()).any(|at| bytes[at] == mark && is_group(at));
        let mut ways = Vec::new();
        if has_mark(b',') {
            ways.push(Self::MarkedBy(b','));
            if log.contains('"') {
                ways.push(Self::Quoted);
            }
        }
        // Spreadsheets that use the other marks put semicolons between their cells.
        if log.contains(';') {
            for mark in [b'.', b' '] {
                if has_mark(mark) {
                    ways.push(Self::MarkedBy(mark));
                }
            }
        }
        ways
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// A number, or a word that stands for one.
    Number,
    Word,
    /// One byte of anything else, or a whole hash such as `3f9a`.
    Other,
}

/// The token that starts `at` a byte of the `log`, and its length.
pub fn at(log: &[u8], at: usize, thousands: Thousands) -> (Token, usize) {
    let (before, text) = (log[..at].last(), &log[at..]);
    let letters = run(text, u8::is_ascii_alphabetic);
    if letters > 0 {
        let is_broken = |word: &&str| word.as_bytes().eq_ignore_ascii_case(&text[..letters]);
        let token = if BROKEN_NUMBERS.iter().any(is_broken) { Token::Number } else { Token::Word };
        return (token, letters);
    }
    // After a letter or a digit, `-` is a hyphen.
    let is_negative = text[0] == b'-' && !before.is_some_and(u8::is_ascii_alphanumeric);
    let sign = usize::from(is_negative);
    let mark = match thousands {
        Thousands::MarkedBy(mark) => mark,
        Thousands::Quoted if before == Some(&b'"') => b',',
        _ => b'_',
    };
    let length = unsigned_length(&text[sign..], mark);
    if length == 0 {
        return (Token::Other, 1);
    }
    let rest = &text[sign + length..];
    let unit = run(rest, u8::is_ascii_alphabetic);
    let is_a_hash = unit > 0 && digits(&rest[unit..]) > 0;
    if is_a_hash {
        return (Token::Other, sign + length + run(rest, u8::is_ascii_alphanumeric));
    }
    (Token::Number, sign + length)
}

/// The value of a [`Token::Number`], if it is a whole one.
pub fn value(number: &str, thousands: Thousands) -> Option<i128> {
    if let Ok(usual) = number.parse::<i64>() {
        return Some(usual.into());
    }
    if let Thousands::MarkedBy(mark @ (b'.' | b' ')) = thousands {
        return number::whole(&number.replace(char::from(mark), ","));
    }
    // Nobody would type `3068.000`, but programs print it.
    match number.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => {
            number::whole(whole)
        }
        _ => number::whole(number),
    }
}

/// The length of the digits that `text` starts with, with any groups, fraction and exponent.
fn unsigned_length(text: &[u8], thousands_mark: u8) -> usize {
    let mut length = digits(text);
    if length == 0 {
        return 0;
    }
    let may_group = length <= 3;
    while may_group
        && let [mark, rest @ ..] = &text[length..]
        && (*mark == b'_' || *mark == thousands_mark)
        && digits(rest) == 3
    {
        length += 1 + digits(rest);
    }
    if let [b'.' | b'^', rest @ ..] = &text[length..]
        && digits(rest) > 0
    {
        length += 1 + digits(rest);
    }
    if let [b'e' | b'E', rest @ ..] = &text[length..] {
        let sign = usize::from(matches!(rest.first(), Some(b'+' | b'-')));
        if digits(&rest[sign..]) > 0 {
            length += 1 + sign + digits(&rest[sign..]);
        }
    }
    length
}

fn digits(text: &[u8]) -> usize {
    run(text, u8::is_ascii_digit)
}

fn run(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| belongs(byte)).count()
}
