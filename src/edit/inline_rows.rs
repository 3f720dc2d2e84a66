//! Adding and removing rows that are items of a list, among commas, brackets and comments.

use std::ops::Range;

use crate::board::Board;
use crate::text::{BLANKS, Lines, Span, TextEdit, shifted};

/// A row with its quotes, brackets and wrappers.
fn item(board: &Board, y: usize) -> Span {
    board
        .literal
        .as_ref()
        .map_or_else(|| board.row_span(y), |literal| shifted(literal.rows[y].item.clone(), board.origin()))
}

/// The text of an item before its row, and after it.
pub fn wrappers(board: &Board, y: usize) -> (String, String) {
    let (item, row) = (item(board, y), board.row_span(y));
    (board.text.text_at(item.start..row.start).into(), board.text.text_at(row.end..item.end).into())
}

/// The rows of a board as items, and the mark that separates them.
pub struct List<'a> {
    pub board: &'a Board,
    pub separator: &'a str,
}

impl List<'_> {
    fn item(&self, y: usize) -> Span {
        item(self.board, y)
    }

    fn text(&self, span: Span) -> String {
        self.board.text.text_at(span).into_owned()
    }

    fn gap_before(&self, y: usize) -> String {
        self.text(self.item(y - 1).end..self.item(y).start)
    }

    fn is_bare(&self, gap: &str) -> bool {
        let rest = gap.trim().trim_end_matches('\\').trim();
        rest.is_empty() || rest == self.separator
    }

    fn line_around(&self, offset: usize) -> Span {
        self.board.text.line_span(self.board.text.byte_to_line(offset))
    }

    /// The separator just after an item, with the spaces before it.
    fn separator_after(&self, y: usize) -> Option<Span> {
        let end = self.item(y).end;
        let rest = self.text(end..self.line_around(end).end);
        let after = rest.trim_start_matches(BLANKS).strip_prefix(self.separator)?;
        Some(end..end + rest.len() - after.len())
    }

    /// Whether only a comment follows this offset on its line.
    fn is_before_comment(&self, offset: usize) -> bool {
        let rest = self.text(offset..self.line_around(offset).end);
        ["//", "#", "--", "/*"].iter().any(|mark| rest.trim_start().starts_with(mark))
    }

    /// What stands between two items near row `y`, without any comment.
    fn joint(&self, y: usize) -> String {
        let (text, rows) = (&self.board.text, self.board.rows.len());
        let y = y.max(1).min(rows - 1);
        if let Some(gap) = (y > 0).then(|| self.gap_before(y)).filter(|gap| self.is_bare(gap)) {
            return gap;
        }
        let start = self.item(y).start;
        let lead = self.text(self.line_around(start).start..start);
        let ending = text.line_ending(text.byte_to_line(start));
        match self.is_bare(&lead) {
            // Run-length rows need their separator only within a line.
            true if self.separator == "|" => ending.into(),
            true if !lead.trim().is_empty() => format!("{ending}{lead}"),
            true => format!("{}{ending}{lead}", self.separator),
            false => format!("{} ", self.separator),
        }
    }

    /// Writes `items` before row `before`, which may be one past the last.
    pub fn insert(&self, before: usize, items: &[String]) -> Vec<TextEdit> {
        let (joint, last) = (self.joint(before), self.board.rows.len() - 1);
        if before <= last {
            return vec![TextEdit::insert(self.item(before).start, items.join(&joint) + &joint)];
        }
        let (end, comma) = (self.item(last).end, self.separator_after(last));
        let added = joint.clone() + &items.join(&joint);
        let comment_start = comma.as_ref().map_or(end, |comma| comma.end);
        if !self.is_before_comment(comment_start) || !joint.contains(['\n', '\r']) {
            return vec![TextEdit::insert(end, added)];
        }
        // The comment stays with its row, so the new ones go below it.
        let (mark, below) = added.split_at(added.find(['\n', '\r']).unwrap_or(0));
        match comma {
            Some(_) => vec![TextEdit::insert(self.line_around(end).end, format!("{below}{mark}"))],
            None => vec![TextEdit::insert(end, mark), TextEdit::insert(self.line_around(end).end, below)],
        }
    }

    /// Removes rows, of which there are more. Comments stay.
    pub fn delete(&self, rows: Range<usize>) -> Vec<TextEdit> {
        let is_at_end = rows.end == self.board.rows.len();
        let gaps = if is_at_end { rows.clone() } else { rows.start + 1..rows.end + 1 };
        let last = self.item(rows.end - 1);
        let tail = self.separator_after(rows.end - 1).map_or(last.end, |comma| comma.end);
        if gaps.clone().all(|y| y > 0 && self.is_bare(&self.gap_before(y)))
            && !(is_at_end && self.is_before_comment(tail))
        {
            return vec![TextEdit::delete(match is_at_end {
                true => self.item(rows.start - 1).end..last.end,
                false => self.item(rows.start).start..self.item(rows.end).start,
            })];
        }
        let needless =
            (is_at_end && tail == last.end).then(|| self.separator_after(rows.start.checked_sub(1)?)).flatten();
        needless.into_iter().chain(rows.map(|y| self.with_its_space(y))).map(TextEdit::delete).collect()
    }

    /// An item with its separator, and its whole line if nothing else is on it.
    fn with_its_space(&self, y: usize) -> Span {
        let (text, item) = (&self.board.text, self.item(y));
        let end = self.separator_after(y).map_or(item.end, |comma| comma.end);
        let (lead, rest) =
            (self.text(self.line_around(item.start).start..item.start), self.text(end..self.line_around(end).end));
        if self.is_bare(&lead) && rest.trim().is_empty() {
            return text.line_start(text.byte_to_line(item.start))..text.line_to_byte(text.byte_to_line(end) + 1);
        }
        item.start..end + rest.len() - rest.trim_start().len()
    }
}
