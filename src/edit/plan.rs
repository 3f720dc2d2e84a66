//! The cells that a board should have after an edit.

use std::ops::Range;
use std::sync::Arc;

use super::{Edited, Refusal, refuse, write};
use crate::board::{Board, Document, MAX_BYTES, MAX_CELLS, Row, Value, Values, too_large};
use crate::format::Role;
use crate::text::TextEdit;
use crate::text::wording::{listed, quoted};

pub struct Plan<'a> {
    pub(super) board: &'a Board,
    pub(super) values: Arc<Values>,
    pub(super) rows: Vec<PlannedRow>,
    /// What the header should declare, after an edit that changes the shape.
    pub(super) size: Option<(usize, usize)>,
}

#[derive(Clone)]
pub(super) enum PlannedRow {
    /// The board's row with this index.
    Kept(usize),
    Changed(usize, Vec<Value>),
    New(Vec<Value>),
}

impl<'a> Plan<'a> {
    pub fn new(board: &'a Board) -> Result<Self, Refusal> {
        if let Some(message) = board.too_large() {
            return refuse(message);
        }
        Ok(Self {
            board,
            values: board.values.clone(),
            rows: (0..board.rows.len()).map(PlannedRow::Kept).collect(),
            size: None,
        })
    }

    pub(super) fn cells(&self, y: usize) -> &[Value] {
        match &self.rows[y] {
            PlannedRow::Kept(from) => self.board.rows[*from].cells(),
            PlannedRow::Changed(_, cells) | PlannedRow::New(cells) => cells,
        }
    }

    pub fn cells_mut(&mut self, y: usize) -> &mut Vec<Value> {
        if let PlannedRow::Kept(from) = self.rows[y] {
            self.rows[y] = PlannedRow::Changed(from, self.board.rows[from].cells().to_vec());
        }
        match &mut self.rows[y] {
            PlannedRow::Changed(_, cells) | PlannedRow::New(cells) => cells,
            PlannedRow::Kept(_) => unreachable!("a kept row has just become a changed one"),
        }
    }

    /// A value that the user names, if this board can hold it.
    pub fn value(&mut self, text: &str) -> Result<Value, Refusal> {
        let format = &self.board.format;
        if let Some(reason) = self.board.spelling().rejects(text) {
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
        Ok(Values::intern(&mut self.values, text))
    }

    pub fn empty(&mut self) -> Result<Value, Refusal> {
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
    pub(super) fn filler(&mut self) -> Result<Value, Refusal> {
        let format = &self.board.format;
        match format.first(Role::Void).filter(|_| format.ragged) {
            Some(void) => self.value(&void.value),
            None => self.empty(),
        }
    }

    /// Sets some cells of a row, padding it first if it is too short.
    pub fn put(&mut self, y: usize, columns: Range<usize>, value: Value) -> Result<(), Refusal> {
        let filler = if self.cells(y).len() < columns.start { self.filler()? } else { value };
        let cells = self.cells_mut(y);
        cells.resize(cells.len().max(columns.end), filler);
        cells[columns].fill(value);
        Ok(())
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<(), Refusal> {
        match width.saturating_mul(height) {
            0 => refuse("A board needs at least one row and one column."),
            cells if cells > MAX_CELLS => refuse(too_large(&format!("{width}×{height} is too large"))),
            _ => Ok(()),
        }
    }

    pub fn finish(self, document: &Document) -> Result<Edited, Refusal> {
        let written = |y: usize| self.cells(y).iter().map(|&value| self.values.text(value).len()).sum::<usize>();
        let changed = (0..self.rows.len()).filter(|&y| !matches!(self.rows[y], PlannedRow::Kept(_)));
        if changed.map(written).sum::<usize>() > MAX_BYTES {
            return refuse(too_large("The file would be too large"));
        }
        self.read_back(document, write::text_edits(&self))
    }

    /// Refuses edits after which the file does not read as this plan.
    pub(super) fn read_back(&self, document: &Document, edits: Vec<TextEdit>) -> Result<Edited, Refusal> {
        let after = document.edited(&edits);
        if after.boards[0].too_large().is_some() {
            return refuse(too_large("The file would be too large"));
        }
        let board = after
            .boards
            .get(self.board.index)
            .filter(|board| after.boards.len() == document.boards.len() && !board.rows.is_empty());
        let Some(board) = board else {
            return refuse("After this edit the file would no longer be read as this board.");
        };

        // Padding counts only in a rectangle, where the other rows give it a width to fill.
        let is_rectangle = !board.format.ragged
            && self.board.common_width().is_some()
            && (0..self.rows.len()).all(|y| self.cells(y).len() == self.cells(0).len());
        let padding = board.spelling().padding().filter(|_| !is_rectangle);
        let is_as_planned = |(y, row): (usize, &Row)| {
            let (planned, found) = (self.cells(y), row.cells());
            let is_padding =
                |cells: &[Value], values: &Values| cells.iter().all(|&value| Some(values.text(value)) == padding);
            let shared = planned.len().min(found.len());
            matches!(self.rows[y], PlannedRow::Kept(from) if self.board.rows[from].is_same(row))
                || (planned.iter().zip(found).all(|(&a, &b)| self.values.text(a) == board.text_of(b))
                    && is_padding(&planned[shared..], &self.values)
                    && is_padding(&found[shared..], &board.values))
        };
        let is_spaces = |y: usize| self.cells(y).iter().all(|&value| self.values.text(value) == " ");
        if board.rows.len() < self.rows.len() && (is_spaces(0) || is_spaces(self.rows.len() - 1)) {
            return refuse(
                "A first or last row of only spaces would be read as a blank line, unless a header gives the size.",
            );
        }
        if board.rows.len() != self.rows.len() || !board.rows.iter().enumerate().all(is_as_planned) {
            return refuse("This edit would change how the file's other cells are read.");
        }
        Ok(Edited { edits, document: after })
    }
}
