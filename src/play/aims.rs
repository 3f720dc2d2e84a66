//! Where the player starts, and what wins.

use std::sync::Arc;

use super::jump::physics::default_start;
use crate::board::{Board, Cell, Row, Value};
use crate::format::{Movement, Role};

/// The header's start, else the first start tile, else the default for the movement.
pub fn start(board: &Board) -> Cell {
    board.given_start().or_else(|| board.tiles_where(|tile| tile.role.is_start()).next()).unwrap_or_else(|| match board
        .format
        .movement
    {
        Movement::Jump => default_start(board),
        _ if board.format.has_aim() => Cell::default(),
        _ => board.cells_where(|value| board.role(value) == Role::Floor).next().unwrap_or_default(),
    })
}

/// What wins: any one goal, and all required items. A board may have millions of either, so they are not listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aims {
    pub item_count: usize,
    pub has_goal: bool,
    /// A goal that is given in numbers.
    given_goal: Option<Cell>,
    /// Columns that are the goal from top to bottom, in order.
    goal_columns: Arc<[i64]>,
}

impl Aims {
    pub fn of(board: &Board) -> Self {
        let private = &board.format.private;
        let given_goal = board.given_goal();
        let has_goal = given_goal.is_some() || goal_tiles(board).next().is_some();
        let mut is_goal_column = vec![false; if private.goal_is_column { board.width } else { 0 }];
        goal_tiles(board)
            .take_while(|_| private.goal_is_column)
            .for_each(|goal| is_goal_column[goal.x as usize] = true);
        let mut goal_columns: Vec<i64> =
            (0..).zip(is_goal_column).filter(|&(_, is_goal)| is_goal).map(|(x, _)| x).collect();
        if !has_goal && private.goal_is_last_column && board.width > 0 {
            goal_columns.push(board.width as i64 - 1);
        }
        let is_item = |value: Value| board.tile(value).is_some_and(|tile| tile.required);
        let items_in = |row: &Row| match row.len() > board.width {
            true => row.cells()[..board.width].iter().filter(|&&value| is_item(value)).count(),
            false => row.counts().filter(|&(value, _)| is_item(value)).map(|(_, count)| count).sum(),
        };
        Self {
            item_count: board.rows.iter().take(board.height).map(items_in).sum(),
            has_goal: has_goal || !goal_columns.is_empty(),
            given_goal,
            goal_columns: goal_columns.into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_goal && self.item_count == 0
    }

    /// The goals that no tile shows.
    pub(super) fn unmarked_goals(&self, board: &Board) -> impl Iterator<Item = Cell> {
        let rows = 0..board.height.min(board.rows.len()) as i64;
        let column = move |&x: &i64| rows.clone().rev().map(move |y| Cell { x, y });
        self.given_goal.into_iter().chain(self.goal_columns.iter().flat_map(column))
    }

    /// A cell may come twice.
    pub fn goals(&self, board: &Board) -> impl Iterator<Item = Cell> {
        goal_tiles(board).chain(self.unmarked_goals(board))
    }

    /// In reading order.
    pub fn items(board: &Board) -> impl Iterator<Item = Cell> {
        board.tiles_where(|tile| tile.required).filter(|&cell| board.contains(cell))
    }
}

fn goal_tiles(board: &Board) -> impl Iterator<Item = Cell> {
    board.tiles_where(|tile| tile.role == Role::Goal).filter(|&cell| board.contains(cell))
}
