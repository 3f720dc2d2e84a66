//! An edit lands only on the text that it was made for. These editors check no versions themselves.

use serde_json::{Value, json};

use crate::editor::{Editor, at, range};

const EASY: &str = "######\n#@$ .#\n######\n";

/// Too many boxes in the open to prove the fewest moves for.
fn endless() -> String {
    let rows = ["#  $ $ $ $ $ $ $ $ #\n", "#                  #\n"].concat().repeat(4);
    let (wall, targets) = ("#".repeat(20), "# ................ #\n".repeat(2));
    format!("{wall}\n#@                 #\n{rows}{targets}{wall}\n")
}

fn sent_edit(editor: &mut Editor) -> Value {
    editor.wait(|message| message["method"] == "workspace/applyEdit")
}

fn say_applied(editor: &mut Editor, sent: &Value) {
    editor.send(json!({ "id": sent["id"], "result": { "applied": true } }));
}

#[track_caller]
fn assert_refused(reply: Result<Value, Value>, words: &str) {
    let error = reply.unwrap_err();
    assert!(error["code"] == -32803 && error["message"].as_str().unwrap().contains(words), "{error}");
}

#[test]
fn a_solution_is_not_stored_in_a_text_that_changed_during_the_search() {
    let mut editor = Editor::on("a.xsb", &endless());
    let id = editor.start_command("storeSolution", json!({}));
    editor.change(range((0, 0), (0, 0)), "; A title\n\n");
    assert_refused(editor.reply(id), "The file has changed");
    assert_eq!(editor.text, format!("; A title\n\n{}", endless()));
}

#[test]
fn a_double_click_stores_once() {
    let mut editor = Editor::on("a.xsb", EASY);
    editor.applies_edits = false;
    let clicks = [(); 2].map(|()| editor.start_command("storeSolution", json!({})));
    let sent = sent_edit(&mut editor);
    let mut refusal =
        editor.wait(|message| clicks.iter().any(|&id| message["id"] == id) && message["method"].is_null());
    assert_refused(Err(refusal["error"].take()), "Another edit");
    editor.apply(&sent["params"]["edit"]);
    say_applied(&mut editor, &sent);
    assert_eq!(editor.reply(if refusal["id"] == clicks[0] { clicks[1] } else { clicks[0] }), Ok(Value::Null));

    editor.applies_edits = true;
    editor.command("storeSolution", json!({})).unwrap();
    assert_eq!(editor.text, format!("{EASY}\nSolution\nRR\n"));
}

#[test]
fn while_an_edit_is_on_its_way_no_other_is_made_for_that_text() {
    let mut editor = Editor::with(json!({ "capabilities": { "textDocument": {} } }));
    editor.open("untitled:a.level", "_P_\n");
    let action = editor.action(range((0, 0), (0, 0)), "Clear level");
    editor.applies_edits = false;
    editor.start_command("insertRow", json!({ "y": 0 }));
    sent_edit(&mut editor);

    let document = json!({ "uri": editor.uri });
    let requests = [
        ("workspace/executeCommand", json!({ "command": "gridls.clear", "arguments": [] })),
        ("workspace/executeCommand", action.clone()),
        ("codeAction/resolve", json!({ "title": "Clear level", "data": action["arguments"][0] })),
        ("textDocument/rename", json!({ "textDocument": document, "position": at(0, 1), "newName": "=" })),
        ("gridls/internal/edit", json!({ "command": "gridls.set", "x": 0, "y": 0, "value": "=" })),
    ];
    for (method, params) in requests {
        assert_refused(editor.request(method, params), "Another edit");
    }
    assert_eq!(editor.actions(range((0, 0), (0, 0))), json!([]));
}

#[test]
fn an_edit_waits_for_the_answer_to_the_one_before() {
    let mut editor = Editor::on("a.level", "_P_\n");
    editor.applies_edits = false;
    editor.start_command("insertRow", json!({ "y": 0 }));
    let sent = sent_edit(&mut editor);
    editor.change(range((0, 0), (0, 1)), "=");
    let second = editor.start_command("clear", json!({}));
    editor.apply(&sent["params"]["edit"]);
    say_applied(&mut editor, &sent);
    assert_refused(editor.reply(second), "The file has changed");
}

#[test]
fn an_editor_may_answer_before_it_sends_the_change() {
    let mut editor = Editor::on("a.level", "_P_\n");
    editor.applies_edits = false;
    let first = editor.start_command("insertRow", json!({ "y": 0 }));
    let sent = sent_edit(&mut editor);
    say_applied(&mut editor, &sent);
    editor.reply(first).unwrap();
    let second = editor.start_command("clear", json!({}));
    editor.apply(&sent["params"]["edit"]);
    assert_refused(editor.reply(second), "The file has changed");
}

#[test]
fn an_action_is_not_for_another_text_that_has_its_version() {
    let mut editor = Editor::with(json!({ "capabilities": { "textDocument": {} } }));
    editor.open("untitled:a.level", "_P_\n");
    let action = editor.action(range((0, 0), (0, 0)), "Clear level");
    editor.close();
    editor.version = 0;
    editor.open("untitled:a.level", "===\n");
    assert_refused(editor.request("workspace/executeCommand", action), "The file has changed");
}

#[test]
fn a_search_ends_with_its_document() {
    let mut editor = Editor::new();
    // More than the server has threads for, so one that went on would hold up the last.
    for _ in 0..5 {
        editor.open("untitled:a.xsb", &endless());
        let id = editor.start_command("solve", json!({ "time": 100_000, "fewest": "moves" }));
        editor.hover(0, 0);
        editor.close();
        assert_eq!(editor.reply(id).unwrap_err()["code"], -32800);
    }
    editor.open("untitled:a.xsb", EASY);
    assert_eq!(editor.command("solve", json!({})).unwrap()["lurd"], "RR");
}
