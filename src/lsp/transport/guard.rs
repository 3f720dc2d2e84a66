//! The loop that feeds tower-lsp's service: in order, with one answer to each request, whatever a handler does.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tower_lsp::ClientSocket;
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_service::Service;

use super::{Incoming, Outbox};

/// How long the requests still running at the end may take to answer.
const LAST_ANSWERS: Duration = Duration::from_secs(1);

/// What the session must know that tower-lsp does not pass on.
pub trait Observer {
    /// A document is about to be opened under this very spelling of its URI.
    fn opening(&self, uri: &str);
    /// A message that carried text could not be read.
    fn lost(&self, remains: &str);
    /// The editor has said whether it applied an edit.
    fn answered_edit(&self);
}

pub struct Guard<S, O> {
    service: S,
    outbox: Arc<Outbox>,
    observer: O,
    running: JoinSet<()>,
    was_shut_down: bool,
}

impl<S, O: Observer> Guard<S, O>
where
    S: Service<Request, Response = Option<Response>, Future: Send + 'static, Error: Send>,
{
    pub fn new(service: S, outbox: Arc<Outbox>, observer: O) -> Self {
        Self { service, outbox, observer, running: JoinSet::new(), was_shut_down: false }
    }

    /// Runs until `exit` or the end of the input. Returns whether `shutdown` came first.
    pub async fn run(mut self, socket: ClientSocket, mut messages: UnboundedReceiver<Incoming>) -> bool {
        let (mut to_client, mut replies) = socket.split();
        let outbox = self.outbox.clone();
        tokio::spawn(async move {
            while let Some(request) = to_client.next().await {
                outbox.send(&request);
            }
        });
        while let Some(message) = messages.recv().await {
            match message {
                Incoming::Request(request) if request.method() == "exit" => break,
                Incoming::Request(request) => self.dispatch(request).await,
                Incoming::Response(response) => {
                    if response.result().is_some_and(|result| result["applied"].is_boolean()) {
                        self.observer.answered_edit();
                    }
                    let _ = replies.send(response).await;
                }
                Incoming::Faulty(id, error) => {
                    tracing::warn!("{}", error.message);
                    self.outbox.send(&Response::from_error(id, error))
                }
                Incoming::Lost(remains) => self.observer.lost(&remains),
            }
            while self.running.try_join_next().is_some() {}
        }
        let _ = tokio::time::timeout(LAST_ANSWERS, self.running.join_all()).await;
        self.was_shut_down
    }

    async fn dispatch(&mut self, request: Request) {
        if poll_fn(|context| self.service.poll_ready(context)).await.is_err() {
            return;
        }
        tracing::debug!("received {:?}", request.method());
        self.was_shut_down |= request.method() == "shutdown";
        let opened = request
            .params()
            .filter(|_| request.method() == "textDocument/didOpen")
            .and_then(|params| params["textDocument"]["uri"].as_str());
        opened.into_iter().for_each(|uri| self.observer.opening(uri));

        let (id, outbox) = (request.id().cloned(), self.outbox.clone());
        let handler = AssertUnwindSafe(self.service.call(request)).catch_unwind();
        let mut task = Box::pin(async move {
            let outcome = handler.await;
            if outcome.is_err() {
                outbox.note_panic();
            }
            let response = match outcome {
                Ok(Ok(Some(response))) => Some(response),
                // tower-lsp leaves an unknown `$/` request unanswered.
                Ok(_) => id.map(|id| Response::from_error(id, Error::method_not_found())),
                Err(_) => id.map(|id| {
                    Response::from_error(id, Error { message: super::BUG.into(), ..Error::internal_error() })
                }),
            };
            response.iter().for_each(|response| outbox.send(response));
        });
        // Each handler runs up to its first wait before the next message is looked at. That keeps changes in order.
        if task.as_mut().now_or_never().is_none() {
            self.running.spawn(task);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, pipe};

    use tower_lsp::lsp_types::{Hover, HoverParams, InitializeParams, InitializeResult};
    use tower_lsp::{LanguageServer, LspService, jsonrpc};

    use super::*;

    struct Panicky;

    impl Observer for Panicky {
        fn opening(&self, _: &str) {}
        fn lost(&self, _: &str) {}
        fn answered_edit(&self) {}
    }

    #[tower_lsp::async_trait]
    impl LanguageServer for Panicky {
        async fn initialize(&self, _: InitializeParams) -> jsonrpc::Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn shutdown(&self) -> jsonrpc::Result<()> {
            Ok(())
        }

        async fn hover(&self, _: HoverParams) -> jsonrpc::Result<Option<Hover>> {
            panic!("on purpose")
        }
    }

    #[tokio::test]
    async fn a_panic_is_answered_and_the_server_goes_on() {
        let bodies = [
            r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#,
            r#"{"jsonrpc":"2.0","id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"a:b"},"position":{"line":0,"character":0}}}"#,
            r#"{"jsonrpc":"2.0","id":3,"method":"shutdown"}"#,
        ];
        let input: String = bodies.iter().map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect();
        let (mut reader, writer) = pipe().unwrap();
        let (service, socket) = LspService::new(|_| Panicky);
        let guard = Guard::new(service, Arc::new(Outbox::new(writer)), Panicky);
        assert!(guard.run(socket, super::super::read_in_background(std::io::Cursor::new(input))).await);

        let mut output = [0; 4096];
        let length = reader.read(&mut output).unwrap();
        let output = String::from_utf8_lossy(&output[..length]);
        assert!(output.contains(r#""code":-32603"#) && output.ends_with(r#""result":null,"id":3}"#), "{output}");
    }
}
