//! From a literal's tokens to its rows: each cell's value, and where it is written.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::shapes::Shape;
use super::tokens::{Part, Tokens};
use crate::board::Spelling;
use crate::board::escapes::{unescape, unescaped};
use crate::board::literal::{CellWriting, StringModel};
use crate::board::prose::{self, has_word, reads_as_title};
use crate::format::Format;
use crate::format::quote::Quote;
use crate::text::{Span, shifted, span_within};

/// A row as the program sees it.
pub struct Drawn {
    /// The values, side by side.
    pub text: String,
    /// For each cell, its value within `text` and its place in the file.
    pub cells: Vec<(Span, Span)>,
    pub span: Span,
    pub item: Span,
    pub writing: CellWriting,
}

impl Drawn {
    pub fn value(&self, x: usize) -> &str {
        &self.text[self.cells[x].0.clone()]
    }

    /// Takes each word for a cell, in place of each character.
    pub fn split_at_spaces(&mut self) {
        let words = self.cells.split(|(value, _)| &self.text[value.clone()] == " ").filter(|word| !word.is_empty());
        self.cells = words
            .map(|word| (word[0].0.start..word[word.len() - 1].0.end, word[0].1.start..word[word.len() - 1].1.end))
            .collect();
    }

    /// Takes the values of this spelling for its cells, in place of each character.
    pub fn split_as(&mut self, spelling: Spelling) {
        let (Some((first, _)), Some((last, end))) = (self.cells.first(), self.cells.last()) else { return };
        let index = |at: usize| self.cells.partition_point(|(value, _)| value.start < at);
        let cell = |value: Span| {
            let (first, after) = (index(value.start), index(value.end));
            let start = self.cells.get(first).map_or(end.end, |(_, place)| place.start);
            (value, start..if after > first { self.cells[after - 1].1.end } else { start })
        };
        let values = spelling.spans(&self.text[first.start..last.end]);
        self.cells = values.into_iter().map(|value| cell(shifted(value, first.start))).collect();
    }

    pub fn keep(&mut self, cells: std::ops::Range<usize>) {
        let start = self.cells.get(cells.start).map_or(self.span.end, |(_, place)| place.start);
        self.span = start..if cells.is_empty() { start } else { self.cells[cells.end - 1].1.end };
        self.cells = self.cells[cells].to_vec();
    }

    fn new(at: usize, writing: CellWriting) -> Self {
        Self { text: String::new(), cells: Vec::new(), span: at..at, item: at..at, writing }
    }

    fn push(&mut self, value: &str, place: Span) {
        self.span = if self.cells.is_empty() { place.start } else { self.span.start }..place.end;
        self.cells.push((shifted(0..value.len(), self.text.len()), place));
        self.text += value;
    }

