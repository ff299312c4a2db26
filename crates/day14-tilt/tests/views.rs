//! What the command prints and draws.

use std::io::Write;
use std::process::{Command, Stdio};

use day14_tilt::{EXAMPLE, Platform};
use itertools::Itertools;
use tempfile::NamedTempFile;

fn run(board: &str, args: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_day14-tilt"));
    command.arg("-").args(args).env("NO_COLOR", "1").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(board.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn draw(option: &str, extension: &str) -> Vec<u8> {
    let path = NamedTempFile::with_suffix(extension).unwrap().into_temp_path();
    run(EXAMPLE, &["--spins", "2", option, path.to_str().unwrap()]);
    std::fs::read(&path).unwrap()
}

#[test]
fn show() {
    insta::assert_snapshot!(run(EXAMPLE, &["--show"]));
}

#[test]
fn trace() {
    insta::assert_snapshot!(run(EXAMPLE, &["--trace"]));
}

#[test]
fn the_plot_labels_the_cycle_and_draws_every_load() {
    let svg = String::from_utf8(draw("--plot", ".svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    for label in ["lead-in: start at spin 3", "one period: 7 spins", "Spins", "Load"] {
        assert!(
            document.descendants().any(|node| node.text().map(str::trim) == Some(label)),
            "{label}"
        );
    }
    let lines = document.descendants().filter_map(|node| node.attribute("points"));
    let longest = lines.max_by_key(|points| points.len()).unwrap();
    let downs = longest
        .split_whitespace()
        .map(|point| point.split_once(',').unwrap().1.parse::<i32>().unwrap());
    let loads = run(EXAMPLE, &["--trace", "--spins", "24"]);
    let loads =
        loads.lines().skip(1).map(|row| row.split_once(',').unwrap().1.parse::<i32>().unwrap());
    for ((down, load), (next_down, next_load)) in downs.zip_eq(loads).tuple_windows() {
        assert_eq!(next_down.cmp(&down), load.cmp(&next_load));
    }
}

#[test]
fn the_animation_keeps_every_rock_and_ends_on_the_spun_board() {
    let gif = draw("--animate", ".gif");
    let decoder = gif::Decoder::new(&gif[..]).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    // Cells are 24 pixels, centred, above a margin of 12. Their colours follow three others.
    let centre = |row: usize, column: usize| {
        (height - 240 + 24 * row) * width + width / 2 - 108 + 24 * column
    };
    let (mut screen, mut boards) = (vec![0; width * height], Vec::new());
    for frame in decoder {
        let frame = frame.unwrap();
        screen[usize::from(frame.top) * width..]
            .iter_mut()
            .zip(&*frame.buffer)
            .filter(|(_, new)| **new > 0)
            .for_each(|(old, new)| *old = *new);
        let row = |row| {
            (0..10)
                .map(|column| ['O', '#', '.'][usize::from(screen[centre(row, column)]) - 3])
                .join("")
        };
        boards.push((0..10).map(row).join("\n") + "\n");
    }
    let mut spun: Platform = EXAMPLE.parse().unwrap();
    (0..2).for_each(|_| spun.spin());
    assert_eq!(boards.first().unwrap(), EXAMPLE);
    assert_eq!(boards.last().unwrap(), &spun.to_string());
    assert!(boards.len() > 8 && boards.iter().map(|board| board.matches('O').count()).all_equal());
}
