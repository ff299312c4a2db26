//! Each day on each of its inputs, against a snapshot.

use std::panic;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use puzzle_cli::{Input, printable};

use crate::day::{Day, Solution};
use crate::{days, snapshot, table};

const HEADER: [&str; 8] =
    ["Day", "Input", "Part 1", "Part 2", "Start", "Period", "Time", "Snapshot"];

pub fn run(root: &Path, names: &[String]) -> Result<()> {
    let (mut rows, mut failures, mut checked) = (Vec::new(), Vec::new(), Vec::new());
    let mut differences = 0;
    for day in days::chosen(names) {
        let inputs =
            files(&day.inputs(root))?.into_iter().filter(|path| is_input(path)).collect_vec();
        if inputs.is_empty() {
            failures.push(format!("{0} has no inputs in inputs/{0}", day.about.name));
        }
        for path in inputs {
            let name = format!("{}@{}", day.about.name, file_name(&path));
            checked.push(snapshot::file_name(&name));
            let (solution, verdict) =
                match Input::file(&path).and_then(|input| solve(day, &input, &name)) {
                    Ok(solution) => {
                        let is_same = snapshot::matches(root, &name, &solution.transcript)?;
                        differences += usize::from(!is_same);
                        (solution, if is_same { "ok" } else { "REVIEW" })
                    }
                    Err(error) => {
                        failures.push(format!("{error:#}"));
                        (Solution::default(), "FAILED")
                    }
                };
            rows.push(row(day, &path, &solution, verdict));
        }
    }
    table::print(HEADER, &rows);

    let is_chosen = |file: &str| {
        names.is_empty() || names.iter().any(|day| file.starts_with(&format!("{day}@")))
    };
    for file in files(&snapshot::folder(root))?.iter().map(|path| file_name(path)) {
        if file.ends_with(".snap") && is_chosen(&file) && !checked.contains(&file) {
            failures
                .push(format!("xtask/snapshots/{file} has no input: restore that, or delete this"));
        }
    }
    if differences > 0 {
        failures.push(format!(
            "new or changed snapshots: {differences}. \
             Run `cargo insta review --workspace` (from `cargo install cargo-insta`)"
        ));
    }
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}

/// A day that is still being written may panic, and that should not hide the other results.
fn solve(day: &Day, input: &Input, name: &str) -> Result<Solution> {
    panic::catch_unwind(|| (day.solve)(input)).unwrap_or_else(|_| bail!("{name} panicked"))
}

fn row(day: &Day, path: &Path, solution: &Solution, verdict: &str) -> [String; 8] {
    let [part1, part2] =
        solution.parts.map(|part| part.map_or("refused".into(), |n| n.to_string()));
    let [start, period] =
        solution.recurrence.as_ref().map_or(["-", "-"].map(String::from), |recurrence| {
            [recurrence.start.to_string(), recurrence.period.to_string()]
        });
    let time = format!("{:.0?}", solution.time);
    [day.about.name.into(), file_name(path), part1, part2, start, period, time, verdict.into()]
}

/// Leaves out notes, and the hidden files and backups that editors and file managers leave.
fn is_input(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    !(name.starts_with('.')
        || name.starts_with("readme")
        || name.ends_with(".md")
        || name.ends_with('~'))
}

/// A folder's files in order: none, if there is no such folder.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let paths =
        folder.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let paths: Vec<_> = paths.with_context(|| printable(folder))?;
    Ok(paths.into_iter().filter(|path| !path.is_dir()).sorted().collect())
}

fn file_name(path: &Path) -> String {
    printable(path.file_name().unwrap_or_default())
}
