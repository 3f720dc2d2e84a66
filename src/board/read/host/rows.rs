//! From a literal's tokens to its rows: each cell's value, and where it is written.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::lexer::Tokens;
use super::shapes::{Part, Shape};
use crate::board::literal::{CellWriting, unescape};
use crate::format::host::Quote;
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
    pub fn text_span(&self, part: &Part) -> Span {
        self.span(part.start).start..self.span(part.end - 1).end
    }

    /// `width` is what a flat array is cut to.
    pub fn rows(&self, shape: &Shape, width: Option<usize>) -> Vec<Drawn> {
        match shape {
            Shape::Strings(rows, _) => rows
                .iter()
                .map(|(item, string)| Drawn { item: self.text_span(item), ..self.lines_of(&[*string]).swap_remove(0) })
                .collect(),
            Shape::Lines(pieces) => {
                let after = pieces[pieces.len() - 1] + 2;
                let has_bars = self.kind(after).is_some() && ["trimMargin", "stripMargin"].contains(&self.text(after));
                without_margins(self.lines_of(pieces), has_bars)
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
        for text in pieces.iter().filter_map(|&piece| self.string(piece)) {
            let (content, writing) = (&self.source[text.content.clone()], CellWriting::Quoted(text.quote));
            // A line that is still empty starts in this piece.
            if lines.pop_if(|line| line.cells.is_empty()).is_some() || lines.is_empty() {
                lines.push(Drawn::new(text.content.start, writing));
            }
            unescape(content, &text.quote, |c, place| match (c, shifted(place, text.content.start)) {
                ('\n', place) => lines.push(Drawn::new(place.end, writing)),
                ('\r', _) => {}
                (_, place) => lines.last_mut().expect("there is a line").push(c.encode_utf8(&mut [0; 4]), place),
            });
        }
        lines.into_iter().map(Drawn::join_clusters).collect()
    }

    /// Quoted, if every cell has the same quotes.
    fn writing<'p>(&self, mut cells: impl Iterator<Item = &'p Part>) -> CellWriting {
        let quote = |cell: &Part| -> Option<Quote> { Some(self.string(cell.start)?.quote) };
        let first = cells.next().and_then(quote);
        first.filter(|_| cells.all(|cell| quote(cell) == first)).map_or(CellWriting::Bare, CellWriting::Quoted)
    }

    fn row_of(&self, cells: &[Part], writing: CellWriting) -> Drawn {
        let mut row = Drawn::new(0, writing);
        for cell in cells {
            let (mut value, mut place) = (Cow::from(&self.source[self.text_span(cell)]), self.text_span(cell));
            if let Some(text) = self.string(cell.start) {
                value.to_mut().clear();
                unescape(&self.source[text.content.clone()], &text.quote, |c, _| value.to_mut().push(c));
                place = if writing == CellWriting::Bare { place } else { text.content.clone() };
            }
            row.push(&value, place);
        }
        row.span = self.text_span(&(cells[0].start..cells[cells.len() - 1].end));
        Drawn { item: row.span.clone(), ..row }
    }
}

/// Without the blank lines at either end, and the indentation that the rest share or, with `has_bars`, each line's up to its `|`.
fn without_margins(mut lines: Vec<Drawn>, has_bars: bool) -> Vec<Drawn> {
    while lines.pop_if(|line| line.is_blank()).is_some() {}
    lines.drain(..lines.iter().take_while(|line| line.is_blank()).count());
    let indent = |line: &Drawn| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();

    let shared = lines.iter().filter(|line| !line.is_blank()).map(indent).min().unwrap_or(0);
    for line in &mut lines {
        let has_bar = has_bars && line.text[indent(line)..].starts_with('|');
        let from = if has_bar { indent(line) + 1 } else { shared }.min(line.cells.len());
        line.keep(from..line.cells.len());
        line.item = line.span.clone();
    }
    lines
}
