//! The verdict on a board whose tiles do things: whether it can be won, what cannot be reached, and where it traps.

use super::explore::{Aim, Graph, Mover, Route, Seen};
use super::jump::mover::Jumper;
use super::solution::UNMODELLED;
use super::walk::mover::Walker;
use super::world::{MISSING, Quest, State, World};
use super::{Aims, Budget, Solution, Stopped, Verdict};
use crate::board::{Board, Cell, CellSet};
use crate::format::{Code, Movement, Role};
use crate::text::wording::{listed, quoted};

/// With more items than this, the orders to take them in are too many to weigh, unless doors leave few of them.
const MOST_WEIGHED: u32 = 32;
const MOST_TRAPS: usize = 200;
/// Searching needs some 40 bytes a cell, whatever it finds.
const MOST_CELLS: usize = Budget::MEMORY / 80;

#[derive(Debug)]
pub struct Judgement {
    pub solution: Solution,
    /// Where the player can get, if the board cannot be won and that is known for certain.
    pub roaming: Option<Roaming>,
    pub traps: Vec<Trap>,
}

#[derive(Debug)]
pub struct Roaming {
    pub entered: CellSet,
    pub reaches_goal: bool,
}

#[derive(Debug)]
pub struct Trap {
    pub cell: Cell,
    /// Leads into it.
    pub route: Solution,
}

/// How much a search is to find out.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Enough for a verdict as one types.
    Quick,
    WithTraps,
    Thorough,
}

impl Depth {
    pub fn of(effort: super::push::Effort) -> Self {
        if [super::push::Effort::CHECK, super::push::Effort::LENS].contains(&effort) {
            Depth::Quick
        } else {
            Depth::Thorough
        }
    }

    /// Boxes and crumbling cells multiply positions so fast that looking at more of them seldom decides.
    fn most_positions(self, board: &Board) -> usize {
        let is_vast = board.has_tile(|tile| tile.role.is_box() || tile.role == Role::Crumbling);
        if self != Depth::Thorough && is_vast { 110_000 } else { usize::MAX }
    }
}

/// Soft-locks are looked for by default only where they are seldom meant.
pub fn wants_traps(board: &Board) -> bool {
    board.reports(Code::SoftLock)
        && (board.names_rule(Code::SoftLock)
            || !board.has_tile(|tile| tile.role.is_box() || tile.role == Role::Crumbling))
}

fn world_of(board: &Board, quest: Quest) -> Option<World<'_>> {
    World::new(board, quest).filter(|world| world.terrain.flags.len() <= MOST_CELLS)
}

/// Calls a function with the world's kind of mover.
macro_rules! with_mover {
    ($function:ident($world:expr $(, $argument:expr)*)) => {
        match $world.board.format.movement {
            Movement::Jump => $function($world, &mut Jumper::new($world) $(, $argument)*),
            _ => $function($world, &mut Walker::new($world) $(, $argument)*),
        }
    };
}

pub fn judge(board: &Board, quest: Quest, depth: Depth, budget: &Budget) -> Result<Judgement, Stopped> {
    budget.spend(board.area())?;
    let without_search = |solution| Ok(Judgement { solution, roaming: None, traps: Vec::new() });
    let Some(world) = &world_of(board, quest) else { return without_search(Solution::too_large()) };
    if !world.has_aim {
        return without_search(Solution::nothing_to_win());
    }
    if let Err(reason) = super::require_safe_start(board) {
        return without_search(Solution::without_route(Verdict::Unsolvable, &reason));
    }
    let mut judgement = with_mover!(search(world, depth, budget))?;
    // Too many orders of the items may have hidden that one of them, or the goal, is out of reach in all of them.
    if judgement.solution.outcome == Verdict::Unknown && world.first_state.words[MISSING] > 0 {
        judgement.roaming = roam(board, budget)?.filter(|roaming| roaming.reason(board).is_some());
    }
    if let Some(roaming) = judgement.roaming.as_ref().filter(|_| quest == Quest::Win) {
        let reason =
            roaming.reason(board).unwrap_or_else(|| "Everything can be reached, but no run of moves wins.".into());
        judgement.solution = Solution::without_route(Verdict::Unsolvable, &reason);
    }
    Ok(judgement)
}

