//! A flood that gives the player the benefit of every doubt. What it does not reach, no run of moves can.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::Roaming;
use super::explore::Seen;
use super::terrain::{GOAL, OPEN};
use super::world::{BARE, World};
use crate::board::Cell;
use crate::format::{Movement, Role};

pub const FAR: u32 = u32::MAX;

/// A door's or a gate's role, and its link.
type Barrier = (Role, usize);

pub struct Loose {
    pub roaming: Roaming,
    /// A target that the win needs, and that no box can get to.
    pub missed_target: Option<Cell>,
}

struct Flood<'a> {
    world: &'a World,
    seen: Seen,
    pending: Vec<u32>,
    /// The barriers whose key, switch or plate has been met, and the cells of the others that wait for theirs.
    opened: FxHashSet<Barrier>,
    waiting: FxHashMap<Barrier, Vec<u32>>,
}

/// Where the player may get. `None` where the flood meets an unmodelled tile.
pub fn from_start(world: &World) -> Option<Loose> {
    let (terrain, has_boxes) = (&world.terrain, !world.boxes(&world.first_state).is_empty());
    let seen = Seen { entered: vec![false; terrain.flags.len()], goal: false };
    let mut flood = Flood { world, seen, pending: Vec::new(), opened: Default::default(), waiting: Default::default() };
    flood.enter(world.start, has_boxes)?;
    while let Some(at) = flood.pending.pop() {
        let tile = world.tile(at);
        let is_barrier = tile.role == Role::Door || (tile.role == Role::Gate && !tile.open);
        if flood.seen.entered[at as usize] || (tile.role == Role::Pit && !has_boxes) {
            continue;
        } else if is_barrier && !flood.opened.contains(&(tile.role, tile.link)) {
            flood.waiting.entry((tile.role, tile.link)).or_default().push(at);
        } else {
            flood.enter(at, has_boxes)?;
        }
    }
    Some(Loose { missed_target: flood.missed_target(), roaming: Roaming::of(world, &flood.seen) })
}

impl Flood<'_> {
    /// `None` where something unmodelled may happen.
    fn enter(&mut self, at: u32, has_boxes: bool) -> Option<()> {
        let (world, tile) = (self.world, self.world.tile(at));
        self.seen.entered[at as usize] = true;
        self.seen.goal |= world.terrain.is(at as usize, GOAL);
        match tile.role {
            Role::Unmodelled => return None,
            Role::Key => self.open((Role::Door, tile.link)),
            Role::Switch | Role::Plate => self.open((Role::Gate, tile.link)),
            Role::Teleporter => self.pending.extend(world.destination(at)),
            _ => {}
        }
        if !world.terrain.is(at as usize, OPEN) && at != world.start {
            return Some(());
        }
        for way in Cell::SIDES {
            let next = world.beside(at, way);
            // A box may be pushed where the player cannot follow.
            match world.tile(next).role {
                Role::Unmodelled if has_boxes => return None,
                Role::Plate if has_boxes => self.open((Role::Gate, world.tile(next).link)),
                _ => {}
            }
            if !self.seen.entered[next as usize]
                && world.terrain.is(next as usize, OPEN | GOAL)
                && may_go(world, at, way)
            {
                self.pending.push(next);
            }
        }
        Some(())
    }

    fn open(&mut self, barrier: Barrier) {
        self.opened.insert(barrier);
        self.pending.extend(self.waiting.remove(&barrier).unwrap_or_default());
    }

    fn missed_target(&self) -> Option<Cell> {
        let (grid, terrain) = (&self.world.grid, &self.world.terrain);
        let is_touched = |cell: &Cell| {
            terrain.index(*cell).is_some_and(|at| terrain.sides(at).iter().any(|&side| self.seen.entered[side]))
        };
        let bare = grid.tiles_where(|tile| tile.role.is_target() && !tile.role.is_box());
        let (touched, missed): (Vec<Cell>, Vec<Cell>) = bare.partition(is_touched);
        if touched.len() < self.world.first_state.words[BARE] as usize { missed.first().copied() } else { None }
    }
}

/// Whether the arrows and conveyors allow a step. With diagonals they are not counted, since those pass beside them.
fn may_go(world: &World, at: u32, way: (i64, i64)) -> bool {
    let (here, next) = (world.tile(at), world.tile(world.beside(at, way)));
    let is_against = next.direction == (-way.0, -way.1) || (here.role == Role::Arrow && here.direction != way);
    !is_against || world.grid.format.movement == Movement::EightWay
}

/// By terrain index, how many steps lead to one of `ends` if only walls and hazards are in the way, or else `FAR`.
pub fn distances_to(world: &World, ends: impl Iterator<Item = usize>) -> Vec<u32> {
    let terrain = &world.terrain;
    let mut distances = vec![FAR; terrain.flags.len()];
    let mut pending = VecDeque::from_iter(ends.map(|at| (at, 0)));
    let mut is_followed = vec![false; world.links.len()];
    while let Some((at, distance)) = pending.pop_front() {
        if distances[at] != FAR {
            continue;
        }
        distances[at] = distance;
        let sides = terrain.sides(at).into_iter().filter(|&side| terrain.is(side, OPEN) && distances[side] == FAR);
        pending.extend(sides.map(|side| (side, distance + 1)));
        let tile = world.tile(at as u32);
        if matches!(tile.role, Role::Teleporter | Role::Landing)
            && !std::mem::replace(&mut is_followed[tile.link], true)
        {
            pending.extend(world.links[tile.link].teleporters.iter().map(|&from| (from as usize, distance + 1)));
        }
    }
    distances
}
