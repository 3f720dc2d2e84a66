//! Replies follow what each editor has declared, and how it counts lines.

use serde_json::{Value, json};

use crate::editor::{Editor, at, column, range};

#[test]
fn a_client_gets_only_the_shapes_that_it_declared() {
    let mut editor =
        Editor::with(json!({ "capabilities": { "textDocument": {}, "workspace": { "applyEdit": true } } }));
    assert_eq!(
        (&editor.capabilities["renameProvider"], &editor.capabilities["codeActionProvider"]),
        (&json!(true), &json!(true))
    );
    editor.open("untitled:a.level", "_P_\n");
    assert_eq!(editor.ask("documentSymbol", json!({}))[0]["location"]["uri"], "untitled:a.level");
    assert_eq!(editor.ask("completion", json!({ "position": at(0, 0) }))[0]["kind"], 12);
    let clear = editor.action(range((0, 0), (0, 0)), "Clear level");
    editor.request("workspace/executeCommand", clear).unwrap();
    assert_eq!(editor.text, "___\n");
}

#[test]
fn a_refusal_is_shown_to_a_client_without_a_plugin() {
    let mut editor = Editor::with(json!({ "capabilities": { "workspace": { "applyEdit": false } } }));
    editor.open("untitled:a.level", "_P_\n");
    let refusal = editor.command("clear", json!({})).unwrap_err();
    assert_eq!(refusal["message"], "This editor takes no edits from commands. Use a code action instead.");
    assert_eq!(editor.notification("window/showMessage")["message"], refusal["message"]);
}

#[test]
fn neovim_counts_lines_by_line_feeds() {
    let mut editor = Editor::with(json!({ "capabilities": {}, "clientInfo": { "name": "Neovim" } }));
    editor.open("untitled:a.level", "___\r___\n___\n");
    let edit = &editor.action(range((1, 2), (1, 2)), "Add item at (2, 2)")["edit"]["changes"]["untitled:a.level"];
    assert_eq!(edit[0]["range"], range((1, 2), (1, 3)));
    editor.open("untitled:b.level", "___\r___\r");
    let refusal = editor.command("addItem", json!({ "uri": "untitled:b.level", "x": 0, "y": 1 })).unwrap_err();
    assert!(refusal["message"].as_str().unwrap().contains("carriage returns"));
}

#[test]
fn gridls_toml_is_checked_with_no_level_open_and_under_any_spelling() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("a+b")).unwrap();
    let text = "[format.mine]\nfiles = ['mpas/*.txt']\n";
    std::fs::write(folder.path().join("a+b/gridls.toml"), text).unwrap();
    let root = tower_lsp::lsp_types::Url::from_directory_path(folder.path()).unwrap();
    let mut editor = Editor::with(json!({ "capabilities": {}, "workspaceFolders": [{ "uri": root, "name": "" }] }));
    let mut published = || -> Value { editor.notification("textDocument/publishDiagnostics") };
    assert_eq!(column(&published()["diagnostics"], "/message"), ["The glob 'mpas/*.txt' of 'mine' matches no file."]);
    assert_eq!(column(&editor.open(&format!("{root}a%2Bb/gridls.toml"), text), "/severity"), [2]);
    let cleared = editor.notification("textDocument/publishDiagnostics");
    assert_eq!((&cleared["uri"], &cleared["diagnostics"]), (&json!(format!("{root}a+b/gridls.toml")), &json!([])));
}

#[test]
fn enum_values_from_a_later_protocol_are_ignored() {
    let text_document = json!({
        "hover": { "contentFormat": ["asciidoc", "plaintext"] },
        "completion": { "completionItem": { "documentationFormat": ["html"], "tagSupport": { "valueSet": [99] } } },
        "signatureHelp": { "signatureInformation": { "documentationFormat": ["html"] } },
        "foldingRange": { "foldingRangeKind": { "valueSet": ["chapter"] } },
        "rename": { "prepareSupport": true, "prepareSupportDefaultBehavior": 99 },
    });
    let edits = json!({ "documentChanges": true, "resourceOperations": ["copy"], "failureHandling": "retry" });
    let mut editor = Editor::with(json!({
        "trace": "compact",
        "capabilities": {
            "general": { "positionEncodings": ["utf-7", "utf-8"] },
            "textDocument": text_document,
            "workspace": { "workspaceEdit": edits },
        },
    }));
    assert_eq!(editor.capabilities["positionEncoding"], "utf-8");
    assert_eq!(editor.capabilities["renameProvider"]["prepareProvider"], true);
    editor.open("untitled:a.level", "_P_\n");
    assert_eq!(editor.ask("hover", json!({ "position": at(0, 1) }))["contents"]["kind"], "plaintext");

    let tiles = editor.ask("completion", json!({ "position": at(0, 0), "context": { "triggerKind": 999 } }));
    assert_eq!(tiles, editor.ask("completion", json!({ "position": at(0, 0) })));
    let place = range((0, 0), (0, 0));
    let foreign = json!({ "range": place, "message": "", "severity": 999, "tags": [999] });
    let context = json!({ "diagnostics": [foreign], "triggerKind": 999, "only": ["refactor", "later.kind"] });
    assert_eq!(editor.ask("codeAction", json!({ "range": place, "context": context })), editor.actions(place));
}
