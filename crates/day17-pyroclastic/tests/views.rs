//! What the command prints and draws.

use std::process::Command;

use cycle_core::Search;
use day17_pyroclastic::{EXAMPLE, PART2_ROCKS, PlainTower, generate, solve};
use itertools::Itertools;

const BOTTOMLESS: &str = ">><><><>>><<";

/// Runs the command on `pattern`, with `rows` in `mine.csv`, and expects an exit code. Returns the
/// file `out.*` if it wrote one, or else its output.
fn run(pattern: &str, rows: &str, args: &str, code: i32) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a&b.txt"), pattern).unwrap();
    std::fs::write(folder.path().join("mine.csv"), rows).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_day17-pyroclastic"));
    command.arg("a&b.txt").args(args.split(' ')).current_dir(&folder);
    let output = command.env("NO_COLOR", "1").env_remove("CARGO_PKG_NAME").output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    let written = args.split(' ').find(|arg| arg.starts_with("out."));
    written.map_or(output.stdout, |name| std::fs::read(folder.path().join(name)).unwrap())
}

fn text(pattern: &str, args: &str) -> String {
    String::from_utf8(run(pattern, "", args, 0)).unwrap()
}

fn checked(pattern: &str, rows: &str, code: i32) -> String {
    String::from_utf8(run(pattern, rows, "--check mine.csv", code)).unwrap()
}

#[test]
fn counts() {
    insta::assert_snapshot!(text(EXAMPLE, "--rocks 18446744073709551615 --rocks 1 --rocks 2,022"));
    assert_eq!(text(EXAMPLE, "--rocks 8"), "Input: a&b.txt (40 jets)\nHeight after 8 rocks: 15\n");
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
    for pattern in [EXAMPLE, "<<<", BOTTOMLESS, &">>><<<>><<<>>><<".repeat(3)] {
        let mut plain = PlainTower::new(pattern.parse().unwrap());
        let csv = text(pattern, "--trace --rocks 3000");
        for (n, row) in (0..=3000).zip_eq(csv.lines().skip(1)) {
            assert_eq!(row, format!("{n},{},{},{}", plain.height(), n % 5, plain.jet()));
            plain.drop_rock();
        }
    }
}

/// A nearby height, one between two heights, a wrong gain, near misses at a small count, part 1.
#[test]
fn wrong_answers() {
    assert!(text(EXAMPLE, "--answer 1,514,285,714,288").ends_with("is 1514285714288.\n"));
    let answers = [
        "1514285714286",
        "1514285714291",
        "1542857142859",
        "3070 --rocks 2022",
        "3069 --rocks 2022",
        "3068",
    ];
    let verdicts = answers.map(|answer| run(EXAMPLE, "", &format!("--answer {answer}"), 1));
    insta::assert_snapshot!(String::from_utf8(verdicts.join(&b'\n')).unwrap());
}

#[test]
fn rows_that_agree() {
    let trace = text(EXAMPLE, "--trace --rocks 100");
    let files = [&trace, "[0, 1, 4, 6]", "h\n1\n4\n6", "2022 3068", "1e12 1514285714288"];
    insta::assert_snapshot!(files.map(|rows| checked(EXAMPLE, rows, 0)).join("\n"));
}

#[test]
fn rows_that_are_shifted_or_wrong_from_the_start() {
    let files = ["0,1\n1,4\n2,6", "1,0\n2,1\n3,4\n1e12,1514285714288", "0,-1\n1,0"];
    insta::assert_snapshot!(files.map(|rows| checked(EXAMPLE, rows, 1)).join("\n"));
}

/// This is what reading the final newline as a jet does.
#[test]
fn a_wrong_jet_is_replayed() {
    insta::assert_snapshot!(checked(EXAMPLE, "7,13,2,32\n8,15,3,37\n9,17,4,2\n", 1));
}

#[test]
fn one_row_that_fits_a_shift_is_not_called_one() {
    assert!(checked(EXAMPLE, "9,17\n10,18", 1).contains("first differs after 10 rocks"));
}

#[test]
fn the_animation_of_a_check_ends_at_the_wrong_row() {
    let checked = run(EXAMPLE, "2,4\n3,0", "--check mine.csv --animate out.gif", 1);
    assert_eq!(checked, run(EXAMPLE, "", "--rocks 3 --animate out.gif", 0));
}

