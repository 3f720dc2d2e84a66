//! A walker's ways through a world. Plain floor holds no state and can be walked back over, so a way crosses it in one
//! go, to a move that does something. Only where such moves end does the search have positions.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rides::Rides;
use super::router::{DIAGONAL, STRAIGHT};
use crate::format::{Movement, Role};
use crate::play::Move;
use crate::play::explore::{Arrival, Mover, Route, Seen, Way};
use crate::play::step::Outcome;
use crate::play::terrain::{GOAL, OPEN};
use crate::play::world::{State, World};

/// An area with more ways out than this is walked cell by cell: joining each way in to each way out would cost more.
const MOST_EXITS: usize = 128;

const NOT_ARRIVED: (u64, u32) = (u64::MAX, 0);

/// A walk over plain floor to a cell, and then a move from it.
#[derive(Clone, Copy)]
struct Exit {
    /// Where the walk begins.
    origin: u32,
    from: u32,
    step: Move,
    /// The cell that the move is towards.
    towards: u32,
    cost: u64,
}

pub struct Walker<'a> {
    world: &'a World,
    moves: Vec<Move>,
    is_plain: Vec<bool>,
    /// By terrain index, where its exits are in `exits`, once they are known.
    exits_of: Vec<Option<(u32, u32)>>,
    exits: Vec<Exit>,
    /// Scratch space for a walk: one more than each cell's cost, and the move into it.
    costs: Vec<(u64, Move)>,
    touched: Vec<u32>,
    scratch: State,
    passed: Vec<u32>,
    seen: Seen,
    rides: Rides,
    /// A way goes on through open doors and taken keys, until something changes. Far fewer positions are left.
    joins_ways: bool,
    /// Scratch space for that: by terrain index, the cost and the exit that led there.
    arrivals: Vec<Cell<(u64, u32)>>,
    arrived: Vec<u32>,
}

