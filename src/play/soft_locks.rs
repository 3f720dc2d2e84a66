//! The places where a player is stuck for good, on a board that can be won.

use super::explore::Order;
use super::positions::{MOST_WEIGHED, Search, world_of};
use super::world::{MISSING, Quest, World};
use super::{Budget, Effort, Grid, Solution, Stopped};
use crate::board::Cell;

pub const MOST_LISTED: usize = 200;

#[derive(Debug)]
pub struct SoftLock {
    pub cell: Cell,
    /// Leads into it.
    pub route: Solution,
}

#[derive(Debug, Default)]
pub struct SoftLocks {
    pub found: Vec<SoftLock>,
    /// The search gave up, so there may be more.
    pub is_partial: bool,
    /// The search passes it on its way.
    pub(super) shortest_win: Option<Solution>,
}

pub fn find(grid: &Grid, effort: Effort, budget: &Budget) -> Result<SoftLocks, Stopped> {
    let mut soft_locks = SoftLocks { is_partial: true, ..SoftLocks::default() };
    let Some(world) = world_of(grid, Quest::Win, budget)? else { return Ok(soft_locks) };
    let items = world.first_state.words[MISSING];
    if items <= MOST_WEIGHED {
        let mut search = Search::new(&world, Order::WholeGraph, effort, budget)?;
        soft_locks.shortest_win = search.win();
        if search.graph.is_complete {
            return Ok(SoftLocks { shortest_win: soft_locks.shortest_win, ..of_whole_graph(&world, search) });
        }
    }
    // A place with no way to the goal is a soft-lock whatever has been collected, and those are far quicker to find.
    if items > 0
        && world.has_goal
        && let Some(world) = world_of(grid, Quest::Goal, budget)?
    {
        soft_locks.found = of_whole_graph(&world, Search::new(&world, Order::WholeGraph, effort, budget)?).found;
    }
    Ok(soft_locks)
}

pub fn of_whole_graph(world: &World, mut search: Search) -> SoftLocks {
    if !search.graph.is_complete || search.order != Order::WholeGraph {
        return SoftLocks { is_partial: true, ..SoftLocks::default() };
    }
    let firsts = apart(world, search.graph.soft_locks(&*search.mover)).into_iter().take(MOST_LISTED);
    let found = firsts.map(|(at, position)| SoftLock { cell: world.cell(at), route: search.route_to(position, false) });
    SoftLocks { found: found.collect(), ..SoftLocks::default() }
}

/// The first of each group of cells that touch. They come in order, each with its position.
fn apart(world: &World, cells: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    let index_of = |side: usize| cells.binary_search_by_key(&(side as u32), |&(at, _)| at).ok();
    let (mut is_joined, mut firsts) = (vec![false; cells.len()], Vec::new());
    for first in 0..cells.len() {
        if !is_joined[first] {
            firsts.push(cells[first]);
        }
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_joined[index], true) {
                pending.extend(world.terrain.touching(cells[index].0 as usize).into_iter().filter_map(index_of));
            }
        }
    }
    firsts
}
