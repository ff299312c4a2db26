//! Compares a user's own rows with the trace, and replays the first step that differs.

mod rows;

use std::fmt::Write;

use anyhow::{Context, Result};
use itertools::Itertools;

use self::rows::{Row, Rows};
use super::diagnosis::{FEWEST_TELLING_ROWS, Finding, diagnose, recurrence_for};
use super::text::{side_by_side, terminal_inks};
use super::{Page, Verdict, trace};
use crate::{About, Input, Puzzle, Recurrence, Replay, progress};

/// A shift must explain this many more rows than no shift does, or two if it explains them all.
const TELLING_SHIFT: usize = 3;

pub fn judge<P: Puzzle>(puzzle: &mut P, file: &Input, command: &str) -> Result<Page> {
    let (name, names) = (file.name(), trace::header::<P>());
    let theirs = Rows::parse(&file.text, &names).with_context(|| name.clone())?;
    let ours = vec![0; names.len() - 1];
    let mut check = Check { puzzle, theirs, ours, names, text: String::new() };
    if let Some(line) = check.theirs.unknown_header {
        writeln!(check.text, "Line {line} is read as a header.")?;
    }
    let agreed = progress::during("Checking", || {
        if check.theirs.is_list {
            check.number_the_list()?;
        }
        anyhow::Ok(check.agreeing(0))
    })?;

    let mut page = Page::default();
    match check.theirs.rows.get(agreed).copied() {
        None => check.approve(&name)?,
        Some(row) => match trace::row(check.puzzle, row.count, &mut check.ours) {
            Ok(()) => {
                page.verdict = Verdict::Wrong(Some(row.count));
                check.explain(agreed, &name, command)?;
            }
            Err(refusal) => {
                writeln!(check.text, "{name} agrees in {}.", check.first_rows(agreed))?;
                page.refusals
                    .push(refusal.context(format!("no answer to compare line {} with", row.line)));
            }
        },
    }
    Ok(Page { text: check.text, ..page })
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
        let from_zero = self.agreeing(0);
        let first = u64::from(from_zero < self.theirs.rows.len() && self.agreeing(1) >= from_zero);
        self.theirs.rows.iter_mut().for_each(|row| row.count += first);
        Ok(writeln!(self.text, "The list is read as starting after {}.", P::ABOUT.count(first))?)
    }

    /// How many of their rows, from the first, equal ours for `shift` steps later.
    fn agreeing(&mut self, shift: i64) -> usize {
        let agrees = |row: &&Row| {
            let count = row.count.checked_add_signed(shift);
            count.is_some_and(|count| trace::row(self.puzzle, count, &mut self.ours).is_ok())
                && (self.theirs.fields(**row).iter().zip(&self.ours))
                    .all(|(theirs, ours)| theirs.is_none_or(|theirs| theirs == *ours))
        };
        self.theirs.rows.iter().take_while(agrees).count()
    }

    fn approve(&mut self, name: &str) -> Result<()> {
        let all = self.theirs.rows.len();
        let last = self.theirs.rows[all - 1].count;
        let (rows, reached) = (self.first_rows(all), P::ABOUT.count(last));
        writeln!(self.text, "Right: {name} agrees in {rows}, up to {reached}.")?;
        if Some(last) < P::ABOUT.parts[1].steps() {
            let recurrence = recurrence_for(self.puzzle, last)?;
            self.text += &clearance(recurrence.as_ref(), all).unwrap_or_default();
        }
        Ok(())
    }

    fn explain(&mut self, agreed: usize, name: &str, command: &str) -> Result<()> {
        let About { step, value, .. } = P::ABOUT;
        let (all, wrong) = (self.theirs.rows.len(), self.theirs.rows[agreed]);
        let (n, line) = (wrong.count, wrong.line);
        for shift in [1, -1] {
            let fitted = self.agreeing(shift);
            if fitted >= agreed + TELLING_SHIFT - usize::from(fitted == all) {
                let (rows, right) = (self.first_rows(fitted), n.wrapping_add_signed(shift));
                writeln!(
                    self.text,
                    "Wrong: {name} is shifted by one {step}, and otherwise agrees in {rows}."
                )?;
                let right = P::ABOUT.count(right);
                return Ok(writeln!(
                    self.text,
                    "What line {line} has for count {n} comes after {right}."
                )?);
            }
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
            self.explain_gap(agreed, since, n, wrong_value)?;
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
                writeln!(
                    self.text,
                    "\nTo watch it: {command} --{} {n} --animate {}.gif",
                    P::ABOUT.count_option(),
                    step.replace(' ', "-")
                )?;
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
    fn explain_gap(
        &mut self,
        agreed: usize,
        since: u64,
        n: u64,
        wrong_value: Option<i128>,
    ) -> Result<()> {
        let recurrence = recurrence_for(self.puzzle, n)?;
        let clearance = clearance(recurrence.as_ref(), agreed);
        if let Some(theirs) = wrong_value {
            let Finding { fact, meaning } = diagnose(self.puzzle, recurrence.as_ref(), n, theirs);
            writeln!(self.text, "{fact}")?;
            if clearance.is_none() {
                writeln!(self.text, "{meaning}")?;
            }
        }
        let advice =
            || format!("Rows for the counts between {since} and {n} would narrow it down.\n");
        self.text += &clearance.unwrap_or_else(advice);
        Ok(())
    }

    fn first_rows(&self, rows: usize) -> String {
        match self.theirs.rows.len() {
            1 if rows == 1 => "its 1 row".to_owned(),
            all if all == rows => format!("all {all} rows"),
            all => format!("the first {rows} of its {all} rows"),
        }
    }
}

/// Clears a simulation that has `agreed` in as many rows as the lead-in and a period have.
fn clearance(recurrence: Option<&Recurrence>, agreed: usize) -> Option<String> {
    let found =
        recurrence.filter(|found| agreed as u64 >= found.end_of(1).max(FEWEST_TELLING_ROWS))?;
    Some(format!(
        "Your simulation is probably right, so if a far count is wrong, look at your cycle and \
         your jump.\n{}\n",
        found.description
    ))
}
