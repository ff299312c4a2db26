//! The command line.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::views::report::Style;
use crate::views::trace;
use crate::{About, Puzzle, Question, input, number};

pub struct Args {
    /// `None` for the example.
    pub input: Option<PathBuf>,
    /// Empty for the puzzle's two parts.
    pub counts: Vec<u64>,
    pub task: Task,
    pub plot: Option<PathBuf>,
    pub animate: Option<PathBuf>,
}

/// What goes to standard output.
pub enum Task {
    Report(Style),
    Trace,
    Answer { question: Question, theirs: i128 },
    Check(PathBuf),
}

/// What the options depend on. With the day's type erased, they are compiled only once.
struct Day {
    about: About,
    trace_header: String,
    has_picture: bool,
    animated_steps: Option<u64>,
}

impl Args {
    /// Exits on bad usage, `--help` and `--version`.
    pub fn parse<P: Puzzle>() -> Self {
        Self::parse_for(&Day {
            about: P::ABOUT,
            trace_header: trace::header::<P>().join(","),
            has_picture: P::PICTURE.is_some(),
            animated_steps: P::ANIMATION.map(|animation| animation.steps),
        })
    }

    fn parse_for(day: &Day) -> Self {
        let mut command = command(day);
        let matches = command.get_matches_mut();
        Self::interpret(&matches, &day.about)
            .unwrap_or_else(|misuse| command.error(ErrorKind::ArgumentConflict, misuse).exit())
    }

    fn interpret(matches: &ArgMatches, about: &About) -> Result<Self, String> {
        // A day without an extra has no such option to look up.
        let path = |option| matches.try_get_one::<PathBuf>(option).ok().flatten().cloned();
        let flag = |option| matches!(matches.try_get_one(option), Ok(Some(true)));
        let input = path("input").or_else(|| input::kept_input(about));
        let counts: Vec<u64> = matches.get_many("count").into_iter().flatten().copied().collect();

        let task = if let Some(&theirs) = matches.get_one("answer") {
            let question = match counts[..] {
                [] => about.parts[1],
                [count] => Question::After(count),
                _ => {
                    return Err(format!(
                        "--answer is for one count, so give --{} once",
                        about.steps
                    ));
                }
            };
            Task::Answer { question, theirs }
        } else if let Some(rows) = path("check") {
            if rows == Path::new("-") && input.as_ref() == Some(&rows) {
                return Err("the puzzle and the rows cannot both be on standard input".into());
            }
            Task::Check(rows)
        } else if flag("trace") {
            Task::Trace
        } else if flag("quiet") {
            Task::Report(Style::Quiet)
        } else {
            Task::Report(if flag("show") { Style::Pictures } else { Style::Words })
        };
        // Nothing in their output would tell a script that it had the example's answers.
        if input.is_none() && !task.has_words() {
            return Err(format!(
                "--quiet and --trace need INPUT, or inputs/{}/input.txt",
                about.name
            ));
        }
        Ok(Self { input, counts, task, plot: path("plot"), animate: path("animate") })
    }

    pub fn largest(&self) -> Option<u64> {
        self.counts.iter().copied().max()
    }
}

impl Task {
    /// Whether it is for people to read, rather than for programs.
    pub fn has_words(&self) -> bool {
        !matches!(self, Self::Trace | Self::Report(Style::Quiet))
    }
}

fn command(day: &Day) -> Command {
    let Day { about: About { name, version, summary, steps, value, .. }, ref trace_header, .. } =
        *day;
    let task = |name| Arg::new(name).long(name).group("task");
    let flag = |name| task(name).action(ArgAction::SetTrue);

    let input = Arg::new("input").value_name("INPUT").value_parser(value_parser!(PathBuf)).help(format!(
        "A file, or - for standard input [default: inputs/{name}/input.txt if it exists, else the example]"
    ));
    let count = Arg::new("count")
        .long(steps)
        .value_name("N")
        .action(ArgAction::Append)
        .allow_negative_numbers(true)
        .value_parser(number::count)
        .help(format!(
            "Give the {value} after N {steps} in place of the two parts; may be repeated"
        ));
    let answer = task("answer")
        .value_name("NUMBER")
        .allow_hyphen_values(true)
        .value_parser(|text: &str| number::whole(text).ok_or("expected a whole number"))
        .help("Say whether your number for part 2, or for N, is right, and if not, what it is");
    let check = task("check")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .conflicts_with("count")
        .help(format!("Find the first wrong row in your own trace, or in a list of each {value}"));
    let trace = flag("trace").help(format!(
        "Print only CSV ({trace_header}) up to the largest N, or else through two periods but at most {} {steps}",
        trace::DEFAULT_CAP
    ));
    let quiet = flag("quiet").short('q').help("Print only the numbers, one a line");
    let show = day.has_picture.then(|| flag("show").help("Print the picture with each answer"));
    let plot = file("plot", "FILE.svg").help("Draw the cycle, and where the largest N lands in it");
    let animate = day.animated_steps.map(|most| {
        file("animate", "FILE.gif").help(format!(
            "Animate the {most} {steps} that end at the largest N, or the first {most}"
        ))
    });

    Command::new(name)
        .version(version)
        .about(summary)
        .args([input, count, answer, check, quiet].into_iter().chain(show))
        .args([trace, plot].into_iter().chain(animate))
        .after_help(format!(
            "Examples:
  {name} input.txt
  {name} input.txt --{steps} 100 --{steps} 1e12
  {name} input.txt --answer 12345
  {name} input.txt --check mine.csv
  {name} - --quiet < input.txt
  {name} input.txt --plot cycle.svg"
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
