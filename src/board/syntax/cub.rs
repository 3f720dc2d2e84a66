//! `.cub` scenes: four texture lines and two colour lines, then the map.

use std::ops::Range;

use super::Syntax;
use crate::board::read::source::{Source, TooLarge};
use crate::board::read::width;
use crate::board::{Board, Document, Fact, Spelling};
use crate::format::Format;
use crate::text::wording::{count, listed, quoted};
use crate::text::{Lines, Span, TextEdit, shifted, span_within, words};

const KEYS: [&str; 6] = ["NO", "SO", "WE", "EA", "F", "C"];
const TEXTURES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Empty,
    Spaces,
    Key(usize),
    Map,
    Other,
}

pub struct Cub;

impl Syntax for Cub {
    fn could_be(&self, sample: &Document, _is_cut: bool) -> bool {
        let has_texture = || sample.text.to_string().split_whitespace().any(|word| KEYS[..TEXTURES].contains(&word));
        !sample.boards[0].rows.is_empty() || has_texture()
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        Ok(vec![read(source)?])
    }

    fn blank_header(&self, _format: &Format, _width: usize, _height: usize) -> (String, String) {
        ("NO north.xpm\nSO south.xpm\nWE west.xpm\nEA east.xpm\n\nF 90,90,90\nC 160,200,255\n\n".into(), String::new())
    }
}

fn read(source: &mut Source) -> Result<Board, TooLarge> {
    source.scanner.scan_all(source.text, Spelling::CharsWithSpaces)?;
    let mut board = source.board();
    let kinds: Vec<Kind> = (0..source.line_count()).map(|line| kind(source, line)).collect();
    if kinds.iter().all(|kind| matches!(kind, Kind::Empty | Kind::Spaces)) {
        return Ok(board);
    }
    let map = map_lines(&kinds);
    let mut seen: [Option<usize>; 6] = [None; 6];
    let mut misspelt = Vec::new();
    for (line, &kind) in kinds.iter().enumerate() {
        match kind {
            Kind::Empty if map.contains(&line) => match board.facts.last_mut() {
                Some(Fact::BlankLines(lines)) if lines.end == line => lines.end += 1,
                _ => board.facts.push(Fact::BlankLines(line..line + 1)),
            },
            _ if map.contains(&line) => board.rows.push(source.row(line)),
            Kind::Empty | Kind::Spaces => {}
            Kind::Key(key) => match seen[key] {
                Some(first) => bad_line(
                    source,
                    &mut board,
                    line,
                    format!("'{}' is set twice: first on line {}.", KEYS[key], first + 1),
                ),
                None => {
                    seen[key] = Some(line);
                    read_setting(source, &mut board, key, line, &map);
                }
            },
            _ if line > map.start && !map.is_empty() => {
                bad_line(source, &mut board, line, "Nothing may follow the map.".into())
            }
            _ => misspelt.push(line),
        }
    }
    let mut missing: Vec<&str> =
        KEYS.into_iter().zip(seen).filter(|(_, line)| line.is_none()).map(|(key, _)| key).collect();
    for line in misspelt {
        unknown_line(source, &mut board, line, &mut missing);
    }
    if !missing.is_empty() {
        let line = if map.is_empty() { seen.into_iter().flatten().max().unwrap_or(0) } else { map.start };
        let message =
            format!("The header lacks {}. It needs NO, SO, WE, EA, F and C above the map.", listed(missing, "and"));
        board.facts.push(Fact::BadHeader { span: source.trimmed_span(line), message, fix: None });
    }
    width::settle(&mut board, None);
    Ok(board)
}

fn kind(source: &Source, line: usize) -> Kind {
    let scan = source.scan(line);
    let (known, unknown) = source.legend_fit(scan);
    let head = || source.text.line_head(line, 1024);
    if scan.is_blank() || (unknown > 0 && head().trim().is_empty()) {
        return if scan.cells.is_empty() { Kind::Empty } else { Kind::Spaces };
    }
    let has_digit =
        ["0", "1"].iter().filter_map(|digit| source.scanner.values.get(digit)).any(|digit| scan.count(digit) > 0);
    if unknown == 0 && has_digit {
        return Kind::Map;
    }
    let head = head();
    match KEYS.iter().position(|&key| head.split_whitespace().next() == Some(key)) {
        Some(key) => Kind::Key(key),
        None if has_digit && known > unknown && !head.contains([',', '/']) => Kind::Map,
        None => Kind::Other,
    }
}

