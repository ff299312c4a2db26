//! Compares every row of a log's trace with ours.

use anyhow::{Error, Result};

use super::convention::Convention;
use super::evidence::{Grounds, Merit, best_reading, is_near};
use super::reading::{BEFORE_THE_ROW, Reading, Row, Sheet};
use super::tables::scan;
use super::token::Thousands;
use crate::Question::After;
use crate::views::trace;
use crate::{Puzzle, Reach, progress};

/// The steps that agree are told apart up to here, which is far more than clears a simulation.
const MOST_STEPS_NOTED: u64 = 1 << 22;
/// A count that rises by more than this has skipped some cycles.
const FAR_JUMP: u64 = 1_000_000;
/// A program prints its two answers at the end, where they look like the end of a list.
const ANSWERS: usize = 2;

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
    /// Why some rows could not be compared.
    pub refusal: Option<Error>,
}

/// A row of theirs.
pub struct Printed {
    pub steps: u64,
    pub line: usize,
    pub value: Option<i128>,
    /// The text in each of the trace's columns.
    pub cells: Vec<String>,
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

fn compare_with<P: Puzzle>(
    puzzle: &mut P,
    log: &str,
    thousands: Thousands,
    to_beat: Option<Merit>,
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
    let (names, mut best, mut to_beat) = (trace::header::<P>(), None, to_beat);
    for table in tables {
        let sheet = Sheet { numbers: &numbers, table: &table };
        if let Some((reading, merit)) = best_reading(sheet, &names, &mut truth)
            && Some(merit) > to_beat
        {
            (best, to_beat) = (Some((table, reading, merit)), Some(merit));
        }
    }
    let Some((mut table, reading, merit)) = best else { return Ok(None) };
    if let Some(count) = reading.count
        && count != BEFORE_THE_ROW
        && !table.is_list
    {
        let count_at_rest = -i128::from(reading.convention.shift);
        table = Sheet { numbers: &numbers, table: &table }.with_gaps_filled(count, count_at_rest);
    }

    let sheet = Sheet { numbers: &numbers, table: &table };
    let mut judge =
        Judge { puzzle, sheet, reading, others: Vec::new(), ours: vec![0; names.len() - 1] };
    judge.find_other_columns(&names);
    let comparison = progress::during("Checking", || judge.every_row(merit));
    // A mere likeness can show up a wrong row, but it cannot vouch for a simulation.
    let is_empty_praise = merit.grounds == Grounds::Likeness && comparison.wrong.is_none();
    Ok(if is_empty_praise { None } else { Some(comparison) })
}

struct Judge<'a, P> {
    puzzle: &'a mut P,
    sheet: Sheet<'a>,
    reading: Reading,
    /// The table's column for each of [`Puzzle::COLUMNS`], where it has one.
    others: Vec<Option<usize>>,
    /// The fields of the row of ours that was last looked up.
    ours: Vec<i128>,
}

