//! Finds the towers in a log, however they are drawn.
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
/// What people draw air with. Failing these, it is the commonest symbol, as air fills most cells.
const USUAL_AIR: &str = ".· 0_Ff";
/// With no walls, only these show that a short line is a row whose air is spaces.
const USUAL_ROCK: &str = "#@█XxOo";
const ROWS_SAMPLED: usize = 10_000;
/// A usual symbol is taken for air unless another is more than this many times as common.
const MOST_AIR_RARITY: usize = 4;
/// A row that is one word may have a number on each side of it.
const MOST_WORDS_WITH_A_RUN: usize = 3;

/// A picture as it was printed.
#[derive(Default)]
pub struct Drawing {
    /// The number of its first line.
    pub line: usize,
    /// In the order printed. Bit `n` of each is set if column `n` is filled.
    pub rows: Vec<u8>,
    /// Whether a floor is drawn on the line before it, and on the line after.
    pub floors: [bool; 2],
}

impl Drawing {
    /// Whether its last row is empty, and its first is not.
    pub fn ends_in_air(&self) -> bool {
        self.rows.last() == Some(&0) && self.rows[0] != 0
    }

    /// Whether it has at least so many `rows` with both rock and air in them.
    pub fn could_be_a_tower(&self, rows: usize) -> bool {
        let has_rock_and_air = |row: u8| (1..WIDTH as u32).contains(&row.count_ones());
        self.rows.iter().filter(|&&row| has_rock_and_air(row)).count() >= rows
    }
}

/// Each unbroken run of rows in the log.
pub fn find(log: &str) -> impl Iterator<Item = Drawing> {
    let air = air(log);
    let mut lines = (1..).zip(log.lines().map(Line::read));
    let mut is_after_floor = false;
    std::iter::from_fn(move || {
        let mut drawing = Drawing::default();
        let [mut has_floor_before, mut has_floor_after] = [false; 2];
        let mut first_row = [' '; WIDTH];
        for (number, line) in lines.by_ref() {
            if let Line::Row(cells) = line {
                if drawing.rows.is_empty() {
                    drawing.line = number;
                    has_floor_before = is_after_floor;
                    first_row = cells;
                }
                let filled = cells.iter().positions(|&cell| Some(cell) != air);
                drawing.rows.push(filled.map(|column| 1 << column).sum());
                continue;
            }
            is_after_floor = line == Line::Floor;
            if !drawing.rows.is_empty() {
                has_floor_after = line == Line::Floor;
                break;
            }
        }
        drawing.floors = [has_floor_before, has_floor_after];
        // A tower of one row has two symbols, for air and its one rock. With more it is a list of
        // something else, so it is blanked.
        if drawing.rows.len() == 1 && first_row.iter().unique().count() > 2 {
            drawing.rows[0] = 0;
        }
        if drawing.rows.is_empty() { None } else { Some(drawing) }
    })
}

/// The symbol for an empty cell.
fn air(log: &str) -> Option<char> {
    let rows = log.lines().filter_map(cells).take(ROWS_SAMPLED);
    let counts = rows.filter(|cells| !is_floor(cells)).flatten().counts();
    // The symbol breaks a tie, so that the order of the map does not matter.
    let (&commonest, &most) = counts.iter().max_by_key(|&(&symbol, &count)| (count, symbol))?;
    let is_common =
        |symbol: &char| counts.get(symbol).is_some_and(|&count| MOST_AIR_RARITY * count >= most);
    Some(USUAL_AIR.chars().find(is_common).unwrap_or(commonest))
}

#[derive(PartialEq)]
enum Line {
    Row([char; WIDTH]),
    Floor,
    Other,
}

impl Line {
    fn read(line: &str) -> Self {
        match cells(line) {
            Some(cells) if is_floor(&cells) => Self::Floor,
            Some(cells) => Self::Row(cells),
            None if looks_like_a_floor(line) => Self::Floor,
            None => Self::Other,
        }
    }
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
    let mut rock = line.chars().filter(|&c| c != ' ');
    if length == WIDTH && line.contains(' ') {
        // The exact width is good evidence, so any one symbol but a digit will do for rock.
        rock.clone().all_equal() && !rock.any(|c| c.is_ascii_digit())
    } else {
        let has_rock = !line.trim().is_empty();
        length <= WIDTH && has_rock && rock.all(|c| USUAL_ROCK.contains(c))
    }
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
    let pieces = line.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
    let is_number = |word: &str| word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
    let symbol = |word: &str| match word {
        "True" | "true" => Some('1'),
        "False" | "false" => Some('0'),
        _ => word.chars().exactly_one().ok(),
    };

    // A run is a whole row written as one word.
    let is_a_run = |word: &str| matches!(word.chars().count(), WIDTH | WALLED_WIDTH);
    let could_be_in_a_row =
        |word: &str| is_number(word) || is_a_run(word) || symbol(word).is_some();
    // Most lines are no row, and nearly all of those show it in their first words.
    let mut words = Vec::new();
    for word in pieces.filter(|piece| !piece.is_empty()) {
        if !could_be_in_a_row(word) {
            return None;
        }
        words.push(word);
    }

    if words.len() <= MOST_WORDS_WITH_A_RUN {
        let run = *words.iter().max_by_key(|word| word.len())?;
        let is_alone = words.iter().all(|&word| word == run || is_number(word));
        return if is_alone { without_walls(run.chars()) } else { None };
    }
    // Each word is now a cell or a wall, but for a row number in front.
    let has_one_word_over = [WIDTH + 1, WALLED_WIDTH + 1].contains(&words.len());
    if has_one_word_over && is_number(words[0]) {
        words.remove(0);
    }
    let symbols: Vec<char> = words.into_iter().map(symbol).collect::<Option<_>>()?;
    without_walls(symbols.into_iter())
}

/// The cells of a row, which may have the same symbol at each end for its walls.
fn without_walls(symbols: impl Iterator<Item = char> + Clone) -> Option<[char; WIDTH]> {
    match symbols.clone().collect_array::<WALLED_WIDTH>() {
        Some([left, cells @ .., right]) if left == right => Some(cells),
        _ => symbols.collect_array(),
    }
}
