//! Numbers and words, as programs print them.

use crate::number;

/// What programs print for a number that has gone wrong.
const BROKEN_NUMBERS: [&str; 7] = ["nan", "inf", "infinity", "none", "null", "nil", "undefined"];

/// The digits from one mark of thousands to the next.
const GROUP: usize = 3;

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
        // A mark of thousands has a digit before it, and just three after it.
        let is_group =
            |at: usize| bytes[at - 1].is_ascii_digit() && digits(&bytes[at + 1..]) == GROUP;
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

/// The token that starts at byte `start` of the `log`, and its length.
pub fn at(log: &[u8], start: usize, thousands: Thousands) -> (Token, usize) {
    let (before, text) = (log[..start].last(), &log[start..]);
    let letters = run(text, u8::is_ascii_alphabetic);
    if letters > 0 {
        let is_broken = |word: &&str| word.as_bytes().eq_ignore_ascii_case(&text[..letters]);
        let token = if BROKEN_NUMBERS.iter().any(is_broken) { Token::Number } else { Token::Word };
        return (token, letters);
    }
    // After a letter or a digit, `-` is a hyphen.
    let is_negative = text[0] == b'-' && !before.is_some_and(u8::is_ascii_alphanumeric);
    let sign_length = usize::from(is_negative);
    let mark = match thousands {
        Thousands::MarkedBy(mark) => mark,
        Thousands::Quoted if before == Some(&b'"') => b',',
        // An underscore is always allowed, so this adds no other mark.
        _ => b'_',
    };
    let digits_length = unsigned_length(&text[sign_length..], mark);
    if digits_length == 0 {
        return (Token::Other, 1);
    }
    let length = sign_length + digits_length;
    let rest = &text[length..];
    // Letters after a number are a unit, as in `12ms`, unless more digits follow, as in `3f9a`.
    let unit_length = run(rest, u8::is_ascii_alphabetic);
    let is_a_hash = unit_length > 0 && digits(&rest[unit_length..]) > 0;
    if is_a_hash {
        return (Token::Other, length + run(rest, u8::is_ascii_alphanumeric));
    }
    (Token::Number, length)
}

/// The value of a [`Token::Number`], if it is a whole one.
pub fn value(number: &str, thousands: Thousands) -> Option<i128> {
    // The usual case, and the quickest.
    if let Ok(plain) = number.parse::<i64>() {
        return Some(plain.into());
    }
    // `number::whole` knows commas, but not these marks.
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
    // `1234,567` is two numbers, since its first group is too long.
    let may_group = length <= GROUP;
    while may_group
        && let [mark, rest @ ..] = &text[length..]
        && (*mark == b'_' || *mark == thousands_mark)
        && digits(rest) == GROUP
    {
        length += 1 + digits(rest);
    }
    // A fraction, as in `2.5`, or a power, as in `10^6`. Each `1 +` here is for the mark itself.
    if let [b'.' | b'^', rest @ ..] = &text[length..]
        && digits(rest) > 0
    {
        length += 1 + digits(rest);
    }
    if let [b'e' | b'E', rest @ ..] = &text[length..] {
        let sign_length = usize::from(matches!(rest.first(), Some(b'+' | b'-')));
        let exponent_length = digits(&rest[sign_length..]);
        if exponent_length > 0 {
            length += 1 + sign_length + exponent_length;
        }
    }
    length
}

/// How many digits `text` starts with.
fn digits(text: &[u8]) -> usize {
    run(text, u8::is_ascii_digit)
}

/// How many bytes in a row belong, from the start of `text`.
fn run(text: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| belongs(byte)).count()
}
