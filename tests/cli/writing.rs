//! Files stay whole, and terminals stay safe.

use std::fs;
use std::io::Read;
use std::path::Path;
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
fn a_file_with_two_names_keeps_both() {
    let folder = Folder::with(&[("a.level", "P__\n")]);
    fs::hard_link(folder.path("a.level"), folder.path("b.level")).unwrap();
    folder.run("edit a.level resize 2 1").prints(0, &[]);
    assert_eq!((folder.read("b.level"), fs::read_dir(folder.path("")).unwrap().count()), ("P_\n".into(), 2));
}

#[test]
fn writers_at_once_lose_nothing() {
    let folder = Folder::with(&[("a.level", "____________\n")]);
    std::thread::scope(|scope| {
        for x in 0..12 {
            let folder = &folder;
            scope.spawn(move || folder.run(&format!("edit a.level item {x} 0")).prints(0, &[]));
        }
    });
    assert_eq!((folder.read("a.level"), fs::read_dir(folder.path("")).unwrap().count()), ("PPPPPPPPPPPP\n".into(), 1));
}

#[test]
fn an_edit_gives_the_name_to_a_new_file() {
    let folder = Folder::with(&[("a.level", "P_\n")]);
    let old = identity(&folder.path("a.level"));
    folder.run("edit a.level clear").prints(0, &[]);
    assert_ne!(identity(&folder.path("a.level")), old);
    assert_eq!((folder.read("a.level"), fs::read_dir(folder.path("")).unwrap().count()), ("__\n".into(), 1));
}

#[cfg(unix)]
fn identity(path: &Path) -> u64 {
    std::os::unix::fs::MetadataExt::ino(&fs::metadata(path).unwrap())
}

#[cfg(windows)]
fn identity(path: &Path) -> u64 {
    winapi_util::file::information(fs::File::open(path).unwrap()).unwrap().file_index()
}

#[cfg(windows)]
#[test]
fn a_file_that_a_game_holds_open_is_written_in_place() {
    use std::os::windows::fs::OpenOptionsExt;
    // What C's `fopen` shares: reading and writing, but not renaming.
    const READ_AND_WRITE: u32 = 3;

    let folder = Folder::with(&[("a.level", "P_\n")]);
    let held = fs::File::options().read(true).share_mode(READ_AND_WRITE).open(folder.path("a.level")).unwrap();
    folder.run("edit a.level clear").prints(0, &[]);
    assert_eq!(std::io::read_to_string(held).unwrap(), "__\n");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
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

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("a.level", &format!("{}\n", "_#".repeat(200)).repeat(500))]);
    for line in
        ["show a.level", "find a.level _", "check a.level --output-format json", "completions zsh", "new - 900 900"]
    {
        let mut child = folder.start(line);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr), "", "{line}");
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
    fn extended_attributes_are_kept() {
        let folder = Folder::with(&[("a.level", "P_\n")]);
        let old = identity(&folder.path("a.level"));
        xattr::set(folder.path("a.level"), "user.author", b"Ann").unwrap();
        folder.run("edit a.level clear").prints(0, &[]);
        assert_eq!(xattr::get(folder.path("a.level"), "user.author").unwrap().unwrap(), b"Ann");
        assert_ne!(identity(&folder.path("a.level")), old, "it was written in place");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_keeps_its_acl_and_gains_none_from_its_folder() {
        use std::os::unix::fs::MetadataExt;

        // As the kernel stores it. The owner and one other user may write, but the file's group may only read.
        let acl = |user: u32| {
            let entries =
                [(1u16, 6u16, u32::MAX), (2, 6, user), (4, 4, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
            let mut bytes = 2u32.to_le_bytes().to_vec();
            for (tag, rights, id) in entries {
                bytes.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
            }
            bytes
        };
        let folder = Folder::with(&[("with.level", "P_\n"), ("without.level", "P_\n")]);
        xattr::set(folder.path("with.level"), "system.posix_acl_access", &acl(1001)).unwrap();
        xattr::set(folder.path(""), "system.posix_acl_default", &acl(1002)).unwrap();
        for (name, expected) in [("with.level", Some(acl(1001))), ("without.level", None)] {
            let old = fs::metadata(folder.path(name)).unwrap();
            folder.run(&format!("edit {name} clear")).prints(0, &[]);
            let new = fs::metadata(folder.path(name)).unwrap();
            assert_eq!(xattr::get(folder.path(name), "system.posix_acl_access").unwrap(), expected);
            assert_eq!(new.mode(), old.mode());
            assert_ne!(new.ino(), old.ino(), "it was written in place");
        }
    }

    #[cfg(target_os = "macos")]
    #[test]
    fn a_file_keeps_its_acl_and_gains_none_from_its_folder() {
        let folder = Folder::with(&[("with.level", "P_\n"), ("without.level", "P_\n")]);
        let script = "chmod +a 'daemon deny write' with.level && chmod +a 'everyone allow write,file_inherit' .";
        folder.shell(script).prints(0, &[]);
        for name in ["with.level", "without.level"] {
            let old = exacl::getfacl(folder.path(name), None).unwrap();
            folder.run(&format!("edit {name} clear")).prints(0, &[]);
            assert_eq!(exacl::getfacl(folder.path(name), None).unwrap(), old);
        }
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
}
