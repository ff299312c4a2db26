//! Reads what a user's program printed: rows like the trace's, or a bare list of values.

use anyhow::{Error, Result, anyhow, ensure};
use itertools::Itertools;

use crate::input::lines;
use crate::number;

const MAX_ROWS: usize = 4_000_000;
/// What programs print for a number that has gone wrong.
const NOT_NAMES: [&str; 7] = ["nan", "inf", "infinity", "none", "null", "nil", "undefined"];

pub struct Rows {
    /// Whether the file had values only. Their counts then start at 0 until the caller knows better.
    pub is_list: bool,
    /// The line of a header with none of the trace's names, which might be something else.
    pub unknown_header: Option<usize>,
    /// By rising count.
    pub rows: Vec<Row>,
    /// For each row of the file, the trace's fields after the count, where it has them.
    fields: Vec<Option<i128>>,
    width: usize,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub count: u64,
    pub line: usize,
    first_field: usize,
}

/// A line that is not blank, split into cells.
struct Line<'a> {
    number: usize,
    text: &'a str,
    cells: Vec<&'a str>,
}

impl Rows {
    /// `names` are those of the trace's columns.
    pub fn parse(text: &str, names: &[String]) -> Result<Self> {
        let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let is_bracketed = inside.is_some_and(|inside| !inside.contains(['[', ']']));
        let lines =
            lines(text).zip(1..).map(|(text, number)| Line::new(number, text, is_bracketed));
        let mut lines = lines.filter(|line| !line.cells.is_empty()).peekable();
        let header = lines.next_if(|line| !is_bracketed && line.is_header());
        let first = lines.next().ok_or_else(|| {
            let line = header.as_ref().map_or(1, |header| header.number + 1);
            anyhow!("line {line}, column 1: found no rows, expected `{}`", names[..2].join(","))
        })?;
        if let Some(header) = header.as_ref().filter(|line| line.cells.len() != first.cells.len()) {
            return Err(header.error(header.text.trim(), "numbers, or one name for each column"));
        }

        let is_one_line = header.is_none() && lines.peek().is_none();
        let flows = is_bracketed || is_one_line && first.cells.len() > names.len();
        let is_list = flows || first.cells.len() == 1;
        let is_unknown =
            |line: &&Line| line.cells.iter().all(|cell| column_named(cell, names).is_none());
        let unknown_header = header.as_ref().filter(is_unknown).map(|line| line.number);
        let mut rows = Self {
            is_list,
            unknown_header,
            rows: Vec::new(),
            fields: Vec::new(),
            width: names.len() - 1,
        };
        let columns = columns(header.as_ref(), names)?;
        for line in [first].into_iter().chain(lines) {
            match line.cells[..] {
                [_, extra, ..] if is_list && !flows => {
                    return Err(line.error(extra, "one value a line, like the first"));
                }
                _ if is_list => {
                    line.cells.iter().try_for_each(|cell| rows.push_value(&line, cell))?;
                }
                _ => rows.push_row(&line, &columns)?,
            }
        }
        rows.rows.sort_by_key(|row| row.count);
        Ok(rows)
    }

    pub fn fields(&self, row: Row) -> &[Option<i128>] {
        &self.fields[row.first_field..][..self.width]
    }

    fn push_value(&mut self, line: &Line, cell: &str) -> Result<()> {
        let value = line.whole(cell)?;
        self.push(self.rows.len() as u64, line)?[0] = Some(value);
        Ok(())
    }

    fn push_row(&mut self, line: &Line, columns: &[usize]) -> Result<()> {
        if let Some(extra) = line.cells.get(columns.len()) {
            return Err(line.error(extra, &format!("at most {} columns", columns.len())));
        }
        let cells = || columns.iter().zip(&line.cells);
        let cell = |wanted| cells().find(|&(&column, _)| column == wanted).map(|(_, &cell)| cell);
        let (Some(count), Some(_)) = (cell(0), cell(1)) else {
            return Err(line.error(line.text.trim(), "a count and a value"));
        };
        let steps = line.whole(count)?.try_into();
        let fields =
            self.push(steps.map_err(|_| line.error(count, "a count from 0 to 2^64 - 1"))?, line)?;
        for (column, cell) in cells().filter(|&(&column, _)| column > 0) {
            fields[column - 1] = Some(line.whole(cell)?);
        }
        Ok(())
    }

