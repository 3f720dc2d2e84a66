//! Adding a board to a pack: a blank one, or a copy.

use super::checked::has_same_cells;
use super::outer_wall::Sides;
use super::pack::{around, order, require_free_length};
use super::{Edited, Plan, Refusal, blank, refuse};
use crate::board::pack::Addition;
use crate::board::{Board, Document, Variable, variable};
use crate::format::Border;
use crate::text::{Lines, Span, TextEdit, difference, shifted};

/// The place for a board after this one, and what a copy of this one is made from.
struct Slot<'a> {
    document: &'a Document,
    board: &'a Board,
    addition: Addition,
    source: Span,
    /// For a variable, its new name.
    renaming: Option<TextEdit>,
}

impl<'a> Slot<'a> {
    fn after(document: &'a Document, board: &'a Board) -> Result<Self, Refusal> {
        let (addition, source, renaming) = match around(document, board) {
            Ok(mut pack) => {
                require_free_length(&pack)?;
                let place = pack.places.swap_remove(board.index - pack.first);
                (place.addition, place.rows, None)
            }
            Err(refusal) => {
                let Variable { statement, name, next_name } = variable(board).ok_or(refusal)?;
                (below(board, &statement), statement, Some(TextEdit::replace(name, next_name)))
            }
        };
        Ok(Self { document, board, addition, source, renaming })
    }

    /// The board's text without these parts of it.
    fn copy(&self, left_out: impl Iterator<Item = Span>) -> String {
        let mut edits = Vec::from_iter(left_out.map(TextEdit::delete).chain(self.renaming.clone()));
        edits.sort_by_key(|edit| edit.span.start);
        let (text, mut copy, mut done) = (&self.document.text, String::new(), self.source.start);
        for edit in edits {
            copy += &text.text_at(done..edit.span.start.max(done));
            copy += &edit.text;
            done = edit.span.end.max(done);
        }
        copy + &text.text_at(done..self.source.end)
    }

    fn filled_with(&self, new: &str) -> Result<Edited, Refusal> {
        let Addition { separator, at, before, after } = &self.addition;
        let edit = TextEdit::insert(*at, format!("{before}{new}{after}"));
        self.checked(separator.iter().cloned().chain([edit]).collect())
    }

    fn checked(&self, edits: Vec<TextEdit>) -> Result<Edited, Refusal> {
        let next = self.board.index + 1;
        Edited::of_boards(self.document, edits, &order(self.document, next..next, &[None]))
    }

    fn blank(&self, width: i64, height: i64, sides: Sides) -> Result<Edited, Refusal> {
        let board = self.board;
        if board.literal.is_none() {
            let text = blank::with_sides(&board.format, width, height, sides)?;
            return self.filled_with(&Vec::from_iter(text.lines()).join(board.text.line_ending(board.lines.start)));
        }
        // In code, a copy of this board is made blank, so that the new one is written the same way.
        let with_copy = self.filled_with(&self.copy(comments(board).chain(stray_padding(board))))?.document();
        let mut plan = Plan::new(&with_copy.boards[board.index + 1])?;
        plan.resize(width, height)?;
        plan.make_blank(sides)?;
        let blanked = Edited::of_plan(&plan, &with_copy)?.document();
        self.checked(vec![difference(&self.document.text, &blanked.text.to_string())])
    }
}

/// A statement goes on lines of its own, and has a blank line above it if its neighbours do.
fn below(board: &Board, statement: &Span) -> Addition {
    let text = &board.text;
    let (first, last) = (text.byte_to_line(statement.start), text.byte_to_line(statement.end));
    let is_blank = |line: usize| line < text.len_lines() - 1 && text.line_head(line, 256).trim().is_empty();
    let breaks = 1 + usize::from(is_blank(first.wrapping_sub(1)) || is_blank(last + 1));
    let before = text.line_ending(first).repeat(breaks) + &text.text_at(text.line_start(first)..statement.start);
    Addition { separator: None, at: text.line_span(last).end, before, after: String::new() }
}

/// Each with the white space before it.
fn comments(board: &Board) -> impl Iterator<Item = Span> {
    board.literal.iter().flat_map(|literal| &literal.comments).map(|comment| {
        let comment = shifted(comment.clone(), board.origin());
        let before = board.text.chars_at(board.text.byte_to_char(comment.start)).reversed();
        comment.start - before.take_while(char::is_ascii_whitespace).count()..comment.end
    })
}

/// The spaces that end a row, and are past the board's width.
fn stray_padding(board: &Board) -> impl Iterator<Item = Span> {
    let is_padded =
        |&y: &usize| board.spelling().keeps_outer_spaces() && board.rows[y].written_len() > board.rows[y].len();
    (0..board.rows.len())
        .filter(is_padded)
        .map(|y| board.places(y).cell(board.rows[y].len()).end..board.row_span(y).end)
}

pub fn add(document: &Document, board: &Board, width: i64, height: i64) -> Result<Edited, Refusal> {
    let (slot, usual) = (Slot::after(document, board)?, blank::usual_sides(&board.format));
    if board.format.border != Border::Any {
        return slot.blank(width, height, usual);
    }
    // With its neighbour's open sides, a board of spaces may not be read as one.
    let is_whole = |edited: &Edited| edited.read().boards[board.index + 1].rows.len() as i64 == height;
    match slot.blank(width, height, Sides::of(board)) {
        Ok(edited) if is_whole(&edited) => Ok(edited),
        _ => slot.blank(width, height, usual),
    }
}

pub fn copy(document: &Document, board: &Board) -> Result<Edited, Refusal> {
    let slot = Slot::after(document, board)?;
    let edited = slot.filled_with(&slot.copy(std::iter::empty()))?;
    if !has_same_cells(board, &edited.read().boards[board.index + 1]) {
        return refuse("The copy would not be read as this board is. Make it by hand.");
    }
    Ok(edited)
}
