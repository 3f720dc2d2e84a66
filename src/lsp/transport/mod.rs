//! The wire. tower-lsp's own loop ends on bad input and outlives `exit`, so its service is driven from here.

mod frames;
mod guard;
mod message;

use std::io::{BufReader, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tokio::sync::mpsc;

pub use guard::{Guard, Observer};
use message::Incoming;

pub const BUG: &str = "gridls has a bug here. The server's log says where.";

/// Writes whole messages, in the order in which they are handed in, from any thread.
pub struct Outbox {
    output: Mutex<Box<dyn Write + Send>>,
    has_seen_panic: AtomicBool,
}

impl Outbox {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self { output: Mutex::new(Box::new(output)), has_seen_panic: AtomicBool::new(false) }
    }

    /// A notification's handler has no reply to fail with, so its panic is told here.
    pub fn note_panic(&self) {
        if !self.has_seen_panic.swap(true, Relaxed) {
            self.notify("window/logMessage", serde_json::json!({ "type": 1, "message": BUG }));
        }
    }

    pub fn send(&self, message: &impl Serialize) {
        let Ok(body) = serde_json::to_vec(message) else { return };
        // Standard output flushes at each newline, and the client would wake for the header alone.
        let mut frame = format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes();
        frame.extend(body);
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        // A client that has gone also closes the input, which ends the server.
        let _ = output.write_all(&frame).and_then(|()| output.flush());
    }

    pub fn notify(&self, method: &str, params: impl Serialize) {
        #[derive(Serialize)]
        struct Notification<'a, T> {
            jsonrpc: &'a str,
            method: &'a str,
            params: T,
        }
        self.send(&Notification { jsonrpc: "2.0", method, params });
    }
}

/// The channel closes at the end of the input.
pub fn read_in_background(input: impl Read + Send + 'static) -> mpsc::UnboundedReceiver<Incoming> {
    // Unbounded, so that a client that writes without reading cannot deadlock with a server that is writing.
    let (sender, receiver) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let frames = frames::Frames::new(BufReader::with_capacity(1 << 16, input));
        frames.flat_map(message::parse).try_for_each(|message| sender.send(message).map_err(drop))
    });
    receiver
}
