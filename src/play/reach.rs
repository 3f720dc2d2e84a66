//! Everywhere the player can get on a board, kept while no role changes.

use std::sync::{Arc, OnceLock};

use super::bits::{Bits, Words};
use super::jump::physics::Physics;
use super::terrain::{HAZARD, OPEN, Terrain, flags_of};
use super::walk::flood;
use super::walk::regions::{Connected, Regions};
use super::{Aims, Budget, Stopped};
use crate::board::{Board, Cell, Row};
use crate::format::Movement;

/// Counting the steps to this many cells takes about a millisecond.
const QUICK_TO_MEASURE: usize = 1 << 17;

#[derive(Debug)]
pub struct Reach {
    /// The board as it was searched.
    pub board: Board,
    pub aims: Aims,
    pub start: Cell,
    pub(super) terrain: Terrain,
    pub(super) reached: Reached,
    /// By terrain index: one more than the fewest steps from the start, or 0. A walker's verdict does not need them.
    steps: OnceLock<Vec<u32>>,
}

/// By terrain index.
#[derive(Debug)]
pub(super) struct Reached {
    listed: Bits,
    /// A walker's regions, from which the next version starts too.
    connected: Option<Connected>,
}

impl Reached {
    pub fn has(&self, at: usize) -> bool {
        self.listed.has(at) || self.connected.as_ref().is_some_and(|connected| connected.has(at))
    }
}

impl Words for Reached {
    fn word(&self, index: usize) -> u64 {
        self.listed.word(index) | self.connected.as_ref().map_or(0, |connected| connected.word(index))
    }
}

impl Reach {
    /// `None` where the board is too large to search.
    pub fn new(board: &Board, budget: &Budget) -> Result<Option<Self>, Stopped> {
        Self::after(None, board, budget)
    }

    /// Takes from an earlier version what the changes since have not touched.
    pub fn after(earlier: Option<&Self>, board: &Board, budget: &Budget) -> Result<Option<Self>, Stopped> {
        budget.spend(board.area())?;
        let (aims, start) = (Aims::of(board), super::start(board));
        let (patched, changed) =
            earlier.and_then(|old| old.terrain.patched((&old.board, &old.aims), (board, &aims))).unzip();
        let Some(terrain) = patched.or_else(|| Terrain::new(board, &aims)) else { return Ok(None) };
        let only = |listed: Bits| Reached { listed, connected: None };
        let (reached, steps) = match (terrain.standing_room(start), board.format.movement) {
            (None, _) => (only(Bits::none(terrain.flags.len())), OnceLock::new()),
            (Some(at), Movement::Jump) => {
                let Some(steps) = Physics::new(&terrain, &board.format).steps_from(at, budget)? else {
                    return Ok(None);
                };
                (only(Bits::of_bytes(&Vec::from_iter(steps.iter().map(|&steps| u8::from(steps > 0))))), steps.into())
            }
            (Some(at), _) => {
                let earlier =
                    earlier.and_then(|old| old.reached.connected.as_ref()).map(Connected::regions).zip(changed);
                (walk(&terrain, &Arc::new(Regions::new(&terrain, earlier, budget)?), at), OnceLock::new())
            }
        };
        Ok(Some(Self { board: board.clone(), aims, start, terrain, reached, steps }))
    }

