//! Writes all of a run's files, or none of them.
//!
//! Each is written as a draft beside its place. Only when every draft is complete are they renamed,
//! so an old file is either whole or wholly replaced.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf, absolute, is_separator};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::input::{Input, path_name};

/// Refuses, before any work is done, paths that must not be written.
pub fn check(paths: &[&Path], input: &Input) -> Result<()> {
    let mut places = Vec::new();
    for path in paths {
        let cannot = cannot_write(path);
        if let Ok(old) = path.metadata() {
            ensure!(old.is_file(), "{cannot}: it is not a regular file");
            ensure!(!old.permissions().readonly(), "{cannot}: it is read-only");
            ensure!(!input.is_at(path), "{cannot}: it is the input");
        }
        let place = place(path).with_context(|| cannot.clone())?;
        ensure!(!places.contains(&place), "{cannot}: it is the same file as the other output");
        places.push(place);
    }
    Ok(())
}

pub fn write_all(files: &[(&Path, Vec<u8>)]) -> Result<()> {
    let mut drafts = Vec::new();
    for (path, contents) in files {
        let place = place(path).with_context(|| cannot_write(path))?;
        let draft = draft(&place, contents).with_context(|| cannot_write(path))?;
        drafts.push((path, place, draft));
    }
    for (path, place, draft) in drafts {
        draft
            .persist(place)
            .map_err(|failure| failure.error)
            .with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path_name(path))
}

/// The full name of the file that `path` leads to through any links. It need not exist yet.
fn place(path: &Path) -> Result<PathBuf> {
    if fs::exists(path)? {
        return Ok(path.canonicalize()?);
    }
    ensure!(!path.to_string_lossy().ends_with(is_separator), "it names a folder");
    let full_path = absolute(path)?;
    let (Some(folder), Some(name)) = (full_path.parent(), full_path.file_name()) else {
        bail!("it names a folder");
    };
    // A link to a file that does not exist yet is followed by hand, as `canonicalize` would fail.
    match full_path.read_link() {
        Ok(target) => place(&folder.join(target)),
        Err(_) => Ok(folder.canonicalize()?.join(name)),
    }
}

/// A complete file beside `place`, which is deleted if it is dropped.
fn draft(place: &Path, contents: &[u8]) -> Result<NamedTempFile> {
    let folder = place.parent().context("it names a folder")?;
    // Made in this way, it has the permissions of any new file, and not a temporary one's.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut file = draft.as_file();
    if let Ok(old) = place.metadata() {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    // Some file systems report a full disk only now.
    file.sync_data()?;
    Ok(draft)
}
