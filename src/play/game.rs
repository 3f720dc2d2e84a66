//! Playing a board move by move. The board itself never changes.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Aims, Move, Solution};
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
}

#[derive(Clone, Debug, Serialize)]
pub struct Playback {
    pub start: Cell,
    pub outcome: Ending,
    pub steps: Vec<Step>,
    /// How it ended, in words.
    pub message: String,
}

/// Holds only what has changed, so that starting a game again costs nothing on a large board.
#[derive(Clone)]
pub struct Game<'a> {
    pub board: &'a Board,
    pub player: Cell,
    pub ending: Ending,
    /// The cells that have gained or lost a box.
    box_changes: FxHashSet<Cell>,
    pub collected: FxHashSet<Cell>,
    aims: Aims,
    pub stray_boxes: usize,
    has_aim: bool,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Self {
        let aims = Aims::of(board);
        let is_pushing = board.format.movement == Movement::Push;
        let boxes = || board.tiles_where(move |tile| is_pushing && tile.role.is_box());
        let mut game = Self {
            board,
            player: super::start(board),
            ending: Ending::Unfinished,
            stray_boxes: boxes().filter(|&cell| !board.role_at(cell).is_target()).count(),
            has_aim: !aims.is_empty() || boxes().next().is_some(),
            box_changes: FxHashSet::default(),
            collected: FxHashSet::default(),
            aims,
        };
        game.arrive(game.player);
        if board.role_at(game.player) == Role::Hazard {
            game.ending = Ending::Lost;
        }
        game
    }

    pub fn has_box(&self, cell: Cell) -> bool {
        let had_box = self.board.format.movement == Movement::Push && self.board.role_at(cell).is_box();
        had_box != self.box_changes.contains(&cell)
    }

    fn has_item(&self, cell: Cell) -> bool {
        self.board.tile_at(cell).is_some_and(|tile| tile.required) && !self.collected.contains(&cell)
    }

    /// Returns whether an item was collected.
    fn arrive(&mut self, cell: Cell) -> bool {
        self.player = cell;
        let collected = self.has_item(cell) && self.collected.insert(cell);
        if self.has_aim
            && self.collected.len() == self.aims.item_count
            && self.stray_boxes == 0
            && (!self.aims.has_goal || self.aims.is_goal(self.board, cell))
        {
            self.ending = Ending::Won;
        }
        collected
    }

    pub fn step(&mut self, step: Result<Move, &str>) -> Step {
        let word = step.map_or_else(str::to_string, |step| step.name().into());
        let refusal = match step {
            Ok(step) => self.obstacle(step),
            Err(word) => {
                let valid = listed(Move::of(self.board.format.movement).map(Move::name), "or");
                Some((StepOutcome::Invalid, Some(format!("{} is not a move. Use {valid}.", quoted(word)))))
            }
        };
        match (refusal, step) {
            (None, Ok(step)) => self.go(step),
            (refusal, _) => {
                let (outcome, message) = refusal.unwrap_or((StepOutcome::Invalid, None));
                if outcome == StepOutcome::Lost {
                    self.ending = Ending::Lost;
                }
                Step { word, outcome, cell: self.player, message, pushed: None, collected: false }
            }
        }
    }

    /// Makes a move that is known to be possible.
    pub fn go(&mut self, step: Move) -> Step {
        let cell = self.player.plus(step.offset());
        let pushed = self.has_box(cell).then(|| cell.plus(step.offset()));
        if let Some(to) = pushed {
            [cell, to].into_iter().for_each(|cell| _ = self.box_changes.remove(&cell) || self.box_changes.insert(cell));
            self.stray_boxes += usize::from(!self.board.role_at(to).is_target());
            self.stray_boxes -= usize::from(!self.board.role_at(cell).is_target());
        }
        let collected = self.arrive(cell);
        let has_won = self.ending == Ending::Won;
        let outcome = if has_won { StepOutcome::Won } else { StepOutcome::Moved };
        Step { word: step.name().into(), outcome, cell, message: has_won.then(|| "You win!".into()), pushed, collected }
    }

    /// What keeps the player from making this move.
    fn obstacle(&self, step: Move) -> Option<(StepOutcome, Option<String>)> {
        let (board, (dx, dy)) = (self.board, step.offset());
        let to = self.player.plus((dx, dy));
        let is_shut_goal = |cell: Cell| board.format.goal_blocks && self.aims.is_goal(board, cell);
        let is_open = |cell: Cell| {
            !matches!(board.role_at(cell), Role::Wall | Role::Platform | Role::Void | Role::Hazard)
                && !is_shut_goal(cell)
        };
        let corners = [(dx, 0), (0, dy)].map(|offset| self.player.plus(offset));
        let cuts_corner = step.is_diagonal() && !corners.into_iter().all(is_open);
        let hits_wall =
            board.role_at(to).is_solid() || (cuts_corner && corners.iter().any(|&cell| board.role_at(cell).is_solid()));
        let beyond = to.plus((dx, dy));

        Some(match board.role_at(to) {
            Role::Void => (StepOutcome::OutOfBounds, Some("You can't move there – it's out of bounds!".into())),
            _ if hits_wall && board.format.hit_wall == HitWall::Lose => {
                (StepOutcome::Lost, Some("You hit a wall – Game Over!".into()))
            }
            _ if hits_wall
                || cuts_corner
                || (is_shut_goal(to)
                    && self.collected.len() + usize::from(self.has_item(to)) < self.aims.item_count) =>
            {
                (StepOutcome::Blocked, None)
            }
            Role::Hazard => {
                let name = board
                    .get(to)
                    .and_then(|value| board.tile(value))
                    .map(|tile| clipped(&tile.name))
                    .unwrap_or_default();
                (StepOutcome::Lost, Some(format!("You ran into the {name} – Game Over!")))
            }
            _ if self.has_box(to) && (!is_open(beyond) || self.has_box(beyond)) => (StepOutcome::Blocked, None),
            _ => return None,
        })
    }

    fn record<T>(mut self, moves: impl Iterator<Item = T>, mut make: impl FnMut(&mut Self, T) -> Step) -> Playback {
        let start = self.player;
        let steps: Vec<Step> =
            moves.map_while(|step| (self.ending == Ending::Unfinished).then(|| make(&mut self, step))).collect();
        let message = match self.ending {
            Ending::Won => "You win!".into(),
            Ending::Lost => steps
                .last()
                .and_then(|step| step.message.clone())
                .unwrap_or_else(|| "You start on a hazard – Game Over!".into()),
            Ending::Unfinished => {
                format!("Not won after {}: the player is at {}.", count(steps.len(), "move"), self.player)
            }
        };
        Playback { start, outcome: self.ending, steps, message }
    }

    /// Fails where the game is not one of typed moves.
    pub fn require_typed_moves(board: &Board) -> Result<(), String> {
        match board.format.movement {
            Movement::Jump => {
                Err("Typed moves are not possible with movement = \"jump\". Leave them out to budget the route.".into())
            }
            _ => Ok(()),
        }
    }
}

pub fn play(board: &Board, moves: &str) -> Result<Playback, String> {
    Game::require_typed_moves(board)?;
    Ok(Game::new(board).record(Move::parse(moves, board.format.movement), Game::step))
}

/// Fails with the reason where there is no solution.
pub fn play_solution(board: &Board, solution: &Solution) -> Result<Playback, String> {
    if solution.path.is_empty() {
        return Err(format!("There is no solution to play. {}", solution.message));
    }
    let moves = solution.path.windows(2).filter_map(|pair| Move::between(pair[0], pair[1]));
    Ok(Game::new(board).record(moves, Game::go))
}
