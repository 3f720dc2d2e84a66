//! The ways a row is written, and where the cells lie in each.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::run_length;
use crate::text::{BLANKS, Span, span_within};

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// One grapheme cluster a cell.
    Chars,
    /// The same, where a space is a cell like any other.
    CharsWithSpaces,
    Spaced,
    Dotted,
    /// Each cell's span takes in its quotes.
    Csv(Sheet),
    /// `{"a", "b"}`, brackets included.
    Array,
    /// `3#2-`. Each cell's span is its character, which the cells of a run share.
    RunLength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    pub separator: char,
    /// A field of one space is that value, and not an empty one.
    pub space_is_tile: bool,
}

impl Spelling {
    pub const fn csv(separator: char) -> Self {
        Spelling::Csv(Sheet { separator, space_is_tile: false })
    }

    /// The value of a cell, given its text.
    #[inline]
    pub fn decode(self, cell: &str) -> Cow<'_, str> {
        match self {
            Spelling::Csv(_) if quoted_length(cell) == Some(cell.len()) => {
                cell[1..cell.len() - 1].replace("\"\"", "\"").into()
            }
            _ => cell.into(),
        }
    }

    /// The text of a cell with this value. `model` is the text of the cell that it replaces or stands beside.
    pub fn encode<'a>(self, value: &'a str, model: &str) -> Cow<'a, str> {
        let Spelling::Csv(sheet) = self else { return value.into() };
        let would_be_trimmed = value.trim_matches(BLANKS) != value && !(sheet.space_is_tile && value == " ");
        let needs_quotes = value.contains([sheet.separator, '"']) || would_be_trimmed || model.starts_with('"');
        if needs_quotes { format!("\"{}\"", value.replace('"', "\"\"")).into() } else { value.into() }
    }

    /// Where a quoted field starts that the row does not close.
    pub fn open_quote(self, row: &str) -> Option<usize> {
        let mut open = None;
        self.split(row, |cell| {
            let at = span_within(row, cell).start;
            let is_open =
                matches!(self, Spelling::Csv(_)) && cell.starts_with('"') && quoted_length(&row[at..]).is_none();
            open = open.or(is_open.then_some(at));
        });
        open
    }

    pub fn is_one_character(self) -> bool {
        matches!(self, Spelling::Chars | Spelling::CharsWithSpaces | Spelling::RunLength)
    }

    /// The row within a line.
    pub fn trim(self, line: &str) -> &str {
        match self {
            Spelling::CharsWithSpaces => {
                let solid = line.trim_end_matches(BLANKS).len();
                &line[..line[solid..].find('\t').map_or(line.len(), |tab| solid + tab)]
            }
            Spelling::Spaced => line.trim(),
            Spelling::Csv(Sheet { space_is_tile: true, .. }) if !line.trim().is_empty() => line,
            Spelling::Csv(Sheet { separator: '\t', .. }) => line.trim_matches(' '),
            _ => line.trim_matches(BLANKS),
        }
    }

    /// The value that trails a row without counting towards its width.
    pub fn padding(self) -> Option<&'static str> {
        match self {
            Spelling::CharsWithSpaces => Some(" "),
            Spelling::Csv(_) => Some(""),
            _ => None,
        }
    }

    /// Calls `visit` with each cell of a trimmed row.
    #[inline]
    pub fn split<'a>(self, row: &'a str, mut visit: impl FnMut(&'a str)) {
        match self {
            _ if row.is_empty() => {}
            Spelling::Chars | Spelling::CharsWithSpaces if row.is_ascii() => {
                (0..row.len()).for_each(|at| visit(&row[at..=at]))
            }
            Spelling::Chars | Spelling::CharsWithSpaces => row.graphemes(true).for_each(visit),
            Spelling::Spaced if row.is_ascii() && !row.contains('\x0b') => row.split_ascii_whitespace().for_each(visit),
            Spelling::Spaced => row.split_whitespace().for_each(visit),
            Spelling::Dotted => row.split_terminator('.').for_each(|cell| visit(cell.trim_matches(BLANKS))),
            Spelling::Csv(sheet) => fields(row, sheet, visit),
            Spelling::Array => array_items(row, visit),
            Spelling::RunLength => run_length::expand(row, &mut visit),
        }
    }

    /// The spans of the cells in a trimmed row.
    pub fn spans(self, text: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        self.split(text, |cell| spans.push(span_within(text, cell)));
        spans
    }

    /// Why a row of this spelling cannot hold the value.
    pub fn rejects(self, value: &str) -> Option<&'static str> {
        let spaces_fit = matches!(
            self,
            Spelling::CharsWithSpaces | Spelling::RunLength | Spelling::Csv(Sheet { space_is_tile: true, .. })
        ) && value == " ";
        match self {
            _ if value.contains(char::is_whitespace) && !spaces_fit => Some("it has white space"),
            _ if value.is_empty() && !matches!(self, Spelling::Csv(_)) => Some("it is empty"),
            _ if self.is_one_character() && value.graphemes(true).count() != 1 => Some("a cell here is one character"),
            Spelling::Dotted if value.contains('.') => Some("dots separate the cells"),
            Spelling::Csv(sheet) if value.contains([sheet.separator, '"']) => Some("it has a separator or a quote"),
            Spelling::Array if value.contains(QUOTES) || value.contains([',', '{', '}', '[', ']']) => {
                Some("it has a separator or a quote")
            }
            _ => None,
        }
    }
}

