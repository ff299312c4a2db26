//! A new day, from the files in `xtask/template`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Each file's place and contents, for a day called `new-day`.
const TEMPLATE: [(&str, &str); 5] = [
    ("crates/new-day/Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("crates/new-day/src/lib.rs", include_str!("../template/lib.rs")),
    ("crates/new-day/src/main.rs", include_str!("../template/main.rs")),
    ("inputs/new-day/example.txt", include_str!("../template/example.txt")),
    ("xtask/snapshots/new-day@example.txt.snap", include_str!("../template/example.txt.snap.in")),
];

/// Each file that lists the days, how that list opens, and the line to add to it.
const LISTS: [(&str, &str, &str); 3] = [
    ("xtask/src/days.rs", "pub const DAYS", "    Day::of::<::new_day::Solver>(),"),
    ("xtask/Cargo.toml", "[dependencies]", r#"new-day = { path = "../crates/new-day" }"#),
    ("Cargo.toml", "[profile.dev.package]", "new-day.opt-level = 2"),
];

/// Rust's keywords and own crates, and the folders that Cargo keeps beside a command.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut override priv proc-macro pub ref return self static std struct \
    super test trait true try type typeof unsafe unsized use virtual where while yield";
const LONGEST_NAME: usize = 64;

pub fn run(root: &Path, name: &str) -> Result<()> {
    check_name(root, name)?;
    let fill = |text: &str| {
        let pieces =
            text.split("new-day").map(|piece| piece.replace("new_day", &name.replace('-', "_")));
        pieces.collect::<Vec<_>>().join(name)
    };
    // Nothing is written until every change has been worked out.
    let mut files = Vec::from(TEMPLATE.map(|(path, text)| (root.join(fill(path)), fill(text))));
    for (path, opening, line) in LISTS {
        let text = fs::read_to_string(root.join(path)).context(path)?;
        let text = inserted(&text, opening, &fill(line));
        files.push((root.join(path), text.with_context(|| format!("{path} has no {opening}"))?));
    }
    for (path, contents) in files {
        fs::create_dir_all(path.parent().unwrap_or(root))
            .and_then(|()| fs::write(&path, contents))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!(
        "Made {name}. Run it with `cargo run -p {name}`, and then edit:
  crates/{name}/src/lib.rs: the puzzle
  inputs/{name}/example.txt: its example
  inputs/{name}/input.txt: your own input, which git ignores"
    );
    Ok(())
}

fn check_name(root: &Path, name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.split('-').all(is_word)
            && name.len() <= LONGEST_NAME,
        "{name:?} is not a name like day18-lumber: start with a letter, and use at most \
         {LONGEST_NAME} lower-case letters, digits and single hyphens"
    );
    ensure!(!RESERVED.split(' ').any(|word| word == name), "{name} is reserved by Rust or Cargo");
    let snapshot = format!("xtask/snapshots/{name}@example.txt.snap");
    for path in [format!("crates/{name}"), format!("inputs/{name}"), snapshot] {
        ensure!(root.join(&path).symlink_metadata().is_err(), "{name} is taken: {path} exists");
    }
    let packages = fs::read_to_string(root.join("Cargo.lock")).context("Cargo.lock")?;
    let is_package = packages.replace('_', "-").contains(&format!("name = \"{name}\""));
    ensure!(!is_package, "{name} is taken: the workspace uses a package of that name");
    Ok(())
}

/// `text` with `line` at its sorted place in the list that follows `opening`.
fn inserted(text: &str, opening: &str, line: &str) -> Option<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    let first = lines.iter().position(|each| each.starts_with(opening))? + 1;
    let is_before =
        |each: &&&str| !each.is_empty() && !each.starts_with(['[', ']']) && **each < line;
    lines.insert(first + lines[first..].iter().take_while(is_before).count(), line);
    Some(lines.join("\n") + "\n")
}
