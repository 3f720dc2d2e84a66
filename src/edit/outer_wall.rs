//! The wall around a board: continuing it through a new row or column, and giving a new board the same.

use crate::board::{Board, Cell, Value};
use crate::format::Border;

/// The rows of a board, or else its columns.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub board: &'a Board,
    pub are_rows: bool,
}

impl Lines<'_> {
    /// How many there are, and how long they are.
    fn size(self) -> (usize, usize) {
        let (width, height) = (self.board.width, self.board.rows.len());
        if self.are_rows { (height, width) } else { (width, height) }
    }

    fn wall_at(self, line: usize, along: usize) -> Option<Value> {
        let cell = if self.are_rows { Cell::at(along, line) } else { Cell::at(line, along) };
        self.board.get(cell).filter(|&value| self.board.role(value).is_solid())
    }

    fn is_wall(self, line: usize) -> bool {
        (0..self.size().1).all(|along| self.wall_at(line, along).is_some())
    }

    /// The place for a new line that is asked for before line `at`. Outside the wall, it goes just inside.
    pub fn inside_wall(self, at: usize) -> usize {
        match self.size().0 {
            count if count > 1 && at == 0 && self.is_wall(0) => 1,
            count if count > 1 && at == count && self.is_wall(count - 1) => count - 1,
            _ => at,
        }
    }

    /// Where along a new line before line `at` the outer wall crosses it, and with what tile.
    pub fn walls_to_continue(self, at: usize) -> Vec<(usize, Value)> {
        let (count, length) = self.size();
        let (before, after) = (at.saturating_sub(1), at.min(count.saturating_sub(1)));
        let crossing = |along: usize| Some((along, self.wall_at(before, along).and(self.wall_at(after, along))?));
        // An enclosed board has its wall wherever its margin ends.
        let ends = if self.board.format.border == Border::Enclosed {
            [(0..length).find_map(crossing), (0..length).rev().find_map(crossing)]
        } else {
            [crossing(0), crossing(length.saturating_sub(1))]
        };
        ends.into_iter().flatten().collect()
    }
}

/// The tile along each side of a board, where it has one.
#[derive(Clone, Copy, Default)]
pub struct Sides<'a> {
    pub top: Option<&'a str>,
    pub bottom: Option<&'a str>,
    pub left: Option<&'a str>,
    pub right: Option<&'a str>,
}

impl<'a> Sides<'a> {
    /// Those that are all wall.
    pub fn of(board: &'a Board) -> Self {
        let wall = |cells: Option<Vec<Value>>| {
            let cells = cells.filter(|cells| cells.iter().all(|&value| board.role(value).is_solid()))?;
            Some(board.text_of(*cells.get(cells.len() / 2)?))
        };
        Self {
            top: wall(board.rows.first().map(|row| row.to_vec())),
            bottom: wall(board.rows.last().map(|row| row.to_vec())),
            left: wall(board.rows.iter().map(|row| row.get(0)).collect()),
            right: wall(board.rows.iter().map(|row| row.get(row.solid_len().checked_sub(1)?)).collect()),
        }
    }

    pub fn at(self, (x, y): (usize, usize), (width, height): (usize, usize)) -> Option<&'a str> {
        let sides =
            [(y + 1 == height, self.bottom), (y == 0, self.top), (x == 0, self.left), (x + 1 == width, self.right)];
        sides.into_iter().find_map(|(is_on_it, wall)| wall.filter(|_| is_on_it))
    }
}
