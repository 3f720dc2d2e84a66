//! Packs and whole projects: editing boards, storing solutions, reports and overrides.

use serde_json::json;

use crate::Folder;

const ONE_PUSH: &str = "#####\n#@$.#\n#####\n";

#[test]
fn boards_in_a_python_list_are_added_moved_and_deleted() {
    let first = "# Cellar\n    [\n        \"####\",  # top\n        \"#@.#\",\n        \"####\",\n    ]";
    let added = "[\n        \"#####\",\n        \"#...#\",\n        \"#####\",\n    ]";
    let config = "[format.game]\nfiles = ['*.py']\nborder = 'wall'\ntiles = { '.' = {}, '#' = { role = 'wall' }, '@' = { role = 'start' } }";
    let folder = Folder::with(&[("gridls.toml", config), ("a.py", &format!("LEVELS = [\n    {first},\n]\n"))]);
    folder.run("edit a.py add-board 5 3").prints(0, &[]);
    folder.run("edit a.py --board 2 move-board 1").prints(0, &[]);
    assert_eq!(folder.read("a.py"), format!("LEVELS = [\n    {added},\n    {first},\n]\n"));
    folder.run("edit a.py --board 2 delete-board").prints(0, &[]);
    assert_eq!(folder.read("a.py"), format!("LEVELS = [\n    {added},\n]\n"));
    folder.run("edit a.py delete-board").prints(1, &["only board"]);
    folder.write("a.py", format!("load({added}, 3)\n"));
    folder.run("edit a.py add-board 5 3").prints(1, &["not in a list of boards"]);
}

#[test]
fn a_stored_solution_replaces_the_old_one_and_moves_with_its_board() {
    let long = "; Long\n######\n#@$ .#\n######\n";
    let folder = Folder::with(&[("a.xsb", &format!("{long}\nSolution\nRlrR\n\n; Short\n{ONE_PUSH}"))]);
    folder.run("solve a.xsb --fewest moves --write").prints(0, &["2 pushes: RR"]);
    folder.run("play a.xsb --board 2 --moves lr --write").prints(0, &["You win!"]);
    folder.run("edit a.xsb move-board 2").prints(0, &[]);
    assert_eq!(folder.read("a.xsb"), format!("; Short\n{ONE_PUSH}\nSolution\nR\n\n{long}\nSolution\nRR\n"));
}

#[test]
fn a_report_and_a_sheet_give_each_board_its_verdict() {
    let pack = format!("; <Stuck>\n#########\n#@$ $ ..#\n#########\n\n; Easy\n{ONE_PUSH}");
    let folder = Folder::with(&[("a.xsb", &pack)]);
    let boards = folder.json("report --sort moves")["boards"].take();
    let facts = |nth: usize| ["title", "outcome", "pushes", "warnings"].map(|key| boards[nth][key].clone());
    assert_eq!(json!([facts(0), facts(1)]), json!([["Easy", "solved", 1, 0], ["<Stuck>", "unsolvable", null, 1]]));
    folder.run("report").prints(0, &["2 boards: 1 winnable, 1 cannot be won, 0 with no verdict."]);
    folder.run("report --deny-unsolvable").prints(1, &["1 cannot be won"]);
    folder.run("report --deny-unsolvable --board 2").prints(0, &["1 winnable"]);
    folder.run("render a.xsb --all -o a.svg").prints(0, &[]);
    assert!(
        [">&lt;Stuck&gt;</text>", ">cannot be won<", ">winnable in 1 move<"]
            .iter()
            .all(|text| folder.read("a.svg").contains(text))
    );

    folder.run("check").prints(0, &["not-winnable"]);
    folder.run("check --deny-warnings").prints(1, &["not-winnable", "1 winnable, 1 cannot be won, 0 with no"]);
    folder.run("check --deny-unsolvable").prints(1, &["not-winnable"]);
    folder.run("check --deny-unsolvable --board 2").prints(0, &["no problems"]);
    for (name, status) in [("Easy", 1), ("*Stuck*", 0)] {
        folder.write(
            "gridls.toml",
            format!("[[override]]\nfiles = ['*.xsb']\nnames = ['{name}']\nrules = {{ not-winnable = 'off' }}"),
        );
        folder.run("check --deny-warnings").prints(status, &[]);
    }
}

#[test]
fn storing_keeps_titles_and_tells_what_it_replaces() {
    let credited = format!("{ONE_PUSH}\nSolution (by hand)\nR\n");
    let folder = Folder::with(&[("a.xsb", &credited), ("b.xsb", &format!("{ONE_PUSH}Two\n{ONE_PUSH}"))]);
    folder.run("solve a.xsb --write").prints(0, &["Solved in 1 move.\n"]);
    assert_eq!(folder.read("a.xsb"), credited);
    folder.write("a.xsb", "######\n#@$ .#\n######\n\nSolution\nRlrR\n");
    folder.run("solve a.xsb").prints(0, &["Solved in 4 moves; there may be a shorter way."]);
    folder.run("play a.xsb --moves rr --write").prints(0, &["replaces the stored solution RlrR"]);
    folder.run("solve b.xsb --write").prints(0, &[]);
    assert_eq!(folder.json("report b.xsb")["boards"][1]["title"], "Two");
}

