//! The command line.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::asked::Asked;
use crate::default_input::{self, Redirect};
use crate::views::report::Style;
use crate::views::trace;
use crate::{About, Puzzle, input, number};

pub struct Args {
    /// `None` for the example.
    pub input: Option<PathBuf>,
    /// What standard input had, if there was no INPUT.
    pub redirect: Redirect,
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
    /// With nothing `asked`, it is for whichever part the answer looks like.
    Answer {
        asked: Option<Asked>,
        theirs: String,
    },
    Check(PathBuf),
}

/// What the options depend on. With the day's type erased, they are compiled only once.
struct Day {
    about: About,
    trace_header: String,
    is_text: bool,
    has_picture: bool,
    animated_steps: Option<u64>,
}

impl Args {
    /// Exits on bad usage, `--help` and `--version`.
    pub fn parse<P: Puzzle>() -> Result<Self> {
        Self::parse_for(&Day {
            about: P::ABOUT,
            trace_header: trace::header::<P>().join(","),
            is_text: P::IS_TEXT,
            has_picture: P::PICTURE.is_some(),
            animated_steps: P::ANIMATION.map(|animation| animation.steps),
        })
    }

    fn parse_for(day: &Day) -> Result<Self> {
        let mut command = command(day);
        let matches = command.get_matches_mut();
        let mut exit_for_misuse = |why| command.error(ErrorKind::ArgumentConflict, why).exit();
        let task = match task(&matches, day) {
            Ok(task) => task,
            Err(why) => exit_for_misuse(why),
        };
        let is_log_on_stdin = matches!(&task, Task::Check(log) if input::is_stdin(log));
        let (input_path, redirect) = choose_input(path(&matches, "input"), is_log_on_stdin, day)?;
        if is_log_on_stdin && input_path.as_deref().is_some_and(input::is_stdin) {
            exit_for_misuse("the puzzle and the log cannot both be on standard input".into());
        }
        // With no words, nothing would tell a script that it had the example's answers.
        if input_path.is_none() && !task.has_words() {
            let name = day.about.name;
            exit_for_misuse(format!("--quiet and --trace need INPUT, or inputs/{name}/input.txt"));
        }
        let (plot, animate) = (path(&matches, "plot"), path(&matches, "animate"));
        Ok(Self { input: input_path, redirect, counts: counts(&matches), task, plot, animate })
    }

    /// The files to write.
    pub fn outputs(&self) -> Vec<&Path> {
        self.plot.iter().chain(&self.animate).map(PathBuf::as_path).collect()
    }

    /// The largest count that was asked for.
    pub fn largest(&self) -> Option<u64> {
        self.counts.iter().copied().max()
    }
}

/// The puzzle is the INPUT that was `given`, else what is redirected, else the kept file. With none
/// of those there is no path, and the example is used.
fn choose_input(
    given: Option<PathBuf>,
    is_log_on_stdin: bool,
    day: &Day,
) -> Result<(Option<PathBuf>, Redirect)> {
    if given.is_some() {
        return Ok((given, Redirect::Nothing));
    }
    let redirect = if is_log_on_stdin { Redirect::Nothing } else { default_input::redirect()? };
    if redirect == Redirect::Input {
        return Ok((Some("-".into()), redirect));
    }
    Ok((default_input::kept(&day.about), redirect))
}

impl Task {
    /// Whether it is for people to read, rather than for programs.
    pub fn has_words(&self) -> bool {
        !matches!(self, Self::Trace | Self::Report(Style::Quiet))
    }
}

/// The task, or how the options are misused.
fn task(matches: &ArgMatches, day: &Day) -> Result<Task, String> {
    if let Some(theirs) = matches.get_one::<String>("answer") {
        return answer_task(matches, day, theirs.trim());
    }
    // A flag that this day does not have is an `Err`, and so is not set.
    let is_set = |flag| matches!(matches.try_get_one(flag), Ok(Some(true)));
    Ok(if let Some(log) = path(matches, "check") {
        Task::Check(log)
    } else if is_set("trace") {
        Task::Trace
    } else if is_set("quiet") {
        Task::Report(Style::Quiet)
    } else if is_set("show") {
        Task::Report(Style::Pictures)
    } else {
        Task::Report(Style::Words)
    })
}

