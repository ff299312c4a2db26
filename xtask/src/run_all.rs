//! Each day on each of its inputs, against a snapshot.

use std::path::{Path, PathBuf};
use std::{fs, panic};

use anyhow::{Context, Result, bail, ensure};
use puzzle_cli::{Input, path_name};

use crate::day::{Day, Solution};
use crate::{days, snapshot, table};

const HEADER: [&str; 8] =
    ["Day", "Input", "Part 1", "Part 2", "Start", "Period", "Time", "Snapshot"];

/// How the names start and end, in lower case, of notes and of what editors, file managers and
/// downloads leave beside a file.
const LITTER_STARTS: [&str; 4] = [".", "#", "~", "readme"];
const LITTER_ENDS: &str = "~ .md .bak .orig .rej .save .swp .tmp .db .ini .lnk icon\r \
    zone.identifier .crdownload .part";

pub fn run(root: &Path, names: &[String]) -> Result<()> {
    let mut rows = Vec::new();
    let mut failures = Vec::new();
    // The file names of every input's snapshot, and of those that are new or changed.
    let mut expected = Vec::new();
    let mut differing = Vec::new();
    for day in days::chosen(names) {
        let mut inputs = files(&day.inputs(root))?;
        inputs.retain(|path| is_input(path));
        if inputs.is_empty() {
            failures.push(format!("{0} has no inputs in inputs/{0}", day.about.name));
        }
        for path in inputs {
            let name = format!("{}@{}", day.about.name, file_name(&path));
            expected.push(snapshot::file_name(&name));
            match solve(day, &path, &name) {
                Ok(solution) => {
                    if snapshot::matches(root, &name, &solution.transcript)? {
                        rows.push(row(day, &path, &solution, "ok"));
                    } else {
                        differing.push(snapshot::file_name(&name));
                        rows.push(row(day, &path, &solution, "REVIEW"));
                    }
                }
                Err(error) => {
                    failures.push(format!("{error:#}"));
                    rows.push(row(day, &path, &Solution::default(), "FAILED"));
                }
            }
        }
    }
    table::print(HEADER, &rows);

    // Look among the chosen days' snapshots for any that are left over.
    for path in files(&snapshot::folder(root))? {
        let file = file_name(&path);
        let is_chosen =
            names.is_empty() || names.iter().any(|day| file.starts_with(&format!("{day}@")));
        if !is_chosen {
            continue;
        }
        if file.ends_with(".snap") && !expected.contains(&file) {
            failures
                .push(format!("xtask/snapshots/{file} has no input: restore that, or delete this"));
        }
        // A pending snapshot is stale once its input is gone, or matches again.
        let is_pending = file.ends_with(".snap.new");
        let still_differs = differing.iter().any(|snapshot| file == format!("{snapshot}.new"));
        let is_stale = is_pending && !still_differs;
        if is_stale && !snapshot::is_read_only() {
            fs::remove_file(&path).with_context(|| path_name(&path))?;
        }
    }
    if !differing.is_empty() {
        let advice = snapshot::how_to_accept(root, &differing);
        failures.push(format!("new or changed snapshots: {}. {advice}", differing.len()));
    }
    // `main` puts "error: " before the first failure.
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}

/// A day that is still being written may panic, and that should not hide the other results.
fn solve(day: &Day, path: &Path, name: &str) -> Result<Solution> {
    let input = Input::file(path)?;
    panic::catch_unwind(|| (day.solve)(&input)).unwrap_or_else(|_| bail!("{name} panicked"))
}

fn row(day: &Day, path: &Path, solution: &Solution, verdict: &str) -> [String; 8] {
    let [part1, part2] = solution.parts.clone().map(|part| part.unwrap_or("refused".into()));
    let (start, period) = match &solution.recurrence {
        Some(recurrence) => (recurrence.start.to_string(), recurrence.period.to_string()),
        None => ("-".into(), "-".into()),
    };
    let time = format!("{:.0?}", solution.time);
    [day.about.name.into(), file_name(path), part1, part2, start, period, time, verdict.into()]
}

fn is_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_litter = LITTER_STARTS.iter().any(|start| name.starts_with(start))
        || LITTER_ENDS.split(' ').any(|end| name.ends_with(end));
    !is_litter
}

/// A folder's files in order: none, if there is no such folder.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.exists() {
        for entry in folder.read_dir().with_context(|| path_name(folder))? {
            let path = entry.with_context(|| path_name(folder))?.path();
            if !path.is_dir() {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

fn file_name(path: &Path) -> String {
    path_name(path.file_name().unwrap_or_default())
}
