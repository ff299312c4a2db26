//! Whole numbers as people type them, and as programs print them.

/// Reads a count of steps.
pub fn count(text: &str) -> Result<u64, String> {
    match whole(text).map(u64::try_from) {
        Some(Ok(count)) => Ok(count),
        _ => Err(format!(
            "expected a whole number from 0 to {}, such as 2022, 1e12 or 1,000,000",
            u64::MAX
        )),
    }
}

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1000000.0`, `1e6`, `2.5e6` or `10^6`, exactly, with
/// or without a minus sign.
pub fn whole(text: &str) -> Option<i128> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    match text.strip_prefix('-') {
        Some(unsigned) => Some(-spelt_out(unsigned)?),
        None => spelt_out(text),
    }
}

/// What the last digit is worth in a number with an exponent: 10,000 in `1.25e6`.
pub fn precision(text: &str) -> Option<i128> {
    let (number, exponent) = text.split_once(['e', 'E'])?;
    let (_, fraction) = number.split_once('.').unwrap_or_default();
    last_digit_worth(fraction, exponent)
}

/// A number with no sign, in any of the forms that [`whole`] reads.
fn spelt_out(text: &str) -> Option<i128> {
    if let Some(exponent) = text.strip_prefix("10^") {
        return 10_i128.checked_pow(exponent.parse().ok()?);
    }
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let has_exponent = number != text;
    // In much of the world 1.000 is a thousand.
    let is_ambiguous = !has_exponent && fraction == "000";
    let has_bare_point = fraction.is_empty();
    if is_ambiguous || has_bare_point || !is_grouped(integer) {
        return None;
    }
    // 2.50e6 is the digits 25, of which the last is worth 100,000.
    let fraction = fraction.trim_end_matches('0');
    let digits = integer.replace([',', '_'], "") + fraction;
    digits.parse::<i128>().ok()?.checked_mul(last_digit_worth(fraction, exponent)?)
}

/// What the last digit of a `fraction` is worth under an `exponent`, if that is a whole number.
fn last_digit_worth(fraction: &str, exponent: &str) -> Option<i128> {
    let exponent: u32 = exponent.parse().ok()?;
    let places = u32::try_from(fraction.len()).ok()?;
    10_i128.checked_pow(exponent.checked_sub(places)?)
}

/// Whether `text` is digits, with commas that mark thousands or with underscores between them.
fn is_grouped(text: &str) -> bool {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    match text.split_once(',') {
        None => text.split('_').all(is_digits),
        Some((first, rest)) => {
            // In much of the world 1,5 or 0,500 is a fraction, so neither passes.
            let starts_well = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
            starts_well && rest.split(',').all(|group| is_digits(group) && group.len() == 3)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly() {
        let spellings =
            "2500000 2_500_000 2,500,000 25e5 2.5E6 2.50e+6 2,500e3 2500000.0 2500000.000000";
        for text in spellings.split(' ') {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
            assert_eq!(whole(&format!("-{text}")), Some(-2_500_000), "{text}");
        }
        assert_eq!((count("0"), count("10^12")), (Ok(0), Ok(1_000_000_000_000)));
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        assert_eq!(count("1.8446744073709551615e19"), Ok(u64::MAX));
    }

    #[test]
    fn anything_else_is_refused() {
        let bad = " -1 --1 1.5 1.000 1,5 0,500 00,500 1,_00 1_,000 1,000_000 1234,567 1, 1_ _ 1e \
                   e3 1e-1 1.25e1 1._5e2 2e19 ten 2^3 18446744073709551616 1e4294967296";
        for text in bad.split(' ') {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
