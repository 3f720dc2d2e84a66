//! Moving about a board: playback, reachability, routes and repairs.

mod aims;
mod bits;
mod flood;
mod game;
mod jump;
mod jump_point;
mod jump_route;
mod moves;
pub mod push;
mod regions;
pub mod repair;
mod router;
mod solve;
mod survey;
mod terrain;
mod tour;
mod walk_route;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub use aims::{Aims, start};
pub use game::{Ending, Game, Playback, StepOutcome, play, play_solution};
pub use moves::Move;
pub use solve::{Solution, Verdict, route, solve};
pub use survey::{Survey, Surveys};

use crate::board::Board;
use crate::format::Movement;
use crate::text::wording::quoted;

/// Lets another thread follow a search, and stop it.
#[derive(Debug, Default)]
pub struct Watch {
    cancelled: AtomicBool,
    visited: AtomicUsize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Watch {
    /// How many positions a search takes between looks at its watch.
    const STRIDE: usize = 1 << 14;

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn visited(&self) -> usize {
        self.visited.load(Relaxed)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Call with a count that goes up by one each time.
    #[inline]
    fn tick(&self, count: usize) -> Result<(), Cancelled> {
        if count % Self::STRIDE < Self::STRIDE - 1 {
            return Ok(());
        }
        self.visited.fetch_add(Self::STRIDE, Relaxed);
        self.check()
    }

    /// Runs a search that nobody can cancel.
    pub fn to_the_end<T>(search: impl FnOnce(&Watch) -> Result<T, Cancelled>) -> T {
        search(&Watch::default()).expect("nobody else holds the watch")
    }
}

/// Fails, naming the setting, where the format has no movement.
pub fn require_movement(board: &Board) -> Result<(), String> {
    if board.format.movement != Movement::None {
        return Ok(());
    }
    let name = &board.format.name;
    Err(format!(
        "The format {} has movement = \"none\". To play it, set movement (\"4-way\", \"8-way\" or \"jump\") under [format.{}] in gridls.toml.",
        quoted(name),
        crate::text::wording::clipped(name)
    ))
}

/// Fails where the player has nowhere to begin.
pub fn require_start(board: &Board) -> Result<(), String> {
    let (start, lacks_tile) = (start(board), board.header.start.is_none() && board.format.needs_start_tile());
    match board.role_at(start) {
        role if lacks_tile && !role.is_start() => Err("The board has no start.".into()),
        role if role.is_solid() || !board.contains(start) => {
            Err(format!("The player cannot stand on the start, {start}."))
        }
        _ => Ok(()),
    }
}
