//! Playing a board move by move. The board itself never changes.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::effects::{Change, Held};
use super::step::Outcome;
use super::world::{BARE, MISSING, Quest, State, World};
use super::{Budget, Move, Solution, Stopped, judgement, require_start};
use crate::board::{Board, Cell};
use crate::format::{HitWall, Movement, Role};
use crate::text::wording::{clipped, count, listed, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepOutcome {
    Moved,
    OutOfBounds,
    Invalid,
    Blocked,
    Lost,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won,
    Lost,
    Unfinished,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    #[serde(rename = "move")]
    pub word: String,
    pub outcome: StepOutcome,
    /// Where the player is afterwards.
    #[serde(flatten)]
    pub cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Where the box that stood on `cell` went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushed: Option<Cell>,
    /// A required item was picked up here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub collected: bool,
    /// Every cell entered, where that is more than one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub held: Vec<Held>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Playback {
    pub start: Cell,
    pub outcome: Ending,
    /// How the board looks before the first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    pub steps: Vec<Step>,
    /// How it ended, in words.
    pub message: String,
}

#[derive(Clone)]
pub struct Game<'a> {
    pub board: &'a Board,
    pub ending: Ending,
    world: Rc<World<'a>>,
    state: State,
    at: u32,
    /// How each cell looks that no longer looks like its tile.
    shown: FxHashMap<u32, Change>,
}

