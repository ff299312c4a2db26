//! What a log comes to, in words.

use std::fmt::Write;

use anyhow::{Result, anyhow};

use super::compare::{Comparison, Difference, Printed};
use super::findings::{Fault, Findings};
use super::tables::BEFORE_THE_ROW;
use crate::Question::After;
use crate::views::diagnosis::{causes, recurrence_for, steps_to_trust, what_to_print};
use crate::views::text::{counted, side_by_side, terminal_inks};
use crate::views::{Page, Verdict, trace};
use crate::{About, PictureCheck, PictureVerdict, Puzzle, Recurrence, Replay, printable};

const PROBABLY_RIGHT: &str = "Your simulation is probably right, so if your answer is wrong, look at your \
                       cycle and your jump.";
const TOO_FEW_STEPS_TO_TELL: &str =
    "Your simulation is right so far, but that is too little to clear it.";

pub fn write<P: Puzzle>(
    puzzle: &mut P,
    mut findings: Findings,
    name: &str,
    command: &str,
) -> Result<Page> {
    // An error cannot be cloned, so it is taken out before the writer borrows the findings.
    let refusal = findings.numbers.as_mut().and_then(|numbers| numbers.refusal.take());
    let mut writer = Writer { puzzle, findings: &findings, name, command, text: String::new() };
    writer.describe_reading()?;
    let mut page = Page::default();
    if let Some(Fault { steps, .. }) = findings.first_fault() {
        writer.blame(steps)?;
        page.verdict = Verdict::Wrong(Some(steps));
    } else if let Some(refusal) = refusal {
        let rows = findings.numbers.as_ref().map_or(0, |numbers| numbers.row_count);
        writeln!(
            writer.text,
            "{name} agrees in {}, and the rest are out of reach.",
            counted(rows, "row")
        )?;
        page.refusals.push(refusal);
    } else if findings.is_right() {
        writer.approve()?;
    } else {
        let advice = what_to_print::<P>();
        page.refusals.push(anyhow!("{name}: found no trace to check. Print {advice}"));
    }
    Ok(Page { text: writer.text, ..page })
}

struct Writer<'a, P> {
    puzzle: &'a mut P,
    findings: &'a Findings,
    name: &'a str,
    command: &'a str,
    text: String,
}