#[test]
fn a_stream_lists_every_board_before_any_verdict() {
    let folder = Folder::with(&[("a.maze", "O_W\n"), ("b.maze", "OXW\n")]);
    let listed = [
        "{\"path\":\"a.maze\"",
        "\"height\":1}",
        "{\"path\":\"b.maze\"",
        "\"height\":1}",
        "\"verdict\"",
        "\"verdict\"",
    ];
    folder.run("report --stream").prints(0, &listed);
}

#[test]
fn a_board_with_errors_is_not_counted_as_winnable() {
    let folder = Folder::with(&[("a.xsb", "######\n#@$..#\n######\n")]);
    folder.run("report").prints(0, &["not judged: add a box ('$')", "0 winnable"]);
}

#[test]
fn running_out_of_time_is_not_blamed_on_the_board() {
    Folder::with(&[("a.xsb", ONE_PUSH)]).run("solve a.xsb --time 0").prints(3, &["ran out of time"]);
}

#[test]
fn an_override_by_name_uncovers_what_its_rule_hid_and_one_that_matches_nothing_is_reported() {
    let config = "[[override]]\nfiles = ['*.xsb', 'draft/*']\nnames = ['Typo']\nrules = { unknown-tile = 'off' }";
    let folder = Folder::with(&[("a.xsb", "; Typo\n#####\n#＠$.#\n#####\n")]);
    folder.run("check").prints(1, &["unknown-tile"]);
    folder.write("gridls.toml", config);
    folder.run("check").prints(1, &["tile-count", "The glob 'draft/*' of '[[override]]' matches no file."]);
}

#[test]
fn a_stored_solution_wins_nothing_without_a_player() {
    let folder = Folder::with(&[("a.xsb", "#$ .#\nSolution\nRR\n")]);
    folder.run("solve a.xsb").prints(1, &["The board has no start."]);
}

const CAVES: &str = "[format.cave]\nfiles = ['*.js', '*.py']\nmovement = '4-way'\nstart = 'spawn'\n\
    tiles = { '.' = {}, '#' = { role = 'wall' }, '>' = { role = 'goal' } }";

#[test]
fn a_key_beside_a_board_follows_a_flip_and_is_reported_where_it_is_wrong() {
    let level = |spawn: &str, row: &str| format!("  {{ {spawn}, map: ['#####', '{row}', '#####'] }},\n");
    let list = |levels: &[String]| format!("const L = [\n{}];\n", levels.concat());
    let folder = Folder::with(&[("gridls.toml", CAVES), ("a.js", &list(&[level("spawn: { x: 1, y: 1 }", "#..>#")]))]);
    folder.run("edit a.js copy-board").prints(0, &[]);
    folder.run("edit a.js --board 2 flip-x").prints(0, &[]);
    let both = [level("spawn: { x: 1, y: 1 }", "#..>#"), level("spawn: { x: 3, y: 1 }", "#>..#")];
    assert_eq!(folder.read("a.js"), list(&both));
    let boards = folder.json("report")["boards"].take();
    assert_eq!(json!([boards[0]["sameAs"], boards[1]["sameAs"]]), json!([null, { "path": "a.js", "board": 1 }]));
    folder.write("a.js", list(&[level("spwan: [1, 1]", "#..>#"), level("spawn: 'door'", "#..>#")]));
    folder.run("check").prints(1, &["'spawn' beside this board is missing", "should be a place such as [1, 2]"]);
}

#[test]
fn a_numbered_variable_is_copied_under_the_next_free_number() {
    let level = |number: u32| format!("level{number} = ['#####', '#..>#', '#####']\n");
    let config = CAVES.replace("start = 'spawn'", "start = [1, 1]");
    let folder = Folder::with(&[("gridls.toml", &config), ("a.py", &(level(1) + &level(2)))]);
    folder.run("edit a.py copy-board").prints(0, &[]);
    assert_eq!(folder.read("a.py"), level(1) + &level(3) + &level(2));
}

#[test]
fn a_variable_that_is_part_of_a_larger_statement_is_not_copied() {
    let level = "level1 = ['O_W', '_X_', '___'];";
    for code in [format!("if (hard)\n  {level}\nelse\n  load();\n"), format!("export const a = 1,\n  {level}\n")] {
        let folder = Folder::with(&[("a.js", &code)]);
        folder.run("edit a.js copy-board").prints(1, &["not in a list"]);
        assert_eq!(folder.read("a.js"), code);
    }
}

#[test]
fn a_flip_is_refused_where_the_start_could_not_follow() {
    let code = "const L = [{ spawn: [1, 1, 90], map: ['#####', '#..>#', '#####'] }];\n";
    let folder = Folder::with(&[("gridls.toml", CAVES), ("a.js", code)]);
    folder.run("edit a.js flip-x").prints(1, &["'spawn' beside this board cannot be read"]);
}

#[test]
fn a_walled_maze_with_a_slip_is_still_claimed() {
    let maze = "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+\n";
    let folder = Folder::with(&[("two.txt", &format!("{maze}\n{maze}")), ("star.txt", &maze.replace("S  ", "S *"))]);
    folder.run("check").prints(1, &["unknown-tile", "star.txt", "stray-text", "two.txt"]);
}

#[test]
fn a_format_of_the_project_keeps_a_name_that_is_now_built_in() {
    let config = "[format.walled]\nfiles = ['a.txt']\nborder = 'wall'\ntiles = { '.' = {}, '#' = { role = 'wall' } }";
    let folder = Folder::with(&[("gridls.toml", config), ("a.txt", "###\n#.#\n###\n")]);
    folder.run("check").prints(0, &["no problems"]);
}
