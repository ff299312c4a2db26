//! Every day on every input, against its snapshot.

use std::panic;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use crate::day::{Day, Solution};
use crate::{DAYS, table};

const HEADER: [&str; 8] =
    ["Day", "Input", "Part 1", "Part 2", "Start", "Period", "Time", "Snapshot"];

pub fn run() -> Result<()> {
    let (mut rows, mut failures) = (Vec::new(), Vec::new());
    let mut differences = 0;
    for day in DAYS {
        for path in inputs(day)? {
            let file = puzzle_cli::printable(Path::new(path.file_name().unwrap_or_default()));
            let mut row = HEADER.map(|_| "-".to_owned());
            (row[0], row[1]) = (day.about.name.to_owned(), file.clone());
            match (day.solve)(&path) {
                Ok(Solution { parts: [part1, part2], repeat, time, transcript }) => {
                    let same = matches_snapshot(&format!("{}@{file}", day.about.name), &transcript);
                    differences += usize::from(!same);
                    row[2..].clone_from_slice(&[
                        part1.to_string(),
                        part2.to_string(),
                        repeat.start.to_string(),
                        repeat.period.to_string(),
                        format!("{time:.0?}"),
                        if same { "ok" } else { "REVIEW" }.to_owned(),
                    ]);
                }
                Err(error) => {
                    row[7] = "FAILED".to_owned();
                    failures.push(format!("{file} has no answer: {error:#}"));
                }
            }
            rows.push(row);
        }
    }
    table::print(HEADER, &rows);
    if differences > 0 {
        failures.push(format!(
            "new or changed snapshots: {differences}. Run `cargo insta review` (from `cargo install cargo-insta`)"
        ));
    }
    if !failures.is_empty() {
        bail!("{}", failures.join("\nerror: "));
    }
    Ok(())
}

/// The day's files in order, without the hidden ones that editors and file managers leave.
fn inputs(day: &Day) -> Result<Vec<PathBuf>> {
    let folder = day.inputs();
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries: Vec<_> = folder
        .read_dir()
        .and_then(Itertools::try_collect)
        .with_context(|| folder.display().to_string())?;
    let visible = entries
        .into_iter()
        .filter(|entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.'));
    Ok(visible.map(|entry| entry.path()).filter(|path| !path.is_dir()).sorted().collect())
}

/// On a mismatch, insta prints the difference, saves it for review unless `CI` is set, and panics.
fn matches_snapshot(name: &str, transcript: &str) -> bool {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let checked = panic::catch_unwind(|| {
        insta::with_settings!(
            { snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(name, transcript) }
        );
    });
    panic::set_hook(hook);
    checked.is_ok()
}

#[test]
fn every_input_matches_its_snapshot() -> Result<()> {
    run()
}
