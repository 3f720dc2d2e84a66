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
    assert_eq!(column(&board["marks"], "/x"), [2]);
    assert_eq!(
        column(&internal(&mut editor, "reach", json!({}))["unreachable"], "/range"),
        [&range((0, 4), (0, 5)), &range((1, 4), (1, 5))]
    );
    let cells = json!([{ "x": 1, "y": 1 }, { "x": 1, "y": 0 }]);
    assert_eq!(
        internal(&mut editor, "ranges", json!({ "cells": [cells[0], { "x": 0, "y": -1 }] }))["ranges"],
        json!([range((1, 2), (1, 3)), null])
    );
    internal(&mut editor, "paint", json!({ "cells": cells, "value": "_" }));
    assert_eq!(editor.text, "O _ _\n_ _ W\n");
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
