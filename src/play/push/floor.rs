//! From a board to the solver's puzzle: the floor that walls leave to the player, numbered.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::puzzle::{Position, Puzzle, Spot, WALL};
use crate::board::Cell;
use crate::format::{Footing, Role};
use crate::play::Grid;
use crate::play::Move;

/// Past these, the tables that a search needs would take longer to make than anyone waits.
const MOST_SPOTS: usize = 2048;
const MOST_BOXES: usize = 250;
/// In the order of the puzzle's ways.
pub const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

pub struct Floor {
    /// By spot.
    pub cells: Vec<Cell>,
    pub puzzle: Puzzle,
}

pub fn is_open(grid: &Grid, cell: Cell) -> bool {
    grid.role_at(cell).footing() == Footing::Open
}

impl Floor {
    /// `None` where it is too large.
    pub fn of(grid: &Grid) -> Option<Self> {
        let mut cells = IndexSet::<Cell, FxBuildHasher>::from_iter([Cell { x: -1, y: -1 }, grid.start]);
        let mut sides = vec![[WALL; 4]];
        while let Some(&cell) = cells.get_index(sides.len()) {
            let spot = |side: Cell| if is_open(grid, side) { cells.insert_full(side).0 as Spot } else { WALL };
            sides.push(MOVES.map(|step| cell.plus(step.offset())).map(spot));
            if cells.len() > MOST_SPOTS {
                return None;
            }
        }
        let spots = |has: fn(Role) -> bool| {
            Vec::from_iter((1..cells.len()).filter(|&at| has(grid.role_at(cells[at]))).map(|at| at as Spot))
        };
        let (boxes, targets) = (spots(Role::is_box), spots(Role::is_target));
        (boxes.len().max(targets.len()) <= MOST_BOXES).then(|| Self {
            puzzle: Puzzle::new(sides, targets, Position { boxes: boxes.into(), player: 1 }),
            cells: cells.into_iter().collect(),
        })
    }
}
