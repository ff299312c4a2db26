//! From a path to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::{About, Puzzle};

/// Room for the largest puzzle in UTF-16, with line ends and indentation.
const MAX_BYTES: u64 = 128 << 20;

/// A puzzle's text, and where it came from.
pub struct Input {
    pub(crate) name: String,
    text: String,
    source: Source,
}

enum Source {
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
        let name = printable(path);
        let text =
            File::open(path).map_err(Into::into).and_then(read).with_context(|| name.clone())?;
        Ok(Self { name, text, source: Source::File(path.to_owned()) })
    }

    /// The input that the user gave, or else the one that they keep, or else the example.
    pub(crate) fn choose(given: Option<&Path>, about: &About) -> Result<Self> {
        let own = PathBuf::from(format!("inputs/{}/input.txt", about.name));
        match given {
            Some(path) if path == Path::new("-") => {
                let name = "standard input";
                Ok(Self {
                    name: name.into(),
                    text: read(io::stdin()).context(name)?,
                    source: Source::Stdin,
                })
            }
            Some(path) => Self::file(path),
            // A broken link is an error to report, not a reason to answer for the example.
            None if own.symlink_metadata().is_ok() => Self::file(&own),
            None => Ok(Self {
                name: "built-in example".into(),
                text: about.example.into(),
                source: Source::Example,
            }),
        }
    }

    /// Reads the text as a puzzle.
    ///
    /// # Errors
    /// The day's own, with the input's name.
    pub fn parse<P: Puzzle>(&self) -> Result<P> {
        P::parse(&self.text).with_context(|| self.name.clone())
    }

    pub(crate) fn heading(&self) -> String {
        let hint = matches!(self.source, Source::Example)
            .then_some(" (give a file, or - for standard input)");
        format!("Input: {}{}", self.name, hint.unwrap_or_default())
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

/// Bytes that are not text become U+FFFD, which the day's parser reports by line and column.
fn read(source: impl Read) -> Result<String> {
    let mut bytes = Vec::with_capacity(1 << 14);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "the input is over the limit of {} MiB",
        MAX_BYTES >> 20
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A path that a terminal or an SVG will show rather than obey.
pub fn printable(path: &Path) -> String {
    let escaped = path.to_string_lossy().escape_debug().to_string();
    escaped.replace(r"\'", "'").replace(r#"\""#, "\"").replace(r"\\", r"\")
}
