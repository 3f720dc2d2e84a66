//! Moving about a board: playback, reachability, routes and repairs.

mod aims;
mod bits;
mod budget;
mod game;
mod jump;
mod moves;
pub mod push;
mod reach;
pub mod repair;
mod solution;
mod solve;
mod terrain;
mod tour;
mod walk;

pub use aims::{Aims, start};
pub use budget::{Budget, Stopped};
pub use game::{Ending, Game, Playback, StepOutcome, play, play_solution};
pub use moves::Move;
pub use reach::Reach;
pub use solution::{Solution, Verdict};
pub use solve::{route, solve, solve_within};

use crate::board::Board;
use crate::format::Movement;
use crate::text::wording::quoted;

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
        _ if board.is_for_teams() => Err("This board is for teams, so it has no one player.".into()),
        role if lacks_tile && !role.is_start() => Err("The board has no start.".into()),
        role if role.is_solid() || !board.contains(start) => {
            Err(format!("The player cannot stand on the start, {start}."))
        }
        _ => Ok(()),
    }
}
