//! What the engine needs from the disk: the `gridls.toml` above a file, and the files that a level names.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::board::detect::{self, Detection};
use crate::format::config::{Config, ConfigError, FILE_NAME};
use crate::text::encoding::decode;

const LARGEST_CONFIG: u64 = 1 << 20;

/// A `gridls.toml`, or the lack of one.
#[derive(Debug)]
pub struct Project {
    pub file: Option<PathBuf>,
    pub text: String,
    config: Result<Config, ConfigError>,
}

impl Project {
    /// The built-in formats, as they are.
    pub fn none() -> Arc<Self> {
        static NONE: OnceLock<Arc<Project>> = OnceLock::new();
        NONE.get_or_init(|| Arc::new(Self { file: None, text: String::new(), config: Ok(Config::default()) })).clone()
    }

    pub fn config(&self) -> Result<&Config, ConfigError> {
        self.config.as_ref().map_err(Clone::clone)
    }

    /// `path` as the project's globs see it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        self.file.as_deref().and_then(Path::parent).and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path)
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.config.as_ref().is_ok_and(|config| config.excludes(self.relative(path)))
    }

    /// `path` is absolute, and `text` is at least the start of the file.
    pub fn detect(&self, path: &Path, text: &str, by_content: bool) -> Result<Detection, ConfigError> {
        if path.file_name().is_some_and(|name| name == FILE_NAME) {
            return self.config().map(|_| Detection::Nothing);
        }
        detect::detect(self.config()?, self.relative(path), text, by_content)
    }
}

/// Finds each folder's project once.
#[derive(Default)]
pub struct Projects {
    by_folder: Mutex<HashMap<PathBuf, Arc<Project>>>,
    /// From an earlier look. One whose text is the same is used again, so that it can be told by its address.
    earlier: HashMap<PathBuf, Arc<Project>>,
}

impl Projects {
    pub fn since(earlier: impl IntoIterator<Item = Arc<Project>>) -> Self {
        Self {
            earlier: earlier.into_iter().filter_map(|project| Some((project.file.clone()?, project))).collect(),
            ..Self::default()
        }
    }

    /// `folder` is absolute.
    pub fn of_folder(&self, folder: &Path) -> Arc<Project> {
        let mut known = self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        let mut passed = Vec::new();
        let found = folder.ancestors().find_map(|folder| {
            known.get(folder).cloned().or_else(|| {
                passed.push(folder);
                self.load(folder.join(FILE_NAME))
            })
        });
        let project = found.unwrap_or_else(Project::none);
        known.extend(passed.into_iter().map(|folder| (folder.to_path_buf(), project.clone())));
        project
    }

    pub fn of_file(&self, path: &Path) -> Arc<Project> {
        path.parent().map_or_else(Project::none, |folder| self.of_folder(folder))
    }

    fn load(&self, file: PathBuf) -> Option<Arc<Project>> {
        let read = file.is_file().then(|| read_config(&file))?;
        let unchanged = self.earlier.get(&file).filter(|earlier| match &read {
            Ok(text) => *text == earlier.text && (!text.is_empty() || earlier.config.is_ok()),
            Err(_) => earlier.text.is_empty() && earlier.config.is_err(),
        });
        Some(unchanged.cloned().unwrap_or_else(|| {
            let unreadable = |error: &io::Error| ConfigError {
                span: 0..0,
                message: format!("{FILE_NAME} cannot be read: {error}."),
            };
            let config = read.as_ref().map_err(unreadable).and_then(|text| Config::parse(text));
            Arc::new(Project { file: Some(file), text: read.unwrap_or_default(), config })
        }))
    }
}

fn read_config(file: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)?.take(LARGEST_CONFIG + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_CONFIG {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    Ok(decode(&bytes).0.into_owned())
}

/// Resolves `..` by name, so that a file reached through a link stays in the project that it was named in.
pub fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => _ = clean.pop(),
            part => clean.push(part),
        }
    }
    clean
}

/// Whether a path named in the level at `level` exists, seen from its folder or any folder above.
pub fn exists_near(level: &Path, named: &str) -> bool {
    level.ancestors().skip(1).any(|folder| folder.join(named).is_file())
}
