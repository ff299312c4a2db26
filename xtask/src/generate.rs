//! Seeded inputs.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};

use crate::DAYS;

#[derive(clap::Args)]
pub struct Options {
    /// The day [default: every day]
    #[arg(value_parser = PossibleValuesParser::new(DAYS.iter().map(|day| day.about.name)))]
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

pub fn run(options: &Options) -> Result<()> {
    for day in
        DAYS.iter().filter(|day| options.day.as_ref().is_none_or(|name| name == day.about.name))
    {
        let (size, seed) = (options.size.unwrap_or(day.about.full_size), options.seed);
        ensure!(
            size <= day.about.max_size,
            "{} accepts sizes up to {}",
            day.about.name,
            day.about.max_size
        );
        let folder = options.into.clone().unwrap_or_else(|| day.inputs());
        let path = folder.join(format!("size-{size}-seed-{seed}.txt"));
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&path, (day.generate)(size, seed)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}
