#![doc = include_str!("../README.md")]

mod args;
mod command;
mod input;
mod number;
mod output;
mod progress;
mod puzzle;
mod views;

pub use command::main;
pub use input::{Input, printable};
pub use puzzle::{About, Frame, Ink, Period, Picture, Puzzle, Question, Repeat};
pub use views::report::transcript;
