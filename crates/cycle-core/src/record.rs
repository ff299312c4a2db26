//! What an orbit has simulated: a value for each step, the first repeat of a key, and whether the
//! keys went on repeating after it.

use std::hash::Hash;

use crate::hash::hash;
use crate::table::{self, Table};
use crate::{Cycle, Error};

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
    options: Options<'a>,
    pub confirm: Option<Confirm<'a, S, V>>,
    /// The keys before the first repeat.
    keys: Table<K>,
    pub values: Vec<V>,
    /// The first repeat, which is only a candidate until it has been checked.
    pub repeat: Option<Cycle>,
    /// The first reason found not to trust `repeat`.
    pub fault: Option<Error>,
}

impl<'a, S, K: Eq + Hash, V> Record<'a, S, K, V> {
    pub fn new(options: Options<'a>) -> Self {
        let (keys, values) = (Table::new(), Vec::with_capacity(table::FIRST_ROOM));
        Self { state: None, options, confirm: None, keys, values, repeat: None, fault: None }
    }

    /// Simulates up to step `last`, but stops at the first repeat if there was none before.
    pub fn extend(&mut self, last: u64, advance: &mut impl Advance<S, K, V>) -> Result<(), Error> {
        // As a local, a small state stays in registers.
        let mut state = self.state.take();
        let extended = match self.repeat {
            None => self.search(last, &mut state, advance),
            Some(cycle) => self.compare(cycle, last, &mut state, advance),
        };
        self.state = state;
        extended.ok_or(Error::Ended { states: self.values.len() as u64 })
    }

    fn search(
        &mut self,
        last: u64,
        state: &mut Option<S>,
        advance: &mut impl Advance<S, K, V>,
    ) -> Option<()> {
        for step in self.values.len() as u64..last + 1 {
            let key = self.note(step, advance(state)?);
            let hash = hash(&key);
            let start = (self.keys.find(&key, hash).map(|earlier| earlier as u64))
                .take_while(|&earlier| earlier >= self.options.lead_in)
                .find(|&earlier| match (&mut self.confirm, &*state) {
                    (Some(confirm), Some(state)) => {
                        confirm(earlier, &self.values[earlier as usize], state)
                    }
                    _ => true,
                });
            if let Some(start) = start {
                self.repeat = Some(Cycle { start, period: step - start });
                break;
            }
            self.keys.push(key, hash);
        }
        Some(())
    }

    /// Compares each new key with its twin in the first lap of `cycle`.
    fn compare(
        &mut self,
        cycle: Cycle,
        last: u64,
        state: &mut Option<S>,
        advance: &mut impl Advance<S, K, V>,
    ) -> Option<()> {
        let steps = self.values.len() as u64..last + 1;
        let lap = cycle.start as usize..self.keys.len();
        let mut twin = cycle.reduce(steps.start).step as usize;
        for step in steps {
            if self.note(step, advance(state)?) != self.keys[twin] && self.fault.is_none() {
                let steps = [cycle.start, cycle.start + cycle.period];
                self.fault = Some(Error::WeakKey { steps, later: step - steps[1] });
            }
            twin = if twin + 1 == lap.end { lap.start } else { twin + 1 };
        }
        Some(())
    }

    #[inline]
    fn note(&mut self, step: u64, (key, value): (K, V)) -> K {
        self.values.push(value);
        if let Some(progress) = self.options.progress.as_mut().filter(|_| step > 0) {
            progress(step);
        }
        key
    }
}
