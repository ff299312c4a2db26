//! From a path to text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::{About, Puzzle};

/// Room for the largest puzzle in UTF-16, with line ends and indentation.
const MAX_MIB: u64 = 128;
const MAX_BYTES: u64 = MAX_MIB << 20;
const FIRST_BUFFER: usize = 1 << 14;
/// A terminal cuts a pasted line, at 4,095 bytes on Linux and 1,024 on macOS, and backspaces then
/// shorten it further. This is well below both.
const LONGEST_TYPED_LINE: usize = 500;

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
        let file = File::open(path).with_context(|| path_name(path))?;
        let text = read(file).with_context(|| path_name(path))?;
        Ok(Self { text, source: Source::File(path.into()) })
    }

    /// Reads a file, or standard input for `-`.
    pub(crate) fn named(path: &Path) -> Result<Self> {
        if !is_stdin(path) {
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
            Source::File(path) => path_name(path),
        }
    }

    /// The name without its folders.
    pub(crate) fn short_name(&self) -> String {
        match &self.source {
            Source::File(path) => path_name(path.file_name().unwrap_or_default()),
            _ => self.name(),
        }
    }

    /// Whether `path` is this input, under any name.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        let own = match &self.source {
            Source::Stdin => Handle::stdin(),
            // Only a regular file is opened again: a named pipe would wait for ever.
            Source::File(own_path) if own_path.is_file() => Handle::from_path(own_path),
            Source::File(_) | Source::Example => return false,
        };
        matches!((own, Handle::from_path(path)), (Ok(own), Ok(other)) if own == other)
    }
}

/// Whether `path` is a name for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdin")
}

/// Bytes that are not text become U+FFFD, which the parser reports by line and column.
fn read(source: impl Read + IsTerminal) -> Result<String> {
    let is_typed = source.is_terminal();
    let mut bytes = Vec::with_capacity(FIRST_BUFFER);
    // One byte more than the limit shows whether the input is over it.
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "the input is over the limit of {MAX_MIB} MiB");
    let is_too_long = |line: &[u8]| line.len() > LONGEST_TYPED_LINE;
    if is_typed && bytes.split(|&byte| byte == b'\n').any(is_too_long) {
        bail!(
            "a terminal may cut a line of over {LONGEST_TYPED_LINE} bytes, so use a file or a pipe \
             for this input"
        );
    }
    // A byte-order mark overrides UTF-8 here, which is how UTF-16 is read.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// A user's text, escaped so that a terminal or an SVG will show it rather than obey it.
pub fn printable(text: &str) -> String {
    let escaped = text.escape_debug().to_string();
    // Quotes and backslashes are harmless, so they are put back.
    escaped.replace(r"\'", "'").replace(r#"\""#, "\"").replace(r"\\", r"\")
}

/// A path as [`printable`] text.
pub fn path_name(path: impl AsRef<Path>) -> String {
    printable(&path.as_ref().to_string_lossy())
}
