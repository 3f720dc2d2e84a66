//! The rows below a header, a line each, told apart from the titles above them and the prose below.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blocks::{FEWEST_ROWS, blocks, is_row_of_spaces};
use super::source::Source;
use super::width;
use crate::board::prose::{between_titles, reads_as_title, without_comment};
use crate::board::scan::Scan;
use crate::board::{Board, Fact, Spelling, Value, has_word};
use crate::text::Lines;

const COMMENT_MARKS: [&str; 7] = ["#", "//", "/*", ";", "--", "%", "```"];

pub fn read(source: &Source, board: &mut Board, body: Range<usize>) {
    let first = body.start;
    let mut filled = Vec::with_capacity(body.len());
    filled.extend(body.clone().filter(|&line| !source.scan(line).is_blank()));
    let has_gaps = filled.first().zip(filled.last()).is_some_and(|(first, last)| last - first >= filled.len());
    let blocks = if has_gaps { blocks(source, body.clone()) } else { Vec::new() };
    let is_split = note_split(source, board, &blocks);
    let rows_end = blocks
        .first()
        .filter(|_| !is_split && board.header.height.is_none())
        .and_then(|block| end_before_other_widths(source, &filled, block));
    let filled = &filled[..rows_end.unwrap_or(filled.len())];
    let filled = if board.header.height.is_none() { without_titles(source, filled) } else { filled };
    let empty = source.format.empty().and_then(|text| source.scanner.values.get(text));
    let mut finder = RowFinder::new(source, filled, board, empty);

    let rows = finder.rows(board);
    let inside = if rows.is_empty() { body.end..body.end } else { filled[rows.start]..filled[rows.end - 1] + 1 };
    for (lines, is_above) in [(first..inside.start, true), (inside.end..body.end, false)] {
        let mut stray = lines.filter(|&line| !source.scan(line).is_blank() || source.scan(line).comment.is_some());
        if let Some(first) = stray.next() {
            board.facts.push(Fact::StrayText { lines: first..stray.next_back().unwrap_or(first) + 1, is_above });
        }
    }
    if !rows.is_empty() {
        note_comments(source, board, inside.clone());
        note_open_quote(source, board, inside.clone());
        let mut lines = inside;
        if let Some((width, height)) = board.header.size() {
            lines = with_rows_of_padding(source, lines, body.clone(), width, height);
        } else if source.format.has_rows_of_spaces() {
            let is_row = |&line: &usize| is_row_of_spaces(source, line, finder.width);
            lines.start -= (first..lines.start).rev().take_while(is_row).count();
            lines.end += (lines.end..body.end).take_while(is_row).count();
        }
        board.rows = Vec::with_capacity(filled.len());
        board.rows.extend(lines.filter(|&line| !source.scan(line).cells.is_empty()).map(|line| source.row(line)));
    }
    width::settle(board, empty);
    if (source.format.strict || source.format.syntax.reads_every_line) && !board.rows.is_empty() {
        note_blank_lines(source, board, filled, body);
    }
}

/// In a file of no format, the lines between those at either end that read as titles, however wide they are.
fn without_titles<'a>(source: &Source, filled: &'a [usize]) -> &'a [usize] {
    if !source.format.syntax.guesses_layout {
        return filled;
    }
    let values = &source.scanner.values;
    let is_worded = |at: usize| reads_as_title(&source.text.line_head(filled[at], 256), source.format);
    let is_solid = |value: &Value| !values.text(*value).trim().is_empty();
    let values_of = |at: usize| source.scan(filled[at]).counts.iter().map(|&(value, _)| value).filter(is_solid);
    &filled[between_titles(filled.len(), is_worded, values_of)]
}

/// A project's format with one board a file joins its blocks of rows, but says so.
fn note_split(source: &Source, board: &mut Board, blocks: &[Range<usize>]) -> bool {
    let is_row = |&line: &usize| {
        let (known, unknown) = source.legend_fit(source.scan(line));
        !source.scan(line).is_blank() && (known > unknown || !has_word(&source.text.line_head(line, 256)))
    };
    let mut large = blocks.iter().filter(|block| (*block).clone().filter(is_row).nth(FEWEST_ROWS - 1).is_some());
    let (Some(first), Some(second)) = (large.next(), large.next()) else { return false };
    let is_declared = board.header.height.as_ref().is_some_and(|height| height.value >= first.len() + second.len());
    if source.format.is_own() && !source.format.layout.several && !is_declared {
        board.facts.push(Fact::Split(first.end..first.end + 1));
    }
    true
}

