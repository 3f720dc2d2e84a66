//! Code actions. Each is known to work when it is offered: it has been made, or it is sure to be accepted when picked.

use std::cell::Cell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse, Command, Url,
};

use super::arguments::keys;
use super::legend;
use super::offers::{Offer, offers};
use crate::board::Board;
use crate::edit::{Edit, Edited, Refusal, is_predictable};
use crate::format::Code;
use crate::lsp::client::Work;
use crate::lsp::session::Session;
use crate::lsp::snapshot::{CHANGED, Snapshot, Target};
use crate::lsp::{apply, diagnostics, refusal};
use crate::play::{Budget, Effort, Question, Stopped};
use crate::rules::{self, Diagnostic, Report};
use crate::text::{Lines, Span, TextEdit};

pub const APPLY_COMMAND: &str = "gridls.internal.applyAction";
const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.gridls");
/// On a board of up to this many cells, every action carries its edit.
const SMALL_BOARD: usize = 16 << 10;
/// The same, for a client that cannot resolve. Past it, an edit of the whole board comes as a command.
const LARGEST_EAGER: usize = 256 << 10;
/// Past this many cells, an edit of the whole board is not made just to see whether it can be offered.
const LARGEST_TRIED: usize = 4 << 20;
/// How many diagnostics get their fixes in one list, and how many of those fixes may be searches.
const MOST_FIXED: usize = 12;
const MOST_SEARCHES: usize = 2;
/// How many actions follow the fixes. More would not be read.
const MOST_OFFERS: usize = 8;

pub fn kinds() -> Vec<CodeActionKind> {
    vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL]
}

/// All it takes to work out an action's edit later.
#[derive(Serialize, Deserialize)]
struct Deferred {
    uri: Url,
    version: i32,
    revision: u64,
    board: usize,
    title: String,
    change: Change,
}

#[derive(Serialize, Deserialize)]
enum Change {
    Edit(Edit),
    /// The fix with the action's title, of the diagnostic with this code and span. The report may have changed since.
    Fix(Code, Span),
    FixAll,
}

type Made = std::result::Result<std::result::Result<Vec<TextEdit>, Refusal>, Stopped>;

/// What is known of an action before it is made.
struct Outlook {
    is_certain: bool,
    is_of_whole_board: bool,
}

/// Makes the list for one request.
struct Listing<'a> {
    snapshot: &'a Snapshot,
    params: &'a CodeActionParams,
    budget: &'a Budget,
    actions: Vec<CodeAction>,
    /// Of the board that was last asked about.
    measures: Cell<Option<Measures>>,
}

/// What each action asks of its board. Finding it out looks at every row.
#[derive(Clone, Copy)]
struct Measures {
    board: usize,
    area: usize,
    is_predictable: bool,
}

pub async fn actions(session: &Session, snapshot: Snapshot, params: CodeActionParams) -> Result<CodeActionResponse> {
    // While a search runs, wait for it only if the client shows a diagnostic here that may need its fix.
    let report = match snapshot.ready_report() {
        None if params.context.diagnostics.is_empty() && params.context.only.is_none() => Arc::default(),
        _ => snapshot.report().await?,
    };
    if snapshot.require_editable().is_err() {
        return Ok(Vec::new());
    }
    let listed = snapshot.clone();
    let roles = legend::actions(session, &snapshot, &params).unwrap_or_default();
    let list = session.client.work(Work::Edit, move |budget| {
        Listing { snapshot: &listed, params: &params, budget, actions: Vec::new(), measures: Cell::new(None) }
            .all(&report, &roles)
    });
    snapshot.while_current(list).await
}

