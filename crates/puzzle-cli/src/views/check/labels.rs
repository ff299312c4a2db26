//! What a log calls the columns of a table. This matters where the numbers alone cannot tell.

use itertools::Itertools;

use super::reading::Columns;
use super::tables::{RowStart, Table};
use super::token::Token;

/// How far back to look for a header, in lines.
const HEADER_REACH: usize = 3;

/// What a table's words and layout say of its columns.
pub struct Labels {
    /// The column that is named as the trace's value is.
    pub value: Option<usize>,
    /// The same for each of the trace's other columns.
    pub others: Vec<Option<usize>>,
    /// The columns of the count and the value, if the log is nothing but rows like the trace's.
    pub layout: Option<Columns>,
}

impl Labels {
    /// `our_names` are those of the trace's columns: the count, the value, and any others.
    pub fn of(table: &Table, our_names: &[String]) -> Self {
        let our_names = our_names.iter().map(|name| letters(name)).collect_vec();
        let own_labels = labels_by_column(table, table.rows[0]);
        let header = header(table);
        let labels = with_header(table, own_labels.clone(), &header);
        // A name may have other words before it, as in `tower height`.
        let column_named = |name: &String| labels.iter().position(|label| label.ends_with(name));
        let count = column_named(&our_names[0]);
        let value = column_named(&our_names[1]);
        let others = our_names[2..].iter().map(column_named).collect();

        // A word may be short for one of our names, as `h` is.
        let is_our_word = |label: &String| our_names.iter().any(|name| name.contains(label));
        let is_nothing_but_rows = table.is_whole_log && own_labels.iter().all(is_our_word);
        let has_other_header = !header.is_empty() && value.is_none();
        let mut layout = None;
        if is_nothing_but_rows && !is_a_lone_row_of_doubtful_meaning(table, has_other_header) {
            layout = count_and_value(table, count, value, our_names.len());
        }
        Self { value, others, layout }
    }
}

/// One row in square brackets is a short list. One under a header that does not name the value
/// could be anything, such as a cycle's start and length.
fn is_a_lone_row_of_doubtful_meaning(table: &Table, has_other_header: bool) -> bool {
    let is_a_list = table.log.text.trim_start().starts_with('[');
    table.rows.len() == 1 && (is_a_list || has_other_header)
}

/// The columns of the count and the value: those that are named so, or else those where a trace of
/// `our_width` has them.
fn count_and_value(
    table: &Table,
    named_count: Option<usize>,
    named_value: Option<usize>,
    our_width: usize,
) -> Option<Columns> {
    if let (Some(count), Some(value)) = (named_count, named_value) {
        return Some(Columns { count: Some(count), value });
    }
    let filled = filled_columns(table);
    match filled[..] {
        // A lone column is a list of values, unless it is labelled as the count.
        [only] if named_count.is_none() => Some(Columns { count: None, value: only }),
        [count, value, ..] if filled.len() <= our_width => {
            Some(Columns { count: Some(count), value })
        }
        _ => None,
    }
}

/// The `labels`, with a name from the header for each column that has none of its own.
fn with_header(table: &Table, mut labels: Vec<String>, header: &[String]) -> Vec<String> {
    // A header may have no name for a leading index, so it is matched from the right.
    let columns_from_right = filled_columns(table).into_iter().rev();
    let names_from_right = header.iter().rev();
    for (column, name) in columns_from_right.zip(names_from_right) {
        if labels[column].is_empty() {
            labels[column].clone_from(name);
        }
    }
    labels
}

/// The columns that have a number in the first row.
fn filled_columns(table: &Table) -> Vec<usize> {
    let cells = table.cells(table.rows[0]);
    (1..=table.width).filter(|&column| !cells[column].is_empty()).collect()
}

/// For each column, from 1, the letters between its number in a `row` and the number before that.
pub fn labels_by_column(table: &Table, row: RowStart) -> Vec<String> {
    let mut labels = vec![String::new(); 1 + table.width];
    let mut column = 1;
    for (at, token) in table.log.tokens(table.line_start(row.first_number)) {
        // A list may start in the middle of its line, after other numbers and their labels.
        let is_before_the_row = at < row.first_number as usize;
        match token {
            Token::Word(word) => labels[column] += &letters(word),
            Token::Number(_) if is_before_the_row => labels[column].clear(),
            Token::Number(_) => column += 1,
            Token::Mark(b'\n') => break,
            Token::Mark(_) => {}
        }
        if column > table.width {
            break;
        }
    }
    labels
}

/// The letters of each name in the nearest line of words above the first row. There are none if
/// that line has a number, or more names than the table has columns.
fn header(table: &Table) -> Vec<String> {
    let above = &table.log.text[..table.line_start(table.rows[0].first_number)];
    let mut nearby = above.lines().rev().take(HEADER_REACH);
    let Some(line) = nearby.find(|line| line.contains(char::is_alphanumeric)) else {
        return Vec::new();
    };
    if line.contains(char::is_numeric) {
        return Vec::new();
    }
    // One name too many is enough to reject a line, which may be very long.
    let names = names_in(line).take(table.width + 1).collect_vec();
    if names.len() <= table.width { names } else { Vec::new() }
}

/// The letters of each cell of a `line` that has any. With no other separator, spaces are one.
fn names_in(line: &str) -> impl Iterator<Item = String> {
    let separator = [',', ';', '\t', '|'].into_iter().find(|&mark| line.contains(mark));
    line.split(separator.unwrap_or(' ')).map(letters).filter(|name| !name.is_empty())
}

/// The letters alone, in lower case.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