/// How many filled lines are in the first block, if its rows share a width that no later line has.
fn end_before_other_widths(source: &Source, filled: &[usize], block: &Range<usize>) -> Option<usize> {
    let (above, below) = filled.split_at(filled.partition_point(|&line| line < block.end));
    let width = source.scan(*above.last().filter(|_| !below.is_empty())?).solid();
    // A slip in a row of a built-in legend is no reason to call it text.
    let is_other =
        |&line: &usize| !source.scan(line).fits(width) && (source.format.is_own() || !source.scan(line).is_all_tiles);
    let is_cut = above.len() > 1
        && !source.format.ragged
        && above.iter().all(|&line| source.scan(line).fits(width) && !has_word(&source.text.line_head(line, 64)))
        && below.iter().all(is_other)
        && below.len() < above.len().max(2) * 2;
    is_cut.then_some(above.len())
}

fn note_comments(source: &Source, board: &mut Board, lines: Range<usize>) {
    for line in lines.filter(|_| source.format.syntax.comments || source.format.layout.wraps_rows()) {
        if let Some(at) = source.scan(line).comment {
            let span = source.text.line_span(line);
            board.facts.push(Fact::Comment(span.start + at as usize..span.end));
        }
    }
}

fn note_open_quote(source: &Source, board: &mut Board, lines: Range<usize>) {
    let spelling = source.scan(lines.start).spelling;
    let is_quote = |&(value, _): &(Value, u32)| source.scanner.values.text(value).starts_with('"');
    if matches!(spelling, Spelling::Csv(_)) {
        let mut suspects = lines.filter(|&line| source.scan(line).counts.iter().any(is_quote));
        board.facts.extend(suspects.find_map(|line| {
            let span = source.text.line_span(line);
            Some(Fact::OpenQuote(span.start + spelling.open_quote(&source.text.line_text(line))?..span.end))
        }));
    }
}

/// At the top and bottom, lines of spaces are rows as far as the declared height needs them.
fn with_rows_of_padding(
    source: &Source,
    mut lines: Range<usize>,
    body: Range<usize>,
    width: usize,
    height: usize,
) -> Range<usize> {
    let is_padding = |line: usize| source.scan(line).is_blank() && source.scan(line).fits(width);
    while lines.len() < height && lines.start > body.start && is_padding(lines.start - 1) {
        lines.start -= 1;
    }
    while lines.len() < height && lines.end < body.end && is_padding(lines.end) {
        lines.end += 1;
    }
    lines
}

fn note_blank_lines(source: &Source, board: &mut Board, filled: &[usize], body: Range<usize>) {
    let rows = board.rows[0].line()..board.rows[board.rows.len() - 1].line();
    let prose = filled.iter().find(|&&line| line > rows.end).map_or(0..0, |&line| line..filled[filled.len() - 1]);
    let is_stray = |line: usize| {
        let scan = source.scan(line);
        let is_after_final_newline = line + 1 == source.line_count() && scan.lead + scan.bytes + scan.trail == 0;
        let is_row = !scan.cells.is_empty() && (rows.contains(&line) || line == rows.end);
        scan.is_blank()
            && scan.comment.is_none()
            && !scan.is_ignored
            && !is_row
            && !is_after_final_newline
            && !prose.contains(&line)
    };
    let is_whole_file = source.format.layout.begin.is_none() && !source.format.layout.several;
    let first = if !source.format.strict {
        rows.start
    } else if is_whole_file {
        0
    } else {
        body.start
    };
    for line in (first..body.end).filter(|&line| is_stray(line)) {
        match board.facts.last_mut() {
            Some(Fact::BlankLines(lines)) if lines.end == line => lines.end += 1,
            _ => board.facts.push(Fact::BlankLines(line..line + 1)),
        }
    }
}

/// Decides which of the filled lines are text for people.
struct RowFinder<'a> {
    source: &'a Source<'a>,
    filled: &'a [usize],
    width: usize,
    declared_height: Option<usize>,
    /// With no legend: the values in the rows of the common width.
    alphabet: Option<FxHashSet<Value>>,
}

