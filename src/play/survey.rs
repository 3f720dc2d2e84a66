//! Everywhere the player can get on a board, kept while no role changes.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bits::Bits;
use super::regions::Regions;
use super::terrain::{OPEN, Terrain, flags_of};
use super::{Aims, Cancelled, Solution, Watch, flood, jump};
use crate::board::{Board, Cell, Row};
use crate::format::Movement;

/// Counting the steps to this many cells takes about a millisecond.
const QUICK_TO_MEASURE: usize = 1 << 17;

#[derive(Debug)]
pub struct Survey {
    /// The board as it was surveyed.
    pub board: Board,
    pub aims: Aims,
    pub start: Cell,
    pub(super) terrain: Terrain,
    pub(super) reached: Bits,
    /// A walker's, for the next survey to start from.
    regions: Option<Regions>,
    /// By terrain index: one more than the fewest steps from the start, or 0. A walker's verdict does not need them.
    steps: OnceLock<Vec<u32>>,
    solution: OnceLock<Solution>,
}

impl Survey {
    /// `None` where the board is too large to search.
    pub fn new(board: &Board, watch: &Watch) -> Result<Option<Self>, Cancelled> {
        Self::after(None, board, watch)
    }

    /// Takes from an earlier survey what the changes since have not touched.
    fn after(earlier: Option<&Self>, board: &Board, watch: &Watch) -> Result<Option<Self>, Cancelled> {
        watch.check()?;
        let (aims, start) = (Aims::of(board), super::start(board));
        let patched = earlier.and_then(|old| old.terrain.patched((&old.board, &old.aims), (board, &aims)));
        let Some(terrain) = patched.or_else(|| Terrain::new(board, &aims)) else { return Ok(None) };
        let (reached, regions, steps) = match (terrain.standing_room(start), board.format.movement) {
            (None, _) => (Bits(vec![0; terrain.flags.len().div_ceil(64)]), None, OnceLock::new()),
            (Some(at), Movement::Jump) => {
                let Some(steps) = jump::Physics::new(&terrain, &board.format).steps_from(at, watch)? else {
                    return Ok(None);
                };
                (Bits::of_bytes(&Vec::from_iter(steps.iter().map(|&steps| u8::from(steps > 0)))), None, steps.into())
            }
            (Some(at), _) => {
                let regions = Regions::new(&terrain, earlier.and_then(|old| old.regions.as_ref()), watch)?;
                (walk(&terrain, &regions, at, &aims), Some(regions), OnceLock::new())
            }
        };
        Ok(Some(Self {
            board: board.clone(),
            aims,
            start,
            terrain,
            reached,
            regions,
            steps,
            solution: OnceLock::new(),
        }))
    }

    pub fn is_quick_to_measure(&self) -> bool {
        self.steps.get().is_some() || self.terrain.flags.len() <= QUICK_TO_MEASURE
    }

    /// Counts the steps to every cell.
    pub fn measure(&self, watch: &Watch) -> Result<(), Cancelled> {
        let Some(start) = self.terrain.standing_room(self.start).filter(|_| self.steps.get().is_none()) else {
            return Ok(());
        };
        let steps = match self.board.format.movement {
            Movement::EightWay => flood::steps_from::<true>(&self.terrain, start, &self.aims, watch)?,
            _ => flood::steps_from::<false>(&self.terrain, start, &self.aims, watch)?,
        };
        self.steps.get_or_init(|| steps);
        Ok(())
    }

    /// `None` where there is no way, and on a large board until it is measured.
    pub fn steps_to(&self, cell: Cell) -> Option<usize> {
        if self.is_quick_to_measure() {
            Watch::to_the_end(|watch| self.measure(watch));
        }
        (self.steps.get()?[self.terrain.index(cell)?] as usize).checked_sub(1)
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.terrain.index(cell).is_some_and(|at| self.reached.has(at))
    }

    pub fn misses_goal(&self) -> bool {
        !self.aims.goals.is_empty() && !self.aims.goals.iter().any(|&goal| self.reaches(goal))
    }

    pub fn missed_items(&self) -> impl Iterator<Item = Cell> {
        self.aims.items.iter().copied().filter(|&item| !self.reaches(item))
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

    pub fn solution(&self, watch: &Watch) -> Result<&Solution, Cancelled> {
        if let Some(solution) = self.solution.get() {
            return Ok(solution);
        }
        watch.check()?;
        let solution = super::solve::surveyed(self, watch)?;
        Ok(self.solution.get_or_init(|| solution))
    }

    /// Whether a search of `board` would find just what this one found.
    fn holds_for(&self, board: &Board) -> bool {
        let old = &self.board;
        let meaning = |board: &Board, value| {
            (flags_of(&board.format, board.tile(value)), board.role(value) == crate::format::Role::Goal)
        };
        let is_alike = |(a, b): (&Row, &Row)| {
            a.is_same(b)
                || (a.len() == b.len()
                    && a.cells().iter().zip(b.cells()).all(|(&a, &b)| meaning(old, a) == meaning(board, b)))
        };
        let goal = |board: &Board| board.header.goal.as_ref().map(|(cell, _)| *cell);
        Arc::ptr_eq(&old.format, &board.format)
            && (old.width, old.height, old.rows.len(), goal(old))
                == (board.width, board.height, board.rows.len(), goal(board))
            && old.rows.iter().zip(&board.rows).all(is_alike)
            && self.start == super::start(board)
    }
}

/// A goal that blocks is entered last, and never left, unless the walker starts on it.
fn walk(terrain: &Terrain, regions: &Regions, start: usize, aims: &Aims) -> Bits {
    let mut reached = regions.connected_to(&terrain.sides(start));
    reached.add(start);
    for goal in terrain.blocking_goals(aims) {
        if terrain.sides(goal).into_iter().any(|from| reached.has(from) && (terrain.is(from, OPEN) || from == start)) {
            reached.add(goal);
        }
    }
    reached
}

/// The latest survey of a document's board. Only formats with one board a file are surveyed.
#[derive(Debug, Default)]
pub struct Surveys {
    latest: Mutex<Option<Arc<Survey>>>,
}

impl Surveys {
    /// The last board that could be judged, however much the text has changed since.
    pub fn latest(&self) -> Option<Arc<Survey>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The survey of this board, if it takes no search.
    pub fn known(&self, board: &Board) -> Option<Arc<Survey>> {
        self.latest().filter(|survey| survey.holds_for(board))
    }

    pub fn get(&self, board: &Board, watch: &Watch) -> Result<Option<Arc<Survey>>, Cancelled> {
        if let Some(survey) = self.known(board) {
            return Ok(Some(survey));
        }
        let survey = Survey::after(self.latest().as_deref(), board, watch)?.map(Arc::new);
        watch.check()?;
        let outdated =
            std::mem::replace(&mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner), survey.clone());
        drop(outdated);
        Ok(survey)
    }
}
