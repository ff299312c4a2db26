//! Seeded inputs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgMatches, Command, value_parser};
use puzzle_cli::Generator;

use crate::{days, workspace};

pub fn command() -> Command {
    let option = |name, value_name| Arg::new(name).long(name).value_name(value_name);
    let day = Arg::new("DAY")
        .value_parser(days::name_parser())
        .help("The day [default: every day that has a generator]");
    let size = option("size", "N")
        .requires("DAY")
        .value_parser(RangedU64ValueParser::<usize>::new().range(1..))
        .help("In the day's own unit, such as a platform's side [default: that of a real input]");
    let seed = option("seed", "N")
        .default_value("1")
        .value_parser(value_parser!(u64))
        .help("The same seed gives the same input");
    let into = option("into", "FOLDER")
        .value_parser(value_parser!(PathBuf))
        .help("The folder to write in [default: the day's own in inputs/]");
    Command::new("generate")
        .about("Write a seeded input, shaped like a real one, and print its path")
        .args([day, size, seed, into])
}

pub fn run(root: &Path, options: &ArgMatches) -> Result<()> {
    let named: Option<String> = options.get_one("DAY").cloned();
    let seed: u64 = *options.get_one("seed").expect("the seed has a default");
    for day in days::chosen(named.as_slice()) {
        let name = day.about.name;
        let Some(Generator { generate, full_size, max_size }) = day.generator else {
            // That is an error only for a day that was asked for by name.
            ensure!(named.is_none(), "{name} has no generator");
            continue;
        };
        let size = options.get_one("size").copied().unwrap_or(full_size);
        ensure!(size <= max_size, "{name} accepts sizes up to {max_size}");
        let folder: PathBuf = options.get_one("into").cloned().unwrap_or(day.inputs(root));
        let path = folder.join(format!("size-{size}-seed-{seed}.txt"));
        workspace::write(&path, &generate(size, seed))?;
        println!("{}", path.display());
    }
    Ok(())
}