    /// With these cells made impassable, and no wall that could be opened.
    pub fn without(mut self, cells: &[Cell]) -> Self {
        cells
            .iter()
            .filter_map(|&cell| self.terrain.index(cell))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|at| self.terrain.flags[at] = HAZARD);
        self
    }

    pub fn is_quick_to_measure(&self) -> bool {
        self.steps.get().is_some() || self.terrain.flags.len() <= QUICK_TO_MEASURE
    }

    /// Counts the steps to every cell.
    pub fn measure(&self, budget: &Budget) -> Result<(), Stopped> {
        let Some(start) = self.terrain.standing_room(self.start).filter(|_| self.steps.get().is_none()) else {
            return Ok(());
        };
        let steps = match self.board.format.movement {
            Movement::EightWay => flood::steps_from::<true>(&self.terrain, start, budget)?,
            _ => flood::steps_from::<false>(&self.terrain, start, budget)?,
        };
        self.steps.get_or_init(|| steps);
        Ok(())
    }

    /// `None` where there is no way, and on a large board until it is measured.
    pub fn steps_to(&self, cell: Cell) -> Option<usize> {
        if self.is_quick_to_measure() {
            Budget::unlimited_for(|budget| self.measure(budget));
        }
        (self.steps.get()?[self.terrain.index(cell)?] as usize).checked_sub(1)
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.terrain.index(cell).is_some_and(|at| self.reached.has(at))
    }

    pub fn misses_goal(&self) -> bool {
        self.aims.has_goal && !self.aims.goals(&self.board).any(|goal| self.reaches(goal))
    }

    pub fn missed_items(&self) -> impl Iterator<Item = Cell> {
        Aims::items(&self.board).filter(|&item| !self.reaches(item))
    }

    /// Whether the player could be in this cell, but cannot get there.
    pub fn is_cut_off(&self, cell: Cell) -> bool {
        self.terrain.standing_room(cell).is_some_and(|at| !self.reached.has(at))
    }

    /// The cell closest to `target` that the player gets to.
    pub fn nearest(&self, target: Cell) -> Option<Cell> {
        let (width, height) = (self.terrain.stride as i64 - 2, self.terrain.height as i64);
        let centre = Cell { x: target.x.min(width - 1).max(0), y: target.y.min(height - 1).max(0) };
        let mut best: Option<(i64, Cell)> = None;
        for dy in 0..height {
            for y in [centre.y + dy, centre.y - dy].into_iter().take(if dy == 0 { 1 } else { 2 }) {
                let slack = best.map_or(width, |(distance, _)| distance - dy - 1);
                if slack < 0 {
                    return best.map(|(_, cell)| cell);
                }
                let Some(row) = self.terrain.index(Cell { x: 0, y }) else { continue };
                let (from, x, to) =
                    ((centre.x - slack).max(0) as usize, centre.x as usize, (centre.x + slack + 1).min(width) as usize);
                let left = self.reached.last_in(row + from..row + x).map(|at| at - row);
                let right = self.reached.first_in(row + x..row + to).map(|at| at - row);
                if let Some(found) = left.into_iter().chain(right).min_by_key(|found| found.abs_diff(x)) {
                    best = Some((dy + found.abs_diff(x) as i64, Cell { x: found as i64, y }));
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// Whether a search of `board` would find just what this one found.
    pub fn holds_for(&self, board: &Board) -> bool {
        let old = &self.board;
        let meaning = |board: &Board, value| flags_of(&board.format, board.tile(value));
        let is_alike = |(a, b): (&Row, &Row)| {
            a.is_same(b)
                || (a.len() == b.len()
                    && a.to_vec().into_iter().zip(b.to_vec()).all(|(a, b)| meaning(old, a) == meaning(board, b)))
        };
        let goal = Board::given_goal;
        Arc::ptr_eq(&old.format, &board.format)
            && (old.width, old.height, old.rows.len(), goal(old))
                == (board.width, board.height, board.rows.len(), goal(board))
            && old.rows.iter().zip(&board.rows).all(is_alike)
            && self.start == super::start(board)
    }
}

/// A goal that blocks is entered last, and never left, unless the walker starts on it.
fn walk(terrain: &Terrain, regions: &Arc<Regions>, start: usize) -> Reached {
    let connected = Some(regions.connected_to(&terrain.sides(start)));
    let mut reached = Reached { listed: Bits::none(terrain.flags.len()), connected };
    reached.listed.add(start);
    for goal in terrain.blocking_goals() {
        if terrain.sides(goal).into_iter().any(|from| reached.has(from) && (terrain.is(from, OPEN) || from == start)) {
            reached.listed.add(goal);
        }
    }
    reached
}
