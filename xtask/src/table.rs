use std::io::{self, Write};

use itertools::Itertools;

/// Prints rows in aligned columns.
pub fn print<const N: usize>(header: [&str; N], rows: &[[String; N]]) {
    let header = header.map(str::to_owned);
    let all = || [&header].into_iter().chain(rows);
    let widths: [usize; N] = std::array::from_fn(|column| {
        all().map(|row| row[column].chars().count()).fold(0, usize::max)
    });
    let line = |row: &[String; N]| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).join("  ")
    };
    // A closed pipe must not change the exit status.
    let _ = all().try_for_each(|row| writeln!(io::stdout(), "{}", line(row).trim_end()));
}
