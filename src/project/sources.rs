//! The files of the game that `gridls.toml` takes numbers and images from.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indexmap::IndexMap;
use ropey::Rope;

use super::{absolute, leaves_by_link};
use crate::board::with_constants;
use crate::format::Image;
use crate::format::config::{Config, ConfigError, Constant};
use crate::format::host::Language;
use crate::text::encoding::decode;
use crate::text::wording::quoted;

const LARGEST: u64 = 4 << 20;

/// The text of each file that is open in an editor, which may not be saved yet.
pub type OpenFiles = HashMap<PathBuf, Rope>;

/// Both are by absolute path.
#[derive(Debug, Default)]
pub struct Sources {
    /// The text of each as it was read, or why it could not be.
    code: IndexMap<PathBuf, Result<String, String>>,
    pub images: IndexMap<PathBuf, Stamp>,
}

/// A file's size, and when it was written, if it is there.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

impl Sources {
    /// Reads the text of a `gridls.toml` in the folder `root`.
    pub fn parse(text: &str, root: &Path, open: &OpenFiles) -> (Result<Config, ConfigError>, Self) {
        let mut sources = Self::default();
        let config = Config::parse_with(text, &mut |file, name| {
            let path = absolute(&root.join(file));
            let source = sources.code.entry(path.clone()).or_insert_with(|| read(root, &path, open));
            let source = source.as_ref().map_err(|reason| format!("{} {reason}", quoted(file)))?;
            look_up(&path, source, name).map_err(|reason| format!("{} {reason}", quoted(file)))
        });
        for used in config.iter().flat_map(|config| &config.images) {
            let path = root.join(&used.image.path);
            if sources.images.insert(path.clone(), stamp(&path)).is_none() && leaves_by_link(root, &path) {
                return (
                    Err(ConfigError { span: used.span.clone(), message: Image::outside(&used.image.path) }),
                    sources,
                );
            }
        }
        (config, sources)
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.code.contains_key(path)
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        self.code.get(path)?.as_deref().ok()
    }

    pub fn are_unchanged(&self, root: &Path, open: &OpenFiles) -> bool {
        self.code.iter().all(|(path, text)| read(root, path, open) == *text)
            && self.images.iter().all(|(path, then)| stamp(path) == *then)
    }
}

fn read(root: &Path, path: &Path, open: &OpenFiles) -> Result<String, String> {
    if !path.starts_with(root) || leaves_by_link(root, path) {
        return Err("is outside the folder of gridls.toml. Move gridls.toml up, or write the number itself.".into());
    }
    if Language::of(path).is_none() {
        return Err("is in no language that gridls reads. Write the number itself.".into());
    }
    let text = match open.get(path) {
        Some(text) => text.to_string(),
        None if !path.is_file() => return Err("is not there. The path is from the folder of gridls.toml.".into()),
        None => {
            let mut bytes = Vec::new();
            let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
            read.map_err(|error| format!("cannot be read: {error}."))?;
            decode(&bytes).0.into_owned()
        }
    };
    if text.len() as u64 > LARGEST { Err("is larger than 4 MiB. Write the number itself.".into()) } else { Ok(text) }
}

fn look_up(path: &Path, source: &str, name: &str) -> Result<Constant, String> {
    let find = |language| {
        with_constants(source, language, |code| (code.find(name), code.mentions(name), code.name_like(name)))
    };
    match Language::of(path).and_then(find) {
        Some((Some(constant), ..)) => Ok(constant),
        Some((None, true, _)) => Err(format!(
            "never sets {} to a number, or to arithmetic on numbers and other such names there. Write the number itself.",
            quoted(name)
        )),
        Some((None, false, Some(like))) => Err(format!("has no {}. Did you mean {}?", quoted(name), quoted(&like))),
        _ => Err(format!("has no {}. Check its spelling.", quoted(name))),
    }
}
