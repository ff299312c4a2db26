//! `--answer` and `--check`, on what programs really print.

mod command;

use day14_tilt::Direction::{self, East, North, South, West};
use day14_tilt::{EXAMPLE, Platform, generate};
use itertools::Itertools;

fn output(board: &str, log: &str, args: &str, code: i32) -> String {
    String::from_utf8(command::run(board, log, args, code)).unwrap()
}

fn checked(board: &str, log: &str, code: i32) -> String {
    output(board, log, "--check mine.log", code)
}

#[track_caller]
fn assert_says(output: &str, words: &str) {
    assert!(output.contains(words), "{words:?} is not in:\n{output}");
}

/// The board after each of some tilts, which go round this `order`.
fn tilted(board: &str, order: &[Direction], tilts: usize) -> Vec<Platform> {
    let (mut platform, mut boards) = (board.parse::<Platform>().unwrap(), Vec::new());
    for &direction in order.iter().cycle().take(tilts) {
        platform.tilt(direction);
        boards.push(platform.clone());
    }
    boards
}

fn spun(board: &str, order: &[Direction], spins: usize) -> Vec<Platform> {
    let tilts = tilted(board, order, spins * order.len());
    tilts.into_iter().skip(order.len() - 1).step_by(order.len()).collect()
}

/// How a program prints a board, given its rows.
type Style = fn(Vec<&str>) -> String;

const STYLES: [Style; 6] = [
    |rows| rows.join("\n"),
    |rows| format!("{rows:?}"),
    |rows| rows.join("\n").replace('#', "."),
    |rows| rows.iter().map(|row| format!("{:?}", row.chars().collect_vec())).join("\n"),
    |rows| (1..).zip(rows).map(|(n, row)| format!("{n:3} {}", row.chars().join(" "))).join("\n"),
    |rows| {
        let column = |column| rows.iter().rev().map(|row| &row[column..=column]).join("");
        (0..rows[0].len()).map(column).join("\n")
    },
];

fn log(boards: &[Platform], style: Style) -> String {
    boards.iter().map(|board| style(board.to_string().lines().collect())).join("\n\n")
}

/// A load from elsewhere on the cycle, one from nowhere, and one with the rows numbered from 0.
#[test]
fn wrong_answers() {
    let verdicts = [65, 66, 46].map(|load| output(EXAMPLE, "", &format!("--answer {load}"), 1));
    insta::assert_snapshot!(verdicts.join("\n"));
}

#[test]
fn the_load_as_a_key_is_named() {
    let verdict = output(&generate(100, 2), "", "--answer 103247", 1);
    assert_says(&verdict, "After 84 and 85 spins the load is the same");
    assert_says(&verdict, "a period of 1, where the true one is 12");
}

#[test]
fn a_load_from_the_lead_in_is_named() {
    assert_says(&output(EXAMPLE, "", "--answer 87", 1), "after 1 spin, before the cycle starts");
}

#[test]
fn part_one_can_be_asked_for() {
    assert_says(&output(EXAMPLE, "", "--answer 136 --part 1", 0), "Right: part 1 is 136.");
    assert_says(&output(EXAMPLE, "", "--answer 118 --part 1", 1), "numbered from 0");
    assert_says(&output(EXAMPLE, "", "--answer 136", 1), "the right answer to part 1");
}

#[test]
fn tilts_counted_as_spins() {
    insta::assert_snapshot!(checked(EXAMPLE, "104\n136\n136\n87\n", 1));
}

#[test]
fn a_comma_may_mark_thousands() {
    let board = generate(100, 2);
    let loads = spun(&board, &Direction::SPIN, 9).iter().map(Platform::load).collect_vec();
    let log =
        |loads: &[u64]| loads.iter().map(|n| format!("{},{:03}\n", n / 1000, n % 1000)).join("");
    assert_says(&checked(&board, &log(&loads), 0), "in 9 rows, up to 9 spins");
    assert_says(&checked(&board, &log(&loads[..1]), 0), "in 1 row, up to 1 spin");
    let wrong = loads.iter().map(|load| load + load % 7).collect_vec();
    assert_says(&checked(&board, &log(&wrong), 1), "first differs after 1 spin");
}

