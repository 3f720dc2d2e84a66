use std::fs;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::editor::{Editor, column, range, uri_in};

#[test]
fn open_files_follow_gridls_toml_as_it_comes_changes_and_goes() {
    let folder = tempfile::tempdir().unwrap();
    let uri = |name: &str| Url::from_file_path(folder.path().join(name)).unwrap().to_string();
    let config = folder.path().join("gridls.toml");
    // Written whole, so that the server cannot see it half done.
    let write = |text: &str| {
        fs::write(folder.path().join("next"), format!("[format.mine]\nfiles = ['maps/*.txt']\n{text}")).unwrap();
        fs::rename(folder.path().join("next"), &config).unwrap();
    };
    let mut editor = Editor::new();
    assert_eq!(editor.open(&uri("maps/one.txt"), "ab\nac\n"), json!([]));

    write("tiles = { a = {}, b = {} }");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unknown-tile"]);

    write("tils = {}");
    let found = editor.diagnostics();
    assert_eq!(
        (&found[0]["code"], &found[0]["relatedInformation"][0]["location"]["uri"]),
        (&json!("bad-config"), &json!(uri("gridls.toml")))
    );
    let on_config = |editor: &mut Editor| {
        editor.wait(|message| message["params"]["uri"] == uri("gridls.toml"))["params"]["diagnostics"].take()
    };
    assert_eq!(on_config(&mut editor)[0]["message"], "'tils' is not a key here. Did you mean 'tiles'?");
    assert_eq!(editor.command("clear", json!({})).unwrap_err()["code"], -32803);

    fs::remove_file(&config).unwrap();
    assert_eq!((editor.diagnostics(), on_config(&mut editor)), (json!([]), json!([])));
    assert_eq!(editor.hover(0, 0), "");
}

/// Written whole, so that the server cannot see it half done.
fn write_config(folder: &tempfile::TempDir, text: &str) {
    fs::write(folder.path().join("next"), text).unwrap();
    fs::rename(folder.path().join("next"), folder.path().join("gridls.toml")).unwrap();
}

fn next_on(editor: &mut Editor, uri: &str) -> Value {
    editor.wait(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
}

#[test]
fn every_open_file_loses_the_error_when_gridls_toml_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let sound = "[format.mine]\nfiles = ['*.txt']\n";
    write_config(&folder, sound);
    let uris = ["a.txt", "b.txt", "c.txt"].map(|name| uri_in(&folder, name));
    let mut editor = Editor::new();
    for uri in &uris {
        editor.open(uri, "ab\nab\n");
    }
    // The mistake lies past the end of the mended text.
    write_config(&folder, &format!("{sound}\n\n\nstrikt = true\n"));
    for uri in &uris {
        assert_eq!(column(&next_on(&mut editor, uri), "/code"), ["bad-config"]);
    }
    write_config(&folder, sound);
    for uri in &uris {
        assert_eq!(next_on(&mut editor, uri), json!([]));
    }
    let config = uri_in(&folder, "gridls.toml");
    assert_eq!(column(&next_on(&mut editor, &config), "/code"), ["bad-config"]);
    assert_eq!(next_on(&mut editor, &config), json!([]));
}

#[test]
fn a_workspace_folder_is_checked_from_when_it_is_added_until_it_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    write_config(&folder, "[format.maze]\nstrikt = true\n");
    let mut editor = Editor::new();
    assert_eq!(
        editor.capabilities["workspace"]["workspaceFolders"],
        json!({ "supported": true, "changeNotifications": true })
    );
    let (folders, config) = (json!([{ "uri": uri_in(&folder, ""), "name": "game" }]), uri_in(&folder, "gridls.toml"));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": folders, "removed": [] } }));
    assert_eq!(column(&next_on(&mut editor, &config), "/code"), ["bad-config"]);
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [], "removed": folders } }));
    assert_eq!(next_on(&mut editor, &config), json!([]));
}

#[test]
fn textures_are_looked_for_above_the_map_as_they_come_and_go() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wall.xpm"), "").unwrap();
    let scene = "NO wall.xpm\nSO ./wall.xpm\nWE wall.xpm\nEA late.xpm\nF 0,0,0\nC 0,0,0\n111\n1N1\n111\n";
    let mut editor = Editor::new();
    let missing = editor.open(&uri_in(&folder, "maps/a.cub"), scene);
    assert_eq!(column(&missing, "/range/start/line"), [3]);
    fs::write(folder.path().join("late.xpm"), "").unwrap();
    assert_eq!(editor.diagnostics(), json!([]));
    fs::remove_file(folder.path().join("late.xpm")).unwrap();
    assert_eq!(editor.diagnostics(), missing);
}

#[test]
fn tiles_keep_their_colours_above_a_footer() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = "tiles = { '.' = {}, X = { role = 'wall' } }";
    write_config(&folder, &format!("[format.mine]\nfiles = ['*.txt']\nfooter = ['width height']\n{tiles}"));
    let mut editor = Editor::new();
    assert_eq!(editor.open(&uri_in(&folder, "a.txt"), "XX.\n..X\n3 2\n"), json!([]));
    let data: Vec<u32> = serde_json::from_value(editor.ask("semanticTokens/full", json!({}))["data"].take()).unwrap();
    let without_modifiers: Vec<&[u32]> = data.chunks(5).map(|token| &token[..4]).collect();
    assert_eq!(without_modifiers, [[0, 0, 2, 1], [1, 2, 1, 1], [1, 0, 1, 0], [0, 2, 1, 0]]);
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_file_opened_in_another_letter_case_keeps_its_glob() {
    let folder = tempfile::tempdir().unwrap();
    write_config(&folder, "[format.mine]\nfiles = ['levels/*.txt']\ntiles = { a = {} }");
    fs::create_dir(folder.path().join("levels")).unwrap();
    fs::write(folder.path().join("levels/a.txt"), "").unwrap();
    let found = Editor::new().open(&uri_in(&folder, "Levels/A.TXT"), "aa\nab\n");
    assert_eq!(column(&found, "/code"), ["unknown-tile"]);
}

#[test]
fn a_source_file_whose_only_board_is_lost_says_so_until_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    write_config(&folder, "[format.mine]\nfiles = ['*.py']\nnames = ['LEVEL']\ntiles = { '#' = {}, '.' = {} }\n");
    let mut editor = Editor::new();
    let found = editor.open(&uri_in(&folder, "game.py"), "LEVEL = [\n  '####',\n  '#..#',\n  '####',\n]\n");
    assert_eq!(found, json!([]));

    editor.change(range((2, 8), (2, 9)), ";");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unread-board"]);
    editor.change(range((2, 8), (2, 9)), ",");
    assert_eq!(editor.diagnostics(), json!([]));
}
