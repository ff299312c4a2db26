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

    /// Copies a folder of this checkout.
    fn copy(&self, folder: &str) {
        for entry in Path::new("..").join(folder).read_dir().unwrap() {
            let entry = entry.unwrap();
            let name = format!("{folder}/{}", entry.file_name().to_str().unwrap());
            if entry.path().is_dir() {
                self.copy(&name);
            } else if name.ends_with(".rs") || name.ends_with(".toml") {
                self.write(&name, &fs::read_to_string(entry.path()).unwrap());
            }
        }
    }

    /// Runs in a sub-folder with some `NAME=value` settings, expects an exit code, and returns all
    /// output.
    fn run(&self, args: &[&str], settings: &str, code: i32) -> String {
        let mut command = xtask(args);
        for (name, _) in std::env::vars() {
            if name.starts_with("INSTA_") || ["CI", "TF_BUILD"].contains(&&*name) {
                command.env_remove(name);
            }
        }
        command.envs(settings.split(' ').filter_map(|setting| setting.split_once('=')));
        let output = command.current_dir(self.path("xtask/src")).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn run_day14(&self, settings: &str, code: i32) -> String {
        self.run(&["run-all", "day14-tilt"], settings, code)
    }
}

#[test]
fn every_input_matches_its_snapshot() {
    assert!(xtask(&["run-all"]).status().unwrap().success());
}

#[test]
fn only_the_days_named_are_run_and_each_needs_an_input() {
    let scratch = Scratch::new();
    let litter =
        "README.md #input.txt# input.txt~ .input.txt.swp input.txt.bak Thumbs.db desktop.ini";
    let stream = if cfg!(unix) { "input.txt:Zone.Identifier" } else { "" };
    for name in format!("{litter} {stream}").split_whitespace() {
        scratch.write(&format!("inputs/day14-tilt/{name}"), "Notes");
    }
    scratch.write("xtask/snapshots/day17-pyroclastic@gone.txt.snap", "");
    assert_eq!(scratch.run_day14("", 0).lines().count(), 2);
    assert!(scratch.run(&["run-all"], "", 1).contains("day17-pyroclastic has no inputs"));
    assert!(scratch.run(&["run-all", "day99"], "", 2).contains("day14-tilt"));

    fs::remove_dir_all(scratch.path("inputs")).unwrap();
    let output = scratch.run_day14("", 1);
    assert!(output.contains("day14-tilt has no inputs"), "{output}");
    assert!(output.contains(&format!("{SNAPSHOT} has no input")), "{output}");
}

#[test]
fn a_mismatch_fails_and_is_saved_for_review() {
    let scratch = Scratch::new();
    scratch.write(INPUT, "O");
    let output = scratch.run_day14("", 1);
    for expected in ["-Part 1: 136", "+Part 1: 1", "REVIEW", "cargo insta review --workspace"] {
        assert!(output.contains(expected), "{output}");
    }
    assert!(output.contains("INSTA_UPDATE=always") && !output.contains("Stopped"), "{output}");
    assert!(scratch.read(&format!("{SNAPSHOT}.new")).contains("Part 2: 1\n"));
}

#[test]
fn the_verdict_is_our_own_and_ci_writes_nothing() {
    let scratch = Scratch::new();
    let accepted = scratch.read(SNAPSHOT);
    scratch.write(INPUT, "O");
    for settings in
        ["CI=true", "CI=true INSTA_UPDATE=always", "CI=1 INSTA_FORCE_UPDATE=1", "INSTA_UPDATE=no"]
    {
        let output = scratch.run_day14(settings, 1);
        assert!(
            output.contains("othing was saved") && !output.contains("insta review"),
            "{output}"
        );
        assert_eq!(scratch.path("xtask/snapshots").read_dir().unwrap().count(), 1);
        assert_eq!(scratch.read(SNAPSHOT), accepted);
    }
    assert!(scratch.run_day14("INSTA_FORCE_PASS=1", 1).contains("REVIEW"));
}

