//! From the paths on the command line to the files to look at, in a stable order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::tracked;
use crate::board::detect::{self, Detection};
use crate::cli::file::trouble;
use crate::format::config::{ConfigError, FILE_NAME};
use crate::project::{Projects, walker};

pub struct Target {
    pub path: PathBuf,
    /// Absolute, and spelt as on the disk.
    pub place: PathBuf,
    /// Named by the user, and not found in a folder.
    pub is_named: bool,
}

/// Each file once, or the reason why a part of a folder could not be listed.
pub fn targets(paths: &[PathBuf], projects: &Projects) -> Vec<Result<Target, String>> {
    let mut targets = Vec::new();
    for path in paths {
        let place = projects.place(path);
        if path.is_dir() {
            // Below the folder, a walk already has the names as they are on the disk.
            let folder = path.strip_prefix(".").unwrap_or(path);
            let found = |path: PathBuf| {
                let place = place.join(path.strip_prefix(folder).unwrap_or(&path));
                Target { path, place, is_named: false }
            };
            targets.extend(files_in(path, projects).map(|file| file.map(found)));
        } else {
            targets.push(Ok(Target { path: path.clone(), place, is_named: true }));
        }
    }
    let mut seen = HashSet::new();
    targets.retain(|target| target.as_ref().map_or(true, |target| seen.insert(target.place.clone())));
    targets
}

pub fn files_in(folder: &Path, projects: &Projects) -> impl Iterator<Item = Result<PathBuf, String>> {
    entries(folder).into_iter().filter_map(move |entry| {
        let path = match entry {
            Ok(path) => path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf),
            Err(trouble) => return Some(Err(trouble)),
        };
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => Some(Ok(path)),
            Err(error) if is_claimed(&projects.place(&path), projects) => Some(Err(trouble(&path, "read", &error))),
            // Reading a pipe or a device might never end.
            _ => None,
        }
    })
}

/// All but the folders: what `.gitignore` lets through, and what git tracks in spite of it.
fn entries(folder: &Path) -> Vec<Result<PathBuf, String>> {
    let (mut found, mut ignored) = (Vec::new(), Vec::new());
    for entry in walker(folder).build() {
        match entry {
            Ok(entry) if entry.depth() == 0 => ignored.extend(tracked::ignored_in(folder)),
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => {
                if entry.path().join(".git").exists() {
                    ignored.extend(tracked::ignored_in(entry.path()));
                }
            }
            Ok(entry) => found.push(Ok(entry.into_path())),
            Err(error) => found.push(Err(format!("cannot list {error}."))),
        }
    }
    if ignored.is_empty() {
        return found;
    }
    for path in ignored {
        if path.is_dir() && !path.is_symlink() {
            found.extend(entries(&path));
        } else {
            found.push(Ok(path));
        }
    }
    found.sort();
    found.dedup();
    found
}

/// A broken link matters only if its name is a level's.
fn is_claimed(path: &Path, projects: &Projects) -> bool {
    let project = projects.of_file(path);
    let detection = project.config().and_then(|config| detect::by_path(config, project.relative(path)));
    !project.excludes(path) && matches!(detection, Ok(Detection::Found(_) | Detection::OnlyByName(_)))
}

/// A glob with a slip in it would pass every level unchecked. Only a project that was walked whole can show that.
pub fn unmatched_globs(targets: &[Result<Target, String>], projects: &Projects) -> Vec<String> {
    let found = || targets.iter().flatten();
    // In this order, the files below a folder stand together.
    let mut places: Vec<&Path> = found().map(|target| target.place.as_path()).collect();
    places.sort();
    let mut warnings = Vec::new();
    for Target { path, place, .. } in found().filter(|target| !target.is_named && target.path.ends_with(FILE_NAME)) {
        let project = projects.of_file(place);
        let (Ok(config), Some(root)) = (project.config(), place.parent()) else { continue };
        let from_root = &places[places.partition_point(|place| *place < root)..];
        let unused = config.unmatched(from_root.iter().map_while(|place| place.strip_prefix(root).ok()));
        let warning = |glob: ConfigError| format!("warning: in {}: {}", path.display(), glob.message);
        warnings.extend(unused.into_iter().map(warning));
    }
    warnings
}
