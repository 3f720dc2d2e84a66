//! The usual syntax: perhaps a header, then rows a line each or flowing, then perhaps a footer.

use std::ops::Range;

use ropey::Rope;

use super::guess::guess_spelling;
use super::source::{Source, TooLarge, check_declared};
use super::{array, body, flow, header, unformatted};
use crate::board::{Board, Spelling};
use crate::format::{Format, SizeLine};
use crate::text::Lines;

/// The line after the one that `begin` matches, or else 0.
pub fn begin(text: &Rope, format: &Format) -> usize {
    let Some(pattern) = &format.layout.begin else { return 0 };
    (0..text.len_lines()).find(|&line| pattern.0.is_match(&text.line_text(line))).map_or(0, |line| line + 1)
}

/// All boards of a pack have one spelling. An array literal has no lines to cut it by.
pub fn spelling_of_pack(source: &Source) -> Spelling {
    let lines = begin(source.text, source.format)..source.line_count();
    let first_row = source.filled(lines.clone()).nth(source.format.layout.header.len()).unwrap_or(lines.end);
    match guess_spelling(source, first_row..lines.end) {
        _ if source.format.syntax.size_line == SizeLine::Flowing => Spelling::Spaced,
        Spelling::Array => Spelling::Chars,
        spelling => spelling,
    }
}

pub fn flows(format: &Format) -> bool {
    format.layout.flow || format.syntax.size_line == SizeLine::Flowing
}

/// Reads one board from these lines. With a `spelling`, every line is scanned in it already.
pub fn read(source: &mut Source, lines: Range<usize>, spelling: Option<Spelling>) -> Result<Board, TooLarge> {
    let mut board = source.board();
    if source.format.syntax.size_line == SizeLine::Flowing && spelling.is_none() {
        return flow::read(source, board, lines.start);
    }
    let first = read_header(source, &mut board, lines.clone())?;
    let mut rows = first..header::footer_lines(source, &mut board, first..lines.end);
    check_declared(&board.header)?;
    let spelling = spelling.unwrap_or_else(|| guess_spelling(source, rows.clone()));
    if spelling == Spelling::Array {
        array::read(source, &mut board, first)?;
        return Ok(board);
    }
    if source.scanner.spelling() != Some(spelling)
        || !(source.format.layout.several || source.format.syntax.guesses_layout)
    {
        source.scanner.scan_all(source.text, spelling)?;
    }
    if source.format.syntax.guesses_layout {
        rows.start = unformatted::fitting_size_line(source, &mut board, rows.clone());
        rows = unformatted::without_settings(source, &mut board, rows);
    }
    match &board.header.width {
        Some(_) if flows(source.format) => flow::read_values(source, &mut board, rows),
        _ => body::read(source, &mut board, rows),
    }
    Ok(board)
}

/// Returns the line where the rows start.
pub fn read_header(source: &Source, board: &mut Board, lines: Range<usize>) -> Result<usize, TooLarge> {
    header::fix_size(board);
    let first = match source.format.syntax.size_line {
        SizeLine::None => header::declared_lines(source, board, lines),
        _ => header::optional_size_line(source, board, lines),
    };
    check_declared(&board.header).map(|()| first)
}
