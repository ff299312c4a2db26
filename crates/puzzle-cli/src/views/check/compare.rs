//! Compares a log's numbers with our trace: picks the best reading, and goes through its rows.

use anyhow::{Error, Result};

use super::convention::Convention;
use super::evidence::{Merit, best_reading};
use super::reading::{BEFORE_THE_ROW, Row, Sheet};
use super::rows::{Printed, Rows};
use super::tables::scan;
use super::token::Thousands;
use super::trial::Grounds;
use crate::Question::After;
use crate::views::trace;
use crate::{Puzzle, Reach, progress};

/// The steps that agree are told apart up to here, which is far more than clears a simulation.
const MOST_STEPS_NOTED: u64 = 1 << 22;

/// What became of a log's numbers.
pub struct Comparison {
    pub merit: Merit,
    pub convention: Convention,
    /// The table's column for each of the trace's, where it has one.
    pub columns: Vec<Option<usize>>,
    /// The number of the first row's line, and its text.
    pub first_row: (usize, String),
    /// The lines that have a row that was compared.
    pub lines: usize,
    pub rows: usize,
    pub differing: usize,
    /// How many different steps agree before any difference, and the last of them.
    pub agreed: u64,
    pub last_right: Option<Printed>,
    /// The difference at the earliest step.
    pub wrong: Option<Printed>,
    /// Whether most of the steps after that one agree.
    pub does_recover: bool,
    /// Whether that step also has a row that agrees.
    pub is_contradicted: bool,
    /// Whether that row may be an answer, printed after a list.
    pub may_be_an_answer: bool,
    /// The line on which the count jumps and the value does not. Such rows cannot be compared.
    pub jump_line: Option<usize>,
    /// Why some rows could not be compared.
    pub refusal: Option<Error>,
}

impl Comparison {
    pub fn has_counts(&self) -> bool {
        let count_column = self.columns[0];
        count_column.is_some()
    }
}

/// `None` if the log has no trace of numbers.
pub fn compare<P: Puzzle>(puzzle: &mut P, log: &str) -> Result<Option<Comparison>> {
    let mut best = compare_with(puzzle, log, Thousands::Unmarked, None)?;
    if best.as_ref().is_some_and(|best| best.merit.is_unbeatable()) {
        return Ok(best);
    }
    for thousands in Thousands::seen_in(log) {
        let to_beat = best.as_ref().map(|best| best.merit);
        if let Some(better) = compare_with(puzzle, log, thousands, to_beat)? {
            best = Some(better);
        }
    }
    Ok(best)
}

/// Reads the log with one way to mark thousands. Only a reading above `to_beat` is compared.
fn compare_with<P: Puzzle>(
    puzzle: &mut P,
    log: &str,
    thousands: Thousands,
    mut to_beat: Option<Merit>,
) -> Result<Option<Comparison>> {
    let (numbers, tables) = scan(log, thousands)?;
    if tables.is_empty() {
        return Ok(None);
    }
    // Most columns are not counts, and their numbers must not start a long search.
    let reach = progress::search(puzzle, puzzle.quick_search());
    let mut truth = |steps| match reach {
        Reach::UpTo(reached) if steps > reached => None,
        _ => puzzle.answer(After(steps)).ok(),
    };
    let names = trace::header::<P>();
    let mut best = None;
    for table in tables {
        let sheet = Sheet { numbers: &numbers, table: &table };
        if let Some((reading, merit)) = best_reading(sheet, &names, &mut truth)
            && to_beat.is_none_or(|to_beat| merit > to_beat)
        {
            best = Some((table, reading, merit));
            to_beat = Some(merit);
        }
    }
    let Some((mut table, reading, merit)) = best else { return Ok(None) };
    // A missing row can be sought only where each row is a line that holds its own count.
    if let Some(count_column) = reading.count
        && count_column != BEFORE_THE_ROW
        && !table.is_list
    {
        // Their count before any step, since count + shift = steps.
        let count_at_rest = -i128::from(reading.convention.shift);
        let with_gaps = Sheet { numbers: &numbers, table: &table };
        table = with_gaps.with_gaps_filled(count_column, count_at_rest);
    }

    let sheet = Sheet { numbers: &numbers, table: &table };
    let mut rows = Rows::new(puzzle, sheet, reading);
    let comparison =
        progress::during("Checking", || Pass::over(&mut rows).conclude(&mut rows, merit));
    // A mere likeness can show up a wrong row, but it cannot vouch for a simulation.
    let is_empty_praise = merit.grounds == Grounds::Likeness && comparison.wrong.is_none();
    Ok(if is_empty_praise { None } else { Some(comparison) })
}

