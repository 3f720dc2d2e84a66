use std::io::{Read, Write};
use std::process::Child;

use crate::Folder;

#[test]
fn the_creator_asks_again_refuses_and_saves_only_when_told() {
    let folder = Folder::with(&[]);
    let answers = "three\n0\n2\n3\n2\n2\n1\n1\n9\n2\n1\n1\n2\n3\n0\n0\n7\n4\n";
    let dialogue = [
        "Level Map Creator",
        "'three' is not a whole number.",
        "at least one row",
        "___\n___\n",
        "won't fit",
        "___\n_==\n",
        "P__\n_==\n",
        "The choices are",
    ];
    folder.answer("menu a.level", answers).prints(0, &[&dialogue[..], &["not saved", "Goodbye!"]].concat());
    assert!(!folder.path("a.level").exists());
    folder.answer("menu a.level --save", answers).prints(0, &dialogue);
    assert_eq!(folder.read("a.level"), "P__\n_==\n");
    folder.answer("menu a.level --save", "1\n").prints(0, &["[Clear Level]"]);
    assert_eq!(folder.read("a.level"), "___\n___\n");
}

#[test]
fn the_grid_menu_sets_gets_prints_and_looks() {
    let folder = Folder::with(&[("test.txt", "2 2\r\nA B\r\nC D\r\n")]);
    let dialogue = ["A B\nC D\n", "Value is: 4", "not a valid location", "A B\n4 4\n", "A exists", "C does not exist"];
    folder.answer("menu test.txt --save", "1\n1\n4\n2\n0\n1\n2\n5 5\n3\n4\nA\n4\nC\nbye\n").prints(0, &dialogue);
    assert_eq!(folder.read("test.txt"), "2 2\r\nA B\r\n4 4\r\n");
}

#[test]
fn the_maze_game_draws_each_move() {
    let folder = Folder::with(&[("a.xsb", "######\n#@$ .#\n######\n")]);
    folder
        .answer("play", "left\nhop\ndd\nrrdrruu\n")
        .prints(0, &["[Maze Game]\nO.X._.X.X.\n", "out of bounds", "'hop' is not a move", "O._._.X._.\n", "You win!"]);
    folder.answer("play", "down\n").prints(1, &["Which direction do you want to move?"]);
    folder.answer("play a.xsb", "u\nr\nr\n").prints(0, &["That way is blocked.", "#   O $ . # \n", "You win!"]);
}

fn read_until(menu: &mut Child, text: &str) {
    let (mut seen, mut byte) = (Vec::new(), [0]);
    while !seen.ends_with(text.as_bytes()) {
        menu.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
}

#[test]
fn a_saving_menu_that_is_killed_has_lost_nothing() {
    let folder = Folder::with(&[("a.level", "__\n")]);
    let mut menu = folder.start("menu a.level --save");
    menu.stdin.as_mut().unwrap().write_all(b"3\n0\n0\n").unwrap();
    read_until(&mut menu, "P_");
    menu.kill().unwrap();
    menu.wait().unwrap();
    assert_eq!(folder.read("a.level"), "P_\n");
}

#[test]
fn the_menu_builds_on_a_change_made_while_it_waits() {
    let folder = Folder::with(&[("a.level", "___\n")]);
    let mut menu = folder.start("menu a.level --save");
    read_until(&mut menu, "choice");
    folder.write("a.level", "=__\n");
    menu.stdin.as_mut().unwrap().write_all(b"3\n2\n0\n").unwrap();
    assert!(menu.wait_with_output().unwrap().status.success());
    assert_eq!(folder.read("a.level"), "=_P\n");
}

/// `script` gives the game a terminal. Text written while that is raw would lack its carriage returns.
#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_the_board_is_drawn_straight_and_the_arrow_keys_move() {
    let folder = Folder::with(&[("a.maze", "O_\nXW\n")]);
    let script = r#"coproc script -qefc "'$0' play a.maze" screen
        for key in C B; do read -rd '?' <&"${COPROC[0]}"; printf '\e[%s' $key >&"${COPROC[1]}"; done; wait; cat screen"#;
    folder.shell(script).prints(0, &["Esc leaves.\r\nO._.\r\nX.W.\r\n", "Right\r\n_.O.\r\n", "You win!"]);
}
