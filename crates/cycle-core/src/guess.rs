//! A cycle read off a list of numbers, with no simulation to check it against.

use crate::Cycle;

impl Cycle {
    /// **A guess:** the cycle with the least `start + period` that explains `values`.
    ///
    /// There is no guess unless the list shows that cycle at least `laps` times, over at least
    /// half of its length. Even then, a longer list may break it. Takes linear time.
    ///
    /// ```
    /// # use cycle_core::Cycle;
    /// let loads = [9, 4, 1, 2, 2, 1, 2, 2, 1, 2, 2];
    /// assert_eq!(Cycle::guess(&loads, 3), Some(Cycle { start: 2, period: 3 }));
    /// assert_eq!(Cycle::guess(&loads, 4), None);
    /// ```
    pub fn guess<T: PartialEq>(values: &[T], laps: usize) -> Option<Self> {
        let cycle = Self::shortest(values);
        // Any list is one lap of itself, so it takes two to show a repeat.
        let laps = laps.max(2) as u64;
        cycle.is_evident(values.len() as u64, laps).then_some(cycle)
    }

    /// **A guess:** [`guess`](Self::guess) for the gains from each of `values` to the next.
    ///
    /// ```
    /// # use cycle_core::Cycle;
    /// let heights = [0, 5, 6, 9, 10, 13, 14, 17];
    /// let cycle = Cycle::guess_from_gains(&heights, 3).unwrap();
    /// assert_eq!(cycle.extrapolate(1001, |step| heights[step as usize]), Ok(2005));
    /// ```
    pub fn guess_from_gains<T: Copy + TryInto<i128>>(values: &[T], laps: usize) -> Option<Self> {
        let mut gains = Vec::with_capacity(values.len());
        for pair in values.windows(2) {
            let before: i128 = pair[0].try_into().ok()?;
            let after: i128 = pair[1].try_into().ok()?;
            gains.push(after.checked_sub(before)?);
        }
        Self::guess(&gains, laps)
    }

    /// The cycle with the least `start + period` that explains `values`, even if it shows only one
    /// lap.
    pub(crate) fn shortest<T: PartialEq>(values: &[T]) -> Self {
        if values.is_empty() {
            return Self { start: 0, period: 1 };
        }
        // A tail that repeats begins and ends with the same run, its overlap: `1 2 2 1 2 2 1` has
        // `1 2 2 1`, so its period is 7 - 4. With start = len - tail and period = tail - overlap,
        // their sum is len - overlap. So the tail with the longest overlap wins.
        let overlaps = overlaps(values);
        let mut tail_length = 1;
        for length in 2..=values.len() {
            if overlaps[length] > overlaps[tail_length] {
                tail_length = length;
            }
        }
        let start = values.len() - tail_length;
        let period = tail_length - overlaps[tail_length];
        Self { start: start as u64, period: period as u64 }
    }

    /// The first step in `values` that differs from the one a period before it.
    pub(crate) fn first_misfit<T: PartialEq>(self, values: &[T]) -> Option<u64> {
        let later = values.get((self.start + self.period) as usize..)?;
        let earlier = &values[self.start as usize..][..later.len()];
        // Whole slices are compared many values at a time, and they nearly always match.
        if earlier == later {
            return None;
        }
        let offset = earlier.iter().zip(later).position(|(value, twin)| value != twin)?;
        Some(self.start + self.period + offset as u64)
    }

    /// Whether the cycle takes up so many `laps` of a list of this `length`, and half of the list.
    pub(crate) fn is_evident(self, length: u64, laps: u64) -> bool {
        let laps_shown = length.saturating_sub(self.start) / self.period;
        laps_shown >= laps && self.start <= length / 2
    }
}

/// For each `length`, the longest run of values that both starts and ends the last `length` values,
/// short of all of them. This is Knuth, Morris and Pratt's table, built from the end of the list.
fn overlaps<T: PartialEq>(values: &[T]) -> Vec<usize> {
    let reversed = |offset: usize| &values[values.len() - 1 - offset];
    let mut overlaps = vec![0; values.len() + 1];
    for length in 2..=values.len() {
        let first_of_tail = reversed(length - 1);
        // Fall back to ever shorter overlaps, until `first_of_tail` extends one or none is left.
        let mut overlap = overlaps[length - 1];
        while overlap > 0 && first_of_tail != reversed(overlap) {
            overlap = overlaps[overlap];
        }
        if first_of_tail == reversed(overlap) {
            overlaps[length] = overlap + 1;
        }
    }
    overlaps
}
