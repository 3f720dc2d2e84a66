//! What the engine needs from the disk: the `gridls.toml` above a file, and the files that a level names.

pub mod art;
mod sources;
mod spelling;

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ignore::WalkBuilder;
use rustc_hash::FxHashMap;

use crate::board::detect::{self, Claiming, Detection};
use crate::format::Format;
use crate::format::config::{Config, ConfigError, FILE_NAME};
use crate::rules::Disk;
use crate::text::encoding::decode;
use art::Art;
pub use sources::{OpenFiles, Sources};
use spelling::Spellings;

const LARGEST_CONFIG: u64 = 1 << 20;
/// In a folder of more files than this, no glob is said to match nothing.
const MOST_WALKED: usize = 200_000;

/// A `gridls.toml`, or the lack of one.
#[derive(Debug)]
pub struct Project {
    pub file: Option<PathBuf>,
    pub text: String,
    config: Result<Config, ConfigError>,
    pub sources: Sources,
    art: OnceLock<Art>,
}

impl Project {
    /// The built-in formats, as they are.
    pub fn none() -> Arc<Self> {
        static NONE: OnceLock<Arc<Project>> = OnceLock::new();
        let none = || Self {
            file: None,
            text: String::new(),
            config: Ok(Config::default()),
            sources: Sources::default(),
            art: OnceLock::new(),
        };
        NONE.get_or_init(|| Arc::new(none())).clone()
    }

    pub fn config(&self) -> Result<&Config, ConfigError> {
        self.config.as_ref().map_err(Clone::clone)
    }

    /// The folder of its file.
    pub fn root(&self) -> Option<&Path> {
        self.file.as_deref()?.parent()
    }

    /// What to say of a file that looks like one of its levels, and that no glob takes in.
    pub fn hint(&self, path: &Path, text: &str) -> Option<String> {
        crate::setup::update::hint(self.config.as_ref().ok()?, self.relative(path), text)
    }

    /// Whether its file could have this text. If not, why.
    pub fn accepts(&self, text: &str) -> Result<(), String> {
        let root = self.root().ok_or(format!("There is no {FILE_NAME} yet. Set the project up first."))?;
        let (config, _) = Sources::parse(text, root, &OpenFiles::default());
        config.map(drop).map_err(|error| format!("{FILE_NAME} is left as it is. {}", error.message))
    }

    /// The first call decodes the images.
    pub fn art(&self) -> &Art {
        self.art.get_or_init(|| {
            self.root().zip(self.config.as_ref().ok()).map(|(root, config)| Art::load(root, config)).unwrap_or_default()
        })
    }

    pub fn art_if_loaded(&self) -> Option<&Art> {
        self.art.get()
    }

    /// `path` as the project's globs see it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        self.root().and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path)
    }

    /// The format as it applies to this file.
    pub fn overridden(&self, format: Arc<Format>, path: &Path) -> Arc<Format> {
        let is_tiled_map = path.extension().is_some_and(|found| found.eq_ignore_ascii_case("tmx"));
        let format = if is_tiled_map { format.for_tiled_map() } else { format };
        self.config.as_ref().map_or(format.clone(), |config| config.overridden(format, self.relative(path)))
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.config.as_ref().is_ok_and(|config| config.excludes(self.relative(path)))
    }

    /// Walks the project's folder until each glob has matched a file. `open` are files that may not be saved yet.
    pub fn unmatched_globs(&self, open: &[PathBuf]) -> Vec<ConfigError> {
        let (Ok(config), Some(root)) = (&self.config, self.root()) else {
            return Vec::new();
        };
        // Ignored files count too: an editor opens them like any other.
        let mut files = WalkBuilder::new(root)
            .standard_filters(false)
            .build()
            .flatten()
            .map(|entry| self.relative(entry.path()).to_path_buf());
        let unmatched = config.unmatched(
            open.iter().map(|path| self.relative(path).to_path_buf()).chain(files.by_ref().take(MOST_WALKED)),
        );
        if files.next().is_some() { Vec::new() } else { unmatched }
    }

    /// `path` is absolute, and `text` is at least the start of the file.
    pub fn detect(&self, path: &Path, text: &str, by_content: bool) -> Result<Detection, ConfigError> {
        if path.file_name().is_some_and(|name| name == FILE_NAME) {
            return self.config().map(|_| Detection::Nothing);
        }
        detect::detect(self.config()?, self.relative(path), text, by_content)
    }

    /// The format for a file that the user has named or asked about, if it is a host or `chosen` gives one.
    pub fn asked_format(&self, path: &Path, chosen: Option<&Arc<Format>>) -> Result<Option<Arc<Format>>, ConfigError> {
        let claiming = Claiming { chosen, by_content: true, guesses: true };
        let host =
            detect::of_host(self.config()?, self.relative(path), claiming)?.filter(|_| !path.ends_with(FILE_NAME));
        Ok(host.or(chosen.cloned()))
    }
}

