//! A board as one flat array of flags with a border of zeros, so that searches need no bounds checks of their own.

use std::ops::Range;
use std::sync::Arc;

use super::Aims;
use crate::board::{Board, Cell, MAX_CELLS};
use crate::format::{Format, Movement, Role, Tile};

/// Can be moved through. Must be 1: searches add it to a length, and gather it as the lowest bit.
pub const OPEN: u8 = 1;
pub const SOLID: u8 = 2;
pub const HAZARD: u8 = 4;
pub const GOAL: u8 = 8;
pub const ITEM: u8 = 16;
pub const LADDER: u8 = 32;
pub const ONE_WAY: u8 = 64;

#[derive(Clone, Debug)]
pub struct Terrain {
    pub flags: Vec<u8>,
    pub stride: usize,
    /// Rows above the board: the border, and under `jump` the sky.
    top: usize,
    pub height: usize,
    goal_blocks: bool,
}

/// All that a search needs to know of a tile. A value outside the legend is floor.
pub fn flags_of(format: &Format, tile: Option<&Tile>) -> u8 {
    match tile.map_or(Role::Floor, |tile| format.working_role(tile)) {
        Role::Wall | Role::Platform | Role::Spring => SOLID,
        Role::Hazard => HAZARD,
        Role::Void if format.movement != Movement::Jump => 0,
        Role::Goal if format.goal_blocks => GOAL,
        Role::Goal => OPEN | GOAL,
        Role::Ladder => OPEN | LADDER,
        Role::OneWay => OPEN | ONE_WAY,
        _ if tile.is_some_and(|tile| tile.required) => OPEN | ITEM,
        Role::Floor | Role::Void | Role::Start | Role::Item | Role::Enemy | Role::Landing => OPEN,
        Role::Box | Role::Target | Role::BoxOnTarget | Role::StartOnTarget => OPEN,
        // Whether these can be entered, and what happens then, is for `World::step` to say.
        Role::Unmodelled | Role::Key | Role::Door | Role::Teleporter | Role::Arrow | Role::Ice | Role::Conveyor => OPEN,
        Role::Switch | Role::Plate | Role::Gate | Role::Pit | Role::Crumbling => OPEN,
    }
}

pub fn spring_height(format: &Format, tile: &Tile) -> Option<u8> {
    (format.working_role(tile) == Role::Spring).then(|| tile.height.unwrap_or(2 * format.jump.height))
}

impl Terrain {
    /// `None` where a few long rows among many short ones make a rectangle past the size limit.
    pub fn new(board: &Board, aims: &Aims) -> Option<Self> {
        let format = &*board.format;
        let is_jump = format.movement == Movement::Jump;
        let highest =
            format.tiles.iter().filter_map(|tile| spring_height(format, tile)).fold(format.jump.height, u8::max);
        let top = 1 + if is_jump { usize::from(highest) + 1 } else { 0 };
        let (stride, height) = (board.width + 2, board.height.min(board.rows.len()));
        if board.width.saturating_mul(height + top - 1) > 2 * MAX_CELLS {
            return None;
        }
        let mut terrain =
            Self { flags: vec![0; stride * (top + height + 1)], stride, top, height, goal_blocks: format.goal_blocks };
        terrain.flags.chunks_exact_mut(stride).take(top).skip(1).for_each(|sky| sky[1..stride - 1].fill(OPEN));
        terrain.lay(board, aims, 0..height);
        Some(terrain)
    }

    /// This terrain, which is `old`'s, with only the rows that differ laid anew, and the indices that they span.
    ///
    /// `None` if the shape has changed.
    pub fn patched(
        &self,
        (old, old_aims): (&Board, &Aims),
        (board, aims): (&Board, &Aims),
    ) -> Option<(Self, Range<usize>)> {
        let shape = |board: &Board| (board.width, board.height.min(board.rows.len()));
        if !Arc::ptr_eq(&old.format, &board.format)
            || shape(old) != shape(board)
            || !old_aims.unmarked_goals(old).eq(aims.unmarked_goals(board))
        {
            return None;
        }
        let mut terrain = self.clone();
        let rows = Vec::from_iter((0..self.height).filter(|&y| !old.rows[y].is_same(&board.rows[y])));
        terrain.lay(board, aims, rows.iter().copied());
        let start = |y: usize| (self.top + y) * self.stride;
        Some((terrain, rows.first().zip(rows.last()).map_or(0..0, |(&first, &last)| start(first)..start(last + 1))))
    }

    /// Writes these rows, and then the goals that no tile shows.
    fn lay(&mut self, board: &Board, aims: &Aims, rows: impl Iterator<Item = usize>) {
        let format = &*board.format;
        let table = Vec::from_iter(format.tiles.iter().map(Some).chain([None]).map(|tile| flags_of(format, tile)));
        for y in rows {
            let line = &mut self.flags[(self.top + y) * self.stride + 1..][..board.width];
            let (written, missing) = line.split_at_mut(board.rows[y].len().min(board.width));
            board.rows[y].translate(written, |value| table[value.index().min(table.len() - 1)]);
            missing.fill(if format.movement == Movement::Jump { OPEN } else { 0 });
        }
        for goal in aims.unmarked_goals(board) {
            if let Some(at) = self.index(goal).filter(|&at| self.is(at, OPEN)) {
                self.flags[at] = (self.flags[at] | GOAL) & if format.goal_blocks { !OPEN } else { !0 };
            }
        }
    }

    /// `None` outside the board.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = (0..self.stride as i64 - 2).contains(&cell.x) && (0..self.height as i64).contains(&cell.y);
        is_inside.then(|| (cell.y as usize + self.top) * self.stride + cell.x as usize + 1)
    }

    pub fn cell(&self, at: usize) -> Cell {
        Cell { x: (at % self.stride) as i64 - 1, y: (at / self.stride) as i64 - self.top as i64 }
    }

    pub fn is(&self, at: usize, flags: u8) -> bool {
        self.flags[at] & flags != 0
    }

    /// The index of a cell that the player can be in.
    pub fn standing_room(&self, cell: Cell) -> Option<usize> {
        self.index(cell).filter(|&at| self.is(at, OPEN | GOAL))
    }

    /// The goals that can be entered, but not walked over.
    pub fn blocking_goals(&self) -> impl Iterator<Item = usize> {
        (0..if self.goal_blocks { self.flags.len() } else { 0 }).filter(|&at| self.flags[at] & (GOAL | OPEN) == GOAL)
    }

    pub fn is_bottom_row(&self, at: usize) -> bool {
        at >= (self.top + self.height - 1) * self.stride
    }

    /// Up, down, left, right.
    pub fn sides(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at + self.stride, at - 1, at + 1]
    }

    /// The diagonal neighbours that cut no corner.
    pub fn diagonals(&self, at: usize) -> impl Iterator<Item = usize> {
        let [up, down, left, right] = self.sides(at);
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        corners.into_iter().filter(|&(a, b)| self.flags[a] & self.flags[b] & OPEN != 0).map(move |(a, b)| a + b - at)
    }
}
