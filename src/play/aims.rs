//! Where the player starts, and what wins.

use super::jump;
use crate::board::{Board, Cell};
use crate::format::{Movement, Role};

/// The header's start, else the first start tile, else the default for the movement.
pub fn start(board: &Board) -> Cell {
    let given = board.header.start.as_ref().map(|(cell, _)| *cell);
    given.or_else(|| board.tiles_where(|tile| tile.role.is_start()).next()).unwrap_or_else(|| {
        match board.format.movement {
            Movement::Jump => jump::default_start(board),
            _ if board.format.has_aim() => Cell::default(),
            _ => board.cells_where(|value| board.role(value) == Role::Floor).next().unwrap_or_default(),
        }
    })
}

#[derive(Clone, Debug, Default)]
pub struct Aims {
    /// Any one of these will do.
    pub goals: Vec<Cell>,
    /// All of these are needed.
    pub items: Vec<Cell>,
}

impl Aims {
    pub fn of(board: &Board) -> Self {
        let mut goals: Vec<Cell> = board.header.goal.iter().map(|(cell, _)| *cell).collect();
        goals.extend(board.tiles_where(|tile| tile.role == Role::Goal).filter(|&cell| board.contains(cell)));
        if goals.is_empty() && board.format.private.goal_is_last_column && board.width > 0 {
            goals.extend((0..board.height.min(board.rows.len())).rev().map(|y| Cell::at(board.width - 1, y)));
        }
        Self { goals, items: board.tiles_where(|tile| tile.required).filter(|&cell| board.contains(cell)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.goals.is_empty() && self.items.is_empty()
    }
}
