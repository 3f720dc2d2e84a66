//! The lines of numbers around the rows of a file that has no format.

use std::ops::Range;

use super::body;
use super::header::{HEAD, is_number, note_titles, number};
use super::source::Source;
use crate::board::fact::Number;
use crate::board::{Board, Fact, has_word};
use crate::text::{Lines, span_within};

/// A line of just two sizes, with spaces or a comma between them.
pub fn two_numbers(source: &Source, line: usize) -> Option<[Number; 2]> {
    let head = source.text.line_head(line, HEAD);
    let words = head.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let numbers: Option<Vec<Number>> =
        words.map(|word| number((span_within(&head, word), word), source.text.line_start(line))).collect();
    numbers?.try_into().ok()
}

/// Takes two numbers that fit the rows below them, in either order, for the size. Returns the line where the rows start.
pub fn fitting_size_line(source: &Source, board: &mut Board, lines: Range<usize>) -> usize {
    let mut filled = source.filled(lines.clone()).skip_while(|&line| has_word(&source.text.line_head(line, HEAD)));
    let Some((line, [first, second])) = filled.next().and_then(|line| Some((line, two_numbers(source, line)?))) else {
        return lines.start;
    };
    let mut rows = source.board();
    body::read(source, &mut rows, line + 1..lines.end);
    let (width, height) = match (rows.width, rows.height) {
        (2, _) if source.scan(line).cells.len() == 2 => return lines.start,
        size if size == (first.value, second.value) => (first, second),
        size if size == (second.value, first.value) => (second, first),
        _ => return lines.start,
    };
    (board.header.width, board.header.height) = (Some(width), Some(height));
    note_titles(board, &Vec::from_iter(source.filled(lines.start..line)));
    line + 1
}

/// Leaves out lines of a number or two at either end of wider rows. They are settings, whose meaning is not known.
pub fn without_settings(source: &Source, board: &mut Board, lines: Range<usize>) -> Range<usize> {
    let filled: Vec<usize> = lines.clone().filter(|&line| !source.scan(line).is_blank()).collect();
    let is_setting = |&&line: &&usize| {
        let head = source.text.line_head(line, HEAD);
        let is_narrow = source.scan(line).solid() * 2 <= source.scan(filled[filled.len() / 2]).solid();
        is_narrow
            && !source.scan(line).spelling.is_one_character()
            && source.scan(line).solid() <= 2
            && head.split_whitespace().all(is_number)
    };
    let (above, below) =
        (filled.iter().take_while(is_setting).count(), filled.iter().rev().take_while(is_setting).count());
    note_titles(board, &filled[..above]);
    let rest = &filled[filled.len() - below..];
    board
        .facts
        .extend(rest.first().map(|&first| Fact::StrayText { lines: first..rest[below - 1] + 1, is_above: false }));
    filled.get(above).filter(|_| above > 0).map_or(lines.start, |&first| first)
        ..rest.first().map_or(lines.end, |&first| first)
}
