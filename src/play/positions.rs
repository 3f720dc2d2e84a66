//! The judge of a board whose tiles do things. It searches the graph of positions.

use std::sync::Arc;

use super::area::{Area, Roaming};
use super::explore::{Graph, Mover, Order};
use super::flooded::Flooded;
use super::game::{self, Judge};
use super::judgement::Finding;
use super::loose_flood::Loose;
use super::world::{BARE, MISSING, Quest, State, World};
use super::{Budget, Effort, Grid, Solution, Stopped, loose_flood, push, require_safe_start, soft_locks};
use crate::format::{Movement, Role, Tile};

/// With more items than this, the orders to take them in are too many to weigh, unless doors leave few of them.
pub const MOST_WEIGHED: u32 = 32;
/// Searching needs some 40 bytes a cell, whatever it finds.
const MOST_CELLS: usize = Budget::MEMORY / 80;
/// How many positions of a vast board a quick search looks at.
const MOST_WHILE_TYPING: usize = 110_000;

pub struct Positions;

impl Judge for Positions {
    fn decide(&self, grid: &Grid, effort: Effort, _: Option<&Finding>, budget: &Budget) -> Result<Finding, Stopped> {
        let Some(mut world) = world_of(grid, Quest::Win, budget)? else { return Ok(Solution::too_large().into()) };
        if !world.has_aim {
            return Ok(Solution::nothing_to_win().into());
        }
        if let Err(reason) = require_safe_start(grid) {
            return Ok(Solution::lost(&reason).into());
        }
        if let Some(reason) = push::hopeless_box(grid, budget)? {
            return Ok(Solution::lost(&reason).into());
        }
        if let Some(Loose { roaming, missed_target }) = loose_flood::from_start(&world) {
            if roaming.why_lost(grid).is_some() {
                return Ok(lost(&world, roam(grid, budget)?.unwrap_or(roaming)));
            }
            if let Some(target) = missed_target {
                return Ok(Solution::lost(&format!("No box can be pushed onto the target at {target}.")).into());
            }
        }
        if let Some(win) = win_without_pushing(&mut world, effort, budget)? {
            return Ok(win.into());
        }
        let has_items = world.first_state.words[MISSING] > 0;
        let order = if has_items || grid.is_vast() || world.can_undo_every_move() {
            hasty(&world)
        } else if grid.checks_soft_locks {
            // One search then gives the verdict, the route and the soft-locks.
            Order::WholeGraph
        } else {
            Order::ShortestWin
        };
        let mut search = Search::until_won(&world, order, effort, budget)?;
        if let Some(win) = search.win() {
            let soft_locks = (order == Order::WholeGraph).then(|| Arc::new(soft_locks::of_whole_graph(&world, search)));
            return Ok(Finding { soft_locks, ..win.into() });
        }
        if let Some(at) = search.graph.unmodelled {
            return Ok(Solution::unmodelled(grid, world.cell(at)).into());
        }
        if let Some(roaming) = search.roaming() {
            return Ok(lost(&world, roaming));
        }
        drop(search);
        // Too many orders of the items may have hidden that one of them, or the goal, is out of reach in all of them.
        Ok(match if has_items { roam(grid, budget)? } else { None } {
            Some(roaming) if roaming.why_lost(grid).is_some() => lost(&world, roaming),
            _ if is_cut_short(grid, effort) => Solution::cut_short().into(),
            _ => Solution::too_large().into(),
        })
    }

    fn best_win(
        &self,
        grid: &Grid,
        won: &Finding,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Option<Solution>, Stopped> {
        if won.solution.cost <= least_cost(grid, budget)? {
            return Ok(Some(won.solution.proved_shortest()));
        }
        match world_of(grid, Quest::Win, budget)? {
            Some(world) if world.first_state.words[MISSING] <= MOST_WEIGHED => {
                Ok(Search::new(&world, Order::ShortestWin, effort, budget)?.win())
            }
            _ => Ok(None),
        }
    }
}

/// A graph, with the mover that can retrace its ways.
pub struct Search<'a> {
    world: &'a World,
    pub order: Order,
    pub mover: Box<dyn Mover + 'a>,
    pub graph: Graph,
}

impl<'a> Search<'a> {
    pub fn new(world: &'a World, order: Order, effort: Effort, budget: &Budget) -> Result<Self, Stopped> {
        let most = if is_cut_short(&world.grid, effort) { MOST_WHILE_TYPING } else { usize::MAX };
        Self::from(world, (world.start, &world.first_state), order, (Budget::MEMORY, most), budget)
    }

    /// The same, but where that order finds too many positions before a win, any win will do.
    fn until_won(world: &'a World, order: Order, effort: Effort, budget: &Budget) -> Result<Self, Stopped> {
        let search = Self::new(world, order, effort, budget)?;
        if search.graph.is_complete || !search.graph.wins.is_empty() || order == hasty(world) {
            return Ok(search);
        }
        drop(search);
        Self::new(world, hasty(world), effort, budget)
    }

