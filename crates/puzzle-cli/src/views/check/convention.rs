//! Ways to print a right simulation that differ from ours.

use crate::About;

/// So many true values in a row show at which step a list starts.
const VALUES_TO_PLACE_A_LIST: usize = 7;

/// The true value after some steps, if it is in reach.
pub type Truth<'a> = dyn FnMut(u64) -> Option<i128> + 'a;

/// A row's count and value.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub count: u64,
    /// `None` if it is not a whole number.
    pub value: Option<i128>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Convention {
    /// What to add to their count, to get the steps taken.
    pub shift: i64,
    /// Whether they print what each step adds, in place of the value.
    pub is_gain: bool,
    pub is_negative: bool,
    /// What they add to the value, after any change of sign.
    pub offset: i128,
}

impl Convention {
    /// Each convention that a log with this `first` row may have. The likeliest come first, and
    /// win a tie.
    pub fn all(first: Point, truth: &mut Truth) -> Vec<Self> {
        // A log that starts at count 0 usually prints after its first step, so shift 1 comes first.
        let shifts = if first.count == 0 { [1, 0, -1] } else { [0, 1, -1] };
        let mut all = Vec::new();
        for shift in shifts {
            let shifted = Self { shift, ..Self::default() };
            let negative = Self { is_negative: true, ..shifted };
            all.extend([shifted, negative, Self { is_gain: true, ..shifted }]);
            all.extend(shifted.with_offset_to_fit(first, truth));
            all.extend(negative.with_offset_to_fit(first, truth));
        }
        all
    }

    /// For a list whose first `points` are a run of the `true_values` from some step after the
    /// first, as one lap of the cycle is.
    pub fn for_a_late_list(points: &[Point], true_values: &[i128]) -> Option<Self> {
        let first_values: Vec<i128> =
            points.get(..VALUES_TO_PLACE_A_LIST)?.iter().map_while(|point| point.value).collect();
        let start =
            true_values.windows(VALUES_TO_PLACE_A_LIST).position(|run| run == first_values)?;
        (start > 1).then_some(Self { shift: start as i64, ..Self::default() })
    }

    /// The same, with the offset that makes the `first` row right. If that row is past step 1, a
    /// mistake may have come before it, so then only an offset of 1 either way is allowed.
    fn with_offset_to_fit(self, first: Point, truth: &mut Truth) -> Option<Self> {
        let offset = first.value?.checked_sub(self.value_at_count(first.count, truth)?)?;
        let is_needless = offset == 0;
        let is_too_large = self.starts_late(first.count) && offset.unsigned_abs() > 1;
        if is_needless || is_too_large { None } else { Some(Self { offset, ..self }) }
    }

    fn starts_late(self, first_count: u64) -> bool {
        self.steps(first_count).is_some_and(|steps| steps > 1)
    }

    /// How many right values it takes to believe it. The rarer a convention is, and the more easily
    /// it fits by chance, the more it costs. Gains cost nothing here, but need a higher score.
    pub fn cost(self, first_count: u64) -> i64 {
        let shift_cost = match (self.shift, first_count) {
            // No shift, or a loop from 0 that prints after its step.
            (0, _) | (1, 0) => 0,
            // A loop from 1 that prints before its step.
            (-1, 1) => 1,
            _ => 2,
        };
        shift_cost + i64::from(self.is_negative) + self.offset_cost(first_count)
    }

    /// How many right values it takes to believe the offset. A rarer one takes more.
    fn offset_cost(self, first_count: u64) -> i64 {
        if self.offset == 0 {
            return 0;
        }
        // If the first row is past step 1, the offset could be an earlier mistake.
        if self.starts_late(first_count) {
            return 4;
        }
        match self.offset {
            // An index from 0, such as the top row's.
            -1 => 1,
            1 => 2,
            _ => 3,
        }
    }

    /// Their count after so many `steps`.
    pub fn count(self, steps: u64) -> i128 {
        i128::from(steps) - i128::from(self.shift)
    }

    /// The steps that have been taken at their `count`.
    pub fn steps(self, count: u64) -> Option<u64> {
        count.checked_add_signed(self.shift)
    }

    /// What a right simulation prints at their `count`.
    pub fn value_at_count(self, count: u64, truth: &mut Truth) -> Option<i128> {
        self.value_after(self.steps(count)?, truth)
    }

    /// What a right simulation prints after so many `steps`.
    pub fn value_after(self, steps: u64, truth: &mut Truth) -> Option<i128> {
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

    /// Whether a right simulation prints this `point`.
    pub fn fits(self, point: Point, truth: &mut Truth) -> bool {
        point.value.is_some() && point.value == self.value_at_count(point.count, truth)
    }

    /// Whether both the counts and the values are printed just as we would.
    pub fn is_ours(self) -> bool {
        self == Self::default()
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
            (false, late @ 2..) => {
                text += &format!(
                    "The list starts after {late} {steps}. If it should start sooner, your count \
                     is out by the difference.\n"
                );
            }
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
