//! Reads one line as a row of a tower, however that is drawn.
//!
//! ```text
//! |..####.|    0011110    3 [' ', ' ', 'x', 'x', 'x', 'x', ' ']    # . . O O O O . #
//! ```

use itertools::Itertools;

use crate::WIDTH;

const LONGEST_LINE: usize = 200;
const WALLED_WIDTH: usize = WIDTH + 2;
const WALLS: [char; 3] = ['|', '│', '║'];
/// What may stand between cells, as in a printed list.
const PUNCTUATION: &str = ",'\"[](){}|:";
/// A row of nothing but one of these is the floor.
const FLOORS: &str = "-=_~+*─═";
/// With no walls, only these show that a short line is a row whose air is spaces.
const USUAL_ROCK: &str = "#@█XxOo";
/// A row that is one word may have a number on each side of it.
const MOST_WORDS_WITH_A_ONE_WORD_ROW: usize = 3;

#[derive(PartialEq)]
pub enum Line {
    Row {
        cells: [char; WIDTH],
        /// Whether commas separate the cells. Such rows never share a tower with plain ones.
        is_a_list: bool,
    },
    Floor,
    Other,
}

impl Line {
    pub fn read(line: &str) -> Self {
        match cells(line) {
            Some(cells) if is_floor(&cells) => Self::Floor,
            Some(cells) => Self::Row { cells, is_a_list: has_commas_between(&cells, line) },
            None if looks_like_a_floor(line) => Self::Floor,
            None => Self::Other,
        }
    }

    pub fn row(&self) -> Option<[char; WIDTH]> {
        if let Self::Row { cells, .. } = *self { Some(cells) } else { None }
    }
}

/// The width of a row in the puzzle's own notation, if it has one cell too many or too few.
pub fn wrong_width(line: &str) -> Option<usize> {
    let cells = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let is_a_row = cells.chars().all(|cell| ".#@".contains(cell));
    if is_a_row && cells.len().abs_diff(WIDTH) == 1 { Some(cells.len()) } else { None }
}

fn has_commas_between(cells: &[char; WIDTH], line: &str) -> bool {
    let gaps = WIDTH - 1;
    !cells.contains(&',') && line.matches(',').count() >= gaps
}

/// For a line that is no row, such as `+-------+`.
fn looks_like_a_floor(line: &str) -> bool {
    let floor_symbols = line.matches(|c| FLOORS.contains(c)).count();
    floor_symbols >= WIDTH && !line.contains(char::is_alphabetic)
}

fn is_floor(cells: &[char; WIDTH]) -> bool {
    cells.iter().all_equal() && FLOORS.contains(cells[0])
}

/// The symbol in each cell, if the line is a row.
fn cells(line: &str) -> Option<[char; WIDTH]> {
    if line.is_empty() || line.len() > LONGEST_LINE {
        return None;
    }
    if let Some((_, after_left_wall)) = line.split_once(WALLS)
        && let Some((inside, _)) = after_left_wall.rsplit_once(WALLS)
        && let Some(cells) = between_walls(inside)
    {
        return Some(cells);
    }
    if is_a_row_with_spaces(line) {
        return line.chars().pad_using(WIDTH, |_| ' ').collect_array();
    }
    let cells = in_words(line)?;
    // An ordinary word or number may have seven symbols too. A row has at most two small letters,
    // for rock and air, and its digits go up only to 5, for the shapes.
    let letters = cells.iter().filter(|cell| cell.is_lowercase()).unique();
    let has_high_digit = cells.iter().any(|cell| ('6'..='9').contains(cell));
    let is_word_or_number = letters.count() > 2 || has_high_digit;
    if is_word_or_number { None } else { Some(cells) }
}

/// Whether the line is a row with no walls, whose air is spaces. Those at its end may be left out.
fn is_a_row_with_spaces(line: &str) -> bool {
    let length = line.chars().count();
    if length > WIDTH {
        return false;
    }
    let rock = line.replace(' ', "");
    if length == WIDTH && line.contains(' ') {
        // The exact width is good evidence, so any one symbol but a digit will do for rock.
        return rock.chars().all_equal() && !rock.contains(|c: char| c.is_ascii_digit());
    }
    // Otherwise only the usual symbols for rock are evidence.
    !rock.is_empty() && rock.chars().all(|c| USUAL_ROCK.contains(c))
}

/// Cells of equal width, any of which may be blank.
fn between_walls(inside: &str) -> Option<[char; WIDTH]> {
    let symbols = inside.chars().collect_vec();
    if symbols.is_empty() || !symbols.len().is_multiple_of(WIDTH) || inside.contains(WALLS) {
        return None;
    }
    let cell_width = symbols.len() / WIDTH;
    let symbol_in = |cell: &[char]| cell.iter().copied().find(|&c| c != ' ').unwrap_or(' ');
    symbols.chunks(cell_width).map(symbol_in).collect_array()
}

/// A row that is one word, or a word for each cell, with or without its number beside it.
fn in_words(line: &str) -> Option<[char; WIDTH]> {
    // A quoted space is a cell of air, which splitting into words would lose.
    if line.contains("' '") {
        return in_words(&line.replace("' '", "."));
    }
    let mut words = Vec::new();
    for word in line.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c)) {
        if word.is_empty() {
            continue;
        }
        // For speed: most lines are no row, and nearly all of those show it in their first words.
        if !could_be_part_of_a_row(word) {
            return None;
        }
        words.push(word);
    }
    if words.len() <= MOST_WORDS_WITH_A_ONE_WORD_ROW {
        as_one_word(&words)
    } else {
        as_a_word_a_cell(&words)
    }
}

fn could_be_part_of_a_row(word: &str) -> bool {
    let has_a_rows_length = matches!(word.chars().count(), WIDTH | WALLED_WIDTH);
    has_a_rows_length || is_number(word) || symbol(word).is_some()
}

/// The row is the longest of the `words`, and any others are its number.
fn as_one_word(words: &[&str]) -> Option<[char; WIDTH]> {
    let row = *words.iter().max_by_key(|word| word.len())?;
    let is_alone = words.iter().all(|&word| word == row || is_number(word));
    if is_alone { without_walls(row.chars()) } else { None }
}

/// Each of the `words` is a cell or a wall, but for a row number in front.
fn as_a_word_a_cell(mut words: &[&str]) -> Option<[char; WIDTH]> {
    let has_one_word_over = [WIDTH + 1, WALLED_WIDTH + 1].contains(&words.len());
    if has_one_word_over && is_number(words[0]) {
        words = &words[1..];
    }
    let symbols: Vec<char> = words.iter().map(|word| symbol(word)).collect::<Option<_>>()?;
    without_walls(symbols.into_iter())
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
}

/// The symbol that a word stands for, if it could be a cell.
fn symbol(word: &str) -> Option<char> {
    match word {
        "True" | "true" => Some('1'),
        "False" | "false" => Some('0'),
        _ => word.chars().exactly_one().ok(),
    }
}

/// The cells of a row, which may have the same symbol at each end for its walls. Dots are air.
fn without_walls(symbols: impl Iterator<Item = char> + Clone) -> Option<[char; WIDTH]> {
    match symbols.clone().collect_array::<WALLED_WIDTH>() {
        Some([left, cells @ .., right]) if left == right && left != '.' => Some(cells),
        _ => symbols.collect_array(),
    }
}