fn search(world: &World, mover: &mut impl Mover, depth: Depth, budget: &Budget) -> Result<Judgement, Stopped> {
    let (from, movement) = ((world.start, &world.first_state), world.board.format.movement);
    let has_things_to_do = world.first_state.words[MISSING] > 0 || world.counts_targets;
    let most = depth.most_positions(world.board);
    let mut aim = match depth == Depth::WithTraps && !world.can_undo_every_move() {
        _ if world.first_state.words[MISSING] > MOST_WEIGHED => Aim::AnyWin,
        true => Aim::WholeGraph,
        false => Aim::ShortestWin,
    };
    let mut graph = Graph::explore(world, mover, from, aim, (Budget::MEMORY, most), budget)?;
    if graph.wins.is_empty() && !graph.is_complete && aim != Aim::AnyWin && has_things_to_do {
        drop(graph);
        aim = Aim::AnyWin;
        graph = Graph::explore(world, mover, from, aim, (Budget::MEMORY / 2, most), budget)?;
    }
    let solved = |Route { moves, path }: Route, is_optimal: bool| Solution::of_moves(moves, path, movement, is_optimal);
    let (mut roaming, mut traps) = (None, Vec::new());
    let solution = match graph.wins.first() {
        Some(&win) => solved(graph.route(world, mover, win), aim != Aim::AnyWin && !graph.may_be_shorter),
        None if !graph.unknowns.is_empty() => {
            let tiles = world
                .board
                .format
                .tiles
                .iter()
                .filter(|tile| tile.role == Role::Unmodelled && world.board.count_text(&tile.value) > 0);
            let values = listed(tiles.map(|tile| quoted(&tile.value)), "or");
            Solution::without_route(Verdict::Unknown, &format!("{UNMODELLED} Give {values} a role in gridls.toml."))
        }
        None if graph.is_complete => {
            roaming = Some(Roaming::of(world, mover.seen()));
            Solution::without_route(Verdict::Unsolvable, "There is no way there.")
        }
        None => Solution::too_large(),
    };
    if aim == Aim::WholeGraph && graph.is_complete && !graph.wins.is_empty() {
        for (at, node) in apart(world, graph.traps(mover)).into_iter().take(MOST_TRAPS) {
            traps.push(Trap { cell: world.cell(at), route: solved(graph.route(world, mover, node), false) });
        }
    }
    Ok(Judgement { solution, roaming, traps })
}

/// The first of each group of traps that touch. They come in order of their cells.
fn apart(world: &World, traps: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    let mut is_joined = vec![false; traps.len()];
    let mut firsts = Vec::new();
    for first in 0..traps.len() {
        firsts.extend((!is_joined[first]).then_some(traps[first]));
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_joined[index], true) {
                let sides = world.terrain.sides(traps[index].0 as usize);
                pending.extend(
                    sides.iter().filter_map(|&side| traps.binary_search_by_key(&(side as u32), |&(at, _)| at).ok()),
                );
            }
        }
    }
    firsts
}

/// Everywhere the player can get. `None` where that is not certain.
pub fn roam(board: &Board, budget: &Budget) -> Result<Option<Roaming>, Stopped> {
    fn everywhere(world: &World, mover: &mut impl Mover, budget: &Budget) -> Result<Option<Roaming>, Stopped> {
        let graph = Graph::explore(
            world,
            mover,
            (world.start, &world.first_state),
            Aim::ShortestWin,
            (Budget::MEMORY / 2, Depth::Quick.most_positions(world.board)),
            budget,
        )?;
        Ok((graph.is_complete && graph.unknowns.is_empty()).then(|| Roaming::of(world, mover.seen())))
    }
    budget.spend(board.area())?;
    let Some(world) = &world_of(board, Quest::Roam).filter(|_| super::require_safe_start(board).is_ok()) else {
        return Ok(None);
    };
    with_mover!(everywhere(world, budget))
}

/// Whether a game that is under way can still be won. `None` where a short search does not tell.
pub fn can_be_won_from(world: &World, player: u32, state: &State, budget: &Budget) -> Result<Option<bool>, Stopped> {
    fn any_win(
        world: &World,
        mover: &mut impl Mover,
        from: (u32, &State),
        budget: &Budget,
    ) -> Result<Option<bool>, Stopped> {
        let graph = Graph::explore(world, mover, from, Aim::AnyWin, (Budget::MEMORY / 8, usize::MAX), budget)?;
        Ok((!graph.wins.is_empty() || (graph.is_complete && graph.unknowns.is_empty()))
            .then_some(!graph.wins.is_empty()))
    }
    budget.spend(world.terrain.flags.len())?;
    if !world.has_aim || world.terrain.flags.len() > MOST_CELLS {
        return Ok(None);
    }
    with_mover!(any_win(world, (player, state), budget))
}

impl Roaming {
    fn of(world: &World, seen: &Seen) -> Self {
        let mut entered = CellSet::new(world.board);
        (0..)
            .zip(&seen.entered)
            .filter(|&(_, &is_entered)| is_entered)
            .for_each(|(at, _)| _ = entered.insert(world.cell(at)));
        Self { entered, reaches_goal: seen.goal || !world.has_goal }
    }

    pub fn missed_items<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Cell> + 'a {
        Aims::items(board).filter(|&item| !self.entered.contains(item))
    }

    /// What is out of reach, in words.
    pub fn reason(&self, board: &Board) -> Option<String> {
        let item = self.missed_items(board).next().map(|item| (item, format!("The item at {item} cannot be reached.")));
        let goal = || {
            Aims::of(board)
                .goals(board)
                .next()
                .filter(|_| !self.reaches_goal)
                .map(|goal| (goal, "The goal cannot be reached.".into()))
        };
        let (cell, sentence) = item.or_else(goal)?;
        Some(
            super::obstacles::explain(board, &self.entered, cell)
                .map_or(sentence.clone(), |why| format!("{sentence} {}", why.sentence)),
        )
    }
}
