use super::export::{Language, export};
use super::{Edit, SpellingChoice};
use crate::board::Document;
use crate::invariants::host_format;
use crate::rules::testing::document;

/// Edits the last board.
#[track_caller]
fn check(format: &str, text: &str, edit: Edit, expected: Result<&str, &str>) {
    check_board(document(format, text).boards.len() - 1, format, text, edit, expected);
}

#[track_caller]
fn check_board(index: usize, format: &str, text: &str, edit: Edit, expected: Result<&str, &str>) {
    let before = document(format, text);
    let after =
        edit.apply(&before, &before.boards[index]).map(|edited| before.edited(&edited.edits()).text.to_string());
    assert_eq!(after.as_deref().map_err(|refusal| refusal.0.as_str()), expected);
}

fn set(x: i64, y: i64, value: &str) -> Edit {
    Edit::Set { x, y, value: value.into() }
}

#[test]
fn other_cells_keep_their_text() {
    check("level", "p_p\n___\n", Edit::Platform { x: 1, y: 0, length: 1 }, Ok("p=p\n___\n"));
    check("plain", "\"1\";2\r\n3;\"4\"\r\n", Edit::SetRow { y: 0, value: "9".into() }, Ok("\"9\";9\r\n3;\"4\"\r\n"));
    check("grid", "2 2\nA   B\rC\tD", Edit::FlipY, Ok("2 2\nC   D\rA\tB"));
}

#[test]
fn rows_come_and_go_inside_an_array_literal() {
    let literal = "m = [\n  ['O', 'X'],\n  ['_', 'W']\n]\n";
    check(
        "maze",
        literal,
        Edit::InsertRow { y: 2, keep_border: false },
        Ok("m = [\n  ['O', 'X'],\n  ['_', 'W'],\n  ['_', '_']\n]\n"),
    );
    check("maze", literal, Edit::DeleteRow { y: 1 }, Ok("m = [\n  ['O', 'X']\n]\n"));
    check("maze", literal, Edit::Convert { spelling: SpellingChoice::Dotted }, Ok("O.X.\n_.W.\n"));
}

#[test]
fn comments_stay_where_they_are() {
    let level = "____\n_P__ // coin\n# ledge\n====\n";
    check("level", level, Edit::Clear, Ok("____\n____ // coin\n# ledge\n____\n"));
    check("level", level, Edit::DeleteRow { y: 1 }, Ok("____\n// coin\n# ledge\n====\n"));
    check("level", level, Edit::Resize { width: 2, height: 1, keep_border: false }, Ok("__\n// coin\n# ledge\n"));
    let array = "['O','_'], // in\n// stairs\n['_','W'] // out\n";
    check(
        "maze",
        array,
        Edit::InsertRow { y: 1, keep_border: false },
        Ok("['O','_'], // in\n// stairs\n['_','_'],\n['_','W'] // out\n"),
    );
    check(
        "maze",
        array,
        Edit::InsertRow { y: 2, keep_border: false },
        Ok("['O','_'], // in\n// stairs\n['_','W'], // out\n['_','_']\n"),
    );
    check("maze", array, Edit::DeleteRow { y: 1 }, Ok("['O','_'] // in\n// stairs\n// out\n"));
}

#[test]
fn an_edit_that_would_lose_text_names_it() {
    let lost = Err("This edit would lose the text 'the exit' on line 2. Move it or remove it first.");
    check("so_long", "11111\n1PCE1 the exit\n11111\n", Edit::DeleteRow { y: 1 }, lost);
    let convert = Edit::Convert { spelling: SpellingChoice::Compact };
    let code = Err("Converting would lose the text 'n = 2' beside the array. Move it first.");
    check("maze", "m = [['O','X'],\n['_','W']]; n = 2\n", convert, code);
    let open = Err("The quote on line 2 is not closed on that line, so the cells are not certain. Close it first.");
    check("plain", "1,2\n3,\"a\nb\"\n5,6\n", Edit::FlipY, open);
}

