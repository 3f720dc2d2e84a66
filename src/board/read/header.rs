//! Size lines, and the header lines that a format declares.

use std::ops::Range;

use super::source::Source;
use crate::board::fact::Number;
use crate::board::{Board, Cell, Fact, has_word};
use crate::format::{Field, NumberLine};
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
    Some(Number { value: size_of(word.1)?, span: Some(shifted(word.0, line_start)) })
}

pub fn note_titles(board: &mut Board, titles: &[usize]) {
    if let (Some(&first), Some(&last)) = (titles.first(), titles.last()) {
        board.facts.push(Fact::StrayText { lines: first..last + 1, is_above: true });
    }
}

/// Reads a `width height` line if there is one. Returns the line where the body starts.
pub fn optional_size_line(source: &Source, board: &mut Board, lines: Range<usize>) -> usize {
    let text = source.text;
    let mut above = Vec::new();
    let mut malformed = None;
    for line in source.filled(lines.clone()).take(TITLE_LINES) {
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
    let Some(at) = malformed else { return lines.start };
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

/// Gives the board the size that its format fixes.
pub fn fix_size(board: &mut Board) {
    let [width, height] =
        [board.format.layout.width, board.format.layout.height].map(|size| Some(Number { value: size?, span: None }));
    (board.header.width, board.header.height) = (width, height);
}

/// Whether the text is this line, with as many numbers as it should have.
pub fn has_its_numbers(wanted: &NumberLine, text: &str) -> bool {
    wanted
        .words(text)
        .is_some_and(|words| words.len() == wanted.fields.len() && words.iter().all(|word| is_number(word)))
}

/// Reads the lines of the format's `header`. Returns the line where the body starts.
pub fn declared_lines(source: &Source, board: &mut Board, within: Range<usize>) -> usize {
    let (text, header) = (source.text, &source.format.layout.header);
    if header.is_empty() {
        return within.start;
    }
    let lines: Vec<usize> = source.filled(within.clone()).take(TITLE_LINES + header.len()).collect();
    let is_title = |&&line: &&usize| {
        let head = text.line_head(line, HEAD);
        has_word(&head)
            && if header[0].is_template() { header[0].words(&head).is_none() } else { !is_meant_as_size(&head) }
    };
    let titles = Some(lines.iter().take_while(is_title).count()).filter(|&titles| titles < lines.len()).unwrap_or(0);
    note_titles(board, &lines[..titles]);
    let Some(&first) = lines.get(titles) else { return within.start };

    let (mut next, mut places) = (titles, Places::default());
    for wanted in header {
        let line = lines.get(next).copied();
        let [head, below] =
            [next, next + 1].map(|at| lines.get(at).map(|&line| text.line_head(line, HEAD)).unwrap_or_default());
        match line.filter(|_| is_meant_as(wanted, &head, &below)) {
            Some(line) => {
                next += 1;
                read_line(source, board, wanted, line, &mut places);
            }
            None => {
                note_missing(source, board, wanted, line.unwrap_or(lines[lines.len() - 1]), line.is_some(), "above")
            }
        }
    }
    places.give_to(board);
    if next == titles { first } else { lines[next - 1] + 1 }
}

/// Reads the format's `footer` from the last of these lines. Returns the line where the rows end.
pub fn footer_lines(source: &Source, board: &mut Board, within: Range<usize>) -> usize {
    let (footer, mut places) = (&source.format.layout.footer, Places::default());
    let lines: Vec<usize> = if footer.is_empty() { Vec::new() } else { source.filled(within.clone()).collect() };
    let head = |at: Option<usize>| at.map(|at| source.text.line_head(lines[at], HEAD)).unwrap_or_default();
    // A note may follow it.
    let is_note = |&at: &usize| {
        has_word(&head(Some(at)))
            && !footer.iter().any(|wanted| wanted.is_template() && wanted.words(&head(Some(at))).is_some())
    };
    let notes = (0..lines.len()).rev().take_while(is_note).count();
    let mut left = lines.len() - if notes < lines.len() { notes } else { 0 };
    let below = left;
    for wanted in footer.iter().rev() {
        match left.checked_sub(1).filter(|&at| is_meant_as(wanted, &head(Some(at)), &head(at.checked_sub(1)))) {
            Some(at) => {
                read_line(source, board, wanted, lines[at], &mut places);
                left = at;
            }
            None => note_missing(
                source,
                board,
                wanted,
                lines.last().copied().unwrap_or(within.start.saturating_sub(1)),
                false,
                "below",
            ),
        }
    }
    places.give_to(board);
    if left == below {
        return within.end;
    }
    board.facts.extend(
        lines.get(below).map(|&first| Fact::StrayText { lines: first..lines[lines.len() - 1] + 1, is_above: false }),
    );
    lines[left]
}

/// Whether a line is an attempt at `wanted`, and not a row like its neighbour.
fn is_meant_as(wanted: &NumberLine, line: &str, neighbour: &str) -> bool {
    if wanted.is_template() {
        let start = wanted.literals[0].trim();
        return wanted.words(line).is_some() || (!start.is_empty() && line.trim_start().starts_with(start));
    }
    let [found, beside] = [line, neighbour].map(|text| wanted.words(text).unwrap_or_default());
    let is_like_neighbour = found.len() == beside.len() && (found.len() > 1 || line.len() == neighbour.len());
    let count = wanted.fields.len();
    (is_meant_as_size(line) || found.first().is_some_and(|word| is_number(word)))
        && (found.len() == count || !(is_like_neighbour || found.len() > count + 2))
}

/// The coordinates and counts that have been read so far.
#[derive(Default)]
struct Places(Vec<(Field, i64, Span)>);

impl Places {
    fn give_to(self, board: &mut Board) {
        let cell = |x: Field, y: Field| {
            let [(_, x, from), (_, y, to)] =
                [self.0.iter().find(|found| found.0 == x)?, self.0.iter().find(|found| found.0 == y)?];
            Some((Cell { x: *x, y: *y }, from.start.min(to.start)..from.end.max(to.end)))
        };
        board.header.start = cell(Field::StartX, Field::StartY).or(board.header.start.take());
        board.header.goal = cell(Field::GoalX, Field::GoalY).or(board.header.goal.take());
        let count = |field: Field| {
            self.0.iter().find(|found| found.0 == field).map(|(_, count, span)| (*count as usize, span.clone()))
        };
        board.header.need = count(Field::Need).or(board.header.need.take());
        board.header.par = count(Field::Par).or(board.header.par.take());
    }
}

fn read_line(source: &Source, board: &mut Board, wanted: &NumberLine, line: usize, places: &mut Places) {
    let (head, fields) = (source.text.line_head(line, HEAD), &wanted.fields);
    let found = wanted.words(&head).unwrap_or_default();
    let is_sound = |(&field, word): (&Field, &&str)| match field {
        Field::Skip => is_number(word),
        Field::Need | Field::Par => word.parse::<u32>().is_ok(),
        _ if field.is_size() => size_of(word).is_some(),
        _ => word.parse::<i64>().is_ok(),
    };
    let span = source.trimmed_span(line);
    if found.len() == fields.len() && fields.iter().zip(&found).all(is_sound) {
        for (&field, word) in fields.iter().zip(found) {
            let span = shifted(span_within(&head, word), source.text.line_start(line));
            let size = || number((span.clone(), word), 0);
            match field {
                Field::Width => board.header.width = size(),
                Field::Height => board.header.height = size(),
                Field::Size => (board.header.width, board.header.height) = (size(), size()),
                _ => places.0.extend(word.parse().ok().map(|at| (field, at, span.clone()))),
            }
        }
    } else if fields.iter().any(|field| field.is_size()) {
        board.facts.push(Fact::MalformedSize { span, is_missing: false, template: template(wanted, &found) });
    } else {
        let written = quoted(&source.text.text_at(span.clone()));
        let message =
            format!("Expected {} here ({}), but found {written}.", count(fields.len(), "whole number"), names(wanted));
        board.facts.push(Fact::BadHeader { span, message, fix: None });
    }
}

/// `line` is the nearest one. `side` is "above" or "below".
fn note_missing(
    source: &Source,
    board: &mut Board,
    wanted: &NumberLine,
    line: usize,
    goes_before_it: bool,
    side: &str,
) {
    let span = source.text.line_span(line);
    board.facts.push(if goes_before_it && wanted.fields.iter().any(|field| field.is_size()) {
        Fact::MalformedSize { span, is_missing: true, template: template(wanted, &[]) }
    } else {
        let part = if side == "above" { "header" } else { "footer" };
        Fact::BadHeader {
            span,
            message: format!("The {part} line {} is missing {side} the grid.", quoted(&names(wanted))),
            fix: None,
        }
    });
}

fn names(line: &NumberLine) -> String {
    line.written(|_, field| field.name().into())
}

/// Keeps the numbers that are not sizes, where the line has them.
fn template(line: &NumberLine, found: &[&str]) -> String {
    line.written(|at, field| match (field, found.get(at)) {
        (Field::Width | Field::Size, _) => "{width}".into(),
        (Field::Height, _) => "{height}".into(),
        (_, Some(word)) if found.len() == line.fields.len() && word.parse::<i64>().is_ok() => word.to_string(),
        _ => "0".into(),
    })
}
