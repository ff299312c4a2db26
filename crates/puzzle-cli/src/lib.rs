#![doc = include_str!("../README.md")]

mod about;
mod args;
mod command;
mod extras;
mod input;
mod number;
mod output;
mod progress;
mod puzzle;
mod simulation;
mod views;

pub use about::{About, Question};
pub use command::main;
pub use extras::{Animation, Draw, Frame, Generator, Ink, Picture, Replay};
pub use indicatif::HumanCount;
pub use input::{Input, printable};
pub use puzzle::{Drift, Period, Puzzle, Reach, Recurrence};
pub use simulation::{Simulated, Simulation};
pub use views::report::transcript;
