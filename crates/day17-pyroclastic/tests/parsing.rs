//! What the parser forgives, and what it says of the rest.

use day17_pyroclastic::{Error, Jets, MAX_JETS, solve};

fn message(text: &str) -> String {
    text.parse::<Jets>().unwrap_err().to_string()
}

#[test]
fn white_space_around_the_block_and_its_lines_does_not_matter() {
    for text in ["<<><>\n", "<\r<\r\n><\n>\r\n", "\u{feff}\n\n \t<<> \n\u{a0} <>\n \n\n"] {
        assert_eq!(text.parse::<Jets>(), "<<><>".parse(), "{text:?}");
    }
}

#[test]
fn white_space_inside_a_line_is_an_error() {
    assert_eq!(message("> >>><"), r#"line 1, column 2: found " >>><", expected '<' or '>'"#);
}

#[test]
fn a_second_block_is_an_error() {
    assert_eq!(
        message(">>><<><>\n\n<<><>>"),
        "line 3, column 1: found a second block of lines after a blank line, expected one block"
    );
    for text in ["\n<\n\n>", "<\r\n \r\n\t\r\n >", "<\r<\r\r>", "<\r\n<\n\rPart 2"] {
        assert_eq!(text.parse::<Jets>(), Err(Error::SecondBlock { line: 4 }), "{text:?}");
    }
}

#[test]
fn errors_say_where_and_what() {
    assert_eq!(message("<<\n >v<\r\n"), r#"line 2, column 3: found "v<", expected '<' or '>'"#);
    assert_eq!(message("<\x1b[2J"), r#"line 1, column 2: found "\u{1b}[2J", expected '<' or '>'"#);
    assert!(message("<<\r<<\r\n<x\n").starts_with("line 3, column 2: "));
    let long = "<".repeat(5000) + "x" + &"<".repeat(5090);
    assert_eq!(
        message(&long),
        r#"line 1, column 5001: found "x<<<<<<<<<<<<<<<<<<<", expected '<' or '>'"#
    );
    assert_eq!(" \r\n".parse::<Jets>(), Err(Error::Empty));
}

#[test]
fn the_limit_counts_jets() {
    let longest = day17_pyroclastic::generate(100, 0).trim().repeat(MAX_JETS / 100)
        + "\n"
        + &"<".repeat(MAX_JETS % 100);
    assert_eq!(longest.parse::<Jets>().map(|jets| jets.count()), Ok(MAX_JETS));
    assert_eq!((longest + ">").parse::<Jets>().err(), Some(Error::TooLarge));
}

#[test]
fn arbitrary_text_is_solved_or_refused_in_one_line() {
    let mut rng = fastrand::Rng::with_seed(3);
    let alphabet: Vec<char> = "<<<<<<<<>>>>>>>>\n\r \t\0\u{feff}\u{2028}é🪨".chars().collect();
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
    assert!(solved > 500, "only {solved} texts were patterns");
}
