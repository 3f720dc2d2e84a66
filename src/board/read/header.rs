//! Size lines, and the header lines that a format declares.

use super::{Source, filled_lines};
use crate::board::fact::Number;
use crate::board::{Board, Cell, Fact};
use crate::format::Field;
use crate::text::wording::{count, quoted};
use crate::text::{Lines, Span, shifted, span_within, words};

/// How many title lines may stand above a header.
pub const TITLE_LINES: usize = 16;
/// How much of a line is enough to tell a header from a row.
pub const HEAD: usize = 160;
pub const SIZE_TEMPLATE: &str = "{width} {height}";

/// `3`, `-3` or `3.5`.
pub fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    [whole, fraction].iter().all(|part| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit()))
}

/// Whether a line's first word is a number, or a size like `3x4`.
pub fn is_meant_as_size(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    let parts = word.split_once(['x', 'X', '×', '*', ',', ';']);
    is_number(word) || parts.is_some_and(|(first, second)| is_number(first) && (second.is_empty() || is_number(second)))
}

/// A whole number above 0. One too long for any integer is simply huge.
pub fn size_of(word: &str) -> Option<usize> {
    let is_whole = !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    is_whole.then(|| word.parse().unwrap_or(usize::MAX)).filter(|&size| size > 0)
}

pub fn number(word: (Span, &str), line_start: usize) -> Option<Number> {
    Some(Number { value: size_of(word.1)?, span: shifted(word.0, line_start) })
}

pub fn note_titles(board: &mut Board, titles: &[usize]) {
    if let (Some(&first), Some(&last)) = (titles.first(), titles.last()) {
        board.facts.push(Fact::StrayText { lines: first..last + 1, is_above: true });
    }
}

/// Reads a `width height` line if there is one. Returns the line where the body starts.
pub fn optional_size_line(source: &Source, board: &mut Board) -> usize {
    let text = source.text;
    let mut above = Vec::new();
    let mut malformed = None;
    for line in filled_lines(text, 0).take(TITLE_LINES) {
        let head = text.line_head(line, HEAD);
        let mut parts = words(&head).map(|word| number(word, text.line_start(line)));
        if let (Some(Some(width)), Some(Some(height)), None) = (parts.next(), parts.next(), parts.next()) {
            note_titles(board, &above);
            (board.header.width, board.header.height) = (Some(width), Some(height));
            return line + 1;
        }
        if is_row(source, &head) {
            break;
        }
        if malformed.is_none() && is_meant_as_size(&head) {
            malformed = Some(above.len());
        }
        above.push(line);
    }
    let Some(at) = malformed else { return 0 };
    note_titles(board, &above[..at]);
    // Two lines of one number each are one size, written the way a flowing grid allows.
    let is_lone = |line: &&usize| is_number(text.line_head(**line, HEAD).trim());
    let last = above.get(at + 1).filter(|next| is_lone(&&above[at]) && is_lone(next)).unwrap_or(&above[at]);
    let span = source.trimmed_span(above[at]).start..source.trimmed_span(*last).end;
    board.facts.push(Fact::MalformedSize { span, is_missing: false, template: SIZE_TEMPLATE.into() });
    last + 1
}

/// Whether most of the line is tiles, in whatever spelling.
fn is_row(source: &Source, line: &str) -> bool {
    let is_tile = |c: char| {
        source
            .scanner
            .values
            .get(c.encode_utf8(&mut [0; 4]))
            .is_some_and(|value| value.index() < source.format.tiles.len())
    };
    let marks = line.chars().filter(|&c| c.is_alphanumeric() || is_tile(c));
    let (tiles, all) = marks.fold((0, 0), |(tiles, all), c| (tiles + usize::from(is_tile(c)), all + 1));
    tiles * 2 > all
}

