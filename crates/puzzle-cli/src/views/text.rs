//! Words and pictures for a terminal.

use anstream::{AutoStream, ColorChoice};
use anstyle::Ansi256Color;
use itertools::Itertools;

use crate::{Ink, Picture};

const PAGE_WIDTH: usize = 100;
const GUTTER: usize = 3;

pub fn capital(words: &str) -> String {
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

/// A count and a noun that takes an `s`: `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The inks for standard output: none, unless it takes colour.
pub fn terminal_inks(inks: &[Ink]) -> &[Ink] {
    if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never { &[] } else { inks }
}

pub fn coloured(text: &str, inks: &[Ink]) -> String {
    let colour = |byte: u8| inks.iter().find(|ink| ink.symbol == byte).map(|ink| ink.ansi);
    let mut painted = String::with_capacity(text.len());
    // Comparing the bytes first saves looking up their colours.
    let is_same_colour = |&a: &u8, &b: &u8| a == b || colour(a) == colour(b);
    // Inks are ASCII, so no run splits a character.
    for run in text.as_bytes().chunk_by(is_same_colour) {
        let plain = String::from_utf8_lossy(run);
        match colour(run[0]) {
            None => painted += &plain,
            Some(ansi) => {
                let style = Ansi256Color(ansi).on_default();
                painted += &format!("{style}{plain}{style:#}");
            }
        }
    }
    painted
}

/// Pictures under their captions, in as many bands across the page as they need.
pub fn side_by_side(pictures: &[Picture], inks: &[Ink]) -> String {
    let mut widest_line = 0;
    for Picture { caption, text } in pictures {
        for line in caption.lines().chain(text.lines()) {
            widest_line = widest_line.max(line.chars().count());
        }
    }
    let width = widest_line + GUTTER;
    // The last picture's gutter is trimmed, so it may hang over the edge of the page.
    let pictures_per_band = ((PAGE_WIDTH + GUTTER) / width).max(1);
    let mut bands = Vec::new();
    for band in pictures.chunks(pictures_per_band) {
        let captions = across(band.iter().map(|picture| &*picture.caption), width);
        let texts = across(band.iter().map(|picture| &*picture.text), width);
        bands.push(captions + &coloured(&texts, inks));
    }
    bands.join("\n")
}

/// Blocks of lines next to one another, each in a column of this `width`.
fn across<'a>(blocks: impl Iterator<Item = &'a str>, width: usize) -> String {
    let blocks = blocks.map(|block| block.lines().collect_vec()).collect_vec();
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let mut text = String::new();
    for row in 0..height {
        let mut line = String::new();
        for block in &blocks {
            line += &format!("{:width$}", block.get(row).unwrap_or(&""));
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
