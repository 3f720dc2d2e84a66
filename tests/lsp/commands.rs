use serde_json::{Value, json};

use crate::editor::{Editor, at, column, range};

const MAZE: &str = "_X_XX\n_X_XW\n___X_\nXX___\n___XX\n";

#[test]
fn every_edit_reaches_the_editor_as_one_change() {
    let edits = [
        ("clear", json!({}), "3 2\r\n___\r\n___"),
        ("addPlatform", json!({ "x": 1, "y": 0, "length": 2 }), "3 2\r\nP==\r\n=__"),
        ("addItem", json!({ "x": 2, "y": 1 }), "3 2\r\nP__\r\n=_P"),
        ("setRow", json!({ "y": 1, "value": "=" }), "3 2\r\nP__\r\n==="),
        ("set", json!({ "x": 0, "y": 0, "value": "=" }), "3 2\r\n=__\r\n=__"),
        ("fill", json!({ "x": 1, "y": 0, "width": 1, "height": 2, "value": "P" }), "3 2\r\nPP_\r\n=P_"),
        ("flood", json!({ "x": 1, "y": 0, "value": "=" }), "3 2\r\nP==\r\n==="),
        ("replace", json!({ "old": "=", "new": "P" }), "3 2\r\nP__\r\nP__"),
        ("border", json!({ "value": "=" }), "3 2\r\n===\r\n==="),
        ("insertRow", json!({ "y": 2 }), "3 3\r\nP__\r\n=__\r\n___"),
        ("deleteRow", json!({ "y": 1 }), "3 1\r\nP__"),
        ("insertColumn", json!({ "x": 0 }), "4 2\r\n_P__\r\n_=__"),
        ("deleteColumn", json!({ "x": 2 }), "2 2\r\nP_\r\n=_"),
        ("resize", json!({ "width": 1, "height": 3 }), "1 3\r\nP\r\n=\r\n_"),
        ("flipX", json!({}), "3 2\r\n__P\r\n__="),
        ("flipY", json!({}), "3 2\r\n=__\r\nP__"),
        ("rotate", json!({}), "2 3\r\n=P\r\n__\r\n__"),
        ("transpose", json!({}), "2 3\r\nP=\r\n__\r\n__"),
        ("convert", json!({ "spelling": "spaced" }), "3 2\r\nP _ _\r\n= _ _"),
    ];
    let mut editor = Editor::new();
    for (name, keys, expected) in edits {
        assert!(
            editor.capabilities["executeCommandProvider"]["commands"]
                .as_array()
                .unwrap()
                .contains(&json!(format!("gridls.{name}")))
        );
        editor.open("untitled:a.level", "\u{feff}3 2\r\nP__\r\n=__");
        let version = editor.version;
        assert_eq!(editor.command(name, keys), Ok(Value::Null), "{name}");
        assert_eq!((editor.text.strip_prefix('\u{feff}'), editor.version), (Some(expected), version + 1), "{name}");
    }
}

#[test]
fn refusals_and_wrong_keys_have_their_own_codes() {
    let mut editor = Editor::on("a.level", "___\n");
    let cases = [
        ("addPlatform", json!({ "x": 1, "y": 0, "length": 3 }), -32803, "This platform won't fit in the level!"),
        ("addItem", json!({ "x": -1, "y": 0 }), -32803, "This is not a valid location!"),
        ("getValue", json!({ "x": 3, "y": 0 }), -32803, "This is not a valid location!"),
        ("clear", json!({ "version": 0 }), -32803, "The file has changed"),
        ("clear", json!({ "board": 2 }), -32803, "There is no board 2"),
        ("clear", json!({ "uri": "untitled:other" }), -32803, "untitled:other is not open"),
        ("solve", json!({}), -32803, "movement"),
        ("addItem", json!({ "x": 1 }), -32602, "missing field `y`"),
        ("addItem", json!({ "x": "1", "y": 0 }), -32602, "'x' must be a whole number"),
        ("findValue", json!({ "value": 4 }), -32602, "'value' must be a string"),
        ("clear", json!(7), -32602, "one argument"),
        ("claer", json!({}), -32602, "Did you mean 'gridls.clear'?"),
    ];
    for (name, keys, code, message) in cases {
        let error = editor.command(name, keys).unwrap_err();
        assert!(error["code"] == code && error["message"].as_str().unwrap().contains(message), "{name}: {error}");
    }
    assert_eq!(editor.text, "___\n");
    editor.open("untitled:b.level", "P\n");
    assert_eq!(editor.command("clear", json!({})).unwrap_err()["code"], -32602);
}

