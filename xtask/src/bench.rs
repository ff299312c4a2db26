//! Each crate's own benchmarks, then each command and view as a whole process.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::day::Day;
use crate::workspace::{self, cargo};
use crate::{DAYS, table};

const INPUTS: u64 = 16;
const TIME_A_ROW: Duration = Duration::from_secs(1);

pub fn run() -> Result<()> {
    cargo("bench --workspace --bench *")?;
    cargo("build --release --workspace --exclude xtask")?;

    let own = env::current_exe()?;
    let target = own.ancestors().nth(2).context("xtask is not in a target folder")?;
    let scratch = target.join("bench");
    fs::create_dir_all(&scratch)?;
    fs::write(scratch.join("empty.rs"), "fn main() {}")?;
    workspace::run(Command::new("rustc").args(["-O", "empty.rs"]).current_dir(&scratch))?;

    let rows: Vec<_> = DAYS
        .iter()
        .map(|day| time_day(day, &target.join("release"), &scratch))
        .flatten_ok()
        .try_collect()?;
    table::print(["Whole process", "Options", "Median", "Empty program", "Ratio"], &rows);
    Ok(())
}

fn time_day(day: &Day, programs: &Path, scratch: &Path) -> Result<Vec<[String; 5]>> {
    let inputs = (0..INPUTS).map(|seed| {
        let path = scratch.join(format!("{seed}.txt"));
        fs::write(&path, (day.generate)(day.about.full_size, seed)).map(|()| path)
    });
    let inputs: Vec<PathBuf> = inputs.try_collect()?;
    let trace = format!("--trace --{} 1e7", day.about.steps);

    let views = ["", "--quiet", "--show", &trace, "--plot plot.svg", "--animate animation.gif"];
    let rows = views.into_iter().map(|options| {
        let (began, mut ours, mut empty) = (Instant::now(), Vec::new(), Vec::new());
        for input in inputs.iter().cycle().take_while_inclusive(|_| began.elapsed() < TIME_A_ROW) {
            ours.push(time(
                Command::new(programs.join(day.about.name))
                    .arg(input)
                    .args(options.split_whitespace()),
                scratch,
            )?);
            empty.push(time(&mut Command::new(scratch.join("empty")), scratch)?);
        }
        let (ours, empty) = (median(ours), median(empty));
        let ratio = format!("{:.2}", ours.div_duration_f64(empty));
        Ok([
            day.about.name.to_owned(),
            options.to_owned(),
            format!("{ours:.2?}"),
            format!("{empty:.2?}"),
            ratio,
        ])
    });
    rows.collect()
}

fn time(command: &mut Command, folder: &Path) -> Result<Duration> {
    // Cargo's library path would slow the loader for both programs, and flatter the ratio.
    command.env_clear().current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let began = Instant::now();
    workspace::run(command)?;
    Ok(began.elapsed())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
