//! Values that are a polynomial in the number of laps, by their differences from lap to lap.
//!
//! ```text
//! lap       0   1   2   3
//! value     1   4   9  16
//!             3   5   7       each row is the differences of the one above
//!               2   2         degree 2: this row is constant,
//!                 0           so this one is all zeros
//! ```

use crate::cycle::gcd;
use crate::{Cycle, Error};

/// Checks that each step of the lap grows as a polynomial of at most `degree`. `values` begins at
/// the cycle's start.
pub fn check(mut values: Vec<i128>, cycle: Cycle, degree: u8) -> Result<(), Error> {
    for _ in 0..=degree {
        take_differences(&mut values, cycle.period as usize)?;
    }
    let Some(misfit) = values.iter().position(|&difference| difference != 0) else { return Ok(()) };
    let step = cycle.start + misfit as u64 + (u64::from(degree) + 1) * cycle.period;
    Err(Error::UnevenGrowth { step, degree })
}

/// The value at lap `laps` of the least polynomial through `samples`, which are laps 0, 1, 2...
///
/// By Newton's formula, it is the sum of the first entry of each row `k`, times `laps` choose `k`.
pub fn value_at(mut samples: Vec<i128>, laps: u64) -> Result<i128, Error> {
    let (mut sum, mut choices) = (0, Some(1_i128));
    for row in 1.. {
        if samples.iter().all(|&sample| sample == 0) {
            break;
        }
        let term = choices.and_then(|choices| choices.checked_mul(samples[0]));
        sum = term.and_then(|term| term.checked_add(sum)).ok_or(Error::Overflow)?;
        // Dividing before multiplying keeps the product in range whenever the result is.
        let factor = laps.saturating_sub(row - 1);
        let shared = gcd(factor, row);
        choices = choices.and_then(|choices| {
            (choices / i128::from(row / shared)).checked_mul((factor / shared).into())
        });
        take_differences(&mut samples, 1)?;
    }
    Ok(sum)
}

/// Replaces each value with the change from it to the one `lag` later.
fn take_differences(values: &mut Vec<i128>, lag: usize) -> Result<(), Error> {
    let pairs = values.len().saturating_sub(lag);
    for index in 0..pairs {
        values[index] = values[index + lag].checked_sub(values[index]).ok_or(Error::Overflow)?;
    }
    values.truncate(pairs);
    Ok(())
}
