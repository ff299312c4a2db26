//! When independent orbits are all at a goal.
//!
//! The usual answer, the least common multiple of the periods, is right only if each orbit has
//! one goal, at a multiple of its period. This is a sieve instead. It lists the steps that suit
//! the first orbit over its period, repeats that list until the second orbit's period fits too,
//! strikes out the steps that do not suit the second, and so on.

use crate::cycle::gcd;
use crate::{Cycle, Error};

/// The most steps that the sieve tries against a schedule, and the most that it lists at once.
const MAX_TRIES: u64 = 1 << 28;
const MAX_LISTED: usize = 1 << 24;

/// The steps at which one orbit is at its goal. Made by [`Orbit::when`](crate::Orbit::when).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub(crate) cycle: Cycle,
    /// For each step of the lead-in and the first lap.
    pub(crate) at_goal: Vec<bool>,
}

impl Schedule {
    /// Whether the orbit is at its goal after `n` steps.
    pub fn contains(&self, n: u64) -> bool {
        self.at_goal[self.cycle.reduce(n).step as usize]
    }

    /// The steps from one goal to the next, on average: `u64::MAX` if a lap has no goal.
    fn rarity(&self) -> u64 {
        let lap = &self.at_goal[self.cycle.start as usize..];
        let goals = lap.iter().filter(|&&goal| goal).count();
        self.cycle.period.checked_div(goals as u64).unwrap_or(u64::MAX)
    }
}

/// The first step that is in every schedule, or `None` if there never is one.
///
/// ```
/// # use cycle_core::{Search, line_up};
/// let bus = |every: u32, due: u32| {
///     Search::new(0, move |t| *t = (*t + 1) % every).orbit(|&t| t, |&t| t).when(|&t| t == due)
/// };
/// assert_eq!(line_up(&[bus(6, 5)?, bus(10, 3)?])?, Some(23));
/// assert_eq!(line_up(&[bus(6, 5)?, bus(10, 4)?])?, None);
/// # Ok::<(), cycle_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Overflow`] if no `u64` is such a step, but a larger number may be.
/// [`Error::TooManyCandidates`] after 2^28 tries, or with 2^24 steps listed at once.
pub fn line_up(schedules: &[Schedule]) -> Result<Option<u64>, Error> {
    let start = schedules.iter().map(|schedule| schedule.cycle.start).max().unwrap_or(0);
    // The sieve needs every orbit to be on its cycle, so steps until then are tried one by one.
    // Trying `start` too answers an empty list of schedules, with step 0.
    for step in 0..=start {
        if schedules.iter().all(|schedule| schedule.contains(step)) {
            return Ok(Some(step));
        }
    }
    sieve(schedules, start, MAX_TRIES, MAX_LISTED)
}

/// The first shared step from `start` on, where every schedule is on its cycle.
fn sieve(
    schedules: &[Schedule],
    start: u64,
    mut tries_left: u64,
    max_listed: usize,
) -> Result<Option<u64>, Error> {
    let schedules = rarest_first(schedules);
    // The steps that suit the schedules so far are `step + k * span`, for each step `listed`.
    let mut listed = vec![start];
    let mut span = 1_u64;
    for (index, schedule) in schedules.iter().enumerate() {
        let later_schedules = &schedules[index + 1..];
        // So many copies of the list make a whole number of this schedule's periods.
        let copies = schedule.cycle.period / gcd(span, schedule.cycle.period);
        let mut kept = Vec::new();
        for step in repeated(&listed, span, copies) {
            let step = step.ok_or(Error::Overflow)?;
            if suits(step, schedule, &mut tries_left) {
                // Steps are tried in rising order, so the first to suit them all is the answer.
                if later_schedules.iter().all(|later| suits(step, later, &mut tries_left)) {
                    return Ok(Some(step));
                }
                // It fails a later schedule, but one of its copies may not.
                kept.push(step);
            }
            if tries_left == 0 || kept.len() > max_listed {
                return Err(Error::TooManyCandidates);
            }
        }
        if kept.is_empty() {
            return Ok(None);
        }
        listed = kept;
        span = span.checked_mul(copies).ok_or(Error::Overflow)?;
    }
    // Reached only if `schedules` is empty, since a step that suits the last one is the answer.
    Ok(None)
}

/// Taking rare goals first keeps the sieve's list short.
fn rarest_first(schedules: &[Schedule]) -> Vec<&Schedule> {
    let mut sorted = Vec::from_iter(schedules);
    sorted.sort_by_cached_key(|schedule| std::cmp::Reverse(schedule.rarity()));
    sorted
}

/// So many `copies` of the `steps`, each a `span` after the last. A step that overflows is `None`.
fn repeated(steps: &[u64], span: u64, copies: u64) -> impl Iterator<Item = Option<u64>> {
    (0..copies).flat_map(move |copy| {
        steps.iter().map(move |&step| copy.checked_mul(span)?.checked_add(step))
    })
}

/// Whether a `step` is in a `schedule`. Asking uses up a try.
fn suits(step: u64, schedule: &Schedule, tries_left: &mut u64) -> bool {
    *tries_left = tries_left.saturating_sub(1);
    schedule.contains(step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_keeps_to_both_of_its_budgets() {
        let schedule = |period, goal: fn(u64) -> bool| Schedule {
            cycle: Cycle { start: 0, period },
            at_goal: (0..period).map(goal).collect(),
        };
        let never = [schedule(202, |n| n % 2 == 0), schedule(206, |n| n % 2 == 1)];
        assert_eq!(sieve(&never, 0, 20_000, 101), Ok(None));
        assert_eq!(sieve(&never, 0, 10_000, 101), Err(Error::TooManyCandidates));
        assert_eq!(sieve(&never, 0, 20_000, 100), Err(Error::TooManyCandidates));
    }
}
