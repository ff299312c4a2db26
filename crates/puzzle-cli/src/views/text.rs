//! Words and pictures for a terminal.

use anstream::{AutoStream, ColorChoice};
use anstyle::Ansi256Color;
use itertools::Itertools;

use crate::{Ink, Picture};

const PAGE_WIDTH: usize = 100;
const GUTTER: usize = 3;

pub fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The inks for standard output: none, unless it takes colour.
pub fn terminal_inks(inks: &[Ink]) -> &[Ink] {
    if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never { &[] } else { inks }
}

pub fn coloured(text: &str, inks: &[Ink]) -> String {
    let ink = |byte: u8| inks.iter().find(|ink| ink.symbol == byte).map(|ink| ink.ansi);
    // Inks are ASCII, so no run splits a character.
    let runs = text.as_bytes().chunk_by(|&a, &b| a == b || ink(a) == ink(b));
    let painted =
        runs.format_with("", |run, write| match (ink(run[0]), String::from_utf8_lossy(run)) {
            (None, plain) => write(&plain),
            (Some(ansi), plain) => {
                let style = Ansi256Color(ansi).on_default();
                write(&format_args!("{style}{plain}{style:#}"))
            }
        });
    painted.to_string()
}

/// Pictures under their captions, in as many bands across the page as they need.
pub fn side_by_side(pictures: &[Picture], inks: &[Ink]) -> String {
    let lines = pictures.iter().flat_map(|each| each.caption.lines().chain(each.text.lines()));
    let width = lines.map(|line| line.chars().count()).max().unwrap_or(0) + GUTTER;
    let across = |blocks: Vec<&str>| {
        let mut blocks = blocks.into_iter().map(str::lines).collect_vec();
        let lines = std::iter::from_fn(|| {
            let cells = blocks.iter_mut().map(Iterator::next).collect_vec();
            let line = cells.iter().map(|cell| format!("{:width$}", cell.unwrap_or(""))).join("");
            cells.iter().any(Option::is_some).then(|| line.trim_end().to_owned() + "\n")
        });
        lines.collect::<String>()
    };
    let mut bands = pictures.chunks(((PAGE_WIDTH + GUTTER) / width).max(1)).map(|band| {
        let captions = across(band.iter().map(|each| &*each.caption).collect());
        captions + &coloured(&across(band.iter().map(|each| &*each.text).collect()), inks)
    });
    bands.join("\n")
}
