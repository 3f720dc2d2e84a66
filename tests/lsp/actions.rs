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
        "Set row 1 to 'X'",
        "Clear level",
        "Find 'X'",
        "Play solution",
        "Flood this area with '_'",
        "Insert row above",
        "Delete row 1",
        "Insert column to the left",
    ];
    assert_eq!(column(&editor.actions(cursor(1, 1)), "/title"), expected);
    editor.pick(cursor(1, 1), "Find");
    assert_eq!(editor.notification("window/showMessage")["message"], "X exists (1 cell): (1, 1)");
    editor.pick(cursor(1, 1), "Play solution");
    assert!(editor.notification("window/showMessage")["message"].as_str().unwrap().starts_with("You win!"));
    editor.pick(range((0, 0), (2, 3)), "Flip left");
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

fn resolving_editor() -> Editor {
    Editor::with(
        json!({ "capabilities": { "textDocument": { "codeAction": { "resolveSupport": { "properties": ["edit"] } } } } }),
    )
}

/// Small boards, boards large enough for their actions to be deferred, and a long collection, each with seeded slips.
#[test]
fn every_offered_action_resolves() {
    let tiled = |row: &str, last: &str| format!("{}{}\n", format!("{}\n", row.repeat(35)).repeat(130), last.repeat(35));
    let files = [
        ("a.maze", "O_X\n_X_ // wall\n__W\n".to_string()),
        ("a.maze", winding_maze(135)),
        ("a.level", format!("140 131\n{}", tiled("__P_", "===="))),
        ("a.grid", format!("140 131\n{}", tiled("A B C D ", "E F G H "))),
        ("a.ber", format!("{0}1PCE{1}1\n{0}", format!("{}\n", "1".repeat(140)).repeat(65), "0".repeat(135))),
        ("a.lay", tiled("% . ", "%%P%")),
        ("a.xsb", "#####\n#@$.#\n#####\n\n".repeat(1000)),
        ("a.level", "1 25000000\n_\n".into()),
    ];
    let mut seed = 2026_usize;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % limit
    };
    let (mut editor, mut deferred) = (resolving_editor(), 0);
    for (name, text) in files {
        editor.open(&format!("untitled:{name}"), &text);
        let lines: Vec<&str> = text.lines().collect();
        for round in 0..6 {
            let line = if round == 0 { 0 } else { below(lines.len()) };
            let column = if round == 0 { 0 } else { below(lines[line].len() + 1) };
            editor.change(range((line, column), (line, column + round.min(1))), ["", "", "==", "p", "", "_"][round]);
            editor.diagnostics();
            for action in editor
                .actions(cursor(line, column))
                .as_array()
                .unwrap()
                .iter()
                .filter(|action| action["data"].is_object())
            {
                let resolved = editor.request("codeAction/resolve", action.clone());
                assert!(
                    resolved.as_ref().is_ok_and(|action| action["edit"].is_object()),
                    "{name}: {action}: {resolved:?}"
                );
                deferred += 1;
            }
        }
    }
    assert!(deferred > 100, "only {deferred} actions were deferred");
}

#[test]
fn a_deferred_fix_stays_itself_when_the_rules_change() {
    let folder = tempfile::tempdir().unwrap();
    let config = |severity| {
        std::fs::write(
            folder.path().join("gridls.toml"),
            format!("[format.level]\nrules = {{ tile-case = '{severity}' }}"),
        )
    };
    let row = format!("{}\n", "_".repeat(140));
    config("off").unwrap();
    let mut editor = resolving_editor();
    let uri = tower_lsp::lsp_types::Url::from_file_path(folder.path().join("a.level")).unwrap();
    editor.open(uri.as_str(), &format!("p{}___\n{}", &row[1..], row.repeat(130)));
    let pad = editor.action(cursor(1, 0), "Pad the row");
    assert_eq!(pad["edit"], Value::Null);
    config("warning").unwrap();
    assert_eq!(column(&editor.diagnostics(), "/code"), ["tile-case", "ragged-row"]);
    let edit = editor.request("codeAction/resolve", pad).unwrap()["edit"].take();
    editor.apply(&edit);
    assert_eq!(editor.text, format!("p{}{}", &row[1..], row.repeat(131)));
}

#[test]
fn a_fix_that_drops_a_tile_is_not_preferred() {
    let mut editor = Editor::on("a.maze", "O__\n___XW\n___\n");
    let actions = editor.actions(cursor(1, 4));
    assert_eq!(column(&actions, "/title")[..2], ["Trim the row to 3", "Widen the board to 5×3"]);
    assert_eq!(column(&actions, "/isPreferred")[..2], [false, true]);
}
