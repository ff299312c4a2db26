//! Days whose answers are not an integer that drifts.

use anyhow::Result;
use cycle_core::Search;
use puzzle_cli::Question::{After, Other};
use puzzle_cli::{About, Puzzle, Simulated, Simulation, about, transcript};

fn report<S: Simulation>() -> String {
    transcript(&mut Simulated::<S>::parse(S::ABOUT.example).unwrap()).unwrap()
}

/// Doubles a number, and keeps its last two digits. It has a part 2 only if `IS_FINISHED`.
struct Doubling<const IS_FINISHED: bool>(u32);

const TWO_OTHERS: About = about! {
    example: "1",
    step: "doubling",
    steps: "doublings",
    value: "number",
    parts: [Other, Other],
};

fn double(number: &mut u32) {
    *number = *number * 2 % 100;
}

macro_rules! doubling {
    ($is_finished:literal $($part2:item)?) => {
        impl Simulation for Doubling<$is_finished> {
            const ABOUT: About = TWO_OTHERS;
            type Key = u32;

            fn parse(text: &str) -> Result<Self> {
                Ok(Self(text.parse()?))
            }

            fn step(&mut self) {
                double(&mut self.0);
            }

            fn key(&self) -> u32 {
                self.0
            }

            fn measure(&self) -> u32 {
                self.0
            }

            fn other_part(self) -> Result<u64> {
                Ok(Search::new(self.0, double).cycle()?.start)
            }

            $($part2)?
        }
    };
}
doubling!(false);
doubling!(true
    fn second_other_part(self) -> Result<u64> {
        Ok(Search::new(self.0, double).cycle()?.period)
    }
);

#[test]
fn two_other_parts_have_an_answer_each_or_an_error() {
    assert_eq!(report::<Doubling<true>>(), "Part 1: 2\nPart 2: 20\n");
    let unfinished = report::<Doubling<false>>();
    assert!(unfinished.starts_with("Part 1: 2\nerror: no answer for Part 2: "), "{unfinished}");
    assert!(unfinished.ends_with("needs `second_other_part`\n"), "{unfinished}");
}

/// The first letter goes to the back.
struct Queue(Vec<char>);

impl Simulation for Queue {
    const ABOUT: About = about! {
        example: "ab\x1b",
        step: "turn",
        steps: "turns",
        value: "order",
        parts: [After(1), After(1_000_000_001)],
    };
    type Key = Vec<char>;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.chars().collect()))
    }

    fn step(&mut self) {
        self.0.rotate_left(1);
    }

    fn key(&self) -> Vec<char> {
        self.0.clone()
    }

    fn measure(&self) -> String {
        String::from_iter(&self.0)
    }
}

#[test]
fn an_answer_may_be_text_and_stays_text() {
    let report = report::<Queue>();
    assert!(report.starts_with("Part 1: b\\u{1b}a\nPart 2: \\u{1b}ab\n"), "{report}");
    assert!(report.ends_with("so the order is the one after 2 turns.\n"), "{report}");
}

/// A rectangle whose sides take turns to grow.
struct Rectangle(u64, u64);

impl Simulation for Rectangle {
    const ABOUT: About = about! {
        example: "0",
        step: "day",
        steps: "days",
        value: "area",
        parts: [After(5), After(2_000_000_001)],
    };
    const DEGREE: u8 = 2;
    type Key = u64;

    fn parse(_: &str) -> Result<Self> {
        Ok(Self(0, 0))
    }

    fn step(&mut self) {
        *self = Self(self.1 + 1, self.0);
    }

    fn key(&self) -> u64 {
        self.0 - self.1
    }

    fn measure(&self) -> u64 {
        self.0 * self.1
    }
}

#[test]
fn a_value_may_grow_as_a_square() {
    assert_eq!(
        report::<Rectangle>(),
        "Part 1: 6\nPart 2: 1000000001000000000\n\
         From day 0 on, the key repeats every 2 days, and the area is a polynomial in the periods (checked, not proved).\n\
         2000000001 = 1 + 1000000000 x 2, so the area follows from those at 1, 3 and so on.\n"
    );
}

/// Its key never repeats, and notices if two are alive at once.
struct Large(u32);

impl Simulation for Large {
    const ABOUT: About = TWO_OTHERS;
    type Key = Counted;

    fn parse(_: &str) -> Result<Self> {
        Ok(Self(0))
    }

    fn step(&mut self) {
        self.0 += 1;
    }

    fn key(&self) -> Counted {
        assert_eq!(KEYS.replace(1), 0, "an earlier key is still kept");
        Counted(self.0)
    }

    fn measure(&self) -> u32 {
        self.0
    }
}

thread_local!(static KEYS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

#[derive(PartialEq, Eq, Hash)]
struct Counted(u32);

impl Drop for Counted {
    fn drop(&mut self) {
        KEYS.set(0);
    }
}

#[test]
fn no_key_is_kept_and_a_large_input_gets_a_shorter_quick_search() {
    let mut day = Simulated::<Large>::parse(&"#".repeat(10_007)).unwrap();
    assert_eq!(day.answer(After(1000)).unwrap(), 1000);
    assert!(day.quick_search() < 5000);
}