#[test]
fn part_one_among_the_rows_is_passed_over() {
    let log = "Part 1:\n0 136\n\nPart 2:\n0 104\n1 87\n2 69\n3 69\n4 69\n5 65\n6 64";
    assert_says(&checked(EXAMPLE, log, 0), "Passed over 3 lines.\nRight");
}

#[test]
fn part_one_is_not_the_row_for_spin_one() {
    let log = "Answer 1 : 136\n2 69\n3 69\n4 69\n5 65\n6 64\n7 65\n8 63\n9 68\n10 69\n11 69\n12 65";
    assert_says(&checked(EXAMPLE, log, 0), "agrees in 11 rows");
    let list =
        "Part 1: 136\n0 69\n1 69\n2 69\n3 65\n4 64\n5 65\n6 63\n7 68\n8 69\n9 69\n10 65\n11 64";
    assert_says(&checked(EXAMPLE, list, 0), "agrees in 12 rows");
}

#[test]
fn a_wrong_answer_after_a_right_list_is_no_spin() {
    assert_says(
        &checked(EXAMPLE, "87\n69\n69\n69\n65\n64\n65\n63\n68\n69\n65\n", 0),
        "up to 10 spins",
    );
}

#[test]
fn loads_that_are_far_out_from_the_start_are_placed() {
    let boards = spun(EXAMPLE, &[West, South, East, North], 20);
    let log = (1..).zip(boards).map(|(n, board)| format!("Cycle {n}: {}\n", board.load())).join("");
    assert_says(&checked(EXAMPLE, &log, 1), "first differs after 1 spin");
}

#[test]
fn a_lap_of_the_cycle_is_not_blamed_for_starting_late() {
    assert_says(&checked(EXAMPLE, "cycle: [69, 69, 65, 64, 65, 63, 68]", 0), "after 3 spins");
    assert!(!checked(EXAMPLE, "every other: [69, 65, 65, 68, 69, 64, 63]", 1).contains("Wrong"));
}

#[test]
fn a_spin_that_only_tilts_north_is_wrong_from_the_first() {
    let north = &tilted(EXAMPLE, &[North], 1)[0];
    let log = (1..=5).map(|spins| format!("After {spins} cycles:\n{north}")).join("\n");
    assert_says(&checked(EXAMPLE, &log, 1), "first differs after 1 spin");
    // Part 2 may go on from part 1's board, and print it before the first spin.
    let spin = &spun(EXAMPLE, &Direction::SPIN, 1)[0];
    let log = format!("Part 1\n{north}\nCycle 0\n{north}\nCycle 1\n{spin}");
    assert_says(&checked(EXAMPLE, &log, 0), "up to 1 spin");
}

#[test]
fn true_boards_are_right_in_any_style_and_at_any_pace() {
    for board in [EXAMPLE, &generate(30, 1)] {
        let (tilts, spins) =
            (tilted(board, &Direction::SPIN, 12), spun(board, &Direction::SPIN, 40));
        for style in STYLES {
            assert_says(&checked(board, &log(&tilts, style), 0), "one after each tilt");
            let both_parts = [&tilts[..1], &spins[..3]].concat();
            assert_says(&checked(board, &log(&both_parts, style), 0), "up to 3 spins");
        }
        let every_tenth = spins.into_iter().skip(9).step_by(10).collect_vec();
        assert_says(&checked(board, &log(&every_tenth, STYLES[0]), 0), "Right");
    }
}

#[test]
fn the_first_wrong_tilt_is_named() {
    let clockwise = [North, East, South, West];
    for style in STYLES {
        for boards in [spun(EXAMPLE, &clockwise, 3), tilted(EXAMPLE, &clockwise, 8)] {
            assert_says(&checked(EXAMPLE, &log(&boards, style), 1), "The first wrong tilt is west");
        }
    }
    let no_east = spun(EXAMPLE, &[North, West, South], 2);
    insta::assert_snapshot!(checked(EXAMPLE, &log(&no_east, STYLES[0]), 1));
}

