//! One thing that the user has asked for: a part, or a count.

use anyhow::Result;

use crate::{About, Puzzle, Question, printable};

/// The answers to parts 1 and 2 as the command prints them, or why there are none.
pub fn parts(puzzle: &mut impl Puzzle) -> [Result<String>; 2] {
    [Asked::Part1.answer(puzzle), Asked::Part2.answer(puzzle)]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Part1,
    Part2,
    Count(u64),
}

impl Asked {
    /// The counts or, if there are none, the two parts.
    pub fn all(counts: &[u64]) -> Vec<Self> {
        if counts.is_empty() {
            return vec![Self::Part1, Self::Part2];
        }
        counts.iter().copied().map(Self::Count).collect()
    }

    pub fn question(self, about: &About) -> Question {
        match self {
            Self::Part1 => about.parts[0],
            Self::Part2 => about.parts[1],
            Self::Count(steps) => Question::After(steps),
        }
    }

    /// `part 1`, or `height after 5 rocks`.
    pub fn name(self, about: &About) -> String {
        match self {
            Self::Part1 => "part 1".to_owned(),
            Self::Part2 => "part 2".to_owned(),
            Self::Count(steps) => format!("{} after {}", about.value, about.count(steps)),
        }
    }

    /// The answer, safe to print.
    pub fn answer<P: Puzzle>(self, puzzle: &mut P) -> Result<String> {
        // If both parts are `Other`, the question alone cannot say which is meant.
        let are_both_other = P::ABOUT.parts == [Question::Other; 2];
        let answer = if self == Self::Part2 && are_both_other {
            puzzle.second_other_part()?
        } else {
            puzzle.answer_text(self.question(&P::ABOUT))?
        };
        Ok(printable(&answer))
    }
}
