//! Logs of counts and heights. The reader is the front end's, and the same for every day.

use day17_pyroclastic::{EXAMPLE, PlainTower, Solver, generate};
use itertools::Itertools;

use crate::command::{BOTTOMLESS, run};
use crate::{assert_says, checked, plain_towers};

/// How a program prints the heights after 0, 1, 2... rocks.
type Style = fn(&[i64]) -> String;

fn heights(pattern: &str, rocks: usize) -> Vec<i64> {
    let mut tower = PlainTower::new(pattern.parse().unwrap());
    let mut heights = vec![0];
    for _ in 0..rocks {
        tower.drop_rock();
        heights.push(tower.height() as i64);
    }
    heights
}

/// A line for each rock, given its number from 1 and the height after it.
fn lines(heights: &[i64], line: impl Fn(usize, i64) -> String) -> String {
    (1..heights.len()).map(|rocks| line(rocks, heights[rocks]) + "\n").collect()
}

/// Each with the words that say how it was read.
const STYLES: &[(Style, &str)] = &[
    (
        |all| lines(all, |n, h| format!("rock {n} height {h}")),
        "number 1 as rocks, number 2 as height",
    ),
    (|all| lines(all, |n, h| format!("({n}, {h})\njet 7")), "Passed over 152 lines"),
    (|all| lines(all, |n, h| format!("top={h}.000000 piece={} n={n}", n % 5)), "number 3 as rocks"),
    (
        |all| lines(all, |n, h| format!("\x1b[32m12:00:{:02} INFO\x1b[0m {n}: {h}\r", n / 9)),
        "number 5 as",
    ),
    (
        |all| lines(all, |n, h| format!("{} {n} -> {h}", ["Bar", "Plus", "Ell"][n % 3])),
        "Read 150 rows",
    ),
    (|all| lines(all, |n, h| format!("Rock {n}\n\nHeight: {h}")), "the number before it as rocks"),
    (|all| lines(all, |n, h| format!("{} {h}", n - 1)), "a loop index from 0"),
    (|all| lines(all, |n, h| format!("falls 1, y is 0\n{h} tall after {n}")), "Read 150 rows"),
    (|all| lines(all, |n, h| format!("{} {h}", n + 1)), "runs one rock ahead"),
    (|all| lines(all, |n, h| format!("{n} {}", h - 1)), "your answer must add 1"),
    (|all| lines(all, |n, h| format!("{n} {}", h + 3)), "your answer must subtract 3"),
    (|all| lines(all, |n, h| format!("{n} -{h}.0")), "is negative"),
    (|all| lines(all, |n, h| format!("{n} {}", 4000 - h)), "counts down from 4000"),
    (|all| lines(all, |_, h| format!("{h}")) + "3068\n", "starts after 1 rock"),
    (|all| format!("{all:?}\n"), "starts after 0 rocks"),
    (|all| format!("{all:#?}\n"), "starts after 0 rocks"),
    (|all| format!("heights: {}\n", all.iter().join(" ")), "Read 151 rows"),
    (|all| format!("{:?}\n", all.iter().enumerate().collect_vec()), "number 1 as rocks"),
    (
        |all| format!("{{{}}}\n", (0..).zip(all).map(|(n, h)| format!("{n}: {h}")).join(", ")),
        "151 rows",
    ),
    (
        |all| format!("{:?}\n", all.windows(2).map(|pair| pair[1] - pair[0]).collect_vec()),
        "are gains",
    ),
];

const ANSWERS: &str = "Part 1: 3068\nPart 2: 1514285714000\n";

#[test]
fn every_style_is_read_and_its_convention_named() {
    for pattern in [EXAMPLE, &generate(10_091, 3)] {
        for (style, reading) in STYLES {
            let verdict = checked(pattern, &(style(&heights(pattern, 150)) + ANSWERS), 0);
            assert_says(&verdict, reading);
            assert_says(&verdict, "up to 150 rocks");
            assert_says(&verdict, "rows.\nNext, ");
        }
    }
}

#[test]
fn no_style_hides_a_wrong_simulation() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (style, _) in STYLES {
        for is_lasting in [true, true, false] {
            let (mut all, first) = (heights(EXAMPLE, 150), rng.usize(9..140));
            let error = rng.choice([-2, -1, 1, 2]).unwrap();
            let end = if is_lasting { all.len() } else { first + 1 };
            all[first..end].iter_mut().for_each(|height| *height += error);
            let verdict = checked(EXAMPLE, &(style(&all) + ANSWERS), 1);
            assert_says(&verdict, &format!("first differs after {first} rocks"));
        }
    }
}

