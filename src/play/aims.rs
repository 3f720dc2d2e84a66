//! What wins.

use std::sync::Arc;

use crate::board::{Cell, Row, Value};
use crate::format::{Edge, Role};
use crate::play::Grid;
use crate::text::wording::count;

/// What wins: any one goal, and the required items. A board may have millions of either, so they are not listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aims {
    /// How many of the required items.
    pub needed: usize,
    pub has_goal: bool,
    /// A goal that is given in numbers.
    given_goal: Option<Cell>,
    /// Columns that are the goal from top to bottom, in order.
    goal_columns: Arc<[i64]>,
    goal_row: Option<i64>,
}

impl Aims {
    pub fn of(grid: &Grid) -> Self {
        let given_goal = grid.given_goal;
        let has_goal = given_goal.is_some() || goal_tiles(grid).next().is_some();
        let mut is_goal_column = vec![false; if grid.goal_is_column { grid.width } else { 0 }];
        goal_tiles(grid).take_while(|_| grid.goal_is_column).for_each(|goal| is_goal_column[goal.x as usize] = true);
        let mut goal_columns: Vec<i64> =
            (0..).zip(is_goal_column).filter(|&(_, is_goal)| is_goal).map(|(x, _)| x).collect();
        let mut goal_row = None;
        match grid.format.goal_edge.filter(|_| !(has_goal && grid.goal_is_column) && grid.contains(Cell::default())) {
            Some(Edge::Left) => goal_columns.push(0),
            Some(Edge::Right) => goal_columns.push(grid.width as i64 - 1),
            Some(Edge::Top) => goal_row = Some(0),
            Some(Edge::Bottom) => goal_row = Some(grid.height as i64 - 1),
            None => {}
        }
        let is_item = |value: Value| grid.tile(value).is_some_and(|tile| tile.required);
        let items_in = |row: &Row| match row.len() > grid.width {
            true => row.cells()[..grid.width].iter().filter(|&&value| is_item(value)).count(),
            false => row.counts().filter(|&(value, _)| is_item(value)).map(|(_, count)| count).sum(),
        };
        Self {
            needed: grid.need.unwrap_or_else(|| grid.rows.iter().take(grid.height).map(items_in).sum()),
            has_goal: has_goal || !goal_columns.is_empty() || goal_row.is_some(),
            goal_row,
            given_goal,
            goal_columns: goal_columns.into(),
        }
    }

    /// Getting to one cell, and nothing else.
    pub(super) fn only(cell: Cell) -> Self {
        Self { needed: 0, has_goal: true, given_goal: Some(cell), goal_columns: Arc::default(), goal_row: None }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_goal && self.needed == 0
    }

    /// How many places a win must visit.
    pub fn count(&self) -> usize {
        self.needed + usize::from(self.has_goal)
    }

    /// The goals that no tile shows.
    pub(super) fn unmarked_goals(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let rows = 0..grid.height as i64;
        let column = move |&x: &i64| rows.clone().rev().map(move |y| Cell { x, y });
        let row = self.goal_row.into_iter().flat_map(|y| (0..grid.width as i64).map(move |x| Cell { x, y }));
        let lines = self.goal_columns.iter().flat_map(column).chain(row);
        // The walls of an edge are listed last, so that a message points at one only where all of it is wall.
        let is_wall = |cell: &Cell| grid.role_at(*cell).is_solid();
        self.given_goal.into_iter().chain(lines.clone().filter(move |cell| !is_wall(cell))).chain(lines.filter(is_wall))
    }

    /// A cell may come twice.
    pub fn goals(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        goal_tiles(grid).chain(self.unmarked_goals(grid))
    }

    /// In reading order.
    pub fn items(grid: &Grid) -> impl Iterator<Item = Cell> {
        grid.tiles_where(|tile| tile.required).filter(|&cell| grid.contains(cell))
    }

    /// The items that no win can do without. Where only some are needed, no one item is.
    pub fn vital_items(grid: &Grid) -> impl Iterator<Item = Cell> {
        Self::items(grid).take_while(|_| grid.need.is_none())
    }

    /// Says so where fewer items are within reach than are needed.
    pub fn shortfall(grid: &Grid, reaches: impl Fn(Cell) -> bool) -> Option<String> {
        let need = grid.need?;
        let within = Self::items(grid).filter(|&item| reaches(item)).count();
        (within < need).then(|| format!("It needs {}, and the player can get to {within}.", count(need, "item")))
    }
}

/// The start and the goals that no tile shows, for a picture to mark.
#[derive(serde::Serialize)]
pub struct Unmarked {
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
}

impl Unmarked {
    pub fn of(grid: &Grid) -> Self {
        let is_bare = |cell: &Cell| grid.contains(*cell) && !matches!(grid.role_at(*cell), Role::Goal | Role::Start);
        let aims = Aims::of(grid);
        let goals = aims.unmarked_goals(grid).filter(|goal| is_bare(goal) && !grid.role_at(*goal).is_solid());
        Self {
            start: grid.start_point.map(|_| grid.start).or(grid.given_start).filter(is_bare),
            goals: goals.collect(),
        }
    }
}

fn goal_tiles(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.tiles_where(|tile| tile.role == Role::Goal).filter(|&cell| grid.contains(cell))
}
