#![doc = include_str!("../README.md")]

mod animate;
mod args;
mod command;
mod count;
mod input;
mod output;
mod plot;
mod progress;
mod puzzle;
mod report;
mod trace;

pub use command::main;
pub use input::{Input, printable};
pub use puzzle::{About, Frame, Ink, Period, Picture, Puzzle, Question, Repeat};
pub use report::transcript;
