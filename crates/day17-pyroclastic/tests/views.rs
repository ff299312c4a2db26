//! What the command prints and draws.

mod command;

use cycle_core::Search;
use day17_pyroclastic::{EXAMPLE, PART2_ROCKS, PlainTower, generate, solve};
use itertools::Itertools;

use self::command::{BOTTOMLESS, run};

fn text(pattern: &str, args: &str) -> String {
    String::from_utf8(run(pattern, "", args, 0)).unwrap()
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
