//! The diagnostics on each `gridls.toml` that the editor's files or folders fall under, open or not.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ropey::Rope;
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::diagnostics;
use super::session::{OpenDocument, Session, State};
use crate::format::config::{Config, ConfigError};
use crate::format::{Code, Severity};
use crate::project::{Project, Sources};
use crate::rules::Report;

/// The projects that have a file, by that file.
pub fn projects(state: &State) -> HashMap<PathBuf, Arc<Project>> {
    let all = state.documents.values().map(|open| &open.project).chain(state.workspace_folders.values());
    all.filter_map(|project| Some((project.file.clone()?, project.clone()))).collect()
}

/// What an open `gridls.toml` says now, saved or not.
pub fn as_typed(state: &State, open: &OpenDocument) -> (Result<Config, ConfigError>, Sources) {
    match open.path.as_deref().and_then(Path::parent) {
        Some(root) => Sources::parse(&open.text.to_string(), root, &state.open_sources()),
        None => (Config::parse(&open.text.to_string()), Sources::default()),
    }
}

/// Publishes what has changed. One that is open is checked as it is typed, under the URI that the editor gave it.
pub fn publish(session: &Session, state: &mut State) {
    let report = |uri: &Url,
                  text: &Rope,
                  config: Result<&Config, ConfigError>,
                  project: Option<&Arc<Project>>|
     -> Vec<Diagnostic> {
        let saved = project.filter(|project| *text == project.text);
        // A mistake has its place only in the text that it was found in.
        let clash = || {
            let mut faulty = state.documents.values().filter(|open| open.config_error.is_some());
            let saved = saved?;
            faulty.find(|open| open.project.file == saved.file && open.project.text == saved.text)?.config_error.clone()
        };
        let looked_into = saved.and_then(|project| state.unmatched_globs.get(project.file.as_ref()?));
        let unmatched =
            looked_into.filter(|(project, _)| *text == project.text).into_iter().flat_map(|(_, globs)| globs);
        let warning = |glob: &ConfigError| Report::on_config(glob.clone(), Code::BadConfig, Severity::Warning);
        let unused = config
            .iter()
            .flat_map(|config| config.unused_roles.clone())
            .map(|(role, severity)| Report::on_config(role, Code::UnusedRole, severity));
        let art = project.and_then(|project| project.art_if_loaded());
        let missing = art.zip(config.as_ref().ok()).into_iter().flat_map(|(art, config)| art.faults(config));
        let missing = missing.map(|(image, severity)| Report::on_config(image, Code::MissingImage, severity));
        let reports = config
            .clone()
            .err()
            .or_else(clash)
            .map(Report::of_config)
            .into_iter()
            .chain(unmatched.map(warning))
            .chain(unused)
            .chain(missing);
        reports.map(|report| diagnostics::of_config(session, uri, text, report)).collect()
    };
    let mut closed = projects(state);
    let mut wanted = HashMap::new();
    for (uri, open) in state.documents.iter().filter(|(_, open)| open.is_config()) {
        let project = open.path.as_ref().and_then(|path| closed.remove(path));
        let found = report(uri, &open.text, as_typed(state, open).0.as_ref().map_err(Clone::clone), project.as_ref());
        wanted.insert(open.uri.clone(), (Some(open.version), found));
    }
    for (file, project) in &closed {
        let Ok(uri) = Url::from_file_path(file) else { continue };
        let found = report(&uri, &Rope::from_str(&project.text), project.config(), Some(project));
        if !found.is_empty() {
            wanted.insert(uri.to_string(), (None, found));
        }
    }
    state
        .shown_on_configs
        .keys()
        .filter(|uri| !wanted.contains_key(*uri))
        .for_each(|uri| diagnostics::clear(session, uri));
    for (uri, (version, found)) in wanted.iter().filter(|&(uri, now)| state.shown_on_configs.get(uri) != Some(now)) {
        diagnostics::publish(session, uri, *version, found.clone());
    }
    state.shown_on_configs = wanted;
}
