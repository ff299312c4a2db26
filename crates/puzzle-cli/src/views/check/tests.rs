//! The reader of numbers on random logs. Day 17's tests have logs as programs print them.

use fastrand::Rng;

use super::*;
use crate::views::Verdict;
use crate::{About, Question, Simulated, Simulation, about};

/// A score that takes random steps, and so has no likeness to a counter.
struct Dice(u64, i64);

impl Simulation for Dice {
    const ABOUT: About = about! {
        example: "0",
        step: "throw",
        steps: "throws",
        value: "score",
        parts: [Question::After(10), Question::After(1 << 40)],
    };
    type Key = u64;

    fn parse(_: &str) -> Result<Self> {
        Ok(Self(0, 0))
    }

    fn step(&mut self) {
        self.0 = (self.0 + 1) % 300;
        self.1 += Rng::with_seed(self.0).i64(1..=6);
    }

    fn key(&self) -> u64 {
        self.0
    }

    fn measure(&self) -> i64 {
        self.1
    }
}

fn check(dice: &mut Simulated<Dice>, log: &str) -> Page {
    let log = Input { text: log.to_owned(), source: crate::input::Source::Stdin };
    judge(dice, log, "dice").unwrap()
}

#[test]
fn arbitrary_text_never_panics_and_stays_text() {
    let pieces = "0|1|3|12|007|-|,|,|;|\t| | |\n|\n|\r|[|]|(|{|:|.|e|^|_|é|\0|\x1b|\x1b[1m|\
                  score|NaN|,000|\
                  18446744073709551615|170141183460469231731687303715884105727";
    let (pieces, mut rng) = (Vec::from_iter(pieces.split('|')), Rng::with_seed(4));
    let mut dice = Simulated::parse("0").unwrap();
    for length in (0..40).cycle().take(4000) {
        let log: String = (0..length).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let text = check(&mut dice, &log).text;
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{log:?}");
    }
}

#[test]
fn a_log_past_either_limit_is_refused() {
    for (text, limit) in [("1\n", "2^22 lines of numbers"), ("1 ", "2^22 rows in a list")] {
        let text = text.repeat((1 << 22) + 1);
        let error = tables::find(token::Log::ways_to_read(&text)[0]).err().unwrap();
        assert!(error.to_string().contains(limit), "{error}");
    }
}

#[test]
fn in_a_random_wording_right_is_right_and_wrong_is_placed() {
    let words = ["", "", " ", "n=", "step ", "[", "(", "score: ", "| ", "\t", "x"];
    let marks = [" ", ", ", ": ", "\t", ";", " -> ", ") ", " - "];
    let (mut rng, mut dice) = (Rng::with_seed(5), Simulated::<Dice>::parse("0").unwrap());
    for _ in 0..400 {
        let (shift, sign, offset) =
            (rng.i128(-1..=1), rng.choice([1, 1, -1]).unwrap(), rng.i128(-3..=3));
        let wrong = rng.bool().then(|| (rng.u64(12..=60), rng.choice([-2, -1, 1, 5]).unwrap()));
        let (is_lasting, has_chatter) = (rng.bool(), rng.bool());
        let mut columns = Vec::from_iter(0..rng.usize(2..=4));
        rng.shuffle(&mut columns);
        let wording =
            Vec::from_iter(columns.iter().map(|_| [rng.choice(words), rng.choice(marks)]));

        let mut log = String::new();
        for throws in 1..=60 {
            let mut score = dice.answer(Question::After(throws)).unwrap();
            if let Some((first, error)) = wrong
                && (throws == first || is_lasting && throws > first)
            {
                score += error;
            }
            let cells = [i128::from(throws) + shift, sign * score + offset, rng.i128(0..7), 99];
            for (&column, [word, mark]) in columns.iter().zip(&wording) {
                log += &format!("{}{}{}", word.unwrap(), cells[column], mark.unwrap());
            }
            log += "\n";
            if has_chatter && rng.bool() {
                log += &format!("rolled {} with die {}\n", rng.u8(1..=6), rng.u8(..3));
            }
        }
        let page = check(&mut dice, &(log.clone() + "Part 2: 12345\n"));
        let expected =
            wrong.map_or(Verdict::NoDifference, |(first, _)| Verdict::Wrong(Some(first)));
        assert!(page.verdict == expected && page.refusals.is_empty(), "{log}{}", page.text);
    }
}
