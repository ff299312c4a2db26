//! The command line.

use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, value_parser};

use crate::views::report::Style;
use crate::views::trace;
use crate::{About, number};

pub struct Args {
    pub input: Option<PathBuf>,
    /// Empty for the puzzle's two parts.
    pub counts: Vec<u64>,
    /// `None` for a trace.
    pub report: Option<Style>,
    pub plot: Option<PathBuf>,
    pub animate: Option<PathBuf>,
}

impl Args {
    /// Exits on bad usage, `--help` and `--version`.
    pub fn parse(about: &About) -> Self {
        let mut matches = command(about).get_matches();
        let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let styles = [
            ("trace", None),
            ("quiet", Some(Style::Quiet)),
            ("show", Some(Style::Pictures { colour })),
        ];
        let chosen = styles.into_iter().find(|(flag, _)| matches.get_flag(flag));
        Self {
            input: matches.remove_one("input"),
            counts: matches.remove_many("count").into_iter().flatten().collect(),
            report: chosen.map_or(Some(Style::Words), |(_, style)| style),
            plot: matches.remove_one("plot"),
            animate: matches.remove_one("animate"),
        }
    }

    pub fn largest(&self) -> Option<u64> {
        self.counts.iter().copied().max()
    }
}

fn command(about: &About) -> Command {
    let About { name, steps, value, trace_header, animated_steps, .. } = *about;
    let flag = |name| Arg::new(name).long(name).action(ArgAction::SetTrue).group("view");
    let input = Arg::new("input").value_name("INPUT").value_parser(value_parser!(PathBuf)).help(format!(
        "A file, or - for standard input [default: inputs/{name}/input.txt if it exists, else the example]"
    ));
    let count = Arg::new("count")
        .long(steps)
        .value_name("N")
        .action(ArgAction::Append)
        .allow_negative_numbers(true)
        .value_parser(number::parse)
        .help(format!(
            "Give the {value} after N {steps} in place of the two parts; may be repeated"
        ));
    let trace = flag("trace").requires("input").help(format!(
        "Print only CSV ({trace_header}) up to the largest N, or else through two periods but at most {} {steps}",
        trace::DEFAULT_CAP
    ));
    Command::new(name)
        .version(about.version)
        .about(about.summary)
        .args([
            input,
            count,
            flag("quiet").short('q').requires("input").help("Print only the numbers, one a line"),
            flag("show").help("Print the picture with each answer"),
            trace,
            file("plot", "FILE.svg").help("Draw the cycle"),
            file("animate", "FILE.gif")
                .help(format!("Animate the first {animated_steps} {steps}, or up to a smaller N")),
        ])
        .after_help(format!(
            "Examples:
  {name} input.txt
  {name} input.txt --{steps} 100 --{steps} 1e12 --show
  {name} - --quiet < input.txt
  {name} input.txt --trace > expected.csv
  {name} input.txt --plot cycle.svg --animate {steps}.gif"
        ))
}

/// Asking for the extension stops `--plot input.txt` from overwriting an input.
fn file(name: &'static str, pattern: &'static str) -> Arg {
    let extension = pattern.trim_start_matches("FILE.");
    let parser = PathBufValueParser::new().try_map(move |path| {
        let fits = path.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
        if fits { Ok(path) } else { Err(format!("expected a name that ends in .{extension}")) }
    });
    Arg::new(name).long(name).value_name(pattern).value_parser(parser)
}
