//! A board as one flat array of flags with a border of zeros, so that searches need no bounds checks of their own.

use super::Aims;
use super::detours::{Detours, WALL};
use crate::board::{Cell, MAX_CELLS, Row};
use crate::format::{Footing, Format, Movement, Role, Tile};
use crate::play::Grid;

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
    detours: Detours,
}

/// All that a search needs to know of a tile. A value outside the legend is floor.
pub fn flags_of(format: &Format, tile: Option<&Tile>) -> u8 {
    let role = tile.map_or(Role::Floor, |tile| tile.role);
    match (role.footing(), role) {
        (Footing::Solid, _) => SOLID,
        (Footing::Deadly, _) => HAZARD,
        (Footing::Outside, _) if format.movement != Movement::Jump => 0,
        (_, Role::Goal) if format.goal_blocks => GOAL,
        (_, Role::Goal) => OPEN | GOAL,
        (_, Role::Ladder) => OPEN | LADDER,
        (_, Role::OneWay) => OPEN | ONE_WAY,
        _ if tile.is_some_and(|tile| tile.required) => OPEN | ITEM,
        _ => OPEN,
    }
}

pub fn spring_height(format: &Format, tile: &Tile) -> Option<u8> {
    (tile.role == Role::Spring).then(|| tile.height.unwrap_or(2 * format.jump.height))
}

/// The flags of each tile of a legend, and then those of any other value.
pub struct FlagTable {
    flags: Vec<u8>,
    past_short_row: u8,
}

impl FlagTable {
    pub fn of(format: &Format) -> Self {
        let flags = format.tiles.iter().map(Some).chain([None]).map(|tile| flags_of(format, tile)).collect();
        Self { flags, past_short_row: if format.movement == Movement::Jump { OPEN } else { 0 } }
    }

    /// `line` is as long as the board is wide.
    pub fn lay(&self, row: &Row, line: &mut [u8]) {
        let (written, missing) = line.split_at_mut(row.len().min(line.len()));
        row.translate(written, |value| self.flags[value.index().min(self.flags.len() - 1)]);
        missing.fill(self.past_short_row);
    }
}

/// How a terrain's cells are numbered.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub stride: usize,
    top: usize,
    pub height: usize,
}

impl Frame {
    /// `None` outside the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let is_inside = (0..self.stride as i64 - 2).contains(&cell.x) && (0..self.height as i64).contains(&cell.y);
        is_inside.then(|| (cell.y as usize + self.top) * self.stride + cell.x as usize + 1)
    }
}

impl Terrain {
    /// `None` where a few long rows among many short ones make a rectangle past the size limit.
    pub fn new(grid: &Grid, aims: &Aims) -> Option<Self> {
        let format = &*grid.format;
        let is_jump = format.movement == Movement::Jump;
        let highest =
            format.tiles.iter().filter_map(|tile| spring_height(format, tile)).fold(format.jump.height, u8::max);
        let top = 1 + if is_jump { usize::from(highest) + 1 } else { 0 };
        let (stride, height) = (grid.width + 2, grid.height);
        if grid.width.saturating_mul(height + top - 1) > 2 * MAX_CELLS {
            return None;
        }
        let mut terrain = Self {
            flags: vec![0; stride * (top + height + 1)],
            stride,
            top,
            height,
            goal_blocks: format.goal_blocks,
            detours: Detours::default(),
        };
        terrain.flags.chunks_exact_mut(stride).take(top).skip(1).for_each(|sky| sky[1..stride - 1].fill(OPEN));
        terrain.lay(grid, aims);
        terrain.detours = Detours::of(grid, terrain.frame(), terrain.flags.len());
        if grid.walls.is_some() {
            terrain.flags[WALL] = SOLID;
        }
        Some(terrain)
    }

    /// Writes the rows, and then the goals that no tile shows.
    fn lay(&mut self, grid: &Grid, aims: &Aims) {
        let (frame, table) = (self.frame(), FlagTable::of(&grid.format));
        for (y, line) in self.flags.chunks_exact_mut(frame.stride).skip(frame.top).take(frame.height).enumerate() {
            table.lay(&grid.rows[y], &mut line[1..=grid.width]);
        }
        for goal in aims.unmarked_goals(grid) {
            if let Some(at) = self.index(goal).filter(|&at| self.is(at, OPEN)) {
                self.flags[at] = (self.flags[at] | GOAL) & if grid.format.goal_blocks { !OPEN } else { !0 };
            }
        }
    }

    pub fn frame(&self) -> Frame {
        Frame { stride: self.stride, top: self.top, height: self.height }
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.frame().index(cell)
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

    /// Where one step leads.
    #[inline]
    pub fn beside(&self, at: usize, way: (i64, i64)) -> usize {
        if self.detours.start_at(at) {
            return self.detours.step(self.frame(), at, way);
        }
        (at as i64 + way.0 + way.1 * self.stride as i64) as usize
    }

    /// Where a step up, down, left and right leads.
    #[inline]
    pub fn sides(&self, at: usize) -> [usize; 4] {
        if self.detours.start_at(at) { Cell::SIDES.map(|way| self.beside(at, way)) } else { self.touching(at) }
    }

    /// The cells that are drawn on those sides.
    #[inline]
    pub fn touching(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at + self.stride, at - 1, at + 1]
    }

    /// The diagonal neighbours that cut no corner.
    pub fn diagonals(&self, at: usize) -> impl Iterator<Item = usize> {
        let [up, down, left, right] = self.sides(at);
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        corners.into_iter().filter(|&(a, b)| self.flags[a] & self.flags[b] & OPEN != 0).map(move |(a, b)| a + b - at)
    }
}
