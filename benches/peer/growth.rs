//! Jobs whose cost must grow with their size, and not with its square. Each is a process, run in a folder of its own.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Figures, GRIDLS, Table, Target, timed};

const ROOM: &str = "########\n#@..#..#\n#.#...>#\n########\n";

type Files = Vec<(String, String)>;

struct Job {
    name: &'static str,
    /// The smaller size. It is large enough that starting the process is only a small part of the time.
    size: usize,
    files: fn(usize) -> Files,
    arguments: &'static [&'static str],
    status: i32,
}

const JOBS: [Job; 9] = [
    Job {
        name: "rows with comments: `insert-column`",
        size: 5000,
        files: commented_rows,
        arguments: &["edit", "a.level", "insert-column", "1"],
        status: 0,
    },
    Job {
        name: "rows with comments: `resize` to two rows",
        size: 5000,
        files: commented_rows,
        arguments: &["edit", "a.level", "resize", "8", "2"],
        status: 0,
    },
    Job {
        name: "rows with comments in Python: `insert-column`",
        size: 3000,
        files: commented_strings,
        arguments: &["edit", "a.py", "insert-column", "1", "--as", "level"],
        status: 0,
    },
    Job {
        name: "`[[override]]` tables, a file each",
        size: 300,
        files: overrides_by_file,
        arguments: &["check"],
        status: 0,
    },
    Job {
        name: "`[[override]]` tables, a board each",
        size: 500,
        files: overrides_by_name,
        arguments: &["check"],
        status: 0,
    },
    Job { name: "tiles in a legend", size: 2000, files: large_legend, arguments: &["check"], status: 0 },
    Job {
        name: "unknown values, and tiles",
        size: 2000,
        files: unknown_values,
        arguments: &["check", "--output-format", "json"],
        status: 1,
    },
    Job { name: "files for `init`", size: 500, files: many_files, arguments: &["init", "--print"], status: 0 },
    Job {
        name: "depth of folders for `init`",
        size: 30,
        files: deep_folders,
        arguments: &["init", "--print"],
        status: 0,
    },
];

pub fn rows(table: &mut Table) {
    for job in &JOBS {
        let sides = [job.size * 10, job.size].map(|size| (tempfile::tempdir().unwrap(), (job.files)(size)));
        sides.iter().for_each(|(folder, files)| write(folder.path(), files));
        let [large, small] = Figures::in_turns(7, |side| {
            let (folder, files) = &sides[side];
            if job.arguments[0] == "edit" {
                write(folder.path(), files);
            }
            let mut command = Command::new(GRIDLS);
            command.args(job.arguments).current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
            let (time, status) = timed(|| command.status().unwrap());
            assert_eq!(status.code(), Some(job.status), "{}", job.name);
            time
        });
        table.row(&format!("Ten times the {}", job.name), &large, &small, Target::AtMostTimes(14.0));
    }
}

fn write(folder: &Path, files: &Files) {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn commented_rows(rows: usize) -> Files {
    vec![("a.level".into(), each(rows, |y| format!("__P_===_ // ledge {y}\n")))]
}

fn commented_strings(rows: usize) -> Files {
    vec![("a.py".into(), format!("LEVEL = [\n{}]\n", each(rows, |y| format!("    \"__P_===_\",  # ledge {y}\n"))))]
}

fn overrides_by_file(count: usize) -> Files {
    let table = |nth: usize| format!("[[override]]\nfiles = ['maps/{nth}.maze']\nrules = {{ tile-case = 'off' }}\n");
    let mazes = (0..count).map(|nth| (format!("maps/{nth}.maze"), "O_X\n__w\n".into()));
    mazes.chain([("gridls.toml".into(), each(count, table))]).collect()
}

fn overrides_by_name(count: usize) -> Files {
    let table = |nth: usize| {
        format!("[[override]]\nfiles = ['*.xsb']\nnames = ['Room {nth}']\nrules = {{ dead-box = 'off' }}\n")
    };
    let pack = each(count, |nth| format!("; Room {nth}\n#####\n#@$.#\n#####\n\n"));
    vec![("a.xsb".into(), pack), ("gridls.toml".into(), each(count, table))]
}

/// A legend of `count` numbers, and a sheet of as many from `first`.
fn tile_set(count: usize, first: usize) -> Files {
    let legend = each(count, |nth| format!("{nth} = {{ role = '{}' }}\n", ["floor", "wall"][nth % 2]));
    let sheet = each(count, |nth| format!("{}{}", first + nth, if nth % 50 == 49 { "\n" } else { "," }));
    vec![
        ("a.csv".into(), sheet),
        ("gridls.toml".into(), format!("[format.game]\nfiles = ['*.csv']\n[format.game.tiles]\n{legend}")),
    ]
}

fn large_legend(count: usize) -> Files {
    tile_set(count, 0)
}

fn unknown_values(count: usize) -> Files {
    tile_set(count, count)
}

/// Five files a folder: three levels, some code and a note.
fn game_folder(folder: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let levels = (1..4).map(|nth| (format!("level{nth}.txt"), ROOM));
    let others =
        [("main.py".into(), "def main():\n    print('hello')\n"), ("notes.txt".into(), "Some notes on these rooms.\n")];
    let folder = folder.to_string();
    levels.chain(others).map(move |(name, text)| (format!("{folder}/{name}"), text.into()))
}

fn many_files(count: usize) -> Files {
    (0..count / 5).flat_map(|nth| game_folder(&format!("world{nth}"))).collect()
}

fn deep_folders(depth: usize) -> Files {
    (1..=depth).flat_map(|depth| game_folder(&vec!["w"; depth].join("/"))).collect()
}
