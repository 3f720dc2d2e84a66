use serde_json::json;

use crate::Folder;

#[test]
fn a_draft_reads_each_kind_of_level_at_its_size() {
    let levels = [
        (
            "world.txt",
            "4 3\r\n1 1\r\n2 2 2 2\r\n2 0 0 2\r\n2 2 2 2\r\n\r\nTiles are ids.\r\n",
            [4, 3],
            "header = [\"width height\", \"_ _\"]",
        ),
        ("Level1.txt", "1 3 5\n#####\n#p x#\n#####\n", [5, 3], "header = [\"_ height width\"]"),
        ("maps/[a].csv", "-1,-1,-1,3\n-1,12,-1,-1\n0,0,0,0\n", [4, 3], "empty = \"-1\""),
        ("maze.txt", "#####\n#A  #\n### #\n B  #\n#####\n", [5, 5], "\nmovement = \"4-way\""),
        (
            "room.txt",
            "1 1 1\n1 0 1\n1 0 1\n1 1 1\n",
            [3, 4],
            "\"1\" = { role = \"wall\" }  # guess: it forms the border",
        ),
        ("cave.txt", "3 6\n20\n-\nWWWWWW\nW.P.rW\nWWWWWW\n", [6, 3], "header = [\"height width\", \"_\"]"),
        (
            "level.json",
            r#"[["Empty","Empty","Empty"],["Empty","Wall","Empty"],["Empty","Empty","Empty"],["Empty","Empty","Empty"],["Empty","Empty","Empty"],["Empty","Empty","Empty"]]"#,
            [3, 6],
            "empty = \"Empty\"",
        ),
    ];
    for (name, text, [width, height], setting) in levels {
        let folder =
            Folder::with(&[(name, text), ("notes.txt", "To do:\nmore levels, and some music\nfix the jump\n")]);
        folder.run("init").prints(0, &["Wrote gridls.toml"]);
        assert!(folder.read("gridls.toml").contains(setting), "{}", folder.read("gridls.toml"));
        folder.run("check").prints(0, &["Checked 1 file"]);
        let board = folder.json(&format!("show {name}"))["boards"][0].take();
        assert_eq!([&board["width"], &board["height"]], [&json!(width), &json!(height)], "{name}");
    }
}

#[test]
fn nothing_is_overwritten_or_made_up() {
    let folder = Folder::with(&[("main.c", "int main(void) {\n    return 0;\n}\n")]);
    folder.run("init").prints(1, &["No levels were found"]);
    folder.write("gridls.toml", "# mine\n");
    folder.run("init").prints(1, &["is there already"]);
    assert_eq!(folder.read("gridls.toml"), "# mine\n");
}

#[test]
fn a_drawn_frame_is_no_floor_to_walk_on() {
    let folder = Folder::with(&[("level1.txt", "+------+\n|P..#.X|\n|...#..|\n|...#..|\n+------+\n")]);
    folder.run("init").prints(0, &["Wrote gridls.toml"]);
    let draft = folder.read("gridls.toml");
    assert!(draft.contains("\"-\" = { role = \"wall\" }") && draft.contains("# movement = "), "{draft}");
}

#[test]
fn boxes_and_targets_are_known_by_their_numbers() {
    let level = "WWWWWWW\nW-----W\nWP-B-XW\nW--B-XW\nWWWWWWW\n";
    let folder = Folder::with(&[("level1.txt", level)]);
    folder.run("init").prints(0, &["Wrote gridls.toml"]);
    assert_eq!(folder.json("solve level1.txt")["pushes"], 4, "{}", folder.read("gridls.toml"));

    // One of each, and a box in a corner.
    for other in [level.replace("W--B-XW", "W-----W"), level.replace("W--B-XW", "WB---XW")] {
        let folder = Folder::with(&[("level1.txt", &other)]);
        folder.run("init").prints(0, &["Wrote gridls.toml"]);
        assert!(!folder.read("gridls.toml").contains("role = \"box\""), "{other}");
    }
}

#[test]
fn a_long_pack_is_parted_at_titles_that_are_as_wide_as_its_rows() {
    let pack: String = (1..=1100).map(|nth| format!("; {nth}\n######\n#@..>#\n######\n\n")).collect();
    let folder = Folder::with(&[("levels.txt", &pack)]);
    folder.run("init").prints(0, &["1100 levels"]);
    folder.run("check").prints(0, &["no problems"]);
    assert_eq!(folder.json("show levels.txt --board 1050")["boards"][0]["title"], "1050");
}

#[test]
fn a_draft_does_not_let_fix_pad_what_may_be_no_level() {
    let table = "V12\n1400\n1401\n1410\n1400\n1001\n1010\n1100\n1101\n";
    let cars = "100000\n100220\n133000\n#\n000000\n022200\n330100\n";
    for (name, text) in [("table.dat", table), ("cars.txt", cars)] {
        let folder = Folder::with(&[(name, text)]);
        folder.run(&format!("init {name}")).prints(0, &[]);
        folder.run("check --fix");
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn a_list_of_numbers_is_no_level() {
    let numbers = String::from_iter((0..40).map(|nth| format!("{}\n", 1000 + nth * 11)));
    let table =
        String::from_iter((0..256).map(|code| format!("{code:04X}{}", if code % 16 == 15 { "\n" } else { "" })));
    Folder::with(&[("ranges.txt", &numbers), ("ascii.enc", &table)]).run("init").prints(1, &["No levels were found"]);
}

#[test]
fn markup_is_no_level_whatever_its_name() {
    let tags = String::from_iter((0..8).map(|id| format!("<t id=\"{id}\" w=\"1\" h=\"1\"/>\n")));
    let markup = format!("<?xml version=\"1.0\"?>\n{tags}");
    Folder::with(&[("game.vcxproj.filters", &markup)]).run("init").prints(1, &["No levels were found"]);
}
