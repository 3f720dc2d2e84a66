//! Moving about a board: playback, reachability, routes and repairs.

mod aims;
mod bits;
mod budget;
mod effects;
mod explore;
mod game;
pub mod judgement;
mod jump;
mod moves;
pub mod obstacles;
pub mod push;
mod reach;
pub mod repair;
mod solution;
mod solve;
mod step;
mod terrain;
mod tour;
mod walk;
mod world;

pub use aims::{Aims, start};
pub use budget::{Budget, Stopped};
pub use game::{Ending, Game, Playback, StepOutcome};
#[cfg(any(test, fuzzing))]
pub use game::{play, play_solution};
pub use moves::Move;
pub use reach::Reach;
pub use solution::{NOT_JUDGED, Solution, Verdict, whole_where_possible};
pub use solve::{is_hopeless, require_fewest, route, solve, solve_with, solve_within, with_pushes};
pub use world::{Quest, has_mechanics};

use crate::board::Board;
use crate::format::{Movement, Role};
use crate::text::wording::quoted;

/// Fails, naming the setting, where the format has no movement.
pub fn require_movement(board: &Board) -> Result<(), String> {
    if board.format.movement != Movement::None {
        return Ok(());
    }
    let name = &board.format.name;
    Err(format!(
        "The format {} has movement = \"none\". To play it, set movement (\"4-way\", \"8-way\", \"jump\" or \"push\") under [format.{}] in gridls.toml.",
        quoted(name),
        crate::text::wording::clipped(name)
    ))
}

/// Fails where the player has nowhere to begin.
pub fn require_start(board: &Board) -> Result<(), String> {
    let (start, lacks_tile) = (start(board), board.given_start().is_none() && board.format.needs_start_tile());
    match board.role_at(start) {
        _ if board.is_for_teams() => Err("This board is for teams, so it has no one player.".into()),
        role if lacks_tile && !role.is_start() => Err("The board has no start.".into()),
        role if role.is_solid() || !board.contains(start) => {
            Err(format!("The player cannot stand on the start, {start}."))
        }
        _ => Ok(()),
    }
}

/// The same, and where the game would be lost before it began.
pub fn require_safe_start(board: &Board) -> Result<(), String> {
    require_start(board)?;
    match board.role_at(start(board)) {
        Role::Hazard | Role::Pit => Err(format!("The player cannot stand on the start, {}.", start(board))),
        _ => Ok(()),
    }
}