#[test]
fn one_wrong_rock_is_found_in_any_board() {
    let (board, mut rng) = (generate(40, 3), fastrand::Rng::with_seed(2));
    for (boards, pace) in
        [(spun(&board, &Direction::SPIN, 12), 1), (tilted(&board, &Direction::SPIN, 12), 4)]
    {
        for wrong in 0..boards.len() {
            let mut text = boards[wrong].to_string();
            let rock = rng.choice(text.match_indices('O').map(|(at, _)| at).collect_vec()).unwrap();
            text.replace_range(rock..=rock, ".");
            let mut boards = boards.clone();
            boards[wrong] = text.parse().unwrap();
            let verdict = checked(&board, &log(&boards, STYLES[0]), 1);
            assert_says(&verdict, &format!("first differs after {} spin", wrong / pace + 1));
            assert_says(&verdict, "round rocks, and should have");
        }
    }
}

#[test]
fn a_rock_that_overwrites_a_cube_is_blamed() {
    let log = log(&spun(EXAMPLE, &Direction::SPIN, 2), STYLES[0]).replacen('#', "O", 1);
    let verdict = checked(EXAMPLE, &log, 1);
    assert_says(&verdict, "first differs after 1 spin");
    assert_says(&verdict, "Your cubes differ from the input's at !");
}

#[test]
fn a_program_that_is_stuck_or_skips_a_spin_is_not_right() {
    let spins = spun(EXAMPLE, &Direction::SPIN, 7);
    let stuck = vec![spins[0].clone(); 5];
    assert_says(&checked(EXAMPLE, &log(&stuck, STYLES[0]), 1), "first differs after 2 spins");
    let skipping = [&spins[..3], &spins[4..]].concat();
    assert_says(&checked(EXAMPLE, &log(&skipping, STYLES[0]), 1), "first differs after 4 spins");
}

#[test]
fn a_board_is_held_to_its_caption() {
    let boards = spun(EXAMPLE, &Direction::SPIN, 9);
    let captioned = |pairs: &[(u64, usize)]| {
        pairs
            .iter()
            .map(|&(said, spins)| format!("After {said} cycles:\n{}", boards[spins - 1]))
            .join("")
    };
    for right in
        [&[(1, 1), (2, 2), (4, 4), (8, 8)][..], &[(0, 1), (1, 2)], &[(1, 1), (1_000_000_000, 6)]]
    {
        assert_says(&checked(EXAMPLE, &captioned(right), 0), "Right");
    }
    for (wrong, spins) in [
        (&[(1, 1), (2, 2), (1_000_000_000, 7)][..], 1_000_000_000),
        (&[(1, 2), (2, 4), (3, 6)], 3),
        (&[(2, 2), (3, 2), (4, 2)], 3),
    ] {
        let verdict = checked(EXAMPLE, &captioned(wrong), 1);
        assert_says(&verdict, &format!("first differs after {spins} spins"));
        assert_says(&verdict, "look at your count and your jump");
    }
}

#[test]
fn a_board_that_cannot_be_placed_is_not_blamed() {
    let board = generate(40, 3);
    let last = spun(&board, &[North, East, South, West], 50).split_off(49);
    for log in [log(&last, STYLES[0]), generate(40, 4)] {
        let verdict = checked(&board, &log, 1);
        assert!(verdict.contains("cannot be placed") && !verdict.contains("Wrong"), "{verdict}");
    }
}

#[test]
fn a_replay_is_a_few_screens_at_any_size() {
    let replay = checked(&generate(400, 1), "1e9,0", 1);
    assert!(replay.contains("Spin 1000000000, tilt by tilt (the north-west corner"), "{replay}");
    let pictures = replay.lines().skip_while(|line| !line.starts_with("before")).collect_vec();
    assert!(pictures.len() < 45 && pictures.iter().all(|line| line.len() <= 100), "{replay}");
}
