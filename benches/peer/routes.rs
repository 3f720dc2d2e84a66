//! Long routes on a city map: `gridls solve` against the same job done with the `pathfinding` crate, a process each.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::boards::{Random, city};
use crate::{Figures, GRIDLS, timed};

/// Makes this program the reference solver.
pub const REFERENCE_FLAG: &str = "--reference";
const ROUTES: usize = 30;

type Cell = (i32, i32);

fn read(map: &Path) -> Vec<Vec<u8>> {
    std::fs::read_to_string(map).unwrap().lines().skip(4).map(Into::into).collect()
}

fn shortest(rows: &[Vec<u8>], from: Cell, to: Cell) -> Option<(Vec<Cell>, f64)> {
    const STRAIGHT: u64 = 470_832;
    const DIAGONAL: u64 = 665_857;
    let is_open = |x: i32, y: i32| rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&b'.');
    let steps = |&(x, y): &Cell| {
        let offsets = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        let possible =
            offsets.filter(move |&(dx, dy)| is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy));
        possible.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let octile = |&(x, y): &Cell| {
        let (across, down) = (u64::from(x.abs_diff(to.0)), u64::from(y.abs_diff(to.1)));
        across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
    };
    pathfinding::prelude::astar(&from, steps, octile, |&cell| cell == to)
        .map(|(path, cost)| (path, cost as f64 / STRAIGHT as f64))
}

/// Takes a map and two cells, and prints the route as JSON.
pub fn reference(arguments: &[String]) {
    let cell = |text: &str| text.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
    let (path, cost) = shortest(&read(Path::new(&arguments[0])), cell(&arguments[1]), cell(&arguments[2])).unwrap();
    println!("{}", json!({ "cost": cost, "path": path }));
}

/// `CITY_MAP` names a Moving AI map to use instead of the generated one.
pub fn compare() -> (Figures, Figures) {
    let map = std::env::var_os("CITY_MAP").map(PathBuf::from).unwrap_or_else(|| {
        let map = Path::new(env!("CARGO_TARGET_TMPDIR")).join("city.map");
        std::fs::write(
            &map,
            [b"type octile\nheight 1024\nwidth 1024\nmap\n".to_vec(), city(1024).join(&b'\n')].concat(),
        )
        .unwrap();
        map
    });
    let (rows, mut random) = (read(&map), Random(4));
    let mut cell = || (random.below(rows[0].len()) as i32, random.below(rows.len()) as i32);
    // Long: at least as long as the map is wide.
    let is_long = |&(from, to): &(Cell, Cell)| {
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1) > 900
            && shortest(&rows, from, to).is_some_and(|(_, cost)| cost >= rows.len() as f64)
    };
    let routes: Vec<(Cell, Cell)> = std::iter::repeat_with(|| (cell(), cell())).filter(is_long).take(ROUTES).collect();

    let run = |command: &mut Command| {
        let (time, output) = timed(|| command.output().unwrap());
        (time, serde_json::from_slice::<Value>(&output.stdout).unwrap()["cost"].as_f64().unwrap())
    };
    let times: Vec<_> = routes
        .into_iter()
        .map(|(from, to)| {
            let [from, to] = [from, to].map(|(x, y)| format!("{x},{y}"));
            let (ours, cost) = run(Command::new(GRIDLS).arg("solve").arg(&map).args([
                "--from",
                &from,
                "--to",
                &to,
                "--output-format",
                "json",
            ]));
            let (theirs, expected) =
                run(Command::new(std::env::current_exe().unwrap()).arg(REFERENCE_FLAG).arg(&map).args([&from, &to]));
            assert!((cost - expected).abs() < 1e-6, "from {from} to {to}: {cost}, not {expected}");
            (ours, theirs)
        })
        .collect();
    (Figures::times(ROUTES, |route| times[route].0), Figures::times(ROUTES, |route| times[route].1))
}
