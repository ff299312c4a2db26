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
        // Knuth, Morris and Pratt's table, from the end: how many of the last `length + 1` values
        // equal the one a period later, for their least period.
        let back = |offset: usize| &values[values.len() - 1 - offset];
        let mut repeats = vec![0; values.len()];
        for length in 1..values.len() {
            let mut matched = repeats[length - 1];
            while matched > 0 && back(length) != back(matched) {
                matched = repeats[matched - 1];
            }
            repeats[length] = matched + usize::from(back(length) == back(matched));
        }
        // The more values a cycle explains, the fewer are left for its lead-in and first lap.
        let last = (0..values.len()).rev().max_by_key(|&last| repeats[last])?;
        let (start, period) = (values.len() - 1 - last, last + 1 - repeats[last]);
        let is_evident = (last + 1) / period >= laps.max(2) && start <= values.len() / 2;
        is_evident.then_some(Self { start: start as u64, period: period as u64 })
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
        let gain = |pair: &[T]| pair[1].try_into().ok()?.checked_sub(pair[0].try_into().ok()?);
        Self::guess(&values.windows(2).map(gain).collect::<Option<Vec<i128>>>()?, laps)
    }
}
