//! Adding and removing rows that are each a line of the file.

use std::ops::Range;

use super::style::Style;
use crate::board::{Board, Fact, Row, Spelling};
use crate::text::{BLANKS, Lines, TextEdit};

/// Tiled ends every row of a CSV but the last with a separator. This is that text, where the file does so.
fn joining_separator(board: &Board) -> Option<String> {
    let tail = |y: usize| Style::of_row(board, y).after;
    let last =
        board.rows.len().checked_sub(1).filter(|&last| last > 0 && matches!(board.spelling(), Spelling::Csv(_)))?;
    Some(tail(last - 1)).filter(|above| !above.is_empty() && tail(last).is_empty())
}

pub fn delete(board: &Board, rows: Range<usize>) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    if rows.start > 0 && rows.end == board.rows.len() && joining_separator(board).is_some() {
        let (last, places) = (rows.start - 1, board.places(rows.start - 1));
        edits.push(TextEdit::delete(places.cell(board.rows[last].len()).end..places.row.end));
    }
    // A comment stays, on its own line or on what was its row's.
    let has_comments =
        !board.format.layout.ignore.is_empty() || board.facts.iter().any(|fact| matches!(fact, Fact::Comment(_)));
    let is_joined =
        |a: &Row, b: &Row| !has_comments || (!a.has_comment() && !b.has_comment() && a.line() + 1 == b.line());
    for run in board.rows[rows].chunk_by(is_joined) {
        let lines = run[0].line()..run[run.len() - 1].line() + 1;
        let (start, whole) = (board.text.line_start(lines.start), board.text.whole_lines(lines));
        let done = edits.last().map_or(0, |edit: &TextEdit| edit.span.end);
        edits.push(TextEdit::delete(match run[0].comment_start() {
            Some(comment) => start..start + comment,
            None => whole.start.max(done)..whole.end,
        }));
    }
    edits
}

/// Writes `rows` before row `before`, which may be one past the last.
pub fn insert(board: &Board, before: usize, rows: &[String]) -> TextEdit {
    let (layout, model) = (&board.format.layout, before.min(board.rows.len() - 1));
    let (line, ending) =
        (board.text.line_span(board.rows[model].line()), board.text.line_ending(board.rows[model].line()));
    let lead = board.text.text_at(line.start..board.row_span(model).start);
    let indent =
        if layout.row_prefix.is_empty() { &lead[..lead.len() - lead.trim_start_matches(BLANKS).len()] } else { &lead };
    let separator = joining_separator(board).filter(|_| model + 1 == board.rows.len()).unwrap_or_default();
    let lines = rows.iter().map(|row| format!("{indent}{row}{}", layout.row_suffix));
    if before == model {
        TextEdit::insert(line.start, String::from_iter(lines.map(|row| format!("{row}{separator}{ending}"))))
    } else {
        TextEdit::insert(line.end, String::from_iter(lines.map(|row| format!("{separator}{ending}{row}"))))
    }
}
