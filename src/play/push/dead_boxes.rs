//! Boxes that are stuck for good.

use std::collections::VecDeque;

use super::floor::{Floor, is_open};
use super::frozen::frozen;
use crate::board::{Cell, CellSet};
use crate::format::{Movement, Role};
use crate::play::Grid;
use crate::play::{Budget, Stopped};

/// A dead box that the win needs, in words.
pub fn hopeless_box(grid: &Grid, budget: &Budget) -> Result<Option<String>, Stopped> {
    if grid.count(Role::is_box) > grid.count(Role::is_target) {
        return Ok(None);
    }
    Ok(dead_boxes(grid, budget)?.next().map(|cell| format!("The box at {cell} can never be pushed onto a target.")))
}

/// The boxes off a target that can never reach one. Only under `push`, and with no mechanics, is that known.
pub fn dead_boxes<'a>(grid: &'a Grid, budget: &Budget) -> Result<impl Iterator<Item = Cell> + use<'a>, Stopped> {
    let is_known =
        grid.format.movement == Movement::Push && grid.is_flat() && !grid.is_for_teams && !grid.has_mechanics();
    Ok(is_known.then(|| all(grid, budget)).transpose()?.into_iter().flatten())
}

fn all<'a>(grid: &'a Grid, budget: &Budget) -> Result<impl Iterator<Item = Cell> + use<'a>, Stopped> {
    budget.spend(grid.area())?;
    let is_open = |cell: Cell| is_open(grid, cell);
    // Pull a box away from every target: wherever it gets, it could have been pushed from.
    let (mut alive, mut pending, mut count) = (CellSet::new(&grid.rows), VecDeque::new(), 0);
    for target in grid.tiles_where(|tile| tile.role.is_target()) {
        pending.extend(alive.insert(target).then_some(target));
        while let Some(cell) = pending.pop_front() {
            for side in Cell::SIDES {
                let from = cell.plus(side);
                if !alive.contains(from) && is_open(from) && is_open(from.plus(side)) && alive.insert(from) {
                    pending.push_back(from);
                }
            }
            count += 1;
            budget.tick(count)?;
        }
    }
    let is_stuck = move |cell: Cell| !is_open(cell) || grid.role_at(cell).is_box();
    let is_frozen = move |cell: Cell| {
        let fills_square =
            |&(dx, dy): &(i64, i64)| [(dx, 0), (0, dy), (dx, dy)].iter().all(|&offset| is_stuck(cell.plus(offset)));
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].iter().any(fills_square)
    };
    let walked = crate::play::require_start(grid).is_ok().then(|| within_walls(grid, budget)).transpose()?;
    // On a board that the solver can take, boxes that hold one another are found in any shape.
    let held = walked.as_ref().and_then(|_| Floor::of(grid)).map_or(Vec::new(), |Floor { cells, puzzle }| {
        frozen(&puzzle, &puzzle.start.boxes).into_iter().map(|spot| cells[spot as usize]).collect()
    });
    let is_walled_off = move |cell: Cell| walked.as_ref().is_some_and(|walked| !walked.contains(cell));
    let is_dead =
        move |&cell: &Cell| !alive.contains(cell) || is_frozen(cell) || is_walled_off(cell) || held.contains(&cell);
    Ok(grid.tiles_where(|tile| tile.role == Role::Box).filter(is_dead))
}

/// Where the player could walk if there were no boxes.
fn within_walls(grid: &Grid, budget: &Budget) -> Result<CellSet, Stopped> {
    let (mut walked, mut pending, mut count) = (CellSet::new(&grid.rows), VecDeque::from([grid.start]), 0);
    while let Some(cell) = pending.pop_front() {
        let sides = Cell::SIDES.into_iter().map(|side| cell.plus(side));
        pending.extend(sides.filter(|&side| !walked.contains(side) && is_open(grid, side) && walked.insert(side)));
        count += 1;
        budget.tick(count)?;
    }
    Ok(walked)
}
