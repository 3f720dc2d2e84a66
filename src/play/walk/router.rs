//! Cheapest paths for walkers.

use std::collections::VecDeque;

use crate::play::terrain::{GOAL, OPEN, Terrain};
use crate::play::{Budget, Stopped};

/// Step costs in fixed point. Their ratio is √2 to 12 digits, so no board can tell the difference.
pub const STRAIGHT: u64 = 470_832;
pub const DIAGONAL: u64 = 665_857;

/// Keeps its arrays between searches, so that a short search costs little on a large board.
pub struct Router<'a> {
    terrain: &'a Terrain,
    has_diagonals: bool,
    /// One more than the cost from the start, or 0.
    costs: Vec<u64>,
    touched: Vec<u32>,
}

impl<'a> Router<'a> {
    pub fn new(terrain: &'a Terrain, has_diagonals: bool) -> Self {
        Self { terrain, has_diagonals, costs: vec![0; terrain.flags.len()], touched: Vec::new() }
    }

    /// Visits cells from the cheapest up, with their costs, until `visit` returns true. Returns that cell.
    ///
    /// This is Dijkstra's algorithm with no heap: with two step costs, a plain queue for each stays sorted.
    pub fn search(
        &mut self,
        start: usize,
        budget: &Budget,
        mut visit: impl FnMut(usize, u64) -> bool,
    ) -> Result<Option<usize>, Stopped> {
        let Self { terrain, costs, touched, .. } = self;
        touched.drain(..).for_each(|at| costs[at as usize] = 0);
        let mut queues = [VecDeque::from([(1, start as u32)]), VecDeque::new()];
        costs[start] = 1;
        touched.push(start as u32);
        for count in 0.. {
            let front = |queue: &VecDeque<(u64, u32)>| queue.front().map_or(u64::MAX, |&(cost, _)| cost);
            let Some((cost, at)) = queues[usize::from(front(&queues[1]) < front(&queues[0]))].pop_front() else {
                break;
            };
            let at = at as usize;
            budget.tick(count)?;
            if cost > costs[at] {
                continue;
            }
            if visit(at, cost - 1) {
                return Ok(Some(at));
            }
            if !terrain.is(at, OPEN) && at != start {
                continue;
            }
            let mut offer = |next: usize, cost: u64, queue: usize| {
                if terrain.is(next, OPEN | GOAL) && cost <= costs[next].wrapping_sub(1) {
                    if costs[next] == 0 {
                        touched.push(next as u32);
                    }
                    costs[next] = cost;
                    queues[queue].push_back((cost, next as u32));
                }
            };
            terrain.sides(at).into_iter().for_each(|next| offer(next, cost + STRAIGHT, 0));
            if self.has_diagonals {
                terrain.diagonals(at).for_each(|next| offer(next, cost + DIAGONAL, 1));
            }
        }
        Ok(None)
    }

    /// Extends `path` by the cheapest way from its end to any target. False if there is none.
    pub fn extend(
        &mut self,
        path: &mut Vec<usize>,
        budget: &Budget,
        is_target: impl Fn(usize) -> bool,
    ) -> Result<bool, Stopped> {
        let (joint, start) = (path.len(), path[path.len() - 1]);
        let Some(mut at) = self.search(start, budget, |at, _| is_target(at))? else { return Ok(false) };
        while at != start {
            path.push(at);
            let sides = self.terrain.sides(at).into_iter().map(|from| (from, STRAIGHT));
            let diagonals = self.terrain.diagonals(at).filter(|_| self.has_diagonals).map(|from| (from, DIAGONAL));
            let leads_here = |&(from, step): &(usize, u64)| {
                self.costs[from] > 0
                    && self.costs[from] + step == self.costs[at]
                    && (self.terrain.is(from, OPEN) || from == start)
            };
            at = sides.chain(diagonals).find(leads_here).map_or(start, |(from, _)| from);
        }
        path[joint..].reverse();
        Ok(true)
    }
}
