//! Finds the towers in a log, however they are drawn.
//!
//! ```text
//! |..####.|    0011110    3 [' ', ' ', 'x', 'x', 'x', 'x', ' ']    # . . O O O O . #
//! ```

use itertools::Itertools;

use crate::WIDTH;

const LONGEST_LINE: usize = 200;
const WALLS: [char; 3] = ['|', '│', '║'];
/// What may stand between cells, as in a printed list.
const PUNCTUATION: &str = ",'\"[](){}|:";
/// A row of nothing but one of these is the floor.
const FLOORS: &str = "-=_~+*─═";
/// What people draw air with. Failing these, it is the commonest symbol, as air fills most cells.
const USUAL_AIR: &str = ".· 0_Ff";
/// With no walls, only these show that a short line is a row whose air is spaces.
const USUAL_ROCK: &str = "#@█";
const ROWS_SAMPLED: usize = 10_000;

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
    /// Whether it has so many rows with both rock and air in them.
    pub fn could_be_a_tower(&self, rows: usize) -> bool {
        self.rows.iter().filter(|row| (1..WIDTH as u32).contains(&row.count_ones())).count() >= rows
    }
}

pub fn find(log: &str) -> impl Iterator<Item = Drawing> {
    let air = air(log);
    let mut lines = (1..).zip(log.lines().map(Line::read));
    let mut is_after_floor = false;
    std::iter::from_fn(move || {
        let mut drawing = Drawing::default();
        for (number, line) in lines.by_ref() {
            if let Line::Row(cells) = line {
                if drawing.rows.is_empty() {
                    (drawing.line, drawing.floors[0]) = (number, is_after_floor);
                }
                let filled = cells.iter().positions(|&cell| Some(cell) != air);
                drawing.rows.push(filled.map(|column| 1 << column).sum());
                continue;
            }
            is_after_floor = line == Line::Floor;
            if !drawing.rows.is_empty() {
                drawing.floors[1] = is_after_floor;
                break;
            }
        }
        (!drawing.rows.is_empty()).then_some(drawing)
    })
}

/// The symbol for an empty cell.
fn air(log: &str) -> Option<char> {
    let rows = log.lines().filter_map(cells).take(ROWS_SAMPLED);
    let varied = rows.filter(|cells| !cells.iter().all_equal() || !FLOORS.contains(cells[0]));
    let counts = varied.flatten().counts();
    let (&commonest, &most) = counts.iter().max_by_key(|&(&symbol, &count)| (count, symbol))?;
    let is_common = |symbol: &char| counts.get(symbol).is_some_and(|&count| 4 * count >= most);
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
            Some(cells) if cells.iter().all_equal() && FLOORS.contains(cells[0]) => Self::Floor,
            Some(cells) => Self::Row(cells),
            None if line.matches(|c| FLOORS.contains(c)).count() >= WIDTH
                && !line.contains(char::is_alphabetic) =>
            {
                Self::Floor
            }
            None => Self::Other,
        }
    }
}

/// The symbol in each cell, if the line is a row.
fn cells(line: &str) -> Option<[char; WIDTH]> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    if let Some((_, rest)) = line.split_once(WALLS)
        && let Some((inside, _)) = rest.rsplit_once(WALLS)
        && let Some(cells) = between_walls(inside)
    {
        return Some(cells);
    }
    if line.chars().count() <= WIDTH && line.chars().all(|c| c == ' ' || USUAL_ROCK.contains(c)) {
        let is_a_row = line.len() == WIDTH || !line.trim().is_empty();
        return line.chars().pad_using(WIDTH, |_| ' ').collect_array().filter(|_| is_a_row);
    }
    let cells = in_words(line)?;
    // Otherwise any word of seven letters would do.
    let letters = cells.iter().filter(|cell| cell.is_lowercase()).unique();
    (letters.count() <= 2).then_some(cells)
}

/// Cells of equal width, any of which may be blank.
fn between_walls(inside: &str) -> Option<[char; WIDTH]> {
    let symbols = inside.chars().collect_vec();
    if symbols.is_empty() || !symbols.len().is_multiple_of(WIDTH) || inside.contains(WALLS) {
        return None;
    }
    let cells = symbols.chunks(symbols.len() / WIDTH);
    cells.map(|cell| cell.iter().copied().find(|&c| c != ' ').unwrap_or(' ')).collect_array()
}

/// A row that is one word, or a word for each cell, with or without its number beside it.
fn in_words(line: &str) -> Option<[char; WIDTH]> {
    if line.contains("' '") {
        return in_words(&line.replace("' '", "."));
    }
    let words = line.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
    let mut words = words.filter(|word| !word.is_empty());
    let is_number = |word: &str| word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
    let symbol = |word: &str| match word {
        "True" | "true" => Some('1'),
        "False" | "false" => Some('0'),
        _ => word.chars().exactly_one().ok(),
    };

    let count = words.clone().count();
    if count <= 3 {
        let longest = words.clone().max_by_key(|word| word.len())?;
        let is_alone = words.all(|word| word == longest || is_number(word));
        return without_walls(longest.chars()).filter(|_| is_alone);
    }
    if count == WIDTH + 1 || count == WIDTH + 3 {
        words.next().filter(|word| is_number(word))?;
    }
    if !words.clone().all(|word| symbol(word).is_some()) {
        return None;
    }
    without_walls(words.filter_map(symbol))
}

fn without_walls(symbols: impl Iterator<Item = char> + Clone) -> Option<[char; WIDTH]> {
    match symbols.clone().collect_array::<{ WIDTH + 2 }>() {
        Some([left, cells @ .., right]) if left == right => Some(cells),
        _ => symbols.collect_array(),
    }
}
