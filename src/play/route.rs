//! The shortest way between two cells. Items and goals play no part, and under `push` the boxes stay where they are.

use std::sync::Arc;

use super::judgement::unless_late;
use super::jump::physics::Physics;
use super::solution::Found;
use super::terrain::{OPEN, Terrain};
use super::walk::octile_search;
use super::walk::router::Router;
use super::world::Quest;
use super::{Aims, Budget, Effort, Grid, Solution, Statement, Stopped, platformer, positions, require_safe_start};
use crate::board::Cell;
use crate::format::Movement;

/// From the grid's start.
pub fn route(grid: &Grid, to: Cell, effort: Effort, budget: &Budget) -> Result<Statement, Stopped> {
    budget.begin(effort);
    let searched = &grid.starting_at(grid.start).without_idle_tiles();
    let no_way = &format!("There is no way from {} to {to}.", grid.start);
    let search = if searched.has_mechanics() { among_mechanics } else { plain };
    let found = unless_late(budget, || match grid.format.physics {
        Some(_) => platformer::route(&grid.without_idle_tiles(), to, no_way, effort, budget),
        None => search(searched, to, no_way, budget),
    })?;
    Ok(Statement::of(grid, Arc::new(found.unwrap_or_else(Solution::out_of_time))))
}

fn no_room(cell: Cell) -> Solution {
    Solution::lost(&format!("The player cannot stand on {cell}."))
}

fn among_mechanics(grid: &Grid, to: Cell, no_way: &str, budget: &Budget) -> Result<Solution, Stopped> {
    match positions::world_of(grid, Quest::GoTo(to), budget)? {
        None => Ok(Solution::too_large()),
        Some(_) if require_safe_start(grid).is_err() => Ok(no_room(grid.start)),
        Some(world) if world.terrain.standing_room(to).is_none() => Ok(no_room(to)),
        Some(world) => positions::route(&world, no_way, budget),
    }
}

fn plain(grid: &Grid, to: Cell, no_way: &str, budget: &Budget) -> Result<Solution, Stopped> {
    let Some(mut terrain) = Terrain::new(grid, &Aims::of(grid)) else { return Ok(Solution::too_large()) };
    if grid.water.is_some() && grid.get(grid.start) == grid.water {
        let flags = |at: usize| if grid.get(terrain.cell(at)) == grid.water { OPEN } else { 0 };
        terrain.flags = (0..terrain.flags.len()).map(flags).collect();
    }
    for cell in grid.tiles_where(|tile| tile.role.is_box()) {
        terrain.index(cell).into_iter().for_each(|at| terrain.flags[at] = 0);
    }
    let Some(start) = terrain.standing_room(grid.start) else { return Ok(no_room(grid.start)) };
    let Some(end) = terrain.standing_room(to) else { return Ok(no_room(to)) };
    let movement = grid.format.movement;
    let has_diagonals = movement == Movement::EightWay;
    let found = if movement == Movement::Jump {
        Physics::new(&terrain, &grid.format).path(start, |at| at == end, budget)?
    } else if has_diagonals
        && grid.is_flat()
        && let Some(found) = octile_search::path(&terrain, start, end)
    {
        Some(found)
    } else {
        let mut path = vec![start];
        let is_found = Router::new(&terrain, has_diagonals).extend(&mut path, budget, |at| at == end)?;
        Some(is_found.then_some(path))
    };
    Ok(Found::of_search(found).into_solution(&terrain, movement, no_way))
}
