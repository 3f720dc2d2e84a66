//! The verdict on a board of boxes and targets alone.

use super::dead_boxes::dead_boxes;
use super::effort::{Effort, Halt, Meter};
use super::fewest::{Fewest, best_win};
use super::floor::{Floor, MOVES};
use super::matching::fewest_pushes;
use super::portfolio::any_win;
use super::puzzle::{FAR, Push, Puzzle, Spot};
use super::traps::Traps;
use crate::board::{Board, Cell};
use crate::format::{Movement, Role};
use crate::play::{self, Aims, Budget, Solution, Stopped, Verdict, has_mechanics};
use crate::text::wording::listed;

/// The work that is spent on proving a win shortest, once there is one.
const POLISH: Effort = Effort::Work(300_000);
/// It hardly ever succeeds where the boxes times the pushes of that win come to more than this.
const MOST_POLISHED: usize = 160;

/// Whether every box must end on a target, and nothing else counts. The solver's pruning rests on that.
pub fn is_plain(board: &Board) -> bool {
    let total = |has: fn(Role) -> bool| -> usize {
        board
            .format
            .tiles
            .iter()
            .zip(board.tile_counts())
            .filter(|(tile, _)| has(tile.role))
            .map(|(_, count)| count)
            .sum()
    };
    board.format.movement == Movement::Push
        && !has_mechanics(board)
        && total(Role::is_box) > 0
        && total(Role::is_box) == total(Role::is_target)
        && Aims::of(board).is_empty()
        && play::require_safe_start(board).is_ok()
}

/// Why there can be no win, if that shows without a search.
fn plain_reason(board: &Board, Floor { cells, puzzle }: &Floor, budget: &Budget) -> Result<Option<String>, Stopped> {
    if let Some(cell) = dead_boxes(board, budget)?.next() {
        return Ok(Some(format!("The box at {cell} can never be pushed onto a target.")));
    }
    let pushes = puzzle.pushes(&puzzle.start.boxes, &puzzle.blocked(&[]));
    let is_missed = |target: &Cell| cells.iter().position(|cell| cell == target).is_none_or(|spot| pushes[spot] == FAR);
    let mut bare = board.tiles_where(|tile| tile.role.is_target() && !tile.role.is_box());
    Ok(match bare.find(is_missed) {
        Some(target) => Some(format!("No box can be pushed onto the target at {target}.")),
        None if puzzle.targets.len() != puzzle.start.boxes.len()
            || fewest_pushes(puzzle, &puzzle.start.boxes).is_none() =>
        {
            Some("The boxes cannot each get to a target of their own.".into())
        }
        None => None,
    })
}

/// Names the boxes of a trap that the start holds, if one is known. Those frozen on targets are as good as walls.
fn trapped_reason(Floor { cells, puzzle }: &Floor, trap: &[Spot]) -> String {
    let mut loose =
        Vec::from_iter(trap.iter().filter(|&&spot| !puzzle.is_target[spot as usize]).map(|&spot| cells[spot as usize]));
    loose.sort_by_key(|cell| (cell.y, cell.x));
    match &loose[..] {
        [] => "Every way of pushing the boxes ends with one of them stuck.".into(),
        [alone] => format!("The box at {alone} can never be pushed onto a target."),
        _ => {
            let cells = listed(loose.iter().map(Cell::to_string), "and");
            format!("The boxes at {cells} are in each other's way, and cannot all get to targets.")
        }
    }
}

/// The board is plain. With no `fewest`, the first win is taken unless a shortest one is quickly found.
pub fn search(board: &Board, effort: Effort, fewest: Option<Fewest>, budget: &Budget) -> Result<Solution, Stopped> {
    let unsolvable = |reason: &str| Ok(Solution::without_route(Verdict::Unsolvable, reason));
    let Some(floor) = Floor::of(board) else { return Ok(Solution::too_large()) };
    if let Some(reason) = plain_reason(board, &floor, budget)? {
        return unsolvable(&reason);
    }
    let (puzzle, meter) = (&floor.puzzle, &mut Meter::new(effort, budget));
    let solved = |pushes: &[Push], is_optimal: bool| {
        let moves = Vec::from_iter(puzzle.steps(pushes).into_iter().map(|way| MOVES[way]));
        let mut path = vec![play::start(board)];
        moves.iter().for_each(|step| path.push(path[path.len() - 1].plus(step.offset())));
        Solution::of_moves(moves, path, Movement::Push, is_optimal)
    };
    let mut traps = Traps::new(puzzle);
    let found = match fewest {
        _ if puzzle.is_won(&puzzle.start.boxes) => return Ok(solved(&[], true)),
        Some(fewest) => best_win(puzzle, fewest, meter),
        None => any_win(puzzle, &mut traps, meter),
    };
    match found {
        Ok(Some(pushes)) if fewest.is_some() || effort == Effort::CHECK => Ok(solved(&pushes, fewest.is_some())),
        Ok(Some(pushes)) => Ok(match quickly_shortest(puzzle, pushes.len(), budget)? {
            Some(shortest) => solved(&shortest, true),
            None => solved(&pushes, false),
        }),
        Ok(None) => unsolvable(&trapped_reason(&floor, traps.held_by(&puzzle.start).unwrap_or_default())),
        Err(Halt::Unfillable(target)) => {
            unsolvable(&format!("No order of pushes fills all the targets around {}.", floor.cells[target as usize]))
        }
        Err(Halt::GaveUp) => Ok(Solution::too_large()),
        Err(Halt::Stopped) => Err(Stopped),
    }
}

/// The win of fewest moves, if a short search finds it. Running out of time here loses no win that was found before.
fn quickly_shortest(puzzle: &Puzzle, known_pushes: usize, budget: &Budget) -> Result<Option<Vec<Push>>, Stopped> {
    if puzzle.targets.len() * known_pushes > MOST_POLISHED {
        return Ok(None);
    }
    match best_win(puzzle, Fewest::Moves, &mut Meter::new(POLISH, budget)) {
        Err(Halt::Stopped) if !budget.is_late() => Err(Stopped),
        found => Ok(found.ok().flatten()),
    }
}

/// A stored win of a plain board, called optimal if a short search proves that none has fewer moves.
pub fn with_proof(board: &Board, stored: Solution, budget: &Budget) -> Result<Solution, Stopped> {
    let Some(Floor { puzzle, .. }) = Floor::of(board) else { return Ok(stored) };
    let pushes = stored.pushes.unwrap_or(0);
    let fewest = quickly_shortest(&puzzle, pushes, budget)?.map(|pushes| puzzle.steps(&pushes).len());
    Ok(if fewest == Some(stored.moves.len()) { Solution::along(stored.path, Movement::Push, true) } else { stored })
}