    /// Makes one cell of the characters of each grapheme cluster.
    fn join_clusters(mut self) -> Self {
        if !self.text.is_ascii() {
            let mut characters = std::mem::take(&mut self.cells).into_iter();
            let cluster = |text: &str| {
                let places: Vec<Span> =
                    characters.by_ref().take(text.chars().count()).map(|(_, place)| place).collect();
                (span_within(&self.text, text), places[0].start..places[places.len() - 1].end)
            };
            self.cells = self.text.graphemes(true).map(cluster).collect();
        }
        self
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

impl Tokens<'_> {
    /// `width` is what a flat array is cut to.
    pub fn rows(&self, shape: &Shape, format: &Format, width: Option<usize>) -> Vec<Drawn> {
        match shape {
            Shape::Strings(rows, _) => rows
                .iter()
                .map(|(item, pieces)| Drawn { item: self.text_span(item), ..self.lines_of(pieces).swap_remove(0) })
                .collect(),
            Shape::Lines(pieces) => {
                let after = pieces[pieces.len() - 1] + 2;
                let has_bars = self.kind(after).is_some() && ["trimMargin", "stripMargin"].contains(&self.text(after));
                let opening = self.span(pieces[0]).start;
                let lines = without_titles(self.lines_of(pieces), format);
                Margins { source: self.source, opening, has_bars, format }.removed(lines)
            }
            Shape::Lists(rows) => {
                let writing = self.writing(rows.iter().flat_map(|(_, cells)| cells));
                rows.iter()
                    .map(|(item, cells)| Drawn { item: self.text_span(item), ..self.row_of(cells, writing) })
                    .collect()
            }
            Shape::Flat(cells) => {
                let lines: Vec<&[Part]> =
                    cells.chunk_by(|a, b| !(a.end..=b.start).any(|at| self.tokens[at].starts_line)).collect();
                // Where the lines are the rows, a slip in one does not shift all the others.
                let rows = match width
                    .filter(|&width| lines.iter().filter(|line| line.len() == width).count() * 2 <= lines.len())
                {
                    Some(width) => cells.chunks(width).collect(),
                    None => lines,
                };
                let writing = self.writing(cells.iter());
                rows.into_iter().map(|cells| self.row_of(cells, writing)).collect()
            }
        }
    }

    /// The lines that these strings make when they are joined.
    fn lines_of(&self, pieces: &[usize]) -> Vec<Drawn> {
        let mut lines: Vec<Drawn> = Vec::new();
        for text in pieces.iter().filter_map(|&piece| self.any_string(piece)) {
            let (content, writing) = (&self.source[text.content.clone()], CellWriting::Quoted(text.quote));
            // A line that is still empty starts in this piece.
            if lines.pop_if(|line| line.cells.is_empty()).is_some() || lines.is_empty() {
                lines.push(Drawn::new(text.content.start, writing));
            }
            let first = lines.len() - 1;
            if lines[first].writing != writing {
                lines[first].writing = CellWriting::Unsure;
            }
            let is_sure = unescape(content, &text.quote, |c, place| match (c, shifted(place, text.content.start)) {
                ('\n', place) => lines.push(Drawn::new(place.end, writing)),
                ('\r', _) => {}
                (_, place) => lines.last_mut().expect("there is a line").push(c.encode_utf8(&mut [0; 4]), place),
            });
            if !is_sure {
                lines[first..].iter_mut().for_each(|line| line.writing = CellWriting::Unsure);
            }
        }
        lines.into_iter().map(Drawn::join_clusters).collect()
    }

    /// Quoted, if every cell has the same quotes.
    fn writing<'p>(&self, mut cells: impl Iterator<Item = &'p Part>) -> CellWriting {
        let quote = |cell: &Part| -> Option<Quote> { Some(self.string(cell.start)?.quote) };
        let first = cells.next().and_then(quote);
        first.filter(|_| cells.all(|cell| quote(cell) == first)).map_or(CellWriting::Bare, CellWriting::Quoted)
    }

    pub fn string_model(&self, shape: &Shape) -> Option<StringModel> {
        let is_string = |cell: &&Part| self.string(cell.start).is_some();
        let cell = match shape {
            Shape::Lists(rows) => rows.iter().flat_map(|(_, cells)| cells).find(is_string),
            Shape::Flat(cells) => cells.iter().find(is_string),
            Shape::Strings(..) | Shape::Lines(_) => None,
        };
        let (span, text) = (self.text_span(cell?), self.string(cell?.start)?);
        let (open, close) = (&self.source[span.start..text.content.start], &self.source[text.content.end..span.end]);
        Some(StringModel { quote: text.quote, open: open.into(), close: close.into() })
    }

    fn row_of(&self, cells: &[Part], writing: CellWriting) -> Drawn {
        let mut row = Drawn::new(0, writing);
        for cell in cells {
            let (mut value, mut place) = (Cow::from(&self.source[self.text_span(cell)]), self.text_span(cell));
            if let Some(text) = self.string(cell.start) {
                value = unescaped(&self.source[text.content.clone()], &text.quote).into();
                place = if writing == CellWriting::Bare { place } else { text.content.clone() };
            }
            row.push(&value, place);
        }
        row.span = self.text_span(&(cells[0].start..cells[cells.len() - 1].end));
        Drawn { item: row.span.clone(), ..row }
    }
}

