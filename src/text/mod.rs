//! Text as the engine sees it: a rope, byte spans into it, and edits to those spans.

pub mod encoding;
pub mod wording;

use std::borrow::Cow;
use std::ops::Range;

use ropey::Rope;

/// A range of bytes in a document, on character boundaries.
pub type Span = Range<usize>;

/// What may stand around a row without being a cell. Other white space is reported, since games trip on it.
pub const BLANKS: [char; 2] = [' ', '\t'];

const BOM: char = '\u{feff}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl TextEdit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }

    pub fn apply(&self, text: &mut Rope) {
        let start = text.byte_to_char(self.span.start);
        text.remove(start..text.byte_to_char(self.span.end));
        text.insert(start, &self.text);
    }
}

/// Line arithmetic that leaves out the line end, and the BOM that an editor may pass on.
pub trait Lines {
    fn line_start(&self, line: usize) -> usize;
    fn line_span(&self, line: usize) -> Span;
    fn text_at(&self, span: Span) -> Cow<'_, str>;
    /// The line end of `line`, or the nearest one above it, for new lines to match.
    fn line_ending(&self, line: usize) -> &'static str;
    /// What to delete so that these lines go, and the file ends as it did.
    fn whole_lines(&self, lines: Range<usize>) -> Span;

    fn line_text(&self, line: usize) -> Cow<'_, str> {
        self.text_at(self.line_span(line))
    }

    /// At most the first `bytes` of a line.
    fn line_head(&self, line: usize, bytes: usize) -> Cow<'_, str>;

    /// From the first line's start to the last one's end.
    fn lines_span(&self, lines: Range<usize>) -> Span {
        self.line_start(lines.start)..self.line_span(lines.end - 1).end
    }
}

impl Lines for Rope {
    fn line_start(&self, line: usize) -> usize {
        match line {
            0 if has_bom(self) => BOM.len_utf8(),
            _ => self.line_to_byte(line),
        }
    }

    fn line_span(&self, line: usize) -> Span {
        let next = self.line_to_byte(line + 1);
        let ending = if line + 1 < self.len_lines() { ending_before(self, next).len() } else { 0 };
        self.line_start(line)..next - ending
    }

    fn text_at(&self, span: Span) -> Cow<'_, str> {
        self.byte_slice(span).into()
    }

    fn line_ending(&self, line: usize) -> &'static str {
        match (line + 1).min(self.len_lines() - 1) {
            0 => "\n",
            next => ending_before(self, self.line_to_byte(next)),
        }
    }

    fn whole_lines(&self, lines: Range<usize>) -> Span {
        if lines.end == self.len_lines() && lines.start > 0 {
            self.line_span(lines.start - 1).end..self.len_bytes()
        } else {
            self.line_start(lines.start)..self.line_to_byte(lines.end)
        }
    }

    fn line_head(&self, line: usize, bytes: usize) -> Cow<'_, str> {
        let span = self.line_span(line);
        if span.len() <= bytes {
            return self.text_at(span);
        }
        self.text_at(span.start..self.char_to_byte(self.byte_to_char(span.start + bytes)))
    }
}

fn ending_before(text: &Rope, line_start: usize) -> &'static str {
    match text.byte(line_start - 1) {
        b'\r' => "\r",
        _ if line_start > 1 && text.byte(line_start - 2) == b'\r' => "\r\n",
        _ => "\n",
    }
}

/// Calls `visit` with the text of each line in turn: much cheaper than looking each one up.
pub fn each_line(text: &Rope, lines: Range<usize>, mut visit: impl FnMut(usize, &str)) {
    let mut numbers = lines.clone();
    // The start of a line that runs on into the next chunk. A rope never cuts between CR and LF.
    let mut begun = String::new();
    for mut chunk in text.byte_slice(text.line_start(lines.start)..text.line_to_byte(lines.end)).chunks() {
        while let Some(end) = memchr::memchr2(b'\n', b'\r', chunk.as_bytes()) {
            let line = if begun.is_empty() {
                &chunk[..end]
            } else {
                begun += &chunk[..end];
                &begun
            };
            numbers.next().into_iter().for_each(|index| visit(index, line));
            begun.clear();
            chunk = chunk[end..].strip_prefix("\r\n").unwrap_or(&chunk[end + 1..]);
        }
        begun += chunk;
    }
    numbers.for_each(|index| visit(index, &begun));
}

/// At most the first `bytes` of the text.
pub fn head(text: &Rope, bytes: usize) -> Cow<'_, str> {
    text.slice(..text.byte_to_char(bytes.min(text.len_bytes()))).into()
}

/// The one edit that turns `old` into `new`, without what they start and end with alike.
pub fn difference(old: &Rope, new: &str) -> TextEdit {
    let old = Cow::from(old);
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let start = (0..=start).rfind(|&at| new.is_char_boundary(at) && !new[..at].ends_with('\r')).unwrap_or(0);
    let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    let is_cut = |text: &str, end: usize| {
        text.split_at_checked(text.len() - end).is_some_and(|(before, _)| !before.ends_with('\r'))
    };
    let end = (0..=end).rfind(|&end| is_cut(new, end) && is_cut(&old, end)).unwrap_or(0);
    TextEdit::replace(start..old.len() - end, &new[start..new.len() - end])
}

/// The runs of text between white space, with their offsets.
pub fn words(text: &str) -> impl Iterator<Item = (Span, &str)> {
    text.split_whitespace().map(move |word| (span_within(text, word), word))
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn span_within(whole: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

pub fn has_bom(text: &Rope) -> bool {
    text.get_char(0) == Some(BOM)
}

pub fn shifted(span: Span, by: usize) -> Span {
    span.start + by..span.end + by
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_leave_out_their_ends_and_the_bom() {
        let text = Rope::from_str("\u{feff}ab\r\ncd\ref\u{2028}g\nlast");
        let lines: Vec<_> = (0..text.len_lines()).map(|line| text.line_text(line)).collect();
        assert_eq!(lines, ["ab", "cd", "ef\u{2028}g", "last"]);
        assert_eq!([0, 1, 2, 3].map(|line| text.line_ending(line)), ["\r\n", "\r", "\n", "\n"]);
    }

    #[test]
    fn each_line_is_the_same_across_chunks() {
        let lines =
            (0..900).map(|line| "é".repeat(line * line % 701 % (1 + line)) + ["\r\n", "\r", "\r\n", "\n"][line % 4]);
        let text = Rope::from(format!("\u{feff}a{}", lines.collect::<String>()));
        for range in [0..text.len_lines(), 3..500, 7..7] {
            let mut seen = Vec::new();
            each_line(&text, range.clone(), |index, line| seen.push((index, line.to_string())));
            assert_eq!(seen, Vec::from_iter(range.map(|index| (index, text.line_text(index).into()))));
        }
    }

    #[test]
    fn deleting_the_last_line_adds_no_final_newline() {
        assert_eq!(Rope::from_str("a\r\nb").whole_lines(1..2), 1..4);
        assert_eq!(Rope::from_str("a\nb\n").whole_lines(1..2), 2..4);
    }

    #[test]
    fn a_line_head_ends_on_a_character() {
        assert_eq!(Rope::from_str("a🌍b").line_head(0, 3), "a");
    }
}
