//! One `[format.…]` table for levels that are laid out alike and share a legend.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::code::Code;
use super::find::{Folders, Hint, LevelFile};
use super::globs::{globs, names};
use super::levels::Levels;
use super::looks::{self, Pictures};
use super::physics;
use super::program::{circle_of, own_program};
use super::readings::Chooser;
use super::table::{Reading, Setting};
use super::tiles::{Evidence, Legend, pushing, shapes};
use super::toml::{layout_keys, list, string};
use super::tree::Tree;
use super::trial::Trial;
use crate::board::picture::Look;
use crate::board::{Board, Cell, Spelling};
use crate::format::{Role, builtin};
use crate::text::wording::{count, listed, quoted};

pub struct Draft {
    pub table: String,
    /// What could not be told, a sentence each.
    pub doubts: Vec<String>,
}

/// The names that formats have been given, and for each stem, the last number put after it.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    /// After the folder that the levels are in, where that makes a new and simple name.
    pub fn next(&mut self, levels: &[&LevelFile]) -> String {
        let folder =
            levels[0].path.parent().and_then(Path::file_name).map(|name| name.to_string_lossy().to_lowercase());
        let is_simple = |name: &String| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
        };
        let stem = folder.filter(is_simple).unwrap_or_else(|| "game".into());
        let number = self.numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { stem.clone() } else { format!("{stem}{number}") };
            if builtin::named(&name).is_none() && self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

/// What a draft is made from, beside its levels.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    /// Everything in the project, so that no glob claims more than the levels.
    pub files: &'a Folders,
    /// `None` where the code is not to be read.
    pub tree: Option<&'a Tree<'a>>,
    pub pictures: &'a Pictures<'a>,
}

/// `broken` are files that the format takes in too.
pub fn draft(name: &str, files: &[&LevelFile], broken: &[PathBuf], game: Game) -> Draft {
    let levels = &Levels::new(files);
    let mut paths: Vec<&Path> = files.iter().map(|file| &file.path).chain(broken).map(PathBuf::as_path).collect();
    paths.sort();
    let mut head = format!("\n[format.{name}]\nfiles = {}\n", list(globs(&paths, game.files).into_iter()));
    if let Some(names) = names(files) {
        head += &format!("names = {}  # the other literals in these files are no levels\n", list(names.into_iter()));
    }
    head += &layout_keys(files, !files[0].layout.is_host && files.iter().any(|file| file.boards.len() > 1));
    let circle = game.tree.filter(|_| !levels.has_too_many_values()).map(|tree| (tree, circle_of(levels, tree)));
    let code =
        &own_program(Code::new(circle.as_ref().map_or(Vec::new(), |(tree, circle)| tree.sources(circle))), levels);
    let evidence = &Evidence::new(code, levels);
    if levels.boards.iter().filter(|board| is_ragged(board)).count() * 5 > levels.boards.len() {
        head += "ragged = true  # guess: many rows differ in length\n";
    } else if evidence.values_known() > 1
        && levels.boards.iter().any(|board| board.common_width().is_none() && board.header.size().is_none())
    {
        head += "ragged = true  # guess: the game has a level whose rows differ in length\n";
    }
    if levels.has_too_many_values() {
        let open = levels.values.iter().take(3).find(|spread| shapes::looks_open(spread.value));
        head.extend(open.map(|spread| format!("empty = {}\n", string(spread.value))));
        return Draft {
            table: head,
            doubts: vec![format!("It has {} values, so any value is allowed.", levels.values.len())],
        };
    }

    let notes = circle.as_ref().map_or(Vec::new(), |(tree, circle)| tree.notes(circle));
    let sokoban_at = pushing::said_at(evidence, &notes);
    // The word alone may be left over from another project.
    let is_sokoban =
        sokoban_at.is_some() && !pushing::readings(&evidence.legend(&notes, false), levels, true).is_empty();
    let gravity = if is_sokoban { None } else { physics::gravity_at(code) };
    let legend = evidence.legend(&notes, gravity.is_some());
    head += padding(levels, &legend, !broken.is_empty());
    let trial = &Trial { name, head: &head, levels, code };
    let mut chooser = Chooser { evidence, sokoban_at, trial, pictures: game.pictures, doubts: Vec::new() };
    let reading = with_border(chooser.choose(&legend, gravity), levels);
    let styles = circle.as_ref().map_or(Vec::new(), |(tree, circle)| tree.style_sheets(circle));
    let looks = looks::read(evidence, game.pictures, &styles, &reading.legend);
    let doubts = unknown_tiles(levels, &reading.legend).into_iter().chain(chooser.doubts).collect();
    Draft { table: reading.text(name, &head, levels, &looks), doubts }
}

