//! Levels in source code.

use crate::Folder;

#[path = "../support/literals.rs"]
mod literals;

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
    folder.run("init").prints(0, &["Wrote gridls.toml", "gridls check"]);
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
#[ignore = "needs python3, node and cc on the PATH; .ci/run runs it"]
fn each_language_still_parses_after_any_edit() {
    let folder = Folder::with(&[]);
    folder.write("gridls.toml", format!("[format.game]\nfiles = ['*']\n{}", literals::LEGEND));
    let rows = ["#.o#", "#..#", ".o##", "####"].map(|row| row.chars().collect());
    let reshaping = [
        "insert-row 0",
        "insert-row 2",
        "insert-row 4",
        "delete-row 0",
        "delete-row 3",
        "insert-column 4",
        "delete-column 0",
        "rotate",
        "resize 6 6",
        "resize 2 2",
    ];
    let edits: Vec<String> =
        literals::VALUES.iter().map(|value| format!("set 3 3 {value}")).chain(reshaping.map(String::from)).collect();
    let mut made = 0;
    for (nth, template) in literals::TEMPLATES.into_iter().enumerate() {
        for (round, edit) in edits.iter().enumerate() {
            let name = format!("a{nth}_{round}.{}", template[0]);
            folder.write(&name, literals::written(template, &rows));
            made += usize::from(folder.run(&format!("edit {name} {edit}")).status == 0);
        }
    }
    assert!(made > 240, "only {made} edits were made");
    let parsers = r#"set -e
        python3 -W error -c 'import ast, glob, json; [ast.parse(open(f).read(), f) for f in glob.glob("*.py")]; [json.load(open(f)) for f in glob.glob("*.json")]'
        node -e 'for (const f of fs.readdirSync(".")) if (f.endsWith(".js")) new vm.Script(fs.readFileSync(f, "utf8"), { filename: f })'
        cc -fsyntax-only -Werror *.c"#;
    folder.shell(parsers).prints(0, &[]);
}
