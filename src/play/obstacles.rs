//! Saying what stands between the player and a cell that cannot be reached.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::board::{Cell, CellSet, Row};
use crate::format::{Footing, Role};
use crate::play::Grid;
use crate::text::wording::{capitalised, clipped};

/// On a larger board, nothing is explained: that takes a look at every cell.
const MOST_CELLS: usize = 1 << 18;

pub struct Explanation {
    pub sentence: String,
    /// The cells that it names.
    pub related: Vec<(Cell, String)>,
}

/// Whether a tile of this role may keep the player out, though it is no wall.
pub fn may_bar(role: Role) -> bool {
    matches!(role, Role::Door | Role::Gate | Role::Arrow | Role::Conveyor | Role::Pit | Role::Box | Role::BoxOnTarget)
}

fn name(grid: &Grid, cell: Cell) -> String {
    format!("the {}", grid.tile_at(cell).map_or("cell".into(), |tile| clipped(&tile.name)))
}

fn linked(grid: &Grid, cell: Cell) -> Vec<Cell> {
    grid.tile_at(cell).map_or(Vec::new(), |tile| Row::linked(&grid.rows, &grid.format, cell, tile))
}

/// Going out from `target` over what is no wall: the obstacle beside where the player gets to. `Err` if walls alone are in the way.
fn obstacle_before(grid: &Grid, entered: &CellSet, target: Cell) -> Result<Option<Cell>, ()> {
    let is_open = |cell: Cell| grid.role_at(cell).footing() == Footing::Open;
    // Each cell, with the last obstacle on the way to it.
    let (mut last, mut queue) = (FxHashMap::from_iter([(target, None)]), VecDeque::from([target]));
    while let Some(cell) = queue.pop_front() {
        let obstacle = Some(cell).filter(|&cell| may_bar(grid.role_at(cell))).or(last[&cell]);
        if entered.contains(cell) && cell != target {
            return Ok(last[&cell].or(obstacle));
        }
        let sources = if matches!(grid.role_at(cell), Role::Landing | Role::Teleporter) {
            linked(grid, cell)
        } else {
            Vec::new()
        };
        for next in grid.neighbours(cell).chain(sources).filter(|&next| is_open(next)) {
            last.entry(next).or_insert_with(|| {
                queue.push_back(next);
                obstacle
            });
        }
    }
    Err(())
}

pub fn explain(grid: &Grid, entered: &CellSet, target: Cell) -> Option<Explanation> {
    let Some(obstacle) = obstacle_before(grid, entered, Some(target).filter(|_| grid.area() <= MOST_CELLS)?).ok()?
    else {
        let passes = entered.contains(target).then(|| "The player slides over it, and no move ends there.".into());
        return passes.map(|sentence| Explanation { sentence, related: Vec::new() });
    };
    let (it, openers) = (name(grid, obstacle), linked(grid, obstacle));
    let note = |cell: Cell| (cell, capitalised(&format!("{} is here, at {cell}.", name(grid, cell))));
    let mut related = Vec::from_iter([obstacle].into_iter().chain(openers.iter().copied().take(8)).map(note));
    let is_any_reached = openers.iter().any(|&opener| entered.contains(opener));
    let why = match (grid.role_at(obstacle), openers.first()) {
        (Role::Door, None) => ", and there is no key for it".into(),
        (Role::Gate, None) => ", and nothing opens it".into(),
        (Role::Door | Role::Gate, Some(&opener)) if !is_any_reached => match obstacle_before(grid, entered, opener) {
            Ok(Some(other)) => {
                related.extend((other != obstacle).then(|| note(other)));
                format!(", and {} is behind {}", name(grid, opener), name(grid, other))
            }
            Ok(None) => format!(", and {} cannot be reached", name(grid, opener)),
            Err(()) => format!(", and {} is walled in", name(grid, opener)),
        },
        (Role::Door, Some(&key)) => format!(", and {} cannot be brought to it", name(grid, key)),
        (Role::Gate, Some(&opener)) => format!(", and {} cannot keep it open for the player", name(grid, opener)),
        (Role::Arrow | Role::Conveyor, _) => ", and points the wrong way".into(),
        (Role::Pit, _) => ", and no box can fill it".into(),
        _ => ", and cannot be pushed aside".into(),
    };
    Some(Explanation { sentence: capitalised(&format!("{it} at {obstacle} is in the way{why}.")), related })
}
