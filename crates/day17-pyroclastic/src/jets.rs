//! The jet pattern: read from text, and laid out for the falling rock.

use std::str::FromStr;

use cycle_core::Cycle;
use itertools::izip;

use crate::Error;
use crate::shape::EACH_ROW;

/// The most jets a pattern may have.
pub const MAX_JETS: usize = 1 << 24;

/// Five rocks that stay near the top use fewer jets than this, so they need not wrap round.
const RUN_ON: usize = 72;

/// A pattern of `<` and `>`. Make one with [`str::parse`], which skips white space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jets {
    /// For each jet, its push and the next three from bit 0 up, with 1 for right. The pattern is
    /// followed by the start of its repeats.
    pushes: Vec<u8>,
    /// The length of the shortest pattern that this one is copies of.
    period: usize,
}

impl Jets {
    fn from_rights(mut rights: Vec<u8>) -> Result<Self, Error> {
        if rights.is_empty() {
            return Err(Error::Empty);
        }
        // Many copies of a short pattern would otherwise hide its short cycle.
        let written = Cycle { start: 0, period: rights.len() as u64 };
        let period = written.tighten(|jet| rights[jet as usize]).period as usize;

        let padded = rights.len() + RUN_ON + 3;
        while rights.len() < padded {
            rights.extend_from_within(..rights.len().min(padded - rights.len()));
        }
        let fours = izip!(&rights, &rights[1..], &rights[2..], &rights[3..]);
        Ok(Self {
            pushes: fours.map(|(a, b, c, d)| a | b << 1 | c << 2 | d << 3).collect(),
            period,
        })
    }

    /// The number of jets in the pattern as written.
    pub fn count(&self) -> usize {
        self.pushes.len() - RUN_ON
    }

    pub(crate) fn period(&self) -> usize {
        self.period
    }

    pub(crate) fn is_right(&self, jet: usize) -> bool {
        self.pushes[jet] & 1 == 1
    }

    /// The next four pushes as bits, and the eight after them one in each byte.
    #[inline(always)]
    pub(crate) fn twelve(&self, jet: usize) -> (u8, u64) {
        let twelve = &self.pushes[jet..jet + 12];
        (twelve[0] & 0b1111, eight(&twelve[4..]))
    }

    /// The next eight pushes, one in each byte.
    #[inline(always)]
    pub(crate) fn eight(&self, jet: usize) -> u64 {
        eight(&self.pushes[jet..])
    }

    /// The first index with the same jets ahead as `jet`.
    pub(crate) fn wrap(&self, jet: usize) -> usize {
        if jet < self.period { jet } else { jet % self.period }
    }
}

impl FromStr for Jets {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let mut rights = Vec::with_capacity(text.len().min(MAX_JETS) + 2 * RUN_ON);
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (jets, after) = rest.split_at(leading_jets(rest.as_bytes()));
            if jets.is_empty() {
                return Err(unexpected(text, rest));
            }
            if rights.len() + jets.len() > MAX_JETS {
                return Err(Error::TooLarge);
            }
            rights.extend(jets.bytes().map(|jet| u8::from(jet == b'>')));
            rest = after.trim_start();
        }
        Self::from_rights(rights)
    }
}

fn leading_jets(bytes: &[u8]) -> usize {
    let is_jet = |&byte: &u8| (byte == b'<') | (byte == b'>');
    // With no early exit inside a block, its test is vectorised.
    let blocks = bytes.as_chunks::<64>().0.iter();
    let whole = 64
        * blocks
            .take_while(|block| block.iter().fold(true, |all, byte| all & is_jet(byte)))
            .count();
    whole + bytes[whole..].iter().take_while(|byte| is_jet(byte)).count()
}

fn unexpected(text: &str, rest: &str) -> Error {
    let before = &text[..text.len() - rest.len()];
    let newline = if text.contains('\n') { '\n' } else { '\r' };
    Error::Unexpected {
        line: before.split(newline).count(),
        column: before.chars().rev().take_while(|&c| c != newline).count() + 1,
        found: rest.chars().take_while(|&c| c != '\n' && c != '\r').take(20).collect(),
    }
}

#[inline(always)]
fn eight(pushes: &[u8]) -> u64 {
    u64::from_le_bytes(*pushes.first_chunk().expect("the pattern runs on past its end")) & EACH_ROW
}
