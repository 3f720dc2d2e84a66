//! The editor's folders, whose `gridls.toml` files are checked while none of their levels is open.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp::lsp_types::Url;

use super::session::{Session, path_of};
use super::{config_report, config_watch};
use crate::format::config::FILE_NAME;
use crate::project::{Project, Projects, walker};

/// How far below a workspace folder a `gridls.toml` is looked for.
const DEEPEST_CONFIG: usize = 4;

pub fn change(session: &Arc<Session>, added: Vec<Url>, removed: Vec<Url>) {
    if added.is_empty() && removed.is_empty() {
        return;
    }
    let mut state = session.lock();
    for folder in removed.iter().filter_map(path_of) {
        state.workspace_roots.remove(&folder);
    }
    state.workspace_roots.extend(added.iter().filter_map(path_of));
    tokio::spawn(check(session.clone(), state.workspace_roots.clone()));
}

async fn check(session: Arc<Session>, roots: BTreeSet<PathBuf>) {
    let walked = roots.clone();
    let Ok(found) = tokio::task::spawn_blocking(move || projects_in(walked)).await else { return };
    {
        let mut state = session.lock();
        // A later change has started a walk of its own.
        if state.workspace_roots != roots {
            return;
        }
        state.workspace_folders = found;
        config_report::publish(&session, &mut state);
    }
    config_watch::try_globs(&session, false).await;
}

fn projects_in(roots: BTreeSet<PathBuf>) -> HashMap<PathBuf, Arc<Project>> {
    let projects = Projects::default();
    let files = roots.iter().flat_map(|folder| walker(folder).max_depth(Some(DEEPEST_CONFIG)).build().flatten());
    let folders =
        files.filter(|file| file.file_name() == FILE_NAME).filter_map(|file| Some(file.path().parent()?.to_path_buf()));
    folders.chain(roots.clone()).map(|folder| (folder.clone(), projects.of_folder(&folder))).collect()
}
