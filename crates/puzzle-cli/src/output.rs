//! Files that are written whole or not at all.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::input::{Input, printable};

/// A file in the making, beside the one it will replace.
pub struct Output {
    name: String,
    target: PathBuf,
    draft: NamedTempFile,
}

impl Output {
    /// Writes the draft. Dropping it leaves no trace.
    pub fn draft(path: &Path, contents: &[u8]) -> Result<Self> {
        let name = printable(path);
        // Replace the file that a symbolic link points to, not the link.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let write = || {
            let folder = target.parent().unwrap_or(Path::new("."));
            let mut draft =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            if let Ok(old) = target.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.write_all(contents).map(|()| draft)
        };
        Ok(Self { draft: write().with_context(|| format!("cannot write {name}"))?, name, target })
    }

    pub fn publish(self) -> Result<String> {
        let Self { name, target, draft } = self;
        draft
            .persist(target)
            .map_err(|failure| failure.error)
            .with_context(|| format!("cannot write {name}"))?;
        Ok(name)
    }
}

/// Refuses, before any work is done, a path that must not be replaced.
pub fn check(path: &Path, input: &Input) -> Result<()> {
    let name = printable(path);
    ensure!(path.is_file() || !path.exists(), "cannot write {name}: it is not a regular file");
    ensure!(!input.is_at(path), "cannot write {name}: it is the input");
    Ok(())
}
