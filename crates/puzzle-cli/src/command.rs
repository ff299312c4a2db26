//! One run of a day's command.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, Result};

use crate::args::{Args, Task};
use crate::asked::Asked;
use crate::default_input::Redirect;
use crate::input::{Input, Source, path_name};
use crate::views::report::Style;
use crate::views::{Page, Verdict, animate, answer, check, plot, report, trace};
use crate::{About, Puzzle, Reach, output, progress};

/// The whole of a day's `main`. Exits 0 on success, 2 on bad usage, and 1 on bad input, no answer,
/// or a difference from the user's own numbers.
pub fn main<P: Puzzle>() -> ExitCode {
    match run::<P>() {
        Ok(code) => code,
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}

fn run<P: Puzzle>() -> Result<ExitCode> {
    let args = Args::parse::<P>()?;
    let input = match &args.input {
        Some(path) => Input::named(path)?,
        None => Input::example(&P::ABOUT),
    };
    let mut puzzle = input.parse::<P>()?;
    output::check(&args.outputs(), &input)?;
    if args.task.has_words() {
        print(&heading(&P::ABOUT, &input, &puzzle.size()))?;
    } else if args.redirect == Redirect::Idle {
        // There is no heading to show which input was read instead.
        let name = input.name();
        warn(&format!(
            "note: standard input is idle, so this is for {name}; give - to wait for it"
        ));
    }

    let page = view(&mut puzzle, &args, &input)?;
    print(&page.text)?;
    for refusal in &page.refusals {
        complain(refusal);
    }

    let count_to_draw = match page.verdict {
        Verdict::Wrong(first_wrong) => first_wrong,
        Verdict::NoDifference => args.largest(),
    };
    let files = draw(&mut puzzle, &args, count_to_draw, &input)?;
    output::write_all(&files)?;
    if args.task.has_words() {
        for (path, _) in &files {
            print(&format!("Wrote {}\n", path_name(path)))?;
        }
    }
    if page.verdict == Verdict::NoDifference && page.refusals.is_empty() {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::FAILURE)
    }
}

/// Does the task that was asked for.
fn view<P: Puzzle>(puzzle: &mut P, args: &Args, input: &Input) -> Result<Page> {
    let command = invocation(&P::ABOUT, input);
    match &args.task {
        Task::Report(style) => stream_report(puzzle, &args.counts, *style),
        Task::Trace => match stream_trace(puzzle, args.largest()) {
            Err(error) if is_closed_pipe(&error) => Ok(Page::default()),
            traced => traced,
        },
        Task::Answer { asked, theirs } => answer::judge(puzzle, *asked, theirs, &command),
        Task::Check(path) => {
            let log = Input::named(path)?;
            // The log is an input too, so no output may overwrite it.
            output::check(&args.outputs(), &log)?;
            check::judge(puzzle, log, &command)
        }
    }
}

/// Says what was read, which shows up a cut or padded input at a glance.
fn heading(about: &About, input: &Input, size: &str) -> String {
    let hint = match input.source {
        Source::Example => format!("; put yours in inputs/{}/input.txt", about.name),
        _ => String::new(),
    };
    format!("Input: {} ({size}){hint}\n", input.name())
}

/// What to type to run this day on this input again, before any option.
fn invocation(about: &About, input: &Input) -> String {
    let name = about.name;
    // `cargo run` sets this variable for the program that it starts.
    let is_through_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == name);
    let program = if is_through_cargo { format!("cargo run -p {name} --") } else { name.into() };
    let path = input.name();
    let is_plain = |c: char| c.is_alphanumeric() || "._-/".contains(c);
    match input.source {
        Source::Example => program,
        Source::Stdin => format!("{program} INPUT"),
        Source::File(_) if path.chars().all(is_plain) => format!("{program} {path}"),
        Source::File(_) => format!("{program} {}", shell_quoted(&path)),
    }
}

/// A shell has no escapes inside single quotes, so they are closed around each quote in `word`.
fn shell_quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// Prints each answer as soon as it is known. The page has what follows them.
fn stream_report<P: Puzzle>(puzzle: &mut P, counts: &[u64], style: Style) -> Result<Page> {
    let mut page = Page::default();
    for asked in Asked::all(counts) {
        progress::search_for(puzzle, asked.question(&P::ABOUT));
        let answer = progress::during("Answering", || report::answer(puzzle, asked, style))?;
        print(&answer.text)?;
        page.refusals.extend(answer.refusals);
    }
    if style != Style::Quiet {
        page.text = progress::during("Explaining", || report::explanation(puzzle, counts))?;
    }
    Ok(page)
}

fn stream_trace(puzzle: &mut impl Puzzle, last: Option<u64>) -> Result<Page> {
    let last = match last {
        Some(last) => last,
        None => trace::default_last(puzzle)?,
    };
    let mut write = || trace::write(puzzle, last, &mut io::stdout().lock());
    // On a terminal, the rows are their own sign of progress.
    if io::stdout().is_terminal() { write() } else { progress::during("Tracing", write) }
}

/// The contents of each file that was asked for. A plot marks `count`, and an animation ends there.
fn draw<'a, P: Puzzle>(
    puzzle: &mut P,
    args: &'a Args,
    count: Option<u64>,
    input: &Input,
) -> Result<Vec<(&'a Path, Vec<u8>)>> {
    let mut files = Vec::new();
    if let Some(path) = &args.plot {
        let reach = progress::search(puzzle, u64::MAX);
        let marked = count.or(Asked::Part2.question(&P::ABOUT).steps());
        let svg = || plot::svg(puzzle, reach, marked, &input.short_name());
        files.push((path.as_path(), progress::during("Plotting", svg)?.into_bytes()));
    }
    if let (Some(path), Some(animation)) = (&args.animate, P::ANIMATION) {
        let steps = steps_to_animate(puzzle, count, animation.steps);
        let gif = || animate::gif(&(animation.frames)(puzzle, steps)?, P::INKS);
        files.push((path, progress::during("Animating", gif)?));
    }
    Ok(files)
}

/// The `most_steps` steps that end at `count`, or the first ones if there is no count. They end
/// earlier if the search does not get that far.
fn steps_to_animate(puzzle: &mut impl Puzzle, count: Option<u64>, most_steps: u64) -> Range<u64> {
    let wanted_end = count.unwrap_or(most_steps);
    let end = match progress::search(puzzle, wanted_end) {
        Reach::UpTo(reached) => wanted_end.min(reached),
        Reach::All => wanted_end,
    };
    end.saturating_sub(most_steps)..end
}

/// Colour reaches only a terminal that wants it.
fn print(text: &str) -> Result<()> {
    match anstream::stdout().write_all(text.as_bytes()).map_err(Error::from) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        written => written,
    }
}

fn complain(error: &Error) {
    warn(&format!("error: {error:#}"));
}

fn warn(line: &str) {
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "{line}");
}

/// A reader that has had enough, such as `head`, is no failure, and files are still written.
fn is_closed_pipe(error: &Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
