//! Jump point search: A* between two cells of an 8-way board that queues only the cells where a route can turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::router::{DIAGONAL, STRAIGHT};
use crate::play::terrain::{OPEN, Terrain};

/// Cluttered boards can make it scan the same ground again and again. Past this many looks a cell, it gives up.
const BUDGET: usize = 16;
/// What queueing a cell costs, in looks.
const QUEUEING: usize = 64;

struct Search<'a> {
    terrain: &'a Terrain,
    end: usize,
    looks: usize,
}

/// The cheapest path, if there is one. The outer `None` leaves the job to a plain search.
pub fn path(terrain: &Terrain, start: usize, end: usize) -> Option<Option<Vec<usize>>> {
    if !terrain.is(start, OPEN) || !terrain.is(end, OPEN) {
        return None;
    }
    let mut search = Search { terrain, end, looks: 0 };
    // The cost of each queued cell, and the one before it.
    let mut best = FxHashMap::from_iter([(start, (0, start))]);
    let mut queue = BinaryHeap::from([(Reverse(0), 0, start)]);
    while let Some((_, cost, at)) = queue.pop() {
        let (known, from) = best[&at];
        if at == end {
            return Some(Some(search.cells_back_to(start, |at| best[&at].1)));
        }
        if cost > known {
            continue;
        }
        for way in search.ways_on(from, at) {
            let Some(next) = search.scan(at, way) else { continue };
            let cost = cost + search.least_cost(at, next);
            if best.get(&next).is_none_or(|&(known, _)| cost < known) {
                best.insert(next, (cost, at));
                queue.push((Reverse(cost + search.least_cost(next, end)), cost, next));
                search.looks += QUEUEING;
            }
        }
        if search.looks > BUDGET * terrain.flags.len().max(1 << 10) {
            return None;
        }
    }
    Some(None)
}

/// A step's change of index across and down. Either may be 0.
type Way = (isize, isize);

impl Search<'_> {
    fn is_open(&self, at: usize, offset: isize) -> bool {
        self.terrain.is(at.wrapping_add_signed(offset), OPEN)
    }

    fn heading(&self, from: usize, to: usize) -> Way {
        let (from, to) = (self.terrain.cell(from), self.terrain.cell(to));
        ((to.x - from.x).signum() as isize, (to.y - from.y).signum() as isize * self.terrain.stride as isize)
    }

    /// Every cell from `start` to the end, given the queued cell that comes before each.
    fn cells_back_to(&self, start: usize, before: impl Fn(usize) -> usize) -> Vec<usize> {
        let (mut path, mut at) = (vec![self.end], self.end);
        while at != start {
            let from = before(at);
            let (across, down) = self.heading(at, from);
            while at != from {
                at = at.wrapping_add_signed(across + down);
                path.push(at);
            }
        }
        path.reverse();
        path
    }

    fn least_cost(&self, from: usize, to: usize) -> u64 {
        let (from, to) = (self.terrain.cell(from), self.terrain.cell(to));
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
    }

    /// The ways in which a cheapest route may go on. A straight one turns only around the end of a wall beside it.
    fn ways_on(&self, from: usize, at: usize) -> Vec<Way> {
        let stride = self.terrain.stride as isize;
        match self.heading(from, at) {
            (0, 0) => [-1, 0, 1]
                .into_iter()
                .flat_map(|x| [-stride, 0, stride].map(|y| (x, y)))
                .filter(|&way| way != (0, 0))
                .collect(),
            (x, y) if x != 0 && y != 0 => vec![(x, y), (x, 0), (0, y)],
            (x, y) => {
                let sides = if x == 0 { [(-1, 0), (1, 0)] } else { [(0, -stride), (0, stride)] };
                let openings = sides
                    .into_iter()
                    .filter(|&(dx, dy)| self.is_open(at, dx + dy) && !self.is_open(at, dx + dy - x - y));
                openings.flat_map(|side| [side, (x + side.0, y + side.1)]).chain([(x, y)]).collect()
            }
        }
    }

    fn scan_straight(&mut self, mut at: usize, step: isize, side: usize) -> Option<usize> {
        let (flags, from) = (&self.terrain.flags[..], at);
        let beside = |at: usize| flags[at - side] & OPEN | (flags[at + side] & OPEN) << 1;
        let mut behind = beside(at);
        let found = loop {
            at = at.wrapping_add_signed(step);
            if flags[at] & OPEN == 0 {
                break None;
            }
            let here = beside(at);
            if at == self.end || here & !behind != 0 {
                break Some(at);
            }
            behind = here;
        };
        self.looks += at.abs_diff(from) / step.unsigned_abs();
        found
    }

    /// The next cell in this direction that is worth queueing.
    fn scan(&mut self, mut at: usize, (x, y): Way) -> Option<usize> {
        if x == 0 || y == 0 {
            return self.scan_straight(at, x + y, if x == 0 { 1 } else { self.terrain.stride });
        }
        while self.is_open(at, x) && self.is_open(at, y) && self.is_open(at, x + y) {
            at = at.wrapping_add_signed(x + y);
            if at == self.end || self.scan(at, (x, 0)).is_some() || self.scan(at, (0, y)).is_some() {
                return Some(at);
            }
        }
        None
    }
}
