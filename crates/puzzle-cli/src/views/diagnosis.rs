//! The mistakes that lead to a wrong number. One is named only if it gives that very number.
//!
//! A program has two halves: it simulates until it sees a cycle, and then it jumps. Most mistakes
//! in the second half can be made again here, from the true values. One in the simulation cannot,
//! unless the day knows it as a [`Slip`](crate::Slip), and is left to `--check`.

use anyhow::Result;
use cycle_core::{Cycle, Detector};
use rustc_hash::FxHashMap;

use super::trace;
use crate::Question::{self, After};
use crate::{About, Drift, Puzzle, Recurrence, known_recurrence, progress};

/// Fewer steps than this say little about a simulation, however short its cycle.
const FEWEST_TELLING_STEPS: u64 = 100;
/// A jump may be out by the lead-in and two periods, but no further than this is searched.
const WIDEST_SEARCH: u64 = 1 << 17;
/// A count may be out by this much through a slip in a loop's bounds, whatever the cycle.
const LOOP_BOUND_ERROR: u64 = 2;
/// A wrong simulation's error grows with the count, so it is seldom under one part in this many.
const LEAST_ERROR_ONE_IN: u64 = 1_000_000;
/// After this many steps, that error is sure to be more than 1.
const LONG_RUN: u64 = 1_000_000;
/// After this many laps, a jump that gives the very same number does not do so by chance.
const TELLING_LAPS: u64 = 1_000_000;
/// A target with its zeros miscounted is looked for from this power of ten up.
const FEWEST_ZEROS: u32 = 6;
/// Finding a cycle takes a few periods, so the search goes on to this many times the count.
const SEARCH_FACTOR: u64 = 4;

/// The cycle, if it is near enough to matter at count `n`.
pub fn recurrence_for(puzzle: &mut impl Puzzle, n: u64) -> Result<Option<Recurrence>> {
    progress::search(puzzle, n.saturating_mul(SEARCH_FACTOR).max(puzzle.quick_search()));
    known_recurrence(puzzle)
}

/// A simulation that agrees for this many steps has been through all that it will ever meet.
pub fn steps_to_trust(recurrence: &Recurrence) -> u64 {
    recurrence.end_of_period(1).max(FEWEST_TELLING_STEPS)
}

/// What `--check` needs from a program.
pub fn what_to_print<P: Puzzle>() -> String {
    let About { step, value, .. } = P::ABOUT;
    let picture = if P::CHECK_PICTURES.is_some() { ", or a picture" } else { "" };
    format!("the count and the {value} after each {step}{picture}")
}

/// Each mistake that would answer `question` with `theirs`, which is wrong.
pub fn causes<P: Puzzle>(
    puzzle: &mut P,
    recurrence: Option<&Recurrence>,
    question: Question,
    theirs: i128,
) -> Result<Vec<String>> {
    let mut causes = Vec::new();
    if let Some(slips_for) = P::SLIPS {
        let slips = slips_for(puzzle, question)?;
        if let Some(slip) = slips.into_iter().find(|slip| slip.answer == theirs) {
            causes.push(slip.cause);
        }
    }
    let ours = puzzle.answer(question)?;
    if theirs == i128::from(ours as i32) || theirs == i128::from(ours as u32) {
        causes.push("It is the right answer cut to 32 bits, so use a wider integer.".to_owned());
    }
    if let After(n) = question {
        Clue { puzzle, recurrence, n, theirs, ours }.add_mistakes(&mut causes);
    }
    Ok(causes)
}

/// A number that is wrong for count `n`.
struct Clue<'a, P> {
    puzzle: &'a mut P,
    recurrence: Option<&'a Recurrence>,
    n: u64,
    theirs: i128,
    ours: i128,
}

/// A cycle, and what each period of it adds to the value.
#[derive(Clone, Copy)]
struct Growth {
    cycle: Cycle,
    gain: i128,
}

