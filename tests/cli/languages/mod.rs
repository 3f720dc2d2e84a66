//! Random edits to literals with awkward cells. What each file holds, before and after, is asked of its own language.

mod literals;
mod tools;

use std::collections::HashMap;
use std::process::Command;

use fastrand::Rng;

use crate::{Folder, GRIDLS};
use literals::{LITERALS, Literal, NEW_VALUES};

const EDITS_OF_EACH: usize = 40;
const SIDE: usize = 5;

/// A cell as its language's tool prints it, or one that an edit writes.
#[derive(Clone, Debug)]
enum Cell {
    Old(String),
    New(&'static str),
}

type Rows = Vec<Vec<Cell>>;
type Change = Box<dyn Fn(&mut Rows)>;

fn generated(literal: &Literal, random: &mut Rng) -> String {
    let runs: Vec<Vec<&str>> = literal.cells.split(' ').map(|run| run.split('¦').collect()).collect();
    let [before, open, close, joint, after] = literal.frame;
    let mut row = || {
        let mut cells: Vec<&str> = Vec::new();
        while cells.len() < SIDE {
            let run = &runs[random.usize(..runs.len())];
            // Spaces at the start of every line would be indentation.
            let is_indent = cells.is_empty() && run[0] == "␠" && open.is_empty();
            cells.extend(if cells.len() + run.len() > SIDE || is_indent { &["."] } else { &run[..] });
        }
        format!("{open}{}{close}", cells.join(literal.between).replace('␠', " "))
    };
    format!("{before}{}{after}", Vec::from_iter((0..SIDE).map(|_| row())).join(joint))
}

/// The arguments of an edit, and what it does to the cells.
fn random_edit(random: &mut Rng) -> (Vec<String>, Change) {
    let (x, y, value) = (random.usize(..SIDE), random.usize(..SIDE), NEW_VALUES[random.usize(..NEW_VALUES.len())]);
    let transpose = |rows: &Rows| (0..SIDE).map(|x| rows.iter().map(|row| row[x].clone()).collect()).collect();
    let (edit, change): (String, Change) = match random.u8(..12) {
        0..3 => (format!("set\t--\t{x}\t{y}\t{value}"), Box::new(move |rows| rows[y][x] = Cell::New(value))),
        3 => (format!("set-row\t--\t{y}\t{value}"), Box::new(move |rows| rows[y].fill(Cell::New(value)))),
        4 => ("flip-x".into(), Box::new(|rows| rows.iter_mut().for_each(|row| row.reverse()))),
        5 => ("flip-y".into(), Box::new(|rows| rows.reverse())),
        6 => ("transpose".into(), Box::new(move |rows| *rows = transpose(rows))),
        7 => (format!("delete-column\t{x}"), Box::new(move |rows| rows.iter_mut().for_each(|row| _ = row.remove(x)))),
        8 => (format!("delete-row\t{y}"), Box::new(move |rows| _ = rows.remove(y))),
        9 => (
            format!("insert-column\t{x}"),
            Box::new(move |rows| rows.iter_mut().for_each(|row| row.insert(x, Cell::New("1")))),
        ),
        10 => (format!("insert-row\t{}", y + 1), Box::new(move |rows| rows.insert(y + 1, vec![Cell::New("1"); SIDE]))),
        _ => (format!("copy\t{x}\t{y}\t1\t1\t{y}\t{x}"), Box::new(move |rows| rows[x][y] = rows[y][x].clone())),
    };
    (edit.split('\t').map(String::from).collect(), change)
}

fn as_string(value: &str) -> String {
    value.chars().fold("s".into(), |text, c| format!("{text}.{}", u32::from(c)))
}

/// Whether a tool's line has these cells. A new one may be a string, or a number or constant that is written so.
fn holds(printed: &str, rows: &Rows) -> bool {
    let is_cell = |(found, cell): (&str, &Cell)| match cell {
        Cell::Old(old) => found == old,
        Cell::New(value) => {
            let as_bytes = as_string(&String::from_iter(value.bytes().map(char::from)));
            [as_string(value), as_bytes, format!("v{value}")].contains(&found.into())
        }
    };
    let is_row = |(found, row): (&str, &Vec<Cell>)| {
        found.split(',').count() == row.len() && found.split(',').zip(row).all(is_cell)
    };
    printed.split('/').count() == rows.len() && printed.split('/').zip(rows).all(is_row)
}

/// What each language reads in each file.
fn values(folder: &Folder) -> HashMap<String, String> {
    let printed: String = tools::readers().iter().map(|script| folder.shell(script).prints(0, &[]).out).collect();
    printed.lines().filter_map(|line| line.split_once(' ')).map(|(name, rows)| (name.into(), rows.into())).collect()
}

/// `GRIDLS_SEED` tries other boards and edits.
#[test]
#[ignore = "needs python3 with PyYAML, node, cc, ruby, php and lua5.4; .ci/run runs it"]
fn each_edit_gives_the_planned_cells_in_its_language_or_is_refused() {
    let mut random = Rng::with_seed(std::env::var("GRIDLS_SEED").map_or(2026, |seed| seed.parse().unwrap()));
    let folder =
        Folder::with(&[("gridls.toml", "[format.game]\nfiles = ['a*']\nnames = ['L']\ncells = 'chars'\nempty = '1'")]);
    let mut files = Vec::new();
    for (kind, literal) in LITERALS.iter().enumerate() {
        for nth in 0..EDITS_OF_EACH {
            let (name, text) = (format!("a{kind}_{nth}.{}", literal.extension), generated(literal, &mut random));
            folder.write(&name, &text);
            files.push((kind, name, text, random_edit(&mut random)));
        }
    }
    let before = values(&folder);
    let edit =
        |name: &str, arguments: &[String]| folder.finish(Command::new(GRIDLS).args(["edit", name]).args(arguments), "");
    let runs = Vec::from_iter(files.iter().map(|(_, name, _, (arguments, _))| edit(name, arguments)));
    let after = values(&folder);

    let (mut made, mut wrong) = (vec![0; LITERALS.len()], Vec::new());
    for ((kind, name, text, (arguments, change)), run) in files.iter().zip(runs) {
        let cells = |row: &str| row.split(',').map(|cell| Cell::Old(cell.into())).collect();
        let mut rows: Rows = before[name].split('/').map(cells).collect();
        assert!(rows.len() == SIDE && rows.iter().all(|row| row.len() == SIDE), "{name} is {}:\n{text}", before[name]);
        change(&mut rows);
        let is_right = match run.status {
            0 => holds(&after[name], &rows),
            status => status == 1 && folder.read(name) == *text,
        };
        made[*kind] += usize::from(run.status == 0);
        if !is_right {
            wrong.push(format!(
                "{arguments:?} {}\n{text}becomes\n{}which is {}",
                run.err,
                folder.read(name),
                after[name]
            ));
        }
    }
    assert!(wrong.is_empty(), "{} are wrong:\n\n{}", wrong.len(), wrong[..wrong.len().min(8)].join("\n\n"));
    // Refusing everything would pass the rest.
    assert!(made.iter().all(|&made| made * 3 >= EDITS_OF_EACH), "few edits were made of some literal: {made:?}");
    println!("edits made of each literal: {made:?}");
}
