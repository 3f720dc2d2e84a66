//! From a frame to a JSON-RPC message, or to what is wrong with it.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::lsp_types::DidChangeTextDocumentParams;

use super::frames::Frame;

pub enum Incoming {
    Request(Request),
    Response(Response),
    /// To be answered with this error.
    Faulty(Id, Error),
    /// What is left of a message that carried text, and could not be read.
    Lost(String),
}

pub fn parse(frame: Frame) -> Vec<Incoming> {
    let unparsed =
        |id: Id, message: String| Incoming::Faulty(id, Error { message: message.into(), ..Error::parse_error() });
    match frame {
        Frame::BadHeader(message) => vec![unparsed(Id::Null, message)],
        Frame::Skipped(bytes) => Vec::from_iter(lost(&bytes)),
        Frame::Body(bytes) => match serde_json::from_slice(&bytes) {
            Ok(value) => {
                drop(bytes);
                classify(value)
            }
            Err(error) => {
                // Editors do hold lone surrogates. A change that has one is still applied, so that the text stays in step.
                let mended =
                    serde_json::from_str::<Value>(&without_lone_surrogates(&String::from_utf8_lossy(&bytes))).ok();
                let id = mended.as_ref().filter(|value| value.get("method").is_some()).and_then(id_of);
                let salvaged = match mended {
                    Some(value) if id.is_none() => classify(value),
                    _ => Vec::from_iter(lost(&bytes)),
                };
                [unparsed(id.unwrap_or(Id::Null), format!("The message is not JSON: {error}."))]
                    .into_iter()
                    .chain(salvaged)
                    .collect()
            }
        },
    }
}

fn id_of(message: &Value) -> Option<Id> {
    Id::deserialize(message.get("id")?).ok()
}

fn lost(bytes: &[u8]) -> Option<Incoming> {
    let carries_text = ["didChange\"", "didOpen", "contentChanges"]
        .iter()
        .any(|word| memchr::memmem::find(bytes, word.as_bytes()).is_some());
    carries_text.then(|| Incoming::Lost(String::from_utf8_lossy(bytes).into()))
}

fn classify(mut message: Value) -> Vec<Incoming> {
    let id = id_of(&message);
    let params = message.get_mut("params").map(Value::take).filter(|params| !params.is_null());
    let is_reply = message.get("result").is_some() || message.get("error").is_some();
    let method = match (message.get("method").and_then(Value::as_str), id.clone()) {
        (Some(method), _) if id.is_some() == message.get("id").is_some() => method.to_string(),
        (None, Some(id)) if is_reply => {
            return vec![Incoming::Response(
                Response::deserialize(&message).unwrap_or_else(|_| Response::from_error(id, Error::internal_error())),
            )];
        }
        (_, id) => {
            let error = Error {
                message: "The message is no JSON-RPC request, notification or response.".into(),
                ..Error::invalid_request()
            };
            return [Incoming::Faulty(id.unwrap_or(Id::Null), error)]
                .into_iter()
                .chain(lost(message.to_string().as_bytes()))
                .collect();
        }
    };
    // tower-lsp drops a notification with bad parameters in silence.
    let params_or_null = params.as_ref().unwrap_or(&Value::Null);
    if method == "textDocument/didChange" && DidChangeTextDocumentParams::deserialize(params_or_null).is_err() {
        return vec![Incoming::Lost(format!("didChange {}", params_or_null["textDocument"]))];
    }
    // It also refuses any parameters, even `{}`, where it expects none.
    let params = match method.as_str() {
        "shutdown" | "exit" => None,
        "initialize" => params.map(with_enums_unread),
        _ => params,
    };
    let mut request = Request::build(method);
    if let Some(id) = id {
        request = request.id(id);
    }
    vec![Incoming::Request(if let Some(params) = params { request.params(params) } else { request }.finish())]
}

/// LSP says to ignore an enum value that is not known, but tower-lsp fails on one that is a string. All of those are in
/// `initialize`. So `trace`, which is not used, is left out, and the capabilities go where any JSON may stand.
fn with_enums_unread(mut params: Value) -> Value {
    if let Some(keys) = params.as_object_mut() {
        keys.remove("trace");
        if let Some(capabilities) = keys.get_mut("capabilities") {
            *capabilities = json!({ "experimental": capabilities.take() });
        }
    }
    params
}

/// Each becomes U+FFFD, which is as long in UTF-16.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        mended += &rest[..at];
        rest = &rest[at..];
        let (length, is_lone) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, false),
            (Some(0xd800..=0xdfff), _) => (6, true),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        mended += if is_lone { "\\ufffd" } else { &rest[..length] };
        rest = &rest[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lone_surrogates_are_replaced() {
        assert_eq!(
            super::without_lone_surrogates(r"\ud83c\udf0d \ud83c \\ud83c \udf0d\n"),
            r"\ud83c\udf0d \ufffd \\ud83c \ufffd\n"
        );
    }
}
