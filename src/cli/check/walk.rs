//! From the paths on the command line to the files to look at, in a stable order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::board::detect::{self, Detection};
use crate::cli::file::trouble;
use crate::format::config::{ConfigError, FILE_NAME};
use crate::project::{Projects, absolute, walker};

pub struct Target {
    pub path: PathBuf,
    /// Named by the user, and not found in a folder.
    pub is_named: bool,
}

/// Each file once, or the reason why a part of a folder could not be listed.
pub fn targets(paths: &[PathBuf], projects: &Projects) -> Vec<Result<Target, String>> {
    let mut targets = Vec::new();
    for path in paths {
        if path.is_dir() {
            targets.extend(files_in(path, projects).map(|file| file.map(|path| Target { path, is_named: false })));
        } else {
            targets.push(Ok(Target { path: path.clone(), is_named: true }));
        }
    }
    let mut seen = HashSet::new();
    targets.retain(|target| target.as_ref().map_or(true, |target| seen.insert(absolute(&target.path))));
    targets
}

pub fn files_in(folder: &Path, projects: &Projects) -> impl Iterator<Item = Result<PathBuf, String>> {
    walker(folder).build().filter_map(move |entry| {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => return Some(Err(format!("cannot list {error}."))),
        };
        let path = path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf);
        match path.metadata() {
            // Reading a pipe or a device might never end.
            Ok(metadata) => metadata.is_file().then_some(Ok(path)),
            Err(error) => is_claimed(&absolute(&path), projects).then(|| Err(trouble(&path, "read", &error))),
        }
    })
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
    let places = std::cell::LazyCell::new(|| Vec::from_iter(found().map(|target| absolute(&target.path))));
    let mut warnings = Vec::new();
    for Target { path, .. } in found().filter(|target| !target.is_named && target.path.ends_with(FILE_NAME)) {
        let project = projects.of_file(&absolute(path));
        let unused =
            project.config().map(|config| config.unmatched(places.iter().map(|place| project.relative(place))));
        let warning = |glob: ConfigError| format!("warning: in {}: {}", path.display(), glob.message);
        warnings.extend(unused.into_iter().flatten().map(warning));
    }
    warnings
}
