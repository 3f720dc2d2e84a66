//! Every board has a verdict or a reason, and says what it rests on.

use serde_json::{Value, json};

use crate::Folder;

const TILES: &str = r##"
[format.game.tiles]
"." = {}
"#" = { role = "wall" }
"@" = { role = "start" }
">" = { role = "goal" }
"$" = { role = "item", required = true }
"^" = { role = "hazard" }
"~" = { role = "ice" }
"?" = { role = "unmodelled", name = "lever" }
w = { role = "arrow", direction = "left" }
E = { role = "enemy" }
B = { role = "box" }
k = { role = "key", link = "a" }
K = { role = "door", link = "a" }
s = { role = "key", link = "small" }
S = { role = "door", link = "small", uses-key = true }
x = { role = "target" }
c = { role = "crumbling" }
p = { role = "plate", link = "p" }
P = { role = "gate", link = "p" }
O = { role = "teleporter" }
"##;
const WALK: &str = "movement = '4-way'";
const JUMP: &str =
    "movement = 'jump'\njump = { height = 1, distance = 3 }\nrules = { soft-lock = 'warning', unused-role = 'off' }";

fn game(settings: &str, board: &str) -> Folder {
    let config = format!("[format.game]\nfiles = ['*.txt']\ncells = 'chars'\n{settings}\n{TILES}");
    Folder::with(&[("gridls.toml", &config), ("a.txt", board)])
}

fn reported(settings: &str, board: &str, keys: &[&str]) -> Value {
    let row = game(settings, board).json("report")["boards"][0].take();
    keys.iter().map(|&key| row[key].clone()).collect()
}

fn codes(settings: &str, board: &str) -> Value {
    let found = game(settings, board).json("check")["diagnostics"].take();
    found.as_array().unwrap().iter().map(|found| found["code"].clone()).collect()
}

#[test]
fn a_board_with_no_verdict_says_why_and_what_to_do() {
    let cases = [
        ("", "@.>", json!([null, "no-movement"]), "set movement"),
        (WALK, "@.>\n.!.", json!(["unknown", "has-errors"]), "errors are mended"),
        (WALK, "@..", json!(["unknown", "nothing-to-win"]), "add a goal"),
        (WALK, "@?>", json!(["unknown", "unmodelled"]), "give '?' (lever) at (1, 0) a role"),
        (JUMP, "#####\n@.B.>", json!(["unknown", "unmodelled"]), "cannot use 'B' (box) at (2, 1); make it floor"),
    ];
    for (settings, board, expected, advice) in cases {
        assert_eq!(reported(settings, board, &["outcome", "reason"]), expected);
        game(settings, board).run("report --deny-undecided").prints(1, &[advice, "1 with no verdict"]);
    }
    game(WALK, "@#>").run("report --deny-undecided").prints(0, &["1 cannot be won"]);
    Folder::with(&[]).run("report --deny-undecided").prints(1, &["0 boards"]);
}

#[test]
fn solve_keeps_its_outcome_beside_the_reason() {
    let solution = game(WALK, "@.>\n.!.").json("solve a.txt");
    assert_eq!([&solution["outcome"], &solution["reason"]], ["solved", "has-errors"]);
}

#[test]
fn a_win_says_what_it_assumes() {
    assert_eq!(reported(WALK, "@.>", &["reason", "assumes"]), json!([null, []]));
    let said = json!([["enemies-ignored", "grid-jump"], "winnable in 2 steps (enemies ignored, rough jumps)"]);
    assert_eq!(reported(JUMP, "@E>", &["assumes", "verdict"]), said);
    game(WALK, "@E>").run("solve a.txt").prints(0, &["Solved in 2 moves. Enemies were ignored."]);
}

#[test]
fn a_jumper_is_stuck_only_where_the_game_cannot_be_lost() {
    let pit = |top: &str, floor: &str| format!("{top}\n#...#\n#...#\n#{floor}#\n");
    assert_eq!(codes(JUMP, &pit("@...>", "...")), json!(["soft-lock"]));
    assert_eq!(codes(JUMP, &pit("@...>", "..^")), json!([]));
}

#[test]
fn a_pit_is_found_among_more_coins_than_can_be_weighed() {
    let (coins, wall) = ("$".repeat(40), "#".repeat(41));
    let board = format!("@{coins}..>\n{wall}..#\n{wall}..#\n");
    assert_eq!(codes(JUMP, &board), json!(["soft-lock"]));
    assert_eq!(reported(JUMP, &board, &["assumes"]), json!([["grid-jump", "soft-locks-unchecked"]]));
}

