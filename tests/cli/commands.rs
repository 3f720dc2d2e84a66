use serde_json::json;

use crate::Folder;

const GRID: (&str, &str) = ("test.txt", "3 2\nA -1 C\nD A <&\n");
const MAZE: (&str, &str) = ("a.maze", "O_X\nX_W\n");

#[test]
fn show_get_and_find() {
    let folder = Folder::with(&[GRID]);
    assert_eq!(folder.run("show test.txt").out, "A -1 C\nD A <&\n");
    assert_eq!(
        folder.json("show test.txt"),
        json!({ "format": "grid", "boards": [{ "title": null, "width": 3, "height": 2, "rows": [["A", "-1", "C"], ["D", "A", "<&"]] }] })
    );
    folder.run("show test.txt --array python").prints(0, &["level = [\n    [\"A\", \"-1\", \"C\"],"]);
    assert_eq!(folder.run("get test.txt 0 1").out, "D\n");
    folder.run("get test.txt -1 0").prints(1, &["This is not a valid location! (-1, 0) is outside the 3×2 board."]);
    assert_eq!(folder.run("find test.txt A").out, "0 0\n1 1\n");
    assert_eq!(folder.json("find test.txt -1"), json!({ "exists": true, "count": 1, "cells": [{ "x": 1, "y": 0 }] }));
    folder.run("find test.txt 3").prints(1, &["3 does not exist"]);
    folder.run("show test.txt --as gird").prints(2, &["Did you mean 'grid'?"]);
    folder.run("show test.txt --board 2").prints(2, &["There is no board 2: the file holds 1 board"]);
}

#[test]
fn new_and_edit() {
    let folder = Folder::with(&[]);
    for line in [
        "new a.level 4 2",
        "edit a.level platform 1 1 3",
        "edit a.level item 0 0",
        "new b.grid 2 1",
        "edit b.grid set-row 0 -7",
    ] {
        folder.run(line).prints(0, &[]);
    }
    folder.run("new a.level 1 1").prints(1, &["a.level is there already"]);
    folder.run("edit a.level platform 2 0 3").prints(
        1,
        &["This platform won't fit in the level! It would run from (2, 0) to (4, 0), and the level is 4×2."],
    );
    assert_eq!([folder.read("a.level"), folder.read("b.grid")], ["P___\n_===\n", "2 1\n-7 -7\n"]);
    assert_eq!(folder.answer("edit - rotate --as level", "P_\r\n").out, "P\r\n_\r\n");
}

#[test]
fn play_and_solve() {
    let folder = Folder::with(&[
        MAZE,
        GRID,
        ("b.maze", "OXW\n"),
        ("c.xsb", "#####\n#@$.#\n#####\n"),
        ("d.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"),
    ]);
    folder.run("solve a.maze").prints(0, &["Solved in 3 moves.\nRight Down Right\n"]);
    folder.run("play a.maze --moves rdr").prints(0, &["Right     (2, 1)\n", "_._.X.\nX._.O.\n", "You win!"]);
    folder.run("play a.maze --moves Down").prints(1, &["You hit a wall – Game Over!"]);
    assert_eq!(folder.json("play a.maze --solution")["outcome"], "won");
    assert_eq!(folder.json("solve a.maze --from 1,1")["cost"], 1);
    assert_eq!(folder.json("solve d.map --from 0,0 --to 2,1")["moves"], json!(["DownRight", "Right"]));
    folder.run("solve b.maze").prints(1, &["The goal cannot be reached."]);
    folder.run("solve c.xsb").prints(0, &["1 push: R"]);
    folder.run("solve c.xsb --time 0").prints(3, &["ran out of time"]);
    folder.run("play test.txt").prints(2, &["set movement"]);
}

#[test]
fn a_jumper_follows_its_path_and_takes_no_typed_moves() {
    let folder = Folder::with(&[("m.txt", "-----\n-----\nXX-XX\n")]);
    let solution = folder.json("solve m.txt --as mario");
    assert_eq!((&solution["moves"], &solution["cost"]), (&json!([]), &json!(4)));
    assert_eq!(folder.json("play m.txt --as mario")["outcome"], "won");
    folder.run("play m.txt --as mario --moves r").prints(1, &["Typed moves are not possible"]);
}

