//! Each crate's own benchmarks, then each command and view as a whole process.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::day::Day;
use crate::workspace::{self, cargo};
use crate::{days, table};

const INPUTS: u64 = 8;
/// A large input's size is this many times a real one's.
const LARGE: usize = 10;
const TIME_A_CELL: Duration = Duration::from_millis(500);

pub fn run(root: &Path) -> Result<()> {
    cargo(root, "bench --workspace --bench *")?;
    cargo(root, "build --release --workspace --exclude xtask")?;

    let own = env::current_exe()?;
    let target = own.ancestors().nth(2).context("xtask is not in a target folder")?;
    let scratch = target.join("bench");
    fs::create_dir_all(&scratch)?;
    fs::write(scratch.join("empty.rs"), "fn main() {}")?;
    workspace::run(Command::new("rustc").args(["-O", "empty.rs"]).current_dir(&scratch))?;
    println!("An empty program: {}", median(&scratch.join("empty"), "", &scratch)?);

    let mut rows = Vec::new();
    for day in days::chosen(&[]) {
        let Some(generator) = day.generator else { continue };
        let program = target.join("release").join(day.about.name);
        let sizes = [generator.full_size, (LARGE * generator.full_size).min(generator.max_size)];
        let [full, large] = sizes.map(|size| {
            let texts = (0..INPUTS).map(|seed| (generator.generate)(size, seed));
            time_views(day, &program, texts, &scratch)
        });
        let views = itertools::izip!(views(day), full?, large?);
        rows.extend(
            views.map(|(view, full, large)| [day.about.name.to_owned(), view, full, large]),
        );
    }
    table::print(["Whole process", "Options", "Full size", "10 times the size"], &rows);
    Ok(())
}

/// The options to time. `SEED` stands for the number of the input.
fn views(day: &Day) -> Vec<String> {
    let steps = day.about.steps;
    let always = [
        String::new(),
        "--answer 1".to_owned(),
        "--check SEED.csv".to_owned(),
        "--check wrong.csv".to_owned(),
        format!("--trace --{steps} 1e7"),
        "--plot plot.svg".to_owned(),
    ];
    let animations = [String::new(), format!(" --{steps} 1e12")];
    let animations = animations.map(|count| format!("--animate animation.gif{count}"));
    (always.into_iter().chain(day.has_picture.then(|| "--show".to_owned())))
        .chain(animations.into_iter().filter(|_| day.has_animation))
        .collect()
}

fn time_views(
    day: &Day,
    program: &Path,
    texts: impl Iterator<Item = String>,
    scratch: &Path,
) -> Result<Vec<String>> {
    // `--check` gets a million rows that agree, and one far row that does not.
    fs::write(scratch.join("wrong.csv"), "1000000000000,-1")?;
    for (seed, text) in texts.enumerate() {
        let input = scratch.join(format!("{seed}.txt"));
        fs::write(&input, text)?;
        let mut trace = Command::new(program);
        trace.arg(input).args(["--trace", &format!("--{}", day.about.steps), "1e6"]);
        workspace::run(trace.stdout(File::create(scratch.join(format!("{seed}.csv")))?))?;
    }
    views(day).iter().map(|view| median(program, &format!("SEED.txt {view}"), scratch)).collect()
}

fn median(program: &Path, args: &str, folder: &Path) -> Result<String> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed() < TIME_A_CELL || times.len() < 3 {
        let args = args.replace("SEED", &(times.len() as u64 % INPUTS).to_string());
        let mut command = Command::new(program);
        // Cargo's library path would slow the loader.
        command.args(args.split_whitespace()).env_clear().current_dir(folder).stdout(Stdio::null());
        let began = Instant::now();
        let complaint = command.output()?.stderr;
        times.push(began.elapsed());
        ensure!(complaint.is_empty(), "{command:?}: {}", String::from_utf8_lossy(&complaint));
    }
    Ok(format!("{:.2?}", times.iter().sorted().nth(times.len() / 2).context("nothing was timed")?))
}