#[test]
fn csv_keeps_its_quotes_and_its_trailing_commas() {
    check("plain", "1,2\n3,\"a\"\",b\"\n", Edit::FlipY, Ok("3,\"a\"\",b\"\n1,2\n"));
    check("plain", "\"1\",1\n2,\"3\"\n", Edit::FlipX, Ok("1,\"1\"\n\"3\",2\n"));
    let (sheet, tiled) = ("cells = 'csv'\nempty = '0'", "1,1,\n2,2,\n3,3\n");
    check(sheet, tiled, Edit::InsertRow { y: 3, keep_border: false }, Ok("1,1,\n2,2,\n3,3,\n0,0\n"));
    check(sheet, tiled, Edit::InsertRow { y: 2, keep_border: false }, Ok("1,1,\n2,2,\n0,0,\n3,3\n"));
    check(sheet, tiled, Edit::DeleteRow { y: 2 }, Ok("1,1,\n2,2\n"));
    check("cells = 'csv'\ntiles = { ' ' = {}, X = {} }", "X,X\nX,X\n", set(0, 1, " "), Ok("X,X\n ,X\n"));
}

#[test]
fn a_layout_is_kept() {
    let wrapped =
        "empty = '.'\nheader = ['[{width} by {height}]']\nrow-prefix = 'R:'\nrow-suffix = ';'\nignore = ['^#']";
    check(
        wrapped,
        "[2 by 2]\nR:ab;\n# note\nR:cd;\n",
        Edit::InsertRow { y: 2, keep_border: false },
        Ok("[2 by 3]\nR:ab;\n# note\nR:cd;\nR:..;\n"),
    );
    check(
        wrapped,
        "[2 by 3]\nR:ab;\nR:ef;\n# note\nR:cd;\n",
        Edit::Resize { width: 2, height: 1, keep_border: false },
        Ok("[2 by 1]\nR:ab;\n# note\n"),
    );
    check(
        "empty = '.'\nheight = 2",
        "ab\ncd\n",
        Edit::InsertRow { y: 0, keep_border: false },
        Err("The height is fixed at 2 in gridls.toml, so it cannot become 3."),
    );
}

#[test]
fn a_sokoban_board_grows_with_floor_that_shows() {
    let grown = Ok("##### -\n#@$.# -\n##### -\n-     -\n");
    check("sokoban", "#####\n#@$.#\n#####\n", Edit::Resize { width: 7, height: 4, keep_border: false }, grown);
}

#[test]
fn the_header_follows_the_size() {
    check(
        "movingai",
        "type octile\nheight 1\nwidth 2\nmap\n.@\n",
        Edit::Rotate,
        Ok("type octile\nheight 2\nwidth 1\nmap\n.\n@\n"),
    );
    check("grid", "2 2 A B C D", Edit::DeleteColumn { x: 0 }, Ok("1 2\nB\nD"));
}

#[test]
fn a_collection_changes_only_the_board_that_is_picked() {
    let first = "#####\n#@$.#\n#####\n\n; 2\n";
    check("sokoban", &format!("{first}6#|#@$.-#|6#\n"), set(0, 0, "-"), Ok(&format!("{first}-#####|#@$.-#|6#\n")));
    check(
        "sokoban",
        &format!("{first} ####\n##@$.#\n######\n"),
        Edit::FlipX,
        Ok(&format!("{first} ####\n#.$@##\n######\n")),
    );
    check("sokoban", first, Edit::InsertRow { y: 1, keep_border: false }, Ok("#####\n-    \n#@$.#\n#####\n\n; 2\n"));
}

