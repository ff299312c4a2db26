//! The workspace's own commands, run as `cargo xtask <command>`.

mod bench;
mod day;
mod days;
mod generate;
mod new;
mod redraw;
mod run_all;
mod snapshot;
mod table;
mod workspace;

use std::path::Path;

use anyhow::Result;
use clap::Parser;

/// The workspace's own commands
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the days on every file in inputs/, and check each output against its snapshot
    RunAll {
        /// The days to run [default: every day]
        #[arg(value_name = "DAY", value_parser = days::name_parser())]
        days: Vec<String>,
    },
    /// Make a day: a small, working simulation to edit into your puzzle
    New {
        /// The crate's name, such as day18-lumber
        name: String,
    },
    /// Write a seeded input, shaped like a real one, and print its path
    Generate(generate::Options),
    /// Time the libraries, then the commands as whole processes
    Bench,
    /// Draw the README's plot and animation again
    Redraw,
    #[command(hide = true)]
    Snapshot { name: String },
}

fn main() -> std::process::ExitCode {
    let task = Task::parse();
    let done = workspace::root().and_then(|root| run(task, &root));
    u8::from(done.inspect_err(|error| eprintln!("error: {error:#}")).is_err()).into()
}

fn run(task: Task, root: &Path) -> Result<()> {
    match task {
        Task::RunAll { days } => run_all::run(root, &days),
        Task::New { name } => new::run(root, &name),
        Task::Generate(options) => generate::run(root, &options),
        Task::Bench => bench::run(root),
        Task::Redraw => redraw::run(root),
        Task::Snapshot { name } => snapshot::assert(root, &name),
    }
}