/// Finds each folder's project once.
#[derive(Default)]
pub struct Projects {
    /// By the path's bytes, which are far quicker to hash than its parts.
    by_folder: Mutex<FxHashMap<OsString, Arc<Project>>>,
    /// From an earlier look. One whose text is the same is used again, so that it can be told by its address.
    earlier: HashMap<PathBuf, Arc<Project>>,
    spellings: Mutex<Spellings>,
    open: OpenFiles,
}

impl Projects {
    pub fn since(earlier: impl IntoIterator<Item = Arc<Project>>, open: OpenFiles) -> Self {
        Self {
            open,
            earlier: earlier.into_iter().filter_map(|project| Some((project.file.clone()?, project))).collect(),
            ..Self::default()
        }
    }

    /// `folder` is absolute.
    pub fn of_folder(&self, folder: &Path) -> Arc<Project> {
        let mut known = self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        let mut passed = Vec::new();
        let found = folder.ancestors().find_map(|folder| {
            known.get(folder.as_os_str()).cloned().or_else(|| {
                passed.push(folder);
                self.load(folder.join(FILE_NAME))
            })
        });
        let project = found.unwrap_or_else(Project::none);
        known.extend(passed.into_iter().map(|folder| (folder.into(), project.clone())));
        project
    }

    pub fn of_file(&self, path: &Path) -> Arc<Project> {
        path.parent().map_or_else(Project::none, |folder| self.of_folder(folder))
    }

    /// The absolute path, in the letter case that the disk has for it within its project. Globs are matched against this.
    pub fn place(&self, path: &Path) -> PathBuf {
        let path = absolute(path);
        let project = self.of_file(&path);
        match project.root() {
            Some(root) => self.spellings.lock().unwrap_or_else(PoisonError::into_inner).on_disk(root, &path),
            None => path,
        }
    }

    fn load(&self, file: PathBuf) -> Option<Arc<Project>> {
        if !file.is_file() {
            return None;
        }
        let (read, root) = (read_config(&file), file.parent()?);
        let unchanged = self.earlier.get(&file).filter(|earlier| match &read {
            Ok(text) => {
                *text == earlier.text
                    && (!text.is_empty() || earlier.config.is_ok())
                    && earlier.sources.are_unchanged(root, &self.open)
            }
            Err(_) => earlier.text.is_empty() && earlier.config.is_err(),
        });
        Some(unchanged.cloned().unwrap_or_else(|| {
            let unreadable = |error: &io::Error| ConfigError {
                span: 0..0,
                message: format!("{FILE_NAME} cannot be read: {error}."),
            };
            let (config, sources) = match &read {
                Ok(text) => Sources::parse(text, root, &self.open),
                Err(error) => (Err(unreadable(error)), Sources::default()),
            };
            Arc::new(Project {
                file: Some(file.clone()),
                text: read.unwrap_or_default(),
                config,
                sources,
                art: OnceLock::new(),
            })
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

/// Whether a path under `root` is really somewhere else.
pub fn leaves_by_link(root: &Path, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| !root.canonicalize().is_ok_and(|root| real.starts_with(root)))
}

/// The top of the git repository that a path is in.
pub fn repository(path: &Path) -> Option<PathBuf> {
    absolute(path).ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_path_buf)
}

/// Honours `.gitignore` and passes hidden files. Links to folders are not followed, so no walk goes in circles.
pub fn walker(folder: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(folder);
    // Git reads no `.gitignore` above its repository. Outside one, the working folder is taken for the top.
    let is_in_repository = repository(folder).is_some();
    walker.require_git(is_in_repository).parents(is_in_repository).sort_by_file_name(Ord::cmp);
    if !is_in_repository && folder.is_relative() && absolute(folder).starts_with(absolute(Path::new("."))) {
        walker.add_ignore(".gitignore");
    }
    walker
}

/// The disk, as seen from a level's file.
pub struct Beside<'a> {
    pub level: &'a Path,
    /// `None` where the text came from an editor, which keeps that to itself.
    pub has_bom: Option<bool>,
}

impl Disk for Beside<'_> {
    /// From the level's folder, or any folder above.
    fn has(&self, named: &str) -> bool {
        self.level.ancestors().skip(1).any(|folder| folder.join(named).is_file())
    }

    fn starts_with_bom(&self) -> bool {
        let mut head = [0; 3];
        let mut read = || {
            self.level.is_file()
                && std::fs::File::open(self.level).and_then(|mut file| file.read_exact(&mut head)).is_ok()
                && decode(&head).1.has_utf8_bom()
        };
        self.has_bom.unwrap_or_else(&mut read)
    }
}
