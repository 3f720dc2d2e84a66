//! Opening, changing and closing documents. Each changes the session at once, before any wait.

use std::path::Path;
use std::sync::Arc;

use ropey::Rope;
use tower_lsp::lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest, SemanticTokensRefresh};
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, MessageType, TextDocumentItem, Url};

use super::abilities::{Abilities, LoneReturn};
use super::position::{Positions, after_line_feeds};
use super::revision::Revision;
use super::session::{OpenDocument, Session, State, for_plugin, locate};
use super::snapshot::ReportChannel;
use super::textures::Textures;
use super::transport::Observer;
use super::{config_report, config_watch, diagnostics};
use crate::board::detect::SAMPLE_BYTES;
use crate::board::{Document, too_large};
use crate::format::host::Language;
use crate::project::Projects;
use crate::text::{self, TextEdit};

impl Session {
    pub fn open(self: &Arc<Self>, item: TextDocumentItem) {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let rope = Rope::from_str(&text);
        let lone_return = self.client.can().lone_return;
        let has_return = lone_return != LoneReturn::EndsLine && text.contains('\r');
        let is_by_returns = has_return && lone_return == LoneReturn::Either && !text.contains('\n');
        let line_starts = (has_return && !is_by_returns).then(|| after_line_feeds(&rope).into());
        drop(text);
        let mut state = self.lock();
        let projects = Projects::since(state.documents.values().map(|open| open.project.clone()), state.open_sources());
        let (path, project) = locate(&uri, &projects);
        let open = OpenDocument {
            uri: std::mem::take(&mut state.next_uri),
            language_id,
            version,
            revision: Revision::next(),
            edit_turn: Arc::default(),
            presence: tokio::sync::watch::Sender::new(()),
            text: rope,
            textures: path.as_deref().map(Textures::of),
            path,
            project,
            level: None,
            config_error: None,
            analyses: Arc::default(),
            shown: Vec::new(),
            told: serde_json::Value::Null,
            line_starts,
            is_by_returns,
            report: ReportChannel::new(None),
            is_out_of_step: false,
            typed: None,
            game: None,
            float: None,
        };
        state.documents.insert(uri.clone(), open);
        self.detect(&mut state, &uri);
        config_report::publish(self, &mut state);
    }

    /// Finds the document's format again, and publishes its diagnostics.
    fn detect(self: &Arc<Self>, state: &mut State, uri: &Url) {
        let Some(open) = state.documents.get(uri) else { return };
        let head = text::head(&open.text, SAMPLE_BYTES + 4);
        let (format, config_error) =
            state.format_of(uri, open.path.as_deref(), &open.project, &head, &open.language_id, true);
        let Some(open) = state.documents.get_mut(uri) else { return };
        let old = open.level.as_ref().map(|level| level.format.clone());
        // While gridls.toml is being mended, a level stays what it was.
        let format = if config_error.is_some() { old.clone().or(format) } else { format };
        open.config_error = config_error;

        if format != old {
            open.level = format.map(|format| Arc::new(Document::new(open.text.clone(), format)));
            open.analyses = Arc::default();
            tracing::info!("{:?} has the format {:?}", open.uri, open.level.as_ref().map(|level| &level.format.name));
        }
        self.tell_format(open);
        diagnostics::check(self, uri, open);
    }

    /// After a change of settings: new formats, new diagnostics, and whatever else the client has cached.
    pub fn detect_again(self: &Arc<Self>, state: &mut State, uris: &[Url]) {
        uris.iter().for_each(|uri| self.detect(state, uri));
        config_report::publish(self, state);
        if !uris.iter().any(|uri| state.documents.contains_key(uri)) {
            return;
        }
        let (client, can) = (&self.client, self.client.can());
        if can.refreshes_lenses {
            drop(client.ask::<CodeLensRefresh>(()));
        }
        if can.refreshes_tokens {
            drop(client.ask::<SemanticTokensRefresh>(()));
        }
        if can.refreshes_hints {
            drop(client.ask::<InlayHintRefreshRequest>(()));
        }
    }

