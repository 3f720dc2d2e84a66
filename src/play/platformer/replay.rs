//! A game that someone plays or watches: moves in, and steps that can be drawn out.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::course::Course;
use super::frame::End;
use super::keys::{Hold, Keys};
use super::run::Run;
use super::start::{centre_cell, nearest_cell};
use crate::board::Cell;
use crate::format::physics::units;
use crate::format::{Physics, Role};
use crate::play::effects::{Change, Held};
use crate::play::playback::Step;
use crate::play::{Ending, Grid, Playback, Solution, StepOutcome};
use crate::text::wording::{clipped, count, quoted};

/// Over four hours at 60 frames a second.
const MOST_FRAMES: usize = 1_000_000;

/// The body's top left, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Corner {
    pub x: f64,
    pub y: f64,
}

impl From<[i64; 2]> for Corner {
    fn from([x, y]: [i64; 2]) -> Self {
        Self { x: units(x), y: units(y) }
    }
}

/// What it takes to draw the body.
#[derive(Clone, Debug, Serialize)]
pub struct Staging {
    pub tile: [f64; 2],
    pub body: [f64; 2],
    pub fps: f64,
    pub start: Corner,
}

/// The keys of a route, and where they take the body.
#[derive(Clone, Debug)]
pub struct Flight {
    pub holds: Vec<Hold>,
    /// The body's centre in cells, frame by frame. A teleport starts a new line.
    pub arcs: Vec<Vec<(f32, f32)>>,
    /// The body's width and height in cells.
    pub body: (f32, f32),
    pub leeway: Option<u8>,
}

/// Adds the cells that the body's centre passes in one frame: first sideways, then up or down.
fn extend_path(path: &mut Vec<Cell>, from: Cell, to: Cell, is_teleport: bool) {
    let mut cell = from;
    while cell != to {
        let step = if cell.x != to.x { ((to.x - cell.x).signum(), 0) } else { (0, (to.y - cell.y).signum()) };
        cell = if is_teleport { to } else { cell.plus(step) };
        path.push(cell);
    }
}

/// The route that these keys play, up to the end of the game. It is a win only if they win.
pub fn played(course: &Course, physics: &Physics, frames: &[Keys]) -> (Solution, bool) {
    let in_cells = |length: i64, axis: usize| (length as f64 / physics.tile[axis] as f64) as f32;
    let centre = |[x, y]: [i64; 2]| (in_cells(x + physics.body[0] / 2, 0), in_cells(y + physics.body[1] / 2, 1));
    let mut run = Run::new(course, physics);
    let (mut path, mut arcs) = (vec![centre_cell(physics, run.corner())], vec![vec![centre(run.corner())]]);
    let (mut length, mut was_teleported) = (0, false);
    run.play(course, physics, frames.iter().copied(), |run| {
        let is_teleport = run.pose.is_teleported && !was_teleported;
        let from = path[path.len() - 1];
        extend_path(&mut path, from, centre_cell(physics, run.corner()), is_teleport);
        match arcs.last_mut() {
            Some(arc) if !is_teleport => arc.push(centre(run.corner())),
            _ => arcs.push(vec![centre(run.corner())]),
        }
        (length, was_teleported) = (length + 1, run.pose.is_teleported);
    });
    let body = (in_cells(physics.body[0], 0), in_cells(physics.body[1], 1));
    let flight = Flight { holds: Hold::of_frames(&frames[..length]), arcs, body, leeway: None };
    (Solution::of_flight(flight, path, length, physics.fps), run.is_won)
}

pub fn route(course: &Course, physics: &Physics, frames: &[Keys]) -> Solution {
    played(course, physics, frames).0
}

#[derive(Clone)]
pub struct Platformer {
    course: Arc<Course>,
    physics: Physics,
    run: Run,
    frames: usize,
}

impl Platformer {
    pub fn new(grid: &Grid, physics: &Physics) -> Result<Self, String> {
        let course = Course::new(grid, physics, None)?;
        Ok(Self { run: Run::new(&course, physics), course: Arc::new(course), physics: physics.clone(), frames: 0 })
    }

    pub fn ending(&self) -> Ending {
        match self.run.end {
            Some(_) => Ending::Lost,
            None if self.run.is_won => Ending::Won,
            None => Ending::Unfinished,
        }
    }

