//! Driving a language server. Frames are built before the clock starts, and every answer is checked.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::boards::Sample;
use crate::{timed, wire};

pub struct Server {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    pub start_up: Duration,
    is_incremental: bool,
    uri: String,
    /// Counts both versions and request ids.
    counter: usize,
    answered: Vec<usize>,
}

fn frame(id: Option<usize>, method: &str, params: Value) -> Vec<u8> {
    let mut message = json!({ "jsonrpc": "2.0", "method": method, "params": params });
    id.into_iter().for_each(|id| message["id"] = id.into());
    wire::frame(&message.to_string())
}

fn position((line, character): (usize, usize)) -> Value {
    json!({ "line": line, "character": character })
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let capabilities =
            json!({ "textDocument": { "codeAction": { "resolveSupport": { "properties": ["edit"] } } } });
        let initialize = frame(Some(0), "initialize", json!({ "capabilities": capabilities }));
        let started = Instant::now();
        let (child, mut input, mut output) = wire::spawn(command.stderr(Stdio::null()));
        wire::send(&mut input, &initialize);
        let reply = wire::receive(&mut output).unwrap();
        let start_up = started.elapsed();
        wire::send(&mut input, &frame(None, "initialized", json!({})));
        let sync = &reply["result"]["capabilities"]["textDocumentSync"];
        Self {
            child,
            input,
            output,
            start_up,
            is_incremental: *sync == 2 || sync["change"] == 2,
            uri: String::new(),
            counter: 0,
            answered: Vec::new(),
        }
    }

    fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = wire::receive(&mut self.output).expect("the server is running");
            self.answered.extend(message["id"].as_u64().map(|id| id as usize));
            if wanted(&message) {
                return message;
            }
        }
    }

    /// The time until this version's diagnostics arrive, which must be just `codes`.
    fn notify(&mut self, method: &str, params: Value, codes: &[&str]) -> Duration {
        let (frame, version) = (frame(None, method, params), self.counter);
        let (time, published) = timed(|| {
            wire::send(&mut self.input, &frame);
            self.wait(|message| message["params"]["version"] == version)
        });
        let found: Vec<&Value> =
            published["params"]["diagnostics"].as_array().unwrap().iter().map(|found| &found["code"]).collect();
        assert_eq!(found, codes);
        time
    }

    pub fn open(&mut self, sample: &Sample) -> Duration {
        self.open_in(Path::new("/benchmark"), sample, &[])
    }

    pub fn open_in(&mut self, folder: &Path, sample: &Sample, codes: &[&str]) -> Duration {
        (self.uri, self.counter) =
            (format!("file://{}/board.{}", folder.display(), sample.extension), self.counter + 1);
        let document =
            json!({ "uri": self.uri, "languageId": sample.extension, "version": self.counter, "text": sample.text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }), codes)
    }

    /// Breaks the board on even runs, and mends it on odd ones.
    pub fn toggle(&mut self, sample: &Sample, run: usize) -> Duration {
        let params = self.change(sample, run);
        self.notify("textDocument/didChange", params, &[sample.code][..usize::from(run.is_multiple_of(2))])
    }

    /// The same, where the last verdict may be published again before the new one comes.
    pub fn toggle_slowly(&mut self, sample: &Sample, run: usize) -> Duration {
        let (change, version) = (frame(None, "textDocument/didChange", self.change(sample, run)), self.counter);
        let code = if run.is_multiple_of(2) { json!(sample.code) } else { Value::Null };
        let is_it = |params: &Value| params["version"] == version && params["diagnostics"][0]["code"] == code;
        let (time, _) = timed(|| {
            wire::send(&mut self.input, &change);
            self.wait(|message| is_it(&message["params"]))
        });
        time
    }

    /// The time from a change until its lens gives this verdict, which comes after its soft-locks are known.
    pub fn toggle_to_verdict(&mut self, sample: &Sample, run: usize, verdict: &str) -> Duration {
        let (change, id) = (frame(None, "textDocument/didChange", self.change(sample, run)), self.counter);
        let frames =
            [change, frame(Some(id), "textDocument/codeLens", json!({ "textDocument": { "uri": self.uri } }))].concat();
        let (time, reply) = timed(|| {
            wire::send(&mut self.input, &frames);
            self.wait(|message| message["id"] == id && message["method"].is_null())
        });
        assert_eq!(reply["result"][1]["command"]["title"], verdict);
        time
    }

    /// The time until the edit for a stroke arrives. It is not made, so that every stroke has the same work.
    pub fn stroke(&mut self) -> Duration {
        self.counter += 1;
        let cells = Vec::from_iter((0..10).map(|step| json!({ "x": 300 + step, "y": 300 + step / 2 })));
        let (params, id) = (
            json!({ "uri": self.uri, "command": "gridls.stroke", "tool": "brush", "points": cells, "value": "P" }),
            self.counter,
        );
        let request = frame(Some(id), "gridls/internal/edit", params);
        let (time, asked) = timed(|| {
            wire::send(&mut self.input, &request);
            self.wait(|message| message["method"] == "workspace/applyEdit")
        });
        let answer = json!({ "jsonrpc": "2.0", "id": asked["id"], "result": { "applied": true } });
        wire::send(&mut self.input, &wire::frame(&answer.to_string()));
        self.wait(|message| message["id"] == id && message["method"].is_null());
        time
    }

    fn change(&mut self, sample: &Sample, run: usize) -> Value {
        let breaks = run.is_multiple_of(2);
        let (old, new) = if breaks { (&sample.sound, &sample.broken) } else { (&sample.broken, &sample.sound) };
        let (line, column) = sample.place;
        let change = if self.is_incremental {
            json!({ "range": { "start": position(sample.place), "end": position((line, column + old.len())) }, "text": new })
        } else {
            let at = sample.text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column;
            json!({ "text": ([&sample.text[..at], new, &sample.text[at + sample.sound.len()..]].concat()) })
        };
        self.counter += 1;
        json!({ "textDocument": { "uri": self.uri, "version": self.counter }, "contentChanges": [change] })
    }

    fn request(&mut self, method: &str, mut params: Value) -> Duration {
        params["textDocument"] = json!({ "uri": self.uri });
        self.counter += 1;
        let (frame, id) = (frame(Some(self.counter), method, params), self.counter);
        let (time, reply) = timed(|| {
            wire::send(&mut self.input, &frame);
            self.wait(|message| message["id"] == id)
        });
        assert!(reply["result"]["contents"].is_object() || reply["result"][0].is_object(), "{reply}");
        time
    }

    /// A request of the plugins' protocol: its time, and its result.
    pub fn ask_privately(&mut self, name: &str, mut params: Value) -> (Duration, Value) {
        params["uri"] = json!(self.uri);
        self.counter += 1;
        let (frame, id) = (frame(Some(self.counter), &format!("gridls/internal/{name}"), params), self.counter);
        let (time, mut reply) = timed(|| {
            wire::send(&mut self.input, &frame);
            self.wait(|message| message["id"] == id)
        });
        assert!(reply["error"].is_null(), "{reply}");
        (time, reply["result"].take())
    }

    pub fn hover(&mut self, sample: &Sample) -> Duration {
        self.request("textDocument/hover", json!({ "position": position(sample.place) }))
    }

    /// A hover in the file `other`, sent just after a keystroke in this one and a request for its lenses.
    pub fn hover_meanwhile(&mut self, sample: &Sample, run: usize, other: &Sample) -> Duration {
        self.toggle(sample, run);
        self.counter += 1;
        let lenses = self.counter;
        self.answered.clear();
        wire::send(
            &mut self.input,
            &frame(Some(lenses), "textDocument/codeLens", json!({ "textDocument": { "uri": self.uri } })),
        );
        let time = self.hover_in(other);
        self.finish(lenses);
        time
    }

    pub fn hover_in(&mut self, other: &Sample) -> Duration {
        let uri = std::mem::replace(&mut self.uri, format!("file:///benchmark/board.{}", other.extension));
        let time = self.hover(other);
        self.uri = uri;
        time
    }

    pub fn code_actions(&mut self, sample: &Sample) -> Duration {
        self.code_actions_to(sample, sample.place)
    }

    pub fn code_actions_to(&mut self, sample: &Sample, end: (usize, usize)) -> Duration {
        let range = json!({ "start": position(sample.place), "end": position(end) });
        self.request("textDocument/codeAction", json!({ "range": range, "context": { "diagnostics": [] } }))
    }

    pub fn start_search(&mut self) -> usize {
        self.answered.clear();
        self.counter += 1;
        wire::send(
            &mut self.input,
            &frame(Some(self.counter), "workspace/executeCommand", json!({ "command": "gridls.solve" })),
        );
        self.counter
    }

    pub fn is_waiting_for(&self, id: usize) -> bool {
        !self.answered.contains(&id)
    }

    pub fn finish(&mut self, id: usize) {
        if self.is_waiting_for(id) {
            wire::send(&mut self.input, &frame(None, "$/cancelRequest", json!({ "id": id })));
            self.wait(|message| message["id"] == id);
        }
    }

    /// In MiB. Only Linux tells it.
    pub fn peak_memory(&self) -> f64 {
        #[cfg(target_os = "linux")]
        return wire::memory(&self.child, "VmHWM") as f64 / 1024.0;
        #[cfg(not(target_os = "linux"))]
        return f64::NAN;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
