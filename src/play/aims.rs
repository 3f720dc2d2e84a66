//! What wins.

use std::sync::Arc;

use crate::board::{Cell, Row, Value};
use crate::format::Role;
use crate::play::Grid;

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
    pub fn of(grid: &Grid) -> Self {
        let given_goal = grid.given_goal;
        let has_goal = given_goal.is_some() || goal_tiles(grid).next().is_some();
        let mut is_goal_column = vec![false; if grid.goal_is_column { grid.width } else { 0 }];
        goal_tiles(grid).take_while(|_| grid.goal_is_column).for_each(|goal| is_goal_column[goal.x as usize] = true);
        let mut goal_columns: Vec<i64> =
            (0..).zip(is_goal_column).filter(|&(_, is_goal)| is_goal).map(|(x, _)| x).collect();
        if !has_goal && grid.goal_is_last_column && grid.width > 0 {
            goal_columns.push(grid.width as i64 - 1);
        }
        let is_item = |value: Value| grid.tile(value).is_some_and(|tile| tile.required);
        let items_in = |row: &Row| match row.len() > grid.width {
            true => row.cells()[..grid.width].iter().filter(|&&value| is_item(value)).count(),
            false => row.counts().filter(|&(value, _)| is_item(value)).map(|(_, count)| count).sum(),
        };
        Self {
            item_count: grid.rows.iter().take(grid.height).map(items_in).sum(),
            has_goal: has_goal || !goal_columns.is_empty(),
            given_goal,
            goal_columns: goal_columns.into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_goal && self.item_count == 0
    }

    /// How many places a win must visit.
    pub fn count(&self) -> usize {
        self.item_count + usize::from(self.has_goal)
    }

    /// The goals that no tile shows.
    pub(super) fn unmarked_goals(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let rows = 0..grid.height as i64;
        let column = move |&x: &i64| rows.clone().rev().map(move |y| Cell { x, y });
        self.given_goal.into_iter().chain(self.goal_columns.iter().flat_map(column))
    }

    /// A cell may come twice.
    pub fn goals(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        goal_tiles(grid).chain(self.unmarked_goals(grid))
    }

    /// In reading order.
    pub fn items(grid: &Grid) -> impl Iterator<Item = Cell> {
        grid.tiles_where(|tile| tile.required).filter(|&cell| grid.contains(cell))
    }
}

fn goal_tiles(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.tiles_where(|tile| tile.role == Role::Goal).filter(|&cell| grid.contains(cell))
}
