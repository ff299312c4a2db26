//! Boards with any periods that a test wants.

use day14_tilt::Platform;
use itertools::Itertools;

/// One rock that works its way east by one notch a spin, and returns along the top row.
pub fn ring(notches: usize, width: usize) -> Platform {
    let mut rows = vec![vec!['.'; width]; 6];
    rows[1].fill('#');
    (rows[0][0], rows[0][1], rows[1][1], rows[1][3 * notches + 2]) = ('#', 'O', '.', '.');
    for notch in 0..notches {
        let (column, lane) = (3 * notch, 3 + notch % 3);
        (rows[2][column], rows[lane][column + 6]) = ('#', '#');
        if let Some(below) = rows.get_mut(lane + 1) {
            below[column + 1] = '#';
        }
    }
    rows.iter().map(String::from_iter).join("\n").parse().unwrap()
}

/// One board of `parts`, with walls between them.
pub fn stacked(parts: &[Platform]) -> String {
    parts.iter().join(&format!("{}\n", "#".repeat(parts[0].width())))
}
