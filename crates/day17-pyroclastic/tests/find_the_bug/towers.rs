//! Logs of pictures.

use day17_pyroclastic::{EXAMPLE, PlainTower, generate};
use itertools::Itertools;

use crate::{assert_says, checked, plain_towers};

/// How a program draws a tower, given its rows from the top, such as `..####.`.
type Style = fn(Vec<String>) -> String;

const STYLES: &[Style] = &[
    |rows| each(&rows, |row| format!("|{row}|")) + "+-------+\n",
    |rows| each(&rows, |row| row.replace('#', "1").replace('.', "0")),
    |rows| each(&rows, |row| row.replace('#', "x").replace('.', "-")),
    |rows| each(&rows, |row| format!("#{row}#")) + "#########\n",
    |rows| each(&rows, |row| row.replace('.', " ").trim_end().to_owned()),
    |rows| each(&rows, |row| row.replace('#', "%").replace('.', " ")),
    |rows| each(&rows, |row| format!("│{}│", row.replace('#', "██").replace('.', "  "))),
    |rows| each(&rows, |row| format!("{:?}", row.chars().map(|c| c == '#').collect_vec())),
    |rows| each(&rows, |row| row.chars().map(|c| u8::from(c == '#')).join(", ")),
    |rows| each(&rows, |row| format!("17 | {} |", row.chars().join(" "))) + "---------\n",
    |rows| each(&rows, |row| format!("|{}|", row.replace('.', ","))),
];

fn each(rows: &[String], line: impl Fn(&str) -> String) -> String {
    rows.iter().map(|row| line(row) + "\n").collect()
}

/// With the falling rock, if it is to be `shown`.
fn rows(tower: &PlainTower, is_shown: bool) -> Vec<String> {
    let is_filled = |column, row| {
        tower.shape_at(column, row).is_some() && (is_shown || !tower.is_falling_at(column, row))
    };
    let height = tower.height() as usize + if is_shown { 7 } else { 0 };
    let row = |row| (0..7).map(|column| if is_filled(column, row) { '#' } else { '.' }).collect();
    (0..height).rev().map(row).collect()
}

fn log(towers: &[PlainTower], style: impl Fn(Vec<String>) -> String) -> String {
    towers
        .iter()
        .map(|tower| format!("Rock {}\n{}", tower.rocks(), style(rows(tower, false))))
        .join("\n")
}

/// The towers of a program that gets one jet wrong, and the first rock that it misplaces.
fn with_a_wrong_jet(pattern: &str, jet: usize, rocks: usize) -> Option<(Vec<PlainTower>, usize)> {
    let mut wrong = pattern.to_owned();
    wrong.replace_range(jet..=jet, if &pattern[jet..=jet] == "<" { ">" } else { "<" });
    let (theirs, ours) = (plain_towers(&wrong, rocks), plain_towers(pattern, rocks));
    let first = (0..=rocks).find(|&n| theirs[n].to_string() != ours[n].to_string())?;
    Some((theirs, first))
}

#[test]
fn true_towers_are_right_in_any_style_and_any_way_round() {
    let towers = plain_towers(EXAMPLE, 120);
    for style in STYLES {
        assert_says(&checked(EXAMPLE, &log(&towers[..=20], style), 0), "up to 20 rocks");
        assert_says(&checked(EXAMPLE, &log(&towers[120..], style), 0), "is probably right");
    }
    let upside_down = |rows: Vec<String>| rows.iter().rev().join("\n");
    let mirrored = |rows: Vec<String>| each(&rows, |row| row.chars().rev().collect());
    assert_says(&checked(EXAMPLE, &log(&towers[9..30], upside_down), 0), "floor first");
    assert_says(&checked(EXAMPLE, &log(&towers[9..30], mirrored), 0), "from right to left");
}

#[test]
fn the_first_misplaced_rock_is_named() {
    let (pattern, mut bugs, mut named) = (generate(10_091, 1), 0, 0);
    for (jet, style) in (0..200).step_by(3).zip(STYLES.iter().cycle()) {
        let Some((towers, first)) = with_a_wrong_jet(&pattern, jet, 60) else { continue };
        let words = format!("Rock {first} is the first that is misplaced");
        assert_says(&checked(&pattern, &log(&towers, style), 1), &words);
        // In the last tower alone, a later rock may have filled the very place that one left empty.
        let last = checked(&pattern, &log(&towers[60..], STYLES[0]), 1);
        (bugs, named) = (bugs + 1, named + usize::from(last.contains(&words)));
    }
    assert!(bugs > 30 && 10 * named >= 9 * bugs, "one tower named {named} of {bugs} rocks");
}

