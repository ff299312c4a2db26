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
    /// `names` are those of the trace's columns: the count, the value, and any others.
    pub fn of(table: &Table, names: &[String]) -> Self {
        let names = names.iter().map(|name| letters(name)).collect_vec();
        let first_row = table.cells(table.rows[0]);
        let filled = (1..=table.width).filter(|&column| !first_row[column].is_empty());
        let filled = filled.collect_vec();

        let mut labels = words_by_column(table, table.rows[0]);
        // An empty label is part of any name, so a bare number passes.
        let has_only_our_words =
            labels.iter().all(|label| names.iter().any(|name| name.contains(label)));
        let header = header(table);
        // A header may have no name for a leading index, so it is matched from the right.
        for (&column, heading) in filled.iter().rev().zip(header.iter().rev()) {
            if labels[column].is_empty() {
                labels[column].clone_from(heading);
            }
        }
        let column_named = |name: &String| labels.iter().position(|label| label.ends_with(name));
        let (count, value) = (column_named(&names[0]), column_named(&names[1]));
        let others = names[2..].iter().map(column_named).collect();

        // One row under a heading of its own could be anything, such as a cycle's start and length.
        let is_a_summary = table.rows.len() == 1 && !header.is_empty() && value.is_none();
        if !table.is_whole_log || !has_only_our_words || is_a_summary {
            return Self { value, others, layout: None };
        }
        let layout = match (count, value, &filled[..]) {
            (Some(_), Some(value), _) => Some(Columns { count, value }),
            (None, _, &[only]) => Some(Columns { count: None, value: only }),
            (_, _, &[first, second, ..]) if filled.len() <= names.len() => {
                Some(Columns { count: Some(first), value: second })
            }
            _ => None,
        };
        Self { value, others, layout }
    }
}

/// For each column, the letters between its number in a `row` and the number before that.
pub fn words_by_column(table: &Table, row: RowStart) -> Vec<String> {
    let mut words = vec![String::new(); 1 + table.width];
    let mut column = 1;
    for (at, token) in table.log.tokens(table.line_start(row)) {
        match token {
            Token::Word(word) => words[column] += &letters(word),
            // A list may start in the middle of its line.
            Token::Number(_) if at < row.first_number as usize => words[column].clear(),
            Token::Number(_) if column < table.width => column += 1,
            Token::Number(_) | Token::Mark(b'\n') => break,
            Token::Mark(_) => {}
        }
    }
    words
}

/// The letters of each name in the nearest line of words above the first row. There are none if
/// that line has a number, or more names than the table has columns.
fn header(table: &Table) -> Vec<String> {
    let above = &table.log.text[..table.line_start(table.rows[0])];
    let mut nearby = above.lines().rev().take(HEADER_REACH);
    let Some(line) = nearby.find(|line| line.contains(char::is_alphanumeric)) else {
        return Vec::new();
    };
    let separator = [',', ';', '\t', '|'].into_iter().find(|&mark| line.contains(mark));
    let names = line.split(separator.unwrap_or(' ')).map(letters).filter(|name| !name.is_empty());
    let names = names.take(table.width + 1).collect_vec();
    let is_a_header = names.len() <= table.width && !line.contains(char::is_numeric);
    if is_a_header { names } else { Vec::new() }
}

/// The letters alone, in lower case.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
