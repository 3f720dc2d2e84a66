//! Format Document.

use tower_lsp::lsp_types::TextEdit;

use crate::edit::align::align;
use crate::lsp::snapshot::Snapshot;

pub fn format(snapshot: &Snapshot) -> Option<Vec<TextEdit>> {
    snapshot.require_editable().ok()?;
    Some(snapshot.positions().edits(snapshot.document.boards.iter().flat_map(align).collect()))
}
