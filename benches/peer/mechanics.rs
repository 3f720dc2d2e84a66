//! Boards with keys and doors: gridls against the `pathfinding` crate, searching (cell, state) with the same rules.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use pathfinding::prelude::{bfs, bfs_reach};
use serde_json::Value;

use crate::boards::{Random, Sample};
use crate::reference::{Level, Position, WAYS};
use crate::server::Server;
use crate::{Figures, GRIDLS, Table, Target, timed};

/// A folder whose `gridls.toml` has the reference's rules for a vault.
fn project(name: &str, needs_every_key: bool) -> PathBuf {
    let mut config = format!("[format.game]\nfiles = ['*.txt']\n{}", crate::reference::DUNGEON);
    config = config
        .lines()
        .filter(|line| !line.starts_with("tiles.") || !line.as_bytes()[6].is_ascii_alphabetic())
        .collect::<Vec<_>>()
        .join("\n");
    for key in 'a'..='z' {
        let door = key.to_ascii_uppercase();
        config += &format!(
            "\ntiles.{key} = {{ role = 'key', required = {needs_every_key} }}\ntiles.{door} = {{ role = 'door', link = '{key}' }}"
        );
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("gridls.toml"), config).unwrap();
    folder
}

fn text_of(rows: &[Vec<u8>]) -> String {
    String::from_utf8(rows.join(&b'\n')).unwrap() + "\n"
}

/// A hall with the four keys, a switch and a teleporter, and five rooms behind doors and a gate.
fn dungeon() -> String {
    let mut random = Random(11);
    let is_wall = |x: usize, y: usize| x.is_multiple_of(39) || y.is_multiple_of(24) || (x > 23 && x.is_multiple_of(3));
    let mut cell = |x, y| if is_wall(x, y) || (x < 23 && random.below(8) == 0) { b'#' } else { b'.' };
    let mut rows: Vec<Vec<u8>> = (0..25).map(|y| (0..40).map(|x| cell(x, y)).collect()).collect();
    let hall = [(1, 1), (2, 1), (20, 2), (3, 21), (21, 22), (11, 12), (15, 6), (6, 9), (19, 17)];
    let beyond = [(24, 3), (27, 21), (30, 4), (33, 20), (36, 5), (38, 22)];
    hall.into_iter().chain(beyond).zip(b"@.abcd!11ABCD|>").for_each(|((x, y), &tile)| rows[y][x] = tile);
    text_of(&rows)
}

/// A perfect maze. Keys lie in dead ends, all but the first three behind the door of an earlier one.
fn vault() -> String {
    let (mut rows, mut random, mut trail) = (vec![vec![b'#'; 81]; 81], Random(18), vec![(41usize, 41usize)]);
    let (mut dead_ends, mut is_new) = (Vec::new(), false);
    rows[41][41] = b'@';
    while let Some(&(x, y)) = trail.last() {
        let is_fresh = |&(x, y): &(usize, usize)| x < 81 && y < 81 && rows[y][x] == b'#';
        let ways = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let ways: Vec<_> = ways.into_iter().filter(is_fresh).collect();
        if ways.is_empty() {
            trail.pop();
            dead_ends
                .extend(trail.last().filter(|_| is_new).map(|from| [(x, y), ((x + from.0) / 2, (y + from.1) / 2)]));
        } else {
            let next = ways[random.below(ways.len())];
            (rows[next.1][next.0], rows[(y + next.1) / 2][(x + next.0) / 2]) = (b'.', b'.');
            trail.push(next);
        }
        is_new = !ways.is_empty();
    }
    for nth in 0..26 {
        let [key, door] = dead_ends.swap_remove(random.below(dead_ends.len()));
        (rows[key.1][key.0], rows[door.1][door.0]) = (b'a' + nth, if nth < 3 { b'.' } else { b'A' + nth - 3 });
    }
    text_of(&rows)
}

fn moves<'a>(level: &'a Level, now: &Position) -> impl Iterator<Item = Position> + use<'a> {
    let (now, goes_on) = (*now, !level.is_won(now));
    WAYS.into_iter().filter(move |_| goes_on).filter_map(move |way| level.step(now, way).ok())
}

fn fewest_moves(level: &Level) -> usize {
    bfs(&level.start(), |now| moves(level, now), |now| level.is_won(now)).expect("it can be won").len() - 1
}

/// Every position forwards, and then backwards from the wins.
fn has_soft_lock(level: &Level) -> bool {
    let mut sources: HashMap<Option<Position>, Vec<Option<Position>>> = HashMap::new();
    let forwards = bfs_reach(level.start(), |now| {
        let next: Vec<Position> = moves(level, now).collect();
        let ends = next.iter().copied().map(Some).chain(level.is_won(now).then_some(None));
        ends.for_each(|end| sources.entry(end).or_default().push(Some(*now)));
        next
    });
    let all: Vec<Position> = forwards.collect();
    let alive: HashSet<_> = bfs_reach(None, |end| sources.get(end).into_iter().flatten().copied()).collect();
    all.into_iter().any(|position| !alive.contains(&Some(position)))
}

pub fn rows(table: &mut Table) {
    let (text, mut server) = (dungeon(), Server::start(Command::new(GRIDLS).arg("lsp")));
    let level = Level::new(&text, true);
    let (verdict, is_trapped) = (format!("winnable in {} moves", fewest_moves(&level)), has_soft_lock(&level));
    // The corner's neighbours are walls, so opening it changes the text and not the verdict.
    let sample = Sample { extension: "txt", text, place: (0, 0), sound: "#".into(), broken: ".".into(), code: "" };
    let folder = project("dungeon", false);
    std::fs::write(folder.join("board.txt"), &sample.text).unwrap();
    let checked = Command::new(GRIDLS).arg("check").arg(&folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&checked.stdout).contains("soft-lock"), is_trapped);
    server.open_in(&folder, &sample, &[]);
    let mut runs = 0..;
    let [ours, theirs] = Figures::in_turns(100, |side| match side {
        0 => server.toggle_to_verdict(&sample, runs.next().unwrap(), &verdict),
        _ => timed(|| (fewest_moves(&level), has_soft_lock(&level))).0,
    });
    table.row(
        "Verdict and soft-locks of a 40×25 dungeon, against `pathfinding`",
        &ours,
        &theirs,
        Target::TimesBetter(5.0),
    );

    let (text, file, mut costs) = (vault(), project("vault", true).join("board.txt"), HashSet::new());
    std::fs::write(&file, &text).unwrap();
    let solve = || {
        let output = Command::new(GRIDLS).arg("solve").arg(&file).args(["--output-format", "json"]).output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["cost"].as_u64().unwrap() as usize
    };
    let [ours, theirs] = Figures::in_turns(5, |side| {
        let (time, cost) = timed(|| if side == 0 { solve() } else { fewest_moves(&Level::new(&text, true)) });
        costs.insert(cost);
        time
    });
    assert_eq!(costs.len(), 1, "{costs:?}");
    table.row(
        "The route through an 81×81 vault of 26 keys, against `pathfinding`",
        &ours,
        &theirs,
        Target::TimesBetter(20.0),
    );
}
