//! Finding the levels in a file that no `gridls.toml` describes.

mod dividers;
mod evidence;
mod found;
mod groups;
mod one_line;
mod source_file;
mod text_file;
pub mod wide_cells;

use std::path::Path;
use std::sync::Arc;

pub use evidence::{Hint, is_built, is_passed_over, ring};
pub use found::{Folders, LevelFile, kind_of, share_in, tally};
pub use groups::grouped;
pub use one_line::OneLine;

use crate::board::Document;
use crate::board::detect::{self, Detection};
use crate::format::Format;
use crate::format::config::Config;
use crate::format::host::Language;
use crate::rules::is_sound;

/// Files that may have pictures or tables in them, but no levels.
const DOCUMENTS: [&str; 24] = [
    "md", "rst", "adoc", "tex", "svg", "xml", "css", "log", "lock", "meta", "obj", "mtl", "pbm", "pgm", "ppm", "bdf",
    "flf", "ans", "hex", "srec", "tlog", "toc", "sav", "resx",
];

/// Programs and settings in languages whose literals gridls does not read.
const OTHER_CODE: [&str; 12] = ["pl", "pm", "sql", "sh", "bat", "tcl", "msg", "tmac", "vim", "el", "conf", "cmake"];

pub enum Found {
    /// The name of the built-in format that reads it.
    BuiltIn(String),
    Levels(Box<LevelFile>),
    /// Only its content suggests the built-in format, which gives it a verdict if `is_judged`.
    Either {
        name: String,
        is_judged: bool,
        file: Box<LevelFile>,
    },
    /// Its width is still to be found in the code.
    OneLine(OneLine),
    /// It looks like a level, or is named like one. With the reason why it is not taken for one.
    LeftOut(&'static str),
}

/// `config` has only the built-in formats, and `hint` is what the path suggests.
pub fn search(config: &Config, path: &Path, text: &str, hint: Hint) -> Option<Found> {
    let built_in = detect::detect(config, path, text, true).ok()?.found();
    if Language::of(path).is_none() {
        return match built_in {
            Some(format) => Some(as_built_in(config, format, path, text, hint)),
            None if is_document(path, text) => None,
            None => in_text(path, text, hint),
        };
    }
    let levels = source_file::find(config, path, text, hint);
    let claimed = Document::new(text, built_in?);
    let has_them_all =
        claimed.is_level() && levels.as_ref().is_none_or(|levels| levels.boards.len() <= claimed.boards.len());
    if has_them_all {
        return Some(Found::BuiltIn(claimed.boards[0].format.name.clone()));
    }
    levels.map(Box::new).map(Found::Levels)
}

fn as_built_in(config: &Config, format: Arc<Format>, path: &Path, text: &str, hint: Hint) -> Found {
    let name = format.name.clone();
    let is_by_content = matches!(detect::by_path(config, path), Ok(Detection::Nothing));
    match text_file::find(path, text, hint) {
        Ok(file) if is_by_content => {
            let document = &Document::new(text, format);
            let is_judged = document.format.has_movement() && is_sound(document, &document.boards[0], None);
            Found::Either { name, is_judged, file: Box::new(file) }
        }
        _ => Found::BuiltIn(name),
    }
}

fn in_text(path: &Path, text: &str, hint: Hint) -> Option<Found> {
    if let Some(line) = OneLine::find(path, text).filter(|_| hint >= Hint::Weak) {
        return Some(Found::OneLine(line));
    }
    let is_named_so = Hint::of(&path.file_name()?.to_string_lossy()) == Hint::Strong && text.lines().count() > 2;
    let is_plain =
        path.extension().is_none_or(|ending| ["txt", "csv", "map", "lvl", "dat"].iter().any(|it| ending == *it));
    match text_file::find(path, text, hint) {
        Ok(file) => Some(Found::Levels(Box::new(file))),
        Err(reason) => (is_named_so && is_plain && !is_built(path)).then_some(Found::LeftOut(reason)),
    }
}

fn is_document(path: &Path, text: &str) -> bool {
    let is_markup = text.starts_with("<?xml") && text.lines().all(|line| line.trim().is_empty() || line.contains('<'));
    is_markup
        || path.extension().is_some_and(|extension| {
            DOCUMENTS.iter().chain(&OTHER_CODE).any(|name| extension.eq_ignore_ascii_case(name))
        })
}
