//! What tower-lsp gets wrong when left alone. A panicking handler is tested beside the guard, since the real server has none.

use serde_json::json;

use crate::editor::{Editor, at, column, range, winding_maze};
use crate::wire::frame;

fn error_code(editor: &mut Editor) -> i64 {
    editor.wait(|message| message["error"].is_object())["error"]["code"].as_i64().unwrap()
}

#[test]
fn changes_sent_in_a_burst_apply_in_order() {
    let mut editor = Editor::on("a.grid", "1 1\n-\n");
    let expected: String = (0..300).map(|index| char::from(b'a' + (index % 26) as u8)).collect();
    for (index, letter) in expected.chars().enumerate() {
        editor.change(range((1, index + 1), (1, index + 1)), &letter.to_string());
    }
    assert_eq!(editor.command("getValue", json!({ "x": 0, "y": 0 })).unwrap()["value"], format!("-{expected}"));
}

#[test]
fn exit_ends_the_process_while_its_input_is_open() {
    for (shutdown, status) in [(Some(json!(null)), 0), (Some(json!({})), 0), (None, 1)] {
        let mut editor = Editor::new();
        if let Some(params) = shutdown {
            assert_eq!(editor.request("shutdown", params), Ok(json!(null)));
        }
        editor.send(json!({ "method": "exit" }));
        assert_eq!(editor.exit_status(), Some(status));
    }
}

