//! `cargo bench`: gridls against csv-lsp and against the `pathfinding` crate, in one run. See `docs/performance.md`.

mod boards;
mod capped;
#[path = "../../tests/support/frames.rs"]
mod frames;
mod growth;
mod mechanics;
mod platformer;
#[path = "../../tests/support/reference.rs"]
mod reference;
mod routes;
mod searching;
mod server;
#[path = "../../tests/support/wire.rs"]
mod wire;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use boards::Sample;
use server::Server;

const GRIDLS: &str = env!("CARGO_BIN_EXE_gridls");
const SIDE: usize = 1000;
/// Ten times the cells.
const LARGE_SIDE: usize = 3163;

/// Sorted measurements of one thing.
struct Figures(Vec<f64>, &'static str);

impl Figures {
    fn new(mut values: Vec<f64>, unit: &'static str) -> Self {
        values.sort_by(f64::total_cmp);
        Self(values, unit)
    }

    fn times(runs: usize, mut run: impl FnMut(usize) -> Duration) -> Self {
        Self::new((0..runs).map(|index| run(index).as_secs_f64() * 1e3).collect(), "ms")
    }

    /// Two things by turns, so that both meet the same spells of noise.
    fn in_turns(runs: usize, mut run: impl FnMut(usize) -> Duration) -> [Self; 2] {
        let times = Vec::from_iter((0..runs).map(|_| [0, 1].map(&mut run)));
        [0, 1].map(|side| Self::times(runs, |index| times[index][side]))
    }

    fn percentile(&self, share: f64) -> f64 {
        self.0[((self.0.len() as f64 * share).ceil() as usize).max(1) - 1]
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let digits = |value: f64| if value < 1.0 { 3 } else { 1 };
        let (median, worst) = (self.percentile(0.5), self.percentile(0.99));
        write!(f, "{median:.0$} / {worst:.1$} {2}", digits(median), digits(worst), self.1)
    }
}

enum Target {
    TimesBetter(f64),
    AtMostTimes(f64),
}

#[derive(Default)]
struct Table {
    misses: usize,
}

impl Table {
    fn row(&mut self, work: &str, ours: &Figures, other: &Figures, target: Target) {
        let ratio = ours.percentile(0.5) / other.percentile(0.5);
        let (shown, wanted, is_met) = match target {
            Target::TimesBetter(times) => {
                (format!("{:.1}× better", 1.0 / ratio), format!("{times}× better"), 1.0 / ratio >= times)
            }
            Target::AtMostTimes(times) => (format!("{ratio:.2}×"), format!("at most {times}×"), ratio <= times),
        };
        self.misses += usize::from(!is_met);
        println!("| {work} | {ours} | {other} | {shown} | {wanted} | {} |", if is_met { "met" } else { "MISSED" });
    }
}

/// `CSV_LSP` names the peer; otherwise it is installed under `target`.
fn peer() -> PathBuf {
    std::env::var_os("CSV_LSP").map(PathBuf::from).unwrap_or_else(|| {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peer");
        let installed = Command::new(env!("CARGO"))
            .args(["install", "--quiet", "csv-lsp", "--version", "0.1.0", "--root"])
            .arg(&root)
            .status();
        assert!(installed.is_ok_and(|status| status.success()), "csv-lsp could not be installed");
        root.join("bin/csv-lsp")
    })
}

/// The time from each change to its diagnostics, and the peak memory after them all.
fn typing(mut server: Server, sample: &Sample, runs: usize) -> (Figures, Figures) {
    server.open(sample);
    let times = Figures::times(runs, |run| server.toggle(sample, run));
    (times, Figures::new(vec![server.peak_memory()], "MiB"))
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == routes::REFERENCE_FLAG) {
        return routes::reference(&arguments[1..]);
    }
    let mut table = Table::default();
    println!("| Work | gridls (median / p99) | Against | Ratio | Target | |\n|---|---|---|---|---|---|");
    if arguments.first().is_some_and(|first| first == "platformer") {
        return platformer::rows(&mut table);
    }
    let peer = peer();
    let (ours, theirs) =
        (|| Server::start(Command::new(GRIDLS).arg("lsp")), || Server::start(&mut Command::new(&peer)));

    let csv = boards::csv(SIDE);
    let (peer_keystroke, peer_memory) = typing(theirs(), &csv, 100);
    let peer_opening = Figures::times(15, |_| theirs().open(&csv));
    let kinds = [
        ("`level`", boards::level as fn(usize) -> Sample, 80.0),
        ("`level` with a size line", boards::sized_level, 80.0),
        ("`grid`", boards::grid, 20.0),
    ];
    for (name, make, times_better) in kinds {
        let (sample, large) = (make(SIDE), make(LARGE_SIDE));
        let (keystroke, memory) = typing(ours(), &sample, 2000);
        let opening = Figures::times(15, |_| ours().open(&sample));
        table.row(
            &format!("Break and mend a row, 1000² {name}"),
            &keystroke,
            &peer_keystroke,
            Target::TimesBetter(times_better),
        );
        table.row(&format!("Open 1000² {name}"), &opening, &peer_opening, Target::TimesBetter(2.0));
        table.row(&format!("Peak memory, 1000² {name}"), &memory, &peer_memory, Target::TimesBetter(4.0));

        let mut server = ours();
        server.open(&sample);
        let (mut keys, mut hovers, mut actions) = (Vec::new(), Vec::new(), Vec::new());
        for run in 0..2000 {
            keys.push(server.toggle(&sample, run));
            hovers.push(server.hover(&sample));
            actions.push(server.code_actions(&sample));
        }
        let [keys, hovers, actions] =
            [keys, hovers, actions].map(|times| Figures::times(times.len(), |run| times[run]));
        table.row(&format!("Hover against a keystroke, {name}"), &hovers, &keys, Target::AtMostTimes(1.0));
        table.row(&format!("Code actions against a keystroke, {name}"), &actions, &keys, Target::AtMostTimes(1.0));

        let (large_keystroke, large_memory) = typing(ours(), &large, 1000);
        table.row(
            &format!("Ten times the cells: keystroke, {name}"),
            &large_keystroke,
            &keystroke,
            Target::AtMostTimes(4.0),
        );
        let [large_opening, opening] = Figures::in_turns(15, |side| ours().open([&large, &sample][side]));
        table.row(
            &format!("Ten times the cells: opening, {name}"),
            &large_opening,
            &opening,
            Target::AtMostTimes(12.0),
        );
        table.row(&format!("Ten times the cells: memory, {name}"), &large_memory, &memory, Target::AtMostTimes(12.0));
    }

    for (place, percent) in [("start", 0), ("middle", 50), ("end", 100)] {
        let verdict = typing(ours(), &boards::maze(SIDE, percent), 500).0;
        table.row(
            &format!("Close and reopen the only route at its {place}, 1000² `maze`"),
            &verdict,
            &peer_keystroke,
            Target::TimesBetter(20.0),
        );
    }
    let walled = boards::walled(300);
    table.row(
        "The same in a 300² `walled` maze, against a `maze` of as many characters",
        &typing(ours(), &walled, 500).0,
        &typing(ours(), &boards::maze(walled.text.len().isqrt(), 50), 500).0,
        Target::AtMostTimes(2.0),
    );
    let maze = boards::maze(SIDE, 50);
    table.row(
        "The same at its middle, with a size line",
        &typing(ours(), &boards::with_size_line(&maze, SIDE), 500).0,
        &peer_keystroke,
        Target::TimesBetter(20.0),
    );
    table.row(
        "Open 1000² `maze`, to the verdict",
        &Figures::times(15, |_| ours().open(&maze)),
        &peer_opening,
        Target::TimesBetter(2.0),
    );
    table.row("Peak memory, 1000² `maze`", &typing(ours(), &maze, 500).1, &peer_memory, Target::TimesBetter(4.0));
    let [keys, hovers, actions] = during_a_search(ours(), &maze);
    table.row("Hover during a search, against a keystroke then", &hovers, &keys, Target::AtMostTimes(1.0));
    table.row("Code actions during a search, against a keystroke then", &actions, &keys, Target::AtMostTimes(1.0));

    let mut pair = [(ours(), boards::level(32), 0..), (theirs(), boards::csv(32), 0..)];
    pair.iter_mut().for_each(|(server, sample, _)| _ = server.open(sample));
    let [small, peer_small] = Figures::in_turns(4000, |side| {
        let (server, sample, runs) = &mut pair[side];
        server.toggle(sample, runs.next().unwrap())
    });
    table.row("Break and mend a row, 32² `level`", &small, &peer_small, Target::AtMostTimes(1.0));
    let [start_up, peer_start_up] = Figures::in_turns(200, |side| if side == 0 { ours() } else { theirs() }.start_up);
    table.row("Start-up, to the `initialize` reply", &start_up, &peer_start_up, Target::AtMostTimes(2.0));
    many_boards(&mut table);
    let (source, long_source) = (boards::source(100), boards::source(1000));
    let (keystroke, as_many_bytes) = (typing(ours(), &source, 1000).0, boards::csv((source.text.len() / 2).isqrt()));
    table.row(
        "A keystroke in 5,000 lines of Python with 100 boards",
        &keystroke,
        &typing(theirs(), &as_many_bytes, 300).0,
        Target::TimesBetter(2.0),
    );
    table.row(
        "Ten times that file: keystroke",
        &typing(ours(), &long_source, 300).0,
        &keystroke,
        Target::AtMostTimes(12.0),
    );
    mechanics::rows(&mut table);
    platformer::rows(&mut table);
    searching::rows(&mut table);
    stroke(&mut table);
    growth::rows(&mut table);
    capped::rows(&mut table);

    let (solving, reference) = routes::compare();
    table.row("`solve --from --to` on a 1024² city, against A*", &solving, &reference, Target::TimesBetter(3.0));
    println!("\n{} missed", table.misses);
    std::process::exit(i32::from(table.misses > 0));
}

