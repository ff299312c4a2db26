#![doc = include_str!("../README.md")]

mod about;
mod args;
mod asked;
mod command;
mod default_input;
mod extras;
mod input;
mod number;
mod output;
mod progress;
mod puzzle;
mod simulation;
mod views;

pub use about::{About, Question};
pub use asked::parts;
pub use command::main;
pub use extras::{
    Animation, CheckPictures, Draw, Frame, Generator, Ink, Picture, PictureCheck, PictureVerdict,
    Replay, Slip,
};
pub use input::{Input, path_name, printable};
pub use puzzle::{Drift, Period, Puzzle, Reach, Recurrence, known_recurrence};
pub use simulation::{Measure, Simulated, Simulation};
pub use views::report::transcript;
pub use views::text::counted;
