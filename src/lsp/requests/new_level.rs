//! The plugins' private request for a new level: its text, its format, and a name for it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::internal::usable_project;
use crate::board::detect;
use crate::edit::blank::blank;
use crate::format::host::Language;
use crate::lsp::refusal;
use crate::lsp::session::{Server, locate, path_of};
use crate::project::{Project, Projects};

const USUAL_SIZE: (usize, usize) = (20, 10);
const MOST_NUMBERS_TRIED: usize = 10_000;

#[derive(Deserialize)]
pub struct Params {
    /// The file to fill. Without it, a name is found.
    uri: Option<Url>,
    /// The file that the user is in, or else their folder, with a slash at its end.
    near: Option<Url>,
    width: Option<i64>,
    height: Option<i64>,
}

#[derive(Serialize)]
pub struct NewLevel {
    uri: Option<Url>,
    format: String,
    width: i64,
    height: i64,
    text: String,
}

pub async fn new_level(server: &Server, params: Params) -> Result<NewLevel> {
    let neighbour = params.near.as_ref().and_then(|near| server.session.snapshot(near));
    let neighbour = neighbour.as_ref().map(|snapshot| &snapshot.document.boards[0]);
    let open: Vec<PathBuf> = server.session.lock().documents.values().filter_map(|open| open.path.clone()).collect();
    let is_free = |path: &Path| !path.exists() && !open.iter().any(|open| open == path);
    let is_level = neighbour.is_some_and(|board| board.literal.is_none());
    let uri = params.uri.or_else(|| name_near(params.near.as_ref()?, is_level, &is_free));

    let project = uri.as_ref().map_or_else(Project::none, usable_project);
    let config = project.config().map_err(|error| refusal(error.message))?;
    let path = uri.as_ref().and_then(|uri| locate(uri, &Projects::default()).0).unwrap_or_default();
    let path = project.relative(&path);
    // A name that says nothing, such as `cave.txt`, takes the format of the level beside it, or else the project's.
    let is_claimed = !matches!(detect::by_path(config, path), Ok(detect::Detection::Nothing));
    let usual = neighbour.map(|board| &board.format).filter(|format| format.has_legend());
    let usual = usual.or_else(|| config.formats().find(|format| format.is_own())).filter(|_| !is_claimed);
    let format = detect::for_new_file(config, path, usual.map(|format| format.name.as_str())).map_err(refusal)?;

    let alike = neighbour.filter(|board| board.format.name == format.name && board.width > 0);
    let (width, height) = alike.map_or(USUAL_SIZE, |board| (board.width, board.height));
    let width = params.width.unwrap_or(format.layout.width.unwrap_or(width) as i64);
    let height = params.height.unwrap_or(format.layout.height.unwrap_or(height) as i64);
    Ok(NewLevel {
        uri,
        width,
        height,
        text: blank(&format, width, height).map_err(refusal)?,
        format: format.name.clone(),
    })
}

/// The next in the series of the level that is open, or else a name that one of the project's globs takes in.
fn name_near(near: &Url, is_level: bool, is_free: &dyn Fn(&Path) -> bool) -> Option<Url> {
    let near = path_of(&near.join(if is_level { "" } else { "level1.txt" }).ok()?)?;
    let project = Projects::default().of_file(&near);
    let config = project.config().ok()?;
    let is_claimed = |path: &PathBuf| config.claims(project.relative(path)).is_ok_and(|found| !found.is_empty());
    let next_free = |first: &Path| series(first).take(MOST_NUMBERS_TRIED).find(|path| is_free(path));

    let in_series = if is_level { next_free(&near) } else { None };
    let root = project.file.as_deref().and_then(Path::parent);
    let examples = config.globs().filter_map(|glob| Some(root?.join(example_of(glob)?)));
    let by_glob = examples.filter(|path| Language::of(path).is_none()).filter_map(|path| next_free(&path));
    let claimed = in_series.iter().cloned().chain(by_glob).find(is_claimed);
    Url::from_file_path(claimed.or(in_series).or_else(|| next_free(&near.with_file_name("level1.level")))?).ok()
}

/// A name and those that follow it: `a09.txt`, `a10.txt` and so on. After `a.txt` comes `a2.txt`.
fn series(first: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = first.file_stem().unwrap_or_default().to_string_lossy();
    let word = stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_string();
    let (digits, number) = (stem.len() - word.len(), stem[word.len()..].parse::<u32>().unwrap_or(1));
    let extension = first.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    let later = (u64::from(number) + 1..)
        .map(move |number| first.with_file_name(format!("{word}{number:0digits$}{extension}")));
    [first.to_path_buf()].into_iter().chain(later)
}

/// A path that a simple glob matches.
fn example_of(glob: &str) -> Option<String> {
    let glob = glob.replace("**/", "");
    let (before, after) = glob.split_once('*')?;
    let name = if before.is_empty() || before.ends_with('/') { "level1" } else { "1" };
    Some(format!("{before}{name}{after}")).filter(|path| !path.contains(['*', '?', '[', '{']))
}
