//! The usual syntax: perhaps a header, then rows, then perhaps a footer. A file holds one such board, or a pack.

use std::ops::Range;
use std::sync::Arc;

use super::Syntax;
use crate::board::fit::{legend_fit, legend_flaws, stray_lines};
use crate::board::pack::Pack;
use crate::board::read::between::{self, Line};
use crate::board::read::guess::guess_spelling;
use crate::board::read::source::{Part, Source, TooLarge};
use crate::board::read::table::{self, begin, spelling_of_pack};
use crate::board::read::{pack, unformatted};
use crate::board::{Board, Document, Fact, Spelling, Value};
use crate::format::{Field, Format, SizeLine};
use crate::text::Lines;

pub struct Table;

impl Syntax for Table {
    fn could_be(&self, sample: &Document, _is_cut: bool) -> bool {
        let board = &sample.boards[0];
        let has_header = board.header.size_span().is_some() || board.too_large().is_some();
        if !board.format.has_legend() {
            return looks_like_values(board, has_header);
        }
        let (known, all) = legend_fit(board);
        has_header || known * 2 >= all
    }

    fn flaws(&self, format: &Arc<Format>, sample: &str, is_cut: bool) -> Option<usize> {
        if !may_fit(format, sample) {
            return None;
        }
        let board = &Document::new(sample, format.clone()).boards[0];
        if format.has_legend() { legend_flaws(board) } else { sized_flaws(board, is_cut) }
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        let first_line = if source.part.lacks_top { 0 } else { begin(source.text, source.format) };
        let lines = first_line..source.line_count();
        if source.format.layout.several {
            let spelling = source.part.spelling.unwrap_or_else(|| spelling_of_pack(source));
            return pack::several(source, lines, spelling);
        }
        if source.format.syntax.guesses_layout {
            let size_line =
                source.filled(lines).next().filter(|&line| unformatted::two_numbers(source, line).is_some());
            let rows = size_line.map_or(0, |line| line + 1)..source.line_count();
            return pack::by_blocks(source, guess_spelling(source, rows));
        }
        Ok(vec![table::read(source, lines, None)?])
    }

    fn part(&self, whole: &Source, lines: &Range<usize>, earlier: Spelling) -> Option<Part> {
        let begin = begin(whole.text, whole.format);
        let is_begun = begin < lines.end && (lines.start == 0 || begin <= lines.start);
        let stands_alone = whole.format.layout.several && is_begun && spelling_of_pack(whole) == earlier;
        stands_alone.then_some(Part { spelling: Some(earlier), lacks_top: lines.start > 0 })
    }

    fn holds_several(&self, format: &Format) -> bool {
        format.layout.several
    }

    fn pack(&self, document: &Document, board: &Board) -> Option<Pack> {
        let (text, format) = (&document.text, &board.format);
        if !format.layout.several {
            return None;
        }
        let kind = |line: usize| match format.layout.ignored(&text.line_head(line, 256)) {
            Some(_) => Line::Comment,
            None => Line::Text,
        };
        let cores = Vec::from_iter(document.boards.iter().map(core_lines));
        Some(between::pack(document, &cores, begin(text, format), kind))
    }

    fn blank_header(&self, format: &Format, width: usize, height: usize) -> (String, String) {
        let number = |_, field: Field| {
            let number = match field {
                Field::Width | Field::Size => width,
                Field::Height => height,
                Field::StartX => 1.min(width - 1),
                Field::GoalX => width.saturating_sub(2),
                Field::StartY | Field::GoalY => height.saturating_sub(2),
                Field::Need | Field::Par | Field::Skip => 0,
            };
            number.to_string()
        };
        let [header, footer] = [&format.layout.header, &format.layout.footer]
            .map(|lines| lines.iter().map(|line| line.written(number) + "\n").collect());
        (if format.syntax.size_line == SizeLine::Flowing { format!("{width} {height}\n") } else { header }, footer)
    }
}

/// A board's lines from its header to its footer.
fn core_lines(board: &Board) -> Range<usize> {
    let is_stray = |line: usize| {
        board.facts.iter().any(|fact| matches!(fact, Fact::StrayText { lines, .. } if lines.contains(&line)))
    };
    let is_core = |&line: &usize| {
        let head = board.text.line_head(line, 256);
        let is_row = !board.rows_within(&(line..=line)).is_empty();
        is_row || (!head.trim().is_empty() && board.format.layout.ignored(&head).is_none() && !is_stray(line))
    };
    let first = board.lines.clone().find(is_core).unwrap_or(board.lines.start);
    first..board.lines.clone().rfind(is_core).unwrap_or(first) + 1
}

/// A quick refusal for source code and prose, which is most of what a folder holds.
fn may_fit(format: &Format, sample: &str) -> bool {
    if !format.has_legend() {
        return sample
            .lines()
            .take(4)
            .any(|line| line.trim_start_matches([' ', '\t', '\u{feff}']).starts_with(|c: char| c.is_ascii_digit()));
    }
    let tiles: usize = format.tiles.iter().map(|tile| sample.matches(tile.value.as_str()).count()).sum();
    tiles * 12 >= sample.len()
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
    let is_rectangle = is_even && even_rows > 1 && board.width > 1;
    if has_size_attempt {
        return board.rows.is_empty() || (is_terse && (is_spaced || is_even)) || is_rectangle;
    }
    is_terse && is_spaced && is_rectangle
}

/// With no legend, only a size line that the rows bear out is evidence.
fn sized_flaws(board: &Board, is_cut: bool) -> Option<usize> {
    let (width, height) = board.header.size()?;
    let uneven = board.rows.iter().filter(|row| row.len() != width).count();
    let is_near = board.rows.iter().all(|row| row.len().abs_diff(width) <= 1) || is_cut;
    let fits = width.min(height) >= 2
        && (board.rows.len() == height || (is_cut && board.rows.len() > 2))
        && !board.drawn_rows().is_empty()
        && is_near
        && uneven <= (height / 3).min(2)
        && stray_lines(board) <= 1
        && looks_like_values(board, true);
    fits.then_some(uneven)
}
