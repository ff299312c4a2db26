//! The kinds of value that a simulation may measure.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

/// An integer, which may repeat or grow, or a `String`, which must repeat.
pub trait Measure: Display {
    /// Whether it is text.
    const IS_TEXT: bool;

    /// What the search records for it. For text that is a hash, which only the check uses.
    fn number(&self) -> i128;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Measure for $integer {
            const IS_TEXT: bool = false;

            fn number(&self) -> i128 {
                *self as i128
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, i128);

impl Measure for String {
    const IS_TEXT: bool = true;

    fn number(&self) -> i128 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish().into()
    }
}

/// Whether `measure` gives text. Its type has no name, so it is inferred from the function.
pub const fn is_text<S, M: Measure>(_measure: fn(&S) -> M) -> bool {
    M::IS_TEXT
}