#[test]
fn spare_keys_and_idle_boxes_do_not_stop_a_verdict() {
    for (key, door) in [("k..", "K"), ("s..", "S")] {
        let board = |end: &str| format!("@{}{door}{end}\n{}###\n", key.repeat(30), ".".repeat(91));
        assert_eq!(reported(WALK, &board(".>"), &["cost", "optimal", "assumes"]), json!([93, true, []]));
        assert_eq!(codes(WALK, &board("#>")), json!(["unreachable-goal"]));
    }
    let field = format!("@...........\n{}...........>\n", "...B....B...\n............\n".repeat(4));
    assert_eq!(reported(WALK, &field, &["cost", "optimal"]), json!([20, true]));
    assert_eq!(codes(WALK, &field.replace(".\n...........>", "#\n..........#>")), json!(["unreachable-goal"]));
}

#[test]
fn loose_boxes_hide_nothing_that_is_shut_off() {
    let room = |end: &str| format!("@.........{end}\n{}", ".B..B..B..####\n..........####\n".repeat(2));
    for end in ["P>p#", "P>#p", "w>##"] {
        assert_eq!(codes(WALK, &room(end)), json!(["unreachable-goal"]), "{end}");
    }
    game(WALK, &room("#x##")).run("check").prints(1, &["No box can be pushed onto the target at (11, 0)"]);
}

#[test]
fn an_easy_win_is_found_among_countless_positions() {
    let cracked = format!("@{0}\n{1}{0}>\n", "c".repeat(9), "cccccccccc\n".repeat(8));
    assert_eq!(reported(WALK, &cracked, &["cost", "optimal"]), json!([18, true]));
}

#[test]
fn a_route_ends_at_the_cell_asked_for_and_moves_no_box() {
    let blocks = format!("{WALK}\ngoal-blocks = true");
    game(&blocks, "@kK#").run("solve a.txt --to 3,0").prints(1, &["cannot stand on (3, 0)"]);
    game(&blocks, ">@kK.").run("solve a.txt --to 4,0").prints(0, &["3 moves"]);
    game(WALK, "@kKB..").run("solve a.txt --to 4,0").prints(0, &["4 moves"]);
    game("movement = 'push'", "@kKB..").run("solve a.txt --to 4,0").prints(1, &["no way"]);
}

#[test]
fn a_teleport_to_the_next_cell_is_no_step() {
    assert_eq!(reported(JUMP, "@OO>", &["cost"]), json!([2]));
}

#[test]
fn a_goal_that_blocks_is_no_unreachable_floor() {
    assert_eq!(
        codes(&format!("{WALK}\ngoal-blocks = true\nrules = {{ unreachable-floor = 'warning' }}"), "@kK>"),
        json!([])
    );
}

#[test]
fn a_stored_win_may_slide() {
    let folder = Folder::with(&[
        ("gridls.toml", "[format.sokoban.tiles]\n'~' = { role = 'ice' }"),
        ("a.xsb", "#######\n#@~ $.#\n#######\n\nSolution\nrR\n"),
    ]);
    folder.run("solve a.xsb").prints(0, &["Solved in 2 moves", "rR"]);
}

#[test]
fn physics_takes_its_numbers_from_the_game_and_from_nowhere_else() {
    let config = "[format.a]\nfiles = ['a.txt']\nmovement = 'jump'\nfalling-loses = true\n\
        tiles = { '.' = {}, '#' = { role = 'wall' }, '@' = { role = 'start' }, G = { role = 'goal' } }\n\
        physics = { tile = 16, run = 2, jump = 4.75, gravity = 'src/game.py:GRAVITY' }";
    let files = [("gridls.toml", config), ("a.txt", "@.......G\n##....###\n"), ("src/game.py", "GRAVITY = 1 / 4\n")];
    let folder = Folder::with(&files);
    let moves = folder.json("solve a.txt")["moves"].take();
    let moves = Vec::from_iter(moves.as_array().unwrap().iter().filter_map(|word| word.as_str())).join(",");
    folder.run(&format!("play a.txt --moves {moves}")).prints(0, &["You win!"]);
    folder.run("report").prints(0, &["% leeway"]);
    folder.write("src/game.py", "GRAVITY = 0.5\n");
    folder.run("solve a.txt").prints(1, &["The jump from (1, 0) to (6, 0) is", "pixels short"]);
    folder.write("src/game.py", "GRAVITY = G\nG = GRAVITY\n");
    folder.run("check").prints(1, &["bad-config", "never sets 'GRAVITY' to a number"]);
    #[cfg(unix)]
    {
        let outside = Folder::with(&[("game.py", "GRAVITY = 0.25\n")]);
        std::fs::remove_file(folder.path("src/game.py")).unwrap();
        std::os::unix::fs::symlink(outside.path("game.py"), folder.path("src/game.py")).unwrap();
        folder.run("check").prints(1, &["outside the folder of gridls.toml"]);
    }
}
