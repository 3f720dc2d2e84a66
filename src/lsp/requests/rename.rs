//! Rename on a cell replaces that value on the board.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, PrepareRenameResponse, RenameParams, WorkspaceEdit};

use super::execute_command::prepare_edit;
use crate::edit::Edit;
use crate::lsp::refusal;
use crate::lsp::session::Session;
use crate::lsp::snapshot::Snapshot;

pub fn prepare(snapshot: &Snapshot, position: Position) -> Option<PrepareRenameResponse> {
    let (board, cell) = snapshot.locate(position);
    let placeholder = board.text_of(board.written(cell?)?).into();
    Some(PrepareRenameResponse::RangeWithPlaceholder { range: snapshot.range(board.span_of(cell?)), placeholder })
}

pub async fn rename(session: &Session, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
    let at = params.text_document_position;
    if crate::format::host::Language::of(std::path::Path::new(at.text_document.uri.path())).is_some()
        && session.snapshot(&at.text_document.uri).is_none_or(|snapshot| snapshot.document.is_host())
    {
        return Ok(None);
    }
    let snapshot = session.require(Some(&at.text_document.uri))?;
    let (board, cell) = snapshot.locate(at.position);
    let old = cell.and_then(|cell| board.written(cell)).ok_or_else(|| refusal("There is no cell here to rename."))?;
    let edit = Edit::Replace { old: board.text_of(old).into(), new: params.new_name };
    snapshot.workspace_edit(prepare_edit(&session.client, &snapshot, board, edit).await?).map(Some)
}
