//! The starts, other than the first, from which nothing that counts can be reached.

use super::positions::{roam, world_of};
use super::terrain::{GOAL, ITEM};
use super::world::Quest;
use super::{Aims, Budget, Grid, Stopped, loose_flood, platformer};
use crate::board::Cell;
use crate::format::Role;

/// How many starts get a search of their own. For the rest, only walls count.
const MOST_SEARCHED: usize = 16;

pub fn stranded_starts(grid: &Grid, budget: &Budget) -> Result<Vec<Cell>, Stopped> {
    let is_other = |&cell: &Cell| cell != grid.start && grid.contains(cell);
    let others = Vec::from_iter(grid.tiles_where(|tile| tile.role.is_start()).filter(is_other));
    if others.is_empty() || grid.is_for_teams {
        return Ok(Vec::new());
    }
    let aims = Aims::of(grid);
    let Some(world) = world_of(grid, Quest::Win, budget)?.filter(|_| !aims.is_empty()) else { return Ok(Vec::new()) };
    let (terrain, aim) = (&world.terrain, if aims.has_goal { GOAL } else { ITEM });
    let is_end = |&at: &usize| terrain.is(at, aim) || world.tile(at as u32).role == Role::Unmodelled;
    let distances = loose_flood::distances_to(&world, (0..terrain.flags.len()).filter(is_end));

    let opened = grid.recast(|tile| if matches!(tile.role, Role::Door | Role::Gate) { Role::Floor } else { tile.role });
    let is_flood_exact =
        opened.without_idle_tiles().can_undo_every_move() && !grid.has_tile(|tile| tile.role == Role::Pit);
    // A body may pass a hazard's cell without touching it, so there a flood over the cells proves nothing.
    let has_physics = grid.format.physics.is_some();
    let gets_nowhere = |grid: &Grid, start: Cell| {
        let roam = if has_physics { platformer::roam } else { roam };
        let roaming = roam(&grid.starting_at(start).without_idle_tiles(), budget)?;
        Ok(roaming.is_some_and(|roaming| {
            if aims.has_goal {
                !roaming.reaches_goal
            } else {
                !Aims::items(grid).any(|item| roaming.entered.contains(item))
            }
        }))
    };
    let mut stranded = Vec::new();
    for (nth, start) in others.into_iter().enumerate() {
        let is_walled_off = !has_physics && terrain.index(start).is_some_and(|at| distances[at] == loose_flood::FAR);
        // A shut door can be a foothold or the end of a slide, so the board is also tried as it is.
        let is_searched = !is_walled_off && !is_flood_exact && nth < MOST_SEARCHED;
        if is_walled_off || (is_searched && gets_nowhere(&opened, start)? && gets_nowhere(grid, start)?) {
            stranded.push(start);
        }
    }
    Ok(stranded)
}
