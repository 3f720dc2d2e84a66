//! The walls that a maze should have between its cells after an edit. They go where their rooms go.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::turn::Turn;
use super::{Plan, Refusal, Region, not_a_location, refuse};
use crate::board::{Cell, Wall, Walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WallState {
    On,
    Off,
    Toggle,
}

/// The picture of [`Wall::slot`], row by row.
#[derive(Clone)]
pub struct PlannedWalls(Vec<Vec<bool>>);

impl PlannedWalls {
    pub fn of(walls: &Walls) -> Self {
        let row = |y: usize| (0..=2 * walls.lattice.columns as usize).map(|x| walls.is_in_slot((x, y))).collect();
        Self((0..walls.line_count()).map(row).collect())
    }

    /// As in [`Walls::along`].
    pub fn along(&self, line: usize) -> Vec<bool> {
        self.0[line].iter().skip(1 - line % 2).step_by(2).copied().collect()
    }

    pub fn are(&self, walls: &Walls) -> bool {
        self.0.len() == walls.line_count() && (0..self.0.len()).all(|line| self.along(line) == walls.along(line))
    }

    /// Adds open rows before row `y`. The outer wall goes round them.
    pub fn insert_rows(&mut self, y: usize, count: usize) {
        let (length, is_last) = (self.0[0].len(), 2 * y + 1 == self.0.len());
        let (rooms, posts) = (Vec::from_iter((0..length).map(|x| x == 0 || x + 1 == length)), vec![false; length]);
        let (at, pair) = if is_last { (2 * y, [posts, rooms]) } else { (2 * y + 1, [rooms, posts]) };
        self.0.splice(at..at, pair.into_iter().cycle().take(2 * count));
    }

    /// Removes rows from row `y` on. The outer wall stays.
    pub fn delete_rows(&mut self, y: usize, count: usize) {
        let first = 2 * y + usize::from(2 * (y + count) + 1 < self.0.len());
        self.0.drain(first..first + 2 * count);
    }

    pub fn resize(&mut self, width: usize, height: usize) {
        let set_height = |walls: &mut Self, height: usize| match walls.0.len() / 2 {
            old if old < height => walls.insert_rows(old, height - old),
            old => walls.delete_rows(height, old - height),
        };
        set_height(self, height);
        self.sideways(|walls| set_height(walls, width));
    }

    /// Makes a change of rows to the columns.
    pub fn sideways(&mut self, change: impl FnOnce(&mut Self)) {
        self.turn(Turn::Transpose);
        change(self);
        self.turn(Turn::Transpose);
    }

    pub fn turn(&mut self, turn: Turn) {
        let size = (self.0[0].len(), self.0.len());
        let (width, height) = if turn.swaps_sides() { (size.1, size.0) } else { size };
        let mut turned = vec![vec![false; width]; height];
        for (x, y) in (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y))).filter(|&(x, y)| self.0[y][x]) {
            let (x, y) = turn.of((x as i64, y as i64), (size.0 as i64, size.1 as i64));
            turned[y as usize][x as usize] = true;
        }
        self.0 = turned;
    }

    /// The walls in and around a rectangle of rooms.
    pub fn around(&self, Region { x, y, width, height }: Region) -> Self {
        let slots = |first: i64, length: i64| 2 * first as usize..=2 * (first + length) as usize;
        Self(self.0[slots(y, height)].iter().map(|row| row[slots(x, width)].to_vec()).collect())
    }

    /// Writes such walls around the rooms from `corner`. The outer wall stays as it is.
    pub fn stamp(&mut self, corner: Cell, patch: &Self) {
        let (inner_x, inner_y) = (1..self.0[0].len() - 1, 1..self.0.len() - 1);
        for (y, row) in (2 * corner.y as usize..).zip(&patch.0).filter(|(y, _)| inner_y.contains(y)) {
            for (x, &is_wall) in (2 * corner.x as usize..).zip(row).filter(|(x, _)| inner_x.contains(x)) {
                self.0[y][x] = is_wall;
            }
        }
    }

    /// Takes down the walls between the rooms of a rectangle.
    pub fn clear(&mut self, Region { x, y, width, height }: Region) {
        let between = |first: i64, length: i64| 2 * first as usize + 1..2 * (first + length) as usize;
        self.0[between(y, height)].iter_mut().for_each(|row| row[between(x, width)].fill(false));
    }
}

impl Plan<'_> {
    /// Does nothing on a board that has no walls between its cells.
    pub(super) fn change_walls(&mut self, change: impl FnOnce(&mut PlannedWalls)) {
        if let Some(walls) = &mut self.walls {
            change(walls);
        }
    }

    /// Puts the board's own walls around a rectangle, perhaps turned, around the rooms from `corner`.
    pub(super) fn copy_walls(&mut self, region: Region, turn: Option<Turn>, corner: Cell) {
        if let (Some(own), Some(walls)) = (&self.board.walls, &mut self.walls) {
            let mut patch = PlannedWalls::of(own).around(region);
            turn.into_iter().for_each(|turn| patch.turn(turn));
            walls.stamp(corner, &patch);
        }
    }

    /// With `Toggle`, all become what the first is not.
    pub(super) fn set_walls(&mut self, walls: &[Wall], state: WallState) -> Result<(), Refusal> {
        let Some(PlannedWalls(slots)) = &mut self.walls else {
            return refuse("This board has no walls between its cells. Paint a wall tile instead.");
        };
        if let Some(outside) = walls.iter().find(|wall| !self.board.contains(wall.room)) {
            return Err(not_a_location(self.board, outside.room));
        }
        let is_first_down = walls.first().map(|wall| wall.slot()).is_some_and(|(x, y)| !slots[y][x]);
        for (x, y) in walls.iter().map(|wall| wall.slot()) {
            slots[y][x] = state == WallState::On || (state == WallState::Toggle && is_first_down);
        }
        Ok(())
    }
}
