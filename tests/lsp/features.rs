use serde_json::{Value, json};

use crate::editor::{Editor, at, column, range};

#[test]
fn hover_describes_cells_platforms_and_the_size() {
    let mut editor = Editor::on("a.level", "5 3\r\n🌍_===\r\n=____\r\n");
    assert_eq!(
        editor.hover(1, 4),
        "(3, 0) · `=` · platform\n\nPlatform from (2, 0), length 3\n\n4 such cells on this 5×3 board"
    );
    assert_eq!(editor.hover(0, 0), "Declared: 5×3 (5 wide, 3 high)\n\nActual: 5×2 (2 rows of 5)");
    assert_eq!(editor.ask("hover", json!({ "position": at(9, 9) })), Value::Null);

    editor.open("untitled:a.maze", "O_X_\n_WX_\n");
    assert!(
        editor.hover(1, 1).ends_with("2 moves from the start")
            && editor.hover(0, 3).ends_with("Cannot be reached from the start")
    );
}

#[test]
fn a_value_stays_text_in_hover() {
    let mut editor = Editor::on("a.grid", "2 1\n<b>[x](y)</b> `**a**`\n");
    assert!(editor.hover(1, 0).starts_with("(0, 0) · `<b>[x](y)</b>`\n"));
    assert!(editor.hover(1, 15).starts_with("(1, 0) · `` `**a**` ``\n"));
}

#[test]
fn references_highlights_and_rename_take_the_value_under_the_cursor() {
    let mut editor = Editor::on("test.txt", "2 2\n🌍 2\n2 22\n");
    let places = [&range((1, 3), (1, 4)), &range((2, 0), (2, 1))];
    let here = json!({ "position": at(2, 0), "context": { "includeDeclaration": true }, "newName": "é" });
    assert_eq!(column(&editor.ask("references", here.clone()), "/range"), places);
    assert_eq!(column(&editor.ask("documentHighlight", here.clone()), "/range"), places);
    assert_eq!(editor.ask("prepareRename", here.clone()), json!({ "range": places[1], "placeholder": "2" }));
    let edit = editor.ask("rename", here);
    editor.apply(&edit);
    assert_eq!(editor.text, "2 2\n🌍 é\né 22\n");
    let spaced = json!({ "textDocument": { "uri": editor.uri }, "position": at(2, 0), "newName": "a b" });
    assert_eq!(editor.request("textDocument/rename", spaced).unwrap_err()["code"], -32803);
}

#[test]
fn semantic_tokens_merge_runs_skip_floor_and_are_capped() {
    let mut editor = Editor::on("a.maze", "4 2\nO_XX\n___W\n");
    let modifiers = editor.capabilities["semanticTokensProvider"]["legend"]["tokenModifiers"].take();
    let mut tokens = |method: &str, params: Value| -> Vec<(u64, u64, u64, String)> {
        let data: Vec<u64> = serde_json::from_value(editor.ask(method, params)["data"].take()).unwrap();
        data.chunks(5)
            .map(|token| {
                (
                    token[0],
                    token[1],
                    token[2],
                    modifiers[token[4].trailing_zeros() as usize].as_str().unwrap_or_default().into(),
                )
            })
            .collect()
    };
    let goal = |line| (line, 3, 1, "goal".into());
    assert_eq!(
        tokens("semanticTokens/full", json!({})),
        [(0, 0, 1, "".into()), (0, 2, 1, "".into()), (1, 0, 1, "start".into()), (0, 2, 2, "wall".into()), goal(1)]
    );
    assert_eq!(tokens("semanticTokens/range", json!({ "range": range((2, 0), (2, 4)) })), [goal(2)]);
    editor.open("untitled:a.level", &format!("{}\n", "_=".repeat(150)).repeat(300));
    assert_eq!(editor.ask("semanticTokens/full", json!({}))["data"].as_array().unwrap().len(), 5 * 20_000);
}

#[test]
fn a_large_board_gets_its_distances_in_the_background() {
    let mut editor =
        Editor::on("a.maze", &format!("{}{}W", format!("{}\n", "_".repeat(400)).repeat(400), "_".repeat(399)));
    let mut hovers = std::iter::repeat_with(|| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        editor.hover(300, 200)
    });
    assert!(hovers.by_ref().take(6000).any(|hover| hover.ends_with("500 moves from the start")));
}

