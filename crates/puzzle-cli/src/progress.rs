//! A spinner on standard error, for work that lasts over a second, and only on a terminal.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

use crate::{Puzzle, Question};

const SILENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Takes the search to step `last`, a proof or the end of its budget, and shows how far it is.
pub fn search<P: Puzzle>(puzzle: &mut P, last: u64) {
    let reached = AtomicU64::new(0);
    let status = || {
        format!("Looking for the cycle: {} {}", HumanCount(reached.load(Relaxed)), P::ABOUT.steps)
    };
    spin(status, || {
        let mut step = 0;
        while step < last && !puzzle.is_proved() {
            step = last.min(step + 100 + step / 100);
            if puzzle.answer(Question::After(step)).is_err() {
                break;
            }
            reached.store(step, Relaxed);
        }
    });
}

/// Runs `work`, which has no measure of how far it is.
pub fn during<T>(task: &str, work: impl FnOnce() -> T) -> T {
    spin(|| task.to_owned(), work)
}

fn spin<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner();
    if spinner.is_hidden() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut wait = SILENCE;
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(status());
                spinner.tick();
                wait = TICK;
            }
        });
        work()
    })
}
