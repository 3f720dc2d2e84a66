//! Storing a win below its board.

use super::{Edited, Refusal, pack, refuse};
use crate::board::{Board, Document};
use crate::format::Reader;
use crate::text::{Lines, TextEdit};

pub fn can_be_stored(board: &Board) -> bool {
    board.format.private.reader == Reader::Collection && board.literal.is_none() && !board.rows.is_empty()
}

/// It takes the place of the board's first solution. Saved games and other notes stay.
pub(super) fn store(document: &Document, board: &Board, lurd: &str) -> Result<Edited, Refusal> {
    if !can_be_stored(board) {
        return refuse("Only a Sokoban collection has a place for a solution. Keep the moves somewhere else.");
    }
    if lurd.is_empty() {
        return refuse("This board is won already, so there are no moves to store.");
    }
    let (text, ending) = (&board.text, board.text.line_ending(board.lines.start));
    let edit = match board.stored_moves.iter().find(|stored| stored.is_solution) {
        Some(earlier) => {
            // Its title may give the length of the old moves.
            let is_titled = text.line_head(earlier.lines.start - 1, 64).to_lowercase().starts_with("solution");
            let title = if is_titled { format!("Solution{ending}") } else { String::new() };
            TextEdit::replace(
                text.lines_span(earlier.lines.start - usize::from(is_titled)..earlier.lines.end),
                title + lurd,
            )
        }
        None => TextEdit::insert(pack::block(board).end, format!("{ending}{ending}Solution{ending}{lurd}")),
    };
    Edited::of_boards(document, vec![edit], &Vec::from_iter((0..document.boards.len()).map(Some)))
}
