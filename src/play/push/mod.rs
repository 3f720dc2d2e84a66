//! Pushing boxes: dead boxes, stored solutions, and the solver. `docs/sokoban.md` tells how the parts fit.

mod dead_boxes;
mod deadlock;
mod effort;
mod features;
mod fewest;
mod floor;
mod hauls;
mod matching;
mod packing;
mod puzzle;
mod search;
mod solve;
mod stored;

pub use dead_boxes::dead_boxes;
pub use effort::Effort;
pub use fewest::Fewest;
pub use solve::{is_plain, search};
pub use stored::{Replay, lurd, replay, stored_solution};