#[test]
fn a_simulation_that_is_wrong_from_its_second_rock_is_placed() {
    let mut all = heights(&generate(100, 5), 60);
    all[2] = 3;
    for (style, _) in [STYLES[0], STYLES[1], STYLES[2], STYLES[6], STYLES[13]] {
        let verdict = checked(EXAMPLE, &(style(&all) + ANSWERS), 1);
        assert_says(&verdict, "first differs after 2 rocks");
    }
}

#[test]
fn rows_as_the_trace_has_them() {
    let trace = String::from_utf8(run(EXAMPLE, "", "--trace --rocks 100", 0)).unwrap();
    let logs = [&trace, "[0, 1, 4, 6]", "h\n1\n4\n6", "2022 3068", "1e12 1514285714288"];
    insta::assert_snapshot!(logs.map(|log| checked(EXAMPLE, log, 0)).join("\n"));
    for log in [
        "2,4\n1000,1520",
        "rocks,height\r\n\r\n2,4\r\n,\r\n1000,1520,\r\n",
        "n;h\r2;4\r1,000;1,520\r",
        "\"Height\",\"Rocks\"\n\"1,520\",\"1e3\"\n4,2",
        "  #n   value\n   2       4\n10^3   1520",
        "1_000,1520,0,2\n2,4",
    ] {
        assert_says(&checked(EXAMPLE, log, 0), "agrees in 2 rows, up to 1000 rocks");
    }
    assert_says(&checked(EXAMPLE, "{1: 1, 2: 4}", 0), "agrees in 2 rows");
    assert_says(&checked(EXAMPLE, "[0, 1, 4]", 0), "agrees in 3 rows");
}

#[test]
fn a_wrong_row_is_not_passed_over_for_its_wording() {
    for (log, wrong) in [
        ("rocks=1 height=99\n2,4\n3,6\n4,7\n5,9\n6,10", 1),
        ("rocks=1 height=99\nrocks=2 height=4\nrocks=3 height=6", 1),
        ("rocks=1 height=99", 1),
        ("1 1\n2 4\n3 6\n4 7\n5 NaN\n6 10", 5),
        ("1 1\n2 4\n3 6\n4 7\n5 8 <- odd\n6 10\n7 13", 5),
        ("9,17\n10,18", 10),
        ("1,2", 1),
        ("1,-1", 1),
        ("1000,1520\n200,307", 200),
        ("9,17\n13,23\n14,25", 14),
        ("1\n4\n3\n7\n9", 3),
    ] {
        assert_says(&checked(EXAMPLE, log, 1), &format!("first differs after {wrong} rock"));
    }
}

#[test]
fn commas_may_mark_thousands_late_in_a_log() {
    let grouped =
        |n: i64| if n < 1000 { format!("{n}") } else { format!("{},{:03}", n / 1000, n % 1000) };
    for first in [400, 1500] {
        let mut all = heights(EXAMPLE, 2022);
        all[first..].iter_mut().for_each(|height| *height += 1);
        let log = lines(&all, |n, h| format!("{} rocks, height {}", grouped(n as i64), grouped(h)));
        assert_says(&checked(EXAMPLE, &log, 1), &format!("first differs after {first} rocks"));
    }
}

#[test]
fn a_wrong_row_of_a_csv_is_not_lost_by_taking_its_comma_for_thousands() {
    let mut all = heights(EXAMPLE, 1000);
    all[510] += 1;
    let log = (500..=1000).map(|n| format!("{n},{},{}\n", all[n], n % 5)).join("");
    assert_says(&checked(EXAMPLE, &log, 1), "first differs after 510 rocks");
}

#[test]
fn a_spreadsheet_may_mark_thousands_in_any_way() {
    for (separator, mark, quote) in [(",", ",", "\""), (";", ".", ""), (";", "\u{a0}", "")] {
        let cell = |n: i64| match n {
            ..1000 => n.to_string(),
            _ => format!("{quote}{}{mark}{:03}{quote}", n / 1000, n % 1000),
        };
        let log = lines(&heights(EXAMPLE, 1200), |n, h| cell(n as i64) + separator + &cell(h));
        assert_says(&checked(EXAMPLE, &log, 0), "agrees in 1200 rows");
    }
}

#[test]
fn a_long_trace_is_all_rows_and_no_pictures() {
    let pattern = generate(10_091, 1);
    let trace = String::from_utf8(run(&pattern, "", "--trace --rocks 20000", 0)).unwrap();
    assert_says(&checked(&pattern, &trace, 0), "agrees in 20001 rows,");
}

#[test]
fn an_empty_cell_is_not_filled_from_the_next_column() {
    let log = "1\t1\t1\t4\n2\t4\t2\t8\n3\t\t3\t13\n4\t7\t4\t20";
    assert_says(&checked(EXAMPLE, log, 0), "Passed over 1 line.\nRight");
}

