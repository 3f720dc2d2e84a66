//! The platformer model, as single steps between states. `docs/jumping.md` shows it in pictures.

use crate::board::Cell;
use crate::format::{Format, Jump};
use crate::play::Grid;
use crate::play::terrain::{GOAL, HAZARD, LADDER, ONE_WAY, OPEN, SOLID, Terrain, flags_of};
use crate::play::{Budget, Stopped};

/// Past these a search gives up, and the board is not judged.
const MOST_STATES: usize = Budget::MEMORY / 20;
const MOST_SLOTS: usize = Budget::MEMORY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub at: u32,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// At or above the row of the take-off, having gone `sideways` steps since.
    Leap { above: u8, sideways: u8, is_falling: bool, height: u8 },
    /// Below it.
    Drop { can_drift: bool },
}

impl State {
    /// As one number. The phase takes the upper half.
    pub fn packed(self) -> u64 {
        let phase = match self.phase {
            Phase::Leap { above, sideways, is_falling, height } => [above, sideways, u8::from(is_falling), height],
            Phase::Drop { can_drift } => [u8::from(can_drift), 0, 2, 0],
        };
        u64::from(u32::from_le_bytes(phase)) << 32 | u64::from(self.at)
    }

    pub fn unpacked(packed: u64) -> Self {
        let phase = match ((packed >> 32) as u32).to_le_bytes() {
            [can_drift, _, 2, _] => Phase::Drop { can_drift: can_drift == 1 },
            [above, sideways, is_falling, height] => {
                Phase::Leap { above, sideways, is_falling: is_falling == 1, height }
            }
        };
        Self { at: packed as u32, phase }
    }

    pub fn is_standing(self) -> bool {
        matches!(self.phase, Phase::Leap { above: 0, sideways: 0, is_falling: false, .. })
    }

    /// Standing here, about to make a jump of this height.
    pub fn standing(at: u32, height: u8) -> Self {
        Self { at, phase: Phase::Leap { above: 0, sideways: 0, is_falling: false, height } }
    }
}

pub struct Physics<'a> {
    pub terrain: &'a Terrain,
    jump: Jump,
    has_ground: bool,
}

/// The lowest standing cell of the first column that has one in the lower half. It must be able to leave that column.
pub fn default_start(grid: &Grid) -> Cell {
    let height = grid.height;
    let flags =
        |x: usize, y: usize| grid.get(Cell::at(x, y)).map_or(OPEN, |value| flags_of(&grid.format, grid.tile(value)));
    let stands = |x: usize, y: usize| {
        let below = if y + 1 < height {
            flags(x, y + 1)
        } else if grid.format.falling_loses {
            0
        } else {
            SOLID
        };
        flags(x, y) & OPEN != 0 && (flags(x, y) & LADDER != 0 || below & (SOLID | ONE_WAY | LADDER) != 0)
    };
    let can_leave = |x: usize, y: usize| {
        let highest = y.checked_sub(grid.format.jump.height.into());
        let mut rise = (highest.unwrap_or(0)..=y).rev().take_while(|&y| flags(x, y) & OPEN != 0);
        let is_way_out = |y: usize| {
            let is_open = |x: usize| x < grid.width && flags(x, y) & OPEN != 0;
            is_open(x.wrapping_sub(1)) || is_open(x + 1) || flags(x, y) & LADDER != 0 || (y == 0 && highest.is_none())
        };
        grid.width == 1 || rise.any(is_way_out)
    };
    let first_in = |rows: std::ops::Range<usize>| {
        let columns = 0..grid.width.min(crate::board::MAX_CELLS / height.max(1));
        columns
            .into_iter()
            .find_map(|x| rows.clone().rfind(|&y| stands(x, y) && can_leave(x, y)).map(|y| Cell::at(x, y)))
    };
    first_in(height.saturating_sub(1) / 2..height).or_else(|| first_in(0..height)).unwrap_or_default()
}

impl<'a> Physics<'a> {
    pub fn new(terrain: &'a Terrain, format: &Format) -> Self {
        Self { terrain, jump: format.jump, has_ground: !format.falling_loses }
    }

    pub fn stands(&self, at: usize) -> bool {
        let terrain = self.terrain;
        terrain.is(at, LADDER)
            || terrain.is(at + terrain.stride, SOLID | ONE_WAY | LADDER)
            || (self.has_ground && terrain.is_bottom_row(at))
    }

    pub fn first_state(&self, at: usize) -> State {
        self.arriving(at, Phase::Drop { can_drift: true })
    }

    fn arriving(&self, at: usize, phase: Phase) -> State {
        if self.stands(at) { State::standing(at as u32, self.jump.height) } else { State { at: at as u32, phase } }
    }

    #[inline]
    pub fn each_step(&self, state: State, mut visit: impl FnMut(State)) {
        self.each_try(state, |next, phase| {
            if self.terrain.is(next, OPEN | GOAL) {
                visit(self.arriving(next, phase));
            }
        });
    }

