//! One version of an open level. Requests run on this while the session moves on.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use tokio::sync::{Mutex, watch};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, Position, Range, TextDocumentEdit, Url,
    WorkspaceEdit,
};

use super::abilities::Abilities;
use super::position::Positions;
use super::refusal;
use super::revision::Revision;
use crate::board::{Board, Cell, Document, Value};
use crate::project::Project;
use crate::project::art::Sprite;
use crate::rules::{Analyses, Analysis, Report};
use crate::text::{Span, TextEdit};

pub const OUT_OF_STEP: &str =
    "gridls missed a change to this file, so its copy is out of date. Close the file and open it again.";

pub const UNCLEAR_LINES: &str = "This file's lines end in carriage returns alone, so an edit might land on the wrong row. \
    Convert them with :edit ++ff=mac and :set ff=unix, then save and open the file again.";

pub const CHANGED: &str = "The file has changed in the meantime, so the edit is not made. Try again.";

const RACED: &str = "Another edit of this file came first, so this one is not made. Try again.";

/// Holds a version's report once it is made, and closes when that version is replaced.
pub type ReportChannel = watch::Sender<Option<Arc<Report>>>;

#[derive(Clone)]
pub struct Snapshot {
    pub uri: Url,
    pub version: i32,
    pub revision: Arc<Revision>,
    /// How many edits the editor had answered when it asked.
    pub answered_edits: u64,
    pub edit_turn: Arc<Mutex<()>>,
    pub presence: watch::Receiver<()>,
    pub document: Arc<Document>,
    pub project: Arc<Project>,
    pub can: Abilities,
    pub analyses: Arc<Analyses>,
    pub line_starts: Option<Arc<[usize]>>,
    /// Where the latest typing ended.
    pub typed: Option<usize>,
    pub why_no_edits: Option<&'static str>,
    pub report: watch::Receiver<Option<Arc<Report>>>,
}

/// The keys that pick a document and a board in it.
#[derive(Debug, Default, Deserialize)]
pub struct Target {
    pub uri: Option<Url>,
    pub position: Option<Position>,
    pub board: Option<usize>,
    pub version: Option<i32>,
}

impl Snapshot {
    pub fn analysis(&self, board: &Board) -> Arc<Analysis> {
        self.analyses.of(board)
    }

    /// Waits until the project's images are decoded, which is not for the main thread.
    pub async fn load_art(&self) {
        let project = self.project.clone();
        if project.art_if_loaded().is_none() {
            let _ = tokio::task::spawn_blocking(move || _ = project.art()).await;
        }
    }

    pub fn sprite(&self, board: &Board, value: Value) -> Option<&Arc<Sprite>> {
        self.project.art_if_loaded()?.of(board.tile(value)?)
    }

    /// What making one edit and reading it back costs, in the units of a budget.
    pub fn edit_cost(&self, board: &Board) -> usize {
        board.area().saturating_add(self.document.text.len_bytes() / 64)
    }

    pub fn positions(&self) -> Positions<'_> {
        Positions { text: &self.document.text, encoding: self.can.encoding, line_starts: self.line_starts.as_deref() }
    }

    pub fn range(&self, span: Span) -> Range {
        self.positions().range(span)
    }

    pub fn board_at(&self, offset: usize) -> &Board {
        &self.document.boards[self.document.board_at(offset)]
    }

    /// The same, but in a host only if the offset is in the board's literal.
    pub fn board_under(&self, offset: usize) -> Option<&Board> {
        Some(self.board_at(offset))
            .filter(|board| board.literal_span().is_none_or(|span| (span.start..=span.end).contains(&offset)))
    }

    /// The board at a position, and the cell if the position is on one.
    pub fn locate(&self, position: Position) -> (&Board, Option<Cell>) {
        let offset = self.positions().offset(position);
        let board = self.board_at(offset);
        (board, board.cell_at(offset))
    }

    pub fn pick(&self, target: &Target) -> Result<&Board> {
        if let Some(version) = target.version.filter(|&version| version != self.version) {
            return Err(refusal(format!(
                "The file has changed: this was meant for version {version}, and it is at {}.",
                self.version
            )));
        }
        match (target.board, target.position) {
            (None, Some(position)) => Ok(self.board_at(self.positions().offset(position))),
            (number, _) => self.document.numbered(number.unwrap_or(1)).map_err(refusal),
        }
    }

    /// The boards with a line in `lines`.
    pub fn boards_within(&self, lines: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = &Board> {
        let boards = &self.document.boards;
        let last_at_top = boards.index_at_line(*lines.start());
        let first = (0..last_at_top)
            .rev()
            .take_while(|&index| boards.lines(index).end > *lines.start())
            .last()
            .unwrap_or(last_at_top);
        (first..=boards.index_at_line(*lines.end())).map(|index| &boards[index])
    }

    pub fn ready_report(&self) -> Option<Arc<Report>> {
        self.report.borrow().clone()
    }

    /// Waits for the diagnostics of this version. Fails if the text changes first.
    pub async fn report(&self) -> Result<Arc<Report>> {
        let mut channel = self.report.clone();
        let report = channel.wait_for(Option::is_some).await.ok().and_then(|report| report.clone());
        report.ok_or_else(Error::content_modified)
    }

    pub fn is_current(&self) -> bool {
        self.report.has_changed().is_ok()
    }

    /// Runs `work` unless, or until, the text changes.
    pub async fn while_current<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut channel = self.report.clone();
        tokio::select! {
            biased;
            _ = async { channel.wait_for(|_| false).await.is_ok() } => Err(Error::content_modified()),
            done = work => done,
        }
    }

    /// Runs `work` unless, or until, the document is closed. It then gives `None`.
    pub async fn while_open<T>(&self, work: impl Future<Output = Result<T>>) -> Result<Option<T>> {
        let mut presence = self.presence.clone();
        tokio::select! {
            biased;
            _ = presence.changed() => Ok(None),
            done = work => done.map(Some),
        }
    }

    /// Fails unless an edit of this text would land on this text.
    pub fn require_editable(&self) -> Result<()> {
        if let Some(reason) = self.why_no_edits {
            return Err(refusal(reason));
        }
        if let Some(reason) = self.document.why_no_edits() {
            return Err(refusal(reason));
        }
        if !self.is_current() {
            return Err(Error::content_modified());
        }
        if self.revision.edit_sent_at().is_some_and(|sent_at| self.answered_edits <= sent_at) {
            return Err(refusal(RACED));
        }
        Ok(())
    }

    pub fn workspace_edit(&self, edits: Vec<TextEdit>) -> Result<WorkspaceEdit> {
        self.require_editable()?;
        let edits = self.positions().edits(edits);
        if !self.can.versioned_edits {
            return Ok(WorkspaceEdit::new(HashMap::from([(self.uri.clone(), edits)])));
        }
        let text_document = OptionalVersionedTextDocumentIdentifier::new(self.uri.clone(), self.version);
        let changes = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        Ok(WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![changes])), ..WorkspaceEdit::default() })
    }
}

/// An editor drops a request's "content modified" in silence, but the user of a command must hear of it.
pub fn refuse_if_changed(error: Error) -> Error {
    if error.code == ErrorCode::ContentModified { refusal(CHANGED) } else { error }
}