#[test]
fn a_wrong_jump_after_right_rows() {
    let rows = text(BOTTOMLESS, "--trace --rocks 100") + "1000000000004,1866666666671";
    insta::assert_snapshot!(checked(BOTTOMLESS, &rows, 1));
}

#[test]
fn a_replay_ends_where_the_plain_tower_puts_the_rock() {
    let (mut plain, mut deep) = (PlainTower::new(BOTTOMLESS.parse().unwrap()), 0);
    for rocks in 1..=45 {
        let before = plain.to_string();
        plain.drop_rock();
        let after = plain.to_string();
        let old_lines = before.lines().rev().chain(std::iter::repeat("|.......|"));
        let marked = after.lines().rev().zip(old_lines).map(|(new, old)| {
            new.chars()
                .zip(old.chars())
                .map(|(new, old)| if new == old { new } else { '@' })
                .join("")
        });
        let expected = marked.filter(|line| line.contains('@')).collect_vec();

        let replay = checked(BOTTOMLESS, &format!("{rocks},0"), 1);
        let last_band = replay.lines().rev().take_while(|line| !line.ends_with("at rest"));
        let last_picture = last_band.filter_map(|line| line.rsplit(' ').next());
        assert_eq!(last_picture.filter(|line| line.contains('@')).collect_vec(), expected);
        deep += usize::from(replay.contains("more rows"));
    }
    assert!(deep > 0);
}

#[test]
fn cycle_core_sees_through_shape_and_jet_as_a_key() {
    // With a record of only 128 steps, the last pattern's false cycle would pass.
    for pattern in [&generate(10_091, 1), &generate(10_091, 2), "><>><><><>>>><<"] {
        let tower = PlainTower::new(pattern.parse().unwrap());
        let key = |tower: &PlainTower| (tower.rocks() % 5, tower.jet());
        let mut heights = Search::new(tower, PlainTower::drop_rock).orbit(key, PlainTower::height);
        assert_eq!(heights.extrapolate(PART2_ROCKS), Ok(solve(pattern).unwrap().part2.into()));
        assert!(heights.weak_key().is_some());
    }
}

#[test]
fn the_plot_is_labelled_and_its_ring_is_where_the_count_lands() {
    let svg = text(EXAMPLE, "--rocks 2022 --plot out.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    let labels = texts.map(str::trim).collect_vec();
    for label in [
        "day17-pyroclastic: a&b.txt",
        "lead-in: start at rock 15",
        "one period: 35 rocks, adding 53 to the height",
        "2022 rocks, like 27: height 3068",
        "Rocks",
        "Height less steady growth",
    ] {
        assert!(labels.contains(&label), "{label} is not in {labels:?}");
    }
    let centres = |radius| {
        let circles =
            document.descendants().filter(move |node| node.attribute("r") == Some(radius));
        circles.map(|circle| (circle.attribute("cx"), circle.attribute("cy"))).collect_vec()
    };
    assert_eq!(centres("7"), [centres("2")[27]]);
}

fn frames(pattern: &str, rocks: u64) -> Vec<gif::Frame<'static>> {
    let gif = run(pattern, "", &format!("--rocks {rocks} --animate out.gif"), 0);
    gif::Decoder::new(&gif[..]).unwrap().into_iter().try_collect().unwrap()
}

#[test]
fn the_animation_has_a_frame_for_each_move_and_a_colour_for_each_shape() {
    let frames = frames(EXAMPLE, 5);
    // The first five rocks take 24 pushes, each with its drop.
    assert_eq!(frames.len(), 1 + 2 * 24);
    let colours = |frames: &[gif::Frame]| {
        let pixels = frames.iter().flat_map(|frame| frame.buffer.iter());
        pixels.filter(|&&index| index > 0).unique().count()
    };
    assert_eq!(colours(&frames), colours(&frames[..1]) + 4);
}

#[test]
fn the_animation_ends_at_any_count() {
    let mut plain = PlainTower::new(EXAMPLE.parse().unwrap());
    (0..1696).for_each(|_| plain.drop_rock());
    let mut pushes = 0;
    while plain.rocks() < 1736 {
        plain.push();
        plain.fall();
        pushes += 1;
    }
    assert_eq!(frames(EXAMPLE, 1736).len(), 1 + 2 * pushes);
    // Rocks that fall out of view are not followed.
    assert!((320..1200).contains(&frames(BOTTOMLESS, u64::MAX).len()));
}