#[test]
fn the_cells_that_differ_are_marked_and_the_rock_is_replayed() {
    let (towers, first) = with_a_wrong_jet(EXAMPLE, 11, 9).unwrap();
    insta::assert_snapshot!(checked(EXAMPLE, &log(&towers[first..=first], STYLES[0]), 1));
}

#[test]
fn a_falling_rock_is_not_a_misplaced_one() {
    let (mut tower, mut frames) = (plain_towers(EXAMPLE, 0).remove(0), String::new());
    while tower.rocks() < 30 {
        tower.push();
        frames += &STYLES[0](rows(&tower, true));
        tower.fall();
        frames += &STYLES[0](rows(&tower, true));
    }
    assert_says(&checked(EXAMPLE, &frames, 0), "up to 30 rocks");
}

#[test]
fn a_rock_that_stops_in_mid_air_is_misplaced() {
    let towers = plain_towers(EXAMPLE, 6);
    let log = log(&towers, STYLES[0]) + "\n" + &STYLES[0](rows(&towers[6], true));
    assert_says(&checked(EXAMPLE, &log, 1), "Rock 7 is the first that is misplaced");
}

#[test]
fn cells_in_mid_air_that_are_not_the_next_rock_are_not_falling() {
    let mut drawn = rows(&plain_towers(EXAMPLE, 2)[2], false);
    drawn.splice(..0, ["..###..", "....#..", "....#..", "......."].map(String::from));
    assert_says(&checked(EXAMPLE, &STYLES[0](drawn), 1), "Rock 3 is the first that is misplaced");
}

#[test]
fn air_at_the_end_shows_that_the_floor_comes_first() {
    let (towers, first) = with_a_wrong_jet(EXAMPLE, 3, 20).unwrap();
    let floor_first = |rows: Vec<String>| rows.iter().rev().join("\n") + "\n.......\n";
    let verdict = checked(EXAMPLE, &log(&towers[1..], floor_first), 1);
    assert_says(&verdict, "floor first");
    assert_says(&verdict, &format!("Rock {first} is the first that is misplaced"));
}

#[test]
fn tops_are_followed_from_the_floor_and_never_blamed_without_it() {
    let pattern = generate(10_091, 1);
    let top = |mut rows: Vec<String>| {
        rows.truncate(15);
        each(&rows, |row| format!("|{row}|"))
    };
    let towers = plain_towers(&pattern, 200);
    assert_says(&checked(&pattern, &log(&towers, top), 0), "up to 200 rocks");
    assert_says(&checked(&pattern, &log(&towers[200..], top), 0), "up to 200 rocks");

    let (towers, first) = (500..).find_map(|jet| with_a_wrong_jet(&pattern, jet, 200)).unwrap();
    assert_says(&checked(&pattern, &log(&towers, top), 1), &format!("Rock {first} is the first"));
    let alone = checked(&pattern, &log(&towers[first + 2..=first + 2], top), 1);
    assert!(alone.contains("cannot be placed") && !alone.contains("Wrong"), "{alone}");
}

#[test]
fn a_log_that_is_cut_in_the_middle_of_a_row_is_not_blamed() {
    let whole = log(&plain_towers(EXAMPLE, 100), |rows| rows.join("\n") + "\n#######");
    let cut = whole.rfind("\n####.").unwrap() + "\n####".len();
    assert_says(&checked(EXAMPLE, &whole[..cut], 0), "up to 100 rocks");
}

#[test]
fn towers_need_no_line_between_them() {
    let pattern = generate(10_091, 1);
    let (wrong_towers, first) = (60..).find_map(|jet| with_a_wrong_jet(&pattern, jet, 40)).unwrap();
    let floor_first: Style = |rows| rows.iter().rev().join("\n") + "\n.......\n";
    for style in [STYLES[1], STYLES[3], STYLES[4], floor_first] {
        let run_on = |towers: &[PlainTower]| towers.iter().map(|t| style(rows(t, false))).join("");
        let right = run_on(&plain_towers(&pattern, 40)[1..]);
        assert_says(&checked(&pattern, &right, 0), "up to 40 rocks");
        assert_says(&checked(&pattern, &right[..right.len() - 100], 0), "up to 39 rocks");
        let verdict = checked(&pattern, &run_on(&wrong_towers[1..]), 1);
        assert_says(&verdict, &format!("Rock {first} is the first"));
    }
}

