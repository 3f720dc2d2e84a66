//! Real repositories, and the pre-commit hook. These need `git` and `bash`.

use std::os::unix::fs::symlink;

use crate::{Folder, GRIDLS, Run};

const BROKEN: &str = "_#\n__\n";

#[test]
fn a_walk_takes_what_git_tracks_although_gitignore_names_it() {
    let folder = Folder::with(&[
        ("game/.gitignore", "build/\n*.level\n"),
        ("game/a.maze", "OXW\n"),
        ("game/build/kept.level", BROKEN),
        ("game/build/made.level", BROKEN),
        ("game/build/.hidden.level", BROKEN),
        ("game/gone.level", BROKEN),
        ("game/z.maze", "OXW\n"),
    ]);
    folder
        .shell("cd game && git init -q && git add -f build/kept.level build/.hidden.level gone.level && rm gone.level")
        .prints(0, &[]);
    let paths = |line: &str| -> Vec<String> {
        let found = folder.json(line)["diagnostics"].take();
        found.as_array().unwrap().iter().map(|found| found["path"].as_str().unwrap().into()).collect()
    };
    for line in ["check", "check game"] {
        assert_eq!(paths(line), ["game/a.maze", "game/build/kept.level", "game/z.maze"], "{line}");
        assert_eq!(folder.run(line).err, "");
    }
    assert_eq!(paths("check game/build"), ["game/build/kept.level"]);
    folder
        .shell("PATH=/nowhere $0 check game")
        .prints(1, &["Checked 2 files", "warning: git did not list its files in game"]);
}

/// Runs the hook's `entry` as pre-commit does: with the user's `args`, then the staged files.
fn hook(game: &Folder, arguments: &str) -> Run {
    let checkout = Folder::with(&[(".github/pre-commit-hook", include_str!("../../.github/pre-commit-hook"))]);
    std::fs::create_dir_all(checkout.path("target/hook/bin")).unwrap();
    symlink(GRIDLS, checkout.path("target/hook/bin/gridls")).unwrap();
    let entry = include_str!("../../.pre-commit-hooks.yaml").lines().find_map(|line| line.strip_prefix("  entry: "));
    game.shell(&format!("bash '{}'/{} {arguments}", checkout.path("").display(), entry.unwrap()))
}

#[test]
fn the_hook_checks_a_whole_project_when_its_settings_change() {
    let config = "[format.mine]\nfiles = ['*.txt']\ntiles = { a = {} }\n";
    let game =
        Folder::with(&[("gridls.toml", ""), ("a.level", BROKEN), ("b/gridls.toml", config), ("b/c.txt", "aa\nab\n")]);
    hook(&game, "b/gridls.toml").prints(1, &["b/c.txt:2:2", "Checked 1 file"]);
    hook(&game, "a.level gridls.toml").prints(1, &["Checked 2 files"]);
}

#[test]
fn the_hook_tells_a_staged_file_from_a_flag() {
    let game = Folder::with(&[("-notes.md", "Notes\n"), ("-a.level", "_p\n")]);
    hook(&game, "--fix -notes.md -a.level").prints(0, &["Checked 1 file", "Fixed 1 file", "Skipped 1 file"]);
}
