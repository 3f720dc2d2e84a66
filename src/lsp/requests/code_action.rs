//! Code actions. On a small board each carries its edit; on a large one the edit is worked out when it is picked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Command, Url, WorkspaceEdit,
};

use super::execute_command::keys;
use super::offers::{Offer, offers};
use crate::edit::{Edit, Refusal};
use crate::format::Code;
use crate::lsp::client::{Client, Work};
use crate::lsp::session::Session;
use crate::lsp::snapshot::{Snapshot, Target, is_small};
use crate::lsp::{diagnostics, refusal};
use crate::play::Watch;
use crate::rules::{self, Report};
use crate::text::TextEdit;

pub const APPLY_COMMAND: &str = "gridls.internal.applyAction";
const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.gridls");
/// For a client that cannot resolve: past this size, an edit of the whole board comes as a command instead.
const LARGEST_EAGER: usize = 256 << 10;
const MOST_FIXED: usize = 12;

pub fn kinds() -> Vec<CodeActionKind> {
    vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL]
}

/// All it takes to work out an action's edit later.
#[derive(Serialize, Deserialize)]
struct Deferred {
    uri: Url,
    version: i32,
    board: usize,
    change: Change,
}

#[derive(Serialize, Deserialize)]
enum Change {
    Edit(Edit),
    /// Indices into the report, and into that diagnostic's fixes.
    Fix(usize, usize),
    FixAll,
}

impl Change {
    fn edits(
        &self,
        snapshot: &Snapshot,
        board: usize,
        report: &Report,
        watch: &Watch,
    ) -> std::result::Result<Vec<TextEdit>, Refusal> {
        let document = &*snapshot.document;
        match *self {
            Change::Edit(ref edit) => Ok(edit.apply(document, document.numbered(board).map_err(Refusal)?)?.edits),
            Change::FixAll => Ok(rules::fix_all(document, None)),
            Change::Fix(diagnostic, fix) => {
                let fixes = report
                    .diagnostics
                    .get(diagnostic)
                    .map(|diagnostic| rules::fixes(document, diagnostic, snapshot.typed))
                    .unwrap_or_default();
                fixes.get(fix).ok_or_else(|| Refusal("This fix no longer applies.".into()))?.edits(watch)
            }
        }
    }

    /// The four edits of the level editor are offered even where they would change nothing.
    fn is_always_offered(&self) -> bool {
        matches!(self, Change::Edit(Edit::Clear | Edit::Platform { .. } | Edit::Item { .. } | Edit::SetRow { .. }))
    }

    fn touches_one_row(&self) -> bool {
        matches!(self, Change::Fix(..) | Change::Edit(Edit::Platform { .. } | Edit::Item { .. } | Edit::SetRow { .. }))
    }
}

pub async fn actions(client: &Client, snapshot: Snapshot, params: CodeActionParams) -> Result<CodeActionResponse> {
    // While a search runs, wait for it only if the client shows a diagnostic here that may need its fix.
    let report = match snapshot.ready_report() {
        None if params.context.diagnostics.is_empty() && params.context.only.is_none() => Arc::default(),
        _ => snapshot.report().await?,
    };
    if snapshot.is_out_of_step {
        return Ok(Vec::new());
    }
    let has_search =
        report.diagnostics.iter().any(|found| matches!(found.code, Code::UnreachableGoal | Code::UnreachableItem));
    if if is_small(&snapshot.document) { !has_search } else { snapshot.can.resolves_edits } {
        return Ok(list(&snapshot, &report, &params, &Watch::default()));
    }
    client.search(Work::Edit, move |watch| Ok(list(&snapshot, &report, &params, watch))).await
}

