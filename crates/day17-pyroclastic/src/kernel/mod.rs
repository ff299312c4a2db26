pub mod chamber;
pub mod rock;
pub mod rows;
pub mod shape;
pub mod tower;
