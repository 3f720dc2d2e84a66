//! The private protocol.

use serde_json::{Value, json};

use crate::editor::{Editor, at, column, range};

fn plugin() -> Editor {
    Editor::with(json!({ "capabilities": {}, "initializationOptions": { "prompts": true } }))
}

fn internal(editor: &mut Editor, name: &str, mut params: Value) -> Value {
    params.as_object_mut().unwrap().entry("uri").or_insert(editor.uri.clone().into());
    editor.request(&format!("gridls/internal/{name}"), params).unwrap()
}

#[test]
fn a_plugin_gets_prompts_and_shows_results_itself() {
    let mut editor = plugin();
    editor.open("untitled:a.level", "____\n____\n");
    let prompt = editor.action(range((1, 1), (1, 3)), "Add platform…")["command"].take();
    assert_eq!(
        (&prompt["command"], &prompt["arguments"][0]["defaults"]),
        (&json!("gridls.prompt"), &json!({ "x": 1, "y": 1, "length": 2 }))
    );
    editor.command("findValue", json!({ "value": "_" })).unwrap();
    assert_eq!(column(&json!(editor.unread), "/method"), ["gridls/internal/format"]);
}

#[test]
fn formats_are_detected_chosen_and_switched_off() {
    let mut editor = plugin();
    let maze = json!({ "uri": "untitled:notes.txt", "text": "O_X\n__W\n" });
    assert_eq!(internal(&mut editor, "detect", maze.clone())["format"], "maze");
    let python = json!({ "uri": "untitled:m.py", "languageId": "python", "text": "m = [['O', 'X'],\n['_', 'W']]\n" });
    assert_eq!(internal(&mut editor, "detect", python)["format"], Value::Null);
    editor
        .notify("workspace/didChangeConfiguration", json!({ "settings": { "gridls": { "detectByContent": false } } }));
    assert_eq!(internal(&mut editor, "detect", maze)["format"], Value::Null);

    editor.open("untitled:notes.txt", "%%%%\n%P.%\n%%%%\n");
    assert!(internal(&mut editor, "formats", json!({}))["formats"].as_array().unwrap().contains(&json!("pacman")));
    internal(&mut editor, "treatAs", json!({ "format": "pacman" }));
    assert_eq!(editor.wait(|message| message["params"]["format"] == "pacman")["params"]["spaceIsTile"], true);
    assert_eq!(
        internal(&mut editor, "newLevel", json!({ "uri": "file:///c:/a.grid", "width": 2, "height": 1 }))["text"],
        "2 1\n_ _\n"
    );
}

#[test]
fn a_board_can_be_drawn_and_painted() {
    let mut editor = plugin();
    editor.open("untitled:a.maze", "O X _\n_ X W\n");
    assert_eq!(
        internal(&mut editor, "cell", json!({ "position": at(1, 4) }))["cell"],
        json!({ "x": 2, "y": 1, "value": "W", "tile": "goal" })
    );
    let board = internal(&mut editor, "board", json!({}));
    assert_eq!(
        (column(&board["palette"], "/role"), &board["rows"][1]),
        (vec![&json!("floor"), &json!("wall"), &json!("goal"), &json!("start")], &json!([0, 1, 1, 1, 2, 1]))
    );
    assert_eq!(column(&internal(&mut editor, "findings", json!({}))["marks"], "/x"), [2]);
    assert_eq!(
        column(&internal(&mut editor, "reach", json!({}))["unreachable"], "/range"),
        [&range((0, 4), (0, 5)), &range((1, 4), (1, 5))]
    );
    let cells = json!([{ "x": 1, "y": 1 }, { "x": 1, "y": 0 }]);
    assert_eq!(
        internal(&mut editor, "ranges", json!({ "cells": [cells[0], { "x": 0, "y": -1 }] }))["ranges"],
        json!([range((1, 2), (1, 3)), null])
    );
    let stroke = json!({ "command": "gridls.stroke", "tool": "line", "points": cells, "value": "_" });
    assert_eq!(internal(&mut editor, "trace", stroke.clone())["cells"], cells);
    internal(&mut editor, "edit", stroke);
    assert_eq!(editor.text, "O _ _\n_ _ W\n");
}

