//! A text, its format, and the boards that the two make.

use std::sync::Arc;

use ropey::Rope;

use super::scan::Scanner;
use super::{Board, Fact, read};
use crate::format::Format;
use crate::text::TextEdit;

/// Immutable: a change makes a new document that shares every untouched row with this one.
#[derive(Debug)]
pub struct Document {
    pub text: Rope,
    pub format: Arc<Format>,
    /// Never empty: a file with no cells holds one board with no rows.
    pub boards: Vec<Board>,
    scanner: Scanner,
}

/// A text between changes, before it is read again.
pub struct Draft {
    pub text: Rope,
    format: Arc<Format>,
    scanner: Scanner,
}

impl Document {
    pub fn new(text: impl Into<Rope>, format: Arc<Format>) -> Self {
        Draft { text: text.into(), scanner: Scanner::new(format.clone()), format }.read()
    }

    /// Stands for a file that is too large to be read at all.
    pub fn oversized(format: Arc<Format>) -> Self {
        let mut document = Self::new("", format);
        document.boards[0].facts = vec![Fact::TooLarge { span: 0..0, what: "This file is too large".into() }];
        document
    }

    pub fn draft(&self) -> Draft {
        Draft { text: self.text.clone(), format: self.format.clone(), scanner: self.scanner.clone() }
    }

    /// The document after `edits`, which are in order and do not overlap.
    pub fn edited(&self, edits: &[TextEdit]) -> Self {
        // Splicing the row cache costs its length each time, so many edits are cheaper read afresh.
        let mut draft = self.draft();
        if edits.len() > 256 {
            draft.scanner.reset();
        }
        edits.iter().rev().for_each(|edit| draft.apply(edit));
        draft.read()
    }

    /// The index of the board that a byte offset is in, or nearest below.
    pub fn board_at(&self, offset: usize) -> usize {
        let line = self.text.byte_to_line(offset);
        self.boards.partition_point(|board| board.lines.start <= line).saturating_sub(1)
    }

    /// The board with this number, counted from 1.
    pub fn numbered(&self, number: usize) -> Result<&Board, String> {
        let count = crate::text::wording::count(self.boards.len(), "board");
        let board = number.checked_sub(1).and_then(|index| self.boards.get(index));
        board.ok_or_else(|| format!("There is no board {number}: the file holds {count}, numbered from 1."))
    }
}

impl Draft {
    pub fn apply(&mut self, edit: &TextEdit) {
        let lines_before = self.text.len_lines();
        // A change at the start of a line can join or split a CRLF pair with the line above.
        let first = self.text.byte_to_line(edit.span.start.saturating_sub(1));
        let last = self.text.byte_to_line((edit.span.end + 1).min(self.text.len_bytes()));
        edit.apply(&mut self.text);
        self.scanner.splice(first..last + 1, last + 1 - first + self.text.len_lines() - lines_before);
    }

    pub fn read(mut self) -> Document {
        let boards = read::boards(&self.text, &self.format, &mut self.scanner);
        Document { text: self.text, format: self.format, boards, scanner: self.scanner }
    }
}
