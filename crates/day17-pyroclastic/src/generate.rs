use std::iter::repeat_n;

/// A random pattern, shaped like a real input: runs of 1 to 4 jets, each way in turn.
///
/// Real inputs have 10,091 `jets`. The same `seed` gives the same text.
pub fn generate(jets: usize, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let runs = ['>', '<'].into_iter().cycle().flat_map(|jet| repeat_n(jet, rng.u8(1..=4).into()));
    runs.take(jets).chain(['\n']).collect()
}
