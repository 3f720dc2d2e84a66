//! A language server as a child process, spoken to in frames. The tests and the benchmark share it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::Value;

pub fn spawn(command: &mut Command) -> (Child, ChildStdin, BufReader<ChildStdout>) {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the server starts");
    let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    (child, input, BufReader::new(output))
}

pub fn frame(body: &str) -> Vec<u8> {
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

pub fn send(input: &mut ChildStdin, frame: &[u8]) {
    input.write_all(frame).expect("the server is reading");
}

/// `None` once the server has closed its output.
pub fn receive(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut length = 0;
    for line in output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        length = line.strip_prefix("Content-Length: ").map_or(length, |length| length.parse().unwrap());
    }
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    (length > 0).then(|| serde_json::from_slice(&body).expect("the server sends JSON"))
}

/// A memory figure of a process in KiB, such as `VmHWM`.
#[cfg(target_os = "linux")]
pub fn memory(child: &Child, name: &str) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().nth(1)?.parse().ok()).unwrap()
}
