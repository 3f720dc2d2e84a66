//! A small editor: it keeps its own copy of one document, and applies the server's edits to it.

use std::collections::VecDeque;
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::wire;

/// Only a hang reaches this.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub child: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
    /// What has arrived and not been asked for yet.
    pub unread: VecDeque<Value>,
    next_id: i64,
    pub capabilities: Value,
    pub uri: String,
    pub text: String,
    pub version: i64,
    pub applies_edits: bool,
}

pub fn at(line: usize, character: usize) -> Value {
    json!({ "line": line, "character": character })
}

pub fn range(from: (usize, usize), to: (usize, usize)) -> Value {
    json!({ "start": at(from.0, from.1), "end": at(to.0, to.1) })
}

pub fn uri_in(folder: &tempfile::TempDir, name: &str) -> String {
    tower_lsp::lsp_types::Url::from_file_path(folder.path().join(name)).unwrap().into()
}

pub fn column<'a>(items: &'a Value, key: &str) -> Vec<&'a Value> {
    items
        .as_array()
        .unwrap_or_else(|| panic!("no list: {items}"))
        .iter()
        .map(|item| item.pointer(key).unwrap_or(&Value::Null))
        .collect()
}

impl Editor {
    pub fn new() -> Self {
        Self::with(json!({ "capabilities": {} }))
    }

