//! What is wrong with a board, in words and in pictures.

use std::ops::Range;

use itertools::Itertools;
use puzzle_cli::{Picture, PictureVerdict};

use super::boards::{misplaced_cubes, platform, round_rocks, symbols};
use crate::cli::scene::{SHOWN_COLUMNS, SHOWN_ROWS, is_upright, name, to_text};
use crate::{Direction, Platform};

/// Tilts that lead from `before` to `theirs`, if four or fewer do.
pub fn tilts_that_give(before: &Platform, theirs: &[u8]) -> Option<Vec<Direction>> {
    let mut tilts = Vec::new();
    // The shortest sequences are tried first.
    for count in 1..=Direction::SPIN.len() {
        if leads_to(before, theirs, count, &mut tilts) {
            return Some(tilts);
        }
    }
    None
}

/// Whether so many `more` tilts give `theirs`. If they do, they are added to `tilts`.
fn leads_to(platform: &Platform, theirs: &[u8], more: usize, tilts: &mut Vec<Direction>) -> bool {
    if more == 0 {
        return symbols(platform) == theirs;
    }
    for tilt in Direction::SPIN {
        // A second tilt along the same line would undo the first.
        if tilts.last().is_some_and(|&last| is_upright(last) == is_upright(tilt)) {
            continue;
        }
        let mut tilted = platform.clone();
        tilted.tilt(tilt);
        tilts.push(tilt);
        if leads_to(&tilted, theirs, more - 1, tilts) {
            return true;
        }
        tilts.pop();
    }
    false
}

/// Says which of the `expected` tilts went wrong, as far as one board can show that. `found` is a
/// series of tilts that would give `theirs`, if one is known.
pub fn describe(
    expected: &[Direction],
    found: Option<&[Direction]>,
    theirs: &[u8],
    ours: &Platform,
) -> String {
    let list = |tilts: &[Direction]| tilts.iter().map(|&tilt| name(tilt)).join(", ");
    let last = expected[expected.len() - 1];
    let mut text = match found {
        Some(found) => {
            let pairs = expected.iter().zip(found);
            let right_tilts = pairs.take_while(|(wanted, made)| wanted == made).count();
            // If every expected tilt was made and then more, the last takes the blame.
            let wrong = name(*expected.get(right_tilts).unwrap_or(&last));
            let (found_list, expected_list) = (list(found), list(expected));
            format!(
                "The first wrong tilt is {wrong}: you have what tilting {found_list} gives, \
                 not {expected_list}.\n"
            )
        }
        None if expected.len() == 1 => format!("The first wrong tilt is {}.\n", name(last)),
        None if can_roll(theirs, ours.width(), last) => {
            format!(
                "Some rocks could still roll {0}, so your spin does not end with a full \
                 tilt {0}.\n",
                name(last)
            )
        }
        None => "A board after each tilt would show which of them is wrong.\n".to_owned(),
    };
    let our_symbols = symbols(ours);
    let (their_rocks, our_rocks) = (round_rocks(theirs), round_rocks(&our_symbols));
    if their_rocks != our_rocks {
        text +=
            &format!("Your board has {their_rocks} round rocks, and should have {our_rocks}.\n");
    }
    if misplaced_cubes(theirs, &our_symbols) > 0 {
        text += "Your cubes differ from the input's at !, and they should never change.\n";
    }
    text
}

fn can_roll(board: &[u8], width: usize, direction: Direction) -> bool {
    let Some(mut platform) = platform(board, width) else { return false };
    platform.tilt(direction);
    symbols(&platform) != board
}

/// Blames a `spin` for the board on a `line`, and shows the cells around the first that differs.
pub fn verdict(
    line: usize,
    spin: u64,
    cause: String,
    theirs: &[u8],
    ours: &Platform,
) -> PictureVerdict {
    let (width, height) = (ours.width(), ours.height());
    let our_symbols = symbols(ours);
    let marks = marks(theirs, &our_symbols);
    let first_wrong = theirs.iter().zip(&our_symbols).position(|(a, b)| a != b).unwrap_or(0);
    let rows = window(first_wrong / width, SHOWN_ROWS, height);
    let columns = window(first_wrong % width, SHOWN_COLUMNS, width);

    let mut fault = cause + "You have a rock at + and none at -";
    let is_cropped = rows.len() < height || columns.len() < width;
    if is_cropped {
        fault += &format!(", from row {} and column {} on", rows.start + 1, columns.start + 1);
    }
    let mut pictures = Vec::new();
    for (caption, board) in [("yours", theirs), ("right", &our_symbols), ("differ", &marks)] {
        let lines = rows.clone().map(|row| &board[row * width..][columns.clone()]);
        pictures.push(Picture { caption: caption.to_owned(), text: to_text(lines) });
    }
    PictureVerdict::Differs { steps: spin, line, fault: fault + ":", pictures }
}

/// A board that shows how `theirs` differs from `ours`.
fn marks(theirs: &[u8], ours: &[u8]) -> Vec<u8> {
    let mark = |cells| match cells {
        (&b'O', &b'.') => b'+',
        (b'.', b'O') => b'-',
        (b'#', b'#') => b'#',
        (b'#', _) | (_, b'#') => b'!',
        _ => b'.',
    };
    theirs.iter().zip(ours).map(mark).collect()
}

/// At most `shown` of `all` the rows or columns, centred on `middle` as far as the edges allow.
fn window(middle: usize, shown: usize, all: usize) -> Range<usize> {
    let last_start = all.saturating_sub(shown);
    let start = middle.saturating_sub(shown / 2).min(last_start);
    start..all.min(start + shown)
}
