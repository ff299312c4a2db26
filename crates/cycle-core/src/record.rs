//! What an orbit has simulated: a value for each step, and a fingerprint of each key.
//!
//! A fingerprint is a 64-bit hash, so a large key costs no more memory than a small one. If two
//! keys do share one, that is just a weak key, which the [evidence](crate::evidence) sees through.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hash::fingerprint;
use crate::table::FIRST_ROOM;
use crate::{Cycle, Detector};

/// With no more keys than this in a word of the filter, it suspects under one key in a hundred.
const KEYS_A_WORD: usize = 4;

/// Moves to the next state, or to the first if there is none, and gives its key and value.
pub trait Advance<S, K, V>: FnMut(&mut Option<S>) -> Option<(K, V)> {}
impl<S, K, V, F: FnMut(&mut Option<S>) -> Option<(K, V)>> Advance<S, K, V> for F {}

/// Judges a repeated key, from the earlier step and its value, and the current state.
pub type Confirm<'a, S, V> = Box<dyn FnMut(u64, &V, &S) -> bool + 'a>;
pub type Progress<'a> = Box<dyn FnMut(u64) + 'a>;

/// What a user may set on any search.
#[derive(Default)]
pub struct Options<'a> {
    pub limit: Option<u64>,
    pub lead_in: u64,
    pub progress: Option<Progress<'a>>,
}

pub struct Record<'a, S, K, V> {
    state: Option<S>,
    pub options: Options<'a>,
    /// The user's judge of repeats, and every key so far, in full.
    pub confirm: Option<(Confirm<'a, S, V>, Detector<K>)>,
    /// The fingerprint of each step's key.
    pub keys: Vec<u64>,
    pub values: Vec<V>,
    /// Whether the states came from an iterator that has no more.
    pub has_ended: bool,
    first_repeat: Option<Cycle>,
}

impl<'a, S, K: Eq + Hash, V> Record<'a, S, K, V> {
    pub fn new(options: Options<'a>) -> Self {
        Self {
            state: None,
            options,
            confirm: None,
            keys: Vec::with_capacity(FIRST_ROOM),
            values: Vec::with_capacity(FIRST_ROOM),
            has_ended: false,
            first_repeat: None,
        }
    }

    /// Simulates up to step `last`, or until the states end.
    pub fn extend(&mut self, last: u64, advance: &mut impl Advance<S, K, V>) {
        // As a local, a small state stays in registers.
        let mut state = self.state.take();
        let first_new = self.values.len() as u64;
        for step in first_new..last + 1 {
            let Some((key, value)) = advance(&mut state) else {
                self.has_ended = true;
                break;
            };
            self.keys.push(fingerprint(&key));
            self.values.push(value);
            if self.confirm.is_some()
                && let Some(state) = &state
            {
                self.offer_to_confirm(step, key, state);
            }
            // Step 0 is the first state, which took no step to reach.
            if let Some(progress) = &mut self.options.progress
                && step > 0
            {
                progress(step);
            }
        }
        self.state = state;
    }

    /// Lets the user's judge see whether this step is the first repeat. It needs the `state`
    /// itself, so it cannot wait until the record is read.
    fn offer_to_confirm(&mut self, step: u64, key: K, state: &S) {
        let Some((judge, keys_seen)) = &mut self.confirm else { return };
        if self.first_repeat.is_none() && step >= self.options.lead_in {
            let is_confirmed = |earlier| judge(earlier, &self.values[earlier as usize], state);
            self.first_repeat = keys_seen.visit(step, key, is_confirmed);
        }
    }

    /// The first key after the lead-in to come back, once that is noticed. With a confirmation,
    /// it is the first that was confirmed.
    pub fn first_repeat(&mut self) -> Option<Cycle> {
        // With a confirmation, it is `extend` that looks for the repeat.
        if self.first_repeat.is_none() && self.confirm.is_none() {
            let lead_in = self.options.lead_in;
            let first_compared = usize::try_from(lead_in).ok()?;
            let keys = self.keys.get(first_compared..)?;
            self.first_repeat = first_repeat_if_cycling(keys).map(|repeat| repeat.delayed(lead_in));
        }
        self.first_repeat
    }
}

/// The first repeat among `keys`. It is searched for only once the newest key is an old one, as it
/// is on a cycle. Seeing that takes a scan, which is far cheaper than keeping a table up to date.
fn first_repeat_if_cycling(keys: &[u64]) -> Option<Cycle> {
    let end = bound_on_first_repeat(keys)?;
    earliest_repeat(&keys[..=end])
}

/// A step by which some key has come twice, or `None` if the newest key is new.
fn bound_on_first_repeat(keys: &[u64]) -> Option<usize> {
    let (newest, older) = keys.split_last()?;
    // Mostly it is new, and `contains` shows that much faster than `rposition` would.
    if !older.contains(newest) {
        return None;
    }
    let mut start = older.iter().rposition(|key| key == newest)?;
    let period = older.len() - start;
    // Slide the pair back while it still matches, so that there is less to search.
    while start > 0 && keys[start - 1] == keys[start - 1 + period] {
        start -= 1;
    }
    Some(start + period)
}

fn earliest_repeat(keys: &[u64]) -> Option<Cycle> {
    // Only a suspect can come twice, so no other key needs to be remembered.
    let suspects = suspects(keys);
    let mut seen_at = FxHashMap::default();
    for (step, key) in (0..).zip(keys) {
        if suspects.contains(key)
            && let Some(earlier) = seen_at.insert(key, step)
        {
            return Some(Cycle { start: earlier, period: step - earlier });
        }
    }
    None
}

/// Every key that comes twice, and a few others. This is a Bloom filter, which stays in the cache
/// where a table of all the keys would not: each key sets four bits of one word.
fn suspects(keys: &[u64]) -> FxHashSet<u64> {
    let words = (keys.len() / KEYS_A_WORD).next_power_of_two();
    let mut filter = vec![0_u64; words];
    let mut suspects = FxHashSet::default();
    for &key in keys {
        // Each mark is picked by six bits from the high end of the key. The low end picks the word.
        let mut marks = 0;
        for shift in [40, 46, 52, 58] {
            marks |= 1 << ((key >> shift) & 63);
        }
        let word = &mut filter[key as usize & (words - 1)];
        let may_have_come_before = *word & marks == marks;
        if may_have_come_before {
            suspects.insert(key);
        }
        *word |= marks;
    }
    suspects
}
