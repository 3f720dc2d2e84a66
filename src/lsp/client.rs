//! The editor at the other end: what it can do, and asking things of it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::request::{ApplyWorkspaceEdit, Request, WorkDoneProgressCreate};
use tower_lsp::lsp_types::{
    ApplyWorkspaceEditParams, InitializeParams, MessageType, ProgressToken, WorkDoneProgressCreateParams, WorkspaceEdit,
};

use super::position::Encoding;
use super::refusal;
use super::transport::Outbox;
use crate::play::{Cancelled, Watch};

const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// A search shorter than this shows no progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);

/// The client's capabilities and options, resolved once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub prompts: bool,
    pub versioned_edits: bool,
    pub resolves_edits: bool,
    pub plain_hover: bool,
    pub progress: bool,
    pub refreshes_lenses: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
}

impl Abilities {
    pub fn of(params: &InitializeParams) -> Self {
        let capabilities = json!(params.capabilities);
        let is_on = |path: &str| capabilities.pointer(path) == Some(&Value::Bool(true));
        let lists = |path: &str, item: &str| {
            capabilities.pointer(path).and_then(Value::as_array).map(|items| items.iter().any(|found| found == item))
        };
        Self {
            encoding: if lists("/general/positionEncodings", "utf-8") == Some(true) {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            prompts: params.initialization_options.as_ref().is_some_and(|options| options["prompts"] == true),
            versioned_edits: is_on("/workspace/workspaceEdit/documentChanges"),
            resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit") == Some(true),
            plain_hover: lists("/textDocument/hover/contentFormat", "markdown") == Some(false),
            progress: is_on("/window/workDoneProgress"),
            refreshes_lenses: is_on("/workspace/codeLens/refreshSupport"),
            refreshes_tokens: is_on("/workspace/semanticTokens/refreshSupport"),
            refreshes_hints: is_on("/workspace/inlayHint/refreshSupport"),
        }
    }
}

pub struct Client {
    requests: tower_lsp::Client,
    pub outbox: Arc<Outbox>,
    pub abilities: OnceLock<Abilities>,
    /// The searches that the user can cancel, by progress token.
    searches: Mutex<HashMap<String, Arc<Watch>>>,
    next_token: AtomicU64,
}

impl Client {
    pub fn new(requests: tower_lsp::Client, outbox: Arc<Outbox>) -> Self {
        Self { requests, outbox, abilities: OnceLock::new(), searches: Mutex::default(), next_token: AtomicU64::new(0) }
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

    /// tower-lsp panics on a reply that nobody waits for any more, so the waiting is done by a task that is never dropped.
    pub fn ask<R: Request<Params: Send + 'static, Result: Send + 'static> + 'static>(
        &self,
        params: R::Params,
    ) -> impl Future<Output = Result<R::Result>> + use<R> {
        let requests = self.requests.clone();
        let reply = tokio::spawn(async move { requests.send_request::<R>(params).await });
        async move {
            let reply =
                tokio::time::timeout(REPLY_TIMEOUT, reply).await.map_err(|_| refusal("The editor did not answer."))?;
            reply.map_err(|_| Error::internal_error())?
        }
    }

    pub async fn apply(&self, label: &str, edit: WorkspaceEdit) -> Result<()> {
        let reply = self.ask::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: Some(label.into()), edit }).await;
        let failure = match reply {
            Ok(reply) if reply.applied => return Ok(()),
            Ok(reply) => reply.failure_reason.unwrap_or_else(|| "The text may have changed in the meantime.".into()),
            Err(error) => error.message.into(),
        };
        Err(refusal(format!("The editor did not apply the edit. {failure}")))
    }

    /// Runs work off the main thread. It shows progress if it is long, and is cancelled when this future is dropped.
    pub async fn search<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce(&Watch) -> std::result::Result<T, Cancelled> + Send + 'static,
    ) -> Result<T> {
        let mut search = Search { client: self, watch: Arc::default(), token: None };
        let watch = search.watch.clone();
        let mut job = tokio::task::spawn_blocking(move || job(&watch));
        loop {
            match tokio::time::timeout(PROGRESS_INTERVAL, &mut job).await {
                Ok(done) => {
                    return done.map_err(|_| Error::internal_error())?.map_err(|Cancelled| Error::request_cancelled());
                }
                Err(_) if self.can().progress => search.report(work).await,
                Err(_) => {}
            }
        }
    }

    pub fn cancel_search(&self, token: &str) {
        self.searches
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(token)
            .into_iter()
            .for_each(|watch| watch.cancel());
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Typing cancels it, and nothing else should: the diagnostics would stay out of date.
    Check,
    Search,
    Edit,
}

struct Search<'a> {
    client: &'a Client,
    watch: Arc<Watch>,
    token: Option<String>,
}

impl Search<'_> {
    fn send(&self, value: Value) {
        self.token
            .iter()
            .for_each(|token| self.client.outbox.notify("$/progress", json!({ "token": token, "value": value })));
    }

    async fn report(&mut self, work: Work) {
        let message =
            Some(self.watch.visited()).filter(|&visited| visited > 0).map(|visited| format!("{visited} positions"));
        if self.token.is_some() {
            return self.send(json!({ "kind": "report", "message": message }));
        }
        let token = format!("gridls/{}", self.client.next_token.fetch_add(1, Relaxed));
        let created = self.client.ask::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams {
            token: ProgressToken::String(token.clone()),
        });
        if let Ok(Ok(())) = tokio::time::timeout(PROGRESS_INTERVAL, created).await {
            if work != Work::Check {
                self.client
                    .searches
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .insert(token.clone(), self.watch.clone());
            }
            self.token = Some(token);
            let title = ["Checking the level", "Searching for a route", "Preparing the edit"][work as usize];
            self.send(
                json!({ "kind": "begin", "title": title, "cancellable": work != Work::Check, "message": message }),
            );
        }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.watch.cancel();
        self.send(json!({ "kind": "end" }));
        if let Some(token) = &self.token {
            self.client.searches.lock().unwrap_or_else(PoisonError::into_inner).remove(token);
        }
    }
}
