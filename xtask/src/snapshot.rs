//! Checks one output against its snapshot, with insta.
//!
//! insta is made for tests: on a mismatch it panics, and says that it has stopped. So each check
//! is a process of its own, and we pass on only the difference that it prints.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::{env, panic};

use anyhow::{Context, Result, bail};

/// The exit code for a mismatch, as against a failure of insta's own.
const MISMATCH: i32 = 3;
/// Advice of insta's that does not hold here.
const UNTRUE: [&str; 2] = ["Stopped on the first failure", "To update snapshots run"];

pub fn folder(root: &Path) -> PathBuf {
    root.join("xtask/snapshots")
}

/// The file that insta keeps a snapshot in.
pub fn file_name(name: &str) -> String {
    name.replace(['/', '\\'], "__") + ".snap"
}

/// On a mismatch, prints the difference, and saves it for review unless `CI` is set.
pub fn matches(root: &Path, name: &str, output: &str) -> Result<bool> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["snapshot", "--", name]).env("INSTA_WORKSPACE_ROOT", root);
    command.envs(io::stdout().is_terminal().then_some(("CLICOLOR_FORCE", "1")));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.stdin.take().context("no pipe to insta")?.write_all(output.as_bytes())?;
    let done = child.wait_with_output()?;

    let printed = String::from_utf8_lossy(&done.stdout);
    let mut lines =
        printed.lines().filter(|line| !UNTRUE.iter().any(|advice| line.contains(advice)));
    // A closed pipe must not change the verdict.
    let _ = lines.try_for_each(|line| writeln!(io::stdout(), "{line}"));
    match done.status.code() {
        Some(0) => Ok(true),
        Some(MISMATCH) => Ok(false),
        _ => bail!("insta failed on {name}: {}", String::from_utf8_lossy(&done.stderr).trim()),
    }
}

/// The child process, which has the output on standard input.
pub fn assert(root: &Path, name: &str) -> Result<()> {
    let output = io::read_to_string(io::stdin())?;
    panic::set_hook(Box::new(|panic| {
        let cause = panic.payload().downcast_ref::<String>().cloned().unwrap_or(panic.to_string());
        eprintln!("{cause}");
        process::exit(if cause.starts_with("snapshot assertion") { MISMATCH } else { 1 });
    }));
    insta::with_settings!(
        { snapshot_path => folder(root), prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, output) }
    );
    Ok(())
}
