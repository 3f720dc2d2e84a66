//! A text, its format, and the boards that the two make.

use std::sync::Arc;

use ropey::Rope;

use super::fault::{self, Faults};
use super::list::{Boards, Shift};
use super::read::host;
use super::scan::Scanner;
use super::{Board, Fact, MAX_BYTES, MAX_CELLS, MAX_LINES, load};
use crate::format::Format;
use crate::text::TextEdit;

/// How many boards on each side of a change are read again with it. The outer ones show that no others changed.
const MARGIN: usize = 3;

/// Immutable: a change makes a new document that shares every untouched row and board with this one.
#[derive(Debug)]
pub struct Document {
    pub text: Rope,
    pub format: Arc<Format>,
    /// Never empty: a file with no cells holds one board with no rows.
    pub boards: Boards,
    pub faults: Faults,
    cell_count: usize,
    scanner: Scanner,
}

/// A text between changes, before it is read again.
pub struct Draft<'a> {
    pub text: Rope,
    earlier: &'a Document,
    scanner: Scanner,
    /// How many lines at the top, and at the bottom, are as they were.
    same_head: usize,
    same_tail: usize,
}

impl Document {
    pub fn new(text: impl Into<Rope>, format: Arc<Format>) -> Self {
        Self::read_whole(text.into(), Scanner::new(format.clone()), format).with_faults(true)
    }

    fn read_whole(text: Rope, mut scanner: Scanner, format: Arc<Format>) -> Self {
        let (boards, unread) = load::boards(&text, &format, &mut scanner);
        // With many boards, a change is read with its neighbours, and copying the cache would cost more than that.
        if boards.len() > 2 * MARGIN + 1 {
            scanner.reset();
        }
        let cell_count = boards.iter().map(Board::cell_count).sum();
        let faults = Faults { unread, ..Faults::default() };
        Self { boards: Boards::of_text(&text, boards), text, format, faults, cell_count, scanner }
    }

    /// Adds the faults that any syntax can have. A search for conflicts is needed only where there may be a marker.
    fn with_faults(mut self, may_have_marker: bool) -> Self {
        let is_claimed = self.format.host.as_ref().map_or(self.format.is_own(), |host| !host.claims.is_empty());
        if let Some(unread) = fault::unknown_encoding(&self.text).filter(|_| is_claimed) {
            self.faults.unread = vec![unread];
        }
        if self.boards[0].too_large().is_some() {
            // It has not been looked into.
            self.faults.has_marker = true;
        } else if may_have_marker {
            self.faults.find_conflicts(&self.text);
        }
        if !is_claimed && !self.is_level() {
            self.faults.conflicts.clear();
        }
        self
    }

    /// Why nothing in the file may be changed.
    pub fn why_no_edits(&self) -> Option<String> {
        if self.faults.has_unknown_encoding() {
            return Some("This file is in an encoding that gridls cannot read. Save it as UTF-8 first.".into());
        }
        let line = self.faults.conflicts.first()?.start + 1;
        Some(format!("The merge that starts on line {line} is not finished. Keep one version first."))
    }

    /// Stands for a file that is too large to be read at all.
    pub fn oversized(format: Arc<Format>) -> Self {
        let document = Self::new("", format);
        let facts = vec![Fact::TooLarge { span: 0..0, what: "This file is too large".into() }];
        let board = Board { facts, ..document.boards[0].clone() };
        Self { boards: Boards::of_text(&document.text, vec![board]), ..document }
    }

    pub fn draft(&self) -> Draft<'_> {
        let (text, scanner) = (self.text.clone(), self.scanner.clone());
        Draft { text, earlier: self, scanner, same_head: usize::MAX, same_tail: usize::MAX }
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

    /// Whether this is source code or the like, whose language and other text are not ours.
    pub fn is_host(&self) -> bool {
        self.format.host.is_some() && (self.boards[0].literal.is_some() || self.boards[0].rows.is_empty())
    }

    /// A host with no board is no level at all.
    pub fn is_level(&self) -> bool {
        !self.is_host()
            || self.boards[0].literal.is_some()
            || (self.boards[0].too_large().is_some()
                && self.format.host.as_ref().is_some_and(|host| !host.claims.is_empty()))
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The index of the board that a byte offset is in, or nearest below.
    pub fn board_at(&self, offset: usize) -> usize {
        let line = self.text.byte_to_line(offset);
        let mut index = self.boards.index_at_line(line);
        // Literals may share a line.
        while index > 0
            && self.boards[index].literal_span().is_some_and(|span| offset < span.start)
            && self.boards.lines(index - 1).end > line
        {
            index -= 1;
        }
        index
    }

    /// The board with this number, counted from 1.
    pub fn numbered(&self, number: usize) -> Result<&Board, String> {
        let count = crate::text::wording::count(self.boards.len(), "board");
        let board = number.checked_sub(1).and_then(|index| self.boards.get(index));
        board.ok_or_else(|| format!("There is no board {number}: the file holds {count}, numbered from 1."))
    }
}

impl Draft<'_> {
    pub fn apply(&mut self, edit: &TextEdit) {
        let lines_before = self.text.len_lines();
        // A change at the start of a line can join or split a CRLF pair with the line above.
        let first = self.text.byte_to_line(edit.span.start.saturating_sub(1));
        let last = self.text.byte_to_line((edit.span.end + 1).min(self.text.len_bytes()));
        edit.apply(&mut self.text);
        (self.same_head, self.same_tail) = (self.same_head.min(first), self.same_tail.min(lines_before - last - 1));
        if self.text.len_lines() > MAX_LINES + 1 {
            return self.scanner.reset();
        }
        self.scanner.splice(first..last + 1, last + 1 - first + self.text.len_lines() - lines_before);
    }

