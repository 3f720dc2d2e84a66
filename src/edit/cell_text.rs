//! A cell of a plan, which carries its own text wherever an edit moves it.

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::rc::Rc;

use indexmap::IndexSet;

use crate::board::literal::CellWriting;
use crate::board::{Board, Spelling, Value};
use crate::text::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedCell {
    pub value: Value,
    /// `NEW`, `AS_VALUE`, or after those an entry of the plan's [`CellTexts`].
    text: NonZeroU32,
}

const NEW: NonZeroU32 = NonZeroU32::MIN;
const AS_VALUE: NonZeroU32 = NEW.saturating_add(1);
const FIRST_ENTRY: NonZeroU32 = AS_VALUE.saturating_add(1);

impl PlannedCell {
    /// A cell that the file does not have yet.
    pub fn new(value: Value) -> Self {
        Self { value, text: NEW }
    }

    pub fn is_new(self) -> bool {
        self.text == NEW
    }

    /// Puts `cell` in its place. One that has the new value already stays as it is written.
    pub fn set(&mut self, cell: Self) {
        if !cell.is_new() || cell.value != self.value {
            *self = cell;
        }
    }
}

/// How a cell is written in the file.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CellText {
    pub text: String,
    /// In a host, what it stood in.
    pub writing: Option<CellWriting>,
}

/// The texts of the cells that a plan has looked at, each once.
#[derive(Default)]
pub struct CellTexts(RefCell<IndexSet<Rc<CellText>>>);

impl CellTexts {
    pub fn row(&self, board: &Board, y: usize) -> Vec<PlannedCell> {
        let row = &board.rows[y];
        let mut cells = vec![PlannedCell::new(Value::of_tile(0)); row.len()];
        row.translate(&mut cells, |value| PlannedCell { value, text: AS_VALUE });
        let source = || board.text.text_at(board.row_span(y));
        let has_quotes = matches!(row.spelling(), Spelling::Csv(_)) && source().contains('"');
        let is_padded = matches!(row.spelling(), Spelling::Wide(_));
        if board.walls.is_some() || (board.literal.is_none() && !row.may_be_miscased() && !has_quotes && !is_padded) {
            return cells;
        }
        let (places, source, mut entries) = (board.places(y), source(), self.0.borrow_mut());
        let writing = board.literal.as_ref().map(|literal| literal.rows[y].cells);
        for (x, cell) in cells.iter_mut().enumerate() {
            let place = places.cell(x);
            let text = &source[place.start - places.row.start..place.end - places.row.start];
            if writing.is_some() || text != board.text_of(cell.value) {
                let own = CellText { text: text.into(), writing };
                let index = entries.get_index_of(&own).unwrap_or_else(|| entries.insert_full(own.into()).0);
                cell.text = FIRST_ENTRY.saturating_add(index as u32);
            }
        }
        cells
    }

    /// `None` for a cell that is new, or is written as its value.
    pub fn of(&self, cell: PlannedCell) -> Option<Rc<CellText>> {
        let index = cell.text.get().checked_sub(FIRST_ENTRY.get())?;
        Some(self.0.borrow()[index as usize].clone())
    }
}
