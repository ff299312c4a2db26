//! Finds the boards in a log: a row a line or all on one, plain or as lists, and turned any way.

use itertools::iproduct;

use crate::Platform;
use crate::cli::scene::to_text;

/// What may stand between a board's symbols. The last two are a quoted `\n`.
const PUNCTUATION: &[u8] = b" \t,'\"[]()|\\n";

/// A board as it was printed.
pub struct Board<'a> {
    /// The number of its first line, and how many lines it has.
    pub line: usize,
    pub lines: usize,
    /// The line of text above it.
    pub caption: &'a str,
    /// Row by row, turned so that its cubes are where the input's are. `None` if no turn does that.
    pub symbols: Option<Vec<u8>>,
    pub is_turned: bool,
}

impl Board<'_> {
    /// The least number in its caption.
    pub fn least_number(&self) -> Option<u64> {
        let numbers = self.caption.split(|c: char| !c.is_ascii_digit());
        numbers.filter_map(|digits| digits.parse().ok()).min()
    }
}

pub fn symbols(platform: &Platform) -> Vec<u8> {
    platform.rows().flatten().map(|cell| cell.symbol() as u8).collect()
}

pub fn platform(symbols: &[u8], width: usize) -> Option<Platform> {
    to_text(symbols.chunks(width)).parse().ok()
}

pub fn round_rocks(symbols: &[u8]) -> usize {
    symbols.iter().filter(|&&symbol| symbol == b'O').count()
}

/// Each board in the log that has as many cells as `platform`.
pub fn find<'a>(log: &'a str, platform: &Platform) -> impl Iterator<Item = Board<'a>> + use<'a> {
    let (width, height) = (platform.width(), platform.height());
    let input = symbols(platform);
    let mut lines = (1..).zip(log.lines()).filter(|(_, line)| !line.trim().is_empty());
    std::iter::from_fn(move || {
        // The symbols of the board being read, gathered until there is one for each cell.
        let mut printed = Vec::new();
        let mut caption = "";
        let (mut first_line, mut own_lines) = (0, 0);
        while printed.len() != input.len() {
            let (number, line) = lines.next()?;
            let row = longest_run_of_symbols(line);
            // A line may hold a row, a row of the turned board, or the whole board.
            let is_part_of_a_board = [width, height, input.len()].contains(&row.len());
            if !is_part_of_a_board {
                caption = line;
                own_lines = 0;
                printed.clear();
                continue;
            }
            // A row that does not fit shows that the rows before it were no board.
            let overflows = printed.len() + row.len() > input.len();
            let starts_a_board = printed.is_empty() || overflows;
            if starts_a_board {
                first_line = number;
                own_lines = 0;
                printed.clear();
            }
            printed.extend(row);
            own_lines += 1;
        }

        // A program that keeps only a set of round rocks may draw nothing else.
        if !printed.contains(&b'#') && round_rocks(&printed) > 0 {
            add_cubes(&mut printed, &input);
        }
        let turned = turn_to_fit(&printed, &input, width);
        Some(Board {
            line: first_line,
            lines: own_lines,
            caption,
            is_turned: turned.as_ref().is_some_and(|turned| *turned != printed),
            symbols: turned,
        })
    })
}

/// The symbols in the part of a line that has most, since it may have a label or a row number.
fn longest_run_of_symbols(line: &str) -> Vec<u8> {
    let is_symbol = |byte: &u8| matches!(byte, b'O' | b'o' | b'#' | b'.');
    let runs = line.as_bytes().split(|byte| !is_symbol(byte) && !PUNCTUATION.contains(byte));
    let longest = runs.max_by_key(|run| run.iter().filter(|byte| is_symbol(byte)).count());
    let symbols = longest.unwrap_or_default().iter().filter(|byte| is_symbol(byte));
    symbols.map(u8::to_ascii_uppercase).collect()
}

/// Puts each of the input's cubes in its place, unless a round rock is there.
fn add_cubes(printed: &mut [u8], input: &[u8]) {
    for (cell, &input_cell) in printed.iter_mut().zip(input) {
        if input_cell == b'#' && *cell == b'.' {
            *cell = b'#';
        }
    }
}

/// Many programs turn the board in order to tilt it. The cubes should never move, so they show how.
fn turn_to_fit(printed: &[u8], input: &[u8], width: usize) -> Option<Vec<u8>> {
    let mut best = None;
    // A bug may overwrite some cubes, but with half of them wrong this is another board.
    let mut fewest_wrong = input.iter().filter(|&&cell| cell == b'#').count() / 2 + 1;
    for turned in turns(printed, width) {
        let wrong = misplaced_cubes(&turned, input);
        if wrong == 0 {
            return Some(turned);
        }
        if wrong < fewest_wrong {
            fewest_wrong = wrong;
            best = Some(turned);
        }
    }
    best
}

/// The eight ways to turn or flip a `printed` board so that it is `width` cells wide.
fn turns(printed: &[u8], width: usize) -> impl Iterator<Item = Vec<u8>> {
    let height = printed.len() / width;
    let both = [false, true];
    iproduct!(both, both, both).map(move |(is_transposed, flips_rows, flips_columns)| {
        let mut turned = Vec::with_capacity(printed.len());
        for (row, column) in iproduct!(0..height, 0..width) {
            let row = if flips_rows { height - 1 - row } else { row };
            let column = if flips_columns { width - 1 - column } else { column };
            let index = if is_transposed { column * height + row } else { row * width + column };
            turned.push(printed[index]);
        }
        turned
    })
}

/// How many cells have a cube in one board and not in the other.
pub fn misplaced_cubes(theirs: &[u8], ours: &[u8]) -> usize {
    let cells = theirs.iter().zip(ours);
    cells.filter(|&(&theirs, &ours)| (theirs == b'#') != (ours == b'#')).count()
}
