//! A new day, from the files in `xtask/template`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::workspace::{cargo, write};

/// Each file's place and contents, for a day called `new-day`.
const TEMPLATE: [(&str, &str); 4] = [
    ("crates/new-day/Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("crates/new-day/src/lib.rs", include_str!("../template/lib.rs")),
    ("crates/new-day/src/main.rs", include_str!("../template/main.rs")),
    ("inputs/new-day/example.txt", include_str!("../template/example.txt")),
];

/// The file that lists the days, how its list opens, and the line to add.
const DAYS: &str = "xtask/src/days.rs";
const DAYS_OPENING: &str = "const DAYS: &[Day] = &[";
const DAYS_LINE: &str = "    Day::of::<::new_day::Solver>(),";
/// The files that `cargo add` edits.
const CARGOS_FILES: [&str; 2] = ["xtask/Cargo.toml", "Cargo.lock"];

/// Names that a crate, or its folder, cannot have.
const RESERVED: [&str; 4] = [
    // Rust's keywords.
    "abstract as async await become box break const continue crate do dyn else enum extern false \
     final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
     self static struct super trait true try type typeof unsafe unsized use virtual where while \
     yield",
    // Its own crates, and the tools that attributes name.
    "alloc core proc-macro std test clippy diagnostic miri rust-analyzer rustc rustdoc rustfmt",
    // The folders that Cargo keeps beside a command.
    "build deps examples incremental",
    // Windows's devices.
    "aux con nul prn com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt0 lpt1 lpt2 lpt3 lpt4 \
     lpt5 lpt6 lpt7 lpt8 lpt9",
];
const LONGEST_NAME: usize = 64;

pub fn run(root: &Path, name: &str) -> Result<()> {
    check_name(root, name)?;
    let mut originals = Vec::new();
    for path in CARGOS_FILES.into_iter().chain([DAYS]) {
        originals.push((path, fs::read(root.join(path)).context(path)?));
    }
    if let Err(error) = make(root, name) {
        // Undo it all, ignoring any new failure: the one that led here is the one to report.
        for folder in ["crates", "inputs"] {
            let _ = fs::remove_dir_all(root.join(folder).join(name));
        }
        for (path, contents) in originals {
            let _ = fs::write(root.join(path), contents);
        }
        return Err(error.context(format!("cannot make {name}")));
    }
    println!(
        "Made {name}. Run it with `cargo run -p {name}`, and then edit:
  crates/{name}/src/lib.rs: the puzzle
  inputs/{name}/example.txt: its example
  inputs/{name}/input.txt: your own input, which git ignores
Once it answers, `cargo xtask run-all {name}` takes its snapshots."
    );
    Ok(())
}

fn make(root: &Path, name: &str) -> Result<()> {
    for (path, contents) in TEMPLATE {
        write(&root.join(filled(path, name)), &filled(contents, name))?;
    }
    let days = fs::read_to_string(root.join(DAYS)).context(DAYS)?;
    ensure!(days.contains(DAYS_OPENING), "{DAYS} has no `{DAYS_OPENING}`");
    let with_new_day = format!("{DAYS_OPENING}\n{}", filled(DAYS_LINE, name));
    write(&root.join(DAYS), &days.replacen(DAYS_OPENING, &with_new_day, 1))?;
    cargo(root, &format!("add --quiet --offline --package xtask --path crates/{name}"))
}

/// The template's text for the day with this name.
fn filled(text: &str, name: &str) -> String {
    // No name has an underscore, so the second replacement cannot match inside a name.
    text.replace("new-day", name).replace("new_day", &name.replace('-', "_"))
}

fn check_name(root: &Path, name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    let starts_with_letter = name.starts_with(|c: char| c.is_ascii_lowercase());
    ensure!(
        starts_with_letter && name.split('-').all(is_word) && name.len() <= LONGEST_NAME,
        "{name:?} is not a name like day18-lumber: start with a letter, and use at most \
         {LONGEST_NAME} lower-case letters, digits and single hyphens"
    );
    let is_reserved = RESERVED.join(" ").split(' ').any(|word| word == name);
    ensure!(!is_reserved, "{name} is reserved by Rust, Cargo or Windows");
    for path in [format!("crates/{name}"), format!("inputs/{name}")] {
        // Unlike `exists`, this sees a broken link too.
        let is_taken = root.join(&path).symlink_metadata().is_ok();
        ensure!(!is_taken, "{name} is taken: {path} exists");
    }
    let packages = fs::read_to_string(root.join("Cargo.lock")).context("Cargo.lock")?;
    // Hyphens and underscores give a crate the same name in Rust.
    let is_package = packages.replace('_', "-").contains(&format!("name = \"{name}\""));
    ensure!(!is_package, "{name} is taken: the workspace uses a package of that name");
    Ok(())
}