fn cost_of(step: Move) -> u64 {
    if step.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

impl<'a> Walker<'a> {
    pub fn new(world: &'a World) -> Self {
        let cells = world.terrain.flags.len();
        let has_boxes = !world.boxes(&world.first_state).is_empty();
        let is_plain = |at: u32| {
            let tile = world.tile(at);
            let is_idle = !tile.slippery && !tile.required && (!tile.role.is_mechanic() || tile.role == Role::Landing);
            !has_boxes && is_idle && world.terrain.flags[at as usize] & (OPEN | GOAL) == OPEN
        };
        let mut walker = Self {
            world,
            moves: Move::of(world.grid.format.movement).collect(),
            is_plain: (0..cells as u32).map(is_plain).collect(),
            exits_of: vec![None; cells],
            exits: Vec::new(),
            costs: vec![(0, Move::Up); cells],
            touched: Vec::new(),
            scratch: world.first_state.clone(),
            passed: Vec::new(),
            seen: Seen { entered: vec![false; cells], goal: false },
            rides: Rides::default(),
            joins_ways: world.can_undo_every_move(),
            arrivals: vec![Cell::new(NOT_ARRIVED); if world.can_undo_every_move() { cells } else { 0 }],
            arrived: Vec::new(),
        };
        walker.give_up_busy_areas();
        walker
    }

    fn give_up_busy_areas(&mut self) {
        let (terrain, mut is_unseen) = (&self.world.terrain, self.is_plain.clone());
        for first in 0..is_unseen.len() {
            let mut area = Vec::from_iter(std::mem::take(&mut is_unseen[first]).then_some(first));
            let (mut done, mut exits) = (0, 0);
            while let Some(&at) = area.get(done) {
                for side in terrain.sides(at) {
                    area.extend(std::mem::take(&mut is_unseen[side]).then_some(side));
                    exits += usize::from(!self.is_plain[side] && terrain.is(side, OPEN | GOAL));
                }
                done += 1;
            }
            self.joins_ways &= exits <= MOST_EXITS;
            area.into_iter().filter(|_| exits > MOST_EXITS).for_each(|at| self.is_plain[at] = false);
        }
    }

    /// Whether a move from this cell, which is plain or was left freely, stays on plain floor.
    fn stays_plain(&self, at: u32, step: Move) -> bool {
        let (dx, dy) = step.offset();
        let is_plain = |offset| self.is_plain[self.world.beside(at, offset) as usize];
        is_plain((dx, dy)) && (!step.is_diagonal() || (is_plain((dx, 0)) && is_plain((0, dy))))
    }

    /// Whether the player can step off this cell and back with no effect.
    fn is_left_freely(&self, at: u32) -> bool {
        let tile = self.world.tile(at);
        let is_spent = matches!(tile.role, Role::Key | Role::Item | Role::Goal)
            || (tile.role == Role::Door && at != self.world.start);
        self.is_plain[at as usize] || (is_spent && !tile.slippery && self.world.terrain.is(at as usize, OPEN))
    }

    /// Finds the cheapest walk to each plain cell around `start`, and calls `exit` with each other move from those.
    fn walk(&mut self, start: u32, mut exit: impl FnMut(Exit)) {
        self.touched.drain(..).for_each(|at| self.costs[at as usize].0 = 0);
        self.touched.push(start);
        self.costs[start as usize].0 = 1;
        let (may_walk, is_uniform) =
            (self.is_left_freely(start), self.world.grid.format.movement != Movement::EightWay);
        // With one cost for every move, the cells are met in order, and need no heap.
        let (mut heap, mut done) = (BinaryHeap::from([Reverse((1, start))]), 0);
        while let Some((cost, at)) = if is_uniform {
            self.touched.get(done).map(|&at| (self.costs[at as usize].0, at))
        } else {
            heap.pop().map(|entry| entry.0)
        } {
            done += 1;
            if cost > self.costs[at as usize].0 {
                continue;
            }
            self.seen.entered[at as usize] = true;
            for &step in &self.moves {
                let (next, total) = (self.world.beside(at, step.offset()), cost + cost_of(step));
                if !self.world.terrain.is(next as usize, OPEN | GOAL) {
                    continue;
                }
                let known = self.costs[next as usize].0;
                if !(may_walk && self.stays_plain(at, step)) {
                    exit(Exit { origin: start, from: at, step, towards: next, cost: total - 1 });
                } else if known == 0 || total < known {
                    self.touched.extend((known == 0).then_some(next));
                    self.costs[next as usize] = (total, step);
                    heap.extend((!is_uniform).then_some(Reverse((total, next))));
                }
            }
        }
    }

    fn exits_from(&mut self, at: u32) -> (u32, u32) {
        self.exits_of[at as usize].unwrap_or_else(|| {
            let mut exits = std::mem::take(&mut self.exits);
            let first = exits.len() as u32;
            let is_free = self.is_left_freely(at);
            self.walk(at, |exit| exits.extend((!(is_free && exit.towards == at)).then_some(exit)));
            self.exits = exits;
            *self.exits_of[at as usize].insert((first, self.exits.len() as u32))
        })
    }
}

impl Walker<'_> {
    /// The ways that are one walk and one move, of those that are wanted.
    fn each_exit(
        &mut self,
        place: u64,
        state: &State,
        is_wanted: impl Fn(&Exit) -> bool,
        visit: &mut dyn FnMut(Way, &State),
    ) {
        let (first, end) = self.exits_from(place as u32);
        let Self { world, exits, scratch, passed, seen, rides, .. } = self;
        seen.goal |= world.terrain.is(place as usize, GOAL);
        scratch.has_changed = true;
        for label in (first..end).filter(|&label| is_wanted(&exits[label as usize])) {
            if std::mem::take(&mut scratch.has_changed) {
                scratch.words.copy_from_slice(&state.words);
            }
            let Exit { from, step, cost, .. } = exits[label as usize];
            passed.clear();
            let skip = &mut |ride| rides.skip(world, ride, &mut seen.entered);
            match world.step_skipping(scratch, from, step, &mut |at| passed.push(at), skip) {
                Outcome::Moved(to) => {
                    passed.iter().for_each(|&at| seen.entered[at as usize] = true);
                    visit(Way { to: Arrival::At(to.into()), cost, label }, scratch);
                }
                Outcome::Unmodelled(at) => visit(Way { to: Arrival::Unmodelled(at), cost, label }, scratch),
                Outcome::Blocked(by) if world.terrain.flags[by as usize] & (GOAL | OPEN) == GOAL => {
                    (seen.goal, seen.entered[by as usize]) = (true, true);
                }
                Outcome::Blocked(_) | Outcome::OutOfBounds | Outcome::HitWall | Outcome::Lost(_) | Outcome::Endless => {
                }
            }
        }
    }

    fn retrace_exit(&mut self, label: u32, state: &State, route: &mut Route) {
        let (exit, world) = (self.exits[label as usize], self.world);
        let from = exit.origin;
        self.walk(from, drop);
        let before = |&at: &u32| {
            let (dx, dy) = self.costs[at as usize].1.offset();
            (at != from).then(|| world.beside(at, (-dx, -dy)))
        };
        let back: Vec<u32> = std::iter::successors(Some(exit.from), before).collect();
        for &at in back.iter().rev().skip(1) {
            route.moves.push(self.costs[at as usize].1);
            route.path.push(world.cell(at));
        }
        route.moves.push(exit.step);
        route.steps = route.moves.len();
        world.step(&mut state.clone(), exit.from, exit.step, &mut |at| route.path.push(world.cell(at)));
    }
}

