//! Finds the flags that are set in a list, eight at a time and with no branch on what they hold.
//!
//! Eight flags become a bit mask, and the mask picks a ready-made row of eight numbers, which
//! the compiler offsets and stores as one vector.

use super::number::Number;

/// What there is to know about each 8-bit mask.
struct Masks {
    /// The positions of its set bits, then zeros.
    places: [[u16; 8]; 256],
    /// How many bits are set up to and including each position.
    counts: [[u16; 8]; 256],
    totals: [u8; 256],
}

static MASKS: Masks = {
    let mut masks = Masks { places: [[0; 8]; 256], counts: [[0; 8]; 256], totals: [0; 256] };
    // Each bit of each mask in turn. A static cannot be built with `for`.
    let mut entry = 0;
    while entry < 256 * 8 {
        let (mask, bit) = (entry / 8, entry % 8);
        if mask >> bit & 1 == 1 {
            masks.places[mask][masks.totals[mask] as usize] = bit as u16;
            masks.totals[mask] += 1;
        }
        masks.counts[mask][bit] = masks.totals[mask] as u16;
        entry += 1;
    }
    masks
};

/// A list of flags, as one bit each.
pub struct Scan {
    masks: Vec<u8>,
    /// How many flags are set.
    count: usize,
}

impl Scan {
    pub fn new(flags: impl Iterator<Item = bool>) -> Self {
        // A byte for each flag, padded with zeros so that the masks make whole words of 64 bits.
        let mut bytes = Vec::with_capacity(flags.size_hint().0 + 64);
        bytes.extend(flags.map(u8::from));
        bytes.resize(bytes.len().next_multiple_of(64), 0);
        let masks: Vec<u8> = bytes.as_chunks().0.iter().map(|&eight| mask(eight)).collect();
        let mut count = 0;
        for &word in masks.as_chunks().0 {
            count += u64::from_le_bytes(word).count_ones() as usize;
        }
        Self { masks, count }
    }

    /// The index of each flag that is set, in order.
    pub fn positions<N: Number>(&self) -> Vec<N> {
        // Eight numbers are stored for every mask, and the next store overwrites the spare ones.
        let mut found = vec![N::default(); self.count + 8];
        let mut next = 0;
        // The index of the mask's first flag. Kept eight times over, it stays in a vector register.
        let mut start = [N::default(); 8];
        for mask in self.masks() {
            found[next..next + 8].copy_from_slice(&add(start, MASKS.places[mask]));
            next += usize::from(MASKS.totals[mask]);
            start = add(start, [8; 8]);
        }
        found.truncate(self.count);
        found
    }

    /// For each flag, the index in [`positions`](Self::positions) of the last set flag at or before
    /// it.
    pub fn ranks<N: Number>(&self) -> Vec<N> {
        let mut ranks = vec![[N::default(); 8]; self.masks.len()];
        let mut set_so_far: usize = 0;
        for (eight, mask) in ranks.iter_mut().zip(self.masks()) {
            // A count, less one, is an index. Before the first set flag, that is -1.
            let last_index_so_far = N::new(set_so_far.wrapping_sub(1));
            *eight = add([last_index_so_far; 8], MASKS.counts[mask]);
            set_so_far += usize::from(MASKS.totals[mask]);
        }
        ranks.into_flattened()
    }

    fn masks(&self) -> impl Iterator<Item = usize> {
        self.masks.iter().map(|&mask| mask.into())
    }
}

/// Packs eight bytes of 0 or 1 into a bit each, the first lowest. The product gathers them in its
/// top byte.
fn mask(bytes: [u8; 8]) -> u8 {
    (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Adds place by place. It wraps, so the largest number acts as -1.
fn add<N: Number>(numbers: [N; 8], amounts: [u16; 8]) -> [N; 8] {
    std::array::from_fn(|place| N::new(numbers[place].get().wrapping_add(amounts[place].into())))
}
