//! The files of a game, and which of its code belongs with some levels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::code::Source;
use crate::format::host::{Language, Quirk};

/// So much code is read for one format. A game has less, and what is nearest to its levels comes first.
const MOST_FILES: usize = 250;
const MOST_BYTES: usize = 3 << 20;
const LARGEST_FILE: usize = 400 << 10;
const SETTINGS_FILES: [&str; 4] = ["properties", "ini", "cfg", "conf"];
/// Engines and libraries, which games often keep a copy of.
const LIBRARIES: [&str; 22] = [
    "kaboom",
    "kaplay",
    "phaser",
    "pixi",
    "p5",
    "three",
    "jquery",
    "stb_",
    "glad",
    "imgui",
    "gtest",
    "raylib",
    "raymath",
    "raygui",
    "pgzhelper",
    "package",
    "soil",
    "glew",
    "glut",
    "glfw",
    "sdl_",
    "json.h",
];

const LIBRARY_FOLDERS: [&str; 8] = ["sdl", "sdl2_image", "sdl2_ttf", "sdl2_mixer", "sfml", "glew", "glfw", "raylib"];

pub struct Text {
    pub path: PathBuf,
    pub text: String,
}

impl Text {
    /// Whether this file could tell how a game's levels are read.
    pub fn is_worth_reading(path: &Path, text: &str) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_library =
            LIBRARIES.iter().any(|library| name.starts_with(library)) && (text.len() > 8000 || name.ends_with(".json"));
        let is_library = is_library || path.parent().into_iter().flatten().any(is_library_folder);
        let is_minified = text.len() > 20_000 && text.len() > 400 * text.lines().count();
        text.len() <= LARGEST_FILE
            && !is_library
            && !is_minified
            && (language(path).is_some() || is_note(path) || is_style_sheet(path))
    }
}

/// Such as `SDL2-2.0.7`, but not `sdl-game`.
fn is_library_folder(name: &std::ffi::OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || "-_.".contains(c));
    LIBRARY_FOLDERS.contains(&stem) && stem.len() < name.len()
        || ["glm", "gl", "glfw", "imgui", "boost"].contains(&&*name)
}

fn is_style_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "css" || ending == "html")
}

fn is_note(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

/// Lines of `name = value` read well enough as TOML.
fn language(path: &Path) -> Option<&'static Language> {
    let is_settings = path.extension().is_some_and(|ending| SETTINGS_FILES.iter().any(|known| ending == *known));
    Language::of(if is_settings { Path::new("settings.toml") } else { path })
}

pub struct Tree<'a> {
    texts: &'a [Text],
    /// Each is cut into tokens when it is first needed.
    sources: Vec<OnceLock<Option<Source<'a>>>>,
    /// For each folder, the texts in it or below it.
    below: HashMap<&'a Path, Vec<usize>>,
}

impl<'a> Tree<'a> {
    pub fn new(texts: &'a [Text]) -> Self {
        let mut below: HashMap<&Path, Vec<usize>> = HashMap::new();
        for (index, text) in texts.iter().enumerate() {
            text.path.ancestors().skip(1).for_each(|folder| below.entry(folder).or_default().push(index));
        }
        Self { texts, sources: texts.iter().map(|_| OnceLock::new()).collect(), below }
    }

    /// For each folder above a level, from the nearest: the texts that are in it or below it. Folders that add none are left out.
    pub fn circles(&self, level: &Path) -> Vec<Vec<usize>> {
        let (mut circles, mut taken, mut bytes) = (Vec::new(), Vec::new(), 0);
        for folder in level.ancestors().skip(1) {
            let mut more = Vec::from_iter(
                self.below
                    .get(folder)
                    .into_iter()
                    .flatten()
                    .copied()
                    .take(8 * MOST_FILES)
                    .filter(|it| !taken.contains(it)),
            );
            more.sort_by_key(|&it| {
                (self.texts[it].path != level, self.is_data(it), self.texts[it].path.iter().count())
            });
            let before = taken.len();
            for index in more {
                if taken.len() < MOST_FILES && bytes + self.texts[index].text.len() <= MOST_BYTES {
                    bytes += self.texts[index].text.len();
                    taken.push(index);
                }
            }
            if taken.len() > before {
                circles.push(taken.clone());
            }
        }
        circles
    }

    fn is_data(&self, index: usize) -> bool {
        language(&self.texts[index].path).is_none_or(|language| language.has(Quirk::Data))
    }

    pub fn sources(&self, circle: &[usize]) -> Vec<&Source<'a>> {
        let source = |&index: &usize| {
            let Text { path, text } = &self.texts[index];
            let is_bulk = self.is_data(index) && text.len() > 30_000;
            if is_bulk {
                None
            } else {
                self.sources[index].get_or_init(|| Source::new(path, text, language(path)?)).as_ref()
            }
        };
        circle.iter().filter_map(source).collect()
    }

    pub fn style_sheets(&self, circle: &[usize]) -> Vec<&'a str> {
        circle
            .iter()
            .map(|&index| &self.texts[index])
            .filter(|text| is_style_sheet(&text.path))
            .map(|text| &*text.text)
            .collect()
    }

    pub fn notes(&self, circle: &[usize]) -> Vec<&'a Text> {
        circle.iter().map(|&index| &self.texts[index]).filter(|text| is_note(&text.path)).collect()
    }
}