/// `--fix` must invent no cells.
fn padding(levels: &Levels, legend: &Legend, has_broken: bool) -> &'static str {
    let floor = legend.first(Role::Floor);
    if !floor.is_some_and(|floor| shapes::is_floor_sure(levels, levels.values[floor].value)) {
        "auto-pad = false  # remove this once 'empty' is right, and --fix will pad short rows with it\n"
    } else if has_broken || !are_all_rows(levels.files, legend.has(Role::Start)) {
        "auto-pad = false  # remove this if each line is a level's row, and --fix will pad short ones\n"
    } else {
        ""
    }
}

fn with_border(reading: Reading, levels: &Levels) -> Reading {
    let is_walled = |board: &&Board| {
        let (right, bottom) = (board.width.saturating_sub(1), board.height.saturating_sub(1));
        let across = (0..=right).flat_map(|x| [Cell::at(x, 0), Cell::at(x, bottom)]);
        let mut ring = across.chain((0..=bottom).flat_map(|y| [Cell::at(0, y), Cell::at(right, y)]));
        let is_wall = |cell: Cell| {
            board.get(cell).is_some_and(|it| reading.legend.role_of(levels, board.text_of(it)) == Role::Wall)
        };
        board.common_width() == Some(board.width) && ring.all(is_wall)
    };
    let border =
        levels.boards.iter().all(is_walled).then(|| Setting::guess("border", string("wall"), "every level has one"));
    reading.with(border)
}

/// Whether these are surely levels, with no line among their rows that may be something else.
fn are_all_rows(levels: &[&LevelFile], has_start: bool) -> bool {
    let is_named = |level: &LevelFile, board: &Board| {
        Hint::of_path(&level.path).max(Hint::of(board.title.as_deref().unwrap_or_default())) == Hint::Strong
    };
    let is_sure =
        |level: &LevelFile, board: &Board| board.common_width().is_some() && (has_start || is_named(level, board));
    levels.iter().all(|level| level.boards.iter().all(|board| is_sure(level, board)))
}

fn unknown_tiles(levels: &Levels, legend: &Legend) -> Option<String> {
    let unknown: Vec<String> = levels
        .values
        .iter()
        .zip(&legend.0)
        .filter(|(_, guess)| guess.role == Role::Unmodelled)
        .map(|(it, _)| quoted(it.value))
        .collect();
    match unknown.len() {
        0 => None,
        1 => Some(format!("It could not tell what {} does.", unknown[0])),
        2..=8 => Some(format!("It could not tell what {} do.", listed(&unknown, "and"))),
        many => Some(format!("It could not tell what {} do.", count(many, "tile"))),
    }
}

/// A few odd rows are mistakes to report, unless they only lack spaces at their ends.
fn is_ragged(board: &Board) -> bool {
    let odd = ((1.0 - Look::of(board).evenness) * board.rows.len() as f64).round() as usize;
    let is_trimmed =
        board.spelling() == Spelling::CharsWithSpaces && board.count_text(" ") > 0 && board.header.size().is_none();
    odd * 4 > board.rows.len().max(8) || (is_trimmed && odd > 1)
}