impl<P: Puzzle> Judge<'_, P> {
    fn every_row(&mut self, merit: Merit) -> Comparison {
        let Reading { count, value, convention } = self.reading;
        let (mut is_right_at, mut suspects) = (Vec::new(), Vec::new());
        let (mut rows, mut lines, mut refusal, mut reach) = (0, 0, None, u64::MAX);
        let mut previous: Option<Row> = None;
        for place in 0..self.sheet.len() {
            let Some((row, steps)) = self.row(place) else { continue };
            if steps > reach {
                continue;
            }
            match self.agrees(row, steps) {
                Ok(true) if steps < MOST_STEPS_NOTED => {
                    is_right_at.resize(is_right_at.len().max(steps as usize + 1), false);
                    is_right_at[steps as usize] = true;
                }
                Ok(true) => {}
                Ok(false) if previous.is_some_and(|last| self.leaves_out_jump(last, row)) => break,
                Ok(false) => suspects.push(row.place as u32),
                Err(error) => {
                    let line = self.sheet.line(row.place);
                    refusal.get_or_insert(
                        error.context(format!("no answer to compare line {line} with")),
                    );
                    if let Reach::UpTo(reached) = self.puzzle.reach(steps, drop) {
                        reach = reached;
                    }
                    continue;
                }
            }
            let line = self.sheet.line(row.place);
            lines += usize::from(previous.is_none_or(|last| self.sheet.line(last.place) != line));
            (rows, previous) = (rows + 1, Some(row));
        }

        let is_right = |steps: u64| steps < is_right_at.len() as u64 && is_right_at[steps as usize];
        let (mut differing, mut wrong) = (0, None);
        for place in suspects {
            let Some((row, steps)) = self.row(place as usize) else { continue };
            if self.is_stray(row, is_right(steps)) {
                (rows, lines) = (rows - 1, lines - usize::from(!self.sheet.table.is_list));
                continue;
            }
            differing += 1;
            if wrong.is_none_or(|(_, earliest)| steps < earliest) {
                wrong = Some((row, steps));
            }
        }

        let end = wrong.map_or(u64::MAX, |(_, steps)| steps);
        Comparison {
            merit,
            convention,
            columns: [count, Some(value)].into_iter().chain(self.others.clone()).collect(),
            first_row: (self.sheet.line(0), self.sheet.first_row()),
            lines,
            rows,
            differing,
            agreed: (0..end.min(is_right_at.len() as u64)).filter(|&n| is_right(n)).count() as u64,
            last_right: self.last_right(end, previous.map_or(0, |last| last.place + 1)),
            wrong: wrong.map(|(row, steps)| self.printed(row, steps)),
            does_recover: is_right_at
                .iter()
                .skip(usize::try_from(end).unwrap_or(usize::MAX))
                .filter(|&&is_right| is_right)
                .count()
                > 2 * differing,
            is_contradicted: is_right(end),
            may_be_an_answer: wrong.is_some_and(|(row, _)| self.ends_a_list(row)),
            refusal,
        }
    }

    /// Of the first `places` rows, the one that agrees at the latest step before `end`.
    fn last_right(&mut self, end: u64, places: usize) -> Option<Printed> {
        let mut latest = None;
        // From the back, so that in a log that is in order only one row is looked up.
        for place in (0..places).rev() {
            if let Some((row, steps)) = self.row(place)
                && steps < end
                && latest.is_none_or(|(_, latest)| steps > latest)
                && self.agrees(row, steps).unwrap_or(false)
            {
                latest = Some((row, steps));
            }
        }
        latest.map(|(row, steps)| self.printed(row, steps))
    }

    fn agrees(&mut self, row: Row, steps: u64) -> Result<bool> {
        self.puzzle.answer(After(steps))?;
        if self.expect(self.reading.convention, steps) != row.value {
            return Ok(false);
        }
        Ok(self.others.iter().all(Option::is_none) || !self.other_cells(row, steps)?.1)
    }

    /// How many of a row's other cells agree and are not 0, and whether any differs.
    fn other_cells(&mut self, row: Row, steps: u64) -> Result<(usize, bool)> {
        trace::row(self.puzzle, steps, &mut self.ours)?;
        let (mut telling, mut differs) = (0, false);
        for (&column, &ours) in self.others.iter().zip(&self.ours[1..]) {
            match column.and_then(|column| self.sheet.number(row.place, column)) {
                Some(theirs) if theirs != ours => differs = true,
                Some(1..) => telling += 1,
                _ => {}
            }
        }
        Ok((telling, differs))
    }

    /// Takes up the trace's other columns, by name or else by place, if they mean what ours do.
    fn find_other_columns(&mut self, names: &[String]) {
        let (sheet, Reading { count, value, .. }) = (self.sheet, self.reading);
        self.others = names[2..].iter().map(|name| sheet.column_named(name)).collect();
        let is_in_our_order = (count, value) == (Some(1), 2) && sheet.table.width <= names.len();
        if is_in_our_order && self.others.iter().all(Option::is_none) {
            self.others = (3..=names.len()).map(Some).collect();
        }
        for other in &mut self.others {
            other.take_if(|&mut column| {
                column > sheet.table.width || sheet.is_running_total(column)
            });
        }

        // They do if they agree twice before they differ, or once in a lone row.
        let (mut telling, needed) = (0, sheet.len().min(2));
        for place in 0..sheet.len() {
            let Some((row, steps)) = self.row(place) else { continue };
            let Ok((agreeing, differs)) = self.other_cells(row, steps) else { break };
            telling += agreeing;
            if differs || telling >= needed || self.others.iter().all(Option::is_none) {
                break;
            }
        }
        if telling < needed {
            self.others.fill(None);
        }
    }

    /// Whether a row that differs is not one of the trace's, but some other line that looks alike.
    fn is_stray(&mut self, row: Row, is_right_elsewhere: bool) -> bool {
        if self.reading.count.is_none() {
            return self.ends_a_list(row) && self.is_an_answer(row);
        }
        let is_out_of_order = self.is_out_of_order(row);
        let is_worded_apart =
            self.sheet.words_before(row.place, 1) != self.sheet.words_before(0, 1);
        let [before, after] = [-1, 1].map(|away| self.count_near(row, away));
        let is_a_twin = before == Some(row.count) || after == Some(row.count);
        if is_out_of_order && is_worded_apart
            || (is_out_of_order || is_a_twin) && is_right_elsewhere
        {
            return true;
        }
        // An answer, printed with its true count, need not keep to the loop's convention.
        let is_after_a_gap = before.is_some_and(|before| row.count.abs_diff(before) > 1);
        let ours = Convention::default();
        (is_out_of_order || is_after_a_gap)
            && self.reading.convention != ours
            && self.expect(ours, row.count) == row.value
    }

    /// Whether the counts run on past a row without it, or it is one of a few that start again.
    fn is_out_of_order(&self, row: Row) -> bool {
        let counts = [-2, -1, 0, 1, 2].map(|away| self.count_near(row, away));
        if let [_, Some(before), _, Some(after), _] = counts
            && before <= after
        {
            return !(before..=after).contains(&row.count);
        }
        let is_a_run = |three: &[Option<u64>]| three[0].is_some() && three.is_sorted();
        self.sheet.len() > ANSWERS && !counts.windows(3).any(is_a_run)
    }

    /// The count of the row that is so many places `away`.
    fn count_near(&self, row: Row, away: isize) -> Option<u64> {
        Some(self.row(row.place.checked_add_signed(away)?)?.0.count)
    }

    fn ends_a_list(&self, row: Row) -> bool {
        let is_one_a_line = self.reading.count.is_none() && !self.sheet.table.is_list;
        is_one_a_line && row.place + ANSWERS >= self.sheet.len() && row.place > ANSWERS
    }

    /// Whether a value is a part's answer, or is too far out to be the next step's.
    fn is_an_answer(&mut self, row: Row) -> bool {
        let Some(theirs) = row.value else { return false };
        let convention = self.reading.convention;
        let ours = convention.steps(row.count).and_then(|steps| self.expect(convention, steps));
        if ours.is_some_and(|ours| !is_near(row.value, ours)) {
            return true;
        }
        let is_known = self.puzzle.reach(0, drop) == Reach::All;
        is_known && P::ABOUT.parts.iter().any(|&part| self.puzzle.answer(part).ok() == Some(theirs))
    }

    /// Whether the count has jumped but the value has not, as when what was skipped is added last.
    fn leaves_out_jump(&mut self, last: Row, row: Row) -> bool {
        let convention = self.reading.convention;
        let mut is_near_to = |row_of_ours: Row| {
            let ours = convention.steps(row_of_ours.count).and_then(|n| self.expect(convention, n));
            ours.is_some_and(|ours| is_near(row.value, ours))
        };
        row.count.saturating_sub(last.count) > FAR_JUMP && is_near_to(last) && !is_near_to(row)
    }

    fn expect(&mut self, convention: Convention, steps: u64) -> Option<i128> {
        convention.expect(steps, &mut |steps| self.puzzle.answer(After(steps)).ok())
    }

    /// The row at a place in the table, and the steps that it is for.
    fn row(&self, place: usize) -> Option<(Row, u64)> {
        let row = self.sheet.row(place, self.reading.count, self.reading.value)?;
        Some((row, self.reading.convention.steps(row.count)?))
    }

    fn printed(&self, row: Row, steps: u64) -> Printed {
        let mut cells = vec![steps.to_string()];
        for column in [Some(self.reading.value)].iter().chain(&self.others) {
            let text = column.map_or("", |column| self.sheet.text(row.place, column));
            cells.push(if text.is_empty() { "-".to_owned() } else { format!("{text:.40}") });
        }
        Printed { steps, line: self.sheet.line(row.place), value: row.value, cells }
    }
}
