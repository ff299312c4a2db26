//! The workspace's own commands, run as `cargo xtask <command>`.

mod bench;
mod day;
mod generate;
mod redraw;
mod run_all;
mod table;
mod workspace;

use clap::Parser;

use crate::day::Day;

#[rustfmt::skip]
const DAYS: &[Day] = &[
    Day::of::<day14_tilt::Solver>(),
    Day::of::<day17_pyroclastic::Solver>(),
];

/// The workspace's own commands
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every day on every file in inputs/, and check each output against its snapshot
    RunAll,
    /// Write a seeded input, shaped like a real one, and print its path
    Generate(generate::Options),
    /// Time the libraries, then the commands as whole processes
    Bench,
    /// Draw the README's plot and animation again
    Redraw,
}

fn main() -> std::process::ExitCode {
    let done = match Task::parse() {
        Task::RunAll => run_all::run(),
        Task::Generate(options) => generate::run(&options),
        Task::Bench => bench::run(),
        Task::Redraw => redraw::run(),
    };
    u8::from(done.inspect_err(|error| eprintln!("error: {error:#}")).is_err()).into()
}
