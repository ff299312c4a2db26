//! Each crate's own benchmarks, then each command and view as a whole process.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, izip};
use puzzle_cli::Generator;

use crate::day::Day;
use crate::workspace::{self, cargo};
use crate::{days, table};

const SEEDS: u64 = 8;
/// A large input's size is this many times a real one's.
const LARGE_FACTOR: usize = 10;
/// The rows of the logs that `--check` is timed on, and the pictures.
const SHORT_LOG: usize = 2000;
const LONG_LOG: usize = 1_000_000;
const PICTURES: usize = 50;
/// Each figure in the table is the median of runs that take at least this long in all.
const TIME_A_FIGURE: Duration = Duration::from_millis(500);
const FEWEST_RUNS: usize = 3;
/// A log has one line that is not a row for every so many that are.
const ROWS_A_STRAY_LINE: usize = 10;

pub fn run(root: &Path) -> Result<()> {
    cargo(root, "bench --workspace --bench *")?;
    cargo(root, "build --release --workspace --exclude xtask")?;

    let target = target_folder()?;
    let scratch = target.join("bench");
    fs::create_dir_all(&scratch)?;
    println!("An empty program: {}", time_empty_program(&scratch)?);

    let mut rows = Vec::new();
    for day in days::all() {
        let Some(generator) = day.generator else { continue };
        let program = target.join("release").join(day.about.name);
        let large_size = (LARGE_FACTOR * generator.full_size).min(generator.max_size);
        let full_times = time_views(day, &program, generator, generator.full_size, &scratch)?;
        let large_times = time_views(day, &program, generator, large_size, &scratch)?;
        for (view, full, large) in izip!(views(day), full_times, large_times) {
            rows.push([day.about.name.to_owned(), view, full, large]);
        }
    }
    table::print(["Whole process", "Options", "Full size", "Large"], &rows);
    Ok(())
}

/// This program is `<target>/debug/xtask`, wherever Cargo has been told to put that folder.
fn target_folder() -> Result<PathBuf> {
    let xtask = env::current_exe()?;
    let target =
        xtask.parent().and_then(Path::parent).context("xtask is not in a target folder")?;
    Ok(target.to_owned())
}

/// This shows how much of each time is only the starting of a process.
fn time_empty_program(scratch: &Path) -> Result<String> {
    fs::write(scratch.join("empty.rs"), "fn main() {}")?;
    workspace::run(Command::new("rustc").args(["-O", "empty.rs"]).current_dir(scratch))?;
    median_run_time(&scratch.join("empty"), "", scratch)
}

/// The options to time. `SEED` stands for the number of the input.
fn views(day: &Day) -> Vec<String> {
    let option = day.about.count_option();
    let mut views = vec![String::new(), "--answer 1".to_owned()];
    // A value that is text has no trace, and so no check or plot.
    if !day.is_text {
        views.extend([
            "--check SEED.csv".to_owned(),
            "--check SEED-short.log".to_owned(),
            "--check SEED-long.log".to_owned(),
            "--check wrong.csv".to_owned(),
            format!("--trace --{option} 1e7"),
            "--plot plot.svg".to_owned(),
        ]);
    }
    if day.has_picture {
        views.push("--show".to_owned());
    }
    if day.checks_pictures {
        views.push("--check SEED-pictures.log".to_owned());
    }
    if day.has_animation {
        views.push("--animate animation.gif".to_owned());
        views.push(format!("--animate animation.gif --{option} 1e12"));
    }
    views
}

/// The median time of each of the day's [`views`], on inputs of this `size`.
fn time_views(
    day: &Day,
    program: &Path,
    generator: Generator,
    size: usize,
    scratch: &Path,
) -> Result<Vec<String>> {
    // One row, with a far-off count and a value that cannot be right.
    fs::write(scratch.join("wrong.csv"), "1000000000000,-1")?;
    for seed in 0..SEEDS {
        let input = scratch.join(format!("{seed}.txt"));
        fs::write(&input, (generator.generate)(size, seed))?;
        if !day.is_text {
            write_logs(day, program, &input, &scratch.join(seed.to_string()))?;
        }
    }
    let mut times = Vec::new();
    for view in views(day) {
        times.push(median_run_time(program, &format!("SEED.txt {view}"), scratch)?);
    }
    Ok(times)
}

/// Writes logs that pass `--check`, with names that start with `stem`.
fn write_logs(day: &Day, program: &Path, input: &Path, stem: &Path) -> Result<()> {
    let option = day.about.count_option();
    let output_of = |args: &[String]| -> Result<String> {
        let output = Command::new(program).arg(input).args(args).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    };
    let write = |ending: &str, log: &str| fs::write(format!("{}{ending}", stem.display()), log);

    let trace = output_of(&["--trace".into(), format!("--{option}={LONG_LOG}")])?;
    write(".csv", &trace)?;
    write("-short.log", &wordy_log(&trace, SHORT_LOG)?)?;
    write("-long.log", &wordy_log(&trace, LONG_LOG)?)?;
    if day.checks_pictures {
        let mut args = vec!["--show".to_owned()];
        args.extend((1..=PICTURES).map(|count| format!("--{option}={count}")));
        write("-pictures.log", &output_of(&args)?)?;
    }
    Ok(())
}

/// The first `rows` of a `trace` as a program might print them, with other lines between.
fn wordy_log(trace: &str, rows: usize) -> Result<String> {
    let mut log = String::new();
    let lines_after_header = trace.lines().skip(1);
    for (row, line) in lines_after_header.take(rows).enumerate() {
        let (count, value) = line.split(',').next_tuple().context("the trace has no values")?;
        log += &format!("[debug] step {count} done, value is now {value}\n");
        if row % ROWS_A_STRAY_LINE == 0 {
            log += &format!("cache has {} entries\n", row / ROWS_A_STRAY_LINE);
        }
    }
    Ok(log)
}

/// The median time of a `program` that is run in a `folder` with `args`. Each run takes the next
/// seed, so a slow command uses only the first few.
fn median_run_time(program: &Path, args: &str, folder: &Path) -> Result<String> {
    let first_run_began = Instant::now();
    let mut times = Vec::new();
    while first_run_began.elapsed() < TIME_A_FIGURE || times.len() < FEWEST_RUNS {
        let seed = times.len() as u64 % SEEDS;
        let args = args.replace("SEED", &seed.to_string());
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(folder).stdout(Stdio::null());
        // Cargo's library path would slow the loader.
        command.env_clear();
        let run_began = Instant::now();
        let complaint = command.output()?.stderr;
        times.push(run_began.elapsed());
        // The exit status is no guide, since the check of a wrong log is meant to fail.
        ensure!(complaint.is_empty(), "{command:?}: {}", String::from_utf8_lossy(&complaint));
    }
    times.sort();
    Ok(format!("{:.2?}", times[times.len() / 2]))
}
