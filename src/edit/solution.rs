//! Storing a win below its board.

use super::{Edited, Refusal, pack, refuse};
use crate::board::{Board, Document, StoredMoves, syntax};
use crate::play::push::{Replay, replay};
use crate::play::{Budget, Grid, Play};
use crate::text::{Lines, TextEdit};

pub const NO_PLACE: &str = "Only Sokoban files have a place for a solution. Keep the moves somewhere else.";
const TITLE: &str = "Solution";

pub fn can_be_stored(board: &Board) -> bool {
    syntax::of(&board.format).stores_solutions() && board.literal.is_none() && !board.rows.is_empty()
}

/// The moves, on one line, that storing `lurd` would replace.
pub fn replaced_moves(document: &Document, board: &Board, lurd: &str) -> Option<String> {
    let end = end_of_notes(document, board).ok().filter(|_| !is_stored(board, lurd))?;
    replaceable(board, end, lurd).map(|stored| moves(board, stored))
}

fn moves(board: &Board, stored: &StoredMoves) -> String {
    board.text.text_at(board.text.lines_span(stored.lines.clone())).split_whitespace().collect()
}

fn is_stored(board: &Board, lurd: &str) -> bool {
    board.stored_moves.iter().any(|stored| stored.is_solution && moves(board, stored) == lurd)
}

fn end_of_notes(document: &Document, board: &Board) -> Result<usize, Refusal> {
    Ok(pack::around(document, board)?.places[board.index].body.end)
}

/// The first solution that holds nothing worth keeping: no credit, no notes, and no shorter win.
fn replaceable<'a>(board: &'a Board, end_of_notes: usize, lurd: &str) -> Option<&'a StoredMoves> {
    let (text, game) = (&board.text, Play::new(&Grid::of(board)).ok()?);
    let is_filled = |line: usize| !text.line_head(line, 256).trim().is_empty();
    let last_line = text.byte_to_line(end_of_notes);
    let has_no_notes = |nth: usize| {
        let after = board.stored_moves[nth].lines.end;
        let next_title = board.stored_moves.get(nth + 1).map_or(last_line + 1, |next| next.lines.start - 1);
        // Text in doubt is not the board's, but it may be about these moves.
        let is_followed =
            after < text.len_lines() && after < board.lines.end && after != next_title && is_filled(after);
        !is_followed && !(after..next_title).any(is_filled)
    };
    let is_no_better = |stored: &StoredMoves| match Budget::unlimited_for(|budget| {
        replay(&game, &text.text_at(text.lines_span(stored.lines.clone())), budget)
    }) {
        Replay::Wins(moves) => moves.len() >= lurd.len(),
        Replay::Fails(..) => true,
        Replay::NotJudged => false,
    };
    let is_plain = |stored: &StoredMoves| text.line_head(stored.lines.start - 1, 64).trim() == TITLE;
    let mut solutions = board.stored_moves.iter().enumerate();
    solutions
        .find(|&(nth, stored)| is_plain(stored) && has_no_notes(nth) && is_no_better(stored))
        .map(|(_, stored)| stored)
}

pub(super) fn store(document: &Document, board: &Board, lurd: &str) -> Result<Edited, Refusal> {
    if !can_be_stored(board) {
        return refuse(NO_PLACE);
    }
    if lurd.is_empty() {
        return refuse("This board is won already, so there are no moves to store.");
    }
    let (text, ending, end) = (&board.text, board.text.line_ending(board.lines.start), end_of_notes(document, board)?);
    let edits = match replaceable(board, end, lurd) {
        _ if is_stored(board, lurd) => Vec::new(),
        Some(earlier) => vec![TextEdit::replace(text.lines_span(earlier.lines.clone()), lurd)],
        None => {
            // A line straight below moves would be a note on them, and no longer the next board's title.
            let below = text.byte_to_line(end) + 1;
            let is_tight = below < text.len_lines() && !text.line_head(below, 256).trim().is_empty();
            let gap = if is_tight { ending } else { "" };
            vec![TextEdit::insert(end, format!("{ending}{ending}{TITLE}{ending}{lurd}{gap}"))]
        }
    };
    let edited = Edited::of_solution(document, edits)?;
    if !is_stored(&edited.read().boards[board.index], lurd) {
        return refuse("Below this board, the moves would not be read as its solution. Store them by hand.");
    }
    Ok(edited)
}
