//! Every day in the workspace. `cargo xtask new` adds a line.

use clap::builder::PossibleValuesParser;

use crate::day::Day;

#[rustfmt::skip]
pub const DAYS: &[Day] = &[
    Day::of::<::day14_tilt::Solver>(),
    Day::of::<::day17_pyroclastic::Solver>(),
];

/// Reads a day's name from the command line.
pub fn name_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(DAYS.iter().map(|day| day.about.name))
}

/// The days with these names, or every day if there are none.
pub fn chosen(names: &[String]) -> impl Iterator<Item = &'static Day> {
    DAYS.iter().filter(|day| names.is_empty() || names.iter().any(|name| name == day.about.name))
}