    pub fn frame_time(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.physics.fps)
    }

    pub fn player(&self) -> Cell {
        nearest_cell(&self.course.grid, centre_cell(&self.physics, self.run.corner()))
    }

    pub fn held(&self) -> Vec<Held> {
        self.course.locks.held(&self.course.grid, self.run.pose.bag)
    }

    /// The cells that no longer show their tiles.
    pub fn emptied(&self) -> impl Iterator<Item = Cell> {
        self.course.grid.tiles_where(|tile| tile.role == Role::Start).take(1).chain(self.taken_since(0))
    }

    fn taken_since(&self, count: usize) -> impl Iterator<Item = Cell> {
        self.run.taken[count..].iter().map(|&id| self.course.thing(id).cell)
    }

    fn as_floor(&self, cell: Cell) -> Change {
        let (role, floor) = (Role::Floor, self.course.grid.format.floor());
        let (value, name) = floor.map_or((" ".into(), role.name()), |tile| (tile.value.clone(), tile.name.clone()));
        Change {
            cell,
            value,
            role,
            color: floor.map_or(role.colour(), |tile| tile.colour).to_string(),
            name,
            open: None,
        }
    }

    /// Plays one move. `None` once the game has ended.
    pub fn step(&mut self, word: &str) -> Option<Step> {
        if self.run.is_over() {
            return None;
        }
        let Some(hold) = Hold::parse(word) else {
            let advice = "Join Left, Right, Up, Down or Jump with +, or use Wait, and add the frames: Right+Jump*12.";
            return Some(self.stay(
                word,
                StepOutcome::Invalid,
                Some(format!("{} is not a move. {advice}", quoted(word))),
            ));
        };
        if hold.frames > MOST_FRAMES - self.frames {
            let message = format!("A game lasts at most {MOST_FRAMES} frames.");
            return Some(self.stay(word, StepOutcome::Invalid, Some(message)));
        }
        let (course, physics) = (&*self.course, &self.physics);
        let (taken, items) = (self.run.taken.len(), self.run.items);
        let (mut path, mut last) = (Vec::new(), (self.run.pose, self.run.x));
        self.run.play(course, physics, std::iter::repeat_n(hold.keys, hold.frames), |run| {
            self.frames += 1;
            if !matches!(run.end, Some(End::Unmodelled(_))) {
                let (from, to) = (centre_cell(physics, [last.1, last.0.y]), centre_cell(physics, run.corner()));
                extend_path(&mut path, from, to, run.pose.is_teleported && !last.0.is_teleported);
                last = (run.pose, run.x);
            }
        });
        let (outcome, message) = match self.run.end {
            None if self.run.is_won => (StepOutcome::Won, Some("You win!".into())),
            None => (StepOutcome::Moved, None),
            Some(End::Fell) => (StepOutcome::Lost, Some("You fell out of the level – Game Over!".into())),
            Some(End::Hazard(id)) => {
                let name = course.grid.tile_at(course.thing(id).cell).map(|tile| clipped(&tile.name));
                (StepOutcome::Lost, Some(format!("You ran into the {} – Game Over!", name.unwrap_or_default())))
            }
            Some(End::Unmodelled(id)) => {
                ((self.run.pose, self.run.x), self.run.end) = (last, None);
                let cell = course.thing(id).cell;
                (StepOutcome::Blocked, Some(format!("gridls cannot know what happens at {cell}: it is unmodelled.")))
            }
        };
        let changes = self.taken_since(taken).map(|cell| self.as_floor(cell)).collect();
        Some(Step {
            collected: self.run.items > items,
            path,
            changes,
            ..self.stay(&hold.to_string(), outcome, message)
        })
    }

    fn stay(&self, word: &str, outcome: StepOutcome, message: Option<String>) -> Step {
        Step {
            body: Some(self.run.corner().into()),
            held: self.held(),
            ..Step::plain(word, outcome, self.player(), message)
        }
    }

    /// Fails with the reason where there is no route.
    pub fn play_route(&mut self, route: &Solution, by_frame: bool) -> Result<Playback, String> {
        match route.flight {
            Some(_) => Ok(self.play(&route.move_names().join(" "), by_frame)),
            None => Err(format!("There is no solution to play. {}", route.message)),
        }
    }

    /// With `by_frame`, each frame is a step of its own.
    pub fn play(&mut self, moves: &str, by_frame: bool) -> Playback {
        let (start, physics) = (self.player(), &self.physics);
        let staging = Staging {
            tile: physics.tile.map(units),
            body: physics.body.map(units),
            fps: physics.fps,
            start: self.run.corner().into(),
        };
        let changes = self.emptied().map(|cell| self.as_floor(cell)).collect();
        let mut steps = Vec::new();
        for word in moves.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()) {
            match Hold::parse(word)
                .filter(|hold| by_frame && steps.len() + hold.frames.min(MOST_FRAMES) <= MOST_FRAMES / 10)
            {
                Some(Hold { keys, frames }) => {
                    let word = Hold { keys, frames: 1 }.to_string();
                    steps.extend((0..frames).map_while(|_| self.step(&word)));
                }
                None => steps.extend(self.step(word)),
            }
        }
        let last = steps.last().and_then(|step| step.message.clone()).filter(|_| self.run.is_over());
        let unfinished =
            || format!("Not won after {}: the player is at {}.", count(self.frames, "frame"), self.player());
        let message = last.unwrap_or_else(unfinished);
        Playback { start, outcome: self.ending(), changes, steps, message, physics: Some(staging) }
    }
}
