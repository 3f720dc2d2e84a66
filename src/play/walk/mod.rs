//! Walking, 4-way and 8-way.

pub mod connection;
pub mod flood;
pub mod mover;
pub mod octile_search;
mod regions;
mod rides;
pub mod route;
pub mod router;

use super::explore::Mover;
use super::flooded::Flooded;
use super::game::{Game, Input, Judge};
use super::positions::Positions;
use super::solution::Found;
use super::step::Outcome;
use super::world::{State, World};
use super::{Budget, Grid, Move, Reach, Stopped};

/// The diagonals are the corners of a number pad.
const INPUTS: [Input; 8] = [
    Input { name: "Up", keys: &["Up", "k"] },
    Input { name: "Down", keys: &["Down", "j"] },
    Input { name: "Left", keys: &["Left", "h"] },
    Input { name: "Right", keys: &["Right", "l"] },
    Input { name: "UpLeft", keys: &["Home"] },
    Input { name: "UpRight", keys: &["PageUp"] },
    Input { name: "DownLeft", keys: &["End"] },
    Input { name: "DownRight", keys: &["PageDown"] },
];

pub struct Walking {
    pub has_diagonals: bool,
}

impl Game for Walking {
    fn inputs(&self) -> &'static [Input] {
        if self.has_diagonals { &INPUTS } else { &INPUTS[..4] }
    }

    fn step(
        &self,
        world: &World,
        state: &mut State,
        from: u32,
        step: Move,
        mut passed: &mut dyn FnMut(u32),
    ) -> Outcome {
        world.step(state, from, step, &mut passed)
    }

    fn judge(&self, grid: &Grid) -> &'static dyn Judge {
        if grid.has_mechanics() { &Positions } else { &Flooded }
    }

    fn mover<'a>(&self, world: &'a World) -> Box<dyn Mover + 'a> {
        Box::new(mover::Walker::new(world))
    }

    fn plain_win(&self, reach: &Reach, start: usize, _: bool, budget: &Budget) -> Result<Found, Stopped> {
        route::shortest_win(reach, start, budget)
    }
}
