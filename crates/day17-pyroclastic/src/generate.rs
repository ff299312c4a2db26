use std::iter::repeat_n;

/// A random pattern, shaped like a real input: runs of 1 to 4 jets, each way in turn.
///
/// Real inputs have 10,091 `jets`. The same `seed` gives the same text.
pub fn generate(jets: usize, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    let mut is_right = true;
    while text.len() < jets {
        let run = rng.u8(1..=4).into();
        text.extend(repeat_n(if is_right { '>' } else { '<' }, run));
        is_right = !is_right;
    }
    text.truncate(jets);
    text + "\n"
}