impl Listing<'_> {
    fn all(mut self, report: &Report, roles: &[CodeAction]) -> std::result::Result<CodeActionResponse, Stopped> {
        let selection = self.snapshot.positions().span(self.params.range);
        let board = self.snapshot.board_at(selection.start);
        let near = near(self.snapshot, report, &selection);
        let holds_selection =
            |found: &&Diagnostic| found.span.start <= selection.start && selection.end <= found.span.end;
        let is_at_diagnostic = near.iter().any(holds_selection) || (selection.is_empty() && !near.is_empty());
        if self.wants(&CodeActionKind::QUICKFIX) {
            self.add_fixes(near)?;
            self.actions.extend_from_slice(roles);
        }
        let is_on_fault = is_at_diagnostic && !self.actions.is_empty();
        let is_on_board =
            [selection.start, selection.end].iter().any(|&offset| self.snapshot.board_under(offset).is_some());
        let is_safe = |found: &Diagnostic| rules::has_safe_fix(found.code);
        if self.wants(&FIX_ALL)
            && (is_on_board || self.params.context.only.is_some())
            && (report.omitted() > 0 || report.diagnostics.iter().any(is_safe))
        {
            self.add_fix_all(board)?;
        }
        if self.wants(&CodeActionKind::REFACTOR_REWRITE) && is_on_board {
            self.add_offers(board, &selection, is_on_fault)?;
        }
        let takes_literals = self.snapshot.can.action_literals;
        let shaped = |action: CodeAction| {
            if takes_literals { Some(action.into()) } else { action.command.map(CodeActionOrCommand::Command) }
        };
        Ok(self.actions.into_iter().filter_map(shaped).collect())
    }

    fn measures(&self, board: &Board) -> Measures {
        let known = self.measures.get().filter(|known| known.board == board.index);
        let measures = known.unwrap_or_else(|| Measures {
            board: board.index,
            area: board.area(),
            is_predictable: is_predictable(board),
        });
        self.measures.set(Some(measures));
        measures
    }

    fn wants(&self, kind: &CodeActionKind) -> bool {
        let covers = |only: &CodeActionKind| {
            kind.as_str().strip_prefix(only.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    }

    fn add_fixes(&mut self, near: Vec<&Diagnostic>) -> std::result::Result<(), Stopped> {
        let (snapshot, mut searches) = (self.snapshot, 0);
        for diagnostic in near {
            let board = &snapshot.document.boards[diagnostic.board];
            let (shown, is_predictable) = (
                diagnostics::to_lsp(diagnostic, &snapshot.uri, snapshot.positions()),
                self.measures(board).is_predictable,
            );
            if rules::has_costly_fixes(diagnostic.code) {
                self.budget.spend(board.cell_count())?;
            }
            if diagnostic.code == Code::SoftLock {
                self.add_show_how(board, diagnostic, &shown)?;
            }
            let mut has_preferred = false;
            for fix in rules::fixes(&snapshot.document, diagnostic, snapshot.typed) {
                searches += usize::from(fix.is_search());
                if fix.is_search() && searches > MOST_SEARCHES {
                    continue;
                }
                let outlook = Outlook {
                    is_certain: is_predictable && fix.is_certain(),
                    is_of_whole_board: fix.is_of_whole_board(),
                };
                let change = Change::Fix(diagnostic.code, diagnostic.span.clone());
                let make = || fix.edits(&snapshot.analysis(board), self.budget);
                let Some(action) = self.action(board, &fix.title, change, outlook, make)? else { continue };
                let is_preferred = !fix.drops_tiles && !std::mem::replace(&mut has_preferred, true);
                let (kind, diagnostics) = (Some(CodeActionKind::QUICKFIX), Some(vec![shown.clone()]));
                self.actions.push(CodeAction { kind, diagnostics, is_preferred: Some(is_preferred), ..action });
            }
        }
        Ok(())
    }

    fn add_show_how(
        &mut self,
        board: &Board,
        diagnostic: &Diagnostic,
        shown: &tower_lsp::lsp_types::Diagnostic,
    ) -> std::result::Result<(), Stopped> {
        let judgement =
            self.snapshot.analysis(board).judgement(board, Question::verdict(Effort::Editor), self.budget)?;
        for trap in judgement.soft_locks().iter().filter(|trap| Some(trap.cell) == diagnostic.cell) {
            let moves = Some(trap.route.move_names().join(" ")).filter(|moves| !moves.is_empty());
            let argument =
                json!({ "uri": self.snapshot.uri, "board": board.index + 1, "moves": moves, "trap": trap.cell });
            let (title, diagnostics) = (String::from("Show how"), Some(vec![shown.clone()]));
            let command = Some(Command::new(title.clone(), "gridls.playback".into(), Some(vec![argument])));
            self.actions.push(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics,
                command,
                ..CodeAction::default()
            });
        }
        Ok(())
    }

    /// It is never refused, but it looks at every board.
    fn add_fix_all(&mut self, board: &Board) -> std::result::Result<(), Stopped> {
        let document = &self.snapshot.document;
        let cost = document.cell_count().max(self.measures(board).area);
        let title = "Fix all that is safe to fix";
        let action = match cost > SMALL_BOARD && (self.snapshot.can.resolves_edits || cost > LARGEST_EAGER) {
            true => self.deferred(board, title, Change::FixAll),
            false => {
                self.budget.spend(4 * cost)?;
                self.made(board, title, Change::FixAll, rules::fix_all(document, None))
            }
        };
        self.actions.extend(action.map(|action| CodeAction { kind: Some(FIX_ALL), ..action }));
        Ok(())
    }

    fn add_offers(&mut self, board: &Board, selection: &Span, is_on_fault: bool) -> std::result::Result<(), Stopped> {
        let (snapshot, kind) = (self.snapshot, Some(CodeActionKind::REFACTOR_REWRITE));
        let is_predictable = self.measures(board).is_predictable;
        let full = self.actions.len() + MOST_OFFERS;
        for (title, offer) in offers(board, selection, snapshot.can.prompts, is_on_fault) {
            if self.actions.len() == full {
                break;
            }
            let (command, mut argument) = match offer {
                Offer::Edit(edit) => {
                    let is_of_whole_board =
                        !matches!(edit, Edit::Platform { .. } | Edit::Item { .. } | Edit::SetRow { .. });
                    let outlook = Outlook { is_certain: is_predictable && edit.is_certain(board), is_of_whole_board };
                    let make = || Ok(edit.apply(&snapshot.document, board).map(Edited::edits));
                    let action = self.action(board, &title, Change::Edit(edit.clone()), outlook, make)?;
                    self.actions.extend(action.map(|action| CodeAction { kind: kind.clone(), ..action }));
                    continue;
                }
                Offer::Command(command, keys) => (command, keys),
                Offer::Prompt(command, defaults) => {
                    ("gridls.prompt", json!({ "command": command, "defaults": defaults }))
                }
            };
            (argument["uri"], argument["position"]) = (snapshot.uri.as_str().into(), json!(self.params.range.start));
            let command = Some(Command::new(title.clone(), command.into(), Some(vec![argument])));
            self.actions.push(CodeAction { title, kind: kind.clone(), command, ..CodeAction::default() });
        }
        Ok(())
    }

    /// `None` where the change would be refused.
    fn action(
        &self,
        board: &Board,
        title: &str,
        change: Change,
        outlook: Outlook,
        make: impl FnOnce() -> Made,
    ) -> std::result::Result<Option<CodeAction>, Stopped> {
        let area = self.measures(board).area;
        let is_cheap = area <= LARGEST_EAGER || !outlook.is_of_whole_board;
        if outlook.is_certain && area > SMALL_BOARD && (self.snapshot.can.resolves_edits || !is_cheap) {
            return Ok(self.deferred(board, title, change));
        }
        if outlook.is_of_whole_board && area > LARGEST_TRIED {
            return Ok(None);
        }
        self.budget.spend(self.snapshot.edit_cost(board))?;
        Ok(make()?.ok().and_then(|edits| {
            match edits.iter().map(|edit| edit.text.len()).sum::<usize>() > LARGEST_EAGER {
                true => self.deferred(board, title, change),
                false => self.made(board, title, change, edits),
            }
        }))
    }

    /// The four edits of the level editor are offered even where they would change nothing.
    fn made(&self, board: &Board, title: &str, change: Change, edits: Vec<TextEdit>) -> Option<CodeAction> {
        let is_always_offered = matches!(
            change,
            Change::Edit(Edit::Clear | Edit::Platform { .. } | Edit::Item { .. } | Edit::SetRow { .. })
        );
        match self.snapshot.can.action_literals {
            _ if edits.is_empty() && !is_always_offered => None,
            true => Some(CodeAction {
                title: title.into(),
                edit: Some(self.snapshot.workspace_edit(edits).ok()?),
                ..CodeAction::default()
            }),
            false => self.deferred(board, title, change),
        }
    }

    fn deferred(&self, board: &Board, title: &str, change: Change) -> Option<CodeAction> {
        let Snapshot { uri, version, revision, can, .. } = self.snapshot;
        let data = json!(Deferred {
            uri: uri.clone(),
            version: *version,
            revision: revision.id,
            board: board.index + 1,
            title: title.into(),
            change
        });
        let command =
            (!can.resolves_edits).then(|| Command::new(title.into(), APPLY_COMMAND.into(), Some(vec![data.clone()])));
        (can.resolves_edits || can.applies_edits).then(|| CodeAction {
            title: title.into(),
            command,
            data: Some(data),
            ..CodeAction::default()
        })
    }
}

