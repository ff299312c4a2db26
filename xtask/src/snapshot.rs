//! Checks one output against its snapshot.
//!
//! The verdict is our own, whatever insta's settings say. insta shows a difference, and saves the
//! new output. It takes its settings only from the environment, so it runs in a process of its own.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use insta::Snapshot;

/// insta gives this advice for each difference. We give it once, and only where it holds.
const INSTAS_ADVICE: &str = "To update snapshots run";

pub fn folder(root: &Path) -> PathBuf {
    root.join("xtask/snapshots")
}

/// The file that insta keeps a snapshot in.
pub fn file_for(name: &str) -> String {
    name.replace(['/', '\\'], "__") + ".snap"
}

/// Under CI, no snapshot is written or removed.
pub fn is_read_only() -> bool {
    let ci = env::var("CI").unwrap_or_default();
    !matches!(ci.as_str(), "" | "0" | "false")
}

/// Whether the snapshot holds `output`, once insta has done as the user asked with a difference.
pub fn check_or_update(root: &Path, name: &str, output: &str) -> Result<bool> {
    if matches(root, name, output) {
        return Ok(true);
    }
    run_insta(root, name, output)?;
    // insta may have replaced the snapshot, so look again.
    Ok(matches(root, name, output))
}

/// Advice on the snapshots with these file names, which differ.
pub fn how_to_accept(root: &Path, files: &[String]) -> &'static str {
    let is_pending = |file| folder(root).join(format!("{file}.new")).exists();
    if is_read_only() {
        "CI is set, so nothing was saved: run this without it to accept them"
    } else if files.iter().any(is_pending) {
        "Run `cargo insta review --workspace`, or accept them all with no cargo-insta: \
         `INSTA_UPDATE=always cargo xtask run-all`"
    } else {
        "Nothing was saved: `INSTA_UPDATE=always cargo xtask run-all` accepts them all"
    }
}

fn matches(root: &Path, name: &str, output: &str) -> bool {
    let Ok(snapshot) = Snapshot::from_file(&folder(root).join(file_for(name))) else {
        return false;
    };
    // insta keeps no white space at the end of a snapshot.
    snapshot.as_text().is_some_and(|text| text.to_string() == output.trim_end())
}

fn run_insta(root: &Path, name: &str, output: &str) -> Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["snapshot", "--", name]).env("INSTA_WORKSPACE_ROOT", root);
    // Otherwise insta panics at a difference, as it would in a test.
    command.env("INSTA_FORCE_PASS", "1");
    if is_read_only() {
        command.env("INSTA_UPDATE", "no");
        command.env_remove("INSTA_FORCE_UPDATE").env_remove("INSTA_FORCE_UPDATE_SNAPSHOTS");
    }
    if io::stdout().is_terminal() {
        // The child writes to a pipe, so it would otherwise use no colour.
        command.env("CLICOLOR_FORCE", "1");
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    // The pipe is dropped once written to, which ends the child's input.
    child.stdin.take().context("no pipe to insta")?.write_all(output.as_bytes())?;
    let done = child.wait_with_output()?;

    for line in String::from_utf8_lossy(&done.stdout).lines() {
        if !line.contains(INSTAS_ADVICE) {
            // A closed pipe must not change the verdict.
            let _ = writeln!(io::stdout(), "{line}");
        }
    }
    let complaint = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "insta failed on {name}: {}", complaint.trim());
    Ok(())
}

/// The other end of [`run_insta`]: reads the output from standard input, and has insta show and
/// save any difference.
pub fn run_as_child(root: &Path, name: &str) -> Result<()> {
    let output = io::read_to_string(io::stdin())?;
    insta::with_settings!(
        { snapshot_path => folder(root), prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, output) }
    );
    Ok(())
}
