//! Where the workspace is, and how to run things in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The checkout that holds the current folder. A path from build time would be wrong once the
/// checkout was moved or copied.
pub fn root() -> Result<PathBuf> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("xtask/Cargo.toml").is_file());
    Ok(root.context("run this inside the checkout")?.to_owned())
}

/// Writes a file, and makes its folder if need be.
pub fn write(path: &Path, contents: &str) -> Result<()> {
    let cannot = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(cannot)?;
    }
    fs::write(path, contents).with_context(cannot)
}

/// Runs cargo at the root, with arguments that hold no spaces.
pub fn cargo(root: &Path, args: &str) -> Result<()> {
    run(Command::new(env!("CARGO")).args(args.split(' ')).current_dir(root))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
