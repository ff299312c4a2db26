//! One run of a day's command.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, Result};

use crate::args::{Args, Task};
use crate::input::{Input, Source, printable};
use crate::views::{Page, Verdict, animate, answer, check, plot, report, trace};
use crate::{About, Puzzle, output, progress};

/// The whole of a day's `main`. Exits 0 on success, 2 on bad usage, and 1 on bad input, no answer,
/// or a difference from the user's own numbers.
pub fn main<P: Puzzle>() -> ExitCode {
    run::<P>(&Args::parse::<P>()).unwrap_or_else(|error| {
        complain(&error);
        ExitCode::FAILURE
    })
}

fn run<P: Puzzle>(args: &Args) -> Result<ExitCode> {
    let input =
        args.input.as_deref().map_or_else(|| Ok(Input::example(&P::ABOUT)), Input::named)?;
    let mut puzzle = input.parse::<P>()?;
    let outputs = || args.plot.iter().chain(&args.animate);
    outputs().try_for_each(|path| output::check(path, &input))?;
    if args.task.has_words() {
        print(&heading(&P::ABOUT, &input, &puzzle.size()))?;
    }

    let command = invocation(&P::ABOUT, &input);
    let page = match &args.task {
        Task::Report(style) => {
            progress::search(&mut puzzle, args.largest().unwrap_or(u64::MAX));
            progress::during("Reporting", || report::write(&mut puzzle, &args.counts, *style))?
        }
        Task::Trace => {
            ignore_closed_pipe(stream_trace(&mut puzzle, args.largest()))?;
            Page::default()
        }
        Task::Answer { question, theirs } => {
            answer::judge(&mut puzzle, *question, *theirs, &command)?
        }
        Task::Check(path) => {
            let rows = Input::named(path)?;
            outputs().try_for_each(|path| output::check(path, &rows))?;
            check::judge(&mut puzzle, &rows, &command)?
        }
    };
    print(&page.text)?;
    page.refusals.iter().for_each(complain);

    let count = match page.verdict {
        Verdict::Wrong(count) => count,
        Verdict::NoDifference => args.largest(),
    };
    let files = draw(&mut puzzle, args, count, &input)?;
    output::write_all(&files)?;
    for (path, _) in files.iter().filter(|_| args.task.has_words()) {
        print(&format!("Wrote {}\n", printable(path)))?;
    }
    Ok(u8::from(page.verdict != Verdict::NoDifference || !page.refusals.is_empty()).into())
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
    let is_through_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == name);
    let program = if is_through_cargo { format!("cargo run -p {name} --") } else { name.into() };
    let (path, is_plain) = (input.name(), |c: char| c.is_alphanumeric() || "._-/".contains(c));
    match input.source {
        Source::Example => program,
        Source::Stdin => format!("{program} INPUT"),
        Source::File(_) if path.chars().all(is_plain) => format!("{program} {path}"),
        Source::File(_) => format!("{program} '{}'", path.replace('\'', r"'\''")),
    }
}

fn stream_trace(puzzle: &mut impl Puzzle, last: Option<u64>) -> Result<()> {
    let last = last.unwrap_or_else(|| trace::default_last(puzzle));
    let mut write = || trace::write(puzzle, last, &mut io::stdout().lock());
    // On a terminal, the rows are their own sign of progress.
    if io::stdout().is_terminal() { write() } else { progress::during("Tracing", write) }
}

/// The contents of each file that was asked for. Both follow `count`.
fn draw<'a, P: Puzzle>(
    puzzle: &mut P,
    args: &'a Args,
    count: Option<u64>,
    input: &Input,
) -> Result<Vec<(&'a Path, Vec<u8>)>> {
    let mut files = Vec::new();
    if let Some(path) = &args.plot {
        let reach = progress::search(puzzle, u64::MAX);
        let count = count.or(P::ABOUT.parts[1].steps());
        let svg = || plot::svg(puzzle, reach, count, &input.short_name());
        files.push((path.as_path(), progress::during("Plotting", svg)?.into_bytes()));
    }
    if let (Some(path), Some(animation)) = (&args.animate, P::ANIMATION) {
        let last = count.unwrap_or(animation.steps);
        progress::search(puzzle, last);
        let steps = last.saturating_sub(animation.steps)..last;
        let gif = || animate::gif(&(animation.frames)(puzzle, steps)?, P::INKS);
        files.push((path, progress::during("Animating", gif)?));
    }
    Ok(files)
}

/// Colour reaches only a terminal that wants it.
fn print(text: &str) -> Result<()> {
    ignore_closed_pipe(anstream::stdout().write_all(text.as_bytes()).map_err(Error::from))
}

fn complain(error: &Error) {
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "error: {error:#}");
}

/// A reader that has had enough, such as `head`, is no failure, and files are still written.
fn ignore_closed_pipe(written: Result<()>) -> Result<()> {
    written.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::BrokenPipe) => Ok(()),
        _ => Err(error),
    })
}
