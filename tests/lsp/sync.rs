use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::editor::{Editor, at, column, range, winding_maze};

#[test]
fn diagnostics_follow_each_version_and_are_cleared_on_close() {
    let mut editor = Editor::new();
    assert_eq!(editor.capabilities["textDocumentSync"]["change"], 2);
    let found = editor.open("untitled:a.level", "\u{feff}4 2\r\n____\r\n__===\r\n");
    assert_eq!(column(&found, "/code"), ["platform-out-of-bounds"]);
    assert_eq!(found[0]["range"], range((2, 2), (2, 5)));
    editor.change(range((0, 1), (0, 2)), "x");
    assert_eq!(editor.diagnostics()[0]["code"], "stray-text");
    editor.change(range((0, 1), (0, 4)), "4x2");
    let found = editor.diagnostics();
    assert_eq!((&found[0]["code"], &found[0]["range"]), (&json!("malformed-size"), &range((0, 1), (0, 4))));

    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri } }));
    assert_eq!(
        editor.notification("textDocument/publishDiagnostics"),
        json!({ "uri": "untitled:a.level", "diagnostics": [] })
    );
}

#[test]
fn positions_are_utf16_unless_the_client_offers_utf8() {
    for (offered, chosen, start) in [(json!(["utf-16"]), "utf-16", 3), (json!(["utf-16", "utf-8"]), "utf-8", 5)] {
        let mut editor = Editor::with(json!({ "capabilities": { "general": { "positionEncodings": offered } } }));
        assert_eq!(editor.capabilities["positionEncoding"], chosen);
        assert_eq!(editor.open("untitled:a.level", "🌍_p\n___\n")[1]["range"], range((0, start), (0, start + 1)));
        assert!(editor.hover(0, start).starts_with("(2, 0)"));
    }
}

#[test]
fn past_200_diagnostics_one_says_how_many_more() {
    let found = Editor::new().open("untitled:a.level", &"_#_\n".repeat(260));
    assert_eq!(found.as_array().unwrap().len(), 201);
    assert_eq!(found[200]["message"], "…and 60 more. Only the first 200 problems are shown.");
}

#[test]
fn other_files_are_left_alone_until_they_become_levels() {
    let mut editor = Editor::new();
    assert_eq!(editor.open("untitled:test.txt", "Dear all,\nthe build is green again.\n"), json!([]));
    assert_eq!(editor.open_as("untitled:a.lay", "gridls", "<?xml version=\"1.0\"?>\n<layout/>\n"), json!([]));
    assert_eq!(editor.open("untitled:app.js.map", "{\"version\":3,\"mappings\":\"AAAA\"}"), json!([]));
    assert_eq!(editor.open("untitled:people.csv", "name,age\nAda,36,x\n"), json!([]));
    assert_eq!(column(&editor.open_as("untitled:Untitled-1", "gridls", "abc\nab\nabc\n"), "/code"), ["ragged-row"]);

    assert_eq!(editor.open("untitled:dir/TEST.TXT", ""), json!([]));
    editor.change(range((0, 0), (0, 0)), "2 2\nA B\n");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["size-mismatch"]);
    editor.change(range((0, 0), (9, 0)), "");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["empty-grid"], "an open level keeps its format");
}

#[test]
fn a_change_without_a_range_replaces_the_text() {
    let mut editor = Editor::on("a.level", "___\r\n_=_\r\n");
    editor.version += 1;
    editor.notify("textDocument/didChange", json!({ "textDocument": { "uri": editor.uri, "version": editor.version }, "contentChanges": [{ "text": "___\r_é_\r\n" }] }));
    assert_eq!(editor.diagnostics()[0]["range"], range((1, 1), (1, 2)));
}

#[test]
fn a_diagnostic_that_still_holds_never_blinks() {
    let mut editor = Editor::on("a.maze", &winding_maze(301));
    editor.change(range((1, 300), (1, 301)), "X");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unreachable-goal"]);
    for x in 0..20 {
        editor.change(range((100, x), (100, x + 1)), "X");
    }
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unreachable-goal"]);
    assert!(editor.unread.iter().all(|message| message["params"]["diagnostics"][0]["code"] == "unreachable-goal"));
}

#[test]
fn any_changes_give_the_text_and_diagnostics_of_a_fresh_open() {
    let files = [
        ("a.level", "\u{feff}4 3\r\n_P__\r\n_==_\r\n🌍___\r\n"),
        ("a.maze", "O_X\r__X\nX_W"),
        ("a.grid", "2 2\n🌍 é\r\nC D\n"),
        ("a.xsb", "; 1\n#####\n#@$.#\n#####\n"),
    ];
    let texts = ["", "", "\n", "\r", "\r\n", "🌍", "_", "X", "==", " ", "3", "#\n#", "W\r\n__"];
    let change = (0..6usize, 0..7usize, 0..2usize, 0..4usize, prop::sample::select(texts.to_vec()));
    let batches = prop::collection::vec(prop::collection::vec(change, 1..3), 1..8);
    let editor = std::cell::RefCell::new(Editor::new());
    let config = Config { cases: 150, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&(prop::sample::select(files.to_vec()), batches), |((name, text), batches)| {
        let mut editor = editor.borrow_mut();
        let seen = |editor: &mut Editor, diagnostics: Value| {
            let board = editor.request("gridls/internal/board", json!({ "uri": editor.uri })).unwrap();
            let end = editor.ask("documentSymbol", json!({}));
            let hovers: Vec<String> = (0..5).map(|line| editor.hover(line, 1)).collect();
            (diagnostics, board["rows"].as_array().map(Vec::len), end, hovers)
        };
        // Opened first with a text that claims its format, which an open document then keeps.
        let uri = format!("untitled:{name}");
        editor.request("gridls/internal/treatAs", json!({ "uri": uri, "format": name[2..].replace("xsb", "sokoban") })).unwrap();
        editor.open(&uri, text);
        for batch in batches {
            let to_change = |(line, character, lines, length, text): (usize, usize, usize, usize, &str)| {
                json!({ "range": { "start": at(line, character), "end": at(line + lines, if lines == 0 { character + length } else { length }) }, "text": text })
            };
            editor.change_all(batch.into_iter().map(to_change).collect());
        }
        let (diagnostics, text) = (editor.diagnostics(), editor.text.clone());
        let changed = seen(&mut editor, diagnostics);
        prop_assert_eq!(&editor.request("gridls/internal/text", json!({ "uri": uri })).unwrap()["text"], &text);
        let diagnostics = editor.open(&uri, &text);
        prop_assert_eq!(changed, seen(&mut editor, diagnostics));
        editor.unread.clear();
        Ok(())
    });
    result.unwrap();
}
