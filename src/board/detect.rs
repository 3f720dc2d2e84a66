//! Which format a file has: by the project's globs, by its name, or by its content.

use std::path::Path;
use std::sync::Arc;

use super::fit::{is_pushable, legend_fit, legend_flaws, stray_lines};
use super::{Board, Document, Value};
use crate::format::config::{Config, ConfigError};
use crate::format::host::{Host, Language};
use crate::format::{Format, Reader, Role, builtin};
use crate::text::Lines;

/// How much of a file is enough to tell its format.
pub const SAMPLE_BYTES: usize = 32 << 10;

#[derive(Clone, Debug)]
pub enum Detection {
    Found(Arc<Format>),
    /// The name claims this format, but the content is plainly something else.
    OnlyByName(Arc<Format>),
    Nothing,
}

impl Detection {
    pub fn found(self) -> Option<Arc<Format>> {
        match self {
            Detection::Found(format) => Some(format),
            _ => None,
        }
    }
}

/// What the path alone says. It is relative to the folder of `gridls.toml`, where there is one.
pub fn by_path(config: &Config, path: &Path) -> Result<Detection, ConfigError> {
    if let Some(format) = config.claims(path)?.first() {
        return Ok(Detection::Found(format.clone()));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let claims = |pattern: &String| pattern.strip_prefix('*').map_or(name == *pattern, |ending| name.ends_with(ending));
    let format = config.formats().find(|format| format.private.names.iter().any(claims));
    Ok(format.map_or(Detection::Nothing, |format| Detection::OnlyByName(format.clone())))
}

/// `text` is the file, or at least its first [`SAMPLE_BYTES`]. `by_content` lets the content alone claim it.
pub fn detect(config: &Config, path: &Path, text: &str, by_content: bool) -> Result<Detection, ConfigError> {
    if Language::of(path).is_some() {
        return Ok(of_host(config, path, Claiming { by_content, ..Claiming::default() })?
            .map_or(Detection::Nothing, Detection::Found));
    }
    let sample = sample(text);
    Ok(match by_path(config, path)? {
        Detection::OnlyByName(format) if could_be(&format, path, sample, text.len() > sample.len()) => {
            Detection::Found(format)
        }
        Detection::OnlyByName(format) if !format.private.shared_name => {
            let other = if by_content { of_content(config, text) } else { None };
            other.map_or(Detection::OnlyByName(format), Detection::Found)
        }
        Detection::Found(format) => Detection::Found(format),
        _ if by_content => of_content(config, text).map_or(Detection::Nothing, Detection::Found),
        _ => Detection::Nothing,
    })
}

/// What may claim the boards of a host, beside the project's globs.
#[derive(Clone, Copy, Default)]
pub struct Claiming<'a> {
    /// From `--as`. It replaces the globs.
    pub chosen: Option<&'a Arc<Format>>,
    pub by_content: bool,
    pub guesses: bool,
}

/// The format to read a host in. `None` for any other file, and where nothing could claim a board.
pub fn of_host(config: &Config, path: &Path, claiming: Claiming) -> Result<Option<Arc<Format>>, ConfigError> {
    let Some(language) = Language::of(path) else { return Ok(None) };
    let claims = claiming.chosen.map_or_else(|| config.claims(path), |format| Ok(vec![format.clone()]))?;
    // Once a file is set up, the literals that its formats leave out are left out on purpose.
    let (is_open, plain) = (claims.is_empty(), config.builtin(builtin::FALLBACK));
    let by_content = config
        .formats()
        .filter(|format| is_open && claiming.by_content && format.private.by_content_in_hosts)
        .cloned()
        .collect();
    let guess = (is_open && claiming.guesses).then(|| Arc::new(plain.as_guess()));
    let host = Host { language, claims, by_content, guess };
    Ok((!is_open || !host.by_content.is_empty() || host.guess.is_some()).then(|| host.into_format(&plain)))
}

