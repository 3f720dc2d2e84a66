//! Boxes that are stuck for good.

use std::collections::VecDeque;

use crate::board::{Board, Cell, CellSet};
use crate::format::Role;
use crate::play::{Budget, Stopped};

/// The boxes off a target that can never reach one.
pub fn dead_boxes<'a>(board: &'a Board, budget: &Budget) -> Result<impl Iterator<Item = Cell> + use<'a>, Stopped> {
    let is_open = |cell: Cell| !matches!(board.role_at(cell), Role::Wall | Role::Platform | Role::Void | Role::Hazard);
    // Pull a box away from every target: wherever it gets, it could have been pushed from.
    let (mut alive, mut pending, mut count) = (CellSet::new(board), VecDeque::new(), 0);
    for target in board.tiles_where(|tile| tile.role.is_target()) {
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
    let is_stuck = move |cell: Cell| !is_open(cell) || board.role_at(cell).is_box();
    let is_frozen = move |cell: Cell| {
        let fills_square =
            |&(dx, dy): &(i64, i64)| [(dx, 0), (0, dy), (dx, dy)].iter().all(|&offset| is_stuck(cell.plus(offset)));
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].iter().any(fills_square)
    };
    Ok(board.tiles_where(|tile| tile.role == Role::Box).filter(move |&cell| !alive.contains(cell) || is_frozen(cell)))
}
