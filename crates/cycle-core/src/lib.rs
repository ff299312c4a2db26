#![doc = include_str!("../README.md")]

mod cycle;
mod detector;
mod error;
mod orbit;
mod search;
mod trail;

pub use cycle::{Cycle, Reduced};
pub use detector::Detector;
pub use error::Error;
pub use orbit::Orbit;
pub use search::Search;
