use serde_json::json;

use crate::Folder;

const OVERLONG: &str = "____\n🌍_===\n____\n";

#[test]
fn snippets_point_at_the_place_and_have_colour_on_request() {
    let folder = Folder::with(&[("a.level", "____\n__===\n")]);
    let plain = folder.run("check a.level").prints(
        1,
        &[
            "error[platform-out-of-bounds]: This platform",
            "--> a.level:2:3",
            "2 | __===\n  |   ^^^\n",
            "Checked 1 file: 1 error, 0 warnings.",
        ],
    );
    assert!(!plain.out.contains('\x1b'));
    folder.run("check a.level --color always").prints(1, &["\x1b["]);
    folder.answer("check - --as level", "_p\n").prints(0, &["warning[tile-case]"]);
}

#[test]
fn json_counts_columns_in_scalars_from_one() {
    let found = Folder::with(&[("a.level", OVERLONG)]).json("check")["diagnostics"][1].take();
    let expected = json!({ "path": "a.level", "code": "platform-out-of-bounds", "severity": "error", "message": found["message"], "line": 2, "column": 3, "endLine": 2, "endColumn": 6, "board": 1, "x": 2, "y": 1 });
    assert_eq!(found, expected);
}

#[test]
fn annotations_cannot_be_broken_out_of() {
    Folder::with(&[("a,b.level", "_%\n__\n")]).run("check --output-format github").prints(
        1,
        &["::error file=a%2Cb.level,line=1,endLine=1,col=2,endColumn=3,title=unknown-tile::a,b.level:1: '%25' at"],
    );
}

#[test]
fn a_folder_is_walked_in_order_and_what_is_no_level_is_skipped() {
    let folder = Folder::with(&[
        ("z.level", OVERLONG),
        ("a/stage1.txt", "_____\n_==_\n__P__\n_____\n"),
        ("test.txt", "1. Build it.\n2. Run the tests again.\n"),
        ("ui.lay", "<?xml version=\"1.0\"?>\n<layout>\n</layout>\n"),
        ("app.js.map", "{\"version\":3}"),
        ("cert.ber", "0\u{1}\u{2}\u{3}\0\u{4}\u{5}"),
        (
            "README.md",
            "A game.\nIt has levels such as:\n\n#####\n#@$.#\n#####\n\nMore are to come.\nSend yours!\nThanks to all.\nEnjoy it.\nBye.\n",
        ),
        ("build/b.level", OVERLONG),
        ("vendor/c.level", OVERLONG),
        (".gitignore", "build/\n"),
        ("gridls.toml", "exclude = ['vendor/**']\n"),
    ]);
    let result = folder.json("check .");
    let paths: Vec<_> = result["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["path"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(
        (paths, &result["checked"], &result["skipped"]),
        (["a/stage1.txt", "z.level", "z.level"].map(String::from).into(), &json!(2), &json!(7))
    );
    folder
        .run("check --skip-unknown README.md vendor/c.level")
        .prints(0, &["Checked 0 files: no level was found.", "gridls init", "Skipped 2 files"]);
    folder
        .run("check gone.level z.level")
        .prints(2, &["platform-out-of-bounds", "Could not read or write 1 file", "cannot read gone.level"]);
}

#[test]
fn a_mistake_in_the_settings_is_reported_once_at_its_place() {
    let folder =
        Folder::with(&[("gridls.toml", "[format.maze]\nstrikt = true\n"), ("a.maze", "o_W\n"), ("b.maze", "O_W\n")]);
    let found = folder.json("check --fix")["diagnostics"].take();
    assert_eq!(
        (found.as_array().unwrap().len(), &found[0]["path"], &found[0]["line"]),
        (1, &json!("gridls.toml"), &json!(2))
    );
    assert_eq!(folder.read("a.maze"), "o_W\n");
    folder.run("show b.maze").prints(2, &["gridls.toml:2:1: 'strikt' is not a key here. Did you mean 'strict'?"]);
}

#[test]
fn fix_keeps_the_encoding_and_reports_what_is_left() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let folder = Folder::with(&[]);
    folder.write("a.level", utf16("\u{feff}____\r\n_p\r\n_#__\r\n"));
    folder.run("check --fix").prints(1, &["unknown-tile", "Fixed 1 file."]);
    assert_eq!(std::fs::read(folder.path("a.level")).unwrap(), utf16("\u{feff}____\r\n_P__\r\n_#__\r\n"));
    assert_eq!(folder.answer("check - --as level --fix", "_p\n").out, "_P\n");
}

#[test]
fn the_examples_are_sound_but_for_the_broken_ones() {
    let result = Folder::with(&[]).finish(
        std::process::Command::new(crate::GRIDLS).args([
            "check",
            "--output-format",
            "json",
            concat!(env!("CARGO_MANIFEST_DIR"), "/examples"),
        ]),
        "",
    );
    let result: serde_json::Value = serde_json::from_str(&result.out).unwrap();
    let mut paths: Vec<&str> =
        result["diagnostics"].as_array().unwrap().iter().map(|found| found["path"].as_str().unwrap()).collect();
    paths.dedup();
    assert!(paths.iter().all(|path| path.contains("broken")), "{paths:?}");
    assert_eq!(
        paths.len(),
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/broken")).unwrap().count()
    );
}

