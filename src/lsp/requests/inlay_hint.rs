//! Row numbers. They stand at the ends of lines, because a hint inside a row would shift its columns.

use tower_lsp::lsp_types::{InlayHint, InlayHintLabel, Range};

use crate::board::Board;
use crate::lsp::snapshot::Snapshot;
use crate::text::Lines;

const MOST_HINTS: usize = 5_000;

pub fn hints(snapshot: &Snapshot, range: Range) -> Vec<InlayHint> {
    let lines = super::lines_of(range);
    let has_line_to_itself = |&(board, y): &(&Board, usize)| {
        let shares_line = |other: usize| board.rows.get(other).is_some_and(|row| row.line() == board.rows[y].line());
        !shares_line(y.wrapping_sub(1)) && !shares_line(y + 1)
    };
    let rows =
        snapshot.boards_within(lines.clone()).flat_map(|board| board.rows_within(&lines).map(move |y| (board, y)));
    let hint = |(board, y): (&Board, usize)| InlayHint {
        position: snapshot.positions().position(board.text.line_span(board.rows[y].line()).end),
        label: InlayHintLabel::String(format!("y={y}")),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    rows.filter(has_line_to_itself).take(MOST_HINTS).map(hint).collect()
}
