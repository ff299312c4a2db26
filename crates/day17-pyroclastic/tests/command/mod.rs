//! Runs the command as a user would.

use std::process::Command;

pub const BOTTOMLESS: &str = ">><><><>>><<";

/// Runs the command on `pattern`, with `log` in `mine.log`, and expects an exit code. Returns the
/// file `out.*` if it wrote one, or else its output.
pub fn run(pattern: &str, log: &str, args: &str, code: i32) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a&b.txt"), pattern).unwrap();
    std::fs::write(folder.path().join("mine.log"), log).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_day17-pyroclastic"));
    command.arg("a&b.txt").args(args.split(' ')).current_dir(&folder);
    let output = command.env("NO_COLOR", "1").env_remove("CARGO_PKG_NAME").output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    let written = args.split(' ').find(|arg| arg.starts_with("out."));
    written.map_or(output.stdout, |name| std::fs::read(folder.path().join(name)).unwrap())
}
