//! The language server. Only this module names LSP types.

mod abilities;
mod apply;
mod client;
mod config_report;
mod config_watch;
mod diagnostics;
mod log;
mod position;
mod requests;
mod revision;
mod server;
mod session;
mod snapshot;
mod sync;
mod textures;
pub mod transport;
mod watch;
mod workspace;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use tower_lsp::jsonrpc::{Error, ErrorCode};

use transport::Outbox;

/// Serves one client on standard input and output.
pub fn serve() -> ExitCode {
    log::start();
    let was_shut_down = run(io::stdin(), Outbox::new(io::stdout()));
    if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Returns whether the client asked for a shutdown before the end.
pub fn run(input: impl io::Read + Send + 'static, outbox: Outbox) -> bool {
    // This thread takes the messages in order. A request that has had to wait finishes on the worker, so that a long
    // reply holds up no keystroke, and whatever is slow runs on the blocking pool.
    let runtime = match tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_time()
        .max_blocking_threads(4)
        .build()
    {
        Ok(runtime) => runtime,
        Err(error) => {
            tracing::error!("the server cannot start: {error}");
            return false;
        }
    };
    let outbox = Arc::new(outbox);
    let messages = transport::read_in_background(input);
    let (service, socket) = server::service(outbox.clone());
    let session = service.inner().session.clone();
    let was_shut_down = runtime.block_on(transport::Guard::new(service, outbox, session).run(socket, messages));
    runtime.shutdown_background();
    was_shut_down
}

/// A request that is well formed, but cannot be carried out.
fn refusal(message: impl ToString) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: message.to_string().into(), data: None }
}
