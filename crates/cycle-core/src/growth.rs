//! Values that are a polynomial in the number of laps, by their differences from lap to lap.
//!
//! ```text
//! lap       0   1   2   3
//! value     1   4   9  16
//!             3   5   7       each row is the differences of the one above
//!               2   2         degree 2: this row is constant,
//!                 0           so this one is all zeros
//! ```

use crate::Error;
use crate::cycle::gcd;

/// The value at lap `laps` of the least polynomial through `samples`, which are laps 0, 1, 2...
///
/// By Newton's formula, it is the sum of the first entry of each row `k`, times `laps` choose `k`.
pub fn value_at(samples: Vec<i128>, laps: u64) -> Result<i128, Error> {
    let mut sum: i128 = 0;
    let mut row = samples;
    let mut k = 0;
    // `laps` choose `k`, or `None` if that overflows. That is harmless once a row is all zeros.
    let mut binomial = Some(1_i128);
    while row.iter().any(|&entry| entry != 0) {
        let weight = binomial.ok_or(Error::Overflow)?;
        let term = weight.checked_mul(row[0]).ok_or(Error::Overflow)?;
        sum = sum.checked_add(term).ok_or(Error::Overflow)?;
        binomial = next_binomial(weight, laps, k);
        take_differences(&mut row, 1)?;
        k += 1;
    }
    Ok(sum)
}

/// From `n` choose `k`, gives `n` choose `k + 1`.
fn next_binomial(binomial: i128, n: u64, k: u64) -> Option<i128> {
    let (factor, divisor) = (n.saturating_sub(k), k + 1);
    // Dividing before multiplying keeps the product in range whenever the result is.
    let shared = gcd(factor, divisor);
    // The result is whole, so what is left of the divisor goes exactly into `binomial`.
    let quotient = binomial / i128::from(divisor / shared);
    quotient.checked_mul((factor / shared).into())
}

/// Replaces each value with the change from it to the one `lag` later.
pub fn take_differences(values: &mut Vec<i128>, lag: usize) -> Result<(), Error> {
    let pairs = values.len().saturating_sub(lag);
    for index in 0..pairs {
        values[index] = values[index + lag].checked_sub(values[index]).ok_or(Error::Overflow)?;
    }
    values.truncate(pairs);
    Ok(())
}
