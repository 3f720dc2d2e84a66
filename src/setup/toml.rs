//! The text of the keys that lay out a file.

use std::cmp::Reverse;
use std::path::Path;

use indexmap::IndexSet;

use super::find::LevelFile;
use crate::format::Field;

pub fn string(text: &str) -> String {
    // JSON's escapes are TOML's too, and unlike a TOML writer it never picks a form that cannot be a key.
    serde_json::json!(text).to_string().replace('\u{7f}', "\\u007f")
}

/// With at most six decimals.
pub fn number(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

/// As globs have it, on any system.
pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.map(|item| string(&item)).collect::<Vec<_>>().join(", "))
}

/// The files have one layout.
pub fn layout_keys(files: &[&LevelFile], several: bool) -> String {
    let layout = &files[0].layout;
    let ignore: IndexSet<&String> = files.iter().flat_map(|file| &file.ignore).collect();
    let skipped = |count: &usize| vec![Field::Skip.name(); *count].join(" ");
    let keys = [
        layout.cells.map(|cells| format!("cells = {}", string(cells))),
        layout
            .flows_at
            .map(|width| format!("width = {width}  # guess: the code counts in rows of this length\nflow = true")),
        layout
            .cell_width
            .map(|width| format!("cell-width = {width}  # guess: the code cuts the rows into pieces of this length")),
        several.then(|| "several = true".into()),
        layout.begin.map(|begin| format!("begin = {}", string(begin))),
        (!ignore.is_empty()).then(|| format!("ignore = {}", list(ignore.into_iter().cloned()))),
        (!layout.row_prefix.is_empty()).then(|| format!("row-prefix = {}", string(&layout.row_prefix))),
        (!layout.header.is_empty()).then(|| {
            format!(
                "header = {}  # _ skips a number; there are also start-x, start-y, goal-x and goal-y",
                list(header(files).into_iter())
            )
        }),
        (!layout.footer.is_empty())
            .then(|| format!("footer = {}  # as in header", list(layout.footer.iter().map(skipped)))),
    ];
    keys.into_iter().flatten().map(|key| key + "\n").collect()
}

/// The header lines, with the width and height where the most files bear them out.
fn header(files: &[&LevelFile]) -> Vec<String> {
    let places: usize = files[0].layout.header.iter().sum();
    let support = |(width, height): (usize, usize)| -> usize {
        let of_file = |file: &&LevelFile| {
            let (numbers, board) = (file.header.concat(), file.boards.first()?);
            let found = board.common_width().unwrap_or(board.width);
            Some(usize::from(numbers[width] == found as i64) + usize::from(numbers[height] == board.rows.len() as i64))
        };
        files.iter().filter_map(of_file).sum()
    };
    let pairs = (0..places)
        .flat_map(|width| (0..places).map(move |height| (width, height)))
        .filter(|&(width, height)| (width == height) == (places == 1));
    let best = pairs
        .min_by_key(|&pair| (Reverse(support(pair)), pair.0.abs_diff(pair.1), pair.0))
        .filter(|&pair| support(pair) > files.len());
    let mut fields = (0..places).map(|at| match best {
        Some(pair) if pair == (at, at) => Field::Size,
        Some((width, _)) if at == width => Field::Width,
        Some((_, height)) if at == height => Field::Height,
        _ => Field::Skip,
    });
    files[0]
        .layout
        .header
        .iter()
        .map(|&count| Vec::from_iter(fields.by_ref().take(count).map(Field::name)).join(" "))
        .collect()
}
