//! State that cannot change the answer must cost a search nothing, and a long game must not slow its keys.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::boards::Sample;
use crate::reference::DUNGEON;
use crate::server::Server;
use crate::{Figures, GRIDLS, Table, Target, timed};

/// 13×6, with 19 items. `r` is a key, and `R` its door, which leads to a closet.
const ITEMS: &str = "@.$.$.$.$.$.#\n.#.#.#.#.#.$#\n$.$.$r$.$.$R.\n.#.#.#.#.#.$#\n$.$.$.$.$..##\n.$..........>\n";

fn project(name: &str, board: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("gridls.toml"), format!("[format.game]\nfiles = ['*.txt']\n{DUNGEON}")).unwrap();
    std::fs::write(folder.join("board.txt"), board).unwrap();
    folder
}

/// `check` of two boards that can be won.
fn checking(boards: [String; 2], runs: usize) -> [Figures; 2] {
    let folders = [0, 1].map(|side| project(&format!("searching{side}"), &boards[side]));
    Figures::in_turns(runs, |side| {
        let (time, output) =
            timed(|| Command::new(GRIDLS).arg("check").arg(folders[side].join("board.txt")).output().unwrap());
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 winnable"), "{output:?}");
        time
    })
}

/// A path along a lane of ice, onto which the player can step anywhere.
fn slide(length: usize) -> String {
    format!("@{}\n{}>\n", ".".repeat(length), "~".repeat(length))
}

pub fn rows(table: &mut Table) {
    assert_eq!(ITEMS.matches('$').count(), 19);
    let without = |tiles: &[char]| ITEMS.replace(tiles, ".");
    for (name, board) in [("no door", without(&['R'])), ("a door to a closet", without(&[]))] {
        let [idle, plain] = checking([board, without(&['r', 'R'])], 50);
        table.row(
            &format!("`check` of 19 items and a key with {name}, against no key"),
            &idle,
            &plain,
            Target::AtMostTimes(2.0),
        );
    }
    let [long, short] = checking([slide(50_000), slide(5_000)], 9);
    table.row("Ten times the length of a slide", &long, &short, Target::AtMostTimes(14.0));

    let text = "@.......#\n.B.r.~~.R\n..x....#>\n".to_string();
    let sample =
        Sample { extension: "txt", text, place: (0, 0), sound: String::new(), broken: String::new(), code: "" };
    let folder = project("live", &sample.text);
    let mut servers = [1000, 1].map(|moves| {
        let mut server = Server::start(Command::new(GRIDLS).arg("lsp"));
        server.open_in(&folder, &sample, &[]);
        server.ask_privately("startGame", json!({}));
        (0..moves).for_each(|nth| _ = server.ask_privately("input", json!({ "input": (["Right", "Left"][nth % 2]) })));
        server
    });
    let [late, early] = Figures::in_turns(2000, |side| {
        let (time, answer) = servers[side].ask_privately("input", json!({ "input": "Right" }));
        assert_eq!(answer["step"]["outcome"], "moved");
        servers[side].ask_privately("undo", json!({}));
        time
    });
    // The two do the same work, so the margin is only for noise.
    table.row("A key in live play after 1,000 moves, against after one", &late, &early, Target::AtMostTimes(1.1));
}
