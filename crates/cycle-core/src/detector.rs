//! Spots a repeated key in a loop that the caller runs.

use std::hash::Hash;
use std::iter::successors;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Cycle;

/// Remembers the keys it is shown, and reports the first confirmed repeat.
///
/// [`Orbit`](crate::Orbit) is this with the loop written for you. Use a `Detector` to step in
/// batches, to look only at some steps, or to keep your own records.
#[derive(Clone, Debug)]
pub struct Detector<K> {
    /// Each key's newest entry in `visits`.
    newest: FxHashMap<K, usize>,
    visits: Vec<Visit>,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    step: u64,
    /// The entry before this one with the same key.
    previous: Option<usize>,
}

impl<K: Eq + Hash> Detector<K> {
    /// Records `key` at `step`, which must rise from call to call, and looks for a repeat.
    ///
    /// `confirm` gets each earlier step with the same key, newest first, until it accepts one.
    /// Pass `|_| true` if equal keys are proof enough. Costs one hash look-up, and keeps the key.
    ///
    /// ```
    /// # use cycle_core::{Cycle, Detector};
    /// let words = ["ant", "bee", "bat", "cow", "bee"];
    /// let mut initials = Detector::default();
    /// let cycle = (0..).zip(words).find_map(|(step, word)| {
    ///     initials.visit(step, &word[..1], |earlier| words[earlier as usize] == word)
    /// });
    /// assert_eq!(cycle, Some(Cycle { start: 1, period: 3 }));
    /// ```
    pub fn visit(
        &mut self,
        step: u64,
        key: K,
        mut confirm: impl FnMut(u64) -> bool,
    ) -> Option<Cycle> {
        let previous = self.newest.insert(key, self.visits.len());
        self.visits.push(Visit { step, previous });
        successors(previous, |&index| self.visits[index].previous)
            .map(|index| self.visits[index].step)
            .find(|&earlier| earlier < step && confirm(earlier))
            .map(|start| Cycle { start, period: step - start })
    }

    /// Forgets every visit and keeps the memory, for when no step so far can be on the cycle.
    ///
    /// ```
    /// let mut detector = cycle_core::Detector::default();
    /// detector.visit(0, 'a', |_| true);
    /// detector.clear();
    /// assert_eq!(detector.visit(1, 'a', |_| true), None);
    /// ```
    pub fn clear(&mut self) {
        self.newest.clear();
        self.visits.clear();
    }
}

impl<K> Default for Detector<K> {
    fn default() -> Self {
        // Growing from nothing would be most of the cost of a short search.
        const ROOM: usize = 100;
        Self {
            newest: FxHashMap::with_capacity_and_hasher(ROOM, FxBuildHasher),
            visits: Vec::with_capacity(ROOM),
        }
    }
}
