//! One `[format.…]` table for levels that are laid out alike.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::{Level, legend, shape};
use crate::board::{Document, Spelling};
use crate::format::builtin;
use crate::format::config::Config;
use crate::rules::diagnose_once;

/// After the folder that the levels are in, where that makes a new and simple name.
pub fn name(levels: &[Level], taken: &[String]) -> String {
    let folder = levels[0].path.parent().and_then(Path::file_name).map(|name| name.to_string_lossy().to_lowercase());
    let is_simple = |name: &String| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
    };
    let base = folder.filter(is_simple).unwrap_or_else(|| "game".into());
    let names = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}{number}")));
    names.into_iter().find(|name| !taken.contains(name) && builtin::named(name).is_none()).unwrap_or_default()
}

fn string(text: &str) -> String {
    // JSON's escapes are TOML's too, and unlike a TOML writer it never picks a form that cannot be a key.
    serde_json::json!(text).to_string().replace('\u{7f}', "\\u007f")
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.map(|item| string(&item)).collect::<Vec<_>>().join(", "))
}

/// `files` is everything in the project, so that no glob claims more than these levels.
pub fn table(name: &str, levels: &[Level], files: &[PathBuf]) -> String {
    let shapes: Vec<_> = levels.iter().map(|level| &level.shape).collect();
    let tiles = legend::guess(&shapes.iter().map(|shape| &shape.board).collect::<Vec<_>>());
    let mut settings = format!(
        "\n[format.{name}]\nfiles = {}\ncells = \"{}\"\n",
        list(globs(levels, files).into_iter()),
        shapes[0].cells
    );
    if !shapes[0].header.is_empty() {
        let lines = shape::header_fields(&shapes)
            .into_iter()
            .map(|line| line.iter().map(|field| field.name()).collect::<Vec<_>>().join(" "));
        settings += &format!(
            "header = {}  # _ skips a number; there are also start-x, start-y, goal-x and goal-y\n",
            list(lines)
        );
    }
    // Where a space is a tile, short rows are usually trimmed ones. Elsewhere a few are mistakes to report.
    let is_ragged = |shape: &&shape::Shape| {
        let is_trimmed = shape.board.spelling() == Spelling::CharsWithSpaces && shape.header.is_empty();
        shape.uneven_rows() * 4 > shape.board.rows.len() || (is_trimmed && shape.uneven_rows() > 1)
    };
    if shapes.iter().any(is_ragged) {
        settings += "ragged = true\n";
    }
    if let Some((floor, _)) = tiles.iter().find(|(_, role)| *role == Some("floor")) {
        settings += &format!("empty = {}\n", string(floor));
    }
    let mut legend = format!("\n[format.{name}.tiles]\n");
    for (value, role) in &tiles {
        let tile_name = role.map_or_else(|| format!("tile {value}"), str::to_string);
        legend += &format!(
            "{} = {{ name = {}, role = \"{}\" }}\n",
            string(value),
            string(&tile_name),
            role.unwrap_or("floor")
        );
    }

    // Movement is switched on only if every level can be won with it, since the roles are guesses.
    let walking = format!("{settings}movement = \"4-way\"\n{legend}");
    let has = |wanted| tiles.iter().any(|&(_, role)| role == Some(wanted));
    let format = Config::parse(&walking)
        .ok()
        .and_then(|config| config.format(name).ok().cloned())
        .filter(|_| has("start") && has("goal"));
    let is_sound = |format| {
        levels.iter().all(|level| {
            diagnose_once(&Document::new(level.text.as_str(), std::sync::Arc::clone(format)), 1, None).errors == 0
        })
    };
    if format.as_ref().is_some_and(is_sound) {
        walking
    } else {
        format!(
            "{settings}# movement = \"4-way\"  # or \"8-way\" or \"jump\": checks that each level can be won\n{legend}"
        )
    }
}

/// For each folder: all files of the extension, or those that start alike, or else each by name.
fn globs(levels: &[Level], files: &[PathBuf]) -> Vec<String> {
    let slashed = |path: &Path| path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    let mut folders: IndexMap<_, Vec<&Path>> = IndexMap::new();
    levels.iter().for_each(|level| folders.entry(level.path.parent()).or_default().push(&level.path));
    let globs_of = |(folder, paths): (Option<&Path>, Vec<&Path>)| {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let ending =
            paths[0].extension().map(|extension| format!(".{}", extension.to_string_lossy())).unwrap_or_default();
        let stem: String = name(paths[0]).chars().take_while(|c| c.is_alphabetic()).collect();
        let claims_just_these = |start: &&str| {
            let is_claimed = |file: &Path| name(file).starts_with(start) && name(file).ends_with(&ending);
            let claimed = files.iter().filter(|file| file.parent() == folder && is_claimed(file));
            start.len() + ending.len() > 0 && claimed.map(PathBuf::as_path).eq(paths.iter().copied())
        };
        match ["", &stem].into_iter().find(claims_just_these) {
            Some(start) => vec![format!(
                "{}*{}",
                globset::escape(&slashed(&paths[0].with_file_name(format!("{start}_"))))
                    .strip_suffix('_')
                    .unwrap_or_default(),
                globset::escape(&ending)
            )],
            None => paths.iter().map(|path| globset::escape(&slashed(path))).collect(),
        }
    };
    folders.into_iter().flat_map(globs_of).collect()
}