fn answer_task(matches: &ArgMatches, day: &Day, theirs: &str) -> Result<Task, String> {
    let part = matches.get_one::<String>("part").map(String::as_str);
    let asked = match (part, &counts(matches)[..]) {
        (Some("1"), _) => Some(Asked::Part1),
        (Some(_), _) => Some(Asked::Part2),
        (None, []) => None,
        (None, &[count]) => Some(Asked::Count(count)),
        (None, _) => {
            let option = day.about.count_option();
            return Err(format!("--answer is for one count, so give --{option} once"));
        }
    };
    let question = asked.unwrap_or(Asked::Part2).question(&day.about);
    // A part that is not a number of steps may have any kind of answer.
    let needs_a_number = question.steps().is_some() && !day.is_text;
    if needs_a_number && number::whole(theirs).is_none() {
        return Err(format!("--answer expected a whole number, but found {theirs:?}"));
    }
    Ok(Task::Answer { asked, theirs: theirs.to_owned() })
}

fn counts(matches: &ArgMatches) -> Vec<u64> {
    matches.get_many("count").unwrap_or_default().copied().collect()
}

/// `None` too for an option that this day does not have.
fn path(matches: &ArgMatches, option: &str) -> Option<PathBuf> {
    matches.try_get_one(option).ok()?.cloned()
}

fn command(day: &Day) -> Command {
    let About { name, version, summary, step, steps, value, .. } = day.about;
    let trace_header = &day.trace_header;
    let count_option = day.about.count_option();
    // Only one option of a group may be given.
    let task_option = |id| Arg::new(id).long(id).group("task");
    let task_flag = |id| task_option(id).action(ArgAction::SetTrue);

    let input_help = format!(
        "A file, or - for standard input [default: what is redirected or piped in, else \
         inputs/{name}/input.txt, else the example]"
    );
    let input =
        Arg::new("input").value_name("INPUT").value_parser(value_parser!(PathBuf)).help(input_help);
    let count = Arg::new("count")
        .long(&count_option)
        .value_name("N")
        .action(ArgAction::Append)
        // So that `number::count` refuses -1, and it is not taken for an option.
        .allow_negative_numbers(true)
        .value_parser(number::count)
        .help(format!(
            "Give the {value} after N {steps} in place of the two parts; may be repeated"
        ));
    let answer = task_option("answer").value_name("ANSWER").allow_hyphen_values(true).help(
        "Say whether your answer for a part, or for N, is right, and if not, what leads to it",
    );
    let part = Arg::new("part")
        .long("part")
        .value_parser(["1", "2"])
        .value_name("PART")
        .requires("answer")
        .conflicts_with("count")
        .help("The part that --answer is for [default: 2, or 1 if the answer is of that size]");
    let check = task_option("check")
        .value_name("LOG")
        .value_parser(value_parser!(PathBuf))
        .conflicts_with("count")
        .help(format!(
            "Find the first wrong {step} in what your own program printed; - is standard input"
        ));
    let trace = task_flag("trace").help(format!(
        "Print only CSV ({trace_header}) up to the largest N, or else through two periods but at \
         most {} {steps}",
        trace::DEFAULT_CAP
    ));
    let quiet = task_flag("quiet").short('q').help("Print only the numbers, one a line");
    let show = task_flag("show").help("Print the picture with each answer");
    let plot = file("plot", "FILE.svg").help("Draw the cycle, and where the largest N lands in it");

    let mut options = vec![input, count, answer, part, quiet];
    let mut examples = format!(
        "Examples:
  {name} input.txt
  {name} input.txt --{count_option} 100 --{count_option} 1e12
  {name} --quiet < input.txt
  {name} input.txt --answer 12345"
    );
    if day.has_picture {
        options.push(show);
    }
    if !day.is_text {
        options.extend([check, trace, plot]);
        examples += &format!(
            "
  python3 mine.py | {name} input.txt --check -
  {name} input.txt --plot cycle.svg"
        );
    }
    if let Some(most) = day.animated_steps {
        options.push(file("animate", "FILE.gif").help(format!(
            "Animate the {most} {steps} that end at the largest N, or the first {most}"
        )));
    }
    Command::new(name).version(version).about(summary).args(options).after_help(examples)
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