const LOST_AT_START: &str = "You start on a hazard – Game Over!";

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Result<Self, String> {
        require_start(board)?;
        let world = World::new(board, Quest::Win).ok_or("This board is too large to play.")?;
        let (state, at) = (world.first_state.clone(), world.start);
        let ending = match world.tile(at).role {
            Role::Hazard | Role::Pit => Ending::Lost,
            _ if world.is_won(&state, at) => Ending::Won,
            _ => Ending::Unfinished,
        };
        Ok(Self { board, ending, world: Rc::new(world), state, at, shown: FxHashMap::default() })
    }

    pub fn player(&self) -> Cell {
        self.world.cell(self.at)
    }

    /// How many more boxes must be on targets.
    pub fn bare_targets(&self) -> u32 {
        self.state.words[BARE]
    }

    pub fn held(&self) -> Vec<Held> {
        self.world.held(&self.state)
    }

    /// The text to draw for a cell that the player is not on.
    pub fn text_at(&self, cell: Cell) -> Option<String> {
        let at = self.world.terrain.index(cell)? as u32;
        let look = self.shown.get(&at).cloned().unwrap_or_else(|| self.world.look(&self.state, at, self.at, false));
        let floor = || self.board.format.floor().map_or(" ".into(), |tile| tile.value.clone());
        Some(if look.open == Some(true) { floor() } else { look.value })
    }

    /// `None` where a short search does not tell.
    pub fn can_still_be_won(&self, budget: &Budget) -> Result<Option<bool>, Stopped> {
        judgement::can_be_won_from(&self.world, self.at, &self.state, budget)
    }

    /// Makes a move, and says no more than how it went. `passed` gets each cell entered.
    pub fn advance(&mut self, step: Move, passed: &mut impl FnMut(u32)) -> Outcome {
        let outcome = self.world.step(&mut self.state, self.at, step, passed);
        match outcome {
            Outcome::Moved(at) => self.arrive(at),
            Outcome::HitWall if self.board.format.hit_wall == HitWall::Stay => {}
            Outcome::HitWall | Outcome::Lost(_) | Outcome::Endless => self.ending = Ending::Lost,
            Outcome::OutOfBounds | Outcome::Blocked(_) | Outcome::Unmodelled(_) => {}
        }
        outcome
    }

    fn arrive(&mut self, at: u32) {
        self.at = at;
        if self.world.is_won(&self.state, at) {
            self.ending = Ending::Won;
        }
    }

    pub fn step(&mut self, step: Result<Move, &str>) -> Step {
        let step = match step {
            Ok(step) => step,
            Err(word) => {
                let valid = listed(Move::of(self.board.format.movement).map(Move::name), "or");
                return self.stay(
                    word,
                    StepOutcome::Invalid,
                    Some(format!("{} is not a move. Use {valid}.", quoted(word))),
                );
            }
        };
        let (from, missing, mut passed) = (self.at, self.state.words[MISSING], Vec::new());
        let ahead = self.world.beside(from, step.offset());
        let pushed = self.world.has_box(&self.state, ahead).then(|| self.world.beside(ahead, step.offset()));
        // Only a slide can change something and then fail.
        let tile = self.world.tile(ahead);
        let before = (tile.slippery
            || tile.role == Role::Conveyor
            || self.world.tile(from).role == Role::Crumbling
            || tile.role == Role::Unmodelled)
            .then(|| self.state.clone());
        let outcome = self.advance(step, &mut |at| passed.push(at));
        let name =
            |at: u32| self.board.tile_at(self.world.cell(at)).map(|tile| clipped(&tile.name)).unwrap_or_default();
        let (outcome, message) = match outcome {
            Outcome::Moved(_) => return self.moved(step.name(), from, passed, pushed, missing),
            Outcome::OutOfBounds => {
                (StepOutcome::OutOfBounds, Some("You can't move there – it's out of bounds!".into()))
            }
            Outcome::HitWall if self.ending == Ending::Lost => {
                (StepOutcome::Lost, Some("You hit a wall – Game Over!".into()))
            }
            Outcome::Blocked(by) if self.world.is_shut(&self.state, by, from) => {
                (StepOutcome::Blocked, Some(format!("The {} is shut.", name(by))))
            }
            Outcome::HitWall | Outcome::Blocked(_) => (StepOutcome::Blocked, None),
            Outcome::Lost(at) if self.world.is_pit(&self.state, at) => {
                (StepOutcome::Lost, Some("You fell into a pit – Game Over!".into()))
            }
            Outcome::Lost(at) => (StepOutcome::Lost, Some(format!("You ran into the {} – Game Over!", name(at)))),
            Outcome::Endless => (StepOutcome::Lost, Some("This ride never ends – Game Over!".into())),
            Outcome::Unmodelled(at) => (
                StepOutcome::Blocked,
                Some(format!("gridls cannot know what happens at {}: it is unmodelled.", self.world.cell(at))),
            ),
        };
        if let Some(before) = before {
            self.state = before;
        }
        self.stay(step.name(), outcome, message)
    }

    /// Follows one step of a jumper's path.
    fn follow(&mut self, to: Cell) -> Option<Step> {
        let (from, missing) = (self.at, self.state.words[MISSING]);
        let step = Move::between(self.player(), to)?;
        let entered = self.world.beside(from, step.offset());
        let arrival = self.world.enter(&mut self.state, entered).filter(|&arrival| arrival != entered);
        self.arrive(arrival.unwrap_or(entered));
        Some(self.moved(step.name(), from, Vec::from_iter([entered].into_iter().chain(arrival)), None, missing))
    }

    fn stay(&self, word: &str, outcome: StepOutcome, message: Option<String>) -> Step {
        let (cell, held) = (self.player(), self.held());
        Step {
            word: word.into(),
            outcome,
            cell,
            message,
            pushed: None,
            collected: false,
            path: Vec::new(),
            changes: Vec::new(),
            held,
        }
    }

    fn moved(&mut self, word: &str, from: u32, passed: Vec<u32>, pushed: Option<u32>, missing: u32) -> Step {
        let has_won = self.ending == Ending::Won;
        let step = self.stay(
            word,
            if has_won { StepOutcome::Won } else { StepOutcome::Moved },
            has_won.then(|| "You win!".into()),
        );
        let mut changes = self.changes([from].into_iter().chain(passed.iter().copied()), true);
        changes.extend(self.changes(pushed, false));
        let world = self.world.clone();
        let is_trigger = |&at: &u32| matches!(world.tile(at).role, Role::Switch | Role::Plate);
        for at in passed.iter().copied().chain(pushed).chain([from]).filter(is_trigger) {
            changes.extend(self.changes(world.links[world.tile(at).link].gates.iter().copied(), false));
        }
        let path = passed.iter().filter(|_| passed.len() > 1).map(|&at| world.cell(at)).collect();
        Step {
            pushed: pushed.map(|at| world.cell(at)),
            collected: self.state.words[MISSING] < missing,
            path,
            changes,
            ..step
        }
    }

    /// Those of these cells that look different now.
    fn changes(&mut self, cells: impl IntoIterator<Item = u32>, has_passed: bool) -> Vec<Change> {
        let mut changes = Vec::new();
        for at in cells {
            let (tile, known) = (self.world.tile(at), self.shown.get(&at));
            let is_bare_floor =
                tile.role == Role::Floor && !tile.required && known.is_none() && !self.world.has_box(&self.state, at);
            let Some(look) = (!is_bare_floor).then(|| self.world.look(&self.state, at, self.at, has_passed)) else {
                continue;
            };
            let is_as_drawn =
                || self.board.tile_at(look.cell).is_some_and(|tile| tile.role == look.role) && look.open.is_none();
            if !known.map_or_else(is_as_drawn, |known| *known == look) {
                self.shown.insert(at, look.clone());
                changes.push(look);
            }
        }
        changes
    }

    fn record<T>(
        &mut self,
        moves: impl Iterator<Item = T>,
        mut make: impl FnMut(&mut Self, T) -> Option<Step>,
    ) -> Playback {
        let (start, world) = (self.player(), self.world.clone());
        let mut changes = self.changes([self.at], true);
        changes.extend(self.changes(world.links.iter().flat_map(|link| &link.gates).copied(), false));
        let steps: Vec<Step> =
            moves.map_while(|step| (self.ending == Ending::Unfinished).then(|| make(self, step))).flatten().collect();
        let message = match self.ending {
            Ending::Won => "You win!".into(),
            Ending::Lost => steps.last().and_then(|step| step.message.clone()).unwrap_or_else(|| LOST_AT_START.into()),
            Ending::Unfinished => {
                format!("Not won after {}: the player is at {}.", count(steps.len(), "move"), self.player())
            }
        };
        Playback { start, outcome: self.ending, changes, steps, message }
    }

    pub fn play(&mut self, moves: &str) -> Result<Playback, String> {
        match self.board.format.movement {
            Movement::Jump => {
                Err("Typed moves are not possible with movement = \"jump\". Leave them out to watch the route.".into())
            }
            movement => Ok(self.record(Move::parse(moves, movement), |game, step| Some(game.step(step)))),
        }
    }

    /// Fails with the reason where there is no route.
    pub fn play_route(&mut self, route: &Solution) -> Result<Playback, String> {
        match self.board.format.movement {
            _ if route.path.is_empty() => Err(format!("There is no solution to play. {}", route.message)),
            Movement::Jump => Ok(self.record(route.path[1..].iter(), |game, &cell| game.follow(cell))),
            _ => Ok(self.record(route.moves.iter(), |game, &step| Some(game.step(Ok(step))))),
        }
    }
}

#[cfg(any(test, fuzzing))]
pub fn play(board: &Board, moves: &str) -> Result<Playback, String> {
    Game::new(board)?.play(moves)
}

#[cfg(any(test, fuzzing))]
pub fn play_solution(board: &Board, solution: &Solution) -> Result<Playback, String> {
    Game::new(board)?.play_route(solution)
}
