//! The open documents. Notifications change them at once, under one lock that is never held across a wait.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ropey::Rope;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, MessageType, TextDocumentItem, Url};

use super::client::Client;
use super::position::Positions;
use super::snapshot::{OUT_OF_STEP, ReportChannel, Snapshot};
use super::transport::Observer;
use super::{diagnostics, refusal};
use crate::board::detect::{self, Detection, SAMPLE_BYTES};
use crate::board::{Document, too_large};
use crate::format::Format;
use crate::format::config::{self, ConfigError};
use crate::play::Surveys;
use crate::project::{Project, Projects};
use crate::text::{self, TextEdit};

const LANGUAGE_ID: &str = "gridls";
const MOST_WATCHED_FOLDERS: usize = 256;

pub struct Session {
    pub client: Client,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub documents: HashMap<Url, Open>,
    /// From "Treat as format…".
    pub chosen_formats: HashMap<Url, String>,
    pub ignores_content: bool,
    /// The folders of files that a plugin asked about, with the project that it was answered from.
    pub asked_folders: HashMap<PathBuf, Arc<Project>>,
    /// The `gridls.toml` files that have a diagnostic published.
    pub flagged_configs: HashSet<Url>,
    next_uri: String,
}

pub struct Open {
    /// As the client spelt it.
    pub uri: String,
    pub language_id: String,
    pub version: i32,
    pub text: Rope,
    pub path: Option<PathBuf>,
    pub project: Arc<Project>,
    /// `None` for a file that is left alone.
    pub level: Option<Arc<Document>>,
    pub config_error: Option<ConfigError>,
    pub surveys: Arc<Surveys>,
    pub report: ReportChannel,
    pub is_out_of_step: bool,
    typed: Option<usize>,
}

