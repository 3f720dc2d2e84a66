use serde_json::{Value, json};

use crate::editor::{Editor, column, range, winding_maze};

fn cursor(line: usize, character: usize) -> Value {
    range((line, character), (line, character))
}

#[test]
fn the_four_edits_are_built_from_the_cursor_or_selection() {
    let mut editor = Editor::on("a.level", "\u{feff}_ _ _ _\r\n_ _ _ _\r\n");
    editor.pick(range((0, 2), (0, 6)), "Add platform");
    editor.pick(cursor(1, 6), "Add item");
    assert_eq!(editor.text, "\u{feff}_ = = _\r\n_ _ _ P\r\n");
    editor.pick(cursor(0, 3), "Set row");
    assert_eq!(editor.text, "\u{feff}= = = =\r\n_ _ _ P\r\n");
    editor.pick(cursor(2, 0), "Clear level");
    assert_eq!(editor.text, "\u{feff}_ _ _ _\r\n_ _ _ _\r\n");

    editor.open("untitled:a.grid", "3 1\n🌍 🌍 x\n");
    editor.pick(cursor(1, 6), "Set row");
    assert_eq!(editor.text, "3 1\nx x x\n");
}

#[test]
fn only_what_applies_is_offered() {
    let mut editor = Editor::on("a.maze", "O__\n_X_\n__W\n");
    let expected = [
        "Add platform at (1, 1), length 1",
        "Set row 1 to 'X'",
        "Flood this area with '_'",
        "Insert row above",
        "Insert column to the left",
        "Delete row 1",
        "Delete column 1",
        "Clear level",
        "Find 'X'",
        "Play solution",
    ];
    assert_eq!(column(&editor.actions(cursor(1, 1)), "/title"), expected);
    editor.pick(cursor(1, 1), "Find");
    assert_eq!(editor.notification("window/showMessage")["message"], "X exists (1 cell): (1, 1)");
    editor.pick(cursor(1, 1), "Play solution");
    assert!(editor.notification("window/showMessage")["message"].as_str().unwrap().starts_with("You win!"));
    editor.pick(cursor(0, 0), "Flip left");
    editor.pick(range((1, 0), (2, 2)), "Fill 2×2 with 'X'");
    assert_eq!(editor.text, "__O\nXX_\nXX_\n");
}

#[test]
fn quick_fixes_name_their_diagnostic_and_know_the_latest_typing() {
    let mut editor =
        Editor::with(json!({ "capabilities": { "workspace": { "workspaceEdit": { "documentChanges": true } } } }));
    editor.open("untitled:a.level", "______\n____==\n______\n");
    editor.change(cursor(1, 1), "P");
    let fix = editor.actions(cursor(1, 2))[0].take();
    assert_eq!(
        (&fix["kind"], &fix["isPreferred"], &fix["diagnostics"][0]["code"]),
        (&json!("quickfix"), &json!(true), &json!("platform-out-of-bounds"))
    );
    assert_eq!(fix["edit"]["documentChanges"][0]["textDocument"]["version"], editor.version);
    editor.apply(&fix["edit"]);
    assert_eq!((editor.text.clone(), editor.diagnostics()), ("______\n_P__==\n______\n".into(), json!([])));
}

#[test]
fn fix_all_applies_only_the_safe_fixes() {
    let mut editor = Editor::on("a.level", "Title\n____\n_p\n____\n__===\n");
    let actions = editor.ask(
        "codeAction",
        json!({ "range": cursor(0, 0), "context": { "diagnostics": [], "only": ["source.fixAll"] } }),
    );
    assert_eq!(column(&actions, "/kind"), ["source.fixAll.gridls"]);
    editor.apply(&actions[0]["edit"]);
    assert_eq!(editor.text, "Title\n____\n_P__\n____\n__===\n");
}

#[test]
fn a_large_edit_is_worked_out_only_when_picked() {
    let resolving = json!({ "textDocument": { "codeAction": { "resolveSupport": { "properties": ["edit"] } } } });
    for capabilities in [resolving, json!({})] {
        let mut editor = Editor::with(json!({ "capabilities": capabilities }));
        editor.open("untitled:a.maze", &winding_maze(601));
        let outdated = editor.action(cursor(2, 2), "Clear level");
        assert_eq!(outdated["edit"], Value::Null);
        editor.change(range((1, 600), (1, 601)), "X");
        assert_eq!(editor.request("codeAction/resolve", outdated).unwrap_err()["code"], -32803);
        let goal = editor.diagnostics()[0]["range"].take();
        editor.pick(goal, "Open the fewest walls");
        assert_eq!(editor.diagnostics(), json!([]));
        editor.pick(cursor(2, 2), "Clear level");
        assert_eq!(editor.text, format!("{}\n", "_".repeat(601)).repeat(601));
    }
}