/// Without the lines of words at either end, which share nothing with the rows.
fn without_titles(mut lines: Vec<Drawn>, format: &Format) -> Vec<Drawn> {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].is_blank()).collect();
    let is_worded = |at: usize| reads_as_title(&lines[filled[at]].text, format);
    let values = |at: usize| lines[filled[at]].text.chars().filter(|c| !c.is_whitespace());
    let mut rows = prose::between_titles(filled.len(), is_worded, values);
    if rows.start == 0
        && is_above_walls(&Vec::from_iter(filled[rows.clone()].iter().map(|&at| lines[at].text.trim())), format)
    {
        rows.start = 1;
    }
    if let Some(&below) = filled.get(rows.end) {
        lines.truncate(below);
    }
    if rows.start > 0 {
        lines.drain(..=filled[rows.start - 1]);
    }
    lines
}

/// Whether the first line is words above a walled room. It is then a title, even if a few of its letters are tiles.
fn is_above_walls(lines: &[&str], format: &Format) -> bool {
    let [title, rows @ ..] = lines else { return false };
    let Some(wall) = rows.first().and_then(|row| row.chars().next()) else { return false };
    let is_solid = |row: &str| row.chars().all(|c| c == wall || c == ' ');
    if rows.len() < 3 || !is_solid(rows[0]) || !is_solid(rows[rows.len() - 1]) || title.contains(wall) {
        return false;
    }
    let is_foreign =
        |c: &char| format.tile(c.encode_utf8(&mut [0; 4])).is_none() && !rows.iter().any(|row| row.contains(*c));
    let foreign: FxHashSet<char> = title.chars().filter(|c| c.is_lowercase()).filter(is_foreign).collect();
    has_word(title) && foreign.len() >= 2
}

/// What stands around the rows of a string that spans lines.
struct Margins<'a> {
    source: &'a str,
    /// Where the string starts.
    opening: usize,
    /// Each line's margin ends at a `|`.
    has_bars: bool,
    format: &'a Format,
}

impl Margins<'_> {
    /// Without the indentation that the rows share, and the blank lines at either end.
    fn removed(&self, mut lines: Vec<Drawn>) -> Vec<Drawn> {
        let is_on_own_line = |line: &Drawn| self.source[..line.span.start].ends_with(['\n', '\r']);
        let is_beside_quotes = lines.get(1).is_some_and(is_on_own_line)
            && !self.source[self.opening..lines[0].span.start].contains(['\n', '\r']);
        let ends_line = |line: &Drawn| self.source[line.span.end..].starts_with(['\n', '\r']);
        // The indentation before the closing quotes.
        lines.pop_if(|line| line.is_blank() && is_on_own_line(line) && !ends_line(line));

        let indented = lines.iter_mut().skip(usize::from(is_beside_quotes));
        let indents: Vec<_> = indented.map(|line| (self.indent(line), line)).collect();
        let shared = indents.iter().filter(|(_, line)| !line.is_blank()).map(|(indent, _)| *indent).min().unwrap_or(0);
        for (indent, line) in indents {
            let has_bar = self.has_bars && line.text[indent..].starts_with('|');
            let from = if has_bar { indent + 1 } else { shared };
            line.keep(from.min(line.cells.len())..line.cells.len());
        }

        let width = lines.iter().filter(|line| !line.is_blank()).map(|line| line.cells.len()).max();
        let is_row =
            |line: &Drawn| !line.is_blank() || (self.format.has_rows_of_spaces() && Some(line.cells.len()) == width);
        while lines.pop_if(|line| !is_row(line)).is_some() {}
        lines.drain(..lines.iter().take_while(|line| !is_row(line)).count());
        lines.iter_mut().for_each(|line| line.item = line.span.clone());
        lines
    }

    /// A space that is written as an escape is there on purpose.
    fn indent(&self, line: &Drawn) -> usize {
        line.cells.iter().take_while(|(_, place)| matches!(&self.source[place.clone()], " " | "\t")).count()
    }
}
