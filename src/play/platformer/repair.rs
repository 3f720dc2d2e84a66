//! A platform that makes a board winnable.

use std::ops::Range;

use super::course::Course;
use super::shortfall::Failure;
use super::verdict::{Decision, QUICKEST, decide};
use crate::board::Cell;
use crate::format::{Physics, Role};
use crate::play::{Budget, Effort, Grid, Stopped};

/// How many places are tried for each length.
const MOST_PLACES: usize = 12;

/// Its row and columns. It lies in the way of the jump that fails, and the board is won with it.
pub fn platform(
    grid: &Grid,
    physics: &Physics,
    failure: &Failure,
    budget: &Budget,
) -> Result<Option<(i64, Range<i64>)>, Stopped> {
    let Some(tile) = grid.format.platform() else { return Ok(None) };
    let (from, to) = (failure.from.plus((0, 1)), failure.to.plus((0, 1)));
    let (columns, rows) = (from.x.min(to.x) - 2..=from.x.max(to.x) + 2, from.y.min(to.y)..=from.y.max(to.y));
    let mut places = Vec::from_iter(rows.flat_map(|y| columns.clone().map(move |x| Cell { x, y })));
    // Twice each length, so that the middle is a whole number.
    let middle = Cell { x: from.x + to.x, y: from.y + to.y };
    let gap = from.x.abs_diff(to.x) as i64 - 1;
    let mut lengths = vec![1, 3, gap / 2, gap - 4, gap];
    lengths.retain(|&length| length > 0);
    lengths.sort_unstable();
    lengths.dedup();
    for length in lengths {
        places.sort_by_key(|cell| Cell { x: 2 * cell.x + length - 1, y: 2 * cell.y }.distance(middle));
        let platforms = places.iter().map(|first| Vec::from_iter((0..length).map(|along| first.plus((along, 0)))));
        let is_free = |cell: &Cell| grid.role_at(*cell) == Role::Floor && *cell != grid.start;
        for cells in platforms.filter(|cells| cells.iter().all(is_free)).take(MOST_PLACES) {
            budget.spend(grid.area())?;
            let Some(Ok(course)) = grid.painted(&cells, tile).map(|grid| Course::new(&grid, physics, None)) else {
                continue;
            };
            if matches!(decide(&course, physics, QUICKEST, Effort::Editor, budget)?, Decision::Won(_)) {
                return Ok(Some((cells[0].y, cells[0].x..cells[0].x + length)));
            }
        }
    }
    Ok(None)
}
