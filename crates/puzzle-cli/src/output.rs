//! Writes all of a run's files, or none of them.
//!
//! The contents are ready before any file is touched. Then every file is opened and grown to its
//! new length, which is where writing fails, and is easy to undo. Only after that are the old
//! bytes overwritten. So there is no draft to leave behind, and links and permissions just work.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::input::{Input, printable};

/// Refuses, before any work is done, a path that must not be written.
pub fn check(path: &Path, input: &Input) -> Result<()> {
    let Ok(old) = path.metadata() else { return Ok(()) };
    let cannot = cannot_write(path);
    ensure!(old.is_file(), "{cannot}: it is not a regular file");
    ensure!(!old.permissions().readonly(), "{cannot}: it is read-only");
    ensure!(!input.is_at(path), "{cannot}: it is the input");
    Ok(())
}

pub fn write_all(files: &[(&Path, Vec<u8>)]) -> Result<()> {
    let claims = files
        .iter()
        .map(|(path, contents)| Claim::new(path, contents).with_context(|| cannot_write(path)));
    let claims: Vec<_> = claims.try_collect()?;
    claims.into_iter().zip(files).try_for_each(|(claim, (path, contents))| {
        claim.fill(contents).with_context(|| cannot_write(path))
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable(path))
}

/// An open file with room for its new contents. Dropping it puts the file back as it was.
struct Claim<'a> {
    path: &'a Path,
    file: File,
    undo: Undo,
}

enum Undo {
    Nothing,
    Remove,
    Truncate(u64),
}

impl<'a> Claim<'a> {
    fn new(path: &'a Path, contents: &[u8]) -> io::Result<Self> {
        let undo = if path.exists() { Undo::Nothing } else { Undo::Remove };
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        let mut claim = Self { path, file, undo };
        let length = claim.file.seek(SeekFrom::End(0))?;
        if length < contents.len() as u64 {
            if let Undo::Nothing = claim.undo {
                claim.undo = Undo::Truncate(length);
            }
            claim.file.write_all(&contents[length as usize..])?;
        }
        Ok(claim)
    }

    fn fill(mut self, contents: &[u8]) -> io::Result<()> {
        self.undo = Undo::Nothing;
        self.file.rewind()?;
        self.file.write_all(contents)?;
        self.file.set_len(contents.len() as u64)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        // The failure that led here is the one to report.
        let _ = match self.undo {
            Undo::Nothing => Ok(()),
            // Through a link, the new file is the link's target.
            Undo::Remove => self.path.canonicalize().and_then(fs::remove_file),
            Undo::Truncate(length) => self.file.set_len(length),
        };
    }
}
