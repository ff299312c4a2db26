//! Compares a user's own rows with the trace, and replays the first step that differs.

mod rows;

use std::fmt::Write;

use anyhow::{Context, Result};
use itertools::Itertools;

use self::rows::{Row, Rows};
use super::answer::{self, Finding};
use super::text::{side_by_side, terminal_inks};
use super::{Page, trace};
use crate::{About, Input, Puzzle, Reach, Replay, progress};

pub fn judge<P: Puzzle>(puzzle: &mut P, file: &Input, command: &str) -> Result<Page> {
    let names = trace::header::<P>();
    let theirs = Rows::parse(&file.text, &names).with_context(|| file.name())?;
    let ours = vec![0; names.len() - 1];
    let mut check = Check { puzzle, theirs, ours, names, text: String::new() };
    if check.theirs.is_list {
        check.number_the_list()?;
    }
    let agreed = progress::during("Checking", || check.agreeing(0))?;
    let differs = agreed < check.theirs.rows.len();
    if differs {
        check.explain(agreed, &file.name(), command)?;
    } else {
        let (rows, last) = (check.row_count(), check.theirs.rows[agreed - 1].count);
        writeln!(
            check.text,
            "Right: {} agrees in {rows}, up to {}.",
            file.name(),
            P::ABOUT.count(last)
        )?;
        if Some(last) < P::ABOUT.parts[1].steps() {
            check.clear_the_simulation(last)?;
        }
    }
    Ok(Page { text: check.text, differs, ..Page::default() })
}

struct Check<'a, P> {
    puzzle: &'a mut P,
    theirs: Rows,
    /// The fields of the row of ours that was last looked up.
    ours: Vec<i128>,
    names: Vec<String>,
    text: String,
}

