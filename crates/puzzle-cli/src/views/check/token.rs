//! Numbers and words, as programs print them.

use crate::number;

/// What programs print for a number that has gone wrong.
const BROKEN_NUMBERS: [&str; 7] = ["nan", "inf", "infinity", "none", "null", "nil", "undefined"];

/// What the comma in `96,634` does. Only the true values can tell, so a log is read both ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Commas {
    Separate,
    MarkThousands,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// A number, or a word that stands for one.
    Number,
    Word,
    /// One byte of anything else, or a whole hash such as `3f9a`.
    Other,
}

/// The token that `text` starts with, and its length.
pub fn first(text: &[u8], commas: Commas) -> (Token, usize) {
    let letters = run(text, u8::is_ascii_alphabetic);
    if letters > 0 {
        let is_broken = |word: &&str| word.as_bytes().eq_ignore_ascii_case(&text[..letters]);
        let token = if BROKEN_NUMBERS.iter().any(is_broken) { Token::Number } else { Token::Word };
        return (token, letters);
    }
    let sign = usize::from(text.first() == Some(&b'-'));
    let length = unsigned_length(&text[sign..], commas);
    if length == 0 {
        return (Token::Other, 1);
    }
    let rest = &text[sign + length..];
    let unit = run(rest, u8::is_ascii_alphabetic);
    if unit > 0 && digits(&rest[unit..]) > 0 {
        return (Token::Other, sign + length + run(rest, u8::is_ascii_alphanumeric));
    }
    (Token::Number, sign + length)
}

/// The value of a [`Token::Number`], if it is a whole one.
pub fn value(number: &str) -> Option<i128> {
    if let Ok(usual) = number.parse::<i64>() {
        return Some(usual.into());
    }
    // Nobody would type `3068.000`, but programs print it.
    match number.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => {
            number::whole(whole)
        }
        _ => number::whole(number),
    }
}

/// Whether the two ways to read commas differ on `text`.
pub fn may_have_thousands(text: &str) -> bool {
    let text = text.as_bytes();
    (1..text.len())
        .any(|at| text[at] == b',' && text[at - 1].is_ascii_digit() && digits(&text[at + 1..]) == 3)
}

/// The length of the digits that `text` starts with, with any groups, fraction and exponent.
fn unsigned_length(text: &[u8], commas: Commas) -> usize {
    let mut length = digits(text);
    if length == 0 {
        return 0;
    }
    let may_group = length <= 3;
    while let [mark, rest @ ..] = &text[length..]
        && (*mark == b'_' || *mark == b',' && commas == Commas::MarkThousands)
        && may_group
        && digits(rest) == 3
    {
        length += 4;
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
