pub mod number;
pub mod runs;
pub mod scan;
pub mod spinner;
pub mod weights;