impl<'a> RowFinder<'a> {
    fn new(source: &'a Source<'a>, filled: &'a [usize], board: &Board, empty: Option<Value>) -> Self {
        let declared_height = board.header.height.as_ref().map(|height| height.value);
        let scans = filled.iter().take(declared_height.unwrap_or(usize::MAX)).map(|&line| &**source.scan(line));
        let is_mostly_tiles = |scan: &&Scan| {
            scan.is_all_tiles
                || !source.format.has_legend()
                || matches!(source.legend_fit(scan), (known, unknown) if known >= unknown)
        };
        let (common, is_tie) = width::most_common(scans.filter(is_mostly_tiles), empty);
        let width = board.header.width.as_ref().filter(|_| is_tie).map_or(common, |declared| declared.value);
        Self { source, filled, width, declared_height, alphabet: None }
    }

    /// The range of `filled` that holds the rows.
    fn rows(&mut self, board: &Board) -> Range<usize> {
        let all = 0..self.filled.len();
        // Any value is allowed, so with just the lines that are declared, none can be told from a row.
        if !self.source.format.has_legend() && self.declared_height == Some(all.len()) {
            return all;
        }
        let Some(first_sure) = all.clone().find(|&at| self.is_sure_row(at)) else { return all };
        let start = (0..first_sure).rfind(|&at| self.is_prose(at)).map_or(0, |at| at + 1);

        let declared_end = self.declared_height.map_or(usize::MAX, |height| start.saturating_add(height));
        let declared_width = board.header.width.as_ref().map_or(self.width, |width| width.value);
        let end = (declared_end..all.end).find(|&at| {
            let scan = self.source.scan(self.filled[at]);
            !(scan.fits(self.width) || scan.fits(declared_width)) || self.is_prose(at)
        });
        let end = end.unwrap_or(all.end);
        let last_sure = (start..end).rfind(|&at| self.is_sure_row(at)).unwrap_or(start);
        start..(last_sure + 1..end).find(|&at| self.is_prose(at)).unwrap_or(end)
    }

    fn is_sure_row(&mut self, at: usize) -> bool {
        (self.source.format.ragged || self.source.scan(self.filled[at]).fits(self.width)) && !self.is_prose(at)
    }

    fn is_prose(&mut self, at: usize) -> bool {
        let (source, line) = (self.source, self.filled[at]);
        let scan = source.scan(line);
        let fits = scan.fits(self.width);
        // A spreadsheet pads a title with separators until it is as wide as the rows.
        let is_lone_field = matches!(scan.spelling, Spelling::Csv(_)) && scan.solid() == 1 && self.width > 1;
        if is_lone_field && has_words(source.scanner.values.text(scan.cells[0])) {
            return true;
        }
        let (known, unknown) = match source.format.has_legend() {
            true => source.legend_fit(scan),
            false if fits => return false,
            false => self.alphabet_fit(line),
        };
        if unknown == 0 {
            return false;
        }
        let text = source.text.line_head(line, 256);
        let is_wordy = has_word(without_comment(&text, source.format));
        // A word as wide as the rows is a row of typos, unless next to nothing in it is a tile.
        if fits {
            // Letters that are tiles only in the other case do not count for it.
            return is_wordy && (unknown > 2 * known || (scan.miscased && unknown > 1 && unknown * 2 >= known));
        }
        if is_wordy {
            return unknown * 2 >= known;
        }
        // `1-1`, `-----` or `# 2`. A strict format's game takes none of these, so there they are rows with errors.
        let is_comment = COMMENT_MARKS.iter().any(|mark| text.trim_start().starts_with(mark));
        let is_label = known == 0 && (source.format.has_legend() || (scan.solid() == 1 && text.chars().count() > 3));
        !source.format.strict && (is_label || (is_comment && unknown > known))
    }

    fn alphabet_fit(&mut self, line: usize) -> (usize, usize) {
        let source = self.source;
        let alphabet = self.alphabet.get_or_insert_with(|| {
            let rows = self.filled.iter().map(|&line| source.scan(line)).filter(|scan| scan.fits(self.width));
            rows.flat_map(|scan| scan.counts.iter().map(|&(value, _)| value)).collect()
        });
        let space = source.scanner.values.get(" ");
        let cells = &source.scan(line).cells[..source.scan(line).solid()];
        let known = cells.iter().filter(|&&value| Some(value) != space && alphabet.contains(&value)).count();
        let unknown = cells.iter().filter(|&&value| Some(value) != space).count() - known;
        // Any value is allowed, so a row with a new value or two is still a row.
        if unknown > known { (known, unknown) } else { (known + unknown, 0) }
    }
}

fn has_words(text: &str) -> bool {
    text.contains(' ') && has_word(text)
}