#[test]
fn an_edit_that_would_be_misread_is_refused() {
    let misread = Err(
        "After this edit the cell at (0, 0) would be read as 'a\u{301}', not 'a'. Use another value, or give the format its 'cells' and 'tiles' in gridls.toml.",
    );
    check(
        "pacman",
        "%%%\n%P%\n%%%\n",
        Edit::Clear,
        Err("After this edit the file would no longer be read as this board."),
    );
    let (spaces, top) = ("cells = 'chars'\nempty = ' '", Edit::InsertRow { y: 0, keep_border: false });
    check(spaces, "P F\nXXX\n", top.clone(), Ok("   \nP F\nXXX\n"));
    check(
        "pacman",
        "%%%\n%P%\n%%%\n",
        top.clone(),
        Err("In this format, a first or last row of only spaces would be read as a blank line."),
    );
    check(&format!("{spaces}\nmovement = 'jump'"), "   \nP F\nXXX\n", top, Ok("   \n   \nP F\nXXX\n"));
    check("grid", "2 1\nA B\n", Edit::DeleteRow { y: 0 }, Err("A board needs at least one row and one column."));
    check("plain", "ab\ncd\n", set(1, 0, "\u{301}"), misread);
    check(
        "plain",
        "1,2\n3,4\n",
        set(0, 0, "5,6"),
        Err("A cell of this file cannot hold '5,6': it has a separator or a quote."),
    );
    check(
        "plain",
        "1,2\n3,4\n",
        Edit::Clear,
        Err("The format 'plain' has no empty tile. Name one with 'empty' in gridls.toml."),
    );
    check(
        "maze",
        "O_\n_W\n",
        set(0, 1, "x"),
        Err("The format 'maze' has no tile 'x'. Its tiles are '_', 'X', 'W' and 'O'."),
    );
}

#[test]
fn spellings_convert() {
    check("maze", "2 2\r\nO.X.\r\n_.W.", Edit::Convert { spelling: SpellingChoice::Csv }, Ok("2 2\r\nO,X\r\n_,W"));
    check("grid", "2 2\nA B\nC D\n", Edit::Convert { spelling: SpellingChoice::Compact }, Ok("2 2\nAB\nCD\n"));
    check(
        "grid",
        "2 1\nA 10\n",
        Edit::Convert { spelling: SpellingChoice::Compact },
        Err("The compact spelling cannot hold '10': a cell here is one character."),
    );
    check(
        "so_long",
        "111\n",
        Edit::Convert { spelling: SpellingChoice::Spaced },
        Err("The format 'so_long' has no spaced spelling."),
    );
}

#[test]
fn arrays_are_escaped_for_their_language() {
    let array = |text: &str, language| export(&document("grid", text).boards[0], language);
    let odd = "2 1\n\"\\??/ 🌍\u{1b}\n";
    assert_eq!(
        array(odd, Language::Java),
        "String[][] level = {\n    {\"\\\"\\\\??/\", \"\\ud83c\\udf0d\\033\"}\n};\n"
    );
    assert_eq!(
        array(odd, Language::C),
        "const char *level[1][2] = {\n    {\"\\\"\\\\\\?\\?/\", \"\\360\\237\\214\\215\\033\"}\n};\n"
    );
    assert_eq!(array(odd, Language::Python), "level = [\n    [\"\\\"\\\\??/\", \"🌍\\u001b\"]\n]\n");
    assert_eq!(array("2 2\n1 -1\n0 7\n", Language::Json), "[\n    [1, -1],\n    [0, 7]\n]\n");
    assert_eq!(array("2 1\n1 07\n", Language::Json), "[\n    [\"1\", \"07\"]\n]\n");
}

#[test]
fn what_show_prints_is_pasted_back_with_its_spaces() {
    let paste = |text: &str| Edit::Paste { x: 0, y: 0, rows: Vec::new(), text: text.into() };
    check("plain", "a,a,a\n ,,b\n", paste("   b\n"), Ok(" ,,b\n ,,b\n"));
}

#[test]
fn text_in_doubt_stays_when_its_neighbour_goes() {
    let (one, two) = ("#####\n#@$.#\n#####\n", "######\n#@$ .#\n######\n");
    let deleted = |text: String, left: String| check_board(0, "sokoban", &text, Edit::DeleteBoard, Ok(&left));
    deleted(format!("; For the fair\n\n{one}\n{two}"), format!("; For the fair\n\n{two}"));
    deleted(format!("; For the fair\n; 1\n{one}\n; 2\n{two}"), format!("; For the fair\n\n; 2\n{two}"));
    deleted(format!("{one}; first\n\n{two}; second\n"), format!("{two}; second\n"));
    deleted(format!("{one}\nAuthor: Ann\n\n{two}"), two.into());
}