/// Reads the lines of the format's `header`. Returns the line where the body starts.
pub fn declared_lines(source: &Source, board: &mut Board) -> usize {
    let (text, header) = (source.text, &source.format.header);
    if header.is_empty() {
        return 0;
    }
    let lines: Vec<usize> = filled_lines(text, 0).take(TITLE_LINES + header.len()).collect();
    let titles = lines
        .iter()
        .take_while(|&&line| {
            crate::board::has_word(&text.line_head(line, HEAD)) && !is_meant_as_size(&text.line_head(line, HEAD))
        })
        .count();
    let titles = if titles < lines.len() { titles } else { 0 };
    note_titles(board, &lines[..titles]);
    let Some(&first) = lines.get(titles) else { return 0 };

    let mut next = titles;
    let mut places = [None, None, None, None];
    for fields in header {
        let line = lines.get(next).copied();
        let head = line.map(|line| text.line_head(line, HEAD)).unwrap_or_default();
        let found = numbers(&head);
        let below = lines.get(next + 1).map(|&line| text.line_head(line, HEAD)).unwrap_or_default();
        let is_like_next_row = found.len() == numbers(&below).len() && (found.len() > 1 || head.len() == below.len());
        let is_row = !is_meant_as_size(&head) && !found.first().is_some_and(|word| is_number(word))
            || (found.len() != fields.len() && (is_like_next_row || found.len() > fields.len() + 2));
        match line.filter(|_| !is_row) {
            Some(line) => {
                next += 1;
                let start = text.line_start(line);
                let found: Vec<_> =
                    found.into_iter().map(|word| (shifted(span_within(&head, word), start), word)).collect();
                read_line(source, board, fields, &found, line, &mut places);
            }
            None => note_missing(source, board, fields, line),
        }
    }
    let [start_x, start_y, goal_x, goal_y] = places;
    let cell = |x: Option<(i64, Span)>, y: Option<(i64, Span)>| {
        let ((x, from), (y, to)) = (x?, y?);
        Some((Cell { x, y }, from.start.min(to.start)..from.end.max(to.end)))
    };
    (board.header.start, board.header.goal) = (cell(start_x, start_y), cell(goal_x, goal_y));
    if next == titles { first } else { lines[next - 1] + 1 }
}

/// A header above comma-separated rows tends to be written with commas too.
fn numbers(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty()).collect()
}

fn read_line(
    source: &Source,
    board: &mut Board,
    fields: &[Field],
    found: &[(Span, &str)],
    line: usize,
    places: &mut [Option<(i64, Span)>; 4],
) {
    let is_sound = |(&field, (_, word)): (&Field, &(Span, &str))| match field {
        Field::Width | Field::Height => size_of(word).is_some(),
        Field::Skip => is_number(word),
        _ => word.parse::<i64>().is_ok(),
    };
    let span = source.trimmed_span(line);
    if found.len() == fields.len() && fields.iter().zip(found).all(is_sound) {
        for (&field, word) in fields.iter().zip(found) {
            match field {
                Field::Width => board.header.width = number(word.clone(), 0),
                Field::Height => board.header.height = number(word.clone(), 0),
                Field::Skip => {}
                _ => {
                    places[field as usize - Field::StartX as usize] = word.1.parse().ok().map(|at| (at, word.0.clone()))
                }
            }
        }
    } else if fields.iter().any(|field| field.is_size()) {
        board.facts.push(Fact::MalformedSize { span, is_missing: false, template: template(fields, found) });
    } else {
        let written = quoted(&source.text.text_at(span.clone()));
        let message =
            format!("Expected {} here ({}), but found {written}.", count(fields.len(), "whole number"), names(fields));
        board.facts.push(Fact::BadHeader { span, message, fix: None });
    }
}

fn note_missing(source: &Source, board: &mut Board, fields: &[Field], line: Option<usize>) {
    let end = source.text.len_bytes();
    let span = line.map_or(end..end, |line| source.text.line_span(line));
    board.facts.push(if fields.iter().any(|field| field.is_size()) {
        Fact::MalformedSize { span, is_missing: true, template: template(fields, &[]) }
    } else {
        Fact::BadHeader {
            span,
            message: format!("The header line '{}' is missing above the grid.", names(fields)),
            fix: None,
        }
    });
}

fn names(fields: &[Field]) -> String {
    fields.iter().map(|field| field.name()).collect::<Vec<_>>().join(" ")
}

/// Keeps the numbers that are not sizes, where the line has them.
fn template(fields: &[Field], found: &[(Span, &str)]) -> String {
    let word = |(at, field): (usize, &Field)| match found.get(at) {
        _ if field.is_size() => format!("{{{}}}", field.name()),
        Some((_, word)) if found.len() == fields.len() && word.parse::<i64>().is_ok() => word.to_string(),
        _ => "0".into(),
    };
    fields.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}
