//! The editor at the other end: what it can do, and asking things of it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::request::{Request, WorkDoneProgressCreate};
use tower_lsp::lsp_types::{MessageType, ProgressToken, WorkDoneProgressCreateParams};

use super::abilities::Abilities;
use super::refusal;
use super::transport::Outbox;
use crate::play::{Budget, Stopped};

const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// A search shorter than this shows no progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);

pub struct Client {
    requests: tower_lsp::Client,
    pub outbox: Arc<Outbox>,
    pub abilities: OnceLock<Abilities>,
    /// The searches that the user can cancel, by progress token.
    searches: Arc<Mutex<HashMap<String, Arc<Budget>>>>,
    next_token: AtomicU64,
    answered_edits: AtomicU64,
}

impl Client {
    pub fn new(requests: tower_lsp::Client, outbox: Arc<Outbox>) -> Self {
        Self {
            requests,
            outbox,
            abilities: OnceLock::new(),
            searches: Arc::default(),
            next_token: AtomicU64::new(0),
            answered_edits: AtomicU64::new(0),
        }
    }

    pub fn can(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    pub fn show(&self, kind: MessageType, message: &str) {
        self.outbox.notify("window/showMessage", json!({ "type": kind, "message": message }));
    }

    /// A command's result, for a client that does not show results itself.
    pub fn show_result(&self, message: &str) {
        if !self.can().prompts {
            self.show(MessageType::INFO, message);
        }
    }

    pub fn tell_plugin(&self, name: &str, params: Value) {
        if self.can().prompts {
            self.outbox.notify(&format!("gridls/internal/{name}"), params);
        }
    }

    /// The outer error is for an editor that does not answer.
    ///
    /// tower-lsp panics on a reply that nobody waits for any more, so the waiting is done by a task that is never dropped.
    pub fn ask<R: Request<Params: Send + 'static, Result: Send + 'static> + 'static>(
        &self,
        params: R::Params,
    ) -> impl Future<Output = Result<Result<R::Result>>> + use<R> {
        let requests = self.requests.clone();
        let reply = tokio::spawn(async move { requests.send_request::<R>(params).await });
        async move {
            let reply =
                tokio::time::timeout(REPLY_TIMEOUT, reply).await.map_err(|_| refusal("The editor did not answer."))?;
            reply.map_err(|_| Error::internal_error())
        }
    }

    /// It is counted in step with the messages, so it tells whether a request was sent before or after an answer.
    pub fn answered_edits(&self) -> u64 {
        self.answered_edits.load(Relaxed)
    }

    pub fn count_answered_edit(&self) {
        self.answered_edits.fetch_add(1, Relaxed);
    }

    /// Runs work off the main thread. It shows progress if it is long, and is cancelled when this future is dropped.
    pub async fn search<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce(&Budget) -> std::result::Result<T, Stopped> + Send + 'static,
    ) -> Result<T> {
        let mut search = Search { budget: Arc::new(Budget::unlimited()), progress: None };
        let budget = search.budget.clone();
        // A search that was cancelled while it waited for a thread is not begun.
        let mut job = tokio::task::spawn_blocking(move || budget.check().and_then(|()| job(&budget)));
        let done = match tokio::time::timeout(PROGRESS_INTERVAL, &mut job).await {
            Ok(done) => done,
            Err(_) => {
                search.progress = self.can().progress.then(|| self.show_progress(work, search.budget.clone()));
                job.await
            }
        };
        let failed = |_| {
            self.outbox.note_panic();
            Error::internal_error()
        };
        done.map_err(failed)?.map_err(|Stopped| Error::request_cancelled())
    }

    /// Runs work at once if a keystroke's budget covers it, and else as a search.
    pub async fn work<T: Send + 'static>(
        &self,
        work: Work,
        job: impl Fn(&Budget) -> std::result::Result<T, Stopped> + Send + 'static,
    ) -> Result<T> {
        let at_once = job(&Budget::keystroke());
        match at_once {
            Ok(done) => Ok(done),
            Err(Stopped) => self.search(work, job).await,
        }
    }

    /// Shows progress until the sender is dropped. A token that the editor creates late is still begun and ended.
    fn show_progress(&self, work: Work, budget: Arc<Budget>) -> oneshot::Sender<()> {
        let (running, mut ended) = oneshot::channel();
        let token = format!("gridls/{}", self.next_token.fetch_add(1, Relaxed));
        let created = self.ask::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams {
            token: ProgressToken::String(token.clone()),
        });
        let (outbox, searches) = (self.outbox.clone(), self.searches.clone());
        tokio::spawn(async move {
            let Ok(Ok(())) = created.await else { return };
            let send = |value: Value| outbox.notify("$/progress", json!({ "token": token, "value": value }));
            let message = || format!("{} positions", budget.spent());
            let is_cancellable = work != Work::Check;
            if is_cancellable {
                searches.lock().unwrap_or_else(PoisonError::into_inner).insert(token.clone(), budget.clone());
            }
            send(
                json!({ "kind": "begin", "title": work.title(), "cancellable": is_cancellable, "message": message() }),
            );
            while tokio::time::timeout(PROGRESS_INTERVAL, &mut ended).await.is_err() {
                send(json!({ "kind": "report", "message": message() }));
            }
            searches.lock().unwrap_or_else(PoisonError::into_inner).remove(&token);
            send(json!({ "kind": "end" }));
        });
        running
    }

    pub fn cancel_search(&self, token: &str) {
        self.searches
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(token)
            .into_iter()
            .for_each(|budget| budget.cancel());
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Typing cancels it, and nothing else should: the diagnostics would stay out of date.
    Check,
    Search,
    Edit,
}

impl Work {
    fn title(self) -> &'static str {
        match self {
            Work::Check => "Checking the level",
            Work::Search => "Searching for a route",
            Work::Edit => "Preparing the edit",
        }
    }
}

/// Dropping it stops the work and ends its progress.
struct Search {
    budget: Arc<Budget>,
    progress: Option<oneshot::Sender<()>>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.budget.cancel();
        self.progress.take();
    }
}
