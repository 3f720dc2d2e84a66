//! A board as the body meets it: row by row, what stops it and what it can touch.

use rustc_hash::FxHashMap;

use super::locks::{Lock, Locks};
use super::span::Span;
use super::start::{overlapped, placed_in, start};
use crate::board::{Cell, Row};
use crate::format::physics::millionths;
use crate::format::{Footing, Physics, Role, Tile};
use crate::play::{Aims, Grid};

/// A board with more cells than this takes too much memory.
const MOST_CELLS: usize = 1 << 20;
const TOO_LARGE: &str = "This board is too large to play under physics, or has too many keys and doors.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuff {
    Solid,
    OneWay,
    /// It is a one-way ledge to a player who is not climbing.
    LadderTop,
    /// With its own take-off speed, if it has one.
    Spring(Option<i64>),
    Door(Lock),
    /// An index into the things.
    Goal(u32),
}

/// A run of cells that stop the body.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Where the body's left is while it overlaps them.
    pub range: Span,
    pub stuff: Stuff,
}

/// In the order in which a frame deals with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Hazard,
    Unmodelled,
    /// An item, a key or a door, with the bit that it sets in the bag.
    Taken(u64),
    Ladder,
    Goal,
    /// With the place that it leads to.
    Teleporter([i64; 2]),
}

/// Something that the body can touch.
#[derive(Clone, Debug)]
pub struct Thing {
    pub cell: Cell,
    /// Where the body's left, and its top, are while it overlaps the thing.
    pub range: Span,
    pub heights: Span,
    pub effect: Effect,
    /// The first row that lists it.
    first_row: usize,
}

pub struct Course {
    pub grid: Grid,
    pub start: [i64; 2],
    pub aims: Aims,
    /// The aim is a cell that the user has named.
    pub is_a_route: bool,
    pub things: Vec<Thing>,
    /// The things that count towards a win.
    pub items: Vec<u32>,
    pub locks: Locks,
    /// Where the body's left can be.
    pub sides: Span,
    tile: [i64; 2],
    body: [i64; 2],
    has_ceiling: bool,
    /// Each row's are in order from the left.
    blocks: Vec<Vec<Block>>,
    things_in_rows: Vec<Vec<u32>>,
    widest_thing: i64,
    /// An edge of the board that blocks.
    edge: [Block; 1],
}

impl Course {
    /// With `to`, getting to that cell is all that wins.
    pub fn new(grid: &Grid, physics: &Physics, to: Option<Cell>) -> Result<Self, String> {
        let start = start(grid, physics)?;
        if grid.area() > MOST_CELLS {
            return Err(TOO_LARGE.into());
        }
        let sides = Span { lo: 0, hi: grid.width as i64 * physics.tile[0] - physics.body[0] };
        let mut course = Self {
            grid: grid.clone(),
            start,
            aims: to.map_or_else(|| Aims::of(grid), Aims::only),
            is_a_route: to.is_some(),
            things: Vec::new(),
            items: Vec::new(),
            locks: Locks::of(grid).ok_or(TOO_LARGE)?,
            sides,
            tile: physics.tile,
            body: physics.body,
            has_ceiling: physics.ceiling,
            blocks: vec![Vec::new(); grid.height],
            things_in_rows: vec![Vec::new(); grid.height.max(1)],
            widest_thing: 0,
            edge: [Block { range: sides, stuff: Stuff::Solid }],
        };
        let mut exits = FxHashMap::default();
        for cell in grid.cells_where(|tile| tile.is_some_and(|tile| tile.role != Role::Floor || tile.required)) {
            let Some(tile) = grid.tile_at(cell) else { continue };
            if tile.role == Role::Teleporter {
                let exit = || placed_in(grid, physics, *Row::linked(&grid.rows, &grid.format, cell, tile).first()?);
                // Where there is a landing, all the teleporters of its link lead there.
                let has_landing = grid.format.tiles.iter().any(|it| it.role == Role::Landing && it.link == tile.link);
                let found = if has_landing { *exits.entry(&tile.link).or_insert_with(exit) } else { exit() };
                found.into_iter().for_each(|exit| _ = course.add_thing(cell, tile.hitbox, Effect::Teleporter(exit)));
            }
            course.add_tile(cell, tile, physics);
        }
        for goal in Vec::from_iter(course.aims.unmarked_goals(grid).filter(|&goal| grid.contains(goal))) {
            course.add_thing(goal, None, Effect::Goal);
        }
        for row in &mut course.things_in_rows {
            row.sort_by_key(|&id| course.things[id as usize].range.lo);
        }
        Ok(course)
    }

