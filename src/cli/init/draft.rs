//! One `[format.…]` table for levels that are laid out alike and share a legend.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::evidence::Hint;
use super::found::{Folders, LevelFile};
use super::legend::{self, Guess};
use super::toml::{layout_keys, list, string};
use crate::board::picture::Look;
use crate::board::{Board, Document, Spelling};
use crate::format::builtin;
use crate::format::config::Config;
use crate::play::{Effort, Grid, solve};
use crate::project::Project;
use crate::rules::diagnose_once;
use crate::text::wording::{count, listed, quoted};

/// With more values than this, they are the numbers of a tile set, and a legend would help nobody.
const MOST_TILES: usize = 64;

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

/// `files` is everything in the project, so that no glob claims more than these levels.
pub fn draft(name: &str, levels: &[&LevelFile], broken: &[PathBuf], files: &Folders) -> Draft {
    let boards: Vec<&Board> = levels.iter().flat_map(|level| &level.boards).collect();
    let mut paths: Vec<&Path> = levels.iter().map(|level| &level.path).chain(broken).map(PathBuf::as_path).collect();
    paths.sort();
    let mut settings = format!("\n[format.{name}]\nfiles = {}\n", list(globs(&paths, files).into_iter()));
    settings.extend(names(levels).map(|names| {
        format!("names = {}  # the other literals in these files are no levels\n", list(names.into_iter()))
    }));
    settings += &layout_keys(levels, !levels[0].layout.is_host && levels.iter().any(|level| level.boards.len() > 1));
    if boards.iter().filter(|board| is_ragged(board)).count() * 5 > boards.len() {
        settings += "ragged = true  # guess: many rows differ in length\n";
    }
    let (tiles, is_floor_sure) = legend::guess(&boards);
    let value_with = |wanted: &str| {
        tiles.iter().find(|tile| tile.role.is_some_and(|(role, _)| role == wanted)).map(|tile| tile.value)
    };
    settings.extend(value_with("floor").map(|floor| format!("empty = {}\n", string(floor))));
    if tiles.len() > MOST_TILES {
        return Draft {
            table: settings,
            doubts: vec![format!("It has {} values, so any value is allowed.", tiles.len())],
        };
    }
    if !is_floor_sure {
        settings += "auto-pad = false  # remove this once 'empty' is right, and --fix will pad short rows with it\n";
    } else if !broken.is_empty() || !are_all_rows(levels, value_with("start").is_some()) {
        settings += "auto-pad = false  # remove this if each line is a level's row, and --fix will pad short ones\n";
    }
    let with_movement = |movement: &str, tiles: &[Guess]| Draft {
        table: format!(
            "{settings}{movement}\n\n[format.{name}.tiles]\n{}",
            tiles.iter().map(tile_line).collect::<String>()
        ),
        doubts: Vec::from_iter(unknown_tiles(tiles)),
    };

    // Movement is switched on only if every level bears it out, since the roles are guesses.
    if let Some(tiles) = value_with("start").and_then(|_| legend::with_boxes(&tiles, &boards)) {
        let pushing = with_movement("movement = \"push\"  # guess: no box is stuck this way", &tiles);
        if holds_for_all(&pushing.table, name, levels, has_no_fault) {
            return pushing;
        }
    }
    let walking = with_movement("movement = \"4-way\"  # guess: every level can be won this way", &tiles);
    if value_with("start").and(value_with("goal")).is_some() && holds_for_all(&walking.table, name, levels, is_won) {
        return walking;
    }
    let mut draft = with_movement(
        "# movement = \"4-way\"  # or \"8-way\", \"jump\" or \"push\": checks that each level can be won",
        &tiles,
    );
    draft.doubts.push("It could not tell how the player moves: set 'movement' to have each level judged.".into());
    draft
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

fn unknown_tiles(tiles: &[Guess]) -> Option<String> {
    let unknown: Vec<String> = tiles.iter().filter(|tile| tile.role.is_none()).map(|tile| quoted(tile.value)).collect();
    match unknown.len() {
        0 => None,
        1 => Some(format!("It could not tell what {} does.", unknown[0])),
        2..=8 => Some(format!("It could not tell what {} do.", listed(&unknown, "and"))),
        many => Some(format!("It could not tell what {} do.", count(many, "tile"))),
    }
}

fn tile_line(tile: &Guess) -> String {
    match tile.role {
        Some((role, evidence)) => format!("{} = {{ role = \"{role}\" }}  # guess: {evidence}\n", string(tile.value)),
        None => format!("{} = {{ role = \"unmodelled\" }}  # not known: give it a role\n", string(tile.value)),
    }
}

/// A few odd rows are mistakes to report, unless they only lack spaces at their ends.
fn is_ragged(board: &Board) -> bool {
    let odd = ((1.0 - Look::of(board).evenness) * board.rows.len() as f64).round() as usize;
    let is_trimmed =
        board.spelling() == Spelling::CharsWithSpaces && board.count_text(" ") > 0 && board.header.size().is_none();
    odd * 4 > board.rows.len().max(8) || (is_trimmed && odd > 1)
}

/// Whether each file passes this test, when it is read with the drafted table.
fn holds_for_all(table: &str, name: &str, levels: &[&LevelFile], test: fn(&Document) -> bool) -> bool {
    let Some(format) = Config::parse(table).ok().and_then(|config| config.format(name).ok().cloned()) else {
        return false;
    };
    levels.iter().all(|level| {
        let format = Project::none().asked_format(&level.path, Some(&format)).ok().flatten();
        format.is_some_and(|format| test(&Document::new(level.text.as_str(), format)))
    })
}

fn is_won(document: &Document) -> bool {
    let is_solved = |board: &Board| solve(&Grid::of(board), Effort::Editor).solution.is_win();
    diagnose_once(document, 1, None).errors == 0 && document.boards.iter().all(is_solved)
}

/// A win is too much to ask of a hard Sokoban board.
fn has_no_fault(document: &Document) -> bool {
    let report = diagnose_once(document, 1, None);
    report.errors + report.others == 0
}

/// Globs of titles that take in the levels and leave out the other pictures, where there are such and titles can tell.
fn names(levels: &[&LevelFile]) -> Option<IndexSet<String>> {
    let others: BTreeSet<&str> =
        levels.iter().flat_map(|level| &level.other_titles).map(|title| title.as_deref().unwrap_or_default()).collect();
    let begins_other = |stem: &str| others.range(stem..).next().is_some_and(|other| other.starts_with(stem));
    let name = |board: &Board| {
        let title = board.title.as_ref()?;
        let stem = title.find(|c: char| c == '[' || c.is_ascii_digit()).map(|at| &title[..at]);
        Some(stem.filter(|stem| !begins_other(stem)).map_or(title.clone(), |stem| format!("{stem}*")))
    };
    levels.iter().flat_map(|level| &level.boards).map(name).collect::<Option<_>>().filter(|_| !others.is_empty())
}

/// For each folder: all files of the extension, or those that start alike, or else each by name.
pub fn globs(levels: &[&Path], files: &Folders) -> Vec<String> {
    let slashed = |path: &Path| path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    let mut folders: IndexMap<_, Vec<&Path>> = IndexMap::new();
    levels.iter().for_each(|level| folders.entry(level.parent()).or_default().push(level));
    let globs_of = |paths: Vec<&Path>| {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let ending =
            paths[0].extension().map(|extension| format!(".{}", extension.to_string_lossy())).unwrap_or_default();
        let stem: String = name(paths[0]).chars().take_while(|c| c.is_alphabetic()).collect();
        let claims_just_these = |start: &&str| {
            let is_claimed = |file: &Path| name(file).starts_with(start) && name(file).ends_with(&ending);
            let claimed = files.beside(paths[0]).filter(|file| is_claimed(file));
            // The next source file to be written is unlikely to be a level.
            let is_wide =
                start.is_empty() && (ending.is_empty() || crate::format::host::Language::of(paths[0]).is_some());
            !is_wide
                && (paths.len() > 1 || crate::format::host::Language::of(paths[0]).is_none())
                && claimed.map(PathBuf::as_path).eq(paths.iter().copied())
        };
        match ["", &stem].into_iter().find(claims_just_these) {
            Some(start) => vec![format!(
                "{}*{}",
                globset::escape(&slashed(&paths[0].with_file_name(format!("{start}_"))))
                    .strip_suffix('_')
                    .unwrap_or_default(),
                globset::escape(&ending)
            )],
            None => paths.iter().map(|path| globset::escape(&slashed(path))).collect(),
        }
    };
    folders.into_values().flat_map(globs_of).collect()
}
