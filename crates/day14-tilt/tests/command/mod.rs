//! Runs the command as a user would.

use std::fs;
use std::process::Command;

/// Runs the command on `board`, with `log` in `mine.log`, and expects an exit code. Returns the
/// file `out.*` if it wrote one, or else its output.
pub fn run(board: &str, log: &str, args: &str, code: i32) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), board).unwrap();
    fs::write(folder.path().join("mine.log"), log).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_day14-tilt"));
    command.arg("./in.txt").args(args.split_whitespace()).current_dir(&folder);
    let output = command.env("NO_COLOR", "1").env_remove("CARGO_PKG_NAME").output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    let written = args.split(' ').find(|arg| arg.starts_with("out."));
    written.map_or(output.stdout, |name| fs::read(folder.path().join(name)).unwrap())
}