/// The diagnostics in the selection or, failing that, on its lines: the cursor is seldom on the very cell.
fn near<'a>(snapshot: &Snapshot, report: &'a Report, selection: &Span) -> Vec<&'a Diagnostic> {
    let text = &snapshot.document.text;
    let lines =
        text.line_to_byte(text.byte_to_line(selection.start))..text.line_span(text.byte_to_line(selection.end)).end;
    let touching = |span: &Span| -> Vec<&Diagnostic> {
        let found =
            report.diagnostics.iter().filter(|found| found.span.start <= span.end && span.start <= found.span.end);
        found.take(MOST_FIXED).collect()
    };
    let mut near = Some(touching(selection)).filter(|found| !found.is_empty()).unwrap_or_else(|| touching(&lines));
    // A wall that was just typed may be what shut off a goal far away.
    let board = snapshot.board_at(selection.start);
    let is_wall = |offset: usize| board.cell_at(offset).is_some_and(|cell| board.role_at(cell).is_solid());
    if near.is_empty()
        && snapshot
            .typed
            .and_then(|end| end.checked_sub(1))
            .is_some_and(|typed| lines.contains(&typed) && is_wall(typed))
    {
        let is_cut_off = |found: &&Diagnostic| {
            found.board == board.index && matches!(found.code, Code::UnreachableGoal | Code::UnreachableItem)
        };
        near.extend(report.diagnostics.iter().find(is_cut_off));
    }
    near
}

