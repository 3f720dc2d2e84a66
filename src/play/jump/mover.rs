//! A jumper's ways through a world with keys, doors, teleporters and springs.

use super::physics::{self, Physics};
use crate::format::Role;
use crate::play::explore::{Arrival, Mover, Route, Seen, Way};
use crate::play::terrain::{GOAL, OPEN};
use crate::play::world::{State, World};

pub struct Jumper<'a> {
    world: &'a World,
    physics: Physics<'a>,
    scratch: State,
    seen: Seen,
}

impl<'a> Jumper<'a> {
    pub fn new(world: &'a World) -> Self {
        let seen = Seen { entered: vec![false; world.terrain.flags.len()], goal: false };
        Self {
            world,
            physics: Physics::new(&world.terrain, &world.grid.format),
            scratch: world.first_state.clone(),
            seen,
        }
    }
}

/// A locked door is ground like any wall, and a spring gives its own height.
fn landed(world: &World, state: &State, flight: physics::State) -> u64 {
    let below = world.beside(flight.at, (0, 1));
    let height =
        world.tile(below).spring.or(world.is_shut(state, below, flight.at).then_some(world.grid.format.jump.height));
    height.map_or(flight, |height| physics::State::standing(flight.at, height)).packed()
}

impl Mover for Jumper<'_> {
    fn first_place(&self, state: &State, at: u32) -> u64 {
        landed(self.world, state, self.physics.first_state(at as usize))
    }

    fn each_way(&mut self, place: u64, state: &State, visit: &mut dyn FnMut(Way, &State)) {
        let Self { world, physics, scratch, seen } = self;
        seen.entered[place as u32 as usize] = true;
        scratch.has_changed = true;
        if physics.can_lose(physics::State::unpacked(place)) {
            visit(Way { to: Arrival::Restart, cost: 1, label: 0 }, state);
        }
        physics.each_step(physics::State::unpacked(place), |next| {
            if std::mem::take(&mut scratch.has_changed) {
                scratch.words.copy_from_slice(&state.words);
            }
            let flags = world.terrain.flags[next.at as usize];
            if flags & GOAL != 0 && !world.is_shut(state, next.at, place as u32) {
                (seen.goal, seen.entered[next.at as usize]) = (true, true);
            }
            if world.is_shut(state, next.at, place as u32) || (flags & OPEN == 0 && !world.would_finish(state, next.at))
            {
                return;
            }
            seen.entered[next.at as usize] = true;
            let flight = world.enter(scratch, next.at).map_or(next, |arrival| physics.first_state(arrival as usize));
            let to = match world.tile(next.at).role {
                Role::Unmodelled => Arrival::Unmodelled(next.at),
                _ => Arrival::At(landed(world, scratch, flight)),
            };
            visit(Way { to, cost: 1, label: next.at }, scratch);
        });
    }

    fn retrace(&mut self, _: u64, to: u64, label: u32, _: &State, route: &mut Route) {
        route.steps += 1;
        route.path.push(self.world.cell(label));
        route.path.extend((to as u32 != label).then(|| self.world.cell(to as u32)));
    }

    fn is_at_rest(&self, place: u64) -> bool {
        physics::State::unpacked(place).is_standing()
    }

    fn seen(&mut self) -> &mut Seen {
        &mut self.seen
    }
}
