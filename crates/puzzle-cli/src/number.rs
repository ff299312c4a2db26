//! Counts as people type them.

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6` or `2.5e6`, exactly.
pub fn parse(text: &str) -> Result<u64, String> {
    exact(text).ok_or_else(|| {
        format!("expected a whole number from 0 to {}, such as 2022, 1e12 or 1,000,000", u64::MAX)
    })
}

fn exact(text: &str) -> Option<u64> {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Commas must mark thousands and a point needs an exponent: 1,5 and 1.000 are ambiguous.
    let thousands = whole.split_once(',').is_none_or(|(first, rest)| {
        first.len() <= 3 && rest.split(',').all(|group| group.len() == 3)
    });
    let fraction_allowed = number != text || whole == number;
    if !(whole.starts_with(|c: char| c.is_ascii_digit()) && thousands && fraction_allowed) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits: u64 = (whole.replace([',', '_'], "") + fraction).parse().ok()?;
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    digits.checked_mul(10_u64.checked_pow(zeros)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for text in ["2500000", "2_500_000", "2,500,000", "25e5", "2.5E6", "2.50e+6", "2,500e3"] {
            assert_eq!(parse(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(parse("0"), Ok(0));
        assert_eq!(parse("18446744073709551615"), Ok(u64::MAX));
        assert_eq!(parse("1.8446744073709551615e19"), Ok(u64::MAX));
    }

    #[test]
    fn anything_else_is_refused() {
        let bad = [
            "", "-1", "1.5", "1.000", "1,5", "1234,567", "1e", "e3", "1e-1", "1.25e1", "2e19",
            "ten", "_",
        ];
        for text in bad.into_iter().chain(["18446744073709551616", "1e4294967296"]) {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