impl<P: Puzzle> Writer<'_, P> {
    /// Says how the log was read, and what was left out.
    fn describe_reading(&mut self) -> Result<()> {
        let mut passed_over = self.findings.lines;
        if let Some(numbers) = &self.findings.numbers {
            let mut roles = Vec::new();
            for (role, column) in trace::header::<P>().iter().zip(&numbers.columns) {
                match column {
                    Some(BEFORE_THE_ROW) => roles.push(format!("the number before it as {role}")),
                    Some(column) => roles.push(format!("number {column} as {role}")),
                    None => {}
                }
            }
            let rows = counted(numbers.row_count, "row");
            let (line, sample) = &numbers.first_row;
            let sample = printable(sample);
            let roles = roles.join(", ");
            writeln!(self.text, "Read {rows} like line {line}, `{sample}`: {roles}.")?;
            if let Some(line) = numbers.jump_line {
                let value = P::ABOUT.value;
                writeln!(
                    self.text,
                    "On line {line} the count jumps but the {value} does not, so those rows are \
                     not checked."
                )?;
            }
            passed_over = passed_over.saturating_sub(numbers.lines);
        }
        if let Some(PictureCheck { reading, lines, verdict }) = &self.findings.pictures {
            writeln!(self.text, "Read {reading}.")?;
            if let PictureVerdict::Unplaced { line, advice } = verdict {
                writeln!(self.text, "The picture on line {line} cannot be placed. {advice}")?;
            }
            passed_over = passed_over.saturating_sub(*lines);
        }
        Ok(writeln!(self.text, "Passed over {}.", counted(passed_over, "line"))?)
    }

    /// Says that the log is right, and what to do next.
    fn approve(&mut self) -> Result<()> {
        let mut furthest_step = 0;
        let mut evidence = Vec::new();
        if let Some(numbers) = &self.findings.numbers {
            furthest_step = numbers.last_right.as_ref().map_or(0, |row| row.steps);
            evidence.push(counted(numbers.row_count, "row"));
        }
        if let Some(steps) = self.findings.pictures_agree_up_to() {
            furthest_step = furthest_step.max(steps);
            evidence.push("every picture".to_owned());
        }
        let (name, evidence) = (self.name, evidence.join(" and "));
        let reached = P::ABOUT.count(furthest_step);
        writeln!(self.text, "Right: {name} agrees in {evidence}, up to {reached}.")?;
        if let Some(numbers) = &self.findings.numbers {
            self.describe_convention(numbers);
        }
        let recurrence = recurrence_for(self.puzzle, furthest_step)?;
        self.advise(self.findings.right_step_count(), recurrence.as_ref())
    }

    /// Says whether so many right steps are enough to trust the simulation, and what to run next.
    fn advise(&mut self, right_step_count: u64, recurrence: Option<&Recurrence>) -> Result<()> {
        let About { step, steps, .. } = P::ABOUT;
        let (assessment, action) = match recurrence.map(steps_to_trust) {
            Some(enough) if right_step_count >= enough => (PROBABLY_RIGHT, "Next, see".to_owned()),
            Some(enough) => {
                (TOO_FEW_STEPS_TO_TELL, format!("Next, print every {step} up to {enough}, or see"))
            }
            None => (TOO_FEW_STEPS_TO_TELL, format!("Next, print more {steps}, or see")),
        };
        writeln!(self.text, "{assessment}")?;
        if let Some(recurrence) = recurrence {
            writeln!(self.text, "{}", recurrence.description)?;
        }
        writeln!(self.text, "{action} what leads to your answer:")?;
        Ok(writeln!(self.text, "  {} --answer YOURS", self.command)?)
    }

    /// Explains the first difference, which is after `steps`, and replays that step.
    fn blame(&mut self, steps: u64) -> Result<()> {
        let findings = self.findings;
        write!(self.text, "Wrong: {} first differs after {}, ", self.name, P::ABOUT.count(steps))?;
        let picture_verdict = findings.pictures.as_ref().map(|check| &check.verdict);
        if let Some(PictureVerdict::Differs { line, fault, pictures, .. }) = picture_verdict
            && findings.fault_in_pictures().is_some_and(|fault| fault.steps == steps)
        {
            writeln!(self.text, "in the picture on line {line}.")?;
            write!(self.text, "{fault}\n{}", side_by_side(pictures, terminal_inks(P::INKS)))?;
        } else if let Some(numbers) = &findings.numbers
            && let Some(difference) = &numbers.difference
        {
            self.blame_row(numbers, difference)?;
        }
        self.replay(steps)
    }

    /// Shows the step that ends at count `steps`, and how to watch it, as far as the day can.
    fn replay(&mut self, steps: u64) -> Result<()> {
        let Some(replay) = P::REPLAY else { return Ok(()) };
        // No step ends at count 0, so the first is replayed for it.
        let replayed_step = steps.max(1);
        let Replay { caption, stages } = replay(self.puzzle, replayed_step)?;
        write!(self.text, "\n{caption}:\n{}", side_by_side(&stages, terminal_inks(P::INKS)))?;
        if P::ANIMATION.is_some() {
            let option = P::ABOUT.count_option();
            let file = P::ABOUT.step.replace(' ', "-");
            let command = self.command;
            writeln!(
                self.text,
                "\nTo watch it: {command} --{option} {replayed_step} --animate {file}.gif"
            )?;
        }
        Ok(())
    }

    fn blame_row(&mut self, numbers: &Comparison, difference: &Difference) -> Result<()> {
        let Difference { row: wrong, wrong_row_count, .. } = difference;
        let rows = counted(numbers.row_count, "row");
        let verb = if *wrong_row_count == 1 { "differs" } else { "differ" };
        writeln!(self.text, "on line {}. {wrong_row_count} of its {rows} {verb}.", wrong.line)?;

        // Our value, and then the other columns. The count is not among them.
        let mut ours = vec![0; 1 + P::COLUMNS.len()];
        trace::row(self.puzzle, wrong.steps, &mut ours)?;
        if let Some(in_their_convention) = difference.our_value {
            ours[0] = in_their_convention;
        }
        self.tabulate(numbers.last_right.as_ref(), wrong, &ours)?;
        self.describe_convention(numbers);
        for hint in self.hints(numbers, difference) {
            writeln!(self.text, "{hint}")?;
        }
        self.explain_gap(numbers, difference)
    }

    /// Where to look for the fault behind a `difference`.
    fn hints(&self, numbers: &Comparison, difference: &Difference) -> Vec<String> {
        let wrong = &difference.row;
        let About { step, value, .. } = P::ABOUT;
        let mut hints = Vec::new();
        if wrong.value == difference.our_value {
            hints.push(format!(
                "The {value} agrees there, so first see that your columns mean what --trace's do."
            ));
        } else if self.findings.pictures_agree_up_to().is_some_and(|steps| steps >= wrong.steps) {
            hints.push(format!("Your pictures agree, so look at how you work out the {value}."));
        } else if !numbers.has_enough_right_values() && numbers.right_step_count == 0 {
            hints.push(format!(
                "No row before it agrees, so first see that these numbers are the {value}."
            ));
        } else if difference.does_recover {
            hints.push(format!(
                "Most later rows agree again, so look at how you work out the {value}."
            ));
        }
        if difference.is_contradicted {
            hints.push(
                "Another row has that count right. Does a second run start from the first one's \
                 state,\nor from another input?"
                    .to_owned(),
            );
        }
        if difference.may_be_an_answer {
            hints
                .push(format!("If that is your answer, and not a {step}, your simulation agrees."));
        }
        if wrong.steps == 0 {
            hints.push(format!(
                "That is before any {step}, so look at how you read the input and work out the \
                 {value}."
            ));
        }
        hints
    }

    /// The last row that agrees, and both sides of the first that does not.
    fn tabulate(
        &mut self,
        last_right: Option<&Printed>,
        wrong: &Printed,
        ours: &[i128],
    ) -> Result<()> {
        let mut table = vec![("", trace::header::<P>())];
        if let Some(row) = last_right {
            table.push(("both", row.cells.clone()));
        }
        table.push(("yours", wrong.cells.clone()));
        let mut our_cells = vec![wrong.steps.to_string()];
        our_cells.extend(ours.iter().map(i128::to_string));
        table.push(("right", our_cells));
        for (label, cells) in &table {
            write!(self.text, "  {label:>5}")?;
            for (column, cell) in cells.iter().enumerate() {
                let width = table.iter().map(|(_, row)| row[column].len()).max().unwrap_or(0);
                write!(self.text, "  {cell:>width$}")?;
            }
            writeln!(self.text)?;
        }
        Ok(())
    }

    /// If the log has no rows just before the wrong one, the fault may be in any step between, or
    /// in a jump. Says what could give the wrong value, and where to look next.
    fn explain_gap(&mut self, numbers: &Comparison, difference: &Difference) -> Result<()> {
        let right_step = numbers.last_right.as_ref().map_or(0, |row| row.steps);
        let wrong_step = difference.row.steps;
        if wrong_step - right_step <= 1 {
            return Ok(());
        }
        let recurrence = recurrence_for(self.puzzle, wrong_step)?;
        // It can be diagnosed as a wrong answer if the value itself differs, and is printed as
        // ours.
        if let Some(theirs) = difference.row.value
            && Some(theirs) != difference.our_value
            && numbers.reading.convention.has_our_values()
        {
            for cause in causes(self.puzzle, recurrence.as_ref(), After(wrong_step), theirs)? {
                writeln!(self.text, "{cause}")?;
            }
        }
        let advice = match recurrence {
            Some(found) if numbers.right_step_count >= steps_to_trust(&found) => format!(
                "Your simulation is probably right, so look at your cycle and your jump.\n{}",
                found.description
            ),
            _ => format!(
                "Rows for the counts between {right_step} and {wrong_step} would narrow it down."
            ),
        };
        Ok(writeln!(self.text, "{advice}")?)
    }

    fn describe_convention(&mut self, numbers: &Comparison) {
        let (convention, has_counts) = (numbers.reading.convention, !numbers.reading.is_a_list());
        self.text += &convention.describe(&P::ABOUT, has_counts);
        // A list may start at any step, so only a count can have an unusual shift.
        let is_unusual = !convention.has_our_values() || (has_counts && convention.shift != 0);
        if is_unusual && numbers.right_step_count == 0 && numbers.difference.is_some() {
            self.text +=
                "(That reading is a guess, since no row before the wrong one confirms it.)\n";
        } else if numbers.is_offset_unconfirmed {
            self.text += "That is a convention, unless it is a slip from before the first row: \
                          print from the start to see.\n";
        } else if is_unusual {
            self.text += "That is a convention, and no fault of the simulation.\n";
        }
    }
}
