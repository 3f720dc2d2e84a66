//! The globs and names that take in some levels, and nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::find::{Folders, LevelFile};
use super::toml::slashed;
use crate::board::Board;

/// Globs of titles that take in the levels and leave out the other pictures, where there are such and titles can tell.
pub fn names(levels: &[&LevelFile]) -> Option<IndexSet<String>> {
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
