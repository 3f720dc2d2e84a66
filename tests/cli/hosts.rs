//! Levels in source code.

use crate::Folder;

const GAME: &str = "LEVELS = [\n    ['#####', '#@.>#', '#####'],\n    ['#####', '#@#>#', '#####'],\n]\nHERO_SPRITE = ['.##.', '####', '.##.']\n";

#[test]
fn a_host_is_searched_when_it_is_named_or_set_up() {
    let folder = Folder::with(&[("game.py", GAME), ("util.py", "WORDS = ['one', 'two', 'six']\n")]);
    assert_eq!(folder.json("check .")["checked"], 0);
    assert_eq!(folder.json("show game.py")["boards"][2]["title"], "HERO_SPRITE");
    folder.run("edit util.py clear").prints(2, &["no board was found in util.py"]);
    folder.run("init --print").prints(
        0,
        &[
            "files = [\"game.py\"]",
            "names = [\"LEVELS*\"]",
            "role = \"wall\" }  # guess: it forms the border",
            "2 levels in game.py",
        ],
    );
    assert!(!folder.path("gridls.toml").exists());
    folder.run("init").prints(0, &["Wrote gridls.toml", "gridls report"]);
    folder.write("gridls.toml", folder.read("gridls.toml").replace("# movement", "movement"));
    folder.run("check .").prints(1, &["unreachable-goal", "game.py:3:19", "Checked 1 file"]);
}

#[test]
fn two_formats_share_a_file_by_their_names() {
    let config =
        "[format.a]\nfiles = ['*.py']\nnames = ['LEVELS[0]']\n[format.b]\nfiles = ['*.py']\nnames = ['HERO*']\n";
    let folder = Folder::with(&[("game.py", GAME), ("gridls.toml", config)]);
    assert_eq!([1, 2].map(|board| folder.json(&format!("show game.py --board {board}"))["format"].take()), ["a", "b"]);
}

#[test]
fn a_board_that_cannot_be_read_is_not_passed_in_silence() {
    let config = "[format.game]\nfiles = ['*.js']\nextends = 'maze'";
    let folder = Folder::with(&[("gridls.toml", config), ("a.js", "const m = [\n  'O__'\n  '_X_',\n  '__W',\n];\n")]);
    folder.run("check").prints(0, &["unread-board", "a comma is missing", "a.js:2:3", "1 warning"]);
    folder.run("edit a.js resize 3 3").prints(2, &["a.js:2: The board 'm' is not checked"]);
}