    /// Whether one step leads into a hazard, or out of the bottom where falling loses.
    pub fn can_lose(&self, state: State) -> bool {
        let mut can_lose = !self.has_ground && self.terrain.is_bottom_row(state.at as usize);
        self.each_try(state, |next, _| can_lose |= self.terrain.is(next, HAZARD));
        can_lose
    }

    /// Each cell that the player may step towards, whatever is in it.
    #[inline]
    fn each_try(&self, state: State, mut visit: impl FnMut(usize, Phase)) {
        let (terrain, at) = (self.terrain, state.at as usize);
        if !terrain.is(at, OPEN) {
            return;
        }
        let [up, down, left, right] = terrain.sides(at);
        let (rising, drifting, falling) = match state.phase {
            Phase::Leap { above, sideways, is_falling, height } => (
                (!is_falling && (above < height || terrain.is(at, LADDER))).then_some(Phase::Leap {
                    above: above + 1,
                    sideways,
                    is_falling,
                    height,
                }),
                (sideways <= self.jump.distance).then_some(Phase::Leap {
                    above,
                    sideways: sideways + 1,
                    is_falling,
                    height,
                }),
                above.checked_sub(1).map_or(Phase::Drop { can_drift: true }, |above| Phase::Leap {
                    above,
                    sideways,
                    is_falling: true,
                    height,
                }),
            ),
            Phase::Drop { can_drift } => {
                (None, can_drift.then_some(Phase::Drop { can_drift: false }), Phase::Drop { can_drift: true })
            }
        };
        let falling = (!terrain.is(down, ONE_WAY)).then_some(falling);
        for (next, phase) in [(right, drifting), (left, drifting), (down, falling), (up, rising)] {
            if let Some(phase) = phase {
                visit(next, phase);
            }
        }
    }

    /// Breadth first. `visit` gets each state that is worth going on from, and its steps; it returns true to stop.
    ///
    /// Returns the states with the index of each one's parent, or `None` if there are too many.
    fn explore(
        &self,
        start: usize,
        budget: &Budget,
        mut visit: impl FnMut(usize, u32) -> bool,
    ) -> Result<Option<Vec<(State, u32)>>, Stopped> {
        let slots = 2 * usize::from(self.jump.height) + 4;
        if self.terrain.flags.len().saturating_mul(slots) > MOST_SLOTS {
            return Ok(None);
        }
        // A state is worth going on from only if none before it was there with as many sideways steps to spare.
        let mut spare = vec![0u8; self.terrain.flags.len() * slots];
        let mut is_news = |state: State| {
            let (slot, left) = match state.phase {
                Phase::Leap { above, sideways, is_falling, .. } => {
                    (1 + 2 * usize::from(above) + usize::from(is_falling), u8::MAX - sideways)
                }
                Phase::Drop { can_drift } => (0, 1 + u8::from(can_drift)),
            };
            let best = &mut spare[state.at as usize * slots + slot];
            left > std::mem::replace(best, left.max(*best))
        };
        let mut states = vec![(self.first_state(start), 0)];
        is_news(states[0].0);
        let (mut head, mut ring_end, mut depth) = (0, 1, 0);
        while let Some(&(state, _)) = states.get(head) {
            if visit(state.at as usize, depth) {
                states.truncate(head + 1);
                break;
            }
            self.each_step(state, |next| states.extend(is_news(next).then_some((next, head as u32))));
            if states.len() > MOST_STATES {
                return Ok(None);
            }
            budget.tick(head)?;
            head += 1;
            if head == ring_end {
                (ring_end, depth) = (states.len(), depth + 1);
            }
        }
        Ok(Some(states))
    }

    /// By terrain index: one more than the fewest steps, or 0.
    pub fn steps_from(&self, start: usize, budget: &Budget) -> Result<Option<Vec<u32>>, Stopped> {
        let mut steps = vec![0; self.terrain.flags.len()];
        let explored = self.explore(start, budget, |at, depth| {
            if steps[at] == 0 {
                steps[at] = depth + 1;
            }
            false
        })?;
        Ok(explored.map(|_| steps))
    }

    /// The shortest way to any target. The outer `None` is a search that gave up.
    pub fn path(
        &self,
        start: usize,
        is_target: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<usize>>>, Stopped> {
        let Some(states) = self.explore(start, budget, |at, _| is_target(at))? else { return Ok(None) };
        let last = Some(states.len() - 1).filter(|&last| is_target(states[last].0.at as usize));
        let back = std::iter::successors(last, |&index| (index > 0).then(|| states[index].1 as usize));
        let mut path: Vec<usize> = back.map(|index| states[index].0.at as usize).collect();
        path.reverse();
        Ok(Some(last.map(|_| path)))
    }
}
