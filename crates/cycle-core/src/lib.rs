#![doc = include_str!("../README.md")]

mod cycle;
mod detector;
mod driver;
mod error;
mod evidence;
mod growth;
mod guess;
mod hash;
mod law;
mod orbit;
mod record;
mod schedule;
mod search;
mod table;
mod trail;

pub use cycle::{Cycle, Reduced};
pub use detector::Detector;
pub use error::Error;
pub use evidence::FalseRepeat;
pub use orbit::Orbit;
pub use schedule::{Schedule, line_up};
pub use search::{Iterated, Search};
