//! The jet pattern: read from text, and laid out for the falling rock.

use std::str::FromStr;

use crate::Error;

/// The most jets a pattern may have.
pub const MAX_JETS: usize = 1 << 24;

/// Five rocks that stay near the top use fewer jets than this, so they need not wrap round.
const RUN_ON: usize = 72;

/// A pattern of `<` and `>`. Make one with [`str::parse`], which skips white space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jets {
    /// 0 for left and 1 for right: the pattern, then the start of its repeats.
    pushes: Vec<u8>,
    /// The length of the shortest pattern that this one is copies of.
    period: usize,
}

impl Jets {
    /// The number of jets in the pattern as written.
    pub fn count(&self) -> usize {
        self.pushes.len() - RUN_ON
    }

    pub(crate) fn period(&self) -> usize {
        self.period
    }

    pub(crate) fn pushes(&self) -> &[u8] {
        &self.pushes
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
        let mut pushes = Vec::with_capacity(text.len().min(MAX_JETS) + RUN_ON);
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (jets, after) = rest.split_at(leading_jets(rest.as_bytes()));
            if jets.is_empty() {
                return Err(unexpected(text, rest));
            }
            if pushes.len() + jets.len() > MAX_JETS {
                return Err(Error::TooLarge);
            }
            pushes.extend(jets.bytes().map(|jet| u8::from(jet == b'>')));
            rest = after.trim_start();
        }
        let count = pushes.len();
        let period = least_period(&pushes).ok_or(Error::Empty)?;
        while pushes.len() < count + RUN_ON {
            pushes.extend_from_within(..pushes.len().min(count + RUN_ON - pushes.len()));
        }
        Ok(Self { pushes, period })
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
    Error::Unexpected {
        line: before.split('\n').count(),
        column: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
        found: rest.chars().take_while(|&c| c != '\n' && c != '\r').take(20).collect(),
    }
}

/// Many copies of a short pattern would otherwise hide its short cycle.
fn least_period(pushes: &[u8]) -> Option<usize> {
    let pattern = cycle_core::Cycle { start: 0, period: pushes.len() as u64 };
    (!pushes.is_empty()).then(|| pattern.tighten(|jet| pushes[jet as usize]).period as usize)
}
