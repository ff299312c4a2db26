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

/// What has become of the inputs so far.
#[derive(Default)]
struct Results {
    rows: Vec<[String; 8]>,
    failures: Vec<String>,
    /// The file names of every input's snapshot, and of those that are new or changed.
    expected_snapshots: Vec<String>,
    differing: Vec<String>,
}

pub fn run(root: &Path, day_names: &[String]) -> Result<()> {
    let mut results = Results::default();
    for day in days::chosen(day_names) {
        let mut inputs = files(&day.inputs(root))?;
        inputs.retain(|path| is_input(path));
        if inputs.is_empty() {
            results.failures.push(format!("{0} has no inputs in inputs/{0}", day.about.name));
        }
        for path in inputs {
            results.add(root, day, &path)?;
        }
    }
    table::print(HEADER, &results.rows);

    let Results { mut failures, expected_snapshots, differing, .. } = results;
    let snapshots = snapshot_files(root, day_names)?;
    failures.extend(orphans(&snapshots, &expected_snapshots));
    if !snapshot::is_read_only() {
        remove_stale_pending(&snapshots, &differing)?;
    }
    if !differing.is_empty() {
        let advice = snapshot::how_to_accept(root, &differing);
        failures.push(format!("new or changed snapshots: {}. {advice}", differing.len()));
    }
    // `main` puts "error: " before the first failure.
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}

impl Results {
    /// Solves the input at `path`, and compares the report with its snapshot.
    fn add(&mut self, root: &Path, day: &Day, path: &Path) -> Result<()> {
        let snapshot_name = format!("{}@{}", day.about.name, file_name(path));
        self.expected_snapshots.push(snapshot::file_for(&snapshot_name));
        let solution = match solve(day, path, &snapshot_name) {
            Ok(solution) => solution,
            Err(error) => {
                self.failures.push(format!("{error:#}"));
                self.rows.push(row(day, path, &Solution::default(), "FAILED"));
                return Ok(());
            }
        };
        if snapshot::check_or_update(root, &snapshot_name, &solution.transcript)? {
            self.rows.push(row(day, path, &solution, "ok"));
        } else {
            self.differing.push(snapshot::file_for(&snapshot_name));
            self.rows.push(row(day, path, &solution, "REVIEW"));
        }
        Ok(())
    }
}

/// The snapshots of the days with these names or, with no names, of every day.
fn snapshot_files(root: &Path, day_names: &[String]) -> Result<Vec<PathBuf>> {
    let mut paths = files(&snapshot::folder(root))?;
    if !day_names.is_empty() {
        let is_of = |path: &Path, day: &str| file_name(path).starts_with(&format!("{day}@"));
        paths.retain(|path| day_names.iter().any(|day| is_of(path, day)));
    }
    Ok(paths)
}

/// A complaint for each of the `snapshots` that is not `expected`, and so has no input.
fn orphans(snapshots: &[PathBuf], expected: &[String]) -> Vec<String> {
    let mut complaints = Vec::new();
    for path in snapshots {
        let file = file_name(path);
        if file.ends_with(".snap") && !expected.contains(&file) {
            complaints
                .push(format!("xtask/snapshots/{file} has no input: restore that, or delete this"));
        }
    }
    complaints
}

/// Deletes each of the `snapshots` that is pending, though its input has gone or matches again.
fn remove_stale_pending(snapshots: &[PathBuf], differing: &[String]) -> Result<()> {
    for path in snapshots {
        let file = file_name(path);
        let still_differs = differing.iter().any(|snapshot| file == format!("{snapshot}.new"));
        if file.ends_with(".snap.new") && !still_differs {
            fs::remove_file(path).with_context(|| path_name(path))?;
        }
    }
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
