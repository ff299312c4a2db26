/// A random square platform, shaped like a real input: 16% cubes and 20% round rocks.
///
/// Real inputs have a `side` of 100. The same `seed` gives the same text.
pub fn generate(side: usize, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for _ in 0..side {
        for _ in 0..side {
            text.push(match rng.u8(..100) {
                0..16 => '#',
                16..36 => 'O',
                _ => '.',
            });
        }
        text.push('\n');
    }
    text
}
