//! Ways to print a right simulation that differ from ours.

use crate::About;

/// The true value after some steps, if it is in reach.
pub type Truth<'a> = dyn FnMut(u64) -> Option<i128> + 'a;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Convention {
    /// What to add to their count, to get the steps taken.
    pub shift: i8,
    /// Whether they print what each step adds, in place of the value.
    pub is_gain: bool,
    pub is_negative: bool,
    /// What they add to the value, after any change of sign.
    pub offset: i128,
}

impl Convention {
    /// Each convention that a log may have, with the simplest first. An offset is worked out from
    /// the first row, and only if that is at step 0 or 1: too early for the simulation to be wrong.
    pub fn all(first_count: u64, first_value: Option<i128>, truth: &mut Truth) -> Vec<Self> {
        let mut all = Vec::new();
        let mut with_offsets = Vec::new();
        for shift in [0, 1, -1] {
            let shifted = Self { shift, ..Self::default() };
            all.push(shifted);
            all.push(Self { is_gain: true, ..shifted });
            all.push(Self { is_negative: true, ..shifted });
            for is_negative in [false, true] {
                let signed = Self { is_negative, ..shifted };
                if let Some(steps @ 0..=1) = signed.steps(first_count)
                    && let Some(ours) = signed.expect(steps, truth)
                    && let Some(theirs) = first_value
                    && let Some(difference) = theirs.checked_sub(ours)
                    && difference != 0
                {
                    with_offsets.push(Self { offset: difference, ..signed });
                }
            }
        }
        all.extend(with_offsets);
        all
    }

    /// The steps that have been taken at their `count`.
    pub fn steps(self, count: u64) -> Option<u64> {
        count.checked_add_signed(self.shift.into())
    }

    /// What a right simulation prints after `steps`.
    pub fn expect(self, steps: u64, truth: &mut Truth) -> Option<i128> {
        let mut value = truth(steps)?;
        if self.is_gain {
            // Step 0 is its own previous step, so its gain is 0.
            let previous = truth(steps.saturating_sub(1))?;
            value = value.checked_sub(previous)?;
        }
        if self.is_negative {
            value = value.checked_neg()?;
        }
        value.checked_add(self.offset)
    }

    /// Whether the values are printed just as we would.
    pub fn has_our_values(self) -> bool {
        !self.is_gain && !self.is_negative && self.offset == 0
    }

    /// A sentence for each part of it, with what that means for the final answer.
    pub fn describe(self, about: &About, has_counts: bool) -> String {
        let About { step, steps, value, .. } = *about;
        let mut text = String::new();
        match (has_counts, self.shift) {
            (true, 1) => {
                text += &format!(
                    "Your count is a loop index from 0: count n comes after n + 1 {steps}. So the \
                     answer for N {steps}\nis at your count N - 1, which your jump must allow \
                     for.\n"
                );
            }
            (true, -1) => {
                text += &format!(
                    "Your count runs one {step} ahead: count n comes after n - 1 {steps}. So the \
                     answer for N {steps}\nis at your count N + 1, which your jump must allow \
                     for.\n"
                );
            }
            (true, _) => {}
            // A list's counts are its places, from 0, so `shift` is the steps at its first number.
            (false, -1) => text += "The list is read as starting with its second number.\n",
            (false, first_steps) => {
                text += &format!("The list starts after {}.\n", about.count(first_steps as u64));
            }
        }
        if self.is_gain {
            text += &format!(
                "Your numbers are gains: what each {step} adds to the {value}. Your answer must \
                 add them up.\n"
            );
        }
        let size = self.offset.unsigned_abs();
        if self.is_negative && self.offset == 0 {
            text += &format!("Your {value} is negative, so your answer must drop the sign.\n");
        } else if self.is_negative {
            let start = self.offset;
            text += &format!(
                "Your {value} counts down from {start}, so the answer is {start} less yours.\n"
            );
        } else if self.offset < 0 {
            text += &format!(
                "Your {value} has an offset: it is always {size} too low, so your answer must add \
                 {size}.\n"
            );
        } else if self.offset > 0 {
            text += &format!(
                "Your {value} has an offset: it is always {size} too high, so your answer must \
                 subtract {size}.\n"
            );
        }
        text
    }
}
