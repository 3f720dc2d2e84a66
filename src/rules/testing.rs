//! Helpers for the engine's tests. A format is a built-in's name, or the body of a `[format.test]` table.

use std::sync::Arc;

use super::{Analysis, Disk, Fix, diagnose_once, fix_all, fixes};
use crate::board::{Board, Cell, Document};
use crate::format::config::Config;
use crate::format::{Code, Format, Severity, builtin};
use crate::play::platformer::Platformer;
use crate::play::{self, Budget, Effort, Grid, Play, Playback, Solution};

pub const CUB: &str = "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 1,2,3\nC 1,2,3\n";

#[path = "../../tests/support/reference.rs"]
pub mod reference;
#[cfg(test)]
pub use reference::DUNGEON;

/// A disk on which the files that this function accepts exist.
pub struct Files(pub fn(&str) -> bool);

impl Disk for Files {
    fn has(&self, named: &str) -> bool {
        self.0(named)
    }

    fn starts_with_bom(&self) -> bool {
        false
    }
}

pub fn made(fix: &Fix) -> Result<Vec<crate::text::TextEdit>, crate::edit::Refusal> {
    Budget::unlimited_for(|budget| fix.edits(&Analysis::default(), budget))
}

pub fn format(format: &str) -> Arc<Format> {
    builtin::named(format)
        .cloned()
        .unwrap_or_else(|| Config::parse(&format!("[format.test]\n{format}")).unwrap().format("test").unwrap().clone())
}

pub fn document(format_text: &str, text: &str) -> Document {
    Document::new(text, format(format_text))
}

pub fn errors(format: &str, text: &str) -> Vec<Code> {
    let report = diagnose_once(&document(format, text), usize::MAX, None);
    report.diagnostics.iter().filter(|found| found.severity == Severity::Error).map(|found| found.code).collect()
}

/// `marked` has «» around each diagnostic. Each expectation is a code, or `code: message`.
#[track_caller]
pub fn check(format: &str, marked: &str, expected: &[&str]) {
    let mut text = marked.replace(['«', '»'], "");
    let report = diagnose_once(&document(format, &text), usize::MAX, None);
    let found: Vec<String> = report
        .diagnostics
        .iter()
        .enumerate()
        .map(|(index, found)| match expected.get(index) {
            Some(&code) if code == found.code.name() => code.into(),
            _ => format!("{}: {}", found.code.name(), found.message),
        })
        .collect();
    assert_eq!(found, expected);
    for found in report.diagnostics.iter().rev() {
        text.insert(found.span.end, '»');
        text.insert(found.span.start, '«');
    }
    assert_eq!(text, marked);
}

/// Applies the first fix whose title starts with `title`. A ‸ marks where the latest typing ended.
#[track_caller]
pub fn check_fix(format: &str, marked: &str, title: &str, expected: &str) {
    let before = document(format, &marked.replace('‸', ""));
    let report = diagnose_once(&before, usize::MAX, None);
    let offered: Vec<_> = report.diagnostics.iter().flat_map(|found| fixes(&before, found, marked.find('‸'))).collect();
    let titles: Vec<_> = offered.iter().map(|fix| &fix.title).collect();
    let fix = offered.iter().find(|fix| fix.title.starts_with(title)).unwrap_or_else(|| panic!("offered: {titles:?}"));
    assert_eq!(before.edited(&made(fix).unwrap()).text, expected);
    assert_eq!(diagnose_once(&document(format, expected), usize::MAX, None).diagnostics, []);
}

#[track_caller]
pub fn check_fix_all(format: &str, text: &str, expected: &str) {
    let before = document(format, text);
    assert_eq!(before.edited(&fix_all(&before, None)).text, expected);
}

pub fn solved(board: &Board) -> Arc<Solution> {
    play::solve(&Grid::of(board), Effort::Editor).solution
}

pub fn played(board: &Board, moves: &str) -> Result<Playback, String> {
    match &board.format.physics {
        Some(physics) => Ok(Platformer::new(&Grid::of(board), physics)?.play(moves, false)),
        None => Play::new(&Grid::of(board))?.play(moves),
    }
}

pub fn played_route(board: &Board, route: &Solution) -> Result<Playback, String> {
    match &board.format.physics {
        Some(physics) => Platformer::new(&Grid::of(board), physics)?.play_route(route, false),
        None => Play::new(&Grid::of(board))?.play_route(route),
    }
}

pub fn route(board: &Board, from: Cell, to: Cell) -> Arc<Solution> {
    Budget::unlimited_for(|budget| play::route(&Grid::of(board).starting_at(from), to, Effort::Report, budget)).solution
}