    fn add_tile(&mut self, cell: Cell, tile: &Tile, physics: &Physics) {
        let (blocks, is_for_a_win) = (self.grid.format.goal_blocks, !self.is_a_route);
        match tile.role {
            Role::Spring => self.add_block(cell, Stuff::Spring(tile.launch.map(|launch| physics.speed(launch)))),
            Role::OneWay => self.add_block(cell, Stuff::OneWay),
            Role::Hazard => _ = self.add_thing(cell, tile.hitbox, Effect::Hazard),
            Role::Unmodelled => _ = self.add_thing(cell, tile.hitbox, Effect::Unmodelled),
            Role::Goal if is_for_a_win => {
                let goal = self.add_thing(cell, if blocks { None } else { tile.hitbox }, Effect::Goal);
                if blocks {
                    self.add_block(cell, Stuff::Goal(goal));
                }
            }
            Role::Goal if blocks => self.add_block(cell, Stuff::Solid),
            Role::Ladder => {
                self.add_thing(cell, tile.hitbox, Effect::Ladder);
                if self.grid.role_at(cell.plus((0, -1))) != Role::Ladder {
                    self.add_block(cell, Stuff::LadderTop);
                }
            }
            Role::Door => {
                let lock = self.locks.lock(cell, tile);
                self.add_block(cell, Stuff::Door(lock));
                self.add_thing(cell, None, Effect::Taken(lock.opened));
            }
            Role::Key | Role::Item => {
                let item = self.add_thing(cell, tile.hitbox, Effect::Taken(self.locks.bit(cell)));
                if tile.required && is_for_a_win {
                    self.items.push(item);
                }
            }
            role if role.footing() == Footing::Solid => self.add_block(cell, Stuff::Solid),
            _ => {}
        }
    }

    /// Where the body's corner is while it overlaps this length of a cell.
    fn overlapping(&self, axis: usize, cell: i64, offset: i64, length: i64) -> Span {
        let from = cell * self.tile[axis] + offset;
        Span { lo: from - self.body[axis] + 1, hi: from + length - 1 }
    }

    fn add_block(&mut self, cell: Cell, stuff: Stuff) {
        let range = self.overlapping(0, cell.x, 0, self.tile[0]);
        let row = &mut self.blocks[cell.y as usize];
        match row.last_mut() {
            Some(last) if last.stuff == stuff && last.range.hi + self.tile[0] == range.hi => last.range.hi = range.hi,
            _ => row.push(Block { range, stuff }),
        }
    }

    fn add_thing(&mut self, cell: Cell, hitbox: Option<[f64; 4]>, effect: Effect) -> u32 {
        let [x, y, width, height] = hitbox.map_or([0, 0, self.tile[0], self.tile[1]], |hitbox| hitbox.map(millionths));
        // Standing on a ladder's top counts as being at it.
        let reach = i64::from(effect == Effect::Ladder);
        let (range, heights) =
            (self.overlapping(0, cell.x, x, width), self.overlapping(1, cell.y, y - reach, height + reach));
        let rows = self.listed_rows(cell.y * self.tile[1] + y - reach, height + reach);
        let id = self.things.len() as u32;
        self.things.push(Thing { cell, range, heights, effect, first_row: *rows.start() });
        self.things_in_rows[rows].iter_mut().for_each(|row| row.push(id));
        self.widest_thing = self.widest_thing.max(range.hi - range.lo);
        id
    }

    /// What lies above or below the board is listed in its first or last row.
    fn listed_rows(&self, top: i64, height: i64) -> std::ops::RangeInclusive<usize> {
        let rows = overlapped(top, height, self.tile[1]);
        let within = |row: i64| row.clamp(0, self.things_in_rows.len() as i64 - 1) as usize;
        within(*rows.start())..=within(*rows.end())
    }

    pub fn thing(&self, id: u32) -> &Thing {
        &self.things[id as usize]
    }

    /// A body whose top is here has wholly left the board.
    pub fn bottom(&self) -> i64 {
        self.grid.height as i64 * self.tile[1]
    }

    #[inline]
    pub fn row(&self, row: i64) -> &[Block] {
        match self.blocks.get(row as usize) {
            Some(blocks) => blocks,
            None if row < 0 && !self.has_ceiling => &[],
            None if row >= 0 && self.grid.format.falling_loses => &[],
            None => &self.edge,
        }
    }

    /// Those of a row that the body overlaps somewhere in the span.
    #[inline]
    pub fn blocks_under(&self, row: i64, span: Span) -> impl Iterator<Item = &Block> + Clone {
        let blocks = self.row(row);
        let first = blocks.partition_point(|block| block.range.hi < span.lo);
        blocks[first..].iter().take_while(move |block| block.range.lo <= span.hi)
    }

    /// Adds the things that the body overlaps with its left somewhere in `span`, and its top in `heights`.
    pub fn find_things(&self, span: Span, heights: Span, found: &mut Vec<u32>) {
        let rows = self.listed_rows(heights.lo, heights.hi - heights.lo + self.body[1]);
        for row in rows.clone() {
            let ids = &self.things_in_rows[row];
            let first = ids.partition_point(|&id| self.thing(id).range.lo < span.lo - self.widest_thing);
            for &id in ids[first..].iter().take_while(|&&id| self.thing(id).range.lo <= span.hi) {
                let thing = self.thing(id);
                let is_first_listing = row == thing.first_row.max(*rows.start());
                if is_first_listing && thing.range.overlaps(span) && thing.heights.overlaps(heights) {
                    found.push(id);
                }
            }
        }
    }
}

impl Stuff {
    pub fn is_solid(self, bag: u64) -> bool {
        match self {
            Stuff::Solid | Stuff::Spring(_) | Stuff::Goal(_) => true,
            Stuff::Door(lock) => lock.is_shut(bag),
            Stuff::OneWay | Stuff::LadderTop => false,
        }
    }
}