#[test]
fn notes_with_a_blank_line_stay_whole_and_the_header_stays() {
    let (header, two) = ("Title: My set\nAuthor: Ann\n\n", "######\n#@$ .#\n######\nTitle: Two\n");
    let one = "#####\n#@$.#\n#####\nTitle: One\n";
    let comment = "Comment:\nfirst\n\nsecond\nComment-End:\n";
    let text = format!("{header}{one}{comment}\n{two}");
    check_board(0, "sokoban", &text, Edit::DeleteBoard, Ok(&format!("{header}{two}")));
    check_board(1, "sokoban", &text, Edit::DeleteBoard, Ok(&format!("{header}{one}{comment}")));
    let text = format!("{header}{one}\nA note.\n\n{two}");
    check_board(0, "sokoban", &text, Edit::DeleteBoard, Ok(&format!("{header}A note.\n\n{two}")));
    check_board(1, "sokoban", &text, Edit::DeleteBoard, Ok(&format!("{header}{one}\nA note.\n")));
}

#[test]
fn the_banner_of_a_section_stays() {
    let (board, banner) = ("#####\n#@$.#\n#####\n", "; == World 2 ==\n");
    let text = format!("; One\n{board}\n{banner}; Two\n{board}\n; Three\n{board}");
    let left = format!("; One\n{board}\n{banner}\n; Three\n{board}");
    check_board(1, "sokoban", &text, Edit::DeleteBoard, Ok(&left));
}

/// Deletes a board from Python in which each `B` stands for one.
#[track_caller]
fn check_deleted_from_list(index: usize, code: &str, expected: &str) {
    let filled = |code: &str| code.replace('B', "['#####', '#@$.#', '#####']");
    let before = Document::new(filled(code), host_format("py", None));
    let edited = Edit::DeleteBoard.apply(&before, &before.boards[index]).unwrap();
    assert_eq!(before.edited(&edited.edits()).text.to_string(), filled(expected));
}

#[test]
fn a_tuple_of_one_board_keeps_a_comma() {
    for index in 0..2 {
        check_deleted_from_list(index, "m = (\n  B,\n  B\n)\n", "m = (\n  B,\n)\n");
        check_deleted_from_list(index, "m = (B, B)\n", "m = (B,)\n");
    }
}

#[test]
fn a_comment_in_a_list_goes_only_with_its_own_board() {
    check_deleted_from_list(0, "m = [\n  # Levels by Ann\n  B,\n  B,\n]", "m = [\n  # Levels by Ann\n  B,\n]");
    let marked = "m = [\n  B,\n  # region Two\n  B,\n  # endregion\n  B,\n]";
    check_deleted_from_list(1, marked, "m = [\n  B,\n  # region Two\n  # endregion\n  B,\n]");
    let column = " ".repeat(32);
    let continued = format!("m = [\n  B,  # one\n{column}# goes on\n  B,\n]");
    check_deleted_from_list(0, &continued, "m = [\n  B,\n]");
    check_deleted_from_list(1, &continued, &format!("m = [\n  B,  # one\n{column}# goes on\n]"));
}

#[test]
fn a_separator_stays_between_the_boards() {
    let (pack, text) = ("several = true\nignore = ['^-']\ncells = 'chars'\nempty = '.'", "ab\nab\n-\ncd\ncd\n");
    check_board(0, pack, text, Edit::MoveBoard { to: 2 }, Ok("cd\ncd\n-\nab\nab\n"));
    check_board(0, pack, text, Edit::DeleteBoard, Ok("cd\ncd\n"));
    check_board(0, pack, text, Edit::AddBoard { width: 2, height: 1 }, Ok("ab\nab\n-\n..\n-\ncd\ncd\n"));
}

#[test]
fn a_stored_win_replaces_only_a_solution_that_holds_nothing_of_its_own() {
    let (board, store) = ("######\n#@ $.#\n######\n\n", |lurd: &str| Edit::StoreSolution { lurd: lurd.into() });
    check("sokoban", &format!("{board}Solution\nrlrR\n"), store("rR"), Ok(&format!("{board}Solution\nrR\n")));
    for (kept, new) in
        [("Solution\nrR\n", "rlrR"), ("Solution by Ann\nrlrR\n", "rR"), ("Solution\nrlrR\nDate: May\n", "rR")]
    {
        let text = format!("{board}{kept}");
        check("sokoban", &text, store(new), Ok(&format!("{text}\nSolution\n{new}\n")));
    }
}
