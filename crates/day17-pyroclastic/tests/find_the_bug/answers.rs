//! One wrong number, and the mistake behind it.

use std::collections::HashMap;

use day17_pyroclastic::{EXAMPLE, PART2_ROCKS, PlainTower, generate, solve};

use crate::assert_says;
use crate::command::run;

fn judged(pattern: &str, answer: impl ToString, code: i32) -> String {
    let args = format!("--answer {}", answer.to_string());
    String::from_utf8(run(pattern, "", &args, code)).unwrap()
}

/// A nearby count, whole periods, a wrong gain, a power of ten, 32 bits, and none of them.
#[test]
fn a_cause_is_named_only_if_it_gives_the_number() {
    let answers =
        [1514285714286_u64, 1514285714447, 1542857142859, 1514285720, 2457226096, 1514285714291];
    insta::assert_snapshot!(answers.map(|answer| judged(EXAMPLE, answer, 1)).join("\n"));
}

#[test]
fn the_index_of_the_top_row_is_named() {
    assert_says(&judged(EXAMPLE, 1514285714287_u64, 1), "always out by 1");
}

#[test]
fn a_number_of_part_ones_size_gets_its_verdict() {
    assert_says(&judged(EXAMPLE, "1,514,285,714,288", 0), "rocks is 1514285714288.\n");
    assert_says(&judged(EXAMPLE, 3068, 0), "Right: the height after 2022 rocks is 3068.");
    let wrong = judged(EXAMPLE, 3008, 1);
    assert_says(&wrong, "is 3068, so 3008 is 60 too low.\nNo usual mistake");
    assert_says(&judged(EXAMPLE, "3068 --part 2", 1), "is 1514285714288, so 3068");
    assert_says(&judged(EXAMPLE, "3070 --rocks 2022", 1), "after 2023 rocks: 1 rock too far");
}

#[test]
fn a_rounded_number_is_called_so() {
    for answer in ["1.51429e+12", "1.51428571429E12", "1514290000000"] {
        assert_says(&judged(EXAMPLE, answer, 1), "is rounded, and agrees as far as it goes");
    }
    assert_says(&judged(EXAMPLE, "2000000000000", 1), "Wrong");
    assert_says(&judged(EXAMPLE, "1.54286e+12", 1), "does not round to 1.54286e+12");
    assert_says(&judged(EXAMPLE, "1.514285714288e12", 0), "Right");
}

#[test]
fn a_false_cycle_is_named_with_its_period_and_gain() {
    let mut named = 0;
    for pattern in (1..=4).map(|seed| generate(10_091, seed)) {
        // The usual program: it jumps from the first repeat of the shape and the jet.
        let (mut tower, mut seen) = (PlainTower::new(pattern.parse().unwrap()), HashMap::new());
        let (period, gain) = loop {
            let (key, now) = ((tower.rocks() % 5, tower.jet()), (tower.rocks(), tower.height()));
            if let Some((rocks, height)) = seen.insert(key, now) {
                break (now.0 - rocks, now.1 - height);
            }
            tower.drop_rock();
        };
        let left = PART2_ROCKS - tower.rocks();
        (0..left % period).for_each(|_| tower.drop_rock());
        let answer = tower.height() + left / period * gain;
        if answer != solve(&pattern).unwrap().part2 {
            let verdict = judged(&pattern, answer, 1);
            assert_says(&verdict, &format!("a period of {period} with a gain of {gain}"));
            assert_says(&verdict, "your key is too weak");
            named += 1;
        }
    }
    assert!(named > 0);
}

#[test]
fn a_newline_read_as_a_jet_is_named() {
    let pattern = generate(10_091, 1);
    for (newline, cause) in [("<", "a jet that pushes left"), (">>", "each of which pushes right")]
    {
        let theirs = solve(&(pattern.trim().to_owned() + newline)).unwrap();
        assert_says(&judged(&pattern, theirs.part1, 1), "the newline");
        assert_says(&judged(&pattern, theirs.part2, 1), cause);
    }
}
