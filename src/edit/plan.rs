//! The cells that a board should have after an edit.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::cell_text::{CellTexts, PlannedCell};
use super::walls::PlannedWalls;
use super::{Refusal, refuse};
use crate::board::{Board, Fact, MAX_CELLS, MAX_LINES, Value, Values, too_large};
use crate::format::Role;
use crate::text::wording::{listed, quoted};

pub struct Plan<'a> {
    pub(super) board: &'a Board,
    pub(super) values: Arc<Values>,
    pub(super) texts: CellTexts,
    pub(super) rows: Vec<PlannedRow>,
    /// What the header should declare, after an edit that changes the shape.
    pub(super) size: Option<(usize, usize)>,
    /// For a start or goal that the header gives.
    pub(super) header_edits: Vec<crate::text::TextEdit>,
    /// For a maze with walls between its cells.
    pub(super) walls: Option<PlannedWalls>,
    /// Removing a note is the point of this plan.
    pub removes_text: bool,
}

#[derive(Clone)]
pub(super) enum PlannedRow {
    /// The board's row with this index.
    Kept(usize),
    Changed(usize, Vec<PlannedCell>),
    New(Vec<PlannedCell>),
}

impl<'a> Plan<'a> {
    pub fn new(board: &'a Board) -> Result<Self, Refusal> {
        if let Some(message) = board.too_large() {
            return refuse(message);
        }
        if let Some(Fact::OpenQuote(span)) = board.facts.iter().find(|fact| matches!(fact, Fact::OpenQuote(_))) {
            let line = board.text.byte_to_line(span.start) + 1;
            return refuse(format!(
                "The quote on line {line} is not closed on that line, so the cells are not certain. Close it first."
            ));
        }
        if let Some(Fact::BrokenWall(flaw)) = board.facts.iter().find(|fact| matches!(fact, Fact::BrokenWall(_))) {
            let line = board.text.byte_to_line(flaw.span.start) + 1;
            return refuse(format!("A wall on line {line} is broken, so the maze is not certain. Mend it first."));
        }
        Ok(Self {
            board,
            walls: board.walls.as_deref().map(PlannedWalls::of),
            values: board.values.clone(),
            texts: CellTexts::default(),
            rows: (0..board.rows.len()).map(PlannedRow::Kept).collect(),
            size: None,
            header_edits: Vec::new(),
            removes_text: false,
        })
    }

    pub(super) fn cells(&self, y: usize) -> Cow<'_, [PlannedCell]> {
        match &self.rows[y] {
            PlannedRow::Kept(from) => self.texts.row(self.board, *from).into(),
            PlannedRow::Changed(_, cells) | PlannedRow::New(cells) => cells.into(),
        }
    }

    pub(super) fn len(&self, y: usize) -> usize {
        match &self.rows[y] {
            PlannedRow::Kept(from) => self.board.rows[*from].len(),
            PlannedRow::Changed(_, cells) | PlannedRow::New(cells) => cells.len(),
        }
    }

    pub(super) fn get(&self, x: usize, y: usize) -> Option<Value> {
        match self.rows.get(y)? {
            PlannedRow::Kept(from) => self.board.rows[*from].get(x),
            PlannedRow::Changed(_, cells) | PlannedRow::New(cells) => cells.get(x).map(|cell| cell.value),
        }
    }

    pub fn remove_row(&mut self, y: usize) {
        self.rows.remove(y);
    }

    pub fn cells_mut(&mut self, y: usize) -> &mut Vec<PlannedCell> {
        if let PlannedRow::Kept(from) = self.rows[y] {
            self.rows[y] = PlannedRow::Changed(from, self.texts.row(self.board, from));
        }
        match &mut self.rows[y] {
            PlannedRow::Changed(_, cells) | PlannedRow::New(cells) => cells,
            PlannedRow::Kept(_) => unreachable!("a kept row has just become a changed one"),
        }
    }

    /// A value that the user names, if this board can hold it.
    pub fn value(&mut self, text: &str) -> Result<PlannedCell, Refusal> {
        let format = &self.board.format;
        // An element of a literal is quoted and escaped as it needs, so only its language limits it.
        let is_element = self.board.literal.is_some()
            && self.board.spelling() == crate::board::Spelling::Array
            && !text.contains(char::is_control);
        if let Some(reason) = self.board.spelling().rejects(text).filter(|_| !is_element) {
            return refuse(format!("A cell of this file cannot hold {}: {reason}.", quoted(text)));
        }
        if format.has_legend() && format.tile(text).is_none() {
            let tiles = listed(format.tiles.iter().map(|tile| quoted(&tile.value)), "and");
            return refuse(format!(
                "The format {} has no tile {}. Its tiles are {tiles}.",
                quoted(&format.name),
                quoted(text)
            ));
        }
        Ok(PlannedCell::new(Values::intern(&mut self.values, text)))
    }

    pub fn empty(&mut self) -> Result<PlannedCell, Refusal> {
        let format = &self.board.format;
        let lacking = || {
            Refusal(format!(
                "The format {} has no empty tile. Name one with 'empty' in gridls.toml.",
                quoted(&format.name)
            ))
        };
        self.value(format.empty().ok_or_else(lacking)?)
    }

    /// What stands for the cells that a short row lacks.
    pub(super) fn filler(&mut self) -> Result<PlannedCell, Refusal> {
        let format = &self.board.format;
        match format.first(Role::Void).filter(|_| format.ragged) {
            Some(void) => self.value(&void.value),
            None => self.empty(),
        }
    }

    /// Sets some cells of a row, padding it first if it is too short.
    pub fn put(&mut self, y: usize, columns: Range<usize>, cell: PlannedCell) -> Result<(), Refusal> {
        let filler = if self.len(y) < columns.start { self.filler()? } else { cell };
        let cells = self.cells_mut(y);
        cells.resize(cells.len().max(columns.end), filler);
        cells[columns].iter_mut().for_each(|old| old.set(cell));
        Ok(())
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<(), Refusal> {
        match width.saturating_mul(height) {
            0 => refuse("A board needs at least one row and one column."),
            cells if cells > MAX_CELLS || height >= MAX_LINES => {
                refuse(too_large(&format!("{width}×{height} is too large")))
            }
            _ => Ok(()),
        }
    }
}