/// What one pass over all the rows finds.
#[derive(Default)]
struct Pass {
    rows: usize,
    lines: usize,
    /// The last row that was compared.
    latest: Option<Row>,
    /// By step, whether some row has it right.
    is_right_at: Vec<bool>,
    /// The places of the rows that differ. Some may be strays, which only the whole log can show.
    suspects: Vec<u32>,
    jump_line: Option<usize>,
    refusal: Option<Error>,
}

impl Pass {
    fn over<P: Puzzle>(rows: &mut Rows<P>) -> Self {
        let mut pass = Self::default();
        // The last step that has an answer. It is not known until a row goes past it.
        let mut last_in_reach = u64::MAX;
        // The count that the rows have jumped to, while their values leave that jump out.
        let mut jumped_to = u64::MAX;
        for place in 0..rows.sheet.len() {
            let Some((row, steps)) = rows.get(place) else { continue };
            if steps > last_in_reach || row.count > jumped_to {
                continue;
            }
            let line = rows.sheet.line(place);
            match rows.agrees(row, steps) {
                Ok(true) => pass.note_right(steps),
                Ok(false) => {
                    if pass.latest.is_some_and(|latest| rows.leaves_out_jump(latest, row)) {
                        jumped_to = row.count;
                        pass.jump_line.get_or_insert(line);
                        continue;
                    }
                    pass.suspects.push(place as u32);
                }
                Err(error) => {
                    let refusal = error.context(format!("no answer to compare line {line} with"));
                    pass.refusal.get_or_insert(refusal);
                    if let Reach::UpTo(reached) = rows.puzzle.reach(steps, |_progress| {}) {
                        last_in_reach = reached;
                    }
                    continue;
                }
            }
            let is_new_line =
                pass.latest.is_none_or(|latest| rows.sheet.line(latest.place) != line);
            if is_new_line {
                pass.lines += 1;
            }
            pass.rows += 1;
            pass.latest = Some(row);
        }
        pass
    }

    /// Leaves out the strays, and finds the earliest difference among the rest.
    fn conclude<P: Puzzle>(mut self, rows: &mut Rows<P>, merit: Merit) -> Comparison {
        let mut differing = 0;
        let mut wrong = None;
        for place in std::mem::take(&mut self.suspects) {
            let Some((row, steps)) = rows.get(place as usize) else { continue };
            let is_right_elsewhere = self.is_right(steps);
            if rows.is_stray(row, is_right_elsewhere) {
                self.rows -= 1;
                // In a list, other rows may share its line.
                if !rows.sheet.table.is_list {
                    self.lines -= 1;
                }
                continue;
            }
            differing += 1;
            if wrong.is_none_or(|(_, earliest)| steps < earliest) {
                wrong = Some((row, steps));
            }
        }

        let wrong_step = wrong.map_or(u64::MAX, |(_, steps)| steps);
        let steps_noted = self.is_right_at.len() as u64;
        let (before, after) = self.is_right_at.split_at(wrong_step.min(steps_noted) as usize);
        let count_right = |flags: &[bool]| flags.iter().filter(|&&is_right| is_right).count();
        let mut columns = vec![rows.reading.count, Some(rows.reading.value)];
        columns.extend(&rows.others);
        Comparison {
            merit,
            convention: rows.reading.convention,
            columns,
            first_row: (rows.sheet.line(0), rows.sheet.first_row()),
            lines: self.lines,
            rows: self.rows,
            differing,
            agreed: count_right(before) as u64,
            last_right: self.last_right(rows, wrong_step),
            wrong: wrong.map(|(row, steps)| rows.printed(row, steps)),
            // More than two steps must agree for each row that differs.
            does_recover: count_right(after) > 2 * differing,
            is_contradicted: self.is_right(wrong_step),
            may_be_an_answer: wrong.is_some_and(|(row, _)| rows.ends_a_list(row)),
            jump_line: self.jump_line,
            refusal: self.refusal,
        }
    }

    /// The row that agrees at the latest step before `end`.
    fn last_right<P: Puzzle>(&self, rows: &mut Rows<P>, end: u64) -> Option<Printed> {
        let mut best = None;
        // From the back, so that in a log that is in order only one row is looked up.
        for place in (0..=self.latest?.place).rev() {
            if let Some((row, steps)) = rows.get(place)
                && steps < end
                && best.is_none_or(|(_, best_steps)| steps > best_steps)
                && rows.agrees(row, steps).unwrap_or(false)
            {
                best = Some((row, steps));
            }
        }
        best.map(|(row, steps)| rows.printed(row, steps))
    }

    fn note_right(&mut self, steps: u64) {
        if steps < MOST_STEPS_NOTED {
            let index = steps as usize;
            if index >= self.is_right_at.len() {
                self.is_right_at.resize(index + 1, false);
            }
            self.is_right_at[index] = true;
        }
    }

    fn is_right(&self, steps: u64) -> bool {
        steps < self.is_right_at.len() as u64 && self.is_right_at[steps as usize]
    }
}
