//! Storing a win below its board.

use super::{Edited, Refusal, pack, refuse};
use crate::board::{Board, Document, syntax};
use crate::text::{Lines, TextEdit};

pub fn can_be_stored(board: &Board) -> bool {
    syntax::of(&board.format).stores_solutions() && board.literal.is_none() && !board.rows.is_empty()
}

/// The solution that storing would replace, on one line.
pub fn earlier_moves(board: &Board) -> Option<String> {
    let earlier = board.stored_moves.iter().find(|stored| stored.is_solution)?;
    Some(board.text.text_at(board.text.lines_span(earlier.lines.clone())).split_whitespace().collect())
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
        // The same moves keep their title, which may name who found them.
        Some(earlier) if earlier_moves(board).is_some_and(|moves| moves == lurd) => {
            TextEdit::insert(text.line_start(earlier.lines.start), String::new())
        }
        Some(earlier) => {
            // Its title may give the length of the old moves.
            let is_titled = text.line_head(earlier.lines.start - 1, 64).to_lowercase().starts_with("solution");
            let title = if is_titled { format!("Solution{ending}") } else { String::new() };
            TextEdit::replace(
                text.lines_span(earlier.lines.start - usize::from(is_titled)..earlier.lines.end),
                title + lurd,
            )
        }
        None => {
            let end = pack::block(board).end;
            // A line straight below moves would no longer be the next board's title.
            let below = text.byte_to_line(end) + 1;
            let gap =
                if below < text.len_lines() && !text.line_head(below, 256).trim().is_empty() { ending } else { "" };
            TextEdit::insert(end, format!("{ending}{ending}Solution{ending}{lurd}{gap}"))
        }
    };
    Edited::of_boards(document, vec![edit], &Vec::from_iter((0..document.boards.len()).map(Some)))
}