#[test]
fn copies_of_a_row_do_not_clear_a_simulation() {
    let verdict = checked(EXAMPLE, &"1,1\n".repeat(200), 0);
    assert_says(&verdict, "too little to clear it.\nFrom rock 15 on");
}

#[test]
fn a_log_with_no_trace_gets_no_verdict() {
    let counter = |line: fn(usize) -> String| (0..300).map(line).join("\n");
    for log in [
        "",
        ANSWERS,
        "3068\n1514285714288",
        "Cycle found at rock 63: length 35, height 53",
        "start,length\n15,35",
        &counter(|n| format!("{n}")),
        &counter(|n| format!("rock {n} of 2022")),
        &counter(|n| format!("{n} {}", n + 1000)),
        &counter(|n| format!("{} {}", n * n % 5, n / 3)),
    ] {
        let verdict = checked(EXAMPLE, log, 1);
        assert!(!verdict.contains("Wrong") && !verdict.contains("Right"), "{log:.40}: {verdict}");
    }
}

#[test]
fn where_rocks_land_is_not_taken_for_the_height() {
    for seed in 0..20 {
        let pattern = generate(1000, seed);
        let mut solver = Solver::new(pattern.parse().unwrap());
        let mut log = String::new();
        for rock in 0..60 {
            let landing = solver.landing(rock).unwrap();
            log += &format!("{rock} ({}) lands at {}, {}\n", rock % 5, landing.column, landing.row);
        }
        let verdict = checked(&pattern, &log, 1);
        assert!(!verdict.contains("Wrong"), "{verdict}");
    }
}

#[test]
fn heights_that_waver_and_drift_away_are_placed() {
    let mut all = heights(EXAMPLE, 100);
    for rocks in [8, 10, 12, 14] {
        all[rocks] -= 4;
    }
    all[16..].iter_mut().for_each(|height| *height -= 2);
    let verdict = checked(EXAMPLE, &(lines(&all, |n, h| format!("{n} {h}")) + ANSWERS), 1);
    assert_says(&verdict, "first differs after 8 rocks");
}

#[test]
fn a_list_may_have_answers_around_it_and_begin_again() {
    let list = |heights: &[i64]| lines(heights, |_, h| format!("-{h}"));
    let mut all = heights(EXAMPLE, 150);
    let part1 = list(&all[..=50]) + "3068\n";
    let log = format!("3068\n{part1}{}15 35\n53\n1514285714000\n", list(&all));
    assert_says(&checked(EXAMPLE, &log, 0), "up to 150 rocks");
    all[120] += 1;
    assert_says(&checked(EXAMPLE, &(part1 + &list(&all)), 1), "first differs after 120 rocks");
}

#[test]
fn only_an_answer_may_interrupt_a_list() {
    for (count, code, words) in [(2022, 0, "up to 2100 rocks"), (2000, 1, "after 2001 rocks")] {
        let mut all = heights(EXAMPLE, 2100);
        all.insert(count + 1, all[count]);
        assert_says(&checked(EXAMPLE, &all.iter().join("\n"), code), words);
    }
}

#[test]
fn an_offset_is_seen_in_a_simulation_that_soon_goes_wrong() {
    let mut all = heights(EXAMPLE, 30);
    all[3..].iter_mut().for_each(|height| *height += 2);
    let verdict = checked(EXAMPLE, &lines(&all, |_, h| format!("max y {}", h - 1)), 1);
    assert_says(&verdict, "first differs after 3 rocks");
}

#[test]
fn a_log_that_starts_late_may_be_out_by_one_but_no_more() {
    let all = heights(&generate(10_091, 1), 1000);
    let every_fiftieth = |offset: i64| {
        (50..=1000).step_by(50).map(|n| format!("rocks={n} y={}\n", all[n] + offset)).join("")
    };
    assert_says(&checked(&generate(10_091, 1), &every_fiftieth(-1), 0), "unless it is a slip");
    assert_says(&checked(&generate(10_091, 1), &every_fiftieth(2), 1), "differs after 50 rocks");
}

#[test]
fn a_row_for_each_lap_is_a_trace() {
    let laps = (0..20).map(|lap| format!("piece {}\ntop {}\n", 15 + 35 * lap, 25 + 53 * lap));
    assert_says(&checked(EXAMPLE, &(String::from_iter(laps) + ANSWERS), 0), "up to 680 rocks");
}

#[test]
fn a_key_with_the_next_count_in_front_is_no_row() {
    let rows = lines(&heights(EXAMPLE, 2022), |n, h| format!("{n} {h}"));
    assert_says(&checked(EXAMPLE, &(rows + "2023 (3, 28)"), 0), "agrees in 2022 rows");
}

#[test]
fn a_long_trace_is_read_whole_though_its_wording_varies() {
    let mut all = heights(EXAMPLE, 20_000);
    all[19_000] += 1;
    let log = lines(&all, |n, h| format!("rock {n} ({}) {h}", ["even", "odd"][n % 2]));
    assert_says(&checked(EXAMPLE, &log, 1), "1 of its 20000 rows differs");
}