#[test]
fn the_lens_shows_no_earlier_win_while_a_row_is_half_typed() {
    let mut editor = Editor::on("a.maze", "O__\n_X_\n__W\n");
    assert_eq!(editor.lenses(), ["3×3", "winnable in 4 moves", "Play", "Show Route"]);
    editor.change(range((1, 0), (1, 3)), "XX");
    assert_eq!(editor.lenses()[1], "not judged until the errors are mended");
    editor.change(range((1, 2), (1, 2)), "X");
    assert_eq!(editor.lenses()[1], "cannot be won");
    let found = editor.diagnostics();
    assert_eq!(found[0]["relatedInformation"][0]["location"]["range"], range((0, 2), (0, 3)));
    editor.pick(found[0]["range"].clone(), "Open the fewest walls");
    assert_eq!(editor.lenses()[1], "winnable in 4 moves");
    editor.open("untitled:a.level", "___\n");
    assert_eq!(editor.lenses(), ["3×1", "not judged: set movement in gridls.toml"]);
}

#[test]
fn the_lenses_of_a_board_start_in_the_order_that_they_are_read() {
    let lenses = Editor::on("a.maze", "OW\n").ask("codeLens", json!({}));
    assert_eq!(column(&lenses, "/range/start/character"), [0, 1, 2, 3]);
}

#[test]
fn a_collection_has_a_symbol_a_fold_and_row_numbers_for_each_board() {
    let mut editor =
        Editor::on("a.sok", "Notes\n\n;\u{a0}First\n#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\nTitle: Second\n");
    assert_eq!(column(&editor.ask("documentSymbol", json!({})), "/name"), ["First", "Second"]);
    let folds = editor.ask("foldingRange", json!({}));
    assert_eq!([column(&folds, "/startLine"), column(&folds, "/endLine")], [[2, 7], [5, 10]]);
    let hints = editor.ask("inlayHint", json!({ "range": range((5, 0), (7, 5)) }));
    assert_eq!((column(&hints, "/label"), &hints[1]["position"]), (vec![&json!("y=2"), &json!("y=0")], &at(7, 5)));
}

#[test]
fn completion_offers_tiles_by_name_and_keeps_a_full_row_full() {
    let mut editor = Editor::on("a.level", "___\n___\n");
    assert_eq!(editor.capabilities["completionProvider"], json!({}));
    let items = editor.ask("completion", json!({ "position": at(1, 1) }));
    assert_eq!(column(&items, "/label"), ["empty", "platform", "item"]);
    editor.apply(&json!([items[2]["textEdit"]]));
    assert_eq!(editor.text, "___\n_P_\n");
}

#[test]
fn formatting_aligns_spaced_values_and_leaves_tiles_alone() {
    let options = json!({ "options": { "tabSize": 4, "insertSpaces": true, "trimTrailingWhitespace": true } });
    let mut editor = Editor::on("a.grid", "2 2\r\n100\t2 \r\n🌍 4\r\n");
    let edits = editor.ask("formatting", options.clone());
    editor.apply(&edits);
    assert_eq!(editor.text, "2 2\r\n100 2\r\n🌍  4\r\n");
    assert_eq!(editor.ask("formatting", options.clone()), json!([]));
    editor.open("untitled:a.lay", "%%%%\n%P. \n%%%%\n");
    assert_eq!(editor.ask("formatting", options), json!([]));
}

#[test]
fn a_number_with_a_quoted_name_below_is_one_title() {
    let board = "\n\n#####\n#@$.#\n#####\n\n";
    let symbols = Editor::on("a.xsb", &format!("; 1\n'One'{board}; 2\n'Two'{board}")).ask("documentSymbol", json!({}));
    assert_eq!(column(&symbols, "/name"), ["1 'One'", "2 'Two'"]);
    assert_eq!(column(&symbols, "/range/start/line"), [0, 7]);
}

#[test]
fn no_tile_is_offered_where_no_cell_can_go() {
    for (name, text, column) in [("a.level", "4 2\n_=__\n__\n", 1), ("a.maze", "{\"O\",\"_\"},\n{\"_\",\"W\"}", 4)] {
        assert_eq!(Editor::on(name, text).ask("completion", json!({ "position": at(0, column) })), Value::Null);
    }
}

#[test]
fn the_lens_of_a_walled_maze_is_above_its_top_wall() {
    let mut editor = Editor::on("rooms.txt", "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n");
    assert_eq!(editor.ask("codeLens", json!({}))[0]["range"]["start"]["line"], 0);
}
