//! What the parser forgives, and what it says of the rest.

use std::iter::repeat_n;
use std::mem::discriminant;

use day14_tilt::{Error, MAX_CELLS, Platform, solve};
use itertools::Itertools;

fn message(text: &str) -> String {
    text.parse::<Platform>().unwrap_err().to_string()
}

#[test]
fn layout_and_case_do_not_matter() {
    for text in ["O.#\n.O.", "o.#\r\n.o.\r\n", "O.#\r.O.\r", "\u{feff}\n \n\tO.# \n\u{a0} .O.\n\n"]
    {
        assert_eq!(text.parse::<Platform>().unwrap().to_string(), "O.#\n.O.\n", "{text:?}");
    }
}

#[test]
fn line_ends_may_be_mixed() {
    let platform: Platform = "O.\r.#\r\n#.\n.O\r\r\n".parse().unwrap();
    assert_eq!(platform.to_string(), "O.\n.#\n#.\n.O\n");
    assert!(message("O.\r.#\r\n#.\n.x").starts_with("line 4, column 2"));
}

#[test]
fn a_second_block_is_refused_at_its_first_line() {
    assert_eq!(
        message("O.#\n\n.O."),
        "line 3, column 1: found a second block of lines after a blank line, expected one block"
    );
    for (text, line) in
        [("\nO.\n \n\t\n  why?", 5), ("O\r\rO", 3), ("O\r\n\r\nO", 3), ("O\n\rO", 3)]
    {
        assert_eq!(text.parse::<Platform>(), Err(Error::SecondBlock { line }), "{text:?}");
    }
}

#[test]
fn errors_say_where_and_what() {
    assert_eq!(
        message("\n  O.#\n  .0."),
        r#"line 3, column 4: found "0.", expected 'O', '#' or '.'"#
    );
    assert_eq!(
        message("O\x1b[2J"),
        r#"line 1, column 2: found "\u{1b}[2J", expected 'O', '#' or '.'"#
    );
    assert_eq!(
        message("O.#\n.O"),
        "line 2, column 3: found a row of length 2, expected 3 like the first"
    );
    assert_eq!(
        message("O.#\n.O.."),
        "line 2, column 4: found a row of length 4, expected 3 like the first"
    );
    assert_eq!(message("O.#\n. O"), r#"line 2, column 2: found " O", expected 'O', '#' or '.'"#);
    assert_eq!(" \r\n".parse::<Platform>(), Err(Error::Empty));
}

/// Text that needs no tidying takes a shorter path, which a leading space turns off.
#[test]
fn tidy_text_is_read_like_any_other() {
    let verdict = |text: &str| text.parse::<Platform>().map_err(|error| discriminant(&error));
    for length in 1..=8 {
        for text in repeat_n("O#\nx".chars(), length).multi_cartesian_product() {
            let text = String::from_iter(text);
            assert_eq!(verdict(&text), verdict(&format!(" {text}")), "{text:?}");
        }
    }
}

#[test]
fn the_limit_counts_cells_in_any_proportion() {
    for width in [1, 2048, MAX_CELLS] {
        let row = ".".repeat(width) + "\n";
        let largest = row.repeat(MAX_CELLS / width);
        assert_eq!(largest.parse::<Platform>().map(|platform| platform.width()), Ok(width));
        assert_eq!((largest + &row).parse::<Platform>(), Err(Error::TooLarge));
    }
}

#[test]
fn arbitrary_text_is_solved_or_refused_in_one_line() {
    let mut rng = fastrand::Rng::with_seed(3);
    let alphabet: Vec<char> = "OOOo###....\n\n\n\r \t\0\u{feff}\u{2028}\u{a0}é🪨".chars().collect();
    let mut solved = 0;
    for length in (0..14).cycle().take(20_000) {
        let mut next =
            || if rng.u8(..30) == 0 { rng.char(..) } else { *rng.choice(&alphabet).unwrap() };
        let text: String = std::iter::repeat_with(&mut next).take(length).collect();
        match solve(&text) {
            Ok(_) => solved += 1,
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text:?}"),
        }
    }
    assert!(solved > 500, "only {solved} texts were platforms");
}
