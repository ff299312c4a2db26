//! `--answer` and `--check`, on what programs really print.

mod answers;
#[path = "../command/mod.rs"]
mod command;
mod numbers;
mod towers;

use day17_pyroclastic::PlainTower;

fn checked(pattern: &str, log: &str, code: i32) -> String {
    String::from_utf8(command::run(pattern, log, "--check mine.log", code)).unwrap()
}

/// The tower after each count from 0 to `rocks`.
fn plain_towers(pattern: &str, rocks: usize) -> Vec<PlainTower> {
    let mut tower = PlainTower::new(pattern.parse().unwrap());
    let mut towers = vec![tower.clone()];
    for _ in 0..rocks {
        tower.drop_rock();
        towers.push(tower.clone());
    }
    towers
}

#[track_caller]
fn assert_says(output: &str, words: &str) {
    assert!(output.contains(words), "{words:?} is not in:\n{output}");
}
