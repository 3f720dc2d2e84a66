//! What each file that was found is in the end, now that the other files and the code are known.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::code::Code;
use super::find::{Found, LevelFile, is_built, kind_of, wide_cells};
use super::levels::Levels;
use super::tiles::Evidence;
use super::tree::Tree;

/// The code is read for so many folders of levels. A game has far fewer.
const MOST_FOLDERS: usize = 12;

type Kind = (PathBuf, Option<OsString>);

#[derive(Default)]
pub struct Sorted {
    pub levels: Vec<LevelFile>,
    /// By the name of the format.
    pub built_in: IndexMap<String, Vec<PathBuf>>,
    /// Each with the reason.
    pub left_out: Vec<(PathBuf, &'static str)>,
}

/// The code around each folder, read when it is first needed.
struct Nearby<'a> {
    tree: &'a Tree<'a>,
    by_folder: HashMap<PathBuf, Code<'a>>,
}

impl<'a> Nearby<'a> {
    fn code(&mut self, path: &Path) -> Option<&Code<'a>> {
        let (folder, tree) = (path.with_file_name(""), self.tree);
        if self.by_folder.len() < MOST_FOLDERS && !self.by_folder.contains_key(&folder) {
            self.by_folder
                .insert(folder.clone(), Code::new(tree.sources(&tree.circles(path).pop().unwrap_or_default())));
        }
        self.by_folder.get(&folder)
    }

    fn knows_tiles_of(&mut self, file: &LevelFile) -> bool {
        let files = &[file];
        let levels = &Levels::new(files);
        self.code(&file.path)
            .is_some_and(|code| !levels.has_too_many_values() && Evidence::new(code, levels).values_known() >= 2)
    }

    fn with_true_cells(&mut self, file: LevelFile) -> LevelFile {
        let is_in_code =
            |&width: &usize| self.code(&file.path).is_some_and(|code| wide_cells::is_stepped_by(code, width));
        let width = wide_cells::likely_width(&file).filter(is_in_code);
        width.and_then(|width| wide_cells::read(&file, width)).unwrap_or(file)
    }
}

impl Sorted {
    pub fn of<'a>(found: Vec<(PathBuf, Found)>, tree: &'a Tree<'a>) -> Self {
        let (mut sorted, mut nearby) = (Self::default(), Nearby { tree, by_folder: HashMap::new() });
        let found = without_copies(found);
        let own_kinds = own_kinds(&found, &mut nearby);
        for (path, found) in found {
            match found {
                Found::Levels(file) => sorted.levels.push(nearby.with_true_cells(*file)),
                Found::Either { file, .. } if own_kinds.contains(&kind_of(&path)) => sorted.levels.push(*file),
                Found::BuiltIn(name) | Found::Either { name, .. } => {
                    sorted.built_in.entry(name).or_default().push(path)
                }
                Found::LeftOut(reason) => sorted.left_out.push((path, reason)),
                Found::OneLine(line) => match nearby.code(&path).and_then(|code| line.read(code)) {
                    Some(file) => sorted.levels.push(file),
                    None => sorted.left_out.push((path, "it is one line, and the code does not say how wide a row is")),
                },
            }
        }
        sorted
    }
}

/// A build copies the levels into its own folder, where nobody edits them.
fn without_copies(mut found: Vec<(PathBuf, Found)>) -> Vec<(PathBuf, Found)> {
    let originals = found.iter().filter(|(path, found)| !is_built(path) && !matches!(found, Found::LeftOut(_)));
    let names: HashSet<OsString> = originals.filter_map(|(path, _)| Some(path.file_name()?.into())).collect();
    found.retain(|(path, _)| !(is_built(path) && path.file_name().is_some_and(|name| names.contains(name))));
    found
}

/// The kinds of file that only happen to look like a built-in format: most of their like do not, or the code knows better.
fn own_kinds(found: &[(PathBuf, Found)], nearby: &mut Nearby) -> HashSet<Kind> {
    let mut votes: HashMap<Kind, i32> = HashMap::new();
    let mut doubtful: IndexMap<Kind, (&LevelFile, i32)> = IndexMap::new();
    for (path, found) in found {
        match found {
            Found::Levels(_) => *votes.entry(kind_of(path)).or_default() += 1,
            Found::Either { file, is_judged, .. } => {
                *votes.entry(kind_of(path)).or_default() -= 1;
                doubtful.entry(kind_of(path)).or_insert((file, 0)).1 += if *is_judged { -1 } else { 1 };
            }
            _ => {}
        }
    }
    doubtful.retain(|_, (_, doubts)| *doubts > 0);
    let by_code = doubtful
        .into_iter()
        .take(MOST_FOLDERS)
        .filter(|(_, (file, _))| nearby.knows_tiles_of(file))
        .map(|(kind, _)| kind);
    votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(kind, _)| kind).chain(by_code).collect()
}