/// The format of a file that the user asked for by name.
pub fn or_plain(config: &Config, detection: Detection) -> Arc<Format> {
    match detection {
        Detection::Found(format) | Detection::OnlyByName(format) => format,
        Detection::Nothing => config.builtin(builtin::FALLBACK),
    }
}

/// The format for a file that is not there yet: the one named, else the one that its path claims.
pub fn for_new_file(config: &Config, path: &Path, named: Option<&str>) -> Result<Arc<Format>, String> {
    match (named, by_path(config, path).map_err(|error| error.message)?) {
        (Some(name), _) => config.format(name).cloned(),
        (None, Detection::Nothing) if path.extension().is_some_and(|found| found.eq_ignore_ascii_case("csv")) => {
            Ok(Arc::new(config.builtin(builtin::FALLBACK).as_sheet()))
        }
        (None, Detection::Nothing) => Ok(config.builtin(builtin::NEW_FILE)),
        (None, claimed) => Ok(or_plain(config, claimed)),
    }
}

/// The whole lines at the start of the text, or as much of the first as fits.
fn sample(text: &str) -> &str {
    if text.len() < SAMPLE_BYTES {
        return text;
    }
    let head = &text[..(0..=SAMPLE_BYTES).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)];
    head.rfind(['\n', '\r']).filter(|&end| end > SAMPLE_BYTES / 4).map_or(head, |end| &head[..end])
}

fn is_binary(sample: &str) -> bool {
    let odd = sample.bytes().filter(|&byte| byte < b' ' && !b"\t\n\r\x0c".contains(&byte)).count();
    odd > 2 && odd * 20 > sample.len()
}

/// Whether a file with this format's name is anything like it.
fn could_be(format: &Arc<Format>, path: &Path, sample: &str, is_cut: bool) -> bool {
    let has_extension = |name: &String| {
        name.starts_with('*') && path.extension().is_some_and(|found| found.eq_ignore_ascii_case(&name[2..]))
    };
    let is_own_extension = format.private.names.iter().any(has_extension) && !format.private.shared_name;
    if sample.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').is_empty() {
        return is_own_extension;
    }
    if is_binary(sample) {
        return false;
    }
    let document = Document::new(sample, format.clone());
    let board = &document.boards[0];
    let has_header = board.header.size_span().is_some() || board.too_large().is_some();
    match format.private.reader {
        Reader::Octile => {
            sample.split_whitespace().take(2).any(|word| word.ends_with("octile")) || board.header.size().is_some()
        }
        Reader::Collection => {
            !board.rows.is_empty()
                || has_header
                || is_cut
                || sample.lines().count() < 3 && !sample.contains(char::is_alphabetic)
        }
        Reader::Cub => {
            !board.rows.is_empty() || sample.split_whitespace().any(|word| matches!(word, "NO" | "SO" | "WE" | "EA"))
        }
        Reader::Table if format.has_legend() => {
            let (known, all) = legend_fit(board);
            has_header || known * 2 >= all
        }
        Reader::Table => looks_like_values(board, has_header),
    }
}

/// With no legend to go by, a grid is a size, or rows of short values.
fn looks_like_values(board: &Board, has_header: bool) -> bool {
    let cells = || board.rows.iter().flat_map(|row| row.cells());
    let is_wordy = |value: &&Value| board.text_of(**value).chars().filter(|c| c.is_alphabetic()).count() > 2;
    let is_terse = cells().filter(is_wordy).count() * 4 <= board.cell_count();
    let even_rows = board.rows.iter().filter(|row| row.len() == board.width).count();
    let is_even = even_rows * 2 > board.rows.len();
    let has_size_attempt = board.malformed_size().is_some();
    let is_spaced = !board.spelling().is_one_character();
    if has_header {
        let expected = board.width * board.height;
        return is_terse || (is_even && board.cell_count().abs_diff(expected) <= expected / 2);
    }
    match has_size_attempt {
        true => {
            board.rows.is_empty()
                || (is_terse && (is_spaced || is_even))
                || (is_even && even_rows > 1 && board.width > 1)
        }
        false => is_terse && is_spaced && is_even && even_rows > 1 && board.width > 1,
    }
}

