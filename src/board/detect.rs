//! Which format a file has: by the project's globs, by its name, or by its content.

use std::path::Path;
use std::sync::Arc;

use super::{Document, fault, syntax};
use crate::format::config::{Config, ConfigError};
use crate::format::host::{Host, Language};
use crate::format::{Format, builtin};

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
    let format = config.formats().find(|format| format.detection.names.iter().any(claims));
    Ok(format.map_or(Detection::Nothing, |format| Detection::OnlyByName(format.clone())))
}

/// `text` is the file, or at least its first [`SAMPLE_BYTES`]. `by_content` lets the content alone claim it.
pub fn detect(config: &Config, path: &Path, text: &str, by_content: bool) -> Result<Detection, ConfigError> {
    if Language::of(path).is_some() {
        return Ok(of_host(config, path, Claiming { by_content, ..Claiming::default() })?
            .map_or(Detection::Nothing, Detection::Found));
    }
    let text = &*fault::first_side(text);
    let sample = sample(text);
    Ok(match by_path(config, path)? {
        Detection::OnlyByName(format) if could_be(&format, path, sample, text.len() > sample.len()) => {
            Detection::Found(format)
        }
        Detection::OnlyByName(format) if !format.detection.shared_name => {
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
        .filter(|format| is_open && claiming.by_content && format.detection.by_content_in_hosts)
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
    let is_own_extension = format.detection.names.iter().any(has_extension) && !format.detection.shared_name;
    if sample.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').is_empty() {
        return is_own_extension;
    }
    if is_binary(sample) {
        return false;
    }
    syntax::of(format).could_be(&Document::new(sample, format.clone()), is_cut)
}

fn of_content(config: &Config, text: &str) -> Option<Arc<Format>> {
    let sample = sample(text);
    if is_binary(sample) {
        return None;
    }
    let is_cut = text.len() >= SAMPLE_BYTES;
    let fits = config.formats().filter(|format| format.detection.by_content).filter_map(|format| {
        let flaws = syntax::of(format).flaws(format, sample, is_cut)?;
        Some(((!format.has_legend(), flaws), format))
    });
    fits.min_by_key(|&(rank, _)| rank).map(|(_, format)| format.clone())
}
