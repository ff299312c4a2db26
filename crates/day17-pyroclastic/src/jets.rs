//! The jet pattern: read from text, and laid out for the falling rock.

use std::str::FromStr;

use cycle_core::Cycle;

use crate::{Error, MAX_JETS};

/// The kernel reads up to this many jets ahead without wrapping round.
const RUN_ON: usize = 256;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most characters that an error quotes.
const QUOTED_CHARS: usize = 20;

/// A pattern of `<` and `>`. Make one with [`str::parse`].
///
/// The text is one block of lines, which are joined. White space is ignored only around the block
/// and at both ends of each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jets {
    /// For each jet, 1 for right or 0 for left. The pattern is followed by the start of its
    /// repeats.
    rights: Vec<u8>,
    period: usize,
}

impl Jets {
    fn from_rights(mut rights: Vec<u8>) -> Result<Self, Error> {
        if rights.is_empty() {
            return Err(Error::Empty);
        }
        let period = shortest_period(&rights);
        // A pattern that is shorter than the run-on has to be copied more than once.
        let padded = rights.len() + RUN_ON;
        while rights.len() < padded {
            let missing = padded - rights.len();
            rights.extend_from_within(..rights.len().min(missing));
        }
        Ok(Self { rights, period })
    }

    /// The number of jets in the pattern as written.
    pub fn count(&self) -> usize {
        self.rights.len() - RUN_ON
    }

    /// The length of the shortest pattern that this one is copies of.
    pub(crate) fn period(&self) -> usize {
        self.period
    }

    pub(crate) fn is_right(&self, jet: usize) -> bool {
        self.rights[jet] == 1
    }

    /// The next `N` jets, with 1 for right and 0 for left.
    #[inline(always)]
    pub(crate) fn ahead<const N: usize>(&self, jet: usize) -> &[u8; N] {
        const { assert!(N <= RUN_ON) };
        // Seeing that it fits in 32 bits, the compiler drops its check for overflow.
        let jet = jet as u32 as usize;
        self.rights[jet..jet + N].first_chunk().expect("N jets")
    }

    /// The first index with the same jets ahead as `jet`.
    pub(crate) fn wrap(&self, jet: usize) -> usize {
        if jet < self.period { jet } else { jet % self.period }
    }
}

impl FromStr for Jets {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let mut rights = Vec::with_capacity(text.len().min(MAX_JETS) + RUN_ON);
        let mut rest = text.trim_start();
        loop {
            let (jets, after_jets) = rest.split_at(count_leading_jets(rest.as_bytes()));
            if rights.len() + jets.len() > MAX_JETS {
                return Err(Error::TooLarge);
            }
            rights.extend(jets.bytes().map(|jet| u8::from(jet == b'>')));
            rest = after_jets.trim_start();
            if rest.is_empty() {
                return Self::from_rights(rights);
            }
            let white_space = without_tail(after_jets, rest);
            match count_line_ends(white_space) {
                // The line goes on, with something that is no jet.
                0 => return Err(unexpected(text, after_jets)),
                // The next line is read as more of the pattern.
                1 => {}
                _ => {
                    return Err(Error::SecondBlock {
                        line: count_line_ends(without_tail(text, rest)) + 1,
                    });
                }
            }
        }
    }
}

/// `<><><>` is treated as `<>`, so that its tower's cycle is found as soon.
fn shortest_period(rights: &[u8]) -> usize {
    let as_written = Cycle { start: 0, period: rights.len() as u64 };
    as_written.tighten(|jet| rights[jet as usize]).period as usize
}

fn count_leading_jets(bytes: &[u8]) -> usize {
    let is_jet = |&byte: &u8| (byte == b'<') | (byte == b'>');
    let mut in_whole_blocks = 0;
    for block in bytes.as_chunks::<64>().0 {
        // With no early exit inside a block, its test is vectorised.
        let mut is_all_jets = true;
        for byte in block {
            is_all_jets &= is_jet(byte);
        }
        if !is_all_jets {
            break;
        }
        in_whole_blocks += block.len();
    }
    in_whole_blocks + bytes[in_whole_blocks..].iter().take_while(|byte| is_jet(byte)).count()
}

fn without_tail<'a>(text: &'a str, tail: &str) -> &'a str {
    &text[..text.len() - tail.len()]
}

/// LF, CR and CRLF each end one line.
fn count_line_ends(text: &str) -> usize {
    // A CRLF is counted twice by its characters, so one is taken off for each.
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// The error for the first character of `rest`, which is a tail of `text`.
fn unexpected(text: &str, rest: &str) -> Error {
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let already_read = without_tail(text, rest);
    Error::Unexpected {
        line: count_line_ends(already_read) + 1,
        column: already_read.chars().rev().take_while(in_line).count() + 1,
        found: rest.chars().take_while(in_line).take(QUOTED_CHARS).collect(),
    }
}
