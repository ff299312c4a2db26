//! One run of a day's command.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Error, Result, ensure};
use itertools::Itertools;

use crate::args::Args;
use crate::output::{self, Output};
use crate::views::report::{Report, Style};
use crate::views::{animate, plot, trace};
use crate::{Input, Puzzle, progress};

/// The whole of a day's `main`. Exits 0 on success, 1 on bad input or no answer, 2 on bad usage.
pub fn main<P: Puzzle>() -> ExitCode {
    match run::<P>(&Args::parse(&P::ABOUT)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // There is nowhere left to report a failure to write this.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run<P: Puzzle>(args: &Args) -> Result<()> {
    let input = Input::choose(args.input.as_deref(), &P::ABOUT)?;
    for path in args.plot.iter().chain(&args.animate) {
        output::check(path, &input)?;
    }
    let wordy = args.report.is_some_and(|style| style != Style::Quiet);
    if wordy {
        print(&format!("{}\n", input.heading()))?;
    }
    let mut puzzle = input.parse::<P>()?;
    match args.report {
        Some(style) => report(&mut puzzle, args, style)?,
        None => ignore_closed_pipe(trace(&mut puzzle, args))?,
    }
    let written = draw(&mut puzzle, args, &input)?;
    written.iter().filter(|_| wordy).try_for_each(|name| print(&format!("Wrote {name}\n")))
}

fn report(puzzle: &mut impl Puzzle, args: &Args, style: Style) -> Result<()> {
    progress::search(puzzle, args.largest().unwrap_or(u64::MAX));
    let report =
        progress::during("Writing the report", || Report::new(puzzle, &args.counts, style))?;
    print(&report.text)?;
    ensure!(report.refusals.is_empty(), "{:#}", report.refusals.iter().format("\nerror: "));
    Ok(())
}

fn trace(puzzle: &mut impl Puzzle, args: &Args) -> Result<()> {
    let last = args.largest().unwrap_or_else(|| trace::default_last(puzzle));
    let mut write = || trace::write(puzzle, last, &mut io::stdout().lock());
    // On a terminal, the rows are their own sign of progress.
    if io::stdout().is_terminal() { write() } else { progress::during("Tracing", write) }
}

/// Drafts both files before publishing either, so that a failure changes nothing.
fn draw<P: Puzzle>(puzzle: &mut P, args: &Args, input: &Input) -> Result<Vec<String>> {
    let mut drafts = Vec::new();
    if let Some(path) = &args.plot {
        progress::search(puzzle, u64::MAX);
        let svg = progress::during("Plotting", || plot::svg(puzzle, &input.name))?;
        drafts.push(Output::draft(path, svg.as_bytes())?);
    }
    if let Some(path) = &args.animate {
        let steps = args.largest().unwrap_or(u64::MAX).min(P::ABOUT.animated_steps);
        let gif =
            progress::during("Animating", || animate::gif(&puzzle.frames(steps), P::ABOUT.inks))?;
        drafts.push(Output::draft(path, &gif)?);
    }
    drafts.into_iter().map(Output::publish).collect()
}

fn print(text: &str) -> Result<()> {
    ignore_closed_pipe(anstream::stdout().write_all(text.as_bytes()).map_err(Error::from))
}

/// A reader that has had enough, such as `head`, is no failure, and files are still written.
fn ignore_closed_pipe(written: Result<()>) -> Result<()> {
    written.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::BrokenPipe) => Ok(()),
        _ => Err(error),
    })
}