    /// Adds a row, and returns its empty fields.
    fn push(&mut self, count: u64, line: &Line) -> Result<&mut [Option<i128>]> {
        let (line, first_field) = (line.number, self.fields.len());
        ensure!(self.rows.len() < MAX_ROWS, "line {line}: over the limit of {MAX_ROWS} rows");
        self.rows.push(Row { count, line, first_field });
        self.fields.resize(first_field + self.width, None);
        Ok(&mut self.fields[first_field..])
    }
}

/// Which of the trace's columns each of the file's is: the one of its name, or else of its place.
fn columns(header: Option<&Line>, names: &[String]) -> Result<Vec<usize>> {
    let Some(header) = header else { return Ok((0..names.len()).collect()) };
    let mut columns = Vec::new();
    for (place, cell) in header.cells.iter().enumerate() {
        let named = column_named(cell, names);
        let column = named.unwrap_or(place);
        if column >= names.len() || columns.contains(&column) {
            return Err(header.error(cell, &format!("each of {} at most once", names.join(", "))));
        }
        if header.cells.len() == 1 && named.is_some_and(|column| column != 1) {
            return Err(header.error(cell, &format!("a column of each {}", names[1])));
        }
        columns.push(column);
    }
    Ok(columns)
}

fn column_named(cell: &str, names: &[String]) -> Option<usize> {
    names.iter().position(|name| name.eq_ignore_ascii_case(cell))
}

impl<'a> Line<'a> {
    /// Splits at semicolons, or else tabs, or else commas, or else spaces. So with the first two,
    /// or inside quotes, a comma can mark thousands.
    fn new(number: usize, text: &'a str, is_bracketed: bool) -> Self {
        let mut inside = text.trim();
        if is_bracketed {
            inside = inside.trim_start_matches('[').trim_end_matches(']');
        }
        let separator = [';', '\t', ','].into_iter().find(|&mark| inside.contains(mark));
        let mut is_quoted = false;
        let cells = inside.split(|c: char| {
            is_quoted ^= c == '"';
            !is_quoted && separator.map_or(c.is_whitespace(), |mark| c == mark)
        });
        let is_padding = |c: char| c.is_whitespace() || c == '"' || c == ',';
        let cells = cells.map(|cell| cell.trim_matches(is_padding));
        let is_gap = |cell: &&str| cell.is_empty() && matches!(separator, None | Some('\t'));
        let mut cells = cells.filter(|cell| !is_gap(cell)).take(MAX_ROWS + 1).collect_vec();
        // A line that was cut short keeps its empty cells, so that it is refused.
        while cells.len() <= MAX_ROWS && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Self { number, text, cells }
    }

    fn is_header(&self) -> bool {
        self.cells.iter().all(|cell| {
            cell.starts_with(|c: char| c.is_alphabetic() || c == '#')
                && !NOT_NAMES.iter().any(|word| word.eq_ignore_ascii_case(cell))
        })
    }

    fn whole(&self, cell: &str) -> Result<i128> {
        number::whole(cell).ok_or_else(|| self.error(cell, "a whole number"))
    }

