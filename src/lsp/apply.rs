//! Sending a command's edit. Not every editor checks an edit's version, so it is checked here.

use std::future::pending;
use std::time::Duration;

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::ApplyWorkspaceEditParams;
use tower_lsp::lsp_types::request::ApplyWorkspaceEdit;

use super::client::Client;
use super::refusal;
use super::snapshot::Snapshot;
use crate::text::TextEdit;

/// How long after it has applied an edit an editor may take to send the change.
const LATEST_CHANGE: Duration = Duration::from_secs(2);

pub async fn send(client: &Client, snapshot: &Snapshot, label: &str, edits: Vec<TextEdit>) -> Result<()> {
    if !client.can().applies_edits {
        return Err(refusal("This editor takes no edits from commands. Use a code action instead."));
    }
    let edit = snapshot.workspace_edit(edits)?;
    let turn = snapshot.while_current(async { Ok(snapshot.edit_turn.clone().lock_owned().await) }).await?;
    snapshot.require_editable()?;
    let follows_an_edit = snapshot.revision.edit_sent_at().is_some();
    if follows_an_edit {
        // If no change comes, that edit has left the text as it was.
        let _ = tokio::time::timeout(LATEST_CHANGE, snapshot.while_current(pending::<Result<()>>())).await;
        snapshot.require_editable()?;
    }

    *snapshot.revision.edit_sent_at() = Some(client.answered_edits());
    let reply = client.ask::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: Some(label.into()), edit });
    let revision = snapshot.revision.clone();
    // A task of its own keeps the turn even if the command is cancelled, since the edit cannot be called back.
    let outcome = tokio::spawn(async move {
        let _turn = turn;
        let failure = match reply.await? {
            Ok(reply) if reply.applied => return Ok(()),
            Ok(reply) => reply.failure_reason.unwrap_or_else(|| "The text may have changed in the meantime.".into()),
            Err(error) => error.message.into(),
        };
        *revision.edit_sent_at() = None;
        Err(refusal(format!("The editor did not apply the edit. {failure}")))
    });
    outcome.await.map_err(|_| Error::internal_error())?
}