fn list(snapshot: &Snapshot, report: &Report, params: &CodeActionParams, watch: &Watch) -> CodeActionResponse {
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| {
            kind.as_str().strip_prefix(only.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let selection = snapshot.positions().span(params.range);
    let board = snapshot.board_at(selection.start);
    let is_small = is_small(&snapshot.document);
    let with_change = |title: String, kind: CodeActionKind, change: Change| {
        let mut action = CodeAction { title, kind: Some(kind), ..CodeAction::default() };
        let is_affordable = snapshot.document.text.len_bytes() <= LARGEST_EAGER || change.touches_one_row();
        if is_small || (!snapshot.can.resolves_edits && is_affordable) {
            let edits = change
                .edits(snapshot, board.index + 1, report, watch)
                .ok()
                .filter(|edits| !edits.is_empty() || change.is_always_offered())?;
            action.edit = Some(snapshot.workspace_edit(edits).ok()?);
        } else {
            let data = json!(Deferred {
                uri: snapshot.uri.clone(),
                version: snapshot.version,
                board: board.index + 1,
                change
            });
            action.command = (!snapshot.can.resolves_edits)
                .then(|| Command::new(action.title.clone(), APPLY_COMMAND.into(), Some(vec![data.clone()])));
            action.data = Some(data);
        }
        Some(action)
    };

    let mut actions = Vec::new();
    for index in if is_wanted(&CodeActionKind::QUICKFIX) { near(snapshot, report, params) } else { Vec::new() } {
        let diagnostic = &report.diagnostics[index];
        let fixes = rules::fixes(&snapshot.document, diagnostic, snapshot.typed).into_iter().enumerate();
        let offered =
            fixes.filter_map(|(nth, fix)| with_change(fix.title, CodeActionKind::QUICKFIX, Change::Fix(index, nth)));
        let shown = diagnostics::to_lsp(diagnostic, &snapshot.uri, snapshot.positions());
        actions.extend(offered.enumerate().map(|(nth, action)| CodeAction {
            diagnostics: Some(vec![shown.clone()]),
            is_preferred: Some(nth == 0),
            ..action
        }));
    }
    let has_safe_fix = report.omitted() > 0
        || report
            .diagnostics
            .iter()
            .any(|found| matches!(found.code, Code::TileCase | Code::StrayWhitespace | Code::RaggedRow));
    if has_safe_fix && is_wanted(&FIX_ALL) {
        actions.extend(with_change("Fix all that is safe to fix".into(), FIX_ALL, Change::FixAll));
    }
    let kind = CodeActionKind::REFACTOR_REWRITE;
    for (title, offer) in if is_wanted(&kind) { offers(board, &selection, snapshot.can.prompts) } else { Vec::new() } {
        let (command, mut argument) = match offer {
            Offer::Edit(edit) => {
                actions.extend(with_change(title, kind.clone(), Change::Edit(edit)));
                continue;
            }
            Offer::Command(command, keys) => (command, keys),
            Offer::Prompt(command, defaults) => ("gridls.prompt", json!({ "command": command, "defaults": defaults })),
        };
        (argument["uri"], argument["position"]) = (snapshot.uri.as_str().into(), json!(params.range.start));
        let command = Some(Command::new(title.clone(), command.into(), Some(vec![argument])));
        actions.push(CodeAction { title, kind: Some(kind.clone()), command, ..CodeAction::default() });
    }
    actions.into_iter().map(Into::into).collect()
}

/// The diagnostics in the range or, failing that, on its lines: the cursor is seldom on the very cell.
fn near(snapshot: &Snapshot, report: &Report, params: &CodeActionParams) -> Vec<usize> {
    let (text, selection) = (&snapshot.document.text, snapshot.positions().span(params.range));
    let lines = text.line_to_byte(text.byte_to_line(selection.start))
        ..crate::text::Lines::line_span(text, text.byte_to_line(selection.end)).end;
    let touching = |span: &crate::text::Span| -> Vec<usize> {
        let found = report
            .diagnostics
            .iter()
            .enumerate()
            .filter(|(_, found)| found.span.start <= span.end && span.start <= found.span.end);
        found.map(|(index, _)| index).take(MOST_FIXED).collect()
    };
    Some(touching(&selection)).filter(|found| !found.is_empty()).unwrap_or_else(|| touching(&lines))
}

pub async fn resolve(session: &Session, mut action: CodeAction) -> Result<CodeAction> {
    if let Some(data) = action.data.as_ref().filter(|_| action.edit.is_none()) {
        (action.edit, action.command) = (Some(resolved(session, data).await?), None);
    }
    Ok(action)
}

pub async fn resolved(session: &Session, data: &Value) -> Result<WorkspaceEdit> {
    let Deferred { uri, version, board, change } = keys(data)?;
    let snapshot = session.require(Some(&uri))?;
    snapshot.pick(&Target { version: Some(version), ..Target::default() })?;
    let report = if matches!(change, Change::Fix(..)) { snapshot.report().await? } else { Arc::default() };
    let worker = snapshot.clone();
    let work = session.client.search(Work::Edit, move |watch| {
        Ok(change.edits(&worker, board, &report, watch).map_err(refusal).and_then(|edits| worker.workspace_edit(edits)))
    });
    snapshot.while_current(work).await?
}
