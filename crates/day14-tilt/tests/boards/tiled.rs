//! A board for the tests and the benchmarks, on which a scout pays.

const TILE: [&[u8; 10]; 7] = [
    b"#.........",
    b"#..#......",
    b"..#....#.#",
    b"##....#...",
    b".##.......",
    b"#.......#.",
    b"....#.....",
];

/// Random rocks among one tile of cubes repeated. Many rocks soon swap between two places for
/// ever, while a few travel on for thousands of spins.
pub fn tiled(side: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(14);
    let mut text = String::new();
    for row in TILE.iter().cycle().take(side) {
        let cell = |&tile| if tile == b'.' && rng.u8(..5) == 0 { 'O' } else { char::from(tile) };
        text.extend(row.iter().cycle().take(side).map(cell));
        text.push('\n');
    }
    text
}