impl Mover for Walker<'_> {
    fn first_place(&self, _: &State, at: u32) -> u64 {
        at.into()
    }

    fn each_way(&mut self, place: u64, state: &State, visit: &mut dyn FnMut(Way, &State)) {
        if !self.joins_ways {
            return self.each_exit(place, state, |_| true, visit);
        }
        let (world, arrivals, mut arrived) =
            (self.world, std::mem::take(&mut self.arrivals), std::mem::take(&mut self.arrived));
        let known_cost = |at: u32| arrivals[at as usize].get().0;
        arrived.drain(..).for_each(|at| arrivals[at as usize].set(NOT_ARRIVED));
        arrivals[place as usize].set((0, 0));
        arrived.push(place as u32);
        let mut heap = BinaryHeap::from([Reverse((0, place as u32))]);
        while let Some(Reverse((so_far, at))) = heap.pop() {
            if so_far > known_cost(at) {
                continue;
            }
            // Nothing slides here, so what a move does depends only on the cell that it is towards.
            let is_shorter = |exit: &Exit| so_far + exit.cost < known_cost(exit.towards);
            self.each_exit(at.into(), state, is_shorter, &mut |way, after| {
                let cost = so_far + way.cost;
                let Arrival::At(to) = way.to else { return visit(Way { cost, ..way }, after) };
                let to = to as u32;
                arrivals[to as usize].set((cost, way.label));
                arrived.push(to);
                if (after.has_changed && after.words != state.words) || world.terrain.is(to as usize, GOAL) {
                    visit(Way { cost, ..way }, after);
                } else {
                    heap.push(Reverse((cost, to)));
                }
            });
        }
        (self.arrivals, self.arrived) = (arrivals, arrived);
    }

    fn retrace(&mut self, from: u64, _: u64, label: u32, state: &State, route: &mut Route) {
        self.each_way(from, state, &mut |_, _| {});
        let before = |&label: &u32| {
            Some(self.exits[label as usize].origin)
                .filter(|&at| at != from as u32)
                .map(|at| self.arrivals[at as usize].get().1)
        };
        let labels: Vec<u32> = std::iter::successors(Some(label), before).collect();
        labels.into_iter().rev().for_each(|label| self.retrace_exit(label, state, route));
    }

    fn is_at_rest(&self, _: u64) -> bool {
        true
    }

    fn seen(&mut self) -> &mut Seen {
        &mut self.seen
    }
}
