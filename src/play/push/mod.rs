//! Pushing boxes.

mod dead_boxes;
mod stored;

pub use dead_boxes::dead_boxes;
pub use stored::{Replay, replay, stored_solution};
