//! A game that a person plays key by key, and can take back.

use super::effects::Change;
use super::playback::{Step, Undo};
use super::{Ending, Move, Play};

pub struct Live {
    pub play: Play,
    undos: Vec<Undo>,
}

impl Live {
    pub fn new(play: Play) -> Self {
        Self { play, undos: Vec::new() }
    }

    /// `None` once the game has ended.
    pub fn input(&mut self, input: Result<Move, &str>) -> Option<Step> {
        if self.play.ending != Ending::Unfinished {
            return None;
        }
        let (step, undo) = self.play.step_undoably(input);
        self.undos.push(undo);
        Some(step)
    }

    /// The cells that look different then. `None` where there is nothing to take back.
    pub fn undo(&mut self) -> Option<Vec<Change>> {
        self.undos.pop().map(|undo| self.play.undo(undo))
    }
}