#[test]
fn values_are_read_and_found() {
    let mut editor = Editor::on("test.txt", "2 2\n🌍 A\nA 2\n");
    assert_eq!(editor.command("getValue", json!({ "x": 0, "y": 0 })), Ok(json!({ "value": "🌍" })));
    assert_eq!(editor.notification("window/showMessage")["message"], "Value is: 🌍");
    let found = editor.command("findValue", json!({ "value": "A" })).unwrap();
    assert_eq!(
        found["cells"],
        json!([{ "x": 1, "y": 0, "range": range((1, 3), (1, 4)) }, { "x": 0, "y": 1, "range": range((2, 0), (2, 1)) }])
    );
    assert_eq!(editor.notification("window/showMessage")["message"], "A exists (2 cells): (1, 0) (0, 1)");
    let absent = editor.command("findValue", json!({ "value": "Z" })).unwrap();
    assert_eq!(absent, json!({ "exists": false, "count": 0, "cells": [], "message": "Z does not exist" }));
    assert_eq!(
        editor.command("copyAs", json!({ "language": "json" })).unwrap()["text"],
        "[\n    [\"🌍\", \"A\"],\n    [\"A\", \"2\"]\n]\n"
    );

    editor.open("untitled:test.txt", &format!("110 100\n{}", format!("{}\n", "A ".repeat(110)).repeat(100)));
    let found = editor.command("findValue", json!({ "value": "A" })).unwrap();
    assert_eq!((&found["count"], found["cells"].as_array().unwrap().len()), (&json!(11_000), 10_000));
}

#[test]
fn a_maze_is_played_and_solved() {
    let mut editor = Editor::on("a.maze", MAZE);
    let lost = editor.command("playback", json!({ "moves": "Up, sideways d r d" })).unwrap();
    assert_eq!(column(&lost["steps"], "/outcome"), ["out-of-bounds", "invalid", "moved", "lost"]);
    assert!(
        editor.notification("window/showMessage")["message"]
            .as_str()
            .unwrap()
            .starts_with("You hit a wall – Game Over!")
    );
    assert_eq!(editor.command("playback", json!({})).unwrap()["outcome"], "won");
    let solution = editor.command("solve", json!({})).unwrap();
    assert_eq!(
        (&solution["cost"], &solution["optimal"], &solution["path"][9]),
        (&json!(9), &json!(true), &json!({ "x": 4, "y": 1 }))
    );
    assert_eq!(editor.text, MAZE);
}

#[test]
fn a_command_acts_on_the_board_that_is_picked() {
    let mut editor = Editor::on("a.xsb", "; one\n#####\n#@$.#\n#####\n\n; two\n######\n#.$ @#\n######\nSolution\nlL\n");
    assert_eq!(editor.command("solve", json!({})).unwrap()["lurd"], "R");
    let playback = editor.command("playback", json!({ "position": at(7, 0) })).unwrap();
    assert_eq!((&playback["outcome"], &playback["steps"][1]["pushed"]), (&json!("won"), &json!({ "x": 1, "y": 1 })));
    editor.command("flipX", json!({ "board": 2 })).unwrap();
    assert!(editor.text.contains("#@$.#\n") && editor.text.contains("#@ $.#\n"));
}
