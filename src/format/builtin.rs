//! The formats that ship with gridls: the `gridls.toml` schema, plus the tables `[detection]`, `[syntax]` and `[private]`.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::schema::FormatTable;
use super::{Detection, Format, Private, SyntaxOptions};

macro_rules! sources {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("builtin/", $name, ".toml")))),*]
    };
}

/// Where two fit a file equally well, the earlier one wins.
const SOURCES: [(&str, &str); 12] = sources![
    "level", "maze", "sokoban", "grid", "plain", "so_long", "cub3d", "pacman", "movingai", "mario", "walled", "tiled"
];

/// Reads files of no format, and is what a project's formats extend.
pub const FALLBACK: &str = "plain";
/// For a new file whose name claims no format.
pub const NEW_FILE: &str = "level";
/// What `gridls play` plays with no file.
pub const GAME: &str = "maze";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    #[serde(default)]
    detection: Detection,
    #[serde(default)]
    syntax: SyntaxOptions,
    #[serde(default)]
    private: Private,
    format: FormatTable,
}

pub fn all() -> &'static [Arc<Format>] {
    static ALL: OnceLock<Vec<Arc<Format>>> = OnceLock::new();
    ALL.get_or_init(|| SOURCES.iter().map(|&(name, text)| Arc::new(parse(name, text))).collect())
}

pub fn named(name: &str) -> Option<&'static Arc<Format>> {
    all().iter().find(|format| format.name == name)
}

fn parse(name: &str, text: &str) -> Format {
    let source: Source = toml::from_str(text).expect("a built-in format is valid TOML");
    let base =
        Format { detection: source.detection, syntax: source.syntax, private: source.private, ..Format::default() };
    base.adjusted(name, &source.format).expect("a built-in format is valid")
}
