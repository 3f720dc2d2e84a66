//! Diagnostics as annotations for GitHub Actions.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::print::Entry;
use crate::format::Severity;
use crate::project::{absolute, repository};
use crate::text::wording::printable;

#[derive(Default)]
pub struct Annotations {
    /// The checkout that each folder is in.
    checkouts: HashMap<PathBuf, Option<PathBuf>>,
}

impl Annotations {
    pub fn write(&mut self, out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
        let level = match entry.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "notice",
        };
        let Entry { line, column, end_line, end_column, .. } = entry;
        // GitHub takes columns only for an annotation on one line.
        let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        let path = Path::new(&entry.path);
        let file = escaped(&with_slashes(&self.in_checkout(path))).replace(':', "%3A").replace(',', "%2C");
        let message = escaped(&format!("{}:{line}: {}", with_slashes(path), entry.message));
        writeln!(
            out,
            "::{level} file={file},line={line},endLine={end_line}{columns},title={}::{message}",
            entry.code.name()
        )
    }

    /// GitHub looks for the file from the top of the repository, wherever the step runs.
    fn in_checkout(&mut self, path: &Path) -> PathBuf {
        let place = absolute(path);
        let folder = place.parent().unwrap_or(&place);
        let top = self.checkouts.entry(folder.into()).or_insert_with(|| checkout(folder));
        top.as_ref().and_then(|top| place.strip_prefix(top).ok()).unwrap_or(path).into()
    }
}

/// In a workspace it is the outermost repository, since one inside that is a submodule. A checkout may also have no `.git`.
fn checkout(folder: &Path) -> Option<PathBuf> {
    match std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from) {
        Some(workspace) if workspace.is_absolute() && folder.starts_with(&workspace) => {
            let within = folder.ancestors().take_while(|above| above.starts_with(&workspace));
            Some(within.filter(|above| above.join(".git").exists()).last().unwrap_or(&workspace).into())
        }
        _ => repository(folder),
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Unescaped, a file name or a cell could end the workflow command and start another.
fn escaped(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
