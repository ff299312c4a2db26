//! A spinner on standard error, for work that lasts over a second, and only on a terminal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

use crate::{Puzzle, Question, Reach};

const SILENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// [`Puzzle::reach`], showing how far it is.
pub fn search<P: Puzzle>(puzzle: &mut P, last: u64) -> Reach {
    let reached = Arc::new(AtomicU64::new(0));
    let reached_for_status = Arc::clone(&reached);
    let status = move || {
        let so_far = HumanCount(reached_for_status.load(Relaxed));
        format!("Looking for the cycle: {so_far} {}", P::ABOUT.steps)
    };
    let record = move |steps| reached.store(steps, Relaxed);
    on_terminal(status, || puzzle.reach(last, record))
}

/// Searches as far as a `question` needs. Answering it would too, but with no progress shown.
pub fn search_for(puzzle: &mut impl Puzzle, question: Question) {
    if let Some(steps) = question.steps() {
        search(puzzle, steps);
    }
}

/// Runs `work`, which has no measure of how far it is.
pub fn during<T>(task: &'static str, work: impl FnOnce() -> T) -> T {
    on_terminal(|| task.to_owned(), work)
}

fn on_terminal<T>(status: impl Fn() -> String + Send + 'static, work: impl FnOnce() -> T) -> T {
    let bar = ProgressBar::new_spinner();
    if bar.is_hidden() {
        return work();
    }
    // It spins until it is dropped, which is after the work.
    let _spinner = Ticker::start(bar, SILENCE, Box::new(status));
    work()
}

/// A thread that shows a status until this is dropped.
struct Ticker {
    stop: mpsc::Sender<()>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Ticker {
    fn start(bar: ProgressBar, silence: Duration, status: Box<dyn Fn() -> String + Send>) -> Self {
        let (stop, stopped) = mpsc::channel();
        let spin = move || {
            let mut wait = silence;
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(status());
                bar.tick();
                wait = TICK;
            }
        };
        // With no thread to be had, the work goes on without a spinner.
        Self { stop, thread: thread::Builder::new().spawn(spin).ok() }
    }
}

impl Drop for Ticker {
    /// Waits, so that the line is cleared before anything else is printed.
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spinner_speaks_only_after_its_silence_and_stops_with_the_work() {
        let bar = ProgressBar::hidden();
        drop(Ticker::start(bar.clone(), Duration::MAX, Box::new(|| "early".to_owned())));
        assert_eq!(bar.message(), "");

        let (asked, was_asked) = mpsc::channel();
        let status = move || asked.send(()).map_or(String::new(), |()| "working".to_owned());
        let spinner = Ticker::start(bar.clone(), Duration::ZERO, Box::new(status));
        assert_eq!(was_asked.iter().take(2).count(), 2);
        drop(spinner);
        assert_eq!(bar.message(), "working");
        was_asked.try_iter().for_each(drop);
        assert_eq!(was_asked.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
}
