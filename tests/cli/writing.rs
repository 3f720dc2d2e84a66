//! Files stay whole, and terminals stay safe.

use std::fs;
use std::process::Command;

use crate::{Folder, GRIDLS};

#[test]
fn a_kill_at_any_moment_leaves_the_old_file_or_the_new() {
    let board = |row: &str| format!("{}\n", row.repeat(100)).repeat(300);
    for (arguments, old, new) in [
        (&["edit", "a.level", "clear"], board("=_"), board("__")),
        (&["check", "--fix", "a.level"], board("p_"), board("P_")),
    ] {
        let folder = Folder::with(&[]);
        // Later and later, until a run gets to its end.
        for delay in (0..).map(|step| std::time::Duration::from_micros((500.0 * 1.3f64.powi(step)) as u64)) {
            folder.write("a.level", &old);
            let mut child = Command::new(GRIDLS)
                .args(arguments)
                .current_dir(folder.path(""))
                .stdout(std::process::Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(delay);
            child.kill().unwrap();
            let (has_ended, text) = (child.wait().unwrap().success(), folder.read("a.level"));
            assert!(text == new || (text == old && !has_ended));
            if text == new {
                break;
            }
            assert!(delay.as_secs() < 60, "the file is never written");
        }
    }
}

#[test]
fn a_read_only_file_is_left_as_it_is() {
    let folder = Folder::with(&[("a.level", "_p\n")]);
    let mut permissions = fs::metadata(folder.path("a.level")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.level"), permissions).unwrap();
    folder.run("edit a.level clear").prints(2, &["cannot write a.level: it is read-only."]);
    folder.run("check --fix").prints(2, &["tile-case", "it is read-only"]);
    assert_eq!(folder.read("a.level"), "_p\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[
        ("a.grid", "2 1\n\x1b[2J \u{9b}\x07\n"),
        ("a.maze", "O\x1bW\n___\n"),
        ("a.xsb", "; \x1b]0;x\n#####\n#@$.#\n#####\n\n#####\n#@$.#\n#####\n"),
    ]);
    let lines = [
        "check",
        "check --output-format github",
        "show a.grid",
        "show a.xsb",
        "show a.grid --output-format json",
        "show a.grid --array python",
        "get a.grid 1 0",
        "menu a.grid",
        "play a.maze --moves \x1b",
    ];
    for run in lines.map(|line| folder.run(line)) {
        assert!(
            !run.out.is_empty() && !(run.out.clone() + &run.err).contains(|c: char| c.is_control() && c != '\n'),
            "{run:?}"
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = Folder::with(&[("real/a.level", "P_\n")]);
        fs::set_permissions(folder.path("real/a.level"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real/a.level", folder.path("link.level")).unwrap();
        folder.run("edit link.level clear").prints(0, &[]);
        assert!(folder.path("link.level").is_symlink());
        assert_eq!(
            (
                folder.read("real/a.level"),
                fs::metadata(folder.path("real/a.level")).unwrap().permissions().mode() & 0o777
            ),
            ("__\n".into(), 0o640)
        );
    }

    #[test]
    fn a_file_with_two_names_keeps_both() {
        let folder = Folder::with(&[("a.level", "P__\n")]);
        fs::hard_link(folder.path("a.level"), folder.path("b.level")).unwrap();
        folder.run("edit a.level resize 2 1").prints(0, &[]);
        assert_eq!((folder.read("b.level"), fs::read_dir(folder.path("")).unwrap().count()), ("P_\n".into(), 2));
    }

    #[test]
    fn writers_at_once_lose_nothing() {
        let folder = Folder::with(&[("a.level", "____________\n")]);
        folder.shell("for x in $(seq 0 11); do $0 edit a.level item $x 0 & done; wait").prints(0, &[]);
        assert_eq!(folder.read("a.level"), "PPPPPPPPPPPP\n");
    }

    #[test]
    fn the_menu_builds_on_a_change_made_while_it_waits() {
        let folder = Folder::with(&[("a.level", "___\n")]);
        let script = "{ until grep -q choice out; do sleep 0.01; done; echo '=__' >a.level; echo 3; echo 2; echo 0; } | $0 menu a.level --save >out";
        folder.write("out", "");
        folder.shell(script).prints(0, &[]);
        assert_eq!(folder.read("a.level"), "=_P\n");
    }

    /// A limit on file size fails the write just as a full disk does.
    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = Folder::with(&[("a.level", "P_\n")]);
        folder.shell("trap '' XFSZ; ulimit -f 4; $0 edit a.level resize 200 200").prints(2, &["cannot write a.level"]);
        assert_eq!((folder.read("a.level"), fs::read_dir(folder.path("")).unwrap().count()), ("P_\n".into(), 1));
    }

    #[test]
    fn link_loops_end_and_the_walk_goes_on() {
        let folder = Folder::with(&[("z.level", "_#\n__\n")]);
        symlink(".", folder.path("again")).unwrap();
        symlink("self.level", folder.path("self.level")).unwrap();
        folder.run("check .").prints(2, &["unknown-tile", "Checked 1 file", "cannot read self.level"]);
    }

    #[test]
    fn a_closed_pipe_ends_quietly() {
        let folder = Folder::with(&[("a.level", &format!("{}\n", "_#".repeat(200)).repeat(500))]);
        for line in
            ["show a.level", "find a.level _", "check a.level --output-format json", "completions zsh", "new - 900 900"]
        {
            assert_eq!(folder.shell(&format!("$0 {line} | head -c 1")).prints(0, &[]).err, "", "{line}");
        }
    }
}