    pub fn with(mut params: Value) -> Self {
        let (child, input, mut stdout) =
            wire::spawn(Command::new(env!("CARGO_BIN_EXE_gridls")).args(["lsp", "--stdio"]));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| wire::receive(&mut stdout)).try_for_each(|message| sender.send(message))
        });
        let (uri, text, capabilities) = Default::default();
        let mut editor = Self {
            child,
            input: Some(input),
            output,
            unread: VecDeque::new(),
            next_id: 0,
            capabilities,
            uri,
            text,
            version: 0,
            applies_edits: true,
        };
        params["rootUri"] = Value::Null;
        editor.capabilities = editor.request("initialize", params).unwrap()["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// An editor with this text open, under a name in no folder.
    pub fn on(name: &str, text: &str) -> Self {
        let mut editor = Self::new();
        editor.open(&format!("untitled:{name}"), text);
        editor
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        wire::send(self.input.as_mut().unwrap(), bytes);
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.raw(&wire::frame(&message.to_string()));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    pub fn start(&mut self, method: &str, params: Value) -> i64 {
        self.next_id += 1;
        self.send(json!({ "id": self.next_id, "method": method, "params": params }));
        self.next_id
    }

    pub fn reply(&mut self, id: i64) -> Result<Value, Value> {
        let mut reply = self.wait(|message| message["id"] == id && message["method"].is_null());
        if reply["error"].is_null() { Ok(reply["result"].take()) } else { Err(reply["error"].take()) }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        let id = self.start(method, params);
        self.reply(id)
    }

    /// A `textDocument/…` request about the open document.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri });
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    pub fn command(&mut self, name: &str, argument: Value) -> Result<Value, Value> {
        let id = self.start_command(name, argument);
        self.reply(id)
    }

    pub fn start_command(&mut self, name: &str, argument: Value) -> i64 {
        self.start("workspace/executeCommand", json!({ "command": format!("gridls.{name}"), "arguments": [argument] }))
    }

    pub fn close(&mut self) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri } }));
    }

    pub fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&wanted) {
            return self.unread.remove(index).unwrap();
        }
        loop {
            let message =
                self.output.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}; unread: {:?}", self.unread));
            if message["method"] == "workspace/applyEdit" && self.applies_edits {
                self.apply(&message["params"]["edit"]);
                self.send(json!({ "id": message["id"], "result": { "applied": true } }));
            } else if message["method"] == "window/workDoneProgress/create" {
                self.send(json!({ "id": message["id"], "result": null }));
            } else if wanted(&message) {
                return message;
            } else {
                self.unread.push_back(message);
            }
        }
    }

    pub fn notification(&mut self, method: &str) -> Value {
        self.wait(|message| message["method"] == method)["params"].take()
    }

    pub fn open(&mut self, uri: &str, text: &str) -> Value {
        self.open_as(uri, "plaintext", text)
    }

    pub fn open_as(&mut self, uri: &str, language: &str, text: &str) -> Value {
        (self.uri, self.text, self.version) = (uri.into(), text.into(), self.version + 1);
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": language, "version": self.version, "text": text } }),
        );
        self.diagnostics()
    }

    /// The next diagnostics published for the current version.
    pub fn diagnostics(&mut self) -> Value {
        let (uri, version) = (self.uri.clone(), self.version);
        let is_current = |message: &Value| {
            message["params"]["diagnostics"].is_array()
                && message["params"]["uri"] == uri
                && message["params"]["version"] == version
        };
        self.wait(is_current)["params"]["diagnostics"].take()
    }

    pub fn change(&mut self, range: Value, text: &str) {
        self.change_all(vec![json!({ "range": range, "text": text })]);
    }

    pub fn change_all(&mut self, changes: Vec<Value>) {
        for change in &changes {
            let span = self.offset(&change["range"]["start"])..self.offset(&change["range"]["end"]);
            self.text.replace_range(span, change["text"].as_str().unwrap());
        }
        self.version += 1;
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": self.uri, "version": self.version }, "contentChanges": changes }),
        );
    }

    /// Takes a workspace edit, or a list of text edits.
    pub fn apply(&mut self, edit: &Value) {
        let edits = [edit, &edit["changes"][&self.uri], &edit["documentChanges"][0]["edits"]]
            .into_iter()
            .find_map(Value::as_array);
        self.change_all(
            edits
                .unwrap()
                .iter()
                .rev()
                .map(|edit| json!({ "range": edit["range"], "text": edit["newText"] }))
                .collect(),
        );
    }

    /// Counts UTF-16 the plain way, to be a check on the server's counting.
    fn offset(&self, position: &Value) -> usize {
        let [wanted_line, wanted_column] = ["line", "character"].map(|key| position[key].as_u64().unwrap());
        let (mut line, mut column) = (0, 0);
        for (offset, c) in self.text.char_indices() {
            let is_line_end = matches!(c, '\r' | '\n');
            if line == wanted_line && (is_line_end || column + c.len_utf16() as u64 > wanted_column) {
                return offset;
            }
            column += c.len_utf16() as u64;
            if is_line_end && !self.text[offset..].starts_with("\r\n") {
                (line, column) = (line + 1, 0);
            }
        }
        self.text.len()
    }

    pub fn actions(&mut self, range: Value) -> Value {
        self.ask("codeAction", json!({ "range": range, "context": { "diagnostics": [] } }))
    }

    pub fn action(&mut self, range: Value, title: &str) -> Value {
        let actions = self.actions(range);
        let found =
            actions.as_array().unwrap().iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
        found.unwrap_or_else(|| panic!("no {title:?} among {:?}", column(&actions, "/title"))).clone()
    }

    /// Picks an action the way that an editor with no plugin does.
    pub fn pick(&mut self, range: Value, title: &str) {
        let mut action = self.action(range, title);
        if action["edit"].is_null() && action["command"].is_null() {
            action = self.request("codeAction/resolve", action).unwrap();
        }
        if action["edit"].is_null() {
            drop(self.request("workspace/executeCommand", action["command"].take()).unwrap())
        } else {
            self.apply(&action["edit"])
        }
    }

    pub fn hover(&mut self, line: usize, character: usize) -> String {
        self.ask("hover", json!({ "position": at(line, character) }))["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .into()
    }

    pub fn lenses(&mut self) -> Vec<String> {
        column(&self.ask("codeLens", json!({})), "/command/title")
            .iter()
            .map(|title| title.as_str().unwrap().into())
            .collect()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        while !matches!(
            self.output.recv_timeout(PATIENCE).map_err(|error| assert_eq!(error, mpsc::RecvTimeoutError::Disconnected)),
            Err(())
        ) {}
        self.child.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// A maze whose only route winds through every other row.
pub fn winding_maze(side: usize) -> String {
    let cell = |x: usize, y: usize| match y % 4 {
        _ if (x, y) == (side / 2, (side - 1) / 2 * 2) => 'W',
        1 if x + 1 < side => 'X',
        3 if x > 0 => 'X',
        _ => '_',
    };
    (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect()
}
