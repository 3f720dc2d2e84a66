//! One move of a walker. The order in which the mechanics meet is decided here, and nowhere else.

use super::Move;
use super::terrain::{GOAL, HAZARD, OPEN, SOLID};
use super::world::{BARE, GONE, MISSING, Quest, State, World};
use crate::format::Role;

/// A ride is checked for going round in circles once it is this long.
const LONG_RIDE: usize = 32;
/// A ride of fewer cells is quicker to make than to look up.
const LOOKED_UP_RIDE: usize = if cfg!(test) { 1 } else { 8 };

/// A sliding player's cell and direction.
pub type Ride = (u32, (i64, i64));

/// How a move ends. Each cell is a terrain index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Moved(u32),
    OutOfBounds,
    HitWall,
    /// By this cell.
    Blocked(u32),
    /// On this hazard or pit.
    Lost(u32),
    Endless,
    /// The player or a box would enter this cell, and what happens then is not known.
    Unmodelled(u32),
}

impl World {
    /// `passed` gets each cell that the player enters, both ends of a teleport among them.
    pub fn step(&self, state: &mut State, from: u32, step: Move, passed: &mut impl FnMut(u32)) -> Outcome {
        self.step_skipping(state, from, step, passed, &mut |ride| ride)
    }

    /// The same, where `skip` may carry a long slide on over cells that change nothing. Those are not `passed`.
    pub fn step_skipping(
        &self,
        state: &mut State,
        from: u32,
        step: Move,
        passed: &mut impl FnMut(u32),
        skip: &mut impl FnMut(Ride) -> Ride,
    ) -> Outcome {
        let (mut at, mut way) = (from, step.offset());
        let mut earlier = None;
        for length in 0usize.. {
            let next = self.beside(at, way);
            let is_first = length == 0;
            if let Some(obstacle) = self.obstacle(state, at, way, is_first) {
                // A slide simply ends before a step that is blocked.
                return if is_first || matches!(obstacle, Outcome::Unmodelled(_)) {
                    obstacle
                } else {
                    Outcome::Moved(at)
                };
            }
            if self.has_box(state, next) {
                let beyond = self.beside(next, way);
                if self.tile(beyond).role == Role::Unmodelled {
                    return Outcome::Unmodelled(beyond);
                }
                self.push(state, next, beyond);
            }
            if self.terrain.is(next as usize, HAZARD) || self.is_pit(state, next) {
                return Outcome::Lost(next);
            }
            if self.tile(at).role == Role::Crumbling && !state.is_set(self.bit(at) + 1) {
                state.flip(self.bit(at) + 1);
            }
            passed(next);
            at = next;
            let tile = self.tile(at);
            match self.enter(state, at) {
                _ if tile.role == Role::Unmodelled => return Outcome::Unmodelled(at),
                Some(arrival) => {
                    if arrival != at {
                        passed(arrival);
                    }
                    return Outcome::Moved(arrival);
                }
                None if tile.role == Role::Conveyor => way = tile.direction,
                None if tile.slippery && self.terrain.is(at as usize, OPEN) => {}
                None => break,
            }
            if length + 1 >= LOOKED_UP_RIDE {
                (at, way) = skip((at, way));
            }
            // Brent's method: a ride that never ends comes back to a position noted at a power of two.
            if earlier.as_ref().is_some_and(|(place, words)| *place == (at, way) && *words == state.words) {
                return Outcome::Endless;
            }
            if length >= LONG_RIDE && length.is_power_of_two() {
                earlier = Some(((at, way), state.words.clone()));
            }
        }
        Outcome::Moved(at)
    }

    /// A ride one cell on, if it gets there and goes on in every state of the game, and changes nothing.
    pub fn glide(&self, (at, way): Ride) -> Option<Ride> {
        let is_idle = |at: u32| {
            let tile = self.tile(at);
            !tile.required && (!tile.role.is_mechanic() || matches!(tile.role, Role::Ice | Role::Conveyor))
        };
        let (next, state) = (self.beside(at, way), &self.first_state);
        let cells = [at, next, self.beside(at, (way.0, 0)), self.beside(at, (0, way.1))];
        let is_clear =
            self.boxes(state).is_empty() && cells.into_iter().all(is_idle) && self.terrain.is(next as usize, OPEN);
        match self.tile(next) {
            _ if !is_clear || self.obstacle(state, at, way, false).is_some() => None,
            tile if tile.role == Role::Conveyor => Some((next, tile.direction)),
            tile => tile.slippery.then_some((next, way)),
        }
    }