/// The file behind a URI, where the scheme has one.
pub fn path_of(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

/// What a plugin needs to know of a file's format.
pub fn for_plugin(format: Option<&Format>) -> Value {
    json!({ "format": format.map(|format| &format.name), "spaceIsTile": format.is_some_and(Format::space_is_tile) })
}

pub fn project_of(uri: &Url, projects: &Projects) -> Arc<Project> {
    path_of(uri).map_or_else(Project::none, |path| projects.of_file(&path))
}

impl State {
    /// The format to serve a file in, and the mistake in `gridls.toml` that keeps it from being the right one.
    pub fn format_of(
        &self,
        uri: &Url,
        project: &Project,
        text: &str,
        language_id: &str,
        may_claim_content: bool,
    ) -> (Option<Arc<Format>>, Option<ConfigError>) {
        let path = path_of(uri).unwrap_or_else(|| Path::new(uri.path()).into());
        let decide = |project: &Project| {
            let config = project.config()?;
            if let Some(format) = self.chosen_formats.get(uri).and_then(|name| config.format(name).ok()) {
                return Ok(Some(format.clone()));
            }
            Ok(match project.detect(&path, text, may_claim_content && !self.ignores_content)? {
                _ if project.excludes(&path) => None,
                Detection::Nothing if language_id == LANGUAGE_ID && !path.ends_with(config::FILE_NAME) => {
                    Some(detect::insisted(config, Detection::Nothing))
                }
                detection => detection.found(),
            })
        };
        decide(project).map_or_else(
            |error| {
                let built_in = Project::none();
                let is_claimed = config::means_to_claim(&project.text, project.relative(&path));
                let plain = || {
                    built_in
                        .config()
                        .ok()
                        .filter(|_| is_claimed)
                        .map(|config| detect::insisted(config, Detection::Nothing))
                };
                (decide(&built_in).ok().flatten().or_else(plain), Some(error))
            },
            |format| (format, None),
        )
    }

    pub fn watch_folder(&mut self, uri: &Url, project: Arc<Project>) {
        if self.asked_folders.len() >= MOST_WATCHED_FOLDERS {
            self.asked_folders.clear();
        }
        self.asked_folders.extend(path_of(uri).and_then(|path| Some((path.parent()?.into(), project))));
    }
}

impl Session {
    pub fn new(client: Client) -> Self {
        Self { client, state: Mutex::default() }
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn open(self: &Arc<Self>, item: TextDocumentItem) {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let rope = Rope::from_str(&text);
        drop(text);
        let mut state = self.lock();
        let project = project_of(&uri, &Projects::since(state.documents.values().map(|open| open.project.clone())));
        let open = Open {
            uri: std::mem::take(&mut state.next_uri),
            language_id,
            version,
            text: rope,
            path: path_of(&uri),
            project,
            level: None,
            config_error: None,
            surveys: Arc::default(),
            report: ReportChannel::new(None),
            is_out_of_step: false,
            typed: None,
        };
        state.documents.insert(uri.clone(), open);
        self.detect(&mut state, &uri, true);
    }

    /// Finds the document's format again, and publishes its diagnostics.
    pub fn detect(self: &Arc<Self>, state: &mut State, uri: &Url, always_tells: bool) {
        let Some(open) = state.documents.get(uri) else { return };
        let (format, config_error) =
            state.format_of(uri, &open.project, &text::head(&open.text, SAMPLE_BYTES + 4), &open.language_id, true);
        let Some(open) = state.documents.get_mut(uri) else { return };
        let old = open.level.as_ref().map(|level| level.format.clone());
        // While gridls.toml is being mended, a level stays what it was.
        let format = if config_error.is_some() { old.clone().or(format) } else { format };
        open.config_error = config_error;
        if format != old || always_tells {
            let mut params = for_plugin(format.as_deref());
            params["uri"] = open.uri.as_str().into();
            self.client.tell_plugin("format", params);
        }
        if format != old {
            open.level = format.map(|format| Arc::new(Document::new(open.text.clone(), format)));
            open.surveys = Arc::default();
        }
        diagnostics::check(self, uri, open);
        diagnostics::flag_configs(self, state);
    }

    pub fn change(self: &Arc<Self>, params: DidChangeTextDocumentParams) {
        let (uri, encoding) = (&params.text_document.uri, self.client.can().encoding);
        let mut state = self.lock();
        let Some(open) = state.documents.get_mut(uri) else { return };
        open.version = params.text_document.version;
        // Should reading panic, the document stays marked, and no edit is made on text that may be stale.
        let mut is_out_of_step = std::mem::replace(&mut open.is_out_of_step, true);
        let mut draft = open.level.as_ref().map(|level| level.draft());
        for change in params.content_changes {
            let text = draft.as_ref().map_or(&open.text, |draft| &draft.text);
            let edit = match change.range {
                Some(range) => TextEdit::replace(Positions { text, encoding }.span(range), change.text),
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
        }
        let outdated = std::mem::replace(&mut open.level, draft.map(|draft| Arc::new(draft.read())));
        open.is_out_of_step = is_out_of_step;
        match &open.level {
            Some(level) => {
                open.text = level.text.clone();
                diagnostics::check(self, uri, open);
            }
            None => self.detect(&mut state, uri, false),
        }
        // Only now, so that freeing it does not hold up the diagnostics.
        drop(outdated);
    }

    pub fn close(self: &Arc<Self>, uri: &Url) {
        let mut state = self.lock();
        if let Some(open) = state.documents.remove(uri) {
            diagnostics::clear(self, &open.uri);
            state.flagged_configs.remove(uri);
            diagnostics::flag_configs(self, &mut state);
        }
    }

    /// `None` where the document is not open, or has no format.
    pub fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        self.snapshot_of(uri, self.lock().documents.get(uri)?)
    }

    pub fn snapshot_of(&self, uri: &Url, open: &Open) -> Option<Snapshot> {
        Some(Snapshot {
            uri: uri.clone(),
            version: open.version,
            document: open.level.clone()?,
            can: self.client.can(),
            surveys: open.surveys.clone(),
            typed: open.typed,
            is_out_of_step: open.is_out_of_step,
            report: open.report.subscribe(),
        })
    }

    /// The level that a command names, or else the only one that is open.
    pub fn require(&self, uri: Option<&Url>) -> Result<Snapshot> {
        let state = self.lock();
        let levels: Vec<_> =
            state.documents.iter().filter(|(key, open)| uri.map_or(open.level.is_some(), |uri| uri == *key)).collect();
        match (&levels[..], uri) {
            (&[(uri, open)], _) => match &open.config_error {
                Some(error) => Err(refusal(format!("{} has a mistake. {}", config::FILE_NAME, error.message))),
                None if open.is_out_of_step => Err(refusal(OUT_OF_STEP)),
                None => self.snapshot_of(uri, open).ok_or_else(|| {
                    refusal("This file is not a level. Give it a format in gridls.toml, or treat it as one.")
                }),
            },
            (_, Some(uri)) => Err(refusal(format!("{uri} is not open."))),
            (_, None) => Err(Error::invalid_params(format!(
                "'uri' is needed unless exactly one level is open; there are {}.",
                levels.len()
            ))),
        }
    }
}

impl Observer for Arc<Session> {
    fn opening(&self, uri: &str) {
        self.lock().next_uri = uri.into();
    }

    fn lost(&self, remains: &str) {
        if remains.contains("didOpen") {
            return self.client.show(
                MessageType::ERROR,
                &too_large("gridls could not open a file: it is too large, or its message was damaged"),
            );
        }
        let mut state = self.lock();
        let is_named = |open: &Open| remains.contains(&format!("\"{}\"", open.uri));
        let names_one = state.documents.values().any(is_named);
        for (uri, open) in state.documents.iter_mut().filter(|(_, open)| !names_one || is_named(open)) {
            open.is_out_of_step = true;
            diagnostics::check(self, uri, open);
        }
    }
}
