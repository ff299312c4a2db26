//! Finds the boards in a log: a row a line or all on one, plain or as lists, and turned any way.

use itertools::iproduct;

use crate::Platform;
use crate::cli::scene::to_text;

/// What may stand between a board's symbols. The last two are a quoted `\n`.
const PUNCTUATION: &[u8] = b" \t,'\"[]()|\\n";

/// A board as it was printed.
pub struct Board<'a> {
    pub first_line: usize,
    pub line_count: usize,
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
        let Printed { caption, first_line, line_count, mut symbols } =
            Printed::read_from(&mut lines, width, height)?;
        // A program that keeps only a set of round rocks may draw nothing else.
        if !symbols.contains(&b'#') && round_rocks(&symbols) > 0 {
            add_cubes(&mut symbols, &input);
        }
        let turned = turn_to_fit(&symbols, &input, width);
        let is_turned = turned.as_ref().is_some_and(|turned| *turned != symbols);
        Some(Board { first_line, line_count, caption, symbols: turned, is_turned })
    })
}

/// A [`Board`] as it stands in the log, or as much of one as has been read.
#[derive(Default)]
struct Printed<'a> {
    caption: &'a str,
    first_line: usize,
    line_count: usize,
    symbols: Vec<u8>,
}

impl<'a> Printed<'a> {
    /// Reads on until consecutive `lines` hold one whole board.
    fn read_from(
        lines: impl Iterator<Item = (usize, &'a str)>,
        width: usize,
        height: usize,
    ) -> Option<Self> {
        let cells = width * height;
        let mut board = Self::default();
        for (number, line) in lines {
            let row = longest_run_of_symbols(line);
            // A line may hold a row, a row of the turned board, or the whole board.
            if ![width, height, cells].contains(&row.len()) {
                board = Self { caption: line, ..Self::default() };
                continue;
            }
            // A row that does not fit shows that the rows before it were no board.
            if board.symbols.len() + row.len() > cells {
                board.symbols.clear();
                board.line_count = 0;
            }
            if board.symbols.is_empty() {
                board.first_line = number;
            }
            board.symbols.extend(row);
            board.line_count += 1;
            if board.symbols.len() == cells {
                return Some(board);
            }
        }
        None
    }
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

/// The turn of a `printed` board whose cubes best match the input's. Many programs turn the board
/// in order to tilt it.
fn turn_to_fit(printed: &[u8], input: &[u8], width: usize) -> Option<Vec<u8>> {
    let mut closest = None;
    let mut fewest_misplaced = usize::MAX;
    for turned in turns(printed, width) {
        let misplaced = misplaced_cubes(&turned, input);
        if misplaced == 0 {
            return Some(turned);
        }
        if misplaced < fewest_misplaced {
            (closest, fewest_misplaced) = (Some(turned), misplaced);
        }
    }
    // A bug may overwrite some cubes, but with more than half of them wrong this is another board.
    let cubes = input.iter().filter(|&&cell| cell == b'#').count();
    if fewest_misplaced <= cubes / 2 { closest } else { None }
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
