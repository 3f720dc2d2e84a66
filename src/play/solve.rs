//! Finding the shortest win, or the shortest way between two cells.

use super::judgement::{Depth, judge};
use super::jump::physics::Physics;
use super::push::{Effort, Fewest};
use super::solution::Found;
use super::terrain::{OPEN, Terrain};
use super::walk::octile_search;
use super::walk::router::Router;
use super::world::{Quest, has_mechanics};
use super::{Aims, Budget, Reach, Solution, Stopped, Verdict, jump, push, walk};
use crate::board::{Board, Cell};
use crate::format::Movement;

/// A route through more items than this would not fit in memory.
const MOST_ITEMS: usize = 2_000_000;

/// With the effort that an editor's lens has.
pub fn solve(board: &Board, budget: &Budget) -> Result<Solution, Stopped> {
    solve_with(board, Effort::LENS, None, budget)
}

/// `fewest` is for boards of boxes and targets alone. Any other search is for the fewest moves as it is.
pub fn solve_with(board: &Board, effort: Effort, fewest: Option<Fewest>, budget: &Budget) -> Result<Solution, Stopped> {
    if board.format.movement != Movement::Push && !has_mechanics(board) {
        return Reach::new(board, budget)?.map_or(Ok(Solution::too_large()), |reach| solve_within(&reach, budget));
    }
    if let Effort::Time(time) = effort {
        budget.end_in(time);
    }
    let search = || {
        budget.spend(board.area())?;
        match fewest.is_none().then(|| push::stored_solution(board, budget)).transpose()?.flatten() {
            Some(stored) if push::is_plain(board) => push::with_proof(board, with_pushes(board, stored), budget),
            Some(stored) => Ok(stored),
            None if push::is_plain(board) => push::search(board, effort, fewest, budget),
            None => Ok(judge(board, Quest::Win, Depth::of(effort), budget)?.solution),
        }
    };
    match search() {
        Err(Stopped) if budget.is_late() => Ok(Solution::out_of_time()),
        found => Ok(with_pushes(board, found?)),
    }
}

/// Fails where the fewest pushes are asked for, and cannot be searched for.
pub fn require_fewest(board: &Board, fewest: Option<Fewest>) -> Result<(), &'static str> {
    match fewest == Some(Fewest::Pushes) && !push::is_plain(board) {
        true => Err(
            "The fewest pushes can be found only under movement = \"push\", on a board with a target for each box and no other aim.",
        ),
        false => Ok(()),
    }
}

/// Under `push`, adds the moves as letters, once. A box may pass over the last target, and nothing follows a win.
pub fn with_pushes(board: &Board, solution: Solution) -> Solution {
    if board.format.movement != Movement::Push || solution.outcome != Verdict::Solved || solution.lurd.is_some() {
        return solution;
    }
    let Some(lurd) = push::lurd(board, solution.moves.iter().copied()) else { return Solution::too_large() };
    let solution = match lurd.len() < solution.moves.len() {
        true => Solution::along(solution.path[..=lurd.len()].into(), Movement::Push, false),
        false => solution,
    };
    Solution { pushes: Some(lurd.matches(char::is_uppercase).count()), lurd: Some(lurd), ..solution }
}

/// The same, where it is known already what the player can reach.
pub fn solve_within(reach: &Reach, budget: &Budget) -> Result<Solution, Stopped> {
    win(reach, false, budget)
}

/// Whether it is proved that no one route takes in all that can be reached. Only a jumper cannot turn back.
pub fn is_hopeless(reach: &Reach, budget: &Budget) -> Result<bool, Stopped> {
    let has_an_order =
        reach.board.format.movement == Movement::Jump && reach.aims.item_count + usize::from(reach.aims.has_goal) > 1;
    Ok(has_an_order && win(reach, true, budget)?.outcome == Verdict::Unsolvable)
}

fn win(reach: &Reach, any_will_do: bool, budget: &Budget) -> Result<Solution, Stopped> {
    budget.spend(reach.board.area())?;
    let unsolvable = |reason: String| Ok(Solution::without_route(Verdict::Unsolvable, &reason));
    if reach.aims.is_empty() {
        return Ok(Solution::nothing_to_win());
    }
    if let Err(reason) = super::require_start(&reach.board) {
        let verdict = if reach.board.is_for_teams() { Verdict::Unknown } else { Verdict::Unsolvable };
        return Ok(Solution::without_route(verdict, &reason));
    }
    let Some(start) = reach.terrain.standing_room(reach.start) else {
        return unsolvable(format!("The player cannot stand on the start, {}.", reach.start));
    };
    if let Some(item) = reach.missed_items().next() {
        return unsolvable(format!("The item at {item} cannot be reached."));
    }
    if reach.misses_goal() {
        return unsolvable("The goal cannot be reached.".into());
    }
    let movement = reach.board.format.movement;
    let found = match movement {
        _ if reach.aims.item_count > MOST_ITEMS => Found::GaveUp,
        Movement::Jump => jump::route::shortest_win(reach, start, any_will_do, budget)?,
        _ => walk::route::shortest_win(reach, start, budget)?,
    };
    Ok(found.into_solution(&reach.terrain, movement, "Each item can be reached, but no one route wins with them all."))
}

/// The shortest way from one cell to another. Items and goals play no part, and under `push` the boxes stay where they are.
pub fn route(board: &Board, from: Cell, to: Cell, budget: &Budget) -> Result<Solution, Stopped> {
    if has_mechanics(board) {
        let mut board = board.clone();
        board.header.start = Some((from, 0..0));
        return Ok(judge(&board, Quest::GoTo(to), Depth::Thorough, budget)?.solution);
    }
    let Some(mut terrain) = Terrain::new(board, &Aims::of(board)) else { return Ok(Solution::too_large()) };
    let water = board.format.private.water.as_deref().and_then(|text| board.values.get(text));
    if water.is_some() && board.get(from) == water {
        let flags = |at: usize| if board.get(terrain.cell(at)) == water { OPEN } else { 0 };
        terrain.flags = (0..terrain.flags.len()).map(flags).collect();
    }
    for cell in board.tiles_where(|tile| tile.role.is_box()) {
        terrain.index(cell).into_iter().for_each(|at| terrain.flags[at] = 0);
    }
    let (Some(start), Some(end)) = (terrain.standing_room(from), terrain.standing_room(to)) else {
        let cell = if terrain.standing_room(from).is_none() { from } else { to };
        return Ok(Solution::without_route(Verdict::Unsolvable, &format!("The player cannot stand on {cell}.")));
    };
    let movement = board.format.movement;
    let found = if movement == Movement::Jump {
        Physics::new(&terrain, &board.format).path(start, |at| at == end, budget)?
    } else if let Some(found) =
        (movement == Movement::EightWay).then(|| octile_search::path(&terrain, start, end)).flatten()
    {
        Some(found)
    } else {
        let mut path = vec![start];
        let is_found =
            Router::new(&terrain, movement == Movement::EightWay).extend(&mut path, budget, |at| at == end)?;
        Some(is_found.then_some(path))
    };
    Ok(Found::of_search(found).into_solution(&terrain, movement, &format!("There is no way from {from} to {to}.")))
}
