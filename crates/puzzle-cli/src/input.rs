//! From a path to text.

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::{About, Puzzle};

/// Room for the largest puzzle in UTF-16, with line ends and indentation.
const MAX_BYTES: u64 = 128 << 20;
/// Linux's terminals drop whatever is typed or pasted on a line after this many bytes.
const TERMINAL_LINE: usize = 4095;

/// A text, and where it came from.
#[derive(Debug)]
pub struct Input {
    pub(crate) text: String,
    pub(crate) source: Source,
}

#[derive(Debug)]
pub(crate) enum Source {
    Example,
    Stdin,
    File(PathBuf),
}

impl Input {
    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If it cannot be read, or is over 128 MiB.
    pub fn file(path: &Path) -> Result<Self> {
        let text = File::open(path).map_err(Into::into).and_then(read);
        Ok(Self { text: text.with_context(|| printable(path))?, source: Source::File(path.into()) })
    }

    /// Reads a file, or standard input for `-`.
    pub(crate) fn named(path: &Path) -> Result<Self> {
        if path != Path::new("-") {
            return Self::file(path);
        }
        Ok(Self { text: read(io::stdin()).context("standard input")?, source: Source::Stdin })
    }

    pub(crate) fn example(about: &About) -> Self {
        Self { text: about.example.into(), source: Source::Example }
    }

    /// Reads the text as a puzzle.
    ///
    /// # Errors
    /// The day's own, with the input's name.
    pub fn parse<P: Puzzle>(&self) -> Result<P> {
        P::parse(&self.text).with_context(|| self.name())
    }

    pub(crate) fn name(&self) -> String {
        match &self.source {
            Source::Example => "built-in example".into(),
            Source::Stdin => "standard input".into(),
            Source::File(path) => printable(path),
        }
    }

    /// The name without its folders.
    pub(crate) fn short_name(&self) -> String {
        match &self.source {
            Source::File(path) => printable(path.file_name().unwrap_or_default()),
            _ => self.name(),
        }
    }

    /// Whether `path` is this input, under any name.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        let own = match &self.source {
            Source::Stdin => Handle::stdin(),
            // Opening a named pipe again would wait for ever.
            Source::File(own) if own.is_file() => Handle::from_path(own),
            _ => return false,
        };
        matches!((own, Handle::from_path(path)), (Ok(own), Ok(other)) if own == other)
    }
}

/// The input that the user keeps for a day, in the nearest `inputs` folder that has the day.
pub fn kept_input(about: &About) -> Option<PathBuf> {
    let depth = env::current_dir().ok()?.ancestors().count();
    let mut folders = (0..depth).map(|up| format!("{}inputs/{}", "../".repeat(up), about.name));
    let input = PathBuf::from(folders.find(|folder| Path::new(folder).is_dir())? + "/input.txt");
    // A broken link is an error to report, not a reason to answer for the example.
    input.symlink_metadata().is_ok().then_some(input)
}

/// Bytes that are not text become U+FFFD, which the parser reports by line and column.
fn read(source: impl Read + IsTerminal) -> Result<String> {
    let (is_typed, mut bytes) = (source.is_terminal(), Vec::with_capacity(1 << 14));
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "the input is over the limit of {} MiB",
        MAX_BYTES >> 20
    );
    ensure!(
        !is_typed || bytes.split(|&byte| byte == b'\n').all(|line| line.len() < TERMINAL_LINE),
        "a terminal cuts a line at {TERMINAL_LINE} bytes, so use a file or a pipe for this input"
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// A path, or any other text of a user's, that a terminal or an SVG will show rather than obey.
pub fn printable(text: impl AsRef<Path>) -> String {
    let escaped = text.as_ref().to_string_lossy().escape_debug().to_string();
    escaped.replace(r"\'", "'").replace(r#"\""#, "\"").replace(r"\\", r"\")
}
