//! The tasks, on this checkout and on scratch ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const INPUT: &str = "inputs/day14-tilt/example.txt";
const SNAPSHOT: &str = "xtask/snapshots/day14-tilt@example.txt.snap";
const LISTS: [&str; 4] = ["Cargo.lock", "Cargo.toml", "xtask/Cargo.toml", "xtask/src/days.rs"];

fn xtask(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(args);
    command
}

/// A checkout with one input and its snapshot.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for file in LISTS.into_iter().chain([INPUT, SNAPSHOT]) {
            scratch.write(file, &fs::read_to_string(Path::new("..").join(file)).unwrap());
        }
        scratch
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, contents: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Runs in a sub-folder with `INSTA_UPDATE` set, expects an exit code, and returns all output.
    fn run(&self, args: &[&str], update: &str, code: i32) -> String {
        let mut command = xtask(args);
        command.env_clear().env("INSTA_UPDATE", update).current_dir(self.path("xtask/src"));
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn run_day14(&self, update: &str, code: i32) -> String {
        self.run(&["run-all", "day14-tilt"], update, code)
    }
}

#[test]
fn every_input_matches_its_snapshot() {
    assert!(xtask(&["run-all"]).status().unwrap().success());
}

#[test]
fn only_the_days_named_are_run_and_each_needs_an_input() {
    let scratch = Scratch::new();
    scratch.write("inputs/day14-tilt/README.md", "Notes");
    scratch.write("xtask/snapshots/day17-pyroclastic@gone.txt.snap", "");
    assert_eq!(scratch.run_day14("no", 0).lines().count(), 2);
    assert!(scratch.run(&["run-all"], "no", 1).contains("day17-pyroclastic has no inputs"));
    assert!(scratch.run(&["run-all", "day99"], "no", 2).contains("day14-tilt"));

    fs::remove_dir_all(scratch.path("inputs")).unwrap();
    let output = scratch.run_day14("no", 1);
    assert!(output.contains("day14-tilt has no inputs"), "{output}");
    assert!(output.contains(&format!("{SNAPSHOT} has no input")), "{output}");
}

#[test]
fn a_mismatch_fails_and_is_saved_for_review() {
    let scratch = Scratch::new();
    scratch.write(INPUT, "O");
    let output = scratch.run_day14("new", 1);
    for expected in ["-Part 1: 136", "+Part 1: 1", "REVIEW", "cargo insta review --workspace"] {
        assert!(output.contains(expected), "{output}");
    }
    assert!(!output.contains("Stopped"), "{output}");
    assert!(scratch.read(&format!("{SNAPSHOT}.new")).contains("Part 2: 1\n"));
}

#[test]
fn a_failure_of_instas_own_shows_its_cause() {
    let output = Scratch::new().run_day14("yes", 1);
    assert!(output.contains("INSTA_UPDATE") && !output.contains("changed snapshots"), "{output}");
}

#[test]
fn a_refusal_is_an_output_too() {
    let scratch = Scratch::new();
    scratch.write(INPUT, "O?");
    assert!(scratch.run_day14("always", 0).contains("refused"));
    assert!(scratch.read(SNAPSHOT).contains("\nerror: line 1, column 2: found \"?\""));
}

#[test]
fn a_new_day_is_registered_and_a_bad_name_changes_nothing() {
    let scratch = Scratch::new();
    let lists = || LISTS.map(|file| scratch.read(file));
    let before = lists();
    scratch.write("inputs/kept/input.txt", "");
    scratch.write("xtask/snapshots/old@example.txt.snap", "");
    for name in [
        "", "Day1", "1st", "a--b", "a-", "../up", "a b", "fn", "std", "xtask", "anyhow", "kept",
        "old",
    ] {
        assert!(scratch.run(&["new", name], "no", 1).starts_with("error: "), "{name}");
    }
    assert!(lists() == before && !scratch.path("crates").exists());

    scratch.run(&["new", "day15-scratch"], "no", 0);
    assert!(scratch.read("crates/day15-scratch/src/main.rs").contains("day15_scratch::Solver"));
    let days = scratch.read("xtask/src/days.rs");
    assert!(days.find("day14_tilt") < days.find("day15_scratch"), "{days}");
    assert!(days.find("day15_scratch") < days.find("day17_pyroclastic"), "{days}");
    assert!(scratch.run(&["new", "day15-scratch"], "no", 1).contains("is taken"));
}