    /// `part` must be a slice of this line.
    fn error(&self, part: &str, expected: &str) -> Error {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let (line, column) = (self.number, self.text[..offset].chars().count() + 1);
        let found = String::from_iter(part.chars().take(20));
        anyhow!("line {line}, column {column}: found {found:?}, expected {expected}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows in one spelling, or the error.
    fn read(text: &str) -> String {
        let names = ["rocks", "height", "shape", "jet"].map(String::from);
        Rows::parse(text, &names).map_or_else(
            |error| error.to_string(),
            |rows| {
                let field = |field: &Option<i128>| field.map_or("_".into(), |n| n.to_string());
                let count =
                    |row: Row| if rows.is_list { "?".into() } else { row.count.to_string() };
                let row =
                    |&row: &Row| count(row) + ":" + &rows.fields(row).iter().map(field).join(",");
                rows.rows.iter().map(row).join(" ")
            },
        )
    }

    #[test]
    fn rows_as_people_write_them() {
        for text in [
            "2,4\n1000,-1520",
            "rocks,height\r\n\r\n2,4\r\n,\r\n1000,-1520,\r\n",
            "n;h\r2;4\r1,000;-1,520\r",
            "\"Height\",\"Rocks\"\n\"-1,520\",\"1e3\"\n4,2",
            "2\t\t4.0\n10^3,\t-1520",
            "  #n   value\n   2       4\n1000   -1520",
        ] {
            assert_eq!(read(text), "2:4,_,_ 1000:-1520,_,_", "{text:?}");
        }
        assert_eq!(read("1, 1, 1, 4\n9 17"), "1:1,1,4 9:17,_,_");
        assert_eq!(read("rocks,height,jet\n1,1,4"), "1:1,_,4");
    }

    #[test]
    fn lists_as_programs_print_them() {
        for text in
            ["0\n1\n4\n6\n7", "height\n0\n1\n4\n6\n7\n", "0 1 4 6 7", "[0, 1,\n 4, 6, 7,\n]\n"]
        {
            assert_eq!(read(text), "?:0,_,_ ?:1,_,_ ?:4,_,_ ?:6,_,_ ?:7,_,_", "{text:?}");
        }
    }

    #[test]
    fn anything_else_is_an_error_with_its_place() {
        for (text, start) in [
            ("", "line 1, column 1: found no rows"),
            ("[]", "line 1, column 1: found no rows"),
            ("1,1\n2,é\x1b", r#"line 2, column 3: found "é\u{1b}", expected a whole number"#),
            ("1,one\n2,4", r#"line 1, column 3: found "one""#),
            ("NaN\n1", r#"line 1, column 1: found "NaN""#),
            ("1,,1", r#"line 1, column 3: found """#),
            ("1;1.000", r#"line 1, column 3: found "1.000""#),
            ("-1,0", r#"line 1, column 1: found "-1", expected a count"#),
            ("1,1\n4", r#"line 2, column 1: found "4", expected a count and a value"#),
            ("1\n2,4", r#"line 2, column 3: found "4", expected one value a line"#),
            ("1,1\n2,4,2,8,0", r#"line 2, column 9: found "0", expected at most 4 columns"#),
            ("thread main panicked\n0,0", r#"line 1, column 1: found "thread main panicked""#),
            ("rocks\n0\n1", r#"line 1, column 1: found "rocks", expected a column of each height"#),
            ("rocks,rocks\n0,0", r#"line 1, column 7: found "rocks", expected each of"#),
            ("[0, 0]\n[1, 1]", r#"line 1, column 1: found "[0""#),
        ] {
            assert!(read(text).starts_with(start), "{text:?} gave {}", read(text));
        }
        assert!(read(&"1 ".repeat(MAX_ROWS + 1)).ends_with("over the limit of 4000000 rows"));
    }

    #[test]
    fn arbitrary_text_is_read_or_refused_in_one_line() {
        let mut rng = fastrand::Rng::with_seed(4);
        let alphabet = Vec::from_iter("0112,,;\t \"\n\n\r[]-e^.é\0x".chars());
        for length in (0..12).cycle().take(20_000) {
            let text: String = (0..length).filter_map(|_| rng.choice(&alphabet)).collect();
            let result = read(&text);
            assert!(!result.is_empty() && !result.contains(char::is_control), "{text:?}");
        }
    }
}
