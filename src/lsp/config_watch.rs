//! Noticing that a `gridls.toml` has appeared, changed or gone.
//!
//! It is polled: not every client watches files, and none watches the folders above its workspace.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tower_lsp::lsp_types::Url;
use tower_lsp::lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest, SemanticTokensRefresh};

use super::session::{Session, State};
use crate::project::{Project, Projects};

const INTERVAL: Duration = Duration::from_millis(500);

pub async fn poll(session: Arc<Session>) {
    loop {
        tokio::time::sleep(INTERVAL).await;
        let known = folders(&session.lock());
        // The disk may be slow, so it is asked off the main thread, and again only if something has changed.
        if !known.is_empty() && tokio::task::spawn_blocking(move || look(&known).1).await.unwrap_or(false) {
            reload(&session);
        }
    }
}

fn folders(state: &State) -> Vec<(PathBuf, Arc<Project>)> {
    let open = state.documents.values().filter_map(|open| Some((open.path.as_ref()?.parent()?, &open.project)));
    open.chain(state.asked_folders.iter().map(|(folder, project)| (folder.as_path(), project)))
        .map(|(folder, project)| (folder.into(), project.clone()))
        .collect()
}

fn is_same(old: &Project, new: &Project) -> bool {
    (&old.file, &old.text, old.config().err()) == (&new.file, &new.text, new.config().err())
}

/// The projects as they are now, and whether any folder's has changed.
fn look(known: &[(PathBuf, Arc<Project>)]) -> (Projects, bool) {
    let projects = Projects::since(known.iter().map(|(_, project)| project.clone()));
    let has_changed = known.iter().any(|(folder, old)| !is_same(old, &projects.of_folder(folder)));
    (projects, has_changed)
}

pub fn reload(session: &Arc<Session>) {
    let mut state = session.lock();
    let (projects, true) = look(&folders(&state)) else { return };
    state.asked_folders.iter_mut().for_each(|(folder, project)| *project = projects.of_folder(folder));
    let mut changed: Vec<Url> = Vec::new();
    for (uri, open) in &mut state.documents {
        if let Some(project) =
            open.path.as_ref().map(|path| projects.of_file(path)).filter(|project| !is_same(&open.project, project))
        {
            open.project = project;
            changed.push(uri.clone());
        }
    }
    detect_again(session, &mut state, &changed);
    session.client.tell_plugin("configChanged", json!({}));
}

/// After a change of settings: new formats, new diagnostics, and whatever else the client has cached.
pub fn detect_again(session: &Arc<Session>, state: &mut State, uris: &[Url]) {
    uris.iter().for_each(|uri| session.detect(state, uri, false));
    let (client, can) = (&session.client, session.client.can());
    if !uris.is_empty() {
        can.refreshes_lenses.then(|| client.ask::<CodeLensRefresh>(()));
        can.refreshes_tokens.then(|| client.ask::<SemanticTokensRefresh>(()));
        can.refreshes_hints.then(|| client.ask::<InlayHintRefreshRequest>(()));
    }
}