    pub fn read(self) -> Document {
        let format = self.earlier.format.clone();
        let with_none_unread = |(boards, cells)| (boards, cells, Vec::new());
        let read = match &format.host {
            Some(host) => self
                .read_inside_literal(host)
                .map(with_none_unread)
                .or_else(|| host::read_again(&self.text, host, &self.earlier.boards)),
            None => self.read_around_change().map(with_none_unread),
        };
        let lines = self.text.len_lines();
        let changed = self.same_head.min(lines)..lines.saturating_sub(self.same_tail).max(self.same_head.min(lines));
        let may_have_marker =
            self.earlier.faults.has_marker || lines > MAX_LINES || fault::has_marker(&self.text, changed);
        let document = match read {
            Some((boards, cell_count, unread)) => {
                let faults = Faults { unread, ..Faults::default() };
                Document { text: self.text, format, boards, faults, cell_count, scanner: self.scanner }
            }
            None => Document::read_whole(self.text, self.scanner, format),
        };
        document.with_faults(may_have_marker)
    }

    fn read_inside_literal(&self, host: &crate::format::host::Host) -> Option<(Boards, usize)> {
        let (earlier, shift) = (self.earlier, Shift::between(&self.earlier.text, &self.text));
        if !earlier.faults.unread.is_empty() {
            return None;
        }
        let changed = self.same_head..=earlier.text.len_lines().checked_sub(self.same_tail.checked_add(1)?)?;
        let removed = earlier.boards.unmoved(earlier.boards.index_at_line(self.same_head)).0.cell_count();
        let (boards, added) = host::read_inside(&self.text, host, &earlier.boards, changed, shift)?;
        Some((boards, earlier.cell_count - removed + added)).filter(|&(_, cells)| cells <= MAX_CELLS)
    }

    /// Reads only the changed boards and their neighbours. `None` where that may not equal a fresh read.
    fn read_around_change(&self) -> Option<(Boards, usize)> {
        let (earlier, text) = (self.earlier, &self.text);
        let (old, shift) = (&earlier.boards, Shift::between(&earlier.text, text));
        if old.len() <= 2 * MARGIN + 1 || text.len_bytes() > MAX_BYTES || text.len_lines() > MAX_LINES {
            return None;
        }
        let last_changed = earlier.text.len_lines().checked_sub(self.same_tail.checked_add(1)?)?;
        let from = old.index_at_line(self.same_head).saturating_sub(MARGIN);
        let to = (old.index_at_line(last_changed) + MARGIN + 1).min(old.len());
        let (is_cut_above, is_cut_below) = (from > 0, to < old.len());
        let first_line = if is_cut_above { old.lines(from).start } else { 0 };
        let end_line = if is_cut_below { shift.of_lines(&old.lines(to)).start } else { text.len_lines() };
        let spelling =
            (0..old.len()).map(|index| old.unmoved(index).0).find(|board| !board.rows.is_empty())?.spelling();
        let mut read = load::part(text, first_line..end_line, &earlier.format, spelling)?;

        // A board at a cut lacks a neighbour, so it is left out. The one beside it must be what it was.
        let replaced = from + usize::from(is_cut_above)..to - usize::from(is_cut_below);
        read.truncate(read.len().checked_sub(usize::from(is_cut_below))?);
        read.drain(..usize::from(is_cut_above).min(read.len()));
        let place = Shift::to_line(text, first_line);
        let is_as_before = |board: &Board, index: usize, shift: Shift| {
            board.key == old.unmoved(index).0.key && place.of_lines(&board.lines) == shift.of_lines(&old.lines(index))
        };
        if (is_cut_above && !is_as_before(read.first()?, replaced.start, Shift::default()))
            || (is_cut_below && !is_as_before(read.last()?, replaced.end - 1, shift))
        {
            return None;
        }
        let removed: usize = replaced.clone().map(|index| old.unmoved(index).0.cell_count()).sum();
        let cell_count = earlier.cell_count - removed + read.iter().map(Board::cell_count).sum::<usize>();
        let mut boards = Boards::none(text);
        boards.keep(old, 0..replaced.start, Shift::default());
        boards.add(read, place);
        boards.keep(old, replaced.end..old.len(), shift);
        (cell_count <= MAX_CELLS).then_some((boards, cell_count))
    }
}
