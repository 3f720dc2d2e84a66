//! The legend's tiles, by name. There are no trigger characters: a pop-up would get in the way of drawing.

use tower_lsp::lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, CompletionTriggerKind, TextEdit,
};

use crate::board::Spelling;
use crate::format::Tile;
use crate::lsp::snapshot::Snapshot;
use crate::text::Lines;
use crate::text::wording::{clipped, quoted};

pub fn tiles(snapshot: &Snapshot, params: &CompletionParams) -> Option<CompletionResponse> {
    if params.context.as_ref().is_some_and(|context| context.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER) {
        return None;
    }
    let offset = snapshot.positions().offset(params.text_document_position.position);
    let board = snapshot.board_at(offset);
    // The tile takes the place of the cell at the cursor, so that the row keeps its length. Only a short row grows, at its end.
    let replaced = board.cell_at(offset).map(|cell| (board.rows[cell.y as usize].len(), board.span_of(cell))).filter(
        |(length, span)| {
            let may_grow = board.spelling().is_one_character()
                && (*length < board.width || board.rows.len() == 1 || board.format.ragged);
            span.contains(&offset) || (span.end == offset && !may_grow)
        },
    );
    let is_in_header = board.header.size_span().is_some_and(|span| offset <= span.end);
    if is_in_header || (replaced.is_none() && board.spelling() == Spelling::Array) {
        return None;
    }
    let span = replaced.map_or(offset..offset, |(_, span)| span);
    let typed = board.text.text_at(span.start..offset);
    let item = |(index, tile): (usize, &Tile)| CompletionItem {
        label: clipped(&tile.name),
        detail: Some(quoted(&tile.value)),
        kind: Some(if snapshot.can.knows_enum_members {
            CompletionItemKind::ENUM_MEMBER
        } else {
            CompletionItemKind::VALUE
        }),
        sort_text: Some(format!("{index:05}")),
        filter_text: board.format.tile(&typed).map(|_| format!("{typed}{}", tile.name)),
        text_edit: Some(TextEdit::new(snapshot.range(span.clone()), tile.value.clone()).into()),
        ..CompletionItem::default()
    };
    Some(CompletionResponse::Array(board.format.tiles.iter().enumerate().map(item).collect()))
}