#[test]
fn a_glob_that_matches_nothing_is_pointed_out() {
    let config = "[format.right]\nfiles = ['none', '*.txt']\n[format.wrong]\nfiles = ['levels/']\n";
    let folder = Folder::with(&[("gridls.toml", config), ("a.txt", "ab\n"), ("levels/b.txt", "ab\n")]);
    assert_eq!(
        folder.run("check .").prints(0, &[]).err,
        "warning: in gridls.toml: The glob 'none' of 'right' matches no file.\n\
         warning: in gridls.toml: The glob 'levels' of 'wrong' matches no file.\n"
    );
    assert_eq!(folder.run("check a.txt gridls.toml").err, "");
}

#[test]
fn a_blank_line_does_not_lose_a_board_that_is_known_by_its_content() {
    let folder = Folder::with(&[("a.txt", "######\n#@ $ #\n\n#  . #\n######\n")]);
    folder.run("check .").prints(1, &["open-border", "1 error"]);
}

#[test]
fn a_misspelt_built_in_format_is_a_mistake() {
    let folder = Folder::with(&[("gridls.toml", "[format.levle]\nmovement = 'jump'\n"), ("a.level", "_\n")]);
    folder.run("check .").prints(1, &["bad-config", "Did you mean 'level'?"]);
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let folder = Folder::with(&[(".gitignore", "*\n"), ("game/.git/HEAD", ""), ("game/a.maze", "OXW\n")]);
    folder.run("check game").prints(1, &["unreachable-goal"]);
    folder.run("check game --output-format github").prints(1, &["::error file=a.maze,", "::game/a.maze:1: The goal"]);
}

#[test]
fn a_form_that_passes_for_a_level_is_not_fixed_in_a_walk() {
    let form = "______\n____\n______\n======\n";
    let folder = Folder::with(&[("form.txt", form)]);
    folder.run("check --fix .").prints(1, &["ragged-row"]);
    assert_eq!(folder.read("form.txt"), form);
}

#[test]
fn a_byte_order_mark_is_seen_on_the_disk() {
    Folder::with(&[("a.ber", "\u{feff}11111\n1PCE1\n11111\n")]).run("check").prints(0, &["byte-order-mark"]);
}

#[test]
fn an_annotation_names_its_file_from_the_top_of_the_checkout() {
    let level = "_#\n__\n";
    let folder = Folder::with(&[
        ("game/.git/HEAD", ""),
        ("game/maps/a.level", level),
        ("game/extra/.git/HEAD", ""),
        ("game/extra/b.level", level),
        ("unpacked/c.level", level),
    ]);
    let mut check = std::process::Command::new(crate::GRIDLS);
    check.args(["check", "--output-format", "github"]).arg(folder.path("")).env("GITHUB_WORKSPACE", folder.path(""));
    let run = folder
        .finish(&mut check, "")
        .prints(1, &["file=extra/b.level,", "file=maps/a.level,", "file=unpacked/c.level,"]);
    assert!(!run.out.contains('\\'), "{run:?}");
}

const ONLY_A: &str = "[format.mine]\nfiles = ['levels/*.txt']\ntiles = { a = {} }\n";

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_file_named_in_another_letter_case_keeps_its_glob() {
    let folder = Folder::with(&[("gridls.toml", ONLY_A), ("levels/a.txt", "aa\nab\n")]);
    for line in ["check Levels/a.txt", "check levels/A.TXT", "check LEVELS", "check levels Levels/a.txt"] {
        folder.run(line).prints(1, &["unknown-tile", "Checked 1 file"]);
    }
    assert_eq!(folder.json("show Levels/a.txt")["format"], "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn folders_that_differ_only_in_letter_case_stay_apart() {
    let folder = Folder::with(&[("gridls.toml", ONLY_A), ("levels/a.txt", "aa\nab\n"), ("LEVELS/a.txt", "aa\nab\n")]);
    folder.run("check levels/a.txt").prints(1, &["unknown-tile"]);
    folder.run("check LEVELS/a.txt").prints(0, &["no problems"]);
}

#[test]
fn a_glob_is_not_matched_by_the_files_of_another_project() {
    let config = "[format.mine]\nfiles = ['**/*.txt']\n";
    let folder = Folder::with(&[("a/gridls.toml", config), ("b/gridls.toml", config), ("b/x.txt", "ab\n")]);
    assert_eq!(
        folder.run("check").err.replace('\\', "/"),
        "warning: in a/gridls.toml: The glob '**/*.txt' of 'mine' matches no file.\n"
    );
}