#[test]
fn a_stale_pending_snapshot_is_removed() {
    let scratch = Scratch::new();
    let stale = ["xtask/snapshots/day14-tilt@gone.txt.snap.new", &format!("{SNAPSHOT}.new")];
    for file in stale {
        scratch.write(file, "");
    }
    scratch.run_day14("CI=true", 0);
    assert!(stale.iter().all(|file| scratch.path(file).exists()));
    scratch.run_day14("", 0);
    assert!(stale.iter().all(|file| !scratch.path(file).exists()));
}

#[test]
fn git_adds_only_examples_and_generated_inputs() {
    let scratch = Scratch(TempDir::new().unwrap());
    scratch.write(".gitignore", &fs::read_to_string("../.gitignore").unwrap());
    let shared = ["example.txt", "example2.txt", "size-9-seed-1.txt"];
    let private = "input.txt input2.txt input.txt.txt input.txt~ .input.txt.swp mine example.txt~ old/input.txt";
    for name in private.split(' ').chain(shared) {
        scratch.write(&format!("inputs/day/{name}"), "");
        scratch.write(&format!("xtask/snapshots/day@{name}.snap"), "");
    }
    scratch.write("inputs/day14.txt", "");
    let git = |args: &[&str]| {
        let mut git = Command::new("git");
        // Inside a hook, these would lead to the real repository.
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        String::from_utf8(git.args(args).current_dir(&scratch.0).output().unwrap().stdout).unwrap()
    };
    git(&["init"]);
    let inputs = shared.map(|name| format!("inputs/day/{name}\n")).concat();
    let snapshots = shared.map(|name| format!("xtask/snapshots/day@{name}.snap\n")).concat();
    let added = git(&["ls-files", "--others", "--exclude-standard"]);
    assert_eq!(added, format!(".gitignore\n{inputs}{snapshots}"));
}

#[test]
fn a_failure_of_instas_own_shows_its_cause() {
    let scratch = Scratch::new();
    scratch.write(INPUT, "O");
    let output = scratch.run_day14("INSTA_UPDATE=yes", 1);
    assert!(output.contains("INSTA_UPDATE") && !output.contains("changed snapshots"), "{output}");
}

#[test]
fn a_refusal_is_an_output_too() {
    let scratch = Scratch::new();
    scratch.write(INPUT, "O?");
    assert!(scratch.run_day14("INSTA_UPDATE=always", 0).contains("refused"));
    assert!(scratch.read(SNAPSHOT).contains("\nerror: line 1, column 2: found \"?\""));
}

#[test]
fn a_bad_name_or_a_failure_changes_nothing() {
    let scratch = Scratch::new();
    let lists = || LISTS.map(|file| scratch.read(file));
    let before = lists();
    scratch.write("inputs/kept/input.txt", "");
    let names = ",Day1,1st,a--b,a-,../up,a b,fn,std,rustfmt,con,lpt1,xtask,anyhow,kept";
    for name in names.split(',') {
        let complaint = scratch.run(&["new", name], "", 1);
        assert!(complaint.starts_with("error: ") && !complaint.contains("cannot make"), "{name}");
    }
    // With no crates in it, this workspace is broken.
    assert!(scratch.run(&["new", "fine"], "", 1).contains("cannot make fine"));
    assert_eq!(lists(), before);
    assert!(!scratch.path("crates/fine").exists() && !scratch.path("inputs/fine").exists());
}

#[test]
fn a_new_day_is_registered_however_the_manifest_is_laid_out() {
    let scratch = Scratch::new();
    scratch.copy("crates");
    scratch.copy("xtask");
    let split = "clap = { workspace = true, features = [\n    \"std\",\n] }";
    let manifest = scratch.read("xtask/Cargo.toml").replace("clap.workspace = true", split);
    scratch.write("xtask/Cargo.toml", &manifest);

    scratch.run(&["new", "day15-scratch"], "", 0);
    assert!(scratch.read("crates/day15-scratch/src/main.rs").contains("day15_scratch::Solver"));
    assert!(scratch.read("xtask/src/days.rs").contains("day15_scratch::Solver"));
    let manifest = scratch.read("xtask/Cargo.toml");
    assert!(manifest.contains(split) && manifest.contains("\nday15-scratch = "), "{manifest}");
    assert!(scratch.read("Cargo.lock").contains(" \"day15-scratch\",\n"));
    assert!(scratch.run(&["new", "day15-scratch"], "", 1).contains("is taken"));
}
