use std::io::{self, Write};

/// Prints rows in aligned columns.
pub fn print<const N: usize>(header: [&str; N], rows: &[[String; N]]) {
    let mut lines = vec![header.map(str::to_owned)];
    lines.extend_from_slice(rows);
    let mut widths = [0; N];
    for cells in &lines {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.chars().count().max(*width);
        }
    }
    for cells in &lines {
        let mut line = String::new();
        for (width, cell) in widths.iter().zip(cells) {
            line += &format!("{cell:width$}  ");
        }
        // A closed pipe must not change the exit status.
        let _ = writeln!(io::stdout(), "{}", line.trim_end());
    }
}
