//! Playing a board move by move. The board itself never changes.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::effects::{Change, Held};
use super::platformer::{Corner, Staging};
use super::step::Outcome;
use super::world::{BARE, MISSING, Quest, State, World};
use super::{Budget, Move, Solution, Stopped, game, positions, require_start};
use crate::board::Cell;
use crate::format::{HitWall, Movement, Role};
use crate::play::Grid;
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
    /// Under physics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Corner>,
}

impl Step {
    /// One in which nothing else happens.
    pub(super) fn plain(word: &str, outcome: StepOutcome, cell: Cell, message: Option<String>) -> Self {
        let (path, changes, held) = Default::default();
        Self {
            word: word.into(),
            outcome,
            cell,
            message,
            pushed: None,
            collected: false,
            path,
            changes,
            held,
            body: None,
        }
    }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub physics: Option<Staging>,
}

#[derive(Clone)]
pub struct Play {
    pub ending: Ending,
    world: Arc<World>,
    state: State,
    at: u32,
    /// How each cell looks that no longer looks like its tile.
    shown: FxHashMap<u32, Change>,
    /// What the latest move has replaced in that.
    replaced: Vec<(u32, Option<Change>)>,
}

pub struct Undo {
    state: State,
    at: u32,
    looks: Vec<(u32, Option<Change>)>,
}

/// Where a game stands, without how it looks. It is cheap to take, and can be searched on another thread.
#[derive(Clone)]
pub struct Position {
    world: Arc<World>,
    state: State,
    at: u32,
}

impl Position {
    /// `None` where a short search does not tell.
    pub fn can_be_won(&self, budget: &Budget) -> Result<Option<bool>, Stopped> {
        positions::can_be_won_from(&self.world, self.at, &self.state, budget)
    }
}

const LOST_AT_START: &str = "You start on a hazard – Game Over!";

impl Play {
    pub fn new(grid: &Grid) -> Result<Self, String> {
        require_start(grid)?;
        let world = World::new(grid, Quest::Play).ok_or("This board is too large to play.")?;
        let (state, at) = (world.first_state.clone(), world.start);
        let ending = match world.tile(at).role {
            Role::Hazard | Role::Pit => Ending::Lost,
            _ if world.is_won(&state, at) => Ending::Won,
            _ => Ending::Unfinished,
        };
        Ok(Self { ending, world: Arc::new(world), state, at, shown: FxHashMap::default(), replaced: Vec::new() })
    }

    pub fn grid(&self) -> &Grid {
        &self.world.grid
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
        let floor = || self.world.grid.format.floor().map_or(" ".into(), |tile| tile.value.clone());
        Some(if look.open == Some(true) { floor() } else { look.value })
    }

    pub fn position(&self) -> Position {
        Position { world: self.world.clone(), state: self.state.clone(), at: self.at }
    }

    /// Makes a move, and says no more than how it went. `passed` gets each cell entered.
    pub fn advance(&mut self, step: Move, passed: &mut impl FnMut(u32)) -> Outcome {
        let outcome = game::of(&self.world.grid).step(&self.world, &mut self.state, self.at, step, passed);
        match outcome {
            Outcome::Moved(at) => self.arrive(at),
            Outcome::HitWall if self.world.grid.format.hit_wall == HitWall::Stay => {}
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
        self.replaced.clear();
        let step = match step {
            Ok(step) => step,
            Err(word) => {
                let valid = listed(Move::of(self.world.grid.format.movement).map(Move::name), "or");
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
            |at: u32| self.world.grid.tile_at(self.world.cell(at)).map(|tile| clipped(&tile.name)).unwrap_or_default();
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

    fn stay(&self, word: &str, outcome: StepOutcome, message: Option<String>) -> Step {
        Step { held: self.held(), ..Step::plain(word, outcome, self.player(), message) }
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
                || self.world.grid.tile_at(look.cell).is_some_and(|tile| tile.role == look.role) && look.open.is_none();
            if !known.map_or_else(is_as_drawn, |known| *known == look) {
                self.replaced.push((at, self.shown.insert(at, look.clone())));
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
        Playback { start, outcome: self.ending, changes, steps, message, physics: None }
    }

    pub fn play(&mut self, moves: &str) -> Result<Playback, String> {
        require_inputs(self.grid())?;
        Ok(self.record(Move::parse(moves, self.grid().format.movement), |game, step| Some(game.step(step))))
    }

    /// Fails with the reason where there is no route.
    pub fn play_route(&mut self, route: &Solution) -> Result<Playback, String> {
        if route.path.is_empty() {
            return Err(format!("There is no solution to play. {}", route.message));
        }
        if route.moves.is_empty() {
            // The far end of a teleport is in the path too, and by then the player is there already.
            let follow = |game: &mut Self, &cell: &Cell| Some(game.step(Ok(Move::between(game.player(), cell)?)));
            return Ok(self.record(route.path[1..].iter(), follow));
        }
        Ok(self.record(route.moves.iter(), |game, &step| Some(game.step(Ok(step)))))
    }

    /// Makes a move, and returns it with what it takes to take it back.
    pub fn step_undoably(&mut self, step: Result<Move, &str>) -> (Step, Undo) {
        let (state, at) = (self.state.clone(), self.at);
        let step = self.step(step);
        (step, Undo { state, at, looks: std::mem::take(&mut self.replaced) })
    }

    /// Takes back the latest move, and returns the cells that look different then.
    pub fn undo(&mut self, undo: Undo) -> Vec<Change> {
        (self.state, self.at, self.ending) = (undo.state, undo.at, Ending::Unfinished);
        let restore = |(at, look): (u32, Option<Change>)| {
            match look.clone() {
                Some(look) => self.shown.insert(at, look),
                None => self.shown.remove(&at),
            };
            look.unwrap_or_else(|| self.world.look(&self.state, at, self.at, false))
        };
        undo.looks.into_iter().rev().map(restore).collect()
    }
}

pub fn require_inputs(grid: &Grid) -> Result<(), String> {
    if game::inputs(&grid.format).is_empty() {
        return Err(
            "Typed moves are not possible with movement = \"jump\" and no physics. Leave them out to watch the route."
                .into(),
        );
    }
    Ok(())
}

/// The win that these moves give, without those that are blocked or come after it. `None` if they give none.
pub fn replayed(grid: &Grid, moves: impl IntoIterator<Item = Move>) -> Option<Solution> {
    let mut game = Play::new(grid).ok()?;
    let (mut made, mut passed, mut letters) = (Vec::new(), vec![game.at], String::new());
    for step in moves {
        if game.ending != Ending::Unfinished {
            break;
        }
        let is_push = game.world.has_box(&game.state, game.world.beside(game.at, step.offset()));
        match game.advance(step, &mut |at| passed.push(at)) {
            Outcome::Moved(_) => made.push(step),
            Outcome::Unmodelled(_) => return None,
            _ => continue,
        }
        let letter = char::from(step.name().as_bytes()[0]);
        letters.push(if is_push { letter } else { letter.to_ascii_lowercase() });
    }
    if game.ending != Ending::Won {
        return None;
    }
    let path = passed.into_iter().map(|at| game.world.cell(at)).collect();
    let mut win = Solution::of_moves(made, path, grid.format.movement, false);
    if grid.format.movement == Movement::Push {
        (win.pushes, win.lurd) = (Some(letters.matches(char::is_uppercase).count()), Some(letters));
    }
    Some(win)
}