impl<P: Puzzle> Check<'_, P> {
    /// A bare list starts at step 0 or 1: whichever agrees for longer.
    fn number_the_list(&mut self) -> Result<()> {
        let from_zero = self.agreeing(0)?;
        let first = u64::from(from_zero < self.theirs.rows.len() && self.agreeing(1)? >= from_zero);
        self.theirs.rows.iter_mut().for_each(|row| row.count += first);
        Ok(writeln!(self.text, "The list is read as starting after {}.", P::ABOUT.count(first))?)
    }

    /// How many of their rows, from the first, equal ours for `shift` steps later.
    fn agreeing(&mut self, shift: i64) -> Result<usize> {
        for (index, &row) in self.theirs.rows.iter().enumerate() {
            let Some(count) = row.count.checked_add_signed(shift) else { return Ok(index) };
            trace::row(self.puzzle, count, &mut self.ours)
                .with_context(|| format!("there is no answer to compare line {} with", row.line))?;
            let mut fields = self.theirs.fields(row).iter().zip(&self.ours);
            if fields.any(|(theirs, ours)| theirs.is_some_and(|theirs| theirs != *ours)) {
                return Ok(index);
            }
        }
        Ok(self.theirs.rows.len())
    }

    fn explain(&mut self, agreed: usize, name: &str, command: &str) -> Result<()> {
        let About { step, steps, value, .. } = P::ABOUT;
        let (all, wrong) = (self.theirs.rows.len(), self.theirs.rows[agreed]);
        let (n, line) = (wrong.count, wrong.line);
        // One row may fit by chance, so it is judged as an answer is, below.
        let mut shifts = [1, -1].into_iter().filter(|_| all > 1);
        if let Some(shift) = shifts.find(|&shift| self.agreeing(shift).is_ok_and(|n| n == all)) {
            let (rows, right) = (self.row_count(), P::ABOUT.count(n.wrapping_add_signed(shift)));
            writeln!(
                self.text,
                "Wrong: {name} is shifted by one {step}, and otherwise agrees in {rows}."
            )?;
            return Ok(writeln!(
                self.text,
                "Line {line} has count {n}, but is the row after {right}."
            )?);
        }

        let last_right = agreed.checked_sub(1).map(|index| self.theirs.rows[index]);
        writeln!(
            self.text,
            "Wrong: {name} first differs after {}, on line {line}.",
            P::ABOUT.count(n)
        )?;
        self.tabulate(last_right, wrong)?;
        let wrong_value = self.theirs.fields(wrong)[0].filter(|&theirs| theirs != self.ours[0]);
        let since = last_right.map_or(0, |row| row.count);
        if n - since > 1 {
            self.explain_gap(since, n, wrong_value)?;
        }
        if wrong_value.is_none() {
            writeln!(
                self.text,
                "The {value} agrees there, so first see that your columns mean what --trace's do."
            )?;
        }

        if n == 0 {
            writeln!(
                self.text,
                "That is before any {step}: look at how you read the input, and how you count."
            )?;
        } else if let Some(replay) = P::REPLAY {
            let Replay { caption, stages } = replay(self.puzzle, n)?;
            write!(self.text, "\n{caption}:\n{}", side_by_side(&stages, terminal_inks(P::INKS)))?;
            if P::ANIMATION.is_some() {
                writeln!(self.text, "\nTo watch it: {command} --{steps} {n} --animate {step}.gif")?;
            }
        }
        Ok(())
    }

    /// The last row that agrees, and both sides of the first that does not.
    fn tabulate(&mut self, last_right: Option<Row>, wrong: Row) -> Result<()> {
        trace::row(self.puzzle, wrong.count, &mut self.ours)?;
        let cells = |label: &str, count: u64, fields: &[Option<i128>]| {
            let fields = fields.iter().map(|field| field.map_or("-".into(), |n| n.to_string()));
            [label.to_owned(), count.to_string()].into_iter().chain(fields).collect_vec()
        };
        let mut table = vec![[&[String::new()], &self.names[..]].concat()];
        table.extend(last_right.map(|row| cells("both", row.count, self.theirs.fields(row))));
        table.push(cells("yours", wrong.count, self.theirs.fields(wrong)));
        table.push(cells("right", wrong.count, &self.ours.iter().copied().map(Some).collect_vec()));
        for row in &table {
            for (column, cell) in row.iter().enumerate() {
                let width = table.iter().map(|row| row[column].len()).fold(0, usize::max);
                write!(self.text, "  {cell:>width$}")?;
            }
            writeln!(self.text)?;
        }
        Ok(())
    }

    /// With no rows between counts `since` and `n`, the fault is anywhere there, or in a jump.
    fn explain_gap(&mut self, since: u64, n: u64, wrong_value: Option<i128>) -> Result<()> {
        progress::search(self.puzzle, u64::MAX);
        let repeat = self.puzzle.repeat().ok();
        let finding =
            wrong_value.map(|theirs| answer::diagnose(self.puzzle, repeat.as_ref(), n, theirs));
        if let Some(Finding { fact, .. }) = &finding {
            writeln!(self.text, "{fact}")?;
        }
        if !self.clear_the_simulation(since)? {
            if let Some(Finding { meaning, .. }) = &finding {
                writeln!(self.text, "{meaning}")?;
            }
            writeln!(
                self.text,
                "Rows for the counts between {since} and {n} would narrow it down."
            )?;
        }
        Ok(())
    }

    /// Says so, if rows that agree up to count `last` have been round the cycle.
    fn clear_the_simulation(&mut self, last: u64) -> Result<bool> {
        // Finding a cycle takes a few periods, so one that the rows went round shows up by then.
        if progress::search(self.puzzle, last.saturating_mul(4).max(1000)) != Reach::All {
            return Ok(false);
        }
        let repeat = self.puzzle.repeat()?;
        let has_gone_round = last >= repeat.end_of(1);
        if has_gone_round {
            writeln!(
                self.text,
                "Your rows agree past the first period, so if a far count is wrong, look at your \
                 cycle and your jump.\n{}",
                repeat.description
            )?;
        }
        Ok(has_gone_round)
    }

    fn row_count(&self) -> String {
        match self.theirs.rows.len() {
            1 => "its 1 row".to_owned(),
            rows => format!("all {rows} rows"),
        }
    }
}
