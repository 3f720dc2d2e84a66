//! A place on a board.

use serde::{Deserialize, Serialize};

/// Signed, because users name cells outside the board, and a jump may pass above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i64,
    pub y: i64,
}

impl Cell {
    pub const SIDES: [(i64, i64); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

    pub fn at(x: usize, y: usize) -> Self {
        Self { x: x as i64, y: y as i64 }
    }

    pub fn plus(self, (dx, dy): (i64, i64)) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy) }
    }

    pub fn neighbours(self) -> [Cell; 4] {
        Self::SIDES.map(|side| self.plus(side))
    }

    pub fn distance(self, other: Cell) -> u64 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
