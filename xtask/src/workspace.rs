//! Where the workspace is, and how to run things in it.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Runs cargo at the root, with arguments that hold no spaces.
pub fn cargo(args: &str) -> Result<()> {
    run(Command::new(env!("CARGO")).args(args.split(' ')).current_dir(root()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
