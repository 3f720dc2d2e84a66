//! Moving about a board: playback, verdicts, routes and repairs.

mod aims;
mod area;
mod bits;
mod budget;
mod detours;
mod effects;
mod explore;
mod flooded;
pub mod game;
mod grid;
mod judgement;
mod jump;
mod live;
mod loose_flood;
mod moves;
pub mod obstacles;
mod open_areas;
pub mod platformer;
mod playback;
mod positions;
pub mod push;
mod reach;
pub mod repair;
mod route;
mod soft_locks;
mod solution;
mod statement;
mod step;
mod stranded;
mod terrain;
mod tour;
mod walk;
mod world;

pub use aims::{Aims, Unmarked};
pub use area::{Area, Roaming};
pub use budget::{Budget, Effort, Stopped};
pub use effects::Change;
pub use grid::Grid;
pub use judgement::{Judgement, Question, fewest, require_fewest};
pub use live::Live;
pub use moves::Move;
pub use open_areas::{OpenArea, open_areas};
pub use playback::{Ending, Play, Playback, Position, StepOutcome, replayed, require_inputs};
pub use reach::Reach;
pub use route::route;
pub use solution::{Solution, Verdict, whole_where_possible};
pub use statement::{Assumption, Reason, Statement};
pub use stranded::stranded_starts;

use crate::format::{Footing, Format, Role};
use crate::text::wording::quoted;

/// The verdict and the best route, for callers with nothing to cancel and nothing to keep.
pub fn solve(grid: &Grid, effort: Effort) -> Statement {
    Budget::unlimited_for(|budget| Judgement::of(grid, Question::route(effort), None, budget)).statement()
}

/// Fails, naming the setting, where the format has no movement.
pub fn require_movement(format: &Format) -> Result<(), String> {
    if format.has_movement() {
        return Ok(());
    }
    if format.is_guess() {
        return Err(
            "This board was only guessed, so its rules are not known. Set the project up with gridls init.".into()
        );
    }
    let name = &format.name;
    Err(format!(
        "The format {} has movement = \"none\". To play it, set movement (\"4-way\", \"8-way\", \"jump\" or \"push\") under [format.{}] in gridls.toml.",
        quoted(name),
        crate::text::wording::clipped(name)
    ))
}

/// Fails where the player has nowhere to begin.
pub fn require_start(grid: &Grid) -> Result<(), String> {
    let is_given = grid.given_start.is_some() || grid.start_point.is_some();
    let (start, lacks_tile) = (grid.start, !is_given && grid.format.needs_start_tile());
    match grid.role_at(start) {
        _ if grid.is_for_teams => Err("This board is for teams, so it has no one player.".into()),
        role if lacks_tile && !role.is_start() => Err("The board has no start.".into()),
        role => match &grid.format.physics {
            Some(physics) => platformer::start::start(grid, physics).map(drop),
            None if role.footing() == Footing::Solid || !grid.contains(start) => {
                Err(format!("The player cannot stand on the start, {start}."))
            }
            None => Ok(()),
        },
    }
}

/// The same, and where the game would be lost before it began.
pub fn require_safe_start(grid: &Grid) -> Result<(), String> {
    require_start(grid)?;
    match grid.role_at(grid.start) {
        Role::Hazard | Role::Pit if grid.format.physics.is_none() => {
            Err(format!("The player cannot stand on the start, {}.", grid.start))
        }
        _ => Ok(()),
    }
}
