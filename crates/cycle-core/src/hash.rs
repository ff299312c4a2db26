//! The hash of a user's key, which may differ from the next in any bits.
//!
//! rustc-hash mixes bytes well. An integer it only multiplies, which carries no bit downwards, so
//! fields that differ only at the top can cancel out before its `finish` rotates them down. Here
//! each gets a full multiplication, with its two halves folded together. They are taken one at a
//! time: a hasher that packs small fields into one word stalls on a state that was just written.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// The first 64 bits of the fractions of pi and of the golden ratio, which show no pattern.
const SEED: u64 = 0x243f_6a88_85a3_08d3;
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;

/// A hash that is long enough to stand in for the key.
#[inline]
pub fn fingerprint(key: &impl Hash) -> u64 {
    let mut mixer = Mixer(SEED);
    key.hash(&mut mixer);
    mixer.finish()
}

/// A hash for a [`Table`](crate::table::Table).
#[inline]
pub fn hash(key: &impl Hash) -> u32 {
    fingerprint(key) as u32
}

struct Mixer(u64);

/// Defines each of these methods to pass its integer on to `write_u64`.
macro_rules! widen {
    ($($write:ident: $integer:ty),*) => {$(
        #[inline]
        fn $write(&mut self, word: $integer) {
            self.write_u64(word as u64);
        }
    )*};
}

impl Hasher for Mixer {
    widen!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize);

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = fold(self.0 ^ word);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if usize::BITS < 64 {
            // On such a target rustc-hash gives only 32 bits, too few for a fingerprint.
            for &byte in bytes {
                self.write_u8(byte);
            }
            return;
        }
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.write_u64(hasher.finish());
    }

    #[inline]
    fn finish(&self) -> u64 {
        fold(self.0)
    }
}

#[inline]
fn fold(word: u64) -> u64 {
    let product = u128::from(word) * MULTIPLIER;
    let (low_half, high_half) = (product as u64, (product >> 64) as u64);
    low_half ^ high_half
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn keys_that_differ_only_in_their_high_bits_get_different_low_bits() {
        let high = |n: u64| [n << 60, n >> 4 << 60, n >> 8 << 60];
        let kinds: [&dyn Fn(u64) -> u32; 4] = [
            &|n| hash(&<(u64, u64, u64)>::from(high(n))),
            &|n| hash(&high(n)),
            &|n| hash(&(u128::from(n) << 116)),
            &|n| hash(&(((n % 64) as f64).to_bits(), ((n / 64) as f64).to_bits())),
        ];
        for hash_of in kinds {
            // Random hashes would fill about 2,590 of the 4,096 buckets.
            let used = (0..4096).map(|n| hash_of(n) % 4096).unique().count();
            assert!(used > 2400, "only {used} buckets are used");
        }
    }
}
