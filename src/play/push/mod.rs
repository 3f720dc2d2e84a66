//! Pushing boxes: dead boxes, stored solutions, and the solver. `docs/sokoban.md` tells how the parts fit.

mod advice;
mod agenda;
mod corral;
mod dead_boxes;
mod effort;
mod features;
mod fewest;
mod floor;
mod frozen;
mod hauls;
mod loops;
mod matching;
mod packing;
mod portfolio;
mod puzzle;
mod retreat;
mod search;
mod solve;
mod stored;
mod traps;
mod unpacking;

pub use dead_boxes::dead_boxes;
pub use effort::Effort;
pub use fewest::Fewest;
pub use solve::{is_plain, search, with_proof};
pub use stored::{Replay, lurd, replay, stored_solution};
#[cfg(test)]
pub use {
    effort::{Meter, Progress},
    floor::Floor,
    retreat::Retreat,
};
