//! What the command prints and draws.

mod command;
mod rings;

use cycle_core::Search;
use day14_tilt::{EXAMPLE, Platform, generate};
use itertools::Itertools;

use self::command::run;

fn text(board: &str, args: &str) -> String {
    String::from_utf8(run(board, "", args, 0)).unwrap()
}

fn spun(board: &str, spins: u64) -> Platform {
    Search::new(board.parse().unwrap(), Platform::spin).nth(spins).unwrap()
}

/// A board, 170 cells wide, whose period is over 2^64.
fn endless() -> String {
    let periods = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
    rings::stacked(&periods.map(|period| rings::ring(period, 170)))
}

fn labels(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    texts.map(|text| text.trim().to_owned()).collect()
}

/// Each frame's cells, which are squares of `cell` pixels. A marked rock is `*`.
fn boards(gif: &[u8], columns: usize, rows: usize, cell: usize) -> Vec<String> {
    let decoder = gif::Decoder::new(gif).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    // The cells are centred, above a margin of 12. Their colours follow three others.
    let (left, top) = ((width - columns * cell) / 2, height - 12 - rows * cell);
    let mut screen = vec![0; width * height];
    let frames = decoder.into_iter().map(|frame| {
        let frame = frame.unwrap();
        for (line, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            let pixels = screen[y * width + usize::from(frame.left)..].iter_mut().zip(line);
            pixels.filter(|(_, new)| **new > 0).for_each(|(old, new)| *old = *new);
        }
        let symbol = |row: usize, column: usize| {
            let (x, y) = (left + column * cell + cell / 3, top + row * cell + cell / 3);
            ['O', '#', '.', '*'][usize::from(screen[y * width + x]) - 3]
        };
        (0..rows).map(|row| (0..columns).map(|column| symbol(row, column)).join("") + "\n").join("")
    });
    frames.collect()
}

#[test]
fn show() {
    insta::assert_snapshot!(text(EXAMPLE, "--show"));
}

#[test]
fn trace() {
    insta::assert_snapshot!(text(EXAMPLE, "--trace"));
}

#[test]
fn a_period_beyond_any_integer() {
    insta::assert_snapshot!(text(&endless(), ""));
    let labels = labels(&text(&endless(), "--spins 18446744073709551615 --plot out.svg"));
    let period = "one period: over 2^64 spins (the lcm of 16 periods), too long to draw";
    assert!(labels.iter().any(|label| label == period), "{labels:?}");
    assert!(labels.iter().any(|label| label == "18446744073709551600"), "{labels:?}");
}

#[test]
fn cycle_core_sees_through_the_load_as_a_key() {
    for board in [EXAMPLE.to_owned(), generate(100, 2)] {
        let search = Search::new(board.parse().unwrap(), Platform::spin);
        let mut loads = search.orbit(Platform::load, Platform::load);
        assert_eq!(loads.at(1_000_000_000), Ok(spun(&board, 1_000_000_000).load()));
        assert!(loads.weak_key().is_some());
    }
}

#[test]
fn the_plot_labels_the_cycle_and_draws_every_load() {
    let svg = text(EXAMPLE, "--plot out.svg");
    let labels = labels(&svg);
    for label in [
        "day14-tilt: in.txt",
        "lead-in: start at spin 3",
        "one period: 7 spins",
        "1000000000 spins, like 6: load 64",
    ] {
        assert!(labels.iter().any(|own| own == label), "{label} is not in {labels:?}");
    }
    let document = roxmltree::Document::parse(&svg).unwrap();
    let lines = document.descendants().filter_map(|node| node.attribute("points"));
    let longest = lines.max_by_key(|points| points.len()).unwrap();
    let second = |pair: &str| pair.split_once(',').unwrap().1.parse::<i32>().unwrap();
    let loads = text(EXAMPLE, "--trace --spins 24");
    let points = longest.split_whitespace().map(second).zip_eq(loads.lines().skip(1).map(second));
    for ((down, load), (next_down, next_load)) in points.tuple_windows() {
        assert_eq!(next_down.cmp(&down), load.cmp(&next_load));
    }
}

#[test]
fn the_cycle_gets_a_panel_of_its_own_only_if_the_lead_in_dwarfs_it() {
    let panels = |board: &str| {
        labels(&text(board, "--plot out.svg")).iter().filter(|label| *label == "Spins").count()
    };
    assert_eq!((panels(EXAMPLE), panels(&generate(100, 2))), (1, 2));
}

#[test]
fn the_animation_keeps_every_rock_and_ends_at_the_count() {
    for spins in [2, 6, u64::MAX] {
        let gif = run(EXAMPLE, "", &format!("--spins {spins} --animate out.gif"), 0);
        let boards = boards(&gif, 10, 10, 24);
        assert_eq!(boards[0].replace('*', "O"), spun(EXAMPLE, spins.saturating_sub(5)).to_string());
        let [earlier, last] = [spins - 1, spins].map(|spins| spun(EXAMPLE, spins).to_string());
        let marked = last.chars().zip(earlier.chars());
        let marked = marked.map(|pair| if pair == ('O', '.') { '*' } else { pair.0 }).join("");
        assert_eq!(boards.last(), Some(&marked));
        assert!(boards.len() > 8 && marked.contains('*'));
        assert!(boards.iter().all(|board| board.matches(['O', '*']).count() == 18));
    }
}

#[test]
fn a_large_board_is_animated_in_its_north_west_corner() {
    let board = generate(160, 1);
    let gif = run(&board, "", "--spins 1 --animate out.gif", 0);
    let corner = spun(&board, 1).to_string().lines().take(150).map(|row| &row[..150]).join("\n");
    assert_eq!(boards(&gif, 150, 150, 3).last().unwrap().replace('*', "O").trim(), corner);
}
