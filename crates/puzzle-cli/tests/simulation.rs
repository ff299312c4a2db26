//! A day that is only a simulation.

use anyhow::{Result, bail};
use puzzle_cli::Question::{After, Other};
use puzzle_cli::{About, Drift, Ink, Puzzle, Reach, Simulated, Simulation, about, transcript};

/// Goes round a list of moves. The first word of the input says what it measures and keys on.
struct Walk {
    kind: String,
    moves: Vec<i64>,
    steps: usize,
    place: i64,
}

impl Simulation for Walk {
    const ABOUT: About = about! {
        example: "place 1",
        step: "move",
        steps: "moves",
        value: "place",
        parts: [Other, After(1_000_000_000_001)],
    };
    const LIMIT: u64 = 2000;
    const PICTURE: Option<fn(&Self) -> String> = Some(|walk| ">".repeat(walk.key() + 1));
    const INKS: &[Ink] = &[Ink { symbol: b'>', rgb: [0; 3], ansi: 0, round: false }];
    type Key = usize;

    fn parse(text: &str) -> Result<Self> {
        let Some((kind, moves)) = text.split_once('\n') else { bail!("found only {text}") };
        let moves = moves.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self { kind: kind.to_owned(), moves, steps: 0, place: 0 })
    }

    fn step(&mut self) {
        self.place += self.moves[self.steps % self.moves.len()];
        self.steps += 1;
    }

    fn key(&self) -> usize {
        match &*self.kind {
            "weak" => (self.steps % self.moves.len()).min(1),
            "counter" => self.steps,
            _ => self.steps % self.moves.len(),
        }
    }

    fn measure(&self) -> i64 {
        match &*self.kind {
            "square" => self.place.pow(2),
            "zigzag" => self.place * self.key() as i64,
            _ => self.place,
        }
    }

    fn other_part(self) -> Result<i64> {
        Ok(self.moves[0])
    }
}

type Day = Simulated<Walk>;

fn report(text: &str) -> String {
    transcript(&mut Day::parse(text).unwrap()).unwrap()
}

#[test]
fn a_value_may_repeat_or_drift_either_way() {
    assert_eq!(
        report("\r\nplace \r\n2 -5\r\n\r\n"),
        "Part 1: 2\nPart 2: -1499999999998\n\
         From move 0 on, the key repeats every 2 moves, and the place changes by -3 (checked, not proved).\n\
         1000000000001 = 1 + 500000000000 x 2, so the place is 2 - 500000000000 x 3.\n"
    );
    assert!(report("place\n2 -2").ends_with("so the place is the one after 1 move.\n"));
    assert!(report("zigzag\n2 3").ends_with("so the place is 2 + 500000000000 x 5.\n"));
    assert_eq!(Day::parse("zigzag\n2 3").unwrap().recurrence().unwrap().drift, Drift::ByStep);
}

#[test]
fn a_weak_key_gets_its_answer_and_is_named() {
    let report = report("weak\n1 0 0");
    assert!(report.contains("Part 2: 333333333334\n"), "{report}");
    let named = "(checked, not proved).\nThe key is weak: steps 1 and 2 have the same key, but";
    assert!(report.contains(named), "{report}");
}

#[test]
fn with_no_cycle_to_trust_every_count_within_the_limit_is_simulated() {
    for (kind, cause, last) in [
        ("square", "needs `const DEGREE: u8 = 2`", 667 * 667),
        ("counter", "no cycle within the limit of 2000 moves", 667),
    ] {
        let mut day = Day::parse(&format!("{kind}\n1 0 0")).unwrap();
        let report = transcript(&mut day).unwrap();
        assert!(report.starts_with("Part 1: 1\nerror: ") && report.contains(cause), "{report}");
        assert_eq!(day.answer(After(2000)).unwrap(), last);
        assert_eq!(day.reach(u64::MAX, drop), Reach::UpTo(2000));
    }
}

#[test]
fn a_search_reports_its_progress_and_stops_at_the_count() {
    let (report, reports) = std::sync::mpsc::channel();
    let mut day = Day::parse("place\n1 2").unwrap();
    assert_eq!(day.reach(3, move |steps| report.send(steps).unwrap()), Reach::UpTo(3));
    assert_eq!(Vec::from_iter(reports.try_iter()), [1, 2, 3]);
    assert_eq!(day.reach(u64::MAX, drop), Reach::All);
}

#[test]
fn the_input_is_measured_and_bad_input_stays_text() {
    let size = |text| Day::parse(text).unwrap().size();
    assert_eq!([size("place\n1 2 3"), size("place\n1")], ["5 x 2", "2 lines"]);
    let error = |text| Day::parse(text).unwrap_err().to_string();
    assert_eq!(error("\x1b[2J"), r"found only \u{1b}[2J");
    assert_eq!(error(" \n"), "line 1, column 1: found an empty input");
}

#[test]
fn one_picture_gives_every_view_at_any_count() {
    let mut day = Day::parse("place\n1 2 3").unwrap();
    let picture = Day::PICTURE.unwrap()(&mut day, After(100_001)).unwrap();
    assert_eq!(
        [picture.caption, picture.text],
        ["The state at move 100001 (same key as 2)", ">>>\n"]
    );

    let stages = Day::REPLAY.unwrap()(&mut day, 3).unwrap().stages;
    let stages = Vec::from_iter(stages.iter().map(|stage| [&stage.caption, &stage.text]));
    assert_eq!(stages, [["move 2\nplace 3", ">>>"], ["move 3\nplace 6", ">"]]);

    let frames = (Day::ANIMATION.unwrap().frames)(&mut day, u64::MAX - 2..u64::MAX).unwrap();
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.rows[0].len())), [2, 3, 1]);
}
