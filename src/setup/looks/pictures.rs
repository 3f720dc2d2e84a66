//! The image files of a game, and which of them a string in its code means.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::setup::code::{Code, Passage, Spot};
use crate::setup::toml::slashed;

const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "bmp"];

/// Reads the width and height of an image file.
pub type Measure<'a> = &'a (dyn Fn(&Path) -> Option<[u32; 2]> + Sync);

pub struct Pictures<'a> {
    /// By the name in lower case, with no extension, `@2x` or number of a frame.
    by_stem: FxHashMap<String, Vec<&'a Path>>,
    measure: Measure<'a>,
}

fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| EXTENSIONS.contains(&&*ending.to_lowercase()))
}

fn name_of(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    let name = match name.rsplit_once('.') {
        Some((stem, _)) if has_extension(&name) => stem,
        _ => &name,
    };
    name.split('@').next().unwrap_or(name).into()
}

fn stem_of(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['_', '-', ' '])
}

impl<'a> Pictures<'a> {
    pub fn new(files: impl Iterator<Item = &'a Path>, measure: Measure<'a>) -> Self {
        let mut by_stem: FxHashMap<String, Vec<&Path>> = FxHashMap::default();
        for path in files.filter(|path| has_extension(&path.to_string_lossy())) {
            by_stem.entry(stem_of(&name_of(&path.to_string_lossy())).into()).or_default().push(path);
        }
        by_stem.values_mut().for_each(|paths| paths.sort());
        Self { by_stem, measure }
    }

    pub fn size(&self, path: &Path) -> Option<[u32; 2]> {
        (self.measure)(path)
    }

    /// For a file's path, or its bare name. `near` is the file whose code has that text.
    pub fn find(&self, text: &str, near: &Path) -> Option<&'a Path> {
        let name = name_of(text);
        let is_other_file = text.rsplit('/').next()?.contains('.') && !has_extension(text);
        if is_other_file || name.is_empty() {
            return None;
        }
        let alike = self.by_stem.get(stem_of(&name))?;
        let wanted = text.replace("\\\\", "/").to_lowercase();
        let likeness = |path: &Path| {
            let own = slashed(path).to_lowercase();
            let same_end = own.split('/').rev().zip(wanted.split('/').rev()).take_while(|(a, b)| a == b).count();
            let same_start = path.iter().zip(near).take_while(|(a, b)| a == b).count();
            (name_of(&own) == name, same_end, same_start)
        };
        // A name with no extension may be the start of its frames' names.
        let fits = |path: &&Path| likeness(path).0 || (!has_extension(text) && stem_of(&name) == name);
        alike.iter().copied().take(64).filter(fits).rev().max_by_key(|path| likeness(path))
    }

    /// The image of a string: by its text, or by the key that a call such as `loadSprite("hero", "a.png")` gives it.
    pub fn at(&self, code: &Code<'a>, spot: Spot) -> Option<&'a Path> {
        let text = spot.string().filter(|text| (1..200).contains(&text.len()))?;
        if has_extension(text) {
            return self.find(text, spot.source.path);
        }
        let loaded = code.strings_like(text).find_map(|key| {
            let open = key.bracket().filter(|open| open.is("("))?;
            let call = Passage::inside(open).first(16);
            let file = call.spots().find(|spot| spot.string().is_some_and(has_extension))?;
            self.find(file.string()?, key.source.path)
        });
        loaded.or_else(|| self.find(text, spot.source.path))
    }

    pub fn size_at(&self, code: &Code<'a>, spot: Spot) -> Option<[f64; 2]> {
        Some(self.size(self.at(code, spot)?)?.map(f64::from))
    }
}
