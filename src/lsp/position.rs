//! Byte offsets to LSP positions and back. This is the only place that counts UTF-16.

use ropey::Rope;
use tower_lsp::lsp_types::{self as lsp, Position, Range};

use crate::text::{Lines, Span, TextEdit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

#[derive(Clone, Copy)]
pub struct Positions<'a> {
    pub text: &'a Rope,
    pub encoding: Encoding,
    /// Where the editor's lines start, if it ends them only at line feeds and the text has a carriage return.
    pub line_starts: Option<&'a [usize]>,
}

pub fn after_line_feeds(text: &Rope) -> Vec<usize> {
    let (mut starts, mut done) = (vec![0], 0);
    for chunk in text.chunks() {
        starts.extend(memchr::memchr_iter(b'\n', chunk.as_bytes()).map(|at| done + at + 1));
        done += chunk.len();
    }
    starts
}

impl Positions<'_> {
    fn counts_bytes(&self) -> bool {
        self.encoding == Encoding::Utf8 || self.text.len_bytes() == self.text.len_chars()
    }

    fn utf16(&self, offset: usize) -> usize {
        self.text.char_to_utf16_cu(self.text.byte_to_char(offset))
    }

    /// Past the end of a line or of the text, this is that end. Inside a character, it is that character's start.
    pub fn offset(&self, position: Position) -> usize {
        let (text, line, column) = (self.text, position.line as usize, position.character as usize);
        let (start, end) = match self.line_starts {
            Some(starts) if line < starts.len() => {
                (starts[line], starts.get(line + 1).map_or(text.len_bytes(), |next| next - 1))
            }
            None if line < text.len_lines() => (text.line_to_byte(line), text.line_span(line).end),
            _ => return text.len_bytes(),
        };
        match self.counts_bytes() {
            true => text.char_to_byte(text.byte_to_char((start + column).min(end))),
            false => text.char_to_byte(text.utf16_cu_to_char((self.utf16(start) + column).min(self.utf16(end)))),
        }
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.map_or_else(
            || self.text.byte_to_line(offset),
            |starts| starts.partition_point(|&start| start <= offset) - 1,
        );
        let start = self.line_starts.map_or_else(|| self.text.line_to_byte(line), |starts| starts[line]);
        let column = if self.counts_bytes() { offset - start } else { self.utf16(offset) - self.utf16(start) };
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        let start = self.position(span.start);
        Range::new(start, if span.is_empty() { start } else { self.position(span.end) })
    }

    pub fn edits(&self, edits: Vec<TextEdit>) -> Vec<lsp::TextEdit> {
        edits.into_iter().map(|edit| lsp::TextEdit::new(self.range(edit.span), edit.text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_clamped_to_characters_and_lines() {
        let text = Rope::from_str("\u{feff}a🌍b\r\nc");
        let offsets = |encoding, columns: [u32; 4]| {
            columns
                .map(|column| Positions { text: &text, encoding, line_starts: None }.offset(Position::new(0, column)))
        };
        assert_eq!(offsets(Encoding::Utf16, [2, 3, 4, 99]), [4, 4, 8, 9]);
        assert_eq!(offsets(Encoding::Utf8, [4, 6, 8, 99]), [4, 4, 8, 9]);
        let positions = Positions { text: &text, encoding: Encoding::Utf16, line_starts: None };
        assert_eq!(positions.offset(Position::new(7, 0)), 12);
        assert_eq!(positions.range(8..11), Range::new(Position::new(0, 4), Position::new(1, 0)));
    }
}
