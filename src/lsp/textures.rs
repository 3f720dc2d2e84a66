//! Noticing that a file which a level names has appeared or gone.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tower_lsp::lsp_types::Url;

use super::diagnostics;
use super::session::Session;
use crate::project::Beside;
use crate::rules::Disk;

/// What the disk told the rules about one open level.
pub struct Textures {
    level: PathBuf,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    revision: u64,
    is_there: HashMap<String, bool>,
}

/// The disk for the rules, as they check one revision.
pub struct Noting {
    pub textures: Arc<Textures>,
    pub revision: u64,
}

impl Textures {
    pub fn of(level: &Path) -> Arc<Self> {
        Arc::new(Self { level: level.into(), seen: Mutex::default() })
    }

    fn disk(&self) -> Beside<'_> {
        Beside { level: &self.level, has_bom: None }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn have_changed(&self) -> bool {
        let seen = self.seen().is_there.clone();
        seen.iter().any(|(named, &was_there)| self.disk().has(named) != was_there)
    }
}

impl Disk for Noting {
    fn has(&self, named: &str) -> bool {
        let is_there = self.textures.disk().has(named);
        let mut seen = self.textures.seen();
        // A scene is one board, so each check asks for all of its textures. Half-typed names need not pile up.
        if self.revision > seen.revision {
            *seen = Seen { revision: self.revision, ..Seen::default() };
        }
        if self.revision == seen.revision {
            seen.is_there.entry(named.into()).or_insert(is_there);
        }
        is_there
    }

    fn starts_with_bom(&self) -> bool {
        self.textures.disk().starts_with_bom()
    }
}

/// Checks each level again whose diagnostics rest on an answer that is no longer true.
pub async fn follow(session: &Arc<Session>) {
    let mut watched: Vec<(Url, Arc<Textures>)> = Vec::new();
    for (uri, open) in &session.lock().documents {
        if let Some(textures) = &open.textures
            && !textures.seen().is_there.is_empty()
        {
            watched.push((uri.clone(), textures.clone()));
        }
    }
    if watched.is_empty() {
        return;
    }
    let changed = tokio::task::spawn_blocking(move || {
        watched.retain(|(_, textures)| textures.have_changed());
        watched
    });
    for (uri, textures) in changed.await.unwrap_or_default() {
        if let Some(open) = session.lock().documents.get_mut(&uri) {
            open.textures = Some(Textures::of(&textures.level));
            open.analyses = Arc::default();
            diagnostics::check(session, &uri, open);
        }
    }
}