    fn tell_format(&self, open: &mut OpenDocument) {
        let mut params = for_plugin(open.level.as_deref());
        params["uri"] = open.uri.as_str().into();
        if params != open.told {
            open.told = params.clone();
            self.client.tell_plugin("format", params);
        }
    }

    /// From now on, any literal in this host that looks like a picture is a board.
    pub fn guess_in(self: &Arc<Self>, uri: &Url) {
        let mut state = self.lock();
        if Language::of(Path::new(uri.path())).is_some() && state.guessed_in.insert(uri.clone()) {
            self.detect_again(&mut state, std::slice::from_ref(uri));
        }
    }

    pub fn change(self: &Arc<Self>, params: DidChangeTextDocumentParams) {
        let (uri, Abilities { encoding, lone_return, .. }) = (&params.text_document.uri, self.client.can());
        let mut state = self.lock();
        let Some(open) = state.documents.get_mut(uri) else { return };
        open.version = params.text_document.version;
        open.revision = Revision::next();
        // Should reading panic, the document stays marked, and no edit is made on text that may be stale.
        let mut is_out_of_step = std::mem::replace(&mut open.is_out_of_step, true);
        let outdated = open.level.clone();
        let mut draft = outdated.as_ref().map(|level| level.draft());
        for change in params.content_changes {
            let text = draft.as_ref().map_or(&open.text, |draft| &draft.text);
            let edit = match change.range {
                Some(range) => TextEdit::replace(
                    Positions { text, encoding, line_starts: open.line_starts.as_deref() }.span(range),
                    change.text,
                ),
                None => {
                    is_out_of_step = false;
                    text::difference(text, &change.text)
                }
            };
            open.typed = (!edit.text.is_empty()).then_some(edit.span.start + edit.text.len());
            match &mut draft {
                Some(draft) => draft.apply(&edit),
                None => edit.apply(&mut open.text),
            }
            let counts_line_feeds = lone_return != LoneReturn::EndsLine && !open.is_by_returns;
            if counts_line_feeds && (open.line_starts.is_some() || edit.text.contains('\r')) {
                open.line_starts =
                    Some(after_line_feeds(draft.as_ref().map_or(&open.text, |draft| &draft.text)).into());
            }
        }
        open.level = draft.map(|draft| Arc::new(draft.read()));
        open.is_out_of_step = is_out_of_step;
        match &open.level {
            Some(level) => {
                open.text = level.text.clone();
                if level.format.host.is_some() {
                    self.tell_format(open);
                }
                diagnostics::check(self, uri, open);
            }
            None => {
                self.detect(&mut state, uri);
                config_report::publish(self, &mut state);
            }
        }
        config_watch::follow_source(self, &state, uri);
        // Only now, so that freeing it does not hold up the diagnostics.
        drop(outdated);
    }

    pub fn close(self: &Arc<Self>, uri: &Url) {
        let mut state = self.lock();
        if let Some(open) = state.documents.remove(uri) {
            diagnostics::clear(self, &open.uri);
            state.shown_on_configs.remove(&open.uri);
            config_report::publish(self, &mut state);
        }
    }
}

impl Observer for Arc<Session> {
    fn opening(&self, uri: &str) {
        self.lock().next_uri = uri.into();
    }

    fn answered_edit(&self) {
        self.client.count_answered_edit();
    }

    fn lost(&self, remains: &str) {
        if remains.contains("didOpen") {
            return self.client.show(
                MessageType::ERROR,
                &too_large("gridls could not open a file: it is too large, or its message was damaged"),
            );
        }
        let mut state = self.lock();
        let is_named = |open: &OpenDocument| remains.contains(&format!("\"{}\"", open.uri));
        let names_one = state.documents.values().any(is_named);
        for (uri, open) in state.documents.iter_mut().filter(|(_, open)| !names_one || is_named(open)) {
            tracing::warn!("a change to {:?} could not be read", open.uri);
            open.is_out_of_step = true;
            diagnostics::check(self, uri, open);
        }
    }
}
