//! Platform levels of 200×15 under real games' numbers, against a plain search over every frame and key.

use std::process::Command;

use super::boards::{Random, Sample};
use super::frames::{Numbers, Stage, Status, UNIT};
use super::server::Server;
use super::{Figures, GRIDLS, Table, Target, timed};

const WIDTH: usize = 200;
const HEIGHT: usize = 15;
/// The stepping stone in the last gap.
const STONE: (usize, usize) = (WIDTH - 12, HEIGHT - 2);
/// Past this many positions the plain search gives up, and its time so far is taken.
const MOST_POSITIONS: usize = 40_000_000;

/// A name, the numbers, and the narrowest gap that they cannot jump.
fn games() -> Vec<(&'static str, Numbers, usize)> {
    let square = |side: i64| (side * UNIT, side * UNIT);
    let plain = Numbers { falling_loses: true, ..Numbers::default() };
    let pygame =
        Numbers { tile: square(32), body: square(32), run: 4 * UNIT, gravity: UNIT / 2, jump: 12 * UNIT, ..plain };
    let per_second =
        Numbers { tile: square(1), body: (800_000, 1_500_000), run: 116_667, gravity: 8_333, jump: 283_333, ..plain };
    vec![
        ("whole pixels", pygame, 7),
        ("speeds a second", per_second, 9),
        ("a cut jump and grace", Numbers { jump_cut: Some(3 * UNIT), coyote: 3, ..pygame }, 8),
        ("`acceleration`", Numbers { acceleration: Some(UNIT / 2), ..pygame }, 7),
    ]
}

/// Hills, gaps, spikes and floating ledges. The last gap is `gap` wide, and has a stone in it.
fn level(gap: usize) -> String {
    let (mut rows, mut random) = (vec![vec![b'.'; WIDTH]; HEIGHT], Random(5));
    let (mut x, mut ground, last_gap) = (0, HEIGHT - 2, STONE.0 - gap / 2);
    while x < last_gap - 22 {
        let length = 4 + random.below(6);
        rows[ground..].iter_mut().for_each(|row| row[x..x + length].fill(b'#'));
        match random.below(4) {
            0 if length > 6 => rows[ground - 1][x + 3] = b'v',
            1 => rows[ground - 4][x + 1..x + 4].fill(b'#'),
            2 => rows[ground - 3][x..x + 3].fill(b'-'),
            _ => {}
        }
        x += length + random.below(4);
        ground = (ground + random.below(5) - 2).clamp(HEIGHT - 6, HEIGHT - 2);
    }
    for row in &mut rows[HEIGHT - 2..] {
        row[x..last_gap].fill(b'#');
        row[last_gap + gap..].fill(b'#');
    }
    (rows[HEIGHT - 3][0], rows[HEIGHT - 3][WIDTH - 1], rows[STONE.1][STONE.0]) = (b'@', b'G', b'#');
    String::from_utf8(rows.join(&b'\n')).unwrap() + "\n"
}

pub fn rows(table: &mut Table) {
    for (name, numbers, gap) in games() {
        let folder = tempfile::tempdir().unwrap();
        let config = format!("[format.game]\nfiles = ['*.txt']\n{}", numbers.as_format());
        std::fs::write(folder.path().join("gridls.toml"), config).unwrap();
        let (text, place) = (level(gap), (STONE.1, STONE.0));
        let sample =
            Sample { extension: "txt", text, place, sound: "#".into(), broken: ".".into(), code: "unreachable-goal" };
        let mut server = Server::start(Command::new(GRIDLS).arg("lsp"));
        server.open_in(folder.path(), &sample, &[]);
        let mut runs = 0..;
        let [lost, won] = Figures::in_turns(40, |_| server.toggle_slowly(&sample, runs.next().unwrap()));

        let mut broken = sample.text.clone();
        let stone = STONE.1 * (WIDTH + 1) + STONE.0;
        broken.replace_range(stone..=stone, ".");
        for (kind, ours, text, is_won) in
            [("winnable", won, &sample.text, true), ("just out of reach", lost, &broken, false)]
        {
            let stage = Stage::new(text, numbers);
            let (time, found) = timed(|| stage.can_end(stage.start().unwrap(), &[Status::Won], MOST_POSITIONS));
            assert_ne!(found, Some(!is_won), "the plain search disagrees");
            let gave_up = if found.is_none() { ", which gave up" } else { "" };
            let work = format!("A 200×15 platformer with {name}, {kind}");
            table.row(
                &format!("{work}, against a plain search{gave_up}"),
                &ours,
                &Figures::times(1, |_| time),
                Target::TimesBetter(50.0),
            );
            table.row(
                &format!("{work}, against 50 ms"),
                &ours,
                &Figures::new(vec![50.0], "ms"),
                Target::AtMostTimes(1.0),
            );
        }
    }
}
