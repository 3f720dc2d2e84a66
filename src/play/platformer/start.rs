//! Putting the body in a cell.

use crate::board::Cell;
use crate::format::{Footing, Physics, Role};
use crate::play::Grid;

/// The rows or columns that a length from `from` overlaps.
pub fn overlapped(from: i64, length: i64, tile: i64) -> std::ops::RangeInclusive<i64> {
    from.div_euclid(tile)..=(from + length - 1).div_euclid(tile)
}

/// The cell that the body's centre is in. It may be outside the board.
pub fn centre_cell(physics: &Physics, corner: [i64; 2]) -> Cell {
    let [x, y] = [0, 1].map(|axis| (corner[axis] + physics.body[axis] / 2).div_euclid(physics.tile[axis]));
    Cell { x, y }
}

/// The board's cell that is nearest to this one.
pub fn nearest_cell(grid: &Grid, cell: Cell) -> Cell {
    Cell { x: cell.x.min(grid.width as i64 - 1).max(0), y: cell.y.min(grid.height as i64 - 1).max(0) }
}

/// Every door counts as shut.
fn is_solid(grid: &Grid, physics: &Physics, cell: Cell) -> bool {
    let role = grid.role_at(cell);
    !(0..grid.width as i64).contains(&cell.x)
        || (cell.y < 0 && physics.ceiling)
        || (cell.y >= grid.height as i64 && !grid.format.falling_loses)
        || role.footing() == Footing::Solid
        || role == Role::Door
        || (role == Role::Goal && grid.format.goal_blocks)
}

fn fits(grid: &Grid, physics: &Physics, [x, y]: [i64; 2]) -> bool {
    let Physics { tile, body, .. } = physics;
    overlapped(y, body[1], tile[1])
        .all(|y| overlapped(x, body[0], tile[0]).all(|x| !is_solid(grid, physics, Cell { x, y })))
}

/// The body's top left. It stands in the middle of the cell, or else as near to that as it fits.
pub fn placed_in(grid: &Grid, physics: &Physics, cell: Cell) -> Option<[i64; 2]> {
    if !grid.contains(cell) {
        return None;
    }
    let [spare_width, spare_height] = [0, 1].map(|axis| physics.tile[axis] - physics.body[axis]);
    let (left, top) = (cell.x * physics.tile[0], cell.y * physics.tile[1]);
    let across = |y: i64| [left + spare_width.div_euclid(2), left, left + spare_width].map(|x| [x, y]);
    [top + spare_height, top].into_iter().flat_map(across).find(|&corner| fits(grid, physics, corner))
}

/// The body's top left as the game begins, or why there is no room for it.
pub fn start(grid: &Grid, physics: &Physics) -> Result<[i64; 2], String> {
    let found = match grid.start_point {
        Some(corner) => Some(corner).filter(|&corner| fits(grid, physics, corner)),
        None => placed_in(grid, physics, grid.start),
    };
    found.ok_or_else(|| {
        let [width, height] = physics.body.map(crate::format::physics::units);
        format!("The player's body, {width}×{height}, does not fit at the start, {}.", grid.start)
    })
}
