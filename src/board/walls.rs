//! The walls between a board's cells.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Cell;
use super::lattice::{Fence, Lattice};
use super::scan::Scan;
use crate::format::Direction;

/// One side of one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wall {
    #[serde(flatten)]
    pub room: Cell,
    pub side: Direction,
}

impl Wall {
    /// Its place in a picture where the room (x, y) is at (2x + 1, 2y + 1), with its walls around it.
    pub fn slot(self) -> (usize, usize) {
        let (dx, dy) = self.side.offset();
        ((2 * self.room.x + 1 + dx) as usize, (2 * self.room.y + 1 + dy) as usize)
    }
}

#[derive(Debug)]
pub struct Walls {
    pub lattice: Lattice,
    /// From the top: a line of posts and a line of rooms in turn, and posts again at the end.
    pub(super) lines: Vec<Arc<Scan>>,
}

impl Walls {
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// As in [`Fence::walls`].
    pub fn along(&self, line: usize) -> &[bool] {
        self.lines[line].fence.as_deref().map_or(&[], |fence: &Fence| &fence.walls)
    }

    /// Whether the picture of [`Wall::slot`] has a wall here. A room or a post is none.
    pub fn is_in_slot(&self, (x, y): (usize, usize)) -> bool {
        x % 2 != y % 2 && y < self.lines.len() && self.along(y).get(x / 2) == Some(&true)
    }

    pub fn has(&self, room: Cell, side: Direction) -> bool {
        self.is_in_slot(Wall { room, side }.slot())
    }

    /// Whether a line is the very one of an earlier reading.
    pub fn is_line_of(&self, earlier: &Walls, line: usize) -> bool {
        Arc::ptr_eq(&self.lines[line], &earlier.lines[line])
    }

    /// The maze as text, with this in each room.
    pub fn drawn<T: AsRef<str>>(&self, room: impl Fn(Cell) -> T) -> impl Iterator<Item = String> {
        (0..self.lines.len()).map(move |line| {
            let is_wall = |x: usize| self.along(line).get(x) == Some(&true);
            if line % 2 == 0 {
                self.lattice.line_of_posts(is_wall)
            } else {
                self.lattice.line_of_rooms(is_wall, |x| room(Cell::at(x, line / 2)))
            }
        })
    }
}

impl PartialEq for Walls {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |line: usize| self.is_line_of(other, line) || self.along(line) == other.along(line);
        self.lines.len() == other.lines.len() && (0..self.lines.len()).all(is_alike)
    }
}
