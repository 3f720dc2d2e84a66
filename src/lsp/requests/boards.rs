//! A file's boards, as document symbols and as folding ranges.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, FoldingRange, FoldingRangeKind, Location, SymbolInformation, SymbolKind,
};

use crate::board::Board;
use crate::lsp::client::{Client, Work};
use crate::lsp::snapshot::Snapshot;
use crate::play::Budget;
use crate::text::Lines;

/// Each board that has rows, with its lines less the blank ones at the end.
fn boards(snapshot: &Snapshot) -> impl Iterator<Item = (&Board, std::ops::Range<usize>)> {
    snapshot.document.boards.iter().filter_map(|board| {
        let last_row = board.rows.last()?.line();
        let last = (last_row..board.lines.end)
            .rfind(|&line| !board.text.line_head(line, 64).trim().is_empty())
            .unwrap_or(last_row);
        Some((board, board.lines.start..last + 1))
    })
}

/// The size, and the verdict if there is one.
fn detail(snapshot: &Snapshot, board: &Board, budget: &Budget) -> String {
    let size = format!("board {}, {}×{}", board.index + 1, board.width, board.height);
    match super::code_lens::statement(snapshot, board, budget) {
        Ok(statement) if statement.reason.is_none() => format!("{size}, {}", statement.summary()),
        _ => size,
    }
}

pub async fn symbols(client: &Client, snapshot: Snapshot) -> Result<Option<DocumentSymbolResponse>> {
    // An outline of the last version but one is better than none.
    snapshot.report().await.ok();
    let outlined = snapshot.clone();
    let work = client.work(Work::Search, move |budget| {
        budget.spend(outlined.document.boards.len() * super::code_lens::LENS_COST)?;
        let symbols = outline(&outlined, budget);
        budget.check().map(|()| symbols)
    });
    snapshot.while_open(work).await
}

fn outline(snapshot: &Snapshot, budget: &Budget) -> DocumentSymbolResponse {
    #[expect(deprecated, reason = "the struct has no constructor, so its deprecated field must be named")]
    let symbol = |(board, lines): (&Board, std::ops::Range<usize>)| DocumentSymbol {
        name: board
            .title
            .clone()
            .filter(|title| !title.trim().is_empty())
            .unwrap_or_else(|| format!("Board {}", board.index + 1)),
        detail: Some(detail(snapshot, board, budget)),
        kind: SymbolKind::ARRAY,
        selection_range: snapshot
            .range(board.literal_span().map_or(board.text.line_span(lines.start), |span| span.start..span.start)),
        range: snapshot.range(board.literal_span().unwrap_or(board.text.lines_span(lines))),
        tags: None,
        deprecated: None,
        children: None,
    };
    #[expect(deprecated, reason = "the struct has no constructor, so its deprecated field must be named")]
    let flat = |DocumentSymbol { name, kind, range, .. }| SymbolInformation {
        name,
        kind,
        location: Location::new(snapshot.uri.clone(), range),
        tags: None,
        deprecated: None,
        container_name: None,
    };
    let symbols = boards(snapshot).map(symbol);
    if snapshot.can.nested_symbols {
        DocumentSymbolResponse::Nested(symbols.collect())
    } else {
        DocumentSymbolResponse::Flat(symbols.map(flat).collect())
    }
}

pub fn folds(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let fold = |lines: std::ops::Range<usize>| FoldingRange {
        start_line: lines.start as u32,
        end_line: lines.end as u32 - 1,
        kind: Some(FoldingRangeKind::Region),
        ..FoldingRange::default()
    };
    boards(snapshot)
        .map(|(_, lines)| lines)
        .filter(|lines| lines.len() > 1 && !snapshot.document.is_host())
        .map(fold)
        .collect()
}
