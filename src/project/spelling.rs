//! On a disk that ignores letter case, one file has many names. This finds the one that its folder lists.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Remembers what it has found, so that no folder is listed twice.
#[derive(Default)]
pub struct Spellings {
    known: HashMap<PathBuf, PathBuf>,
    /// Each folder's names, by their lower case.
    listings: HashMap<PathBuf, HashMap<String, Vec<OsString>>>,
}

impl Spellings {
    /// Only the part of `path` below `root` is spelt again. Links are not followed.
    pub fn on_disk(&mut self, root: &Path, path: &Path) -> PathBuf {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return path.into() };
        if path == root {
            return path.into();
        }
        if let Some(known) = self.known.get(path) {
            return known.clone();
        }
        let folder = self.on_disk(root, folder);
        let spelt = folder.join(self.listed_name(&folder, name).unwrap_or(name));
        self.known.insert(path.into(), spelt.clone());
        spelt
    }

    /// `None` where the name is right as it is.
    fn listed_name(&mut self, folder: &Path, name: &OsStr) -> Option<&OsStr> {
        let text = name.to_str()?;
        let is_there = |name: &str| folder.join(name).symlink_metadata().is_ok();
        // On most Linux disks this fails at once, and nothing is listed.
        if !is_there(&in_other_case(text)) || !is_there(text) {
            return None;
        }
        let listing = self.listings.entry(folder.into()).or_insert_with(|| list(folder));
        let alike = listing.get(&text.to_lowercase())?;
        if alike.iter().any(|listed| listed == name) { None } else { Some(alike.first()?) }
    }
}

fn in_other_case(name: &str) -> String {
    let lower = name.to_lowercase();
    if lower == name { name.to_ascii_uppercase() } else { lower }
}

fn list(folder: &Path) -> HashMap<String, Vec<OsString>> {
    let mut names: HashMap<String, Vec<OsString>> = HashMap::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        names.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
    }
    names
}