#[test]
fn moved_cells_float_until_they_are_dropped() {
    let mut editor = plugin();
    editor.open("untitled:a.maze", "OX_XW\n");
    let mut nudge = |x: i64, is_floating: bool| {
        let keys = json!({ "command": "gridls.move", "x": x, "y": 0, "width": 1, "height": 1, "toX": x + 1, "toY": 0, "isFloating": is_floating });
        assert_eq!(internal(&mut editor, "edit", keys)["region"]["x"], x + 1);
        editor.text.clone()
    };
    assert_eq!([nudge(0, false), nudge(1, true), nudge(2, true)], ["_O_XW\n", "_XOXW\n", "_X_OW\n"]);
    assert_eq!(nudge(3, false), "_X__O\n");
}

#[test]
fn an_edit_says_which_board_to_show() {
    let mut editor = plugin();
    editor.open("untitled:a.xsb", "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n");
    let edits = [
        json!({ "command": "gridls.addBoard", "board": 2, "width": 4, "height": 3 }),
        json!({ "command": "gridls.moveBoard", "board": 3, "to": 1 }),
        json!({ "command": "gridls.deleteBoard", "board": 3 }),
    ];
    assert_eq!(edits.map(|edit| internal(&mut editor, "edit", edit)["board"].take()), [3, 1, 2]);
    let new = internal(&mut editor, "findings", json!({ "board": 1 }));
    assert_eq!((&new["verdict"]["outcome"], &new["marks"]), (&json!("unfinished"), &json!([])));
    assert_eq!(internal(&mut editor, "reach", json!({ "board": 1 }))["unreachable"], json!([]));
}

#[test]
fn a_selection_is_the_cells_that_it_holds() {
    let mut editor = plugin();
    editor.open("untitled:a.level", "4 3\n____\n____\n____\n");
    let mut selected =
        |from, to| internal(&mut editor, "cell", json!({ "position": from, "end": to }))["selection"].take();
    assert_eq!(selected(at(2, 1), at(2, 2)), json!({ "x": 1, "y": 1, "width": 1, "height": 1 }));
    assert_eq!(selected(at(0, 1), at(2, 2)), json!({ "x": 0, "y": 0, "width": 2, "height": 2 }));
    assert_eq!(selected(at(0, 0), at(0, 2)), json!(null));
}

#[test]
fn a_new_level_has_the_format_and_the_next_name_of_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let config = "[format.cave]\nextends = 'maze'\nfiles = ['game.py', 'maps/*.txt']\n";
    std::fs::write(folder.path().join("gridls.toml"), config).unwrap();
    let root = tower_lsp::lsp_types::Url::from_directory_path(folder.path()).unwrap().to_string();
    let mut editor = plugin();
    editor.open(&format!("{root}maps/cave09.txt"), "O_X\n__W\n");
    for (near, name, width) in [("", "maps/level1.txt", 20), ("maps/cave09.txt", "maps/cave10.txt", 3)] {
        let new = editor.request("gridls/internal/newLevel", json!({ "near": format!("{root}{near}") })).unwrap();
        assert_eq!(
            [&new["uri"], &new["format"], &new["width"]],
            [&json!(root.clone() + name), &json!("cave"), &json!(width)]
        );
    }
}

#[test]
fn a_host_keeps_to_its_boards() {
    let mut editor = Editor::with(json!({ "capabilities": {}, "initializationOptions": { "prompts": true } }));
    let format = |editor: &mut Editor| editor.notification("gridls/internal/format");
    editor.open_as("untitled:a.py", "python", "import os\nm = ['####', '#..#', '#.#', '####']\n");
    assert_eq!((format(&mut editor)["format"].take(), editor.hover(1, 7)), (json!(null), String::new()));

    assert_eq!(editor.command("getValue", json!({ "uri": "untitled:a.py", "x": 1, "y": 1 })).unwrap()["value"], ".");
    assert_eq!(
        format(&mut editor),
        json!({ "uri": "untitled:a.py", "format": "plain", "spaceIsTile": false, "host": true, "guessed": true })
    );
    assert_eq!(editor.diagnostics()[0]["range"], crate::editor::range((1, 22), (1, 25)));
    assert!(
        editor.hover(1, 15).starts_with("(1, 1)") && editor.hover(1, 0).is_empty() && editor.hover(0, 3).is_empty()
    );
    assert_eq!(editor.actions(crate::editor::range((0, 3), (0, 3))), json!([]));
    for method in ["formatting", "prepareRename", "rename", "semanticTokens/full", "completion"] {
        let params = json!({ "position": crate::editor::at(1, 15), "newName": "x", "options": { "tabSize": 4, "insertSpaces": true } });
        assert_eq!(editor.ask(method, params), json!(null), "{method}");
    }
}
