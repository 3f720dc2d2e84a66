//! From a game's files to a draft of `gridls.toml`. It reads the game's code, and runs none of it.

mod code;
mod draft;
pub mod find;
mod globs;
mod levels;
mod looks;
mod physics;
mod program;
pub mod questions;
mod readings;
mod sorting;
mod start;
mod table;
mod tiles;
mod toml;
mod tree;
mod trial;
pub mod update;
mod winning;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use draft::Game;
use find::{Folders, Found, LevelFile, grouped, kind_of, tally};
use looks::{Measure, Pictures};
use sorting::Sorted;
pub use tree::Text;
use tree::Tree;

use crate::format::host::Language;
use crate::text::wording::count;

/// The code is read for this many formats, those with the most cells. A game has far fewer.
const MOST_READ: usize = 12;
const MOST_LEFT_OUT: usize = 8;

/// What the caller knows of the disk.
pub struct Disk<'a> {
    pub files: &'a Folders,
    /// The code, and notes on it.
    pub texts: &'a [Text],
    pub read: &'a dyn Fn(&Path) -> Option<String>,
    pub measure: Measure<'a>,
}

#[derive(Default)]
pub struct Drafted {
    /// Of `gridls.toml`. Empty if no level was found.
    pub text: String,
    /// For the user.
    pub summary: Vec<String>,
    /// A file of the format that has the most cells, and the line where its first level begins, from 0.
    pub first_level: Option<(PathBuf, usize)>,
    tables: Vec<Table>,
}

/// One format of a draft.
struct Table {
    name: String,
    paths: Vec<PathBuf>,
    text: String,
}

pub fn draft(found: Vec<(PathBuf, Found)>, disk: &Disk) -> Drafted {
    let (tree, pictures) = (&Tree::new(disk.texts), &Pictures::new(disk.files.all(), disk.measure));
    let mut taken: HashSet<PathBuf> =
        found.iter().filter(|(_, it)| !matches!(it, Found::LeftOut(_))).map(|(path, _)| path.clone()).collect();
    let Sorted { levels, built_in, mut left_out } = Sorted::of(found, tree);
    let mut drafted = Drafted::default();
    built_in.iter().for_each(|(name, paths)| drafted.add_built_in(name, paths, disk.files));
    let groups = grouped(&levels);
    let size = |group: &[&LevelFile]| {
        group.iter().flat_map(|file| &file.boards).map(|board| board.cell_count()).sum::<usize>()
    };
    let mut largest = Vec::from_iter(0..groups.len());
    largest.sort_by_cached_key(|&index| std::cmp::Reverse(size(&groups[index])));
    largest.truncate(MOST_READ);
    let mut names = draft::Names::default();
    for (index, group) in groups.iter().enumerate() {
        let (name, broken) = (names.next(group), broken_beside(group, disk, &mut taken));
        let game = Game { files: disk.files, tree: largest.contains(&index).then_some(tree), pictures };
        drafted.add(&name, group, &broken, draft::draft(&name, group, &broken, game));
    }
    let own_first =
        largest.first().map(|&index| (groups[index][0].path.clone(), groups[index][0].boards[0].rows[0].line()));
    drafted.first_level = own_first.or_else(|| Some((built_in.first()?.1[0].clone(), 0)));
    if !drafted.text.is_empty() {
        drafted.text.insert_str(0, "# Drafted by `gridls init`. Each guess is marked: check them.\n");
        left_out.retain(|(path, _)| {
            !taken.contains(path) || !levels.iter().any(|level| level.path.parent() == path.parent())
        });
    }
    drafted.summary.extend(
        left_out.iter().take(MOST_LEFT_OUT).map(|(path, why)| format!("{} was left out: {why}.", path.display())),
    );
    drafted.summary.extend(
        left_out
            .get(MOST_LEFT_OUT..)
            .filter(|rest| !rest.is_empty())
            .map(|rest| format!("So were {} more.", rest.len())),
    );
    drafted
}

impl Drafted {
    fn add_built_in(&mut self, name: &str, paths: &[PathBuf], files: &Folders) {
        // A folder check looks into source code only where a glob says so.
        let hosts: Vec<&Path> =
            paths.iter().map(PathBuf::as_path).filter(|path| Language::of(path).is_some()).collect();
        let counted = count(paths.len(), "file");
        self.text += &if hosts.is_empty() {
            format!("\n# The built-in format {name} reads {counted}. To adjust it:\n# [format.{name}]\n")
        } else {
            format!("\n[format.{name}]\nfiles = {}\n", toml::list(globs::globs(&hosts, files).into_iter()))
        };
        self.summary.push(format!("{name} (built in): {counted}"));
    }

    fn add(&mut self, name: &str, group: &[&LevelFile], broken: &[PathBuf], draft: draft::Draft) {
        let boards = count(group.iter().map(|level| level.boards.len()).sum::<usize>(), "level");
        let place = if group.len() == 1 { String::new() } else { format!("{}, such as ", count(group.len(), "file")) };
        self.summary.push(format!("{name}: {boards} in {place}{}", group[0].path.display()));
        if let Some(path) = broken.first() {
            self.summary.push(format!(
                "  It also takes in {} with mistakes, such as {}.",
                count(broken.len(), "file"),
                path.display()
            ));
        }
        self.summary.extend(draft.doubts.iter().map(|doubt| format!("  {doubt}")));
        self.text += &draft.table;
        let paths = group.iter().map(|level| level.path.clone()).chain(broken.iter().cloned()).collect();
        self.tables.push(Table { name: name.into(), paths, text: draft.table });
    }
}

/// Files beside some levels, named like them and of their tiles, that are too broken to pass for levels alone.
fn broken_beside(levels: &[&LevelFile], disk: &Disk, taken: &mut HashSet<PathBuf>) -> Vec<PathBuf> {
    let legend = tally(levels.iter().flat_map(|level| &level.boards));
    let mut kinds = HashSet::new();
    let firsts = levels.iter().filter(|level| !level.layout.is_host && kinds.insert(kind_of(&level.path)));
    let tiles: HashSet<char> = legend.keys().flat_map(|value| value.chars()).collect();
    let fits = |path: &Path| {
        let marks: Vec<char> = (disk.read)(path).unwrap_or_default().chars().filter(|c| !c.is_whitespace()).collect();
        let has_tiles = marks.iter().filter(|c| tiles.contains(c)).count() * 2 > marks.len();
        let is_known = |c: &&char| tiles.contains(c) || "0123456789,;".contains(**c);
        marks.len() > 8 && has_tiles && marks.iter().filter(is_known).count() * 10 >= marks.len() * 9
    };
    let alike = firsts
        .flat_map(|level| disk.files.beside(&level.path).filter(|path| path.extension() == level.path.extension()));
    let broken: Vec<PathBuf> = alike.filter(|path| !taken.contains(*path) && fits(path)).cloned().collect();
    // So many are no levels with mistakes, but files of another kind that one level happens to be like.
    if broken.len() > 4 * (levels.len() + 1) {
        return Vec::new();
    }
    taken.extend(broken.iter().cloned());
    broken
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_that_is_cut_short_anywhere_gives_a_sound_draft() {
        let code = concat!("py\n", include_str!("../../tests/editors/games/jumper.py"));
        for (end, _) in code.match_indices([':', '=', '(']) {
            crate::invariants::setting_up(&code[..=end]);
        }
    }
}