impl<P: Puzzle> Clue<'_, P> {
    /// Adds the mistakes that give their number, from the most telling. Each later group matches
    /// more often by chance, so it is tried only while there are no `causes` at all.
    fn add_mistakes(&mut self, causes: &mut Vec<String>) {
        if let Some(growth) = self.growth() {
            causes.extend(self.false_cycle(growth));
            causes.extend(self.whole_periods(growth));
            causes.extend(self.wrong_power_of_ten());
            if causes.is_empty() {
                causes.extend(self.wrong_gain(growth));
            }
        }
        if causes.is_empty() {
            causes.extend(self.value_as_the_key());
            causes.extend(self.another_count());
        }
        if causes.is_empty() {
            causes.extend(self.before_the_cycle());
        }
        // An answer that is out by 1 may also be a neighbouring count's value, so both are named.
        causes.extend(self.out_by_one());
    }

    /// After a long growth, a wrong simulation would be out by far more than 1.
    fn out_by_one(&self) -> Option<String> {
        let has_grown_for_long = self.growth().is_some() && self.n >= LONG_RUN;
        if !has_grown_for_long || self.theirs.abs_diff(self.ours) != 1 {
            return None;
        }
        let value = P::ABOUT.value;
        Some(format!("It is what a {value} that is always out by 1 gives, as an index from 0 is."))
    }

    /// The true growth, if the value drifts steadily.
    fn growth(&self) -> Option<Growth> {
        let recurrence = self.recurrence?;
        let Drift::Steady(gain) = recurrence.drift else { return None };
        Some(Growth { cycle: recurrence.cycle()?, gain })
    }

    /// Imitates a program whose key is only [`Puzzle::COLUMNS`], as most are. Each repeat of that
    /// key is tried as the cycle.
    fn false_cycle(&mut self, true_growth: Growth) -> Option<String> {
        let may_match_by_chance = true_growth.cycle.reduce(self.n).laps < TELLING_LAPS;
        if P::COLUMNS.is_empty() || may_match_by_chance {
            return None;
        }
        // A program remembers either the first step with a key, or the latest.
        let mut steps_with_key: FxHashMap<Vec<i128>, (u64, u64)> = FxHashMap::default();
        let mut fields = vec![0; 1 + P::COLUMNS.len()];
        for step in 0..=self.search_limit() {
            trace::row(self.puzzle, step, &mut fields).ok()?;
            let (value_now, key) = (fields[0], &fields[1..]);
            let Some((first, latest)) = steps_with_key.get_mut(key) else {
                steps_with_key.insert(key.to_vec(), (step, step));
                continue;
            };
            for start in [*first, *latest] {
                let cycle = Cycle { start, period: step - start };
                let gain = value_now.checked_sub(self.value(start)?)?;
                if self.jump_gives_their_number(Growth { cycle, gain }) {
                    return Some(Self::describe_false_cycle(Growth { cycle, gain }, true_growth));
                }
            }
            *latest = step;
        }
        None
    }

    /// Whether their number comes of this growth. The steps that are left over after the jump are
    /// either looked up in the first lap, or simulated in the second.
    fn jump_gives_their_number(&mut self, Growth { cycle, gain }: Growth) -> bool {
        for lap_start in [cycle.start, cycle.start + cycle.period] {
            let landing = Cycle { start: lap_start, period: cycle.period }.reduce(self.n);
            if let Some(gain_jumped) = gain.checked_mul(landing.laps.into())
                && let Some(value_at_landing) = self.value(landing.step)
                && value_at_landing.checked_add(gain_jumped) == Some(self.theirs)
            {
                return true;
            }
        }
        false
    }

    fn describe_false_cycle(Growth { cycle, gain }: Growth, true_growth: Growth) -> String {
        let About { steps, value, .. } = P::ABOUT;
        let key = P::COLUMNS.join(" and ");
        let (first, second) = (cycle.start, cycle.start + cycle.period);
        format!(
            "It is what a false cycle gives. After {first} and {second} {steps} the {key} are the \
             same,\n\
             but the state is not. That makes a period of {} with a gain of {gain}, where the \
             true\n\
             period is {} with a gain of {}. So your key is too weak: put more of the state in \
             it,\n\
             or see that the next period adds as much {value} again before you jump.",
            cycle.period, true_growth.cycle.period, true_growth.gain
        )
    }

    /// Imitates a program that takes the first repeated value for a repeated state.
    fn value_as_the_key(&mut self) -> Option<String> {
        let Recurrence { drift, period: true_period, .. } = self.recurrence?;
        if *drift != Drift::None {
            return None;
        }
        let cycle = self.first_repeated_value()?;
        if self.value(cycle.reduce(self.n).step)? != self.theirs {
            return None;
        }
        let About { steps, value, .. } = P::ABOUT;
        let Cycle { start, period } = cycle;
        Some(format!(
            "It is what a false cycle gives. After {start} and {} {steps} the {value} is the same, \
             but the state is not.\n\
             That makes a period of {period}, where the true one is {true_period}. So your key may \
             be too weak: use the whole state.",
            start + period
        ))
    }

    fn first_repeated_value(&mut self) -> Option<Cycle> {
        let mut values = Detector::default();
        for step in 0..=self.search_limit() {
            if let Some(cycle) = values.visit(step, self.value(step)?, |_earlier| true) {
                return Some(cycle);
            }
        }
        None
    }

    /// Whether they jumped a few periods too many or too few.
    fn whole_periods(&self, Growth { cycle, gain }: Growth) -> Option<String> {
        let miss = self.theirs.checked_sub(self.ours)?;
        if miss.checked_rem(gain)? != 0 {
            return None;
        }
        let periods = miss / gain;
        // A wrong simulation can be out by whole periods by chance, but then by many. So the jump
        // is blamed only for a few.
        let most_periods = LOOP_BOUND_ERROR.max(cycle.reduce(self.n).laps / LEAST_ERROR_ONE_IN);
        if periods.unsigned_abs() > most_periods.into() {
            return None;
        }
        let size = super::text::counted(periods.unsigned_abs() as usize, "period");
        let side = if periods < 0 { "short" } else { "too far" };
        Some(format!(
            "It is exactly {size} {side}, at {gain} each. So your simulation and your cycle are\n\
             probably right: look at how many periods you jump."
        ))
    }

    fn wrong_power_of_ten(&mut self) -> Option<String> {
        let mut powers = (FEWEST_ZEROS..=u64::MAX.ilog10()).map(|exponent| 10_u64.pow(exponent));
        let power = powers.find(|&power| self.value(power) == Some(self.theirs))?;
        let value = P::ABOUT.value;
        let target = P::ABOUT.count(power);
        Some(format!("It is the {value} after {target}, so count the zeros in your target."))
    }

    /// Whether they jumped by the true period, but were out by the same amount on every lap.
    fn wrong_gain(&self, Growth { cycle, gain }: Growth) -> Option<String> {
        let laps = cycle.reduce(self.n).laps;
        let miss = self.theirs.checked_sub(self.ours)?;
        if laps < TELLING_LAPS || miss % i128::from(laps) != 0 {
            return None;
        }
        let their_gain = gain.checked_add(miss / i128::from(laps))?;
        Some(format!(
            "It is what the right period gives with a gain of {their_gain}, in place of {gain}."
        ))
    }

    /// Whether their number is the value at a count near `n`.
    fn another_count(&mut self) -> Option<String> {
        let About { value, steps, .. } = P::ABOUT;
        let n = self.n;
        let value_repeats =
            self.recurrence.is_some_and(|found| found.drift == Drift::None && found.start <= n);
        let radius =
            if value_repeats { self.search_limit() } else { self.radius_for_a_growing_value() };
        let count = self.nearest_count_with_their_value(radius)?;

        let distance = count.abs_diff(n);
        let so_many_steps = P::ABOUT.count(distance);
        let side = if count < n { "short" } else { "too far" };
        let fact =
            format!("It is the {value} after {}: {so_many_steps} {side}.", P::ABOUT.count(count));
        Some(if value_repeats {
            format!("{fact} But the {value} recurs, so this may be chance.")
        } else if distance <= self.telling_distance() {
            format!(
                "{fact}\nSo your simulation is probably right, and your jump is off by \
                 {so_many_steps}.\n\
                 (A slip in the first few {steps} can look the same.)"
            )
        } else {
            format!("{fact} A wrong simulation may come as near by chance.")
        })
    }

    /// Whether their number is a value from the lead-in, as an index that misses the cycle gives.
    fn before_the_cycle(&mut self) -> Option<String> {
        let Recurrence { start, drift, .. } = *self.recurrence?;
        if drift != Drift::None || self.n < start {
            return None;
        }
        let mut lead_in = 0..start.min(WIDEST_SEARCH);
        let count = lead_in.rfind(|&count| self.value(count) == Some(self.theirs))?;
        let (value, count) = (P::ABOUT.value, P::ABOUT.count(count));
        Some(format!(
            "It is the {value} after {count}, before the cycle starts. Unless that is chance, the \
             place that you\nlook up is outside the cycle: it should be start + (N - start) % period."
        ))
    }

    /// A match this near to `n` points to the jump. Further off, a wrong simulation may hit a true
    /// value by chance.
    fn telling_distance(&self) -> u64 {
        self.n / LEAST_ERROR_ONE_IN
    }

    /// As far as a match tells anything, but always far enough for a slip in a loop's bounds.
    fn radius_for_a_growing_value(&self) -> u64 {
        let telling_radius = self.search_limit().min(self.telling_distance());
        telling_radius.max(LOOP_BOUND_ERROR)
    }

    fn nearest_count_with_their_value(&mut self, radius: u64) -> Option<u64> {
        for distance in 1..=radius {
            for count in [self.n.checked_sub(distance), self.n.checked_add(distance)] {
                if count.is_some_and(|count| self.value(count) == Some(self.theirs)) {
                    return count;
                }
            }
        }
        None
    }

    /// How many steps to search for the mistake in a jump.
    fn search_limit(&self) -> u64 {
        self.recurrence.map_or(0, |found| found.end_of_period(2).min(WIDEST_SEARCH))
    }

    fn value(&mut self, steps: u64) -> Option<i128> {
        self.puzzle.answer(After(steps)).ok()
    }
}
