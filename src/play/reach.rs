//! Everywhere the player can get on a board, kept while no role changes.

use std::ops::Range;
use std::sync::OnceLock;

use super::bits::{Bits, Words};
use super::jump::physics::Physics;
use super::terrain::{Frame, GOAL, HAZARD, OPEN, Terrain, flags_of};
use super::walk::connection::Connection;
use super::walk::flood;
use super::{Aims, Budget, Stopped};
use crate::board::{Cell, Row};
use crate::format::Movement;
use crate::play::Grid;

/// Counting the steps to this many cells takes about a millisecond.
const QUICK_TO_MEASURE: usize = 1 << 17;

#[derive(Debug)]
pub struct Reach {
    /// The board as it was searched.
    pub grid: Grid,
    pub aims: Aims,
    pub start: Cell,
    frame: Frame,
    /// After a small change, a walker's verdict does not need it.
    terrain: OnceLock<Terrain>,
    pub(super) reached: Reached,
    /// By terrain index: one more than the fewest steps from the start, or 0. A walker's verdict does not need them.
    steps: OnceLock<Vec<u32>>,
}

/// By terrain index.
#[derive(Debug)]
pub(super) struct Reached {
    listed: Bits,
    /// A walker's regions, from which the next version starts too.
    connected: Option<Connection>,
}

impl Reached {
    fn walking(connection: Connection, frame: Frame, start: usize) -> Self {
        let mut listed = Bits::none(frame.stride * (frame.height + 2));
        listed.add(start);
        Self { listed, connected: Some(connection) }
    }

    /// A goal that blocks is entered last, and never left, unless the walker starts on it.
    fn add_blocking_goals(&mut self, terrain: &Terrain, start: usize) {
        for goal in terrain.blocking_goals() {
            if terrain.sides(goal).into_iter().any(|from| self.has(from) && (terrain.is(from, OPEN) || from == start)) {
                self.listed.add(goal);
            }
        }
    }

    pub fn has(&self, at: usize) -> bool {
        self.listed.has(at) || self.connected.as_ref().is_some_and(|connected| connected.has(at))
    }

    /// Within a part of one row.
    fn nearest_in(&self, part: Range<usize>, centre: usize) -> Option<usize> {
        let connected = self.connected.as_ref().and_then(|all| all.nearest_in(part.clone(), centre));
        self.listed.nearest_in(part, centre).into_iter().chain(connected).min_by_key(|&at| (at.abs_diff(centre), at))
    }
}

impl Reach {
    /// `None` where the board is too large to search.
    pub fn new(grid: &Grid, budget: &Budget) -> Result<Option<Self>, Stopped> {
        budget.spend(grid.area())?;
        let aims = Aims::of(grid);
        let Some(terrain) = Terrain::new(grid, &aims) else { return Ok(None) };
        let (mut reached, steps) =
            (Reached { listed: Bits::none(terrain.flags.len()), connected: None }, OnceLock::new());
        match (terrain.standing_room(grid.start), grid.format.movement) {
            (None, _) => {}
            (Some(at), Movement::Jump) => {
                let Some(found) = Physics::new(&terrain, &grid.format).steps_from(at, budget)? else { return Ok(None) };
                reached.listed = Bits::of_bytes(&Vec::from_iter(found.iter().map(|&steps| u8::from(steps > 0))));
                steps.get_or_init(|| found);
            }
            (Some(at), _) => {
                reached = Reached::walking(Connection::new(grid, &terrain, budget)?, terrain.frame(), at);
                reached.add_blocking_goals(&terrain, at);
            }
        }
        let (frame, terrain) = (terrain.frame(), terrain.into());
        Ok(Some(Self { grid: grid.clone(), aims, start: grid.start, frame, terrain, reached, steps }))
    }

    /// The same, taking from an earlier version of a walker's board what the changes since have not touched.
    pub fn after(earlier: &Self, grid: &Grid, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let (old, frame) = (&earlier.grid, earlier.frame);
        let is_alike = old.has_rules_of(grid) && (old.width, old.height) == (grid.width, grid.height);
        let (Some(connected), Some(start)) = (&earlier.reached.connected, frame.index(grid.start)) else {
            return Self::new(grid, budget);
        };
        if !is_alike || !has_room(grid, grid.start) || grid.format.goal_blocks {
            return Self::new(grid, budget);
        }
        let reached = Reached::walking(connected.after(old, grid, budget)?, frame, start);
        let (terrain, steps) = Default::default();
        Ok(Some(Self { grid: grid.clone(), aims: Aims::of(grid), start: grid.start, frame, terrain, reached, steps }))
    }

