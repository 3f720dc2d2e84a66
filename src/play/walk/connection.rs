//! The cells that a walker can get to, as regions of a picture with one bit for each open cell.
//! Walls between the cells take rows and columns of their own in it, as in [`crate::board::Wall::slot`].

use std::ops::Range;
use std::sync::Arc;

use super::regions::{Connected, Regions};
use crate::board::{Cell, Walls};
use crate::play::bits::{Bits, Words};
use crate::play::terrain::{FlagTable, Frame, Terrain};
use crate::play::{Budget, Grid, Stopped};

#[derive(Debug)]
pub struct Connection {
    connected: Connected,
    picture: Picture,
}

#[derive(Clone, Copy, Debug)]
struct Picture {
    frame: Frame,
    is_walled: bool,
}

impl Picture {
    fn stride(self) -> usize {
        if self.is_walled { 2 * (self.frame.stride - 2) + 1 } else { self.frame.stride }
    }

    /// The bit of a terrain index on the board.
    fn bit(self, at: usize) -> usize {
        let (x, y) = (at % self.frame.stride, at / self.frame.stride);
        if self.is_walled { (2 * y - 1) * self.stride() + 2 * x - 1 } else { at }
    }

    fn bit_of(self, cell: Cell) -> Option<usize> {
        self.frame.index(cell).map(|at| self.bit(at))
    }

    /// Draws these rows, and in a walled maze the walls above each.
    fn draw(
        self,
        open: &mut Bits,
        grid: &Grid,
        rows: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (table, mut cells) = (FlagTable::of(&grid.format), vec![0; grid.width]);
        for y in rows {
            budget.spend(grid.width)?;
            table.lay(&grid.rows[y], &mut cells);
            match &grid.walls {
                Some(walls) => self.draw_rooms(open, walls, y, &cells),
                None => self.bit_of(Cell::at(0, y)).into_iter().for_each(|first| open.write(first, &cells)),
            }
        }
        Ok(())
    }

    /// The outer wall is drawn shut, since an opening in it leads to no room.
    fn draw_rooms(self, open: &mut Bits, walls: &Walls, y: usize, cells: &[u8]) {
        let stride = self.stride();
        let mut lines = vec![0; 2 * stride];
        for (x, &flags) in cells.iter().enumerate() {
            lines[2 * x + 1] = u8::from(y > 0 && !walls.along(2 * y)[x]);
            lines[stride + 2 * x] = u8::from(x > 0 && !walls.along(2 * y + 1)[x]);
            lines[stride + 2 * x + 1] = flags;
        }
        open.write(2 * y * stride, &lines);
    }
}

impl Connection {
    pub fn new(grid: &Grid, terrain: &Terrain, budget: &Budget) -> Result<Self, Stopped> {
        let picture = Picture { frame: terrain.frame(), is_walled: grid.walls.is_some() };
        if !picture.is_walled {
            return Self::of(Bits::of_bytes(&terrain.flags), grid, picture, None, budget);
        }
        let mut open = Bits::none(picture.stride() * (2 * grid.height + 1));
        picture.draw(&mut open, grid, 0..grid.height, budget)?;
        for goal in terrain.blocking_goals() {
            open.write(picture.bit(goal), &[0]);
        }
        Self::of(open, grid, picture, None, budget)
    }

    /// The same for a later version of the board `old`, with the same size and rules. Only what has changed is drawn again.
    pub fn after(&self, old: &Grid, grid: &Grid, budget: &Budget) -> Result<Self, Stopped> {
        let walls = grid.walls.as_deref().zip(old.walls.as_deref());
        let has_changed = |&y: &usize| {
            !old.rows[y].is_same(&grid.rows[y]) || walls.is_some_and(|(walls, old)| !walls.is_line_of(old, 2 * y))
        };
        let mut open = self.connected.regions().open.clone();
        self.picture.draw(&mut open, grid, (0..grid.height).filter(has_changed), budget)?;
        Self::of(open, grid, self.picture, Some(self.connected.regions()), budget)
    }

    fn of(
        open: Bits,
        grid: &Grid,
        picture: Picture,
        earlier: Option<&Regions>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let regions = Arc::new(Regions::new(open, picture.stride(), earlier, budget)?);
        let sources = Vec::from_iter(grid.neighbours(grid.start).filter_map(|cell| picture.bit_of(cell)));
        let (wraps_x, wraps_y) = grid.format.wraps();
        let across = (0..if wraps_x { grid.height } else { 0 }).map(|y| [Cell::at(0, y), Cell::at(grid.width - 1, y)]);
        let down = (0..if wraps_y { grid.width } else { 0 }).map(|x| [Cell::at(x, 0), Cell::at(x, grid.height - 1)]);
        let tunnels =
            across.chain(down).filter_map(|[one, other]| Some([picture.bit_of(one)?, picture.bit_of(other)?]));
        Ok(Self { connected: regions.connected_to(&sources, tunnels), picture })
    }

    /// By terrain index.
    pub fn has(&self, at: usize) -> bool {
        let Picture { frame, is_walled } = self.picture;
        let is_room = || {
            (1..frame.stride - 1).contains(&(at % frame.stride)) && (1..=frame.height).contains(&(at / frame.stride))
        };
        (!is_walled || is_room()) && self.connected.has(self.picture.bit(at))
    }

    /// The terrain index nearest to `centre`, within a part of one row.
    pub fn nearest_in(&self, part: Range<usize>, centre: usize) -> Option<usize> {
        let [first, middle, last] = [part.start, centre, part.end - 1].map(|at| self.picture.bit(at));
        let found = self.connected.nearest_in(self.connected.narrowed(first..last + 1), middle)?;
        if !self.picture.is_walled {
            return Some(found);
        }
        // It may be the way between two rooms.
        let rooms = [(found - first) / 2, (found - first).div_ceil(2)].map(|x| part.start + x);
        rooms.into_iter().filter(|&at| self.has(at)).min_by_key(|at| at.abs_diff(centre))
    }
}
