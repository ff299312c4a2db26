//! Spots a repeated key in a loop that the caller runs.

use std::hash::Hash;

use crate::Cycle;
use crate::hash::hash;
use crate::table::{self, Table};

/// Remembers the keys it is shown, and reports the first confirmed repeat.
///
/// Use it in place of an [`Orbit`](crate::Orbit) to step in batches, to look only at some steps,
/// or to keep your own records. It takes no step itself, so it cannot check the key for you.
#[derive(Clone, Debug)]
pub struct Detector<K> {
    keys: Table<K>,
    /// The step of each key.
    steps: Vec<u64>,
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
        let hash = hash(&key);
        let mut cycle = None;
        for position in self.keys.find(&key, hash) {
            let start = self.steps[position];
            // If the caller's steps fail to rise, a visit that is not earlier is passed over.
            if start < step && confirm(start) {
                cycle = Some(Cycle { start, period: step - start });
                break;
            }
        }
        self.keys.push(key, hash);
        self.steps.push(step);
        cycle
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
        self.keys.clear();
        self.steps.clear();
    }
}

impl<K> Default for Detector<K> {
    fn default() -> Self {
        Self { keys: Table::new(), steps: Vec::with_capacity(table::FIRST_ROOM) }
    }
}