fn stroke(table: &mut Table) {
    let (mut server, sample, mut runs) = (Server::start(Command::new(GRIDLS).arg("lsp")), boards::level(SIDE), 0..);
    server.open(&sample);
    let [stroke, keystroke] = Figures::in_turns(1000, |side| match side {
        0 => server.stroke(),
        _ => server.toggle(&sample, runs.next().unwrap()),
    });
    table.row(
        "A stroke of ten cells against a keystroke, 1000² `level`",
        &stroke,
        &keystroke,
        Target::AtMostTimes(2.0),
    );
}

fn many_boards(table: &mut Table) {
    let other = boards::level(32);
    let mut pair =
        [10_000, 100].map(|count| (Server::start(Command::new(GRIDLS).arg("lsp")), boards::collection(count), 0..));
    for (server, sample, _) in &mut pair {
        server.open(&other);
        server.open(sample);
    }
    let [many, few] = Figures::in_turns(1000, |side| {
        let (server, sample, runs) = &mut pair[side];
        server.toggle(sample, runs.next().unwrap())
    });
    table.row("A keystroke in 10,000 boards, against 100", &many, &few, Target::AtMostTimes(5.0));
    let (server, sample, runs) = &mut pair[0];
    let [busy, idle] = Figures::in_turns(200, |side| match side {
        0 => server.hover_meanwhile(sample, runs.next().unwrap(), &other),
        _ => server.hover_in(&other),
    });
    table.row("Another file's hover meanwhile, against an idle one", &busy, &idle, Target::AtMostTimes(3.0));
}

/// A keystroke, a hover and code actions, each while `gridls.solve` is searching the board.
fn during_a_search(mut server: Server, maze: &Sample) -> [Figures; 3] {
    let typed = boards::with_short_row(maze);
    server.open(maze);
    let mut times = [Vec::new(), Vec::new(), Vec::new()];
    while times[0].len() < 300 {
        // A new version, so that no solution is known yet.
        (0..2).for_each(|run| _ = server.toggle(maze, run));
        let search = server.start_search();
        let round = [server.hover(maze), server.code_actions(maze), server.toggle(&typed, 0)];
        if server.is_waiting_for(search) {
            [1, 2, 0].into_iter().zip(round).for_each(|(column, time)| times[column].push(time));
        }
        server.finish(search);
        server.toggle(&typed, 1);
    }
    times.map(|times| Figures::times(times.len(), |run| times[run]))
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}