/// The map is the stretch between settings that has the most rows.
fn map_lines(kinds: &[Kind]) -> Range<usize> {
    let mut best = (0, 0..0);
    let mut start = 0;
    for stretch in kinds.split(|kind| matches!(kind, Kind::Key(_))) {
        let rows = stretch.iter().filter(|&&kind| kind == Kind::Map).count();
        let ends =
            (stretch.iter().position(|&kind| kind == Kind::Map), stretch.iter().rposition(|&kind| kind == Kind::Map));
        if let (Some(first), Some(last), true) = (ends.0, ends.1, rows >= best.0) {
            best = (rows, start + first..start + last + 1);
        }
        start += stretch.len() + 1;
    }
    best.1
}

fn bad_line(source: &Source, board: &mut Board, line: usize, message: String) {
    let fix = ("Remove this line".into(), TextEdit::delete(source.text.whole_lines(line..line + 1)));
    board.facts.push(Fact::BadHeader { span: source.trimmed_span(line), message, fix: Some(fix) });
}

/// A line with a misspelt key also explains that key's absence.
fn unknown_line(source: &Source, board: &mut Board, line: usize, missing: &mut Vec<&str>) {
    let text = source.text.line_text(line);
    let (span, word) = words(&text).next().unwrap_or_default();
    let span = shifted(span, source.text.line_start(line));
    let upper = word.to_uppercase();
    let is_like = |key: &&str| {
        (upper.len() <= 5 && upper.starts_with(&key[..1]))
            || word.strip_prefix(key).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let Some(at) = missing.iter().position(is_like) else {
        let message = format!("{} is no setting. The header has only NO, SO, WE, EA, F and C.", quoted(word));
        return bad_line(source, board, line, message);
    };
    let key = missing.remove(at);
    let right = match word.strip_prefix(key) {
        Some(rest) if rest.len() > 3 => format!("{key} {rest}"),
        _ => key.into(),
    };
    let message = format!("{} is no setting. Did you mean {}?", quoted(word), quoted(&right));
    let fix = (format!("Write {}", quoted(&right)), TextEdit::replace(span.clone(), right));
    board.facts.push(Fact::BadHeader { span, message, fix: Some(fix) });
}

fn read_setting(source: &Source, board: &mut Board, key: usize, line: usize, map: &Range<usize>) {
    let text = source.text.line_text(line);
    let value = text.trim_start()[KEYS[key].len()..].trim();
    let place = |part: &str| shifted(span_within(&text, part), source.text.line_start(line));
    let fault = if line > map.start && !map.is_empty() {
        Some((place(text.trim()), format!("'{}' must come before the map, which is last in the file.", KEYS[key])))
    } else if value.is_empty() {
        let needs = if key < TEXTURES { "the path of a texture" } else { "a colour, such as 220,100,0" };
        Some((place(text.trim()), format!("'{}' needs {needs}.", KEYS[key])))
    } else {
        let fault = if key < TEXTURES { texture_fault(value) } else { colour_fault(value) };
        fault.map(|(span, message)| (place(&value[span]), message))
    };
    match fault {
        Some((span, message)) => board.facts.push(Fact::BadHeader { span, message, fix: None }),
        None if key < TEXTURES => board.facts.push(Fact::Texture { span: place(value), path: value.into() }),
        None => {}
    }
}

fn texture_fault(path: &str) -> Option<(Span, String)> {
    let (image, _) = words(path).find(|(_, word)| word.ends_with(".xpm") || word.ends_with(".png"))?;
    let extra = path[image.end..].trim();
    (!extra.is_empty())
        .then(|| (span_within(path, extra), format!("A texture line has one path, but {} follows it.", quoted(extra))))
}

fn colour_fault(colour: &str) -> Option<(Span, String)> {
    let parts: Vec<&str> = colour.split(',').map(str::trim).collect();
    if parts.len() != 3 {
        let message = format!(
            "A colour is three numbers with commas between, such as 220,100,0; this has {}.",
            count(parts.len(), "part")
        );
        return Some((0..colour.len(), message));
    }
    let bad =
        parts.into_iter().find(|part| !part.bytes().all(|b| b.is_ascii_digit()) || part.parse::<u8>().is_err())?;
    let span = if bad.is_empty() { 0..colour.len() } else { span_within(colour, bad) };
    Some((span, format!("Each part of a colour is a number from 0 to 255, not {}.", quoted(bad))))
}
