//! What both commands share, tested once through this one: inputs, errors and output files.

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};

use day17_pyroclastic::EXAMPLE;
use tempfile::TempDir;

const ANSWERS: &str = "3068\n1514285714288\n";

/// A scratch folder that holds the example as `in.txt`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("in.txt", EXAMPLE);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_day17-pyroclastic"));
        command
            .args(args.split_whitespace())
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn succeeds(&self, args: &str) -> String {
        text(self.command(args).output().unwrap(), 0)
    }

    fn fails(&self, args: &str, code: i32) -> String {
        text(self.command(args).output().unwrap(), code)
    }
}

/// Standard output after success, and standard error after failure.
fn text(output: Output, code: i32) -> String {
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    assert_eq!(output.stderr.is_empty(), code == 0, "{output:?}");
    String::from_utf8(if code == 0 { output.stdout } else { output.stderr }).unwrap()
}

#[test]
fn the_first_line_names_the_input() {
    let folder = Folder::new();
    assert!(
        folder
            .succeeds("")
            .starts_with("Input: built-in example (give a file, or - for standard input)\n")
    );
    assert!(folder.succeeds("in.txt").starts_with("Input: in.txt\n"));
    folder.write("inputs/day17-pyroclastic/input.txt", "<");
    assert!(
        folder
            .succeeds("")
            .starts_with("Input: inputs/day17-pyroclastic/input.txt\nPart 1: 4448\n")
    );

    let mut child = folder.command("-").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b">").unwrap();
    assert!(
        text(child.wait_with_output().unwrap(), 0)
            .starts_with("Input: standard input\nPart 1: 5256\n")
    );
}

#[test]
fn files_as_people_save_them() {
    let folder = Folder::new();
    let (head, tail) = EXAMPLE.trim().split_at(20);
    let windows = format!("\u{feff}\r\n  {head} \r\n\t{tail}\r\n\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        EXAMPLE.trim().into(),
        windows.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        folder.write("saved.txt", bytes);
        assert_eq!(folder.succeeds("saved.txt --quiet"), ANSWERS);
    }
}

#[test]
fn bad_input_is_named_with_its_place() {
    let folder = Folder::new();
    let cases: [(&[u8], &str); 6] = [
        (b"", "column 1: found an empty input"),
        (b"<>\x00\x1b", r#"column 3: found "\0\u{1b}""#),
        (b"\x89PNG\r\n", "column 1: found \"\u{fffd}PNG\""),
        (b"O....#\nO.OO#.\n", r#"column 1: found "O....#""#),
        (b"Please log in to get your input.", r#"column 1: found "Please log in to get""#),
        (b"&gt;&lt;", r#"column 1: found "&gt;&lt;""#),
    ];
    for (bytes, middle) in cases {
        folder.write("bad.txt", bytes);
        assert_eq!(
            folder.fails("bad.txt", 1),
            format!("error: bad.txt: line 1, {middle}, expected '<' or '>'\n")
        );
    }
    assert!(folder.fails("missing\x1b.txt", 1).starts_with(r"error: missing\u{1b}.txt: "));
    assert!(folder.fails(".", 1).starts_with("error: .: "));
}

#[test]
fn an_endless_stream_is_refused() {
    let mut child = Folder::new().command("-").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b'<'; 1 << 16]).is_ok() {}
    assert_eq!(
        text(child.wait_with_output().unwrap(), 1),
        "error: standard input: the input is over the limit of 128 MiB\n"
    );
}

/// This tower's period keeps growing, so there is no cycle to prove.
#[test]
fn without_a_proof_only_counts_in_reach_are_answered() {
    let folder = Folder::new();
    folder.write("never.txt", "><<><><><<>>><<><>><<>><<>");
    let output = folder.command("never.txt --quiet --rocks 1e12 --rocks 1").output().unwrap();
    assert_eq!(output.stdout, b"1\n");
    assert!(
        text(output, 1)
            .starts_with("error: no answer for 1000000000000 rocks: no cycle was proved")
    );
}

#[test]
fn bad_usage_exits_2() {
    let folder = Folder::new();
    for args in [
        "--quiet",
        "--trace",
        "--rocks -1",
        "--rocks 2e19",
        "in.txt --trace --show",
        "--plot in.txt",
        "--spins 1",
    ] {
        assert!(folder.fails(args, 2).starts_with("error: "), "{args}");
    }
    assert!(folder.succeeds("--help").contains("Examples:"));
    assert!(folder.succeeds("--version").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_ends_a_trace_but_not_the_plot() {
    let folder = Folder::new();
    let mut child = folder.command("in.txt --rocks 1e12 --trace --plot out.svg").spawn().unwrap();
    let mut start = [0; 5];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(&start, b"rocks");
    text(child.wait_with_output().unwrap(), 0);
    assert!(folder.read("out.svg").starts_with("<svg"));
}

#[test]
fn a_failed_run_changes_no_file() {
    let folder = Folder::new();
    folder.write("old.svg", "<");
    folder.write("bad.txt", "?");
    folder.fails("bad.txt --plot old.svg", 1);
    assert!(
        folder
            .fails("in.txt --plot old.svg --animate nowhere/new.gif", 1)
            .contains("cannot write nowhere/new.gif")
    );
    assert_eq!(
        folder.fails("old.svg --plot ./old.svg", 1),
        "error: cannot write ./old.svg: it is the input\n"
    );
    assert_eq!(folder.read("old.svg"), "<");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let folder = Folder::new();
    let coloured = |variables: &[&str]| {
        let output =
            folder.command("--show").envs(variables.iter().map(|name| (name, "1"))).output();
        text(output.unwrap(), 0).contains('\x1b')
    };
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&[]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
