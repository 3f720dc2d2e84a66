//! The text among a board's rows that is no cell. An edit that would lose some of it is refused.

use super::{Refusal, refuse};
use crate::board::{Board, Fact, prose};
use crate::text::wording::quoted;
use crate::text::{Lines, Span, TextEdit, shifted};

/// What only separates or encloses rows.
fn is_joint(c: char) -> bool {
    c.is_whitespace() || ",;|{}[]".contains(c)
}

/// The comments in a literal that touch `span`.
pub fn comments_touching<'a>(board: &'a Board, span: &Span) -> impl Iterator<Item = Span> + use<'a> {
    let (origin, end) = (board.origin(), span.end);
    let comments = board.literal.as_ref().map_or(&[][..], |literal| &literal.comments);
    let from = comments.partition_point(|comment| comment.end + origin <= span.start);
    comments[from..]
        .iter()
        .map(move |comment| shifted(comment.clone(), origin))
        .take_while(move |comment| comment.start < end)
}

/// The notes that lie among the rows and touch `span`. `comments` are the board's, in order.
fn touching(board: &Board, comments: &[&Span], span: &Span) -> Vec<Span> {
    if board.literal.is_some() {
        return comments_touching(board, span).collect();
    }
    let lines = board.text.byte_to_line(span.start)..=board.text.byte_to_line(span.end);
    let rows = board.rows_within(&lines);
    let worded =
        rows.clone().filter_map(|y| prose::start(board, y).map(|x| board.places(y).run(x..board.rows[y].len())));
    let gaps = (rows.start.max(1)..(rows.end + 1).min(board.rows.len()))
        .map(|y| board.row_span(y - 1).end..board.row_span(y).start);
    let comments = &comments[comments.partition_point(|comment| comment.end <= span.start)..];
    let comments = comments.iter().take_while(|comment| comment.start < span.end).map(|&comment| comment.clone());
    // Words that are read as cells are broken by any edit inside them. Of other text, an edit touches only a part.
    let worded = worded.filter(|note| note.start < span.end && span.start < note.end);
    let parts = gaps.chain(comments).map(|note| note.start.max(span.start)..note.end.min(span.end));
    worded.chain(parts.filter(|note| note.start < note.end)).collect()
}

/// Refuses edits that take out a note, or a part of one, and do not put it back.
pub fn check_kept(board: &Board, edits: &[TextEdit]) -> Result<(), Refusal> {
    let comments: Vec<&Span> =
        board.facts.iter().filter_map(|fact| if let Fact::Comment(span) = fact { Some(span) } else { None }).collect();
    for edit in edits {
        for note in touching(board, &comments, &edit.span) {
            let text = board.text.text_at(note.clone());
            let layout = &board.format.layout;
            let words =
                text.trim_matches(|c| is_joint(c) || layout.row_prefix.contains(c) || layout.row_suffix.contains(c));
            if !edit.text.contains(words) {
                let line = board.text.byte_to_line(note.start + crate::text::span_within(&text, words).start);
                return refuse(format!(
                    "This edit would lose the text {} on line {}. Move it or remove it first.",
                    quoted(words),
                    line + 1
                ));
            }
        }
    }
    Ok(())
}