/// The length of the quoted text at the start, in which a doubled quote stands for one.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after) => rest = after,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// RFC 4180 fields, with spaces around them forgiven. A CSV library gives values, but not where each one stands.
fn fields<'a>(row: &'a str, sheet: Sheet, mut visit: impl FnMut(&'a str)) {
    let mut rest = Some(row);
    while let Some(text) = rest {
        let field = text.trim_start_matches(' ');
        let quoted = quoted_length(field).map_or(0, |length| text.len() - field.len() + length);
        let end = text[quoted..].find(sheet.separator).map(|at| quoted + at);
        let field = &text[..end.unwrap_or(text.len())];
        visit(if sheet.space_is_tile && field == " " { field } else { field.trim_matches(BLANKS) });
        rest = end.map(|end| &text[end + 1..]);
    }
}

fn array_items<'a>(row: &'a str, mut visit: impl FnMut(&'a str)) {
    let is_joint = |c: char| c.is_whitespace() || matches!(c, ',' | '{' | '}' | '[' | ']');
    let mut rest = row.trim_start_matches(is_joint);
    while !rest.is_empty() {
        let item = rest.strip_prefix(QUOTES).unwrap_or(rest);
        let is_quoted = item.len() < rest.len();
        let end = item.find(|c| QUOTES.contains(&c) || (is_joint(c) && !(is_quoted && c == ' '))).unwrap_or(item.len());
        visit(&item[..end]);
        rest = item[end..].strip_prefix(QUOTES).unwrap_or(&item[end..]).trim_start_matches(is_joint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(spelling: Spelling, text: &str, cells: &[&str]) {
        let found: Vec<_> =
            spelling.spans(spelling.trim(text)).into_iter().map(|span| &spelling.trim(text)[span]).collect();
        assert_eq!(found, cells);
    }

    #[test]
    fn each_spelling_finds_its_cells() {
        check(Spelling::Chars, " a❤️b ", &["a", "❤️", "b"]);
        check(Spelling::CharsWithSpaces, " a \t ", &[" ", "a", " "]);
        check(Spelling::Spaced, "10\t -3\n é", &["10", "-3", "é"]);
        check(Spelling::Dotted, "O._. X", &["O", "_", "X"]);
        check(Spelling::csv(';'), "1; \"a\"\";b\" ;;\"x", &["1", "\"a\"\";b\"", "", "\"x"]);
        check(Spelling::Array, "{“O”, '_',X, \" \"}", &["O", "_", "X", " "]);
        check(Spelling::RunLength, "2(2#-)", &["#", "#", "-", "#", "#", "-"]);
    }
}
