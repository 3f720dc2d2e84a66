//! Pushing boxes: dead boxes, stored solutions, and the solver. `docs/sokoban.md` tells how the parts fit.

mod advice;
mod agenda;
mod corral;
mod dead_boxes;
mod effort;
mod features;
mod fewest;
mod floor;
mod frozen;
mod hauls;
mod loops;
mod matching;
mod packing;
mod portfolio;
mod puzzle;
mod retreat;
mod search;
mod solve;
mod stored;
mod traps;
mod unpacking;

pub use dead_boxes::{dead_boxes, hopeless_box};
pub use fewest::Fewest;
pub use solve::{is_plain, search};
pub use stored::{Replay, replay, stored_solution};
#[cfg(test)]
pub use {
    effort::{Meter, Progress},
    floor::Floor,
    retreat::Retreat,
};

use super::explore::Mover;
use super::game::{Game, Input, Judge};
use super::positions::Positions;
use super::solution::Found;
use super::step::Outcome;
use super::walk::Walking;
use super::world::{State, World};
use super::{Budget, Grid, Move, Reach, Stopped};

/// It is played as walking is. What differs is how many targets must be covered, and the solver.
pub struct Pushing;

const WALKING: Walking = Walking { has_diagonals: false };

impl Game for Pushing {
    fn inputs(&self) -> &'static [Input] {
        WALKING.inputs()
    }

    fn step(&self, world: &World, state: &mut State, from: u32, step: Move, passed: &mut dyn FnMut(u32)) -> Outcome {
        WALKING.step(world, state, from, step, passed)
    }

    fn judge(&self, grid: &Grid) -> &'static dyn Judge {
        if is_plain(grid) { &solve::Solver } else { &Positions }
    }

    fn mover<'a>(&self, world: &'a World) -> Box<dyn Mover + 'a> {
        WALKING.mover(world)
    }

    fn plain_win(&self, reach: &Reach, start: usize, any_will_do: bool, budget: &Budget) -> Result<Found, Stopped> {
        WALKING.plain_win(reach, start, any_will_do, budget)
    }
}
