//! What the command prints and draws.

use std::process::Command;

use day17_pyroclastic::{EXAMPLE, PlainTower};
use itertools::Itertools;

/// Runs the command on `pattern`, and returns the file `out.*` if it wrote one, or else its output.
fn run(pattern: &str, args: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a&b.txt"), pattern).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_day17-pyroclastic"));
    let output = command
        .arg("a&b.txt")
        .args(args.split(' '))
        .env("NO_COLOR", "1")
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let written = args.split(' ').find(|arg| arg.starts_with("out."));
    written.map_or(output.stdout, |name| std::fs::read(folder.path().join(name)).unwrap())
}

fn text(pattern: &str, args: &str) -> String {
    String::from_utf8(run(pattern, args)).unwrap()
}

#[test]
fn counts() {
    insta::assert_snapshot!(text(EXAMPLE, "--rocks 18446744073709551615 --rocks 1 --rocks 2,022"));
    assert_eq!(text(EXAMPLE, "--rocks 8"), "Input: a&b.txt\nHeight after 8 rocks: 15\n");
}

#[test]
fn show() {
    insta::assert_snapshot!(text(EXAMPLE, "--show --rocks 0 --rocks 4 --rocks 1e12"));
}

#[test]
fn trace() {
    insta::assert_snapshot!(text(EXAMPLE, "--trace --rocks 3 --rocks 10"));
    assert!(text(EXAMPLE, "--trace").lines().last().unwrap().starts_with("85,"));
}

#[test]
fn a_trace_far_past_the_proof_matches_plain_simulation() {
    for pattern in [EXAMPLE, "<<<", ">><><><>>><<", &">>><<<>><<<>>><<".repeat(3)] {
        let mut plain = PlainTower::new(pattern.parse().unwrap());
        let csv = text(pattern, "--trace --rocks 3000");
        for (n, row) in (0..=3000).zip_eq(csv.lines().skip(1)) {
            assert_eq!(row, format!("{n},{},{},{}", plain.height(), n % 5, plain.jet()));
            plain.drop_rock();
        }
    }
}

#[test]
fn the_plot_is_labelled_and_its_rings_lie_on_the_line() {
    let svg = text(EXAMPLE, "--plot out.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let labels = document
        .descendants()
        .filter(|node| node.is_text())
        .filter_map(|node| node.text())
        .map(str::trim)
        .collect_vec();
    for label in [
        "day17-pyroclastic: a&b.txt",
        "lead-in: start at rock 15",
        "one period: 35 rocks, adding 53 to the height",
        "Rocks",
        "Height less steady growth",
    ] {
        assert!(labels.contains(&label), "{label} is not in {labels:?}");
    }
    let centres = |radius| {
        let circles =
            document.descendants().filter(move |node| node.attribute("r") == Some(radius));
        circles.map(|circle| (circle.attribute("cx"), circle.attribute("cy")))
    };
    // The close-up is rocks 3 to 87, and the key's two symbols come last.
    let on_line = centres("2").zip_eq(centres("4")).map(|(dot, ring)| dot == ring).collect_vec();
    assert!(!on_line[11] && on_line[12..85].iter().all(|&on| on), "{on_line:?}");
}

#[test]
fn the_animation_has_a_frame_for_each_move_and_a_colour_for_each_shape() {
    let gif = run(EXAMPLE, "--rocks 5 --animate out.gif");
    let frames: Vec<_> = gif::Decoder::new(&gif[..]).unwrap().into_iter().try_collect().unwrap();
    // The first five rocks take 24 pushes, each with its drop.
    assert_eq!(frames.len(), 1 + 2 * 24);
    let colours = |frames: &[gif::Frame]| {
        frames
            .iter()
            .flat_map(|frame| frame.buffer.iter())
            .filter(|&&index| index > 0)
            .unique()
            .count()
    };
    assert_eq!(colours(&frames), colours(&frames[..1]) + 4);
}
