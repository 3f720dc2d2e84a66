//! Everywhere the player can get on a board, found by one search and kept while no role changes.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::terrain::{GOAL, OPEN, Terrain, flags_of};
use super::{Aims, Cancelled, Solution, Watch, jump};
use crate::board::{Board, Cell, Row};
use crate::format::Movement;

#[derive(Debug)]
pub struct Survey {
    /// The board as it was surveyed.
    pub board: Board,
    pub aims: Aims,
    pub start: Cell,
    pub(super) terrain: Terrain,
    /// By terrain index: one more than the fewest steps from the start, or 0 where there is no way.
    steps: Vec<u32>,
    solution: OnceLock<Solution>,
}

impl Survey {
    /// `None` where the board is too large to search.
    pub fn new(board: &Board, watch: &Watch) -> Result<Option<Self>, Cancelled> {
        watch.check()?;
        let (aims, start) = (Aims::of(board), super::start(board));
        let Some(terrain) = Terrain::new(board, &aims) else { return Ok(None) };
        let steps = match (terrain.standing_room(start), board.format.movement) {
            (None, _) => Some(vec![0; terrain.flags.len()]),
            (Some(at), Movement::Jump) => jump::Physics::new(&terrain, &board.format).steps_from(at, watch)?,
            (Some(at), Movement::EightWay) => Some(flood::<true>(&terrain, at, &aims, watch)?),
            (Some(at), _) => Some(flood::<false>(&terrain, at, &aims, watch)?),
        };
        Ok(steps.map(|steps| Self { board: board.clone(), aims, start, terrain, steps, solution: OnceLock::new() }))
    }

    pub fn steps_to(&self, cell: Cell) -> Option<usize> {
        (self.steps[self.terrain.index(cell)?] as usize).checked_sub(1)
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.steps_to(cell).is_some()
    }

    pub(super) fn reaches_index(&self, at: usize) -> bool {
        self.steps[at] > 0
    }

    pub fn misses_goal(&self) -> bool {
        !self.aims.goals.is_empty() && !self.aims.goals.iter().any(|&goal| self.reaches(goal))
    }

    pub fn missed_items(&self) -> impl Iterator<Item = Cell> {
        self.aims.items.iter().copied().filter(|&item| !self.reaches(item))
    }

    /// Whether the player could be in this cell, but cannot get there.
    pub fn is_cut_off(&self, cell: Cell) -> bool {
        self.terrain.standing_room(cell).is_some_and(|at| self.steps[at] == 0)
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
                let Some(row) = self.terrain.index(Cell { x: 0, y }).map(|at| &self.steps[at..at + width as usize])
                else {
                    continue;
                };
                let (from, x, to) =
                    ((centre.x - slack).max(0) as usize, centre.x as usize, (centre.x + slack + 1).min(width) as usize);
                let left = row[from..x].iter().rposition(|&steps| steps > 0).map(|at| from + at);
                let right = row[x..to].iter().position(|&steps| steps > 0).map(|at| x + at);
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

/// Breadth first, with no branch that depends on the terrain: in a maze those cannot be predicted.
fn flood<const DIAGONALS: bool>(
    terrain: &Terrain,
    start: usize,
    aims: &Aims,
    watch: &Watch,
) -> Result<Vec<u32>, Cancelled> {
    let mut unseen: Vec<u8> = terrain.flags.iter().map(|flags| flags & OPEN).collect();
    let mut steps = vec![0u32; unseen.len()];
    // A ring. It grows between strides, with room for all that one stride can add.
    let mut queue = vec![0u32; (8 * Watch::STRIDE).min(unseen.len().next_power_of_two()) * 2];
    let (mut head, mut tail, mut ring_end, mut depth) = (0, 1, 1, 1);
    (queue[0], unseen[start]) = (start as u32, 0);
    while head < tail {
        if (tail - head) * 2 > queue.len() {
            queue.extend_from_within(..);
        }
        let (mask, pause) = (queue.len() - 1, head + Watch::STRIDE);
        while head < tail && head < pause {
            let at = queue[head & mask] as usize;
            steps[at] = depth;
            let mut offer = |next: usize| {
                queue[tail & mask] = next as u32;
                tail += usize::from(std::mem::take(&mut unseen[next]));
            };
            terrain.sides(at).into_iter().for_each(&mut offer);
            if DIAGONALS {
                terrain.diagonals(at).for_each(&mut offer);
            }
            head += 1;
            let is_last_of_ring = head == ring_end;
            depth += u32::from(is_last_of_ring);
            ring_end = if is_last_of_ring { tail } else { ring_end };
        }
        watch.tick(head - 1)?;
    }
    // A goal that blocks is entered last, and never left.
    for at in aims
        .goals
        .iter()
        .filter_map(|&goal| terrain.index(goal))
        .filter(|&at| at != start && terrain.flags[at] & (GOAL | OPEN) == GOAL)
    {
        let diagonals = terrain.diagonals(at).filter(|_| DIAGONALS);
        let from = terrain
            .sides(at)
            .into_iter()
            .chain(diagonals)
            .filter(|&from| steps[from] > 0 && (terrain.is(from, OPEN) || from == start));
        steps[at] = from.map(|from| steps[from] + 1).min().unwrap_or(0);
    }
    Ok(steps)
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
        let survey = Survey::new(board, watch)?.map(Arc::new);
        watch.check()?;
        let outdated =
            std::mem::replace(&mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner), survey.clone());
        drop(outdated);
        Ok(survey)
    }
}