    /// What entering a cell does. For a teleporter, which ends the move, it returns where the player then is.
    pub fn enter(&self, state: &mut State, at: u32) -> Option<u32> {
        let tile = self.tile(at);
        self.pick_up(state, at);
        match tile.role {
            Role::Door if tile.uses_key && !state.is_set(self.bit(at)) => {
                state.flip(self.bit(at));
                self.links[tile.link].counter.into_iter().for_each(|word| state.words[word] -= 1);
            }
            Role::Switch => state.flip(self.links[tile.link].bit + 1),
            Role::Teleporter => return Some(self.destination(at).filter(|&to| !self.has_box(state, to)).unwrap_or(at)),
            _ => {}
        }
        None
    }

    /// What keeps the player at `at` from going one cell this way.
    #[inline]
    fn obstacle(&self, state: &State, at: u32, way: (i64, i64), may_push: bool) -> Option<Outcome> {
        let (next, here, flags) = (self.beside(at, way), self.tile(at), &self.terrain.flags);
        let corners = [(way.0, 0), (0, way.1)].map(|side| self.beside(at, side));
        let is_diagonal = way.0 != 0 && way.1 != 0;
        let is_passable = |corner: u32| {
            flags[corner as usize] & OPEN != 0
                && !self.is_shut(state, corner, at)
                && !self.has_box(state, corner)
                && !self.is_pit(state, corner)
        };
        let tile = self.tile(next);
        let unmodelled_corner = || corners.into_iter().find(|&corner| self.tile(corner).role == Role::Unmodelled);
        let is_against = tile.direction.0 * way.0 + tile.direction.1 * way.1 < 0;
        Some(match flags[next as usize] {
            _ if here.role == Role::Arrow && here.direction != way => Outcome::Blocked(at),
            0 => Outcome::OutOfBounds,
            SOLID => Outcome::HitWall,
            _ if is_diagonal && corners.iter().any(|&corner| flags[corner as usize] == SOLID) => Outcome::HitWall,
            _ if is_diagonal && !corners.into_iter().all(is_passable) => Outcome::Blocked(at),
            flags if flags & (GOAL | OPEN) == GOAL && !self.would_finish(state, next) => Outcome::Blocked(next),
            _ if is_against || self.is_shut(state, next, at) => Outcome::Blocked(next),
            _ if self.has_box(state, next)
                && !(may_push && !is_diagonal && self.takes_box(state, self.beside(next, way), at)) =>
            {
                Outcome::Blocked(next)
            }
            _ if is_diagonal => Outcome::Unmodelled(unmodelled_corner()?),
            _ => return None,
        })
    }

    /// Whether a goal that blocks lets the player in.
    pub fn would_finish(&self, state: &State, goal: u32) -> bool {
        let is_last_item = self.tile(goal).required && !state.is_set(self.bit(goal));
        self.quest != Quest::Roam && state.words[MISSING] <= u32::from(is_last_item) && state.words[BARE] == 0
    }

    /// Whether this is a door or a gate that blocks, with the player where they are.
    pub fn is_shut(&self, state: &State, at: u32, player: u32) -> bool {
        let tile = self.tile(at);
        match tile.role {
            Role::Door => !(tile.uses_key && state.is_set(self.bit(at))) && self.keys_held(state, tile.link) == 0,
            Role::Gate => {
                let link = &self.links[tile.link];
                let is_held = |&plate: &u32| plate == player || self.has_box(state, plate);
                let is_on = state.is_set(link.bit + 1) || (!link.plates.is_empty() && link.plates.iter().all(is_held));
                is_on == tile.open
            }
            _ => false,
        }
    }

    pub fn is_pit(&self, state: &State, at: u32) -> bool {
        match self.tile(at).role {
            Role::Pit => !state.is_set(self.bit(at)),
            Role::Crumbling => state.is_set(self.bit(at) + 1) && !state.is_set(self.bit(at)),
            _ => false,
        }
    }

    fn takes_box(&self, state: &State, at: u32, player: u32) -> bool {
        !self.boxes_stay
            && self.terrain.is(at as usize, OPEN)
            && self.tile(at).role != Role::Door
            && !self.is_shut(state, at, player)
            && !self.has_box(state, at)
    }

    fn push(&self, state: &mut State, from: u32, to: u32) {
        let is_swallowed = self.is_pit(state, to);
        if is_swallowed {
            state.flip(self.bit(to));
        }
        let covers = |at: u32| u32::from(self.counts_targets && self.tile(at).role.is_target());
        let bare = state.word(BARE);
        *bare = (*bare + covers(from)).wrapping_sub(covers(to));
        // Only the boxes between its old place in the order and its new one have to move up.
        let (boxes, to) = (&mut state.words[self.boxes_from..], if is_swallowed { GONE } else { to });
        let (old, new) = (boxes.partition_point(|&at| at < from), boxes.partition_point(|&at| at < to));
        boxes[old] = to;
        if new > old { boxes[old..new].rotate_left(1) } else { boxes[new..=old].rotate_right(1) }
    }
}
