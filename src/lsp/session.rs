//! The open documents, under one lock that is never held across a wait.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ropey::Rope;
use serde_json::{Value, json};
use tokio::sync::watch;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::client::Client;
use super::refusal;
use super::requests::editing::Float;
use super::requests::live::HeldGame;
use super::revision::Revision;
use super::snapshot::{OUT_OF_STEP, ReportChannel, Snapshot, UNCLEAR_LINES};
use super::textures::Textures;
use crate::board::Document;
use crate::board::detect::{self, Claiming, Detection};
use crate::format::config::{self, ConfigError};
use crate::format::host::Language;
use crate::format::{Code, Format};
use crate::project::{OpenFiles, Project, Projects};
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
    /// The hosts in which a gridls command has been used.
    pub guessed_in: HashSet<Url>,
    /// The folders of files that a plugin asked about, with the project that it was answered from.
    pub asked_folders: HashMap<PathBuf, Arc<Project>>,
    pub workspace_roots: BTreeSet<PathBuf>,
    /// The workspace's roots, and the folders near them that have a `gridls.toml`.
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
    pub revision: Arc<Revision>,
    /// Held from the sending of an edit until the editor answers.
    pub edit_turn: Arc<tokio::sync::Mutex<()>>,
    /// Nothing is sent on it. It closes with the document.
    pub presence: watch::Sender<()>,
    pub text: Rope,
    pub path: Option<PathBuf>,
    pub project: Arc<Project>,
    /// `None` for a text that is in no folder.
    pub textures: Option<Arc<Textures>>,
    /// `None` for a file that is left alone.
    pub level: Option<Arc<Document>>,
    pub config_error: Option<ConfigError>,
    pub analyses: Arc<Analyses>,
    /// What the plugin was last told of its format.
    pub told: Value,
    /// The code and message of each diagnostic that is published.
    pub shown: Vec<(Code, String)>,
    pub line_starts: Option<Arc<[usize]>>,
    /// Neovim's text has carriage returns and no line feed. Only with the bundled plugin do those surely end its lines.
    pub is_by_returns: bool,
    pub report: ReportChannel,
    pub is_out_of_step: bool,
    pub typed: Option<usize>,
    pub game: Option<HeldGame>,
    pub float: Option<Float>,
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
pub fn for_plugin(document: Option<&Document>) -> Value {
    let format = document.filter(|document| document.is_level()).map(|document| &document.boards[0].format);
    // Rows that only their content claims do not take a source file's language either.
    let is_host = document.is_some_and(|document| {
        document.is_host() || document.format.host.as_ref().is_some_and(|host| host.claims.is_empty())
    });
    json!({
        "format": format.map(|format| &format.name),
        "spaceIsTile": format.is_some_and(|format| format.space_is_tile()),
        "host": is_host,
        "guessed": format.is_some_and(|format| format.is_guess()),
    })
}

/// The file behind a URI, spelt as the project's globs must see it, and its project.
pub fn locate(uri: &Url, projects: &Projects) -> (Option<PathBuf>, Arc<Project>) {
    match path_of(uri) {
        Some(path) => (Some(projects.place(&path)), projects.of_file(&path)),
        None => (None, Project::none()),
    }
}

/// A file whose format is wanted.
struct Request<'a> {
    uri: &'a Url,
    path: &'a Path,
    text: &'a str,
    language_id: &'a str,
    may_claim_content: bool,
}

impl State {
    /// Those that `gridls.toml` could take numbers from.
    pub fn open_sources(&self) -> OpenFiles {
        let with_path = self.documents.values().filter_map(|open| Some((open.path.as_ref()?, &open.text)));
        with_path
            .filter(|(path, _)| Language::of(path).is_some())
            .map(|(path, text)| (path.clone(), text.clone()))
            .collect()
    }

    /// The format to serve a file in, and the mistake in `gridls.toml` that keeps it from being the right one.
    pub fn format_of(
        &self,
        uri: &Url,
        path: Option<&Path>,
        project: &Project,
        text: &str,
        language_id: &str,
        may_claim_content: bool,
    ) -> (Option<Arc<Format>>, Option<ConfigError>) {
        let path = path.unwrap_or(Path::new(uri.path()));
        let request = Request { uri, path, text, language_id, may_claim_content };
        match self.decide(project, &request) {
            Ok(format) => (format.map(|format| project.overridden(format, path)), None),
            Err(mistake) => (self.decide_despite_mistake(project, &request), Some(mistake)),
        }
    }

    fn decide(&self, project: &Project, request: &Request) -> std::result::Result<Option<Arc<Format>>, ConfigError> {
        let (config, path) = (project.config()?, request.path);
        let chosen = self.chosen_formats.get(request.uri).and_then(|name| config.format(name).ok());
        if chosen.is_none() && (project.excludes(path) || path.ends_with(config::FILE_NAME)) {
            return Ok(None);
        }
        let has_our_language = request.language_id == LANGUAGE_ID;
        if Language::of(path).is_some() {
            let guesses = has_our_language || self.guessed_in.contains(request.uri);
            return detect::of_host(
                config,
                project.relative(path),
                Claiming { chosen, by_content: guesses || !self.ignores_content, guesses },
            );
        }
        if chosen.is_some() {
            return Ok(chosen.cloned());
        }
        Ok(match project.detect(path, request.text, request.may_claim_content && !self.ignores_content)? {
            Detection::Nothing if has_our_language => Some(detect::or_plain(config, Detection::Nothing)),
            detection => detection.found(),
        })
    }

    /// While `gridls.toml` has a mistake, a file that it means to claim is still served, so that the mistake shows.
    fn decide_despite_mistake(&self, project: &Project, request: &Request) -> Option<Arc<Format>> {
        let built_in = Project::none();
        let is_config = request.path.ends_with(config::FILE_NAME);
        if is_config || !config::means_to_claim(&project.text, project.relative(request.path)) {
            return self.decide(&built_in, request).ok()?;
        }
        let plain = || Some(detect::or_plain(built_in.config().ok()?, Detection::Nothing));
        built_in.asked_format(request.path, None).ok()?.or_else(|| self.decide(&built_in, request).ok()?).or_else(plain)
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
            revision: open.revision.clone(),
            answered_edits: self.client.answered_edits(),
            edit_turn: open.edit_turn.clone(),
            presence: open.presence.subscribe(),
            document: open.level.clone().filter(|level| level.is_level())?,
            project: open.project.clone(),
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
        let levels: Vec<_> = state
            .documents
            .iter()
            .filter(|(key, open)| {
                uri.map_or(open.level.as_ref().is_some_and(|level| level.is_level()), |uri| uri == *key)
            })
            .collect();
        match (&levels[..], uri) {
            (&[(uri, open)], _) => match &open.config_error {
                Some(error) => Err(refusal(format!("{} has a mistake. {}", config::FILE_NAME, error.message))),
                None if open.is_out_of_step => Err(refusal(OUT_OF_STEP)),
                None => self.snapshot_of(uri, open).ok_or_else(|| {
                    refusal(match open.level { Some(_) => "No board was found in this file. One is a list of strings, a string of several lines, or a list of lists.", None => "This file is not a level. Give it a format in gridls.toml, or treat it as one." })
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
