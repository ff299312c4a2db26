//! Every day in the workspace. `cargo xtask new` adds a line.

use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use crate::day::Day;

#[rustfmt::skip]
const DAYS: &[Day] = &[
    Day::of::<::day14_tilt::Solver>(),
    Day::of::<::day17_pyroclastic::Solver>(),
];

/// Reads a day's name from the command line.
pub fn name_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(all().map(|day| day.about.name))
}

/// In order of name.
pub fn all() -> impl Iterator<Item = &'static Day> {
    DAYS.iter().sorted_by_key(|day| day.about.name)
}

/// The days with these names, or every day if there are none.
pub fn chosen(names: &[String]) -> impl Iterator<Item = &'static Day> {
    all().filter(|day| names.is_empty() || names.contains(&day.about.name.to_owned()))
}
