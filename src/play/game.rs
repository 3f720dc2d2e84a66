//! The kinds of game: how each is played, and how it is searched. `of` is the one place that chooses among them.

use serde::Serialize;

use super::explore::Mover;
use super::judgement::Finding;
use super::solution::Found;
use super::step::Outcome;
use super::world::{State, World};
use super::{Assumption, Budget, Effort, Grid, Move, Reach, Solution, Stopped, jump, platformer, push, walk};
use crate::format::{Format, Movement};

pub trait Game: Sync {
    /// What a player can press. With none, a route can only be watched.
    fn inputs(&self) -> &'static [Input];
    /// `passed` gets each cell that the player enters.
    fn step(&self, world: &World, state: &mut State, from: u32, step: Move, passed: &mut dyn FnMut(u32)) -> Outcome;
    /// The quickest judge that is right for this board.
    fn judge(&self, grid: &Grid) -> &'static dyn Judge;
    /// The ways from one position to the next, on a board with mechanics.
    fn mover<'a>(&self, world: &'a World) -> Box<dyn Mover + 'a>;
    /// The shortest win on a board with none, where every aim is in reach.
    fn plain_win(&self, reach: &Reach, start: usize, any_will_do: bool, budget: &Budget) -> Result<Found, Stopped>;
    /// What every verdict in this game rests on.
    fn assumption(&self) -> Option<Assumption> {
        None
    }
    /// What the length of a route is counted in.
    fn unit(&self) -> &'static str {
        "move"
    }
}

pub trait Judge: Sync {
    /// Whether the board can be won. A win need have no route yet. `earlier` is of the board before its last change.
    fn decide(
        &self,
        grid: &Grid,
        effort: Effort,
        earlier: Option<&Finding>,
        budget: &Budget,
    ) -> Result<Finding, Stopped>;
    /// The shortest route that it can find for a board that is won. `None` leaves the win as it is.
    fn best_win(
        &self,
        grid: &Grid,
        won: &Finding,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Option<Solution>, Stopped>;
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Input {
    pub name: &'static str,
    /// Its default keys: a character, or a name such as `PageUp`.
    pub keys: &'static [&'static str],
}

/// Physics has no moves from cell to cell, so it is no `Game`. `platformer` plays it.
pub fn judge(grid: &Grid) -> &'static dyn Judge {
    if grid.format.physics.is_some() { &platformer::Platforming } else { of(grid).judge(grid) }
}

pub fn inputs(format: &Format) -> &'static [Input] {
    if format.physics.is_some() { platformer::INPUTS } else { of_movement(format.movement).inputs() }
}

pub fn assumption(grid: &Grid) -> Option<Assumption> {
    if grid.format.physics.is_some() { None } else { of(grid).assumption() }
}

/// A format with no movement is never played, and gets the walker's.
pub fn of(grid: &Grid) -> &'static dyn Game {
    of_movement(grid.format.movement)
}

pub fn of_movement(movement: Movement) -> &'static dyn Game {
    match movement {
        Movement::None | Movement::FourWay => &walk::Walking { has_diagonals: false },
        Movement::EightWay => &walk::Walking { has_diagonals: true },
        Movement::Jump => &jump::Jumping,
        Movement::Push => &push::Pushing,
    }
}
