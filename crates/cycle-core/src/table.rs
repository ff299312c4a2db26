//! Keys in the order that they came, which can also be looked up.
//!
//! A `HashMap` forgets the order and keeps one entry a key, and the searches need both. Here the
//! keys are a plain list, and each links to the one before it in its bucket:
//!
//! ```text
//! keys     a   b   c   a   d
//! links    |<------|<--|        one bucket: a, c, a
//!              |<----------|    another: b, d
//! ```
//!
//! So a new key is appended, and growing the buckets neither moves a key nor hashes it again.
//! Nearly every look-up is for a new key, so each bucket also keeps a small Bloom filter of its
//! keys. That rules most of them out with no walk down the chain, which would miss the cache.

use std::iter::from_fn;
use std::ops::Index;

/// The end of a chain. It is past the end of any list of entries.
const NONE: u32 = u32::MAX;
/// The most keys that a table holds.
pub const MAX_KEYS: u64 = NONE as u64;
/// Growing from nothing would be most of the cost of a short search.
pub const FIRST_ROOM: usize = 128;
/// When the buckets hold this many keys each on average, their number is multiplied by `GROWTH`.
const KEYS_A_BUCKET: usize = 2;
const GROWTH: usize = 4;

#[derive(Clone, Debug)]
pub struct Table<K> {
    entries: Vec<Entry<K>>,
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
}

#[derive(Clone, Debug)]
struct Entry<K> {
    key: K,
    hash: u32,
    older: u32,
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    newest: u32,
    /// The [`marks`] of all its keys.
    filter: u32,
}

impl Bucket {
    const EMPTY: Self = Self { newest: NONE, filter: 0 };

    /// Returns the entry that was the newest.
    #[inline]
    fn add(&mut self, position: u32, hash: u32) -> u32 {
        self.filter |= marks(hash);
        std::mem::replace(&mut self.newest, position)
    }
}

/// Two bits, picked by the high end of the hash, since the low end picks the bucket.
#[inline]
fn marks(hash: u32) -> u32 {
    let top_five_bits = hash >> 27;
    let next_five_bits = (hash >> 22) & 31;
    (1 << top_five_bits) | (1 << next_five_bits)
}

impl<K> Table<K> {
    pub fn new() -> Self {
        Self { entries: Vec::with_capacity(FIRST_ROOM), buckets: vec![Bucket::EMPTY; FIRST_ROOM] }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The positions of the keys that equal `key`, newest first.
    #[inline]
    pub fn find(&self, key: &K, hash: u32) -> impl Iterator<Item = usize>
    where
        K: PartialEq,
    {
        let Bucket { newest, filter } = self.buckets[self.bucket(hash)];
        let marks = marks(hash);
        let may_be_here = filter & marks == marks;
        let mut link = if may_be_here { newest } else { NONE };
        from_fn(move || {
            // `NONE` is past the last entry, so `get` fails at the end of the chain.
            while let Some(entry) = self.entries.get(link as usize) {
                let position = link as usize;
                link = entry.older;
                if entry.hash == hash && entry.key == *key {
                    return Some(position);
                }
            }
            None
        })
    }

    #[inline]
    pub fn push(&mut self, key: K, hash: u32) {
        assert!((self.len() as u64) < MAX_KEYS, "a table holds at most {MAX_KEYS} keys");
        if self.len() == KEYS_A_BUCKET * self.buckets.len() {
            self.relink(GROWTH * self.buckets.len());
        }
        let bucket = self.bucket(hash);
        let position = self.len() as u32;
        let older = self.buckets[bucket].add(position, hash);
        self.entries.push(Entry { key, hash, older });
    }

    /// Keeps the keys at even positions.
    pub fn thin(&mut self) {
        let mut position = 0_usize;
        self.entries.retain(|_| {
            let is_even = position.is_multiple_of(2);
            position += 1;
            is_even
        });
        self.relink(self.buckets.len());
    }

    pub fn clear(&mut self) {
        // Sweeping all the buckets would make many short searches pay for one long one.
        while let Some(entry) = self.entries.pop() {
            let bucket = self.bucket(entry.hash);
            self.buckets[bucket] = Bucket::EMPTY;
        }
    }

    /// Builds every chain afresh, in this many buckets.
    fn relink(&mut self, bucket_count: usize) {
        self.buckets.clear();
        self.buckets.resize(bucket_count, Bucket::EMPTY);
        for (entry, position) in self.entries.iter_mut().zip(0..) {
            // As in `bucket`, which cannot be called while the entries are borrowed.
            let bucket = entry.hash as usize & (bucket_count - 1);
            entry.older = self.buckets[bucket].add(position, entry.hash);
        }
    }

    /// The hash modulo the number of buckets, which is a power of two.
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }
}

impl<K> Index<usize> for Table<K> {
    type Output = K;

    fn index(&self, position: usize) -> &K {
        &self.entries[position].key
    }
}
