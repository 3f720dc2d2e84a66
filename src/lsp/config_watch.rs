//! Noticing that a `gridls.toml` has appeared, changed or gone.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use tower_lsp::lsp_types::Url;

use super::config_report;
use super::session::{OpenDocument, Session, State};
use crate::format::config::FILE_NAME;
use crate::project::{OpenFiles, Project, Projects};

pub async fn follow(session: &Arc<Session>) {
    let (known, open) = {
        let state = session.lock();
        (folders(&state), state.open_sources())
    };
    // The disk may be slow, so it is asked off the main thread, and again only if something has changed.
    if !known.is_empty() && tokio::task::spawn_blocking(move || look(&known, open).1).await.unwrap_or(false) {
        reload(session);
    }
}

/// After a change to a document: if a project takes numbers from it, they are read again without waiting for the next poll.
pub fn follow_source(session: &Arc<Session>, state: &State, uri: &Url) {
    let is_source = |open: &OpenDocument| open.path.as_ref().is_some_and(|path| open.project.sources.contains(path));
    if state.documents.get(uri).is_some_and(is_source) {
        let session = session.clone();
        tokio::spawn(async move { follow(&session).await });
    }
}

/// Looks for the levels and the images of each project that is new or has changed.
pub async fn try_globs(session: &Session, retries: bool) {
    let due: Vec<_> = {
        let state = session.lock();
        let is_due = |(file, project): &(PathBuf, Arc<Project>)| {
            state
                .unmatched_globs
                .get(file)
                .is_none_or(|(tried, globs)| !is_same(tried, project) || (retries && !globs.is_empty()))
        };
        config_report::projects(&state).into_iter().filter(is_due).collect()
    };
    for (file, project) in due {
        let open: Vec<PathBuf> = session.lock().documents.values().filter_map(|open| open.path.clone()).collect();
        let look = move || {
            project.art();
            (project.clone(), project.unmatched_globs(&open))
        };
        let Ok(tried) = tokio::task::spawn_blocking(look).await else { continue };
        let mut state = session.lock();
        state.unmatched_globs.insert(file, tried);
        config_report::publish(session, &mut state);
    }
}

fn folders(state: &State) -> Vec<(PathBuf, Arc<Project>)> {
    let open = state.documents.values().filter_map(|open| Some((open.path.as_ref()?.parent()?, &open.project)));
    open.chain(
        state.asked_folders.iter().chain(&state.workspace_folders).map(|(folder, project)| (folder.as_path(), project)),
    )
    .map(|(folder, project)| (folder.into(), project.clone()))
    .collect()
}

fn is_same(old: &Project, new: &Project) -> bool {
    let numbers = |project: &Project| {
        project.config().map(|config| Vec::from_iter(config.references.iter().map(|number| number.constant.value)))
    };
    (&old.file, &old.text, numbers(old), &old.sources.images)
        == (&new.file, &new.text, numbers(new), &new.sources.images)
}

/// The projects as they are now, and whether any folder's has changed.
fn look(known: &[(PathBuf, Arc<Project>)], open: OpenFiles) -> (Projects, bool) {
    let projects = Projects::since(known.iter().map(|(_, project)| project.clone()), open);
    let has_changed = known.iter().any(|(folder, old)| !is_same(old, &projects.of_folder(folder)));
    (projects, has_changed)
}

pub fn reload(session: &Arc<Session>) {
    let mut state = session.lock();
    let (projects, true) = look(&folders(&state), state.open_sources()) else { return };
    let State { asked_folders, workspace_folders, .. } = &mut *state;
    asked_folders
        .iter_mut()
        .chain(workspace_folders)
        .for_each(|(folder, project)| *project = projects.of_folder(folder));
    let mut changed: Vec<Url> = Vec::new();
    for (uri, open) in &mut state.documents {
        if let Some(project) =
            open.path.as_ref().map(|path| projects.of_file(path)).filter(|project| !is_same(&open.project, project))
        {
            open.project = project;
            changed.push(uri.clone());
        }
    }
    tracing::info!("{FILE_NAME} has changed");
    session.detect_again(&mut state, &changed);
    session.client.tell_plugin("configChanged", json!({}));
}