#[test]
fn bad_frames_are_answered_and_the_server_goes_on() {
    let mut editor = Editor::on("a.level", "_P_\n");
    let lone_surrogate = r#"{"jsonrpc":"2.0","id":77,"method":"textDocument/hover","params":"\ud83c"}"#;
    let faults: [(Vec<u8>, i64); 6] = [
        (frame("{nope"), -32700),
        (frame("[]"), -32600),
        (frame(lone_surrogate), -32700),
        (b"Content-Length: 99999999999999\r\n\r\n".into(), -32700),
        (b"Content-Length: many\r\n\r\n{}".into(), -32700),
        (b"Content-Type: text\r\n\r\n".into(), -32700),
    ];
    for (bytes, code) in faults {
        editor.raw(&bytes);
        assert_eq!(error_code(&mut editor), code);
        assert!(editor.hover(0, 1).contains("item"));
    }
    editor.raw(&frame(r#"{"jsonrpc":"2.0","id":99,"method":"shutdown"}"#).to_ascii_lowercase());
    assert_eq!(editor.reply(99), Ok(json!(null)));
}

#[test]
fn a_lost_change_stops_edits_until_the_text_is_sent_whole() {
    let cut_off =
        r#"{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:a.level","#;
    for lost in
        [cut_off.to_string(), format!(r#"{cut_off}"version":2}},"contentChanges":[{{"range":7,"text":""}}]}}}}"#)]
    {
        let mut editor = Editor::on("a.level", "_P_\n");
        editor.raw(&frame(&lost));
        assert!(editor.diagnostics()[0]["message"].as_str().unwrap().contains("missed a change"));
        assert_eq!(editor.command("clear", json!({})).unwrap_err()["code"], -32803);
        assert_eq!(editor.actions(range((0, 0), (0, 0))), json!([]));
        editor.open("untitled:a.level", "P_P\n");
        editor.command("clear", json!({})).unwrap();
        assert_eq!(editor.text, "___\n");
    }
}

#[test]
fn a_change_with_a_lone_surrogate_keeps_the_text_in_step() {
    let mut editor = Editor::on("a.level", "___\n___\n");
    let change = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": { "textDocument": { "uri": editor.uri, "version": 2 }, "contentChanges": [{ "range": range((0, 0), (0, 1)), "text": "LONE" }] } });
    editor.raw(&frame(&change.to_string().replace("LONE", r"\ud83c")));
    editor.version = 2;
    assert_eq!(column(&editor.diagnostics(), "/range"), [&range((0, 0), (0, 1))]);
}

#[test]
fn a_command_that_waits_for_the_editor_can_be_cancelled_or_abandoned() {
    let mut editor = Editor::on("a.level", "_P_\n");
    editor.applies_edits = false;
    let clear = json!({ "command": "gridls.clear", "arguments": [] });
    let id = editor.start("workspace/executeCommand", clear.clone());
    let asked = editor.wait(|message| message["method"] == "workspace/applyEdit");
    editor.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(editor.reply(id).unwrap_err()["code"], -32800);
    editor.send(json!({ "id": asked["id"], "result": { "applied": true } }));

    let id = editor.start("workspace/executeCommand", clear.clone());
    let asked = editor.wait(|message| message["method"] == "workspace/applyEdit");
    editor.send(json!({ "id": asked["id"], "result": { "applied": false, "failureReason": "Read-only." } }));
    assert_eq!(editor.reply(id).unwrap_err()["message"], "The editor did not apply the edit. Read-only.");

    editor.start("workspace/executeCommand", clear);
    editor.wait(|message| message["method"] == "workspace/applyEdit");
    editor.close_input();
    assert_eq!(editor.exit_status(), Some(1));
}

#[test]
fn unknown_requests_are_answered() {
    let mut editor = Editor::new();
    for method in ["$/unknown", "textDocument/unknown"] {
        assert_eq!(editor.request(method, json!({})).unwrap_err()["code"], -32601);
    }
}

/// Sixteen items in the open: a search of the whole board from each.
fn long_search() -> String {
    let mut rows = vec![format!("1{}1", "0".repeat(2398)); 2400];
    (1..=16).for_each(|item| rows[item * 140].replace_range(item % 2 * 2390 + 1..item % 2 * 2390 + 2, "C"));
    rows[1].replace_range(1..3, "PE");
    (rows[0], rows[2399]) = ("1".repeat(2400), "1".repeat(2400));
    rows.join("\n")
}

#[test]
fn a_long_search_shows_progress_blocks_nothing_and_can_be_cancelled() {
    let mut editor = Editor::with(json!({ "capabilities": { "window": { "workDoneProgress": true } } }));
    assert_eq!(editor.open("untitled:a.ber", &long_search()), json!([]));
    let solve = json!({ "command": "gridls.solve", "arguments": [] });

    let id = editor.start("workspace/executeCommand", solve.clone());
    let token = editor.wait(|message| message["params"]["value"]["cancellable"] == true)["params"]["token"].take();
    assert!(editor.hover(1, 3).starts_with("(3, 1)"));
    editor.notify("window/workDoneProgress/cancel", json!({ "token": token }));
    assert_eq!(editor.reply(id).unwrap_err()["code"], -32800);
    editor.wait(|message| message["params"]["token"] == token && message["params"]["value"]["kind"] == "end");

    let id = editor.start("workspace/executeCommand", solve);
    editor.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(editor.reply(id).unwrap_err()["code"], -32800);
}

#[test]
fn a_search_for_an_old_version_is_never_published() {
    let mut editor = Editor::on("a.maze", &winding_maze(601));
    editor.change(range((1, 600), (1, 601)), "X");
    editor.change(range((0, 0), (0, 1)), "");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["ragged-row"]);
    editor.unread.clear();
    editor.change(range((0, 0), (0, 0)), "_");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unreachable-goal"]);
    assert_eq!(editor.unread, [] as [serde_json::Value; 0]);
}

#[test]
fn documents_keep_the_uri_they_were_opened_with() {
    let mut editor = Editor::new();
    for (uri, text, name) in [
        ("file:///c%3A/a.level", "P\n", "item"),
        ("file:///C:/a.level", "=\n", "platform"),
        ("file:///no such/é.level", "_\n", "empty"),
    ] {
        assert_eq!(editor.open(uri, text), json!([]));
        assert!(editor.hover(0, 0).contains(name));
    }
    let first = json!({ "textDocument": { "uri": "file:///c%3A/a.level" }, "position": at(0, 0) });
    assert!(editor.request("textDocument/hover", first).unwrap().to_string().contains("item"));
}
