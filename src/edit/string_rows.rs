//! Adding and removing rows that are lines of one string.

use std::ops::Range;

use crate::board::Board;
use crate::text::{Lines, TextEdit};

/// Between two lines of one string there is a line break, and perhaps the end of one piece and the start of the next.
fn joint(board: &Board, near: usize) -> String {
    let gap = |y: usize| board.row_span(y - 1).end..board.row_span(y).start;
    let is_bare = |&y: &usize| {
        super::notes::comments_touching(board, &gap(y)).next().is_none() && board.rows[y].written_len() > 0
    };
    let y = (1..board.rows.len()).filter(is_bare).min_by_key(|y| y.abs_diff(near));
    y.map(|y| board.text.text_at(gap(y)).into()).unwrap_or_else(|| "\\n".into())
}

pub fn insert(board: &Board, before: usize, rows: &[String]) -> TextEdit {
    let joint = joint(board, before);
    if before < board.rows.len() {
        return TextEdit::insert(board.row_span(before).start, rows.join(&joint) + &joint);
    }
    TextEdit::insert(board.row_span(before - 1).end, joint.clone() + &rows.join(&joint))
}

pub fn delete(board: &Board, rows: Range<usize>) -> TextEdit {
    TextEdit::delete(match rows.start.checked_sub(1).filter(|_| rows.end == board.rows.len()) {
        Some(above) => board.row_span(above).end..board.row_span(rows.end - 1).end,
        None => board.row_span(rows.start).start..board.row_span(rows.end.min(board.rows.len() - 1)).start,
    })
}
