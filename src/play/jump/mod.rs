//! Platformers: gravity and jumps.

pub mod mover;
pub mod physics;
pub mod route;

use super::explore::Mover;
use super::flooded::Flooded;
use super::game::{Game, Input, Judge};
use super::positions::Positions;
use super::solution::Found;
use super::step::Outcome;
use super::terrain::{GOAL, OPEN};
use super::world::{State, World};
use super::{Assumption, Budget, Grid, Move, Reach, Stopped};

pub struct Jumping;

impl Game for Jumping {
    fn inputs(&self) -> &'static [Input] {
        &[]
    }

    /// One cell of a route. That a jump can follow the route is for the search to show.
    fn step(&self, world: &World, state: &mut State, from: u32, step: Move, passed: &mut dyn FnMut(u32)) -> Outcome {
        let next = world.beside(from, step.offset());
        if !world.terrain.is(next as usize, OPEN | GOAL) || world.is_shut(state, next, from) {
            return Outcome::Blocked(next);
        }
        passed(next);
        let arrival = world.enter(state, next).unwrap_or(next);
        if arrival != next {
            passed(arrival);
        }
        Outcome::Moved(arrival)
    }

    fn judge(&self, grid: &Grid) -> &'static dyn Judge {
        if grid.has_mechanics() || grid.need.is_some() { &Positions } else { &Flooded }
    }

    fn mover<'a>(&self, world: &'a World) -> Box<dyn Mover + 'a> {
        Box::new(mover::Jumper::new(world))
    }

    fn plain_win(&self, reach: &Reach, start: usize, any_will_do: bool, budget: &Budget) -> Result<Found, Stopped> {
        route::shortest_win(reach, start, any_will_do, budget)
    }

    fn assumption(&self) -> Option<Assumption> {
        Some(Assumption::GridJump)
    }

    fn unit(&self) -> &'static str {
        "step"
    }
}
