//! `cargo bench --bench sokoban -- COLLECTION…`: how many boards `gridls solve` wins in ten seconds each, one at a time.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const GRIDLS: &str = env!("CARGO_BIN_EXE_gridls");

/// The peak resident size in MiB, looked at until the process has gone. It needs Linux's `/proc`.
fn peak_memory(process: u32) -> usize {
    let look = || {
        std::thread::sleep(Duration::from_millis(5));
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<usize>().ok())
    };
    std::iter::from_fn(look).max().unwrap_or(0) >> 10
}

/// What it prints, its time in milliseconds, and its memory.
fn run(arguments: &[&str]) -> (Value, f64, usize) {
    let started = Instant::now();
    let mut command = Command::new(GRIDLS);
    let child = command
        .args(arguments)
        .args(["--as", "sokoban", "--output-format", "json"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let process = child.id();
    let memory = std::thread::spawn(move || peak_memory(process));
    let output = child.wait_with_output().unwrap();
    let time = started.elapsed().as_secs_f64() * 1e3;
    (serde_json::from_slice(&output.stdout).expect("the file is a collection"), time, memory.join().unwrap())
}

fn main() {
    let paths: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    assert!(!paths.is_empty(), "name a collection: cargo bench --bench sokoban -- FILE");
    println!(
        "| Collection | Solved | Called unsolvable | Median | Peak memory | `check`, a board |\n|---|---|---|---|---|---|"
    );
    for path in &paths {
        let count = run(&["show", path]).0["boards"].as_array().unwrap().len();
        let mut runs = Vec::from_iter(
            (1..=count).map(|board| run(&["solve", path, "--time", "10", "--board", &board.to_string()])),
        );
        let [solved, lost] =
            ["solved", "unsolvable"].map(|outcome| runs.iter().filter(|run| run.0["outcome"] == outcome).count());
        runs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (median, memory) = (runs[count / 2].1, runs.iter().map(|run| run.2).max().unwrap_or(0));
        let checking = run(&["check", path]).1 / count as f64;
        println!("| {path} | {solved} of {count} | {lost} | {median:.1} ms | {memory} MiB | {checking:.1} ms |");
    }
}
