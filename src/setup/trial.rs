//! Trying a draft on the levels that it was made from.

use std::path::Path;

use super::code::Code;
use super::levels::Levels;
use super::table::Reading;
use super::toml::slashed;
use crate::board::{Board, Document, with_constants};
use crate::format::config::Config;
use crate::play::{Effort, Grid, Verdict, solve};
use crate::rules::{diagnose_once, is_sound};

/// Searching takes time, and a wrong reading shows early.
const MOST_SEARCHED: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub won: usize,
    /// Where each is.
    pub lost: Vec<String>,
    pub undecided: usize,
    /// How many have errors, which keep them from being judged.
    pub broken: usize,
}

impl Outcome {
    pub fn is_all_won(&self) -> bool {
        self.won > 0 && self.lost.is_empty() && self.undecided + self.broken == 0
    }

    /// The less the better.
    pub fn faults(&self) -> (usize, usize) {
        (self.lost.len() + self.broken, self.undecided)
    }
}

pub struct Trial<'a> {
    pub name: &'a str,
    pub head: &'a str,
    pub levels: &'a Levels<'a>,
    pub code: &'a Code<'a>,
}

impl Trial<'_> {
    fn documents(&self, reading: &Reading) -> Option<Vec<(&Path, Document)>> {
        let mut look_up = |file: &str, name: &str| {
            let source = self.code.sources.iter().find(|source| slashed(source.path) == file);
            let found =
                source.and_then(|it| with_constants(it.tokens.source, it.tokens.language, |code| code.find(name)));
            found.flatten().ok_or_else(String::new)
        };
        let config = Config::parse_with(&reading.text(self.name, self.head, self.levels, &[]), &mut look_up).ok()?;
        let format = config.format(self.name).ok()?;
        self.levels
            .files
            .iter()
            .take(MOST_SEARCHED)
            .map(|file| Some((file.path.as_path(), file.read_as(&config, format)?)))
            .collect()
    }

    /// `None` if the draft is no sound `gridls.toml`.
    pub fn play(&self, reading: &Reading) -> Option<Outcome> {
        let (documents, mut outcome) = (self.documents(reading)?, Outcome::default());
        let boards = documents.iter().flat_map(|(path, it)| it.boards.iter().map(move |board| (path, it, board)));
        for (path, document, board) in boards.take(MOST_SEARCHED) {
            if !is_sound(document, board, None) {
                outcome.broken += 1;
                continue;
            }
            match solve(&Grid::of(board), Effort::Check).verdict() {
                Verdict::Solved => outcome.won += 1,
                Verdict::Unsolvable => outcome.lost.push(place(path, document, board)),
                Verdict::Unknown => outcome.undecided += 1,
            }
        }
        Some(outcome)
    }

    /// Whether a check finds nothing at all. A win is too much to ask of a hard Sokoban board.
    pub fn has_no_fault(&self, reading: &Reading) -> bool {
        let is_clean = |(_, document): &(&Path, Document)| {
            let report = diagnose_once(document, 1, None);
            report.errors + report.others == 0
        };
        self.documents(reading).is_some_and(|documents| documents.iter().all(is_clean))
    }
}

fn place(path: &Path, document: &Document, board: &Board) -> String {
    let line = if document.boards.len() > 1 { format!(":{}", board.lines.start + 1) } else { String::new() };
    format!("{}{line}", slashed(path))
}
