//! Links between tiles, soft-locks and the Sokoban solver, as an editor sees them.

use serde_json::json;

use crate::editor::{Editor, at, column, range, uri_in};

#[test]
fn a_door_leads_to_its_key_and_a_trap_is_played_back() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = "'.' = {}, '@' = { role = 'start' }, '>' = { role = 'goal' }, e = { role = 'arrow', direction = 'right' }, \
                 r = { role = 'key', link = 'red' }, R = { role = 'door', link = 'red' }";
    let config = format!("[format.game]\nfiles = ['*.txt']\nmovement = '4-way'\ntiles = {{ {tiles} }}");
    std::fs::write(folder.path().join("gridls.toml"), config).unwrap();
    let mut editor = Editor::new();
    let found = editor.open(&uri_in(&folder, "a.txt"), "r.@e.R>\n");
    assert_eq!(found[0]["code"], "soft-lock");
    assert!(editor.hover(0, 5).contains("(0, 0)"));
    assert_eq!(editor.ask("definition", json!({ "position": at(0, 5) }))[0]["range"], range((0, 0), (0, 1)));
    let show_how = editor.action(found[0]["range"].clone(), "Show how");
    let playback = editor.command("playback", show_how["command"]["arguments"][0].clone()).unwrap();
    assert_eq!([&playback["steps"][0]["move"], &playback["winnable"]], [&json!("Right"), &json!(false)]);
}

#[test]
fn a_solution_is_offered_for_storing_until_it_is_stored() {
    let mut editor = Editor::on("a.xsb", "######\n#@$ .#\n######\n");
    assert_eq!(editor.lenses(), ["6×3", "winnable in 2 moves", "Play", "Show Route", "Store Solution"]);
    assert!(editor.command("storeSolution", json!({ "moves": "r" })).is_err());
    editor.command("storeSolution", json!({})).unwrap();
    assert_eq!(editor.text, "######\n#@$ .#\n######\n\nSolution\nRR\n");
    assert_eq!(editor.lenses().len(), 4);
}

#[test]
fn the_wall_just_typed_has_the_repair_and_a_short_list() {
    let mut editor = Editor::on("a.maze", "O_X_\n____\nXXX_\nW___\n");
    editor.change(range((1, 2), (1, 3)), "X");
    assert_eq!(editor.diagnostics()[0]["code"], "unreachable-goal");
    let actions = editor.actions(range((1, 2), (1, 2)));
    assert_eq!(actions[0]["title"], "Open the fewest walls to the goal");
    let titles = ["Set row 1 to 'X'", "Clear level", "Find 'X'", "Play solution"];
    assert_eq!(crate::editor::column(&actions, "/title")[1..], titles);
}

#[test]
fn the_server_holds_a_live_game_until_the_text_changes() {
    let mut editor = Editor::on("a.xsb", "#######\n#@$. ##\n#  $. #\n#######\n");
    let uri = editor.uri.clone();
    let ask = |editor: &mut Editor, name: &str, input: &str| {
        editor.request(&format!("gridls/internal/{name}"), json!({ "uri": uri, "input": input }))
    };
    assert_eq!(
        ask(&mut editor, "startGame", "").unwrap()["inputs"][3],
        json!({ "name": "Right", "keys": ["Right", "l"] })
    );
    ask(&mut editor, "input", "Right").unwrap();
    let turn = ask(&mut editor, "input", "Right").unwrap();
    assert_eq!([&turn["step"]["pushed"], &turn["outcome"]], [&json!({ "x": 4, "y": 1 }), &json!("unfinished")]);
    assert_eq!(ask(&mut editor, "winnable", "").unwrap()["winnable"], false);

    let undone = ask(&mut editor, "undo", "").unwrap();
    assert_eq!(column(&undone["changes"], "/role"), ["floor", "box-on-target"]);
    assert_eq!(ask(&mut editor, "winnable", "").unwrap()["winnable"], true);

    editor.change(range((1, 5), (1, 6)), " ");
    assert_eq!(ask(&mut editor, "input", "Left").unwrap_err()["code"], -32803);
}

#[test]
fn a_longer_search_that_settles_a_board_updates_its_lens_and_diagnostics() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = "'.' = {}, '#' = { role = 'wall' }, '@' = { role = 'start' }, '>' = { role = 'goal' }, \
                 B = { role = 'box' }, k = { role = 'key' }, K = { role = 'door', link = 'k', uses-key = true }";
    let config = format!("[format.game]\nfiles = ['*.txt']\nmovement = '4-way'\ntiles = {{ {tiles} }}");
    std::fs::write(folder.path().join("gridls.toml"), config).unwrap();
    let mut editor = Editor::new();
    // Three loose boxes make more positions than are looked at while typing.
    let board = "####@.....\n>KKk..B...\n####.B.B..\n####......\n";
    assert_eq!(editor.open(&uri_in(&folder, "a.txt"), board), json!([]));
    assert_eq!(editor.lenses()[1..], ["not decided: too many positions; solve searches longer", "Play", "Solve"]);

    assert_eq!(editor.command("solve", json!({ "time": 600 })).unwrap()["outcome"], "unsolvable");
    assert_eq!(column(&editor.diagnostics(), "/code"), ["unreachable-goal"]);
    assert_eq!(editor.lenses()[1], "cannot be won");
}

#[test]
fn a_board_with_no_movement_says_so() {
    assert_eq!(Editor::on("a.level", "_P_\n===\n").lenses(), ["3×2", "not judged: set movement in gridls.toml"]);
}
