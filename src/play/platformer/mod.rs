//! Platformers with the game's own physics. A win is keys that replay, and a loss is proved.

mod course;
mod frame;
mod grain;
mod judge;
mod keys;
mod locks;
mod pose;
pub mod repair;
mod replay;
mod run;
mod search;
mod shortfall;
mod soft_locks;
mod span;
pub mod start;
mod survey;
#[cfg(test)]
mod tests;
mod trail;
mod verdict;
mod winning;
mod work;

pub use judge::{Platforming, roam, route, tight_jump};
pub use keys::{Hold, INPUTS};
pub use replay::{Corner, Flight, Platformer, Staging};
pub use shortfall::Failure;
