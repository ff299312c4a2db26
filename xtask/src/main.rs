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

use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};

fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Built by hand: with clap's `derive`, Cargo would build clap and every day again for xtask.
fn command() -> Command {
    let days = Arg::new("DAY").num_args(1..).value_parser(days::name_parser());
    let run_all = Command::new("run-all")
        .about("Run the days on every file in inputs/, and check each output against its snapshot")
        .arg(days.help("The days to run [default: every day]"));
    let name = Arg::new("NAME").required(true);
    let new = Command::new("new")
        .about("Make a day: a small, working simulation to edit into your puzzle")
        .arg(name.clone().help("The crate's name, such as day18-lumber"));
    let bench =
        Command::new("bench").about("Time the libraries, then the commands as whole processes");
    let redraw = Command::new("redraw").about("Draw the README's plot and animation again");
    // Hidden, because it is only for `run-all` to start as a child process.
    let snapshot = Command::new("snapshot").hide(true).arg(name);

    Command::new("xtask")
        .bin_name("cargo xtask")
        .about("The workspace's own commands")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([run_all, new, generate::command(), bench, redraw, snapshot])
}

fn run(matches: &ArgMatches) -> Result<()> {
    let root = workspace::root()?;
    let (task, options) = matches.subcommand().expect("clap requires a task");
    let name = || options.get_one::<String>("NAME").expect("clap requires a name");
    match task {
        "run-all" => {
            let days: Vec<String> = options.get_many("DAY").unwrap_or_default().cloned().collect();
            run_all::run(&root, &days)
        }
        "new" => new::run(&root, name()),
        "generate" => generate::run(&root, options),
        "bench" => bench::run(&root),
        "redraw" => redraw::run(&root),
        "snapshot" => snapshot::run_as_child(&root, name()),
        _ => unreachable!("clap knows no other task"),
    }
}