#[test]
fn render_draws_tiles_the_route_and_values_as_text() {
    let folder = Folder::with(&[MAZE, GRID]);
    for line in ["render a.maze -o a.png --route", "render a.maze -o a.svg --route", "render test.txt -o b.svg"] {
        folder.run(line).prints(0, &[]);
    }
    let picture = tiny_skia::Pixmap::load_png(folder.path("a.png")).unwrap();
    let colour = |x, y| picture.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    assert_eq!(
        (picture.width(), colour(80, 16), colour(48, 32)),
        (96, Some([0x5b, 0x5f, 0x6b]), Some([0xe8, 0x33, 0x6d]))
    );
    assert!(folder.read("a.svg").contains(r#"points="0.5,0.5 1.5,0.5 1.5,1.5 2.5,1.5""#));
    assert!(folder.read("b.svg").contains(">&lt;&amp;</text>"));
    folder.write("b.grid", "2 1\n_ H\n");
    folder.run("render b.grid -o b.png").prints(0, &[]);
    let labelled = tiny_skia::Pixmap::load_png(folder.path("b.png")).unwrap();
    let is_ink = |(x, y)| labelled.pixel(x, y).unwrap().red() == 0;
    assert_eq!([(16, 14), (16, 23), (46, 14), (46, 9)].map(is_ink), [false, true, true, false]);
    folder.run("render a.maze -o a.jpg").prints(2, &["must end in .png, .svg or .gif"]);
}

#[test]
fn a_verdict_on_a_board_with_errors_comes_with_a_warning() {
    let folder = Folder::with(&[("typo.maze", "O#W\n"), ("walled.maze", "OXW\n")]);
    folder.run("solve typo.maze").prints(0, &["Solved", "this board has errors"]);
    folder.run("play typo.maze --moves rr").prints(0, &["You win!", "this board has errors"]);
    assert_eq!(folder.run("solve walled.maze").err, "");
}

#[test]
fn a_new_csv_file_has_commas() {
    let folder = Folder::with(&[]);
    folder.run("new a.csv 3 2").prints(0, &[]);
    folder.run("edit a.csv set 0 0 12").prints(0, &[]);
    assert_eq!(folder.read("a.csv"), "12,0,0\n0,0,0\n");
}

#[test]
fn explain_completions_and_the_schema() {
    let folder = Folder::with(&[]);
    folder.run("explain ragged-row").prints(0, &["ragged-row\n\nError. A row is shorter", "Fixes: pad"]);
    folder.run("explain raged-row").prints(2, &["Did you mean 'ragged-row'?"]);
    folder.run("completions bash").prints(0, &["set-row"]);
    assert_eq!(
        folder.run("schema").out,
        include_str!("../../docs/gridls.schema.json"),
        "run: gridls schema > docs/gridls.schema.json"
    );
}

#[test]
fn the_manual_s_first_format_works_as_written() {
    let manual = include_str!("../../docs/config.md");
    let block = |language: &str| {
        manual.split_once(&format!("```{language}\n")).and_then(|(_, rest)| rest.split_once("```")).unwrap().0
    };
    let folder = Folder::with(&[("gridls.toml", block("toml")), ("levels/one.txt", block("text"))]);
    folder.run("check").prints(0, &["Checked 1 file: no problems."]);
    folder.run("solve levels/one.txt").prints(0, &["Solved in"]);
}

#[test]
fn water_is_crossed_only_from_water() {
    let folder = Folder::with(&[("a.map", "type octile\nheight 1\nwidth 4\nmap\n.WWW\n")]);
    assert_eq!(folder.json("solve a.map --from 1,0 --to 3,0")["cost"], 2);
    assert_eq!(folder.json("solve a.map --from 0,0 --to 3,0")["outcome"], "unsolvable");
}
