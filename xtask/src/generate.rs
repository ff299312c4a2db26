//! Seeded inputs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use puzzle_cli::Generator;

use crate::days;

#[derive(clap::Args)]
pub struct Options {
    /// The day [default: every day that has a generator]
    #[arg(value_parser = days::name_parser())]
    day: Option<String>,
    /// A platform's side, or a number of jets [default: that of a real input]
    #[arg(long, requires = "day", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    size: Option<usize>,
    /// The same seed gives the same input
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder to write in [default: the day's own in inputs/]
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    for day in days::chosen(options.day.as_slice()) {
        let name = day.about.name;
        let Some(Generator { generate, full_size, max_size }) = day.generator else {
            ensure!(options.day.is_none(), "{name} has no generator");
            continue;
        };
        let (size, seed) = (options.size.unwrap_or(full_size), options.seed);
        ensure!(size <= max_size, "{name} accepts sizes up to {max_size}");
        let folder = options.into.clone().unwrap_or_else(|| day.inputs(root));
        let path = folder.join(format!("size-{size}-seed-{seed}.txt"));
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&path, generate(size, seed)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}