#[test]
fn a_second_run_and_another_input_are_pointed_out() {
    let (all, style) = (heights(EXAMPLE, 100), STYLES[0].0);
    let verdict = checked(EXAMPLE, &(style(&all[..=50]) + &style(&all[50..])), 1);
    assert_says(&verdict, "Does a second run start from the first one's state");
    assert_says(&checked(&generate(10_091, 1), &style(&all), 1), "right for the puzzle's example");
}

#[test]
fn a_run_on_the_example_before_the_real_one_is_left_out() {
    let pattern = generate(10_091, 1);
    for (style, _) in [STYLES[0], STYLES[6], STYLES[13]] {
        let (test_run, mut all) = (style(&heights(EXAMPLE, 2022)), heights(&pattern, 100));
        let verdict = checked(&pattern, &(test_run.clone() + &style(&all)), 0);
        assert_says(&verdict, "taken for a run on the example");
        assert_says(&verdict, "up to 100 rocks");
        all[50] += 1;
        assert_says(&checked(&pattern, &(test_run + &style(&all)), 1), "differs after 50 rocks");
    }
}

#[test]
fn a_wrong_row_is_not_left_out_with_the_example() {
    let (pattern, style) = (generate(10_091, 1), STYLES[0].0);
    let test_run = style(&heights(EXAMPLE, 20));
    let log = test_run + "rock 2022 height 3000\n" + &style(&heights(&pattern, 100));
    assert_says(&checked(&pattern, &log, 1), "first differs after 2022 rocks");
}

#[test]
fn a_few_rows_like_the_examples_are_not_left_out() {
    let pattern = generate(10_091, 1);
    let mut all = heights(&pattern, 100);
    all[..8].copy_from_slice(&heights(EXAMPLE, 7));
    assert_says(&checked(&pattern, &STYLES[0].0(&all), 1), "first differs after 3 rocks");
}

#[test]
fn a_list_may_start_at_any_step() {
    let (pattern, list) = (generate(10_091, 1), |all: &[i64]| all.iter().join("\n"));
    let mut all = heights(&pattern, 300);
    assert_says(&checked(&pattern, &list(&all[200..]), 0), "The list starts after 200 rocks. If");
    let counted_from_one = lines(&all[200..], |n, h| format!("rock {n} height {h}"));
    assert_says(&checked(&pattern, &counted_from_one, 1), "first differs after 1 rock");
    all[250] += 1;
    assert_says(&checked(&pattern, &list(&all[3..]), 1), "first differs after 250 rocks");
}

/// This is what reading the final newline as a jet does.
#[test]
fn a_wrong_jet_is_replayed() {
    insta::assert_snapshot!(checked(EXAMPLE, "7,13,2,32\n8,15,3,37\n9,17,4,2\n", 1));
}

#[test]
fn a_jet_column_that_means_something_else_is_left_out() {
    let row = |tower: &PlainTower, jet| format!("{} {} jet={jet}\n", tower.rocks(), tower.height());
    let (mut total, mut last_used, mut running) = (0, String::new(), String::new());
    for (before, tower) in plain_towers(EXAMPLE, 30).iter().tuple_windows() {
        total += (tower.jet() + 40 - before.jet()) % 40;
        last_used += &row(tower, (tower.jet() + 39) % 40);
        running += &row(tower, total);
    }
    for log in [last_used, running] {
        assert_says(&checked(EXAMPLE, &log, 0), "number 2 as height.");
    }
}

#[test]
fn a_wrong_jump_after_right_rows() {
    let trace = String::from_utf8(run(BOTTOMLESS, "", "--trace --rocks 100", 0)).unwrap();
    insta::assert_snapshot!(checked(BOTTOMLESS, &(trace + "1000000000004,1866666666671"), 1));
}

#[test]
fn a_count_may_jump_and_leave_the_skipped_height_for_later() {
    let jumped = |n| if n > 63 { n + 999_999_999_880 } else { n };
    let log = lines(&heights(EXAMPLE, 85), |n, h| format!("{} {h}", jumped(n)));
    assert_says(&checked(EXAMPLE, &log, 0), "On line 64 the count jumps but the height does not");
    assert_says(&checked(EXAMPLE, &(log + "86 1\n87 2\n88 3"), 1), "first differs after 86 rocks");
}

#[test]
fn the_animation_of_a_check_ends_at_the_wrong_row() {
    let checked = run(EXAMPLE, "2,4\n3,0", "--check mine.log --animate out.gif", 1);
    assert_eq!(checked, run(EXAMPLE, "", "--rocks 3 --animate out.gif", 0));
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
