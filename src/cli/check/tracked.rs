//! The files that git tracks although `.gitignore` names them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cli::note;
use crate::project::repository;
use crate::text::wording::printable;

/// Those in or below `folder`, but for hidden and deleted ones. A submodule is listed as its folder.
pub fn ignored_in(folder: &Path) -> Vec<PathBuf> {
    // Without an index, a repository tracks nothing. In a worktree or a submodule, `.git` is a file that leads to it.
    let has_index = |top: PathBuf| top.join(".git").is_file() || top.join(".git/index").is_file();
    if !repository(folder).is_some_and(has_index) {
        return Vec::new();
    }
    let listed = Command::new("git")
        // With this setting, a repository could have a program of its own run.
        .args(["-c", "core.fsmonitor=", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])
        .current_dir(folder)
        // A git hook gets these, and they are wrong in any other folder.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE")
        .stdin(Stdio::null())
        .output();
    let reason = match listed {
        Ok(output) if output.status.success() => {
            let names = output.stdout.split(|&byte| byte == 0).filter(|name| !name.is_empty() && !is_hidden(name));
            let paths = names.map(|name| folder.join(path_of(name)));
            return paths.filter(|path| path.symlink_metadata().is_ok()).collect();
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_string(),
        Err(error) => format!("It cannot be run: {}.", error.kind()),
    };
    note(&printable(&format!(
        "warning: git did not list its files in {}, so tracked files that .gitignore names are left out. {reason}",
        folder.display()
    )));
    Vec::new()
}

fn is_hidden(name: &[u8]) -> bool {
    name.split(|&byte| byte == b'/').any(|part| part.starts_with(b"."))
}

#[cfg(unix)]
fn path_of(name: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    std::ffi::OsStr::from_bytes(name).into()
}

#[cfg(windows)]
fn path_of(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).split('/').collect()
}
