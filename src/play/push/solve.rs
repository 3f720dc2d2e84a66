//! The verdict on a board of boxes and targets alone.

use super::dead_boxes::hopeless_box;
use super::effort::{Halt, Meter};
use super::fewest::{Fewest, best_win};
use super::floor::{Floor, MOVES};
use super::matching::fewest_pushes;
use super::portfolio::any_win;
use super::puzzle::{FAR, Push, Puzzle, Spot};
use super::traps::Traps;
use crate::board::Cell;
use crate::format::{Movement, Role};
use crate::play::Grid;
use crate::play::game::Judge;
use crate::play::judgement::Finding;
use crate::play::{self, Aims, Budget, Effort, Solution, Stopped};
use crate::text::wording::listed;

/// The work that is spent on proving a win shortest, once there is one.
const POLISH: usize = 300_000;
/// It hardly ever succeeds where the boxes times the pushes of that win come to more than this.
const MOST_POLISHED: usize = 160;

/// Whether every box must end on a target, and nothing else counts. The solver's pruning rests on that.
pub fn is_plain(grid: &Grid) -> bool {
    grid.format.movement == Movement::Push
        && grid.is_flat()
        && !grid.has_mechanics()
        && grid.count(Role::is_box) > 0
        && grid.count(Role::is_box) == grid.count(Role::is_target)
        && Aims::of(grid).is_empty()
        && play::require_safe_start(grid).is_ok()
}

/// Why there can be no win, if that shows without a search.
fn plain_reason(grid: &Grid, Floor { cells, puzzle }: &Floor, budget: &Budget) -> Result<Option<String>, Stopped> {
    if let Some(reason) = hopeless_box(grid, budget)? {
        return Ok(Some(reason));
    }
    let pushes = puzzle.pushes(&puzzle.start.boxes, &puzzle.blocked(&[]));
    let is_missed = |target: &Cell| cells.iter().position(|cell| cell == target).is_none_or(|spot| pushes[spot] == FAR);
    let mut bare = grid.tiles_where(|tile| tile.role.is_target() && !tile.role.is_box());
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

pub struct Solver;

impl Judge for Solver {
    fn decide(&self, grid: &Grid, effort: Effort, _: Option<&Finding>, budget: &Budget) -> Result<Finding, Stopped> {
        search(grid, effort, None, budget).map(Finding::from)
    }

    fn best_win(&self, grid: &Grid, won: &Finding, _: Effort, budget: &Budget) -> Result<Option<Solution>, Stopped> {
        let pushes = won.solution.pushes.unwrap_or(0);
        let Some(Floor { puzzle, .. }) = Floor::of(grid).filter(|_| grid.count(Role::is_box) * pushes <= MOST_POLISHED)
        else {
            return Ok(None);
        };
        match best_win(&puzzle, Fewest::Moves, &mut Meter::new(POLISH, budget)) {
            Err(Halt::Stopped) => Err(Stopped),
            found => Ok(found.ok().flatten().map(|pushes| solved(grid, &puzzle, &pushes, true))),
        }
    }
}

fn solved(grid: &Grid, puzzle: &Puzzle, pushes: &[Push], is_optimal: bool) -> Solution {
    let moves = Vec::from_iter(puzzle.steps(pushes).into_iter().map(|way| MOVES[way]));
    let mut path = vec![grid.start];
    moves.iter().for_each(|step| path.push(path[path.len() - 1].plus(step.offset())));
    Solution::of_moves(moves, path, Movement::Push, is_optimal)
}

/// The board is plain. With no `fewest`, the first win is taken.
pub fn search(grid: &Grid, effort: Effort, fewest: Option<Fewest>, budget: &Budget) -> Result<Solution, Stopped> {
    let unsolvable = |reason: &str| Ok(Solution::lost(reason));
    let Some(floor) = Floor::of(grid) else { return Ok(Solution::too_large()) };
    if let Some(reason) = plain_reason(grid, &floor, budget)? {
        return unsolvable(&reason);
    }
    let (puzzle, meter) = (&floor.puzzle, &mut Meter::new(effort.work(), budget));
    let mut traps = Traps::new(puzzle);
    let found = match fewest {
        _ if puzzle.is_won(&puzzle.start.boxes) => return Ok(solved(grid, puzzle, &[], true)),
        Some(fewest) => best_win(puzzle, fewest, meter),
        None => any_win(puzzle, &mut traps, meter),
    };
    match found {
        Ok(Some(pushes)) => Ok(solved(grid, puzzle, &pushes, fewest.is_some())),
        Ok(None) => unsolvable(&trapped_reason(&floor, traps.held_by(&puzzle.start).unwrap_or_default())),
        Err(Halt::Unfillable(target)) => {
            unsolvable(&format!("No order of pushes fills all the targets around {}.", floor.cells[target as usize]))
        }
        Err(Halt::GaveUp) if meter.spent() > effort.work() => Ok(Solution::cut_short()),
        Err(Halt::GaveUp) => Ok(Solution::too_large()),
        Err(Halt::Stopped) => Err(Stopped),
    }
}