pub async fn resolve(session: &Session, mut action: CodeAction) -> Result<CodeAction> {
    if let Some(data) = action.data.as_ref().filter(|_| action.edit.is_none()) {
        let (snapshot, edits) = work_out(session, keys(data)?).await?;
        (action.edit, action.command) = (Some(snapshot.workspace_edit(edits)?), None);
    }
    Ok(action)
}

/// A deferred action that comes back as a command.
pub async fn apply_deferred(session: &Session, data: &Value) -> Result<()> {
    let deferred: Deferred = keys(data)?;
    let title = deferred.title.clone();
    let (snapshot, edits) = work_out(session, deferred).await?;
    apply::send(&session.client, &snapshot, &title, edits).await
}

/// The edits of a deferred action, and the text that they are for.
async fn work_out(session: &Session, deferred: Deferred) -> Result<(Snapshot, Vec<TextEdit>)> {
    let snapshot = session.require(Some(&deferred.uri))?;
    let target = Target { version: Some(deferred.version), board: Some(deferred.board), ..Target::default() };
    let index = snapshot.pick(&target)?.index;
    if deferred.revision != snapshot.revision.id {
        return Err(refusal(CHANGED));
    }
    let report = if matches!(deferred.change, Change::Fix(..)) { snapshot.report().await? } else { Arc::default() };
    let worker = snapshot.clone();
    let work = session
        .client
        .search(Work::Edit, move |budget| make(&worker, &worker.document.boards[index], &deferred, &report, budget));
    let edits = snapshot.while_current(work).await?.map_err(refusal)?;
    Ok((snapshot, edits))
}

fn make(snapshot: &Snapshot, board: &Board, deferred: &Deferred, report: &Report, budget: &Budget) -> Made {
    let document = &*snapshot.document;
    match &deferred.change {
        Change::Edit(edit) => Ok(edit.apply(document, board).map(Edited::edits)),
        Change::FixAll => Ok(Ok(rules::fix_all(document, None))),
        Change::Fix(code, span) => {
            let diagnostics = report.diagnostics.iter().filter(|found| (found.code, &found.span) == (*code, span));
            let mut fixes = diagnostics.flat_map(|diagnostic| rules::fixes(document, diagnostic, snapshot.typed));
            let fix = fixes.find(|fix| fix.title == deferred.title);
            fix.map_or(Ok(Err(Refusal("This fix no longer applies.".into()))), |fix| {
                fix.edits(&snapshot.analysis(board), budget)
            })
        }
    }
}
