//! The verdict on a board of boxes and targets alone.

use super::dead_boxes::dead_boxes;
use super::effort::{Effort, Halt, Meter};
use super::fewest::{Fewest, best_win};
use super::floor::{Floor, MOVES};
use super::matching::fewest_pushes;
use super::puzzle::{FAR, Push};
use super::search::any_win;
use crate::board::{Board, Cell};
use crate::format::{Movement, Role};
use crate::play::{self, Aims, Budget, Solution, Stopped, Verdict, has_mechanics};

/// The work that is spent on proving a win shortest, once there is one.
const POLISH: usize = 500_000;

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
    let found = match fewest {
        _ if puzzle.is_won(&puzzle.start.boxes) => return Ok(solved(&[], true)),
        Some(fewest) => best_win(puzzle, fewest, meter),
        None => any_win(puzzle, meter),
    };
    match found {
        Ok(Some(pushes)) if fewest.is_some() || effort == Effort::CHECK => Ok(solved(&pushes, fewest.is_some())),
        Ok(Some(pushes)) => {
            meter.shorten(POLISH);
            match best_win(puzzle, Fewest::Moves, meter) {
                Ok(Some(shortest)) => Ok(solved(&shortest, true)),
                _ => budget.check().map(|()| solved(&pushes, false)),
            }
        }
        Ok(None) => unsolvable("Every way of pushing the boxes ends with one of them stuck."),
        Err(Halt::GaveUp) => Ok(Solution::too_large()),
        Err(Halt::Stopped) => Err(Stopped),
    }
}