#[test]
fn towers_that_cannot_be_parted_are_not_blamed() {
    let towers = plain_towers(EXAMPLE, 40);
    let log = towers[30..].iter().map(|tower| STYLES[1](rows(tower, false))).join("");
    let verdict = checked(EXAMPLE, &log, 1);
    assert!(verdict.contains("a blank line") && !verdict.contains("Wrong"), "{verdict}");
}

#[test]
fn a_tower_may_be_cut_down_to_a_short_top() {
    let (pattern, whole) = (generate(10_091, 1), |tower| STYLES[0](rows(tower, false)));
    let towers = plain_towers(&pattern, 51);
    let top = STYLES[0](rows(&towers[51], false)[..6].to_vec());
    assert_says(&checked(&pattern, &(whole(&towers[50]) + &top), 0), "up to 51 rocks");
}

#[test]
fn rows_that_numbers_have_made_wider_are_not_read_as_having_walls() {
    let log = log(&plain_towers(EXAMPLE, 6), STYLES[0]) + "\n" + &"....103..\n".repeat(12);
    assert_says(&checked(EXAMPLE, &log, 0), "up to 6 rocks");
}

#[test]
fn tops_that_run_on_are_parted_by_their_air() {
    let pattern = generate(10_091, 1);
    let (towers, first) = (500..).find_map(|jet| with_a_wrong_jet(&pattern, jet, 200)).unwrap();
    let top = |tower| {
        STYLES[1](vec![".......".to_owned()])
            + &STYLES[1](rows(tower, false).into_iter().take(15).collect())
    };
    let verdict = checked(&pattern, &towers.iter().map(top).join(""), 1);
    assert_says(&verdict, &format!("Rock {first} is the first"));
}

#[test]
fn a_rock_that_erases_cells_is_blamed_and_not_their_owner() {
    let mut towers = plain_towers(EXAMPLE, 9).iter().map(|tower| rows(tower, false)).collect_vec();
    towers[9][5] = towers[9][5].replacen('#', ".", 1);
    let verdict = checked(EXAMPLE, &towers.into_iter().map(STYLES[0]).join(""), 1);
    assert_says(&verdict, "first differs after 9 rocks");
    assert_says(&verdict, "was in its place, but has lost cells");
}

#[test]
fn a_chamber_of_the_wrong_width_is_pointed_out() {
    let verdict = checked(EXAMPLE, "|........|\n|...####.|\n+--------+\n", 1);
    assert_says(&verdict, "It has 8 cells between its walls");
}

#[test]
fn a_row_that_is_printed_as_a_list_is_no_part_of_the_tower_below() {
    let with_a_row = |rows| "['.', '#', '.', '.', '.', '.', '.']\n".to_owned() + &STYLES[0](rows);
    let log = log(&plain_towers(EXAMPLE, 20)[1..], with_a_row);
    assert_says(&checked(EXAMPLE, &log, 0), "up to 20 rocks");
}

#[test]
fn a_wrong_run_is_not_cleared_by_a_right_one_unless_it_is_the_examples() {
    let (pattern, drawn) = (generate(10_091, 2), |towers| log(towers, STYLES[0]));
    let (example, real) = (plain_towers(EXAMPLE, 20), plain_towers(&pattern, 20));
    let other = plain_towers(&generate(100, 5), 20);
    assert_says(&checked(&pattern, &(drawn(&example) + &drawn(&real)), 0), "run on the example");
    assert_says(&checked(&pattern, &(drawn(&other) + &drawn(&real)), 1), "Wrong");
}

#[test]
fn towers_that_stop_adding_up_are_not_passed_over() {
    let mut towers = plain_towers(EXAMPLE, 9).iter().map(|tower| rows(tower, false)).collect_vec();
    towers[9][1] = towers[9][1].replacen("#.", "..", 1);
    assert_says(&checked(EXAMPLE, &towers.concat().join("\n"), 1), "Rock 9 is the first");
    // It has no more cells than the tower before, but is too tall to have been cut short.
    towers[9][2..6].fill("....#..".to_owned());
    assert_says(&checked(EXAMPLE, &towers.concat().join("\n"), 1), "Wrong");
}

#[test]
fn the_lowest_rows_of_a_tower_are_right() {
    let base = |rows: Vec<String>| STYLES[0](rows[rows.len() - 11..].to_vec());
    assert_says(&checked(EXAMPLE, &log(&plain_towers(EXAMPLE, 40)[20..], base), 0), "Right");
}
