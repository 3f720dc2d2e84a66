//! Find-value: as a command, as references, and as highlights.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{DocumentHighlight, DocumentHighlightKind, Location, Position, Range};

use crate::board::{Board, Cell};
use crate::lsp::snapshot::Snapshot;
use crate::text::wording::existence;

const MOST_CELLS: usize = 10_000;
/// Highlights are asked for at every move of the cursor, so only those near it are sent.
const MOST_HIGHLIGHTS: usize = 2_000;

fn ranges<'a>(
    snapshot: &'a Snapshot,
    board: &'a Board,
    cells: impl Iterator<Item = Cell> + 'a,
) -> impl Iterator<Item = (Cell, Range)> + 'a {
    board.with_spans(cells).map(|(cell, span)| (cell, snapshot.range(span)))
}

pub fn value(snapshot: &Snapshot, board: &Board, text: &str) -> Value {
    let count = board.count_text(text);
    let cells: Vec<Value> = ranges(snapshot, board, board.find(text).take(MOST_CELLS))
        .map(|(cell, range)| json!({ "x": cell.x, "y": cell.y, "range": range }))
        .collect();
    json!({ "exists": count > 0, "count": count, "cells": cells, "message": existence(text, count) })
}

pub fn references(snapshot: &Snapshot, position: Position) -> Option<Vec<Location>> {
    let (board, cell) = snapshot.locate(position);
    let cells = board.find(board.text_of(board.written(cell?)?)).take(MOST_CELLS);
    Some(ranges(snapshot, board, cells).map(|(_, range)| Location::new(snapshot.uri.clone(), range)).collect())
}

pub fn highlights(snapshot: &Snapshot, position: Position) -> Option<Vec<DocumentHighlight>> {
    let (board, cell) = snapshot.locate(position);
    let (cell, value) = (cell?, board.written(cell?)?);
    let above: usize = board.rows[..cell.y as usize].iter().map(|row| row.count(value)).sum();
    let skipped = above.saturating_sub(MOST_HIGHLIGHTS / 2).min(board.count(value).saturating_sub(MOST_HIGHLIGHTS));
    let cells = board.find(board.text_of(value)).skip(skipped).take(MOST_HIGHLIGHTS);
    Some(
        ranges(snapshot, board, cells)
            .map(|(_, range)| DocumentHighlight { range, kind: Some(DocumentHighlightKind::TEXT) })
            .collect(),
    )
}

/// Go to Definition on a key, door, switch or teleporter jumps to what it is linked to.
pub fn linked(snapshot: &Snapshot, position: Position) -> Option<Vec<Location>> {
    let offset = snapshot.positions().offset(position);
    let board = snapshot.board_under(offset)?;
    let location = |cell| Location::new(snapshot.uri.clone(), snapshot.range(board.span_of(cell)));
    Some(Vec::from_iter(board.linked(board.cell_at(offset)?).into_iter().map(location)))
        .filter(|found| !found.is_empty())
}
