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
        let own_labels = labels_by_column(table, table.rows[0]);
        let header = header(table);
        let labels = with_headings(table, &own_labels, &header);
        // A name may have other words before it, as in `tower height`.
        let column_named = |name: &String| labels.iter().position(|label| label.ends_with(name));
        let count = column_named(&names[0]);
        let value = column_named(&names[1]);
        let others = names[2..].iter().map(column_named).collect();

        // A label may be short for a name, as `h` is, or be empty.
        let is_ours = |label: &String| names.iter().any(|name| name.contains(label));
        // One row under a heading of its own could be anything, such as a cycle's start and length.
        let is_a_summary = table.rows.len() == 1 && !header.is_empty() && value.is_none();
        let is_a_short_list = table.rows.len() == 1 && table.log.text.trim_start().starts_with('[');
        let is_like_our_trace = table.is_whole_log
            && own_labels.iter().all(is_ours)
            && !is_a_summary
            && !is_a_short_list;
        let layout =
            if is_like_our_trace { layout(table, count, value, names.len()) } else { None };
        Self { value, others, layout }
    }
}

/// The columns of the count and the value: those that are named so, or else those where a trace of
/// `our_width` has them.
fn layout(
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
        [only] if named_count.is_none() => Some(Columns { count: None, value: only }),
        [count, value, ..] if filled.len() <= our_width => {
            Some(Columns { count: Some(count), value })
        }
        _ => None,
    }
}

/// The `labels`, with a name from the `header` for each column that has none of its own.
fn with_headings(table: &Table, labels: &[String], header: &[String]) -> Vec<String> {
    let mut labels = labels.to_vec();
    // A header may have no name for a leading index, so it is matched from the right.
    for (&column, heading) in filled_columns(table).iter().rev().zip(header.iter().rev()) {
        if labels[column].is_empty() {
            labels[column].clone_from(heading);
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
