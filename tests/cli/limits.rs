//! Past the limits there is a clear refusal, and below them an answer. Where the system can, memory is capped at 512 MiB.

use crate::{Folder, Run};

fn capped(folder: &Folder, line: &str) -> Run {
    #[cfg(target_os = "linux")]
    return folder.shell(&format!("ulimit -v 524288; $0 {line}"));
    #[cfg(not(target_os = "linux"))]
    return folder.run(line);
}

#[test]
fn what_is_too_large_is_refused() {
    let folder = Folder::with(&[
        ("declared.grid", "5001 5000\nA\n"),
        ("overflow.level", "99999999999999999999999 99999999999999999999999\n_\n"),
        ("header.map", "type octile\nheight 900000\nwidth 900000\nmap\n.\n"),
        ("bomb.sok", "9999(9999(9999#))|#@$.#\n"),
        ("bombs.sok", &"9000000#|#@$.#|5#\n\n".repeat(50)),
        ("small.level", "P\n"),
        ("blank.maze", &"\n".repeat(1_000_001)),
        ("tall.maze", &"_\n".repeat(1_000_001)),
    ]);
    std::fs::File::create(folder.path("long.level")).unwrap().set_len(1 << 32).unwrap();
    for name in [
        "declared.grid",
        "overflow.level",
        "header.map",
        "bomb.sok",
        "bombs.sok",
        "long.level",
        "blank.maze",
        "tall.maze",
    ] {
        capped(&folder, &format!("check {name}")).prints(1, &["error[too-large]", "25,000,000 cells and 64 MiB"]);
        capped(&folder, &format!("show {name}")).prints(2, &["too-large"]);
    }
    for line in [
        "new a.level 5001 5000",
        "new a.level 9223372036854775807 9223372036854775807",
        "edit small.level resize 25000001 1",
    ] {
        capped(&folder, line).prints(1, &["is too large"]);
    }
}

#[test]
fn awkward_shapes_get_their_answer() {
    let distinct: String =
        (0..40_000).map(|value| format!("{value}{}", if value % 200 == 199 { '\n' } else { ' ' })).collect();
    let shapes = [
        ("row.maze", format!("{}W\n", "_".repeat(200_000)), 0, "no problems"),
        ("column.maze", format!("{}W\n", "_\n".repeat(50_000)), 0, "no problems"),
        ("distinct.grid", format!("200 200\n{distinct}"), 0, "no problems"),
        ("errors.level", format!("{}\n", "#?".repeat(100)).repeat(200), 1, "…and 39800 more"),
        ("spike.xsb", format!("{}\n#@$.#\n{}", "#".repeat(50_000), "#####\n".repeat(20_000)), 0, "no problems"),
        ("many.xsb", "#####\n#@$.#\n#####\n\n".repeat(10_000), 0, "no problems"),
    ];
    for (name, text, status, answer) in shapes {
        capped(&Folder::with(&[(name, &text)]), &format!("check {name}")).prints(status, &[answer]);
    }
}