    pub(super) fn terrain(&self) -> &Terrain {
        self.terrain
            .get_or_init(|| Terrain::new(&self.grid, &self.aims).expect("one of this size has been made before"))
    }

    /// With these cells made impassable, and no wall that could be opened.
    pub fn without(self, cells: &[Cell]) -> Self {
        let mut terrain = self.terrain().clone();
        for at in cells.iter().filter_map(|&cell| self.frame.index(cell)) {
            terrain.flags[at] = HAZARD;
        }
        Self { terrain: terrain.into(), ..self }
    }

    pub fn is_quick_to_measure(&self) -> bool {
        self.steps.get().is_some() || self.frame.stride * (self.frame.height + 2) <= QUICK_TO_MEASURE
    }

    /// Counts the steps to every cell.
    pub fn measure(&self, budget: &Budget) -> Result<(), Stopped> {
        let Some(start) = self.terrain().standing_room(self.start).filter(|_| self.steps.get().is_none()) else {
            return Ok(());
        };
        let steps = match self.grid.format.movement {
            Movement::EightWay => flood::steps_from::<true>(self.terrain(), start, budget)?,
            _ => flood::steps_from::<false>(self.terrain(), start, budget)?,
        };
        self.steps.get_or_init(|| steps);
        Ok(())
    }

    /// `None` where there is no way, and on a large board until it is measured.
    pub fn steps_to(&self, cell: Cell) -> Option<usize> {
        if self.is_quick_to_measure() {
            Budget::unlimited_for(|budget| self.measure(budget));
        }
        (self.steps.get()?[self.frame.index(cell)?] as usize).checked_sub(1)
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.frame.index(cell).is_some_and(|at| self.reached.has(at))
    }

    pub fn misses_goal(&self) -> bool {
        self.aims.has_goal && !self.aims.goals(&self.grid).any(|goal| self.reaches(goal))
    }

    pub fn missed_items(&self) -> impl Iterator<Item = Cell> {
        Aims::vital_items(&self.grid).filter(|&item| !self.reaches(item))
    }

    /// Whether the player could be in this cell, but cannot get there.
    pub fn is_cut_off(&self, cell: Cell) -> bool {
        has_room(&self.grid, cell) && !self.reaches(cell)
    }

    /// The cell closest to `target` that the player gets to.
    pub fn nearest(&self, target: Cell) -> Option<Cell> {
        let (width, height) = (self.frame.stride as i64 - 2, self.frame.height as i64);
        let centre = Cell { x: target.x.min(width - 1).max(0), y: target.y.min(height - 1).max(0) };
        let mut best: Option<(i64, Cell)> = None;
        for dy in 0..height {
            for y in [centre.y + dy, centre.y - dy].into_iter().take(if dy == 0 { 1 } else { 2 }) {
                let slack = best.map_or(width, |(distance, _)| distance - dy - 1);
                if slack < 0 {
                    return best.map(|(_, cell)| cell);
                }
                let Some(row) = self.frame.index(Cell { x: 0, y }) else { continue };
                let (from, x, to) =
                    ((centre.x - slack).max(0) as usize, centre.x as usize, (centre.x + slack + 1).min(width) as usize);
                if let Some(found) = self.reached.nearest_in(row + from..row + to, row + x).map(|at| at - row) {
                    best = Some((dy + found.abs_diff(x) as i64, Cell { x: found as i64, y }));
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// Whether a search of `board` would find just what this one found.
    pub fn holds_for(&self, grid: &Grid) -> bool {
        let old = &self.grid;
        let meaning = |grid: &Grid, value| flags_of(&grid.format, grid.tile(value));
        let is_alike = |(a, b): (&Row, &Row)| {
            a.is_same(b)
                || (a.len() == b.len()
                    && a.to_vec().into_iter().zip(b.to_vec()).all(|(a, b)| meaning(old, a) == meaning(grid, b)))
        };
        let shape = |grid: &Grid| (grid.width, grid.height, grid.rows.len(), grid.given_goal, grid.need);
        old.has_rules_of(grid)
            && shape(old) == shape(grid)
            && old.rows.iter().zip(grid.rows.iter()).all(is_alike)
            && self.start == grid.start
            && old.walls == grid.walls
    }
}

/// Whether the player can be in a cell.
fn has_room(grid: &Grid, cell: Cell) -> bool {
    match grid.get(cell) {
        Some(value) => flags_of(&grid.format, grid.tile(value)) & (OPEN | GOAL) != 0,
        None => grid.contains(cell) && grid.format.movement == Movement::Jump,
    }
}
