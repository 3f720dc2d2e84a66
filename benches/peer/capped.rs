//! Awkward inputs under a 512 MiB cap. Each must get its answer or a clear refusal, and soon.

use std::path::Path;
use std::process::Command;

use crate::boards::{Random, Sample};
use crate::server::Server;
use crate::{Figures, GRIDLS, Table, Target, timed};

const JUMPING: &str = "[format.level]\nmovement = 'jump'\n";

fn capped(folder: &Path, line: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-c", &format!("ulimit -v 524288; exec $0 {line}"), GRIDLS]).current_dir(folder);
    command
}

fn room(side: usize, wall: &str, first: &str, floor: &str) -> String {
    let (edge, row) = (wall.repeat(side), format!("{wall}{}{wall}\n", floor.repeat(side - 2)));
    let first = format!("{wall}{first}{}{wall}\n", floor.repeat(side - 2 - first.len()));
    format!("{edge}\n{first}{}{edge}\n", row.repeat(side - 3))
}

/// A 30×20 level with ledges, and items on them.
fn ledges(items: usize) -> String {
    let (mut rows, mut random) = (vec![vec![b'_'; 30]; 20], Random(4));
    for nth in 0..40 {
        let (x, y) = (random.below(28), 2 + nth % 6 * 3);
        rows[y][x..x + 2].fill(b'=');
        if nth < items {
            rows[y - 1][x] = b'P';
        }
    }
    String::from_utf8(rows.join(&b'\n')).unwrap()
}

pub fn rows(table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("gridls.toml", JUMPING);
    let distinct = || {
        (0..4_000_000)
            .map(|value| format!("{value}{}", if value % 2000 == 1999 { '\n' } else { ' ' }))
            .collect::<String>()
    };
    type Case<'a> = (&'a str, &'a dyn Fn() -> String, &'a str, &'a str, f64);
    let cases: [Case; 9] = [
        ("`flood` on 3500²", &|| room(3500, "X", "OW", "_"), "edit a.maze flood 5 5 X", "", 3000.0),
        ("5000² of dots", &|| room(5000, "%", "P", "."), "check a.lay", "no problems", 3000.0),
        ("5000² of goals", &|| room(5000, "X", "O", "W"), "check a.maze", "no problems", 3000.0),
        ("66 million blank lines", &|| "\n".repeat(66_000_000), "check a.maze", "too-large", 1000.0),
        ("10 million one-cell rows", &|| "_\n".repeat(10_000_000), "check a.maze", "too-large", 1000.0),
        ("2000² different values", &|| format!("2000 2000\n{}", distinct()), "check a.grid", "too-large", 3000.0),
        ("A 2000² Sokoban room", &|| room(2000, "#", "@$.", " "), "check a.xsb", "no problems", 1000.0),
        (
            "20,000 stored solutions of a 500² room",
            &|| room(500, "#", "@$.", " ") + &"Solution\nR\n".repeat(20_000),
            "check a.xsb",
            "no problems",
            1000.0,
        ),
        ("A 30×20 jump level with 16 items", &|| ledges(16), "solve a.level", "Solved", 3000.0),
    ];
    for (work, text, line, answer, limit) in cases {
        let text = text();
        let times = Figures::times(3, |_| {
            write(line.split(' ').nth(1).unwrap(), &text);
            let (time, output) = timed(|| capped(folder.path(), line).output().unwrap());
            assert!(
                matches!(output.status.code(), Some(0 | 1)) && String::from_utf8_lossy(&output.stdout).contains(answer),
                "{work}: {output:?}"
            );
            time
        });
        table.row(
            &format!("{work}, under the cap"),
            &times,
            &Figures::new(vec![limit], "ms"),
            Target::AtMostTimes(1.0),
        );
    }

    let out_of_reach = format!("{}{}\n{}", "P_".repeat(12), "_".repeat(6), format!("{}\n", "_".repeat(30)).repeat(19));
    let lists = [
        ("`1 25000000 / _`", "1 25000000\n_\n", vec!["size-mismatch"]),
        ("12 items out of a jumper's reach", &out_of_reach, vec!["unreachable-item"; 12]),
    ];
    for (work, text, codes) in lists {
        let sample = Sample {
            extension: "level",
            text: text.into(),
            place: (0, 0),
            sound: String::new(),
            broken: String::new(),
            code: "",
        };
        let times = Figures::times(5, |_| {
            let mut server = Server::start(&mut capped(folder.path(), "lsp"));
            server.open_in(folder.path(), &sample, &codes);
            server.code_actions_to(&sample, (0, 30))
        });
        table.row(
            &format!("Code actions on {work}, under the cap"),
            &times,
            &Figures::new(vec![250.0], "ms"),
            Target::AtMostTimes(1.0),
        );
    }
}
