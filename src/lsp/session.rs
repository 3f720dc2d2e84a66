//! The open documents, under one lock that is never held across a wait.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ropey::Rope;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::client::Client;
use super::refusal;
use super::snapshot::{OUT_OF_STEP, ReportChannel, Snapshot, UNCLEAR_LINES};
use crate::board::Document;
use crate::board::detect::{self, Detection};
use crate::format::config::{self, ConfigError};
use crate::format::{Code, Format};
use crate::project::{Project, Projects};
use crate::rules::Analyses;

const LANGUAGE_ID: &str = "gridls";
const MOST_WATCHED_FOLDERS: usize = 256;

/// What tower-lsp hands to each handler.
pub struct Server {
    pub session: Arc<Session>,
}

pub struct Session {
    pub client: Client,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub documents: HashMap<Url, OpenDocument>,
    /// From "Treat as format…".
    pub chosen_formats: HashMap<Url, String>,
    pub ignores_content: bool,
    /// The folders of files that a plugin asked about, with the project that it was answered from.
    pub asked_folders: HashMap<PathBuf, Arc<Project>>,
    /// The workspace's folders, and those near its top that have a `gridls.toml`.
    pub workspace_folders: HashMap<PathBuf, Arc<Project>>,
    /// For each `gridls.toml` that has been looked into: the project as it was then, and its globs that match no file.
    pub unmatched_globs: HashMap<PathBuf, (Arc<Project>, Vec<ConfigError>)>,
    /// What is published on each `gridls.toml`, by URI, and for which version if it is open.
    pub shown_on_configs: HashMap<String, (Option<i32>, Vec<Diagnostic>)>,
    pub next_uri: String,
}

pub struct OpenDocument {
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
    pub analyses: Arc<Analyses>,
    /// The code and message of each diagnostic that is published.
    pub shown: Vec<(Code, String)>,
    pub line_starts: Option<Arc<[usize]>>,
    /// Neovim's text has carriage returns and no line feed. Only with the bundled plugin do those surely end its lines.
    pub is_by_returns: bool,
    pub report: ReportChannel,
    pub is_out_of_step: bool,
    pub typed: Option<usize>,
}

impl OpenDocument {
    pub fn is_config(&self) -> bool {
        self.uri.rsplit('/').next() == Some(config::FILE_NAME)
    }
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
                    Some(detect::or_plain(config, Detection::Nothing))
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
                        .map(|config| detect::or_plain(config, Detection::Nothing))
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

    /// `None` where the document is not open, or has no format.
    pub fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        self.snapshot_of(uri, self.lock().documents.get(uri)?)
    }

    pub fn snapshot_of(&self, uri: &Url, open: &OpenDocument) -> Option<Snapshot> {
        Some(Snapshot {
            uri: uri.clone(),
            version: open.version,
            document: open.level.clone()?,
            can: self.client.can(),
            analyses: open.analyses.clone(),
            line_starts: open.line_starts.clone(),
            typed: open.typed,
            why_no_edits: open
                .is_out_of_step
                .then_some(OUT_OF_STEP)
                .or((open.is_by_returns && !self.client.can().prompts).then_some(UNCLEAR_LINES)),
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
