//! The tests of `puzzle-cli`'s inputs, errors and output files. They need a real command, which
//! that crate does not have, so they borrow this day's.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use day17_pyroclastic::EXAMPLE;
use tempfile::TempDir;

const ANSWERS: &str = "3068\n1514285714288\n";
const KEPT: &str = "inputs/day17-pyroclastic/input.txt";
/// For the pattern `<`.
const KEPT_ANSWERS: &str = "4448\n2200000000000\n";

/// A scratch folder that holds the example as `in.txt`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("in.txt", EXAMPLE);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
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

    fn piped(&self, args: &str, input: &str) -> String {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        text(child.wait_with_output().unwrap(), 0)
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
fn the_first_line_says_what_was_read() {
    let folder = Folder::new();
    let example =
        "Input: built-in example (40 jets); put yours in inputs/day17-pyroclastic/input.txt\n";
    assert!(folder.succeeds("").starts_with(example));
    folder.write("long.txt", "<".repeat(10_091));
    assert!(folder.succeeds("long.txt").starts_with("Input: long.txt (10,091 jets)\n"));
    assert!(folder.piped("-", ">").starts_with("Input: standard input (1 jet)\nPart 1: 5256\n"));
}

#[test]
fn the_users_own_input_is_found_from_any_folder() {
    let folder = Folder::new();
    folder.write(KEPT, "<");
    folder.write("Cargo.lock", "");
    folder.write("crates/deep/inputs/other.txt", "");
    for (place, up) in [("", ""), ("crates/deep", "../../")] {
        let run =
            |args| text(folder.command(args).current_dir(folder.path(place)).output().unwrap(), 0);
        let heading = format!("Input: {up}inputs/day17-pyroclastic/input.txt (1 jet)\n");
        assert!(run("").starts_with(&(heading + "Part 1: 4448\n")));
        assert_eq!(run("--quiet"), KEPT_ANSWERS);
        assert!(run("--trace --rocks 1").ends_with("\n1,1,1,0\n"));
    }
}

#[test]
fn an_input_from_outside_the_checkout_is_not_read() {
    let folder = Folder::new();
    folder.write(KEPT, "<");
    for file in ["repository/.git", "repository/src/main.rs", "no-checkout/notes.txt"] {
        folder.write(file, "");
    }
    for place in ["repository", "repository/src", "no-checkout"] {
        let output = folder.command("").current_dir(folder.path(place)).output().unwrap();
        assert!(text(output, 0).starts_with("Input: built-in example"), "{place}");
    }
}

#[test]
fn a_redirected_input_comes_before_the_kept_one() {
    let folder = Folder::new();
    folder.write(KEPT, "<");
    let redirected = |file: fs::File| folder.command("--quiet").stdin(file).output().unwrap();
    let open = |name| fs::File::open(folder.path(name)).unwrap();
    assert_eq!(text(redirected(open("in.txt")), 0), ANSWERS);
    folder.write("empty.txt", "");
    assert!(text(redirected(open("empty.txt")), 1).contains("found an empty input"));

    let (pipe, mut writer) = std::io::pipe().unwrap();
    writer.write_all(EXAMPLE.as_bytes()).unwrap();
    drop(writer);
    assert_eq!(text(folder.command("--quiet").stdin(pipe).output().unwrap(), 0), ANSWERS);

    // A script that is reading a file keeps it.
    let mut scripts_own = open("in.txt");
    scripts_own.read_exact(&mut [0]).unwrap();
    assert_eq!(text(redirected(scripts_own), 0), KEPT_ANSWERS);
}

#[test]
fn an_idle_pipe_is_not_waited_for() {
    let folder = Folder::new();
    folder.write(KEPT, "<");
    let (pipe, _still_open) = std::io::pipe().unwrap();
    let run = |args| folder.command(args).stdin(pipe.try_clone().unwrap()).output().unwrap();
    assert!(text(run(""), 0).starts_with(&format!("Input: {KEPT}")));
    let quiet = run("--quiet");
    assert_eq!(quiet.stdout, KEPT_ANSWERS.as_bytes());
    assert!(quiet.status.success() && quiet.stderr.starts_with(b"note: standard input is idle"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_line_that_the_terminal_cut_is_refused() {
    use rustix::pty::{self, OpenptFlags};

    let pasted = |pattern: &str| {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = pty::openpt(flags).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let terminal = pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        let folder = Folder::new();
        let child = folder.command("- --quiet").stdin(terminal).spawn().unwrap();
        // Ctrl-D ends the input.
        let mut keyboard = fs::File::from(keyboard);
        keyboard.write_all(format!("{pattern}\n\x04").as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    };
    assert_eq!(text(pasted(&EXAMPLE.trim().repeat(12)), 0), ANSWERS);
    let backspaced = EXAMPLE.trim().repeat(253) + "\x7f\x7f";
    let as_macos_cuts_it = "<".repeat(1022);
    for pattern in [backspaced, as_macos_cuts_it] {
        assert!(text(pasted(&pattern), 1).contains("use a file or a pipe"));
    }
}

#[test]
fn rows_to_check_may_be_piped_and_a_bad_file_never_passes() {
    let folder = Folder::new();
    assert!(folder.piped("in.txt --check -", "1,1").contains("agrees in 1 row"));
    folder.write("mine.csv", "rocks,height\n");
    assert_eq!(
        folder.fails("in.txt --check mine.csv", 1),
        "error: mine.csv: found no trace to check. Print the count and the height after each rock, or a picture\n"
    );
}

#[test]
fn advice_is_a_command_that_can_be_pasted() {
    let folder = Folder::new();
    folder.write("it's.txt", EXAMPLE);
    let output = folder.command("it's.txt --answer 1").output().unwrap().stdout;
    let advice = r"cargo run -p day17-pyroclastic -- 'it'\''s.txt' --check -";
    assert!(String::from_utf8(output).unwrap().contains(advice));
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

/// This tower appears to have no cycle.
#[test]
fn without_a_proof_only_counts_in_reach_are_answered_and_plotted() {
    let folder = Folder::new();
    folder.write("never.txt", "><<><><><<>>><<><>><<>><<>");
    let output =
        folder.command("never.txt --quiet --rocks 1e12 --rocks 1 --plot out.svg").output().unwrap();
    assert_eq!(output.stdout, b"1\n");
    assert!(
        text(output, 1)
            .starts_with("error: no answer for 1000000000000 rocks: no cycle was proved")
    );
    assert!(folder.read("out.svg").contains("no cycle was found: "));
}

#[test]
fn every_view_still_writes_its_files_after_a_refused_count() {
    for view in ["--animate out.gif", "--answer 1", "--trace"] {
        let folder = Folder::new();
        folder.write("never.txt", "<>>><<>>>><<<>>><<<><><>");
        let mut command = folder.command(&format!("never.txt --rocks 1e12 --plot out.svg {view}"));
        let output = command.stdout(Stdio::null()).output().unwrap();
        assert!(text(output, 1).contains("no cycle was proved"));
        assert!(folder.read("out.svg").contains("no cycle was found: "));
        assert_eq!(folder.path("out.gif").exists(), view.contains("gif"));
    }
}

#[test]
fn a_row_out_of_reach_is_no_pass() {
    let folder = Folder::new();
    folder.write("never.txt", "<>>><<>>>><<<>>><<<><><>");
    folder.write("mine.csv", "1e12,5\n1,1");
    let output = folder.command("never.txt --check mine.csv").output().unwrap();
    assert!(output.stdout.ends_with(b"mine.csv agrees in 1 row, and the rest are out of reach.\n"));
    assert!(text(output, 1).starts_with("error: no answer to compare line 1 with: no cycle"));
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
        "--rocks 0,500",
        "--answer 1.5",
        "--answer 1 --rocks 1 --rocks 2",
        "--answer 1 --check in.txt",
        "--check in.txt --rocks 1",
        "- --check -",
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
    for gif in ["nowhere/new.gif", "new.gif/", &("long".repeat(100) + ".gif")] {
        for svg in ["old.svg", "new.svg"] {
            let complaint =
                folder.fails(&format!("in.txt --rocks 1 --plot {svg} --animate {gif}"), 1);
            assert!(complaint.contains(&format!("cannot write {gif}")), "{complaint}");
        }
    }
    let is_input = "error: cannot write ./old.svg: it is the input\n";
    assert_eq!(folder.fails("old.svg --plot ./old.svg", 1), is_input);
    assert_eq!(folder.fails("in.txt --check old.svg --plot ./old.svg", 1), is_input);

    let mut permissions = fs::metadata(folder.path("old.svg")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("old.svg"), permissions).unwrap();
    assert!(folder.fails("in.txt --plot old.svg", 1).ends_with("it is read-only\n"));
    assert_eq!(folder.read("old.svg"), "<");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn an_interrupted_run_leaves_nothing_behind() {
    let folder = Folder::new();
    // This trace cannot end, so the run is certain to be cut short.
    let args = "in.txt --trace --rocks 1e12 --plot new.svg --animate new.gif";
    let mut child = folder.command(args).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn an_animation_needs_no_threads() {
    let folder = Folder::new();
    folder.succeeds("in.txt --rocks 3 --animate with.gif");
    // No thread can have a stack of this size.
    let mut command = folder.command("in.txt --rocks 3 --animate without.gif");
    text(command.env("RUST_MIN_STACK", (usize::MAX / 4).to_string()).output().unwrap(), 0);
    let [with, without] = ["with.gif", "without.gif"].map(|name| fs::read(folder.path(name)));
    assert_eq!(with.unwrap(), without.unwrap());
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_longer_file_is_cut() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("target.svg", folder.path("link.svg")).unwrap();
    folder.fails("in.txt --rocks 1 --plot link.svg --animate nowhere/new.gif", 1);
    assert!(!folder.path("target.svg").exists());
    folder.succeeds("in.txt --plot link.svg");
    let svg = folder.read("target.svg");
    folder.write("target.svg", svg.repeat(2));
    folder.succeeds("in.txt --plot link.svg");
    assert!(folder.path("link.svg").is_symlink() && svg.starts_with("<svg"));
    assert_eq!(folder.read("target.svg"), svg);
}

#[cfg(unix)]
#[test]
fn two_outputs_may_not_be_one_file() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("a.svg", folder.path("b.gif")).unwrap();
    let refusal = || folder.fails("in.txt --rocks 1 --plot a.svg --animate b.gif", 1);
    assert!(refusal().contains("the same file") && !folder.path("a.svg").exists());
    folder.write("a.svg", "old");
    assert!(refusal().contains("the same file") && folder.read("a.svg") == "old");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_a_new_one_gets_the_usual() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.write("old.svg", "old");
    fs::set_permissions(folder.path("old.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    folder.succeeds("in.txt --rocks 1 --plot old.svg --animate new.gif");
    assert_eq!([mode("old.svg"), mode("new.gif")], [0o640, mode("in.txt")]);
}

/// A limit on file size stands in for a full disk. The smaller limit stops the plot, and the
/// larger only the animation. Unless its signal is ignored, it kills the run in mid-write.
#[cfg(unix)]
#[test]
fn a_full_disk_changes_no_file() {
    let old = "old".repeat(1 << 20);
    for (blocks, trap) in itertools::iproduct!([4, 100], ["trap '' XFSZ", "true"]) {
        let folder = Folder::new();
        folder.write("old.svg", &old);
        folder.write("old.gif", &old);
        let run = "exec \"$0\" in.txt --plot old.svg --animate old.gif";
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{trap}; ulimit -c 0; ulimit -f {blocks}; {run}")]);
        shell.arg(env!("CARGO_BIN_EXE_day17-pyroclastic")).current_dir(&folder.0);
        let output = shell.output().unwrap();
        assert!(!output.status.success());
        assert!(folder.read("old.svg") == old && folder.read("old.gif") == old);
        if trap != "true" {
            let stopped = if blocks == 4 { "old.svg" } else { "old.gif" };
            assert!(text(output, 1).contains(&format!("cannot write {stopped}")));
            assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
        }
    }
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