    fn from(
        world: &'a World,
        from: (u32, &State),
        order: Order,
        limits: (usize, usize),
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut mover = game::of(&world.grid).mover(world);
        let graph = Graph::explore(world, &mut *mover, from, order, limits, budget)?;
        Ok(Self { world, order, mover, graph })
    }

    pub fn route_to(&mut self, position: u32, is_optimal: bool) -> Solution {
        let route = self.graph.route(self.world, &mut *self.mover, position);
        Solution::of_route(route, self.world.grid.format.movement, is_optimal)
    }

    pub fn win(&mut self) -> Option<Solution> {
        let is_in_order = matches!(self.order, Order::ShortestWin | Order::WholeGraph);
        let is_optimal = is_in_order && !self.graph.may_be_shorter;
        Some(self.route_to(*self.graph.wins.first()?, is_optimal))
    }

    /// Everywhere the player can get. `None` where that is not certain.
    fn roaming(&mut self) -> Option<Roaming> {
        let is_certain = self.graph.is_complete && self.graph.unmodelled.is_none();
        is_certain.then(|| Roaming::of(self.world, self.mover.seen()))
    }
}

/// `None` where the board is too large to search.
pub fn world_of(grid: &Grid, quest: Quest, budget: &Budget) -> Result<Option<World>, Stopped> {
    budget.spend(grid.area())?;
    Ok(World::new(grid, quest).filter(|world| world.terrain.flags.len() <= MOST_CELLS))
}

fn is_cut_short(grid: &Grid, effort: Effort) -> bool {
    effort < Effort::Report && grid.is_vast()
}

/// The order that finds some win soonest.
fn hasty(world: &World) -> Order {
    if world.can_undo_every_move() { Order::Greedy } else { Order::AnyWin }
}

fn lost(world: &World, roaming: Roaming) -> Finding {
    let otherwise = if world.counts_targets {
        "No run of moves wins with the boxes on their targets."
    } else {
        "Everything can be reached, but no run of moves wins."
    };
    let reason = roaming.why_lost(&world.grid).unwrap_or_else(|| otherwise.into());
    Finding { area: Some(Area::Roamed(Arc::new(roaming))), ..Solution::lost(&reason).into() }
}

/// Boxes that need not be moved would multiply the positions for nothing.
fn win_without_pushing(world: &mut World, effort: Effort, budget: &Budget) -> Result<Option<Solution>, Stopped> {
    if world.boxes(&world.first_state).is_empty() || world.first_state.words[BARE] > 0 {
        return Ok(None);
    }
    world.boxes_stay = true;
    let win = Search::new(world, Order::AnyWin, effort, budget)?.win();
    world.boxes_stay = false;
    Ok(win)
}

/// What a win would cost if only walls were in the way. `None` where a tile may give a shorter way than walking.
fn least_cost(grid: &Grid, budget: &Budget) -> Result<Option<f64>, Stopped> {
    let is_quicker =
        |tile: &Tile| tile.slippery || matches!(tile.role, Role::Conveyor | Role::Teleporter | Role::Unmodelled);
    // For a jumper, a shut door is a foothold.
    if grid.format.movement == Movement::Jump || grid.has_tile(is_quicker) {
        return Ok(None);
    }
    let plain =
        grid.recast(|tile: &Tile| if tile.role.is_mechanic() || tile.role.is_box() { Role::Item } else { tile.role });
    let won = Flooded.decide(&plain, Effort::Check, None, budget)?;
    Ok(Flooded.best_win(&plain, &won, Effort::Check, budget)?.filter(|win| win.optimal).and_then(|win| win.cost))
}

/// Everywhere the player can get. `None` where that is not certain.
pub fn roam(grid: &Grid, budget: &Budget) -> Result<Option<Roaming>, Stopped> {
    match world_of(grid, Quest::Roam, budget)? {
        Some(world) if require_safe_start(grid).is_ok() => {
            Ok(Search::new(&world, hasty(&world), Effort::Check, budget)?.roaming())
        }
        _ => Ok(None),
    }
}

/// The shortest way to where the world's quest leads.
pub fn route(world: &World, no_way: &str, budget: &Budget) -> Result<Solution, Stopped> {
    let mut search = Search::until_won(world, Order::ShortestWin, Effort::Report, budget)?;
    Ok(match (search.win(), search.graph.unmodelled) {
        (Some(way), _) => way,
        (None, Some(at)) => Solution::unmodelled(&world.grid, world.cell(at)),
        (None, None) if search.graph.is_complete => Solution::lost(no_way),
        (None, None) => Solution::too_large(),
    })
}

/// Whether a game that is under way can still be won. `None` where a short search does not tell.
pub fn can_be_won_from(world: &World, player: u32, state: &State, budget: &Budget) -> Result<Option<bool>, Stopped> {
    budget.spend(world.terrain.flags.len())?;
    if !world.has_aim || world.terrain.flags.len() > MOST_CELLS {
        return Ok(None);
    }
    let mut search = Search::from(world, (player, state), hasty(world), (Budget::MEMORY / 8, usize::MAX), budget)?;
    Ok(if search.graph.wins.is_empty() { search.roaming().map(|_| false) } else { Some(true) })
}
