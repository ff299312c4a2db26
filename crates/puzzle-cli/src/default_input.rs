//! Which input a command reads when it is given none.

use std::env;
use std::io::{self, BufRead, IsTerminal, Seek};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use same_file::Handle;

use crate::About;

/// The programs in a pipeline start together, so the one before ours gets this long to speak.
const GRACE: Duration = Duration::from_millis(250);
/// A folder with one of these is the root of a checkout.
const ROOT_MARKS: [&str; 2] = [".git", "Cargo.lock"];

/// What standard input has for a command that was not told to read it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redirect {
    Nothing,
    Input,
    /// An open pipe with nothing in it, as scripts and CI often leave. It may only be slow.
    Idle,
}

pub fn redirect() -> Result<Redirect> {
    if io::stdin().is_terminal() {
        return Ok(Redirect::Nothing);
    }
    if let Ok(stdin) = Handle::stdin()
        && stdin.as_file().metadata().is_ok_and(|file| file.is_file())
    {
        // A file that is partly read is a calling script's own, as in `while read ... < counts`.
        let is_unread = stdin.as_file().stream_position()? == 0;
        return Ok(if is_unread { Redirect::Input } else { Redirect::Nothing });
    }
    // A read cannot time out, so another thread does the waiting. What it reads stays buffered.
    let (sender, receiver) = mpsc::channel();
    let peek = move || {
        let has_bytes = io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty());
        sender.send(if has_bytes { Redirect::Input } else { Redirect::Nothing })
    };
    thread::Builder::new().spawn(peek).context("cannot watch standard input, so give INPUT")?;
    Ok(receiver.recv_timeout(GRACE).unwrap_or(Redirect::Idle))
}

/// The input that the user keeps for a day, in the nearest folder from here to the checkout's root.
pub fn kept(about: &About) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let is_root = |folder: &Path| ROOT_MARKS.iter().any(|mark| folder.join(mark).exists());
    // Outside a checkout, only this folder is tried.
    let levels_to_root = here.ancestors().position(is_root).unwrap_or(0);
    for up in 0..=levels_to_root {
        let folder = format!("{}inputs/{}", "../".repeat(up), about.name);
        if Path::new(&folder).is_dir() {
            let input = PathBuf::from(folder + "/input.txt");
            // Unlike `exists`, this counts a broken link, which is an error to report and not a
            // reason to answer for the example.
            let is_present = input.symlink_metadata().is_ok();
            return is_present.then_some(input);
        }
    }
    None
}
