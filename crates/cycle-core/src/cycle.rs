//! Arithmetic on a cycle that is already known.

use crate::Error;

/// A sequence's repeat: from step `start` on, step `n + period` is like step `n`.
///
/// ```text
/// 0 -> 1 -> 2 -> 3 -> 4      start = 2
///           ^         |      period = 3
///           +---------+
/// ```
///
/// No search returns a period of 0. The methods take it to mean that nothing repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    /// The first step on the cycle.
    pub start: u64,
    /// The number of steps in one lap.
    pub period: u64,
}

/// A step count, split as `step + laps * period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reduced {
    /// The earliest step that is like the one asked for.
    pub step: u64,
    /// The whole periods between the two.
    pub laps: u64,
}

impl Cycle {
    /// Where step `n` lands: below `start + period`. Takes constant time.
    ///
    /// ```
    /// # use cycle_core::{Cycle, Reduced};
    /// let cycle = Cycle { start: 3, period: 7 };
    /// assert_eq!(cycle.reduce(75), Reduced { step: 5, laps: 10 });
    /// assert_eq!(cycle.reduce(2), Reduced { step: 2, laps: 0 });
    /// ```
    #[inline]
    #[must_use]
    pub fn reduce(self, n: u64) -> Reduced {
        let steps_on_cycle = n.saturating_sub(self.start);
        // With a period of 0 nothing repeats, so there are no laps.
        let laps = steps_on_cycle.checked_div(self.period).unwrap_or(0);
        Reduced { step: n - laps * self.period, laps }
    }

    /// The value at step `n` of a quantity that changes by the same amount over every period.
    ///
    /// Calls `value` at most three times, for steps up to `start + period`. It takes your word
    /// for the drift, which [`Orbit::extrapolate`](crate::Orbit::extrapolate) would check.
    ///
    /// ```
    /// # use cycle_core::Cycle;
    /// let fuel = [50, 48, 45, 44];
    /// let cycle = Cycle { start: 1, period: 2 };
    /// assert_eq!(cycle.extrapolate(102, |step| fuel[step as usize]), Ok(45 - 50 * 4));
    /// ```
    ///
    /// # Errors
    /// [`Error::Overflow`] if a value, the total drift or the result is not an `i128`.
    #[inline]
    pub fn extrapolate<T: TryInto<i128>>(
        self,
        n: u64,
        mut value: impl FnMut(u64) -> T,
    ) -> Result<i128, Error> {
        let Reduced { step, laps } = self.reduce(n);
        let mut integer_at = |step| integer(value(step));
        if laps == 0 {
            return integer_at(step);
        }
        let before = integer_at(self.start)?;
        let after = integer_at(self.start + self.period)?;
        let drift = after.checked_sub(before).ok_or(Error::Overflow)?;
        let total_drift = drift.checked_mul(laps.into()).ok_or(Error::Overflow)?;
        integer_at(step)?.checked_add(total_drift).ok_or(Error::Overflow)
    }

    /// The cycle of two independent systems taken as one: the later start, and the least
    /// common multiple of the periods. It is the least cycle if both are.
    ///
    /// ```
    /// # use cycle_core::Cycle;
    /// let both = Cycle { start: 5, period: 4 }.join(Cycle { start: 2, period: 6 });
    /// assert_eq!(both, Ok(Cycle { start: 5, period: 12 }));
    /// ```
    ///
    /// # Errors
    /// [`Error::Overflow`] if the period is not a `u64`.
    pub fn join(self, other: Self) -> Result<Self, Error> {
        let shared = gcd(self.period, other.period);
        // `shared` is 0 only if both periods are, and then so is the joint period.
        let factor = self.period.checked_div(shared).unwrap_or(0);
        let period = factor.checked_mul(other.period).ok_or(Error::Overflow)?;
        Ok(Self { start: self.start.max(other.start), period })
    }

    /// The least cycle of `value`, a sequence already known to follow this one.
    ///
    /// Calls `value` for steps below `start + period`, O(start + period x log period) times.
    /// A cycle whose first lap runs past step `u64::MAX` cannot be examined, and stays as it is.
    ///
    /// ```
    /// # use cycle_core::Cycle;
    /// let gains = [9, 1, 2, 1, 2, 1, 2];
    /// let least = Cycle { start: 3, period: 4 }.tighten(|step| gains[step as usize]);
    /// assert_eq!(least, Cycle { start: 1, period: 2 });
    /// ```
    #[must_use]
    pub fn tighten<V: PartialEq>(self, mut value: impl FnMut(u64) -> V) -> Self {
        let Self { mut start, mut period } = self;
        if period == 0 {
            return self;
        }
        let first_lap_overflows = start.checked_add(period - 1).is_none();
        if first_lap_overflows {
            return self;
        }
        // The least period divides this one, so try dividing out each prime factor.
        for prime in prime_factors(period) {
            let shorter = period / prime;
            // Later laps copy the first, so only pairs within it need to be compared.
            let end = start + (period - shorter);
            let shorter_holds = (start..end).all(|step| value(step) == value(step + shorter));
            if shorter_holds {
                period = shorter;
            }
        }
        // Move the start back for as long as the step before it repeats too.
        while start > 0 && value(start - 1) == value(start - 1 + period) {
            start -= 1;
        }
        Self { start, period }
    }

    /// The same cycle, in a sequence that has `steps` more steps before it.
    pub(crate) fn delayed(self, steps: u64) -> Self {
        Self { start: self.start + steps, ..self }
    }
}

pub(crate) fn integer(value: impl TryInto<i128>) -> Result<i128, Error> {
    value.try_into().map_err(|_| Error::Overflow)
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// In rising order, with repeats.
fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut candidate = 2;
    // Up to the square root, by a division because the square could overflow.
    while candidate <= n / candidate {
        if n.is_multiple_of(candidate) {
            primes.push(candidate);
            n /= candidate;
        } else {
            candidate += 1;
        }
    }
    // What is left has no factor up to its square root, so it is 1 or a prime.
    if n > 1 {
        primes.push(n);
    }
    primes
}