fn of_content(config: &Config, text: &str) -> Option<Arc<Format>> {
    let sample = sample(text);
    if is_binary(sample) {
        return None;
    }
    let is_cut = text.len() >= SAMPLE_BYTES;
    let fits =
        config.formats().filter(|format| format.private.by_content && may_fit(format, sample)).filter_map(|format| {
            let document = Document::new(sample, format.clone());
            let flaws = match format.private.reader {
                Reader::Collection => collection_flaws(&document).or_else(|| cut_board_flaws(&document)),
                _ if format.has_legend() => legend_flaws(&document.boards[0]),
                _ => sized_flaws(&document.boards[0], is_cut),
            };
            Some(((!format.has_legend(), flaws?), format))
        });
    fits.min_by_key(|&(rank, _)| rank).map(|(_, format)| format.clone())
}

/// A quick refusal for source code and prose, which is most of what a folder holds.
fn may_fit(format: &Format, sample: &str) -> bool {
    if !format.has_legend() {
        return sample
            .lines()
            .take(4)
            .any(|line| line.trim_start_matches([' ', '\t', '\u{feff}']).starts_with(|c: char| c.is_ascii_digit()));
    }
    if format.private.reader == Reader::Collection {
        let is_row_with_box = |line: &str| {
            let is_foreign = |c: char| {
                !c.is_ascii_digit() && !"|()\t".contains(c) && format.tile(c.encode_utf8(&mut [0; 4])).is_none()
            };
            let holds = |role: Role| format.tiles.iter().any(|tile| tile.role == role && line.contains(&tile.value));
            holds(Role::Wall) && holds(Role::Box) && line.chars().filter(|&c| is_foreign(c)).nth(2).is_none()
        };
        return sample.lines().any(is_row_with_box);
    }
    let tiles: usize = format.tiles.iter().map(|tile| sample.matches(tile.value.as_str()).count()).sum();
    tiles * 12 >= sample.len()
}

/// With no legend, only a size line that the rows bear out is evidence.
fn sized_flaws(board: &Board, is_cut: bool) -> Option<usize> {
    let (width, height) = board.header.size()?;
    let uneven = board.rows.iter().filter(|row| row.len() != width).count();
    let is_near = board.rows.iter().all(|row| row.len().abs_diff(width) <= 1) || is_cut;
    let fits = width.min(height) >= 2
        && (board.rows.len() == height || (is_cut && board.rows.len() > 2))
        && !board.flows
        && is_near
        && uneven <= (height / 3).min(2)
        && stray_lines(board) <= 1
        && looks_like_values(board, true);
    fits.then_some(uneven)
}

/// One board with a blank line in it reads as two, and neither is playable.
fn cut_board_flaws(document: &Document) -> Option<usize> {
    let text = (document.boards.len() <= 2).then(|| document.text.to_string())?;
    let filled: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    collection_flaws(&Document::new(filled.join("\n"), document.format.clone())).map(|flaws| flaws + 1)
}

/// Prose is at home between boards, so the boards must be playable and take up much of the file.
fn collection_flaws(document: &Document) -> Option<usize> {
    let playable: Vec<&Board> = document.boards.iter().filter(|board| is_pushable(board)).collect();
    let rows: usize = playable
        .iter()
        .map(|board| board.rows.len() + 2 + board.stored_moves.iter().map(|moves| moves.lines.len() + 1).sum::<usize>())
        .sum();
    let is_note = |line: &str| {
        line.starts_with([';', ':', '\'']) || line.split_whitespace().next().is_none_or(|word| word.ends_with(':'))
    };
    let lines = (0..document.text.len_lines()).filter(|&line| !is_note(&document.text.line_head(line, 64))).count();
    (playable.len() * 2 >= document.boards.len() && !playable.is_empty() && rows * 4 >= lines * 3).then_some(0)
}
