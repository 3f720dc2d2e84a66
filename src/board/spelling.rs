//! The ways a row is written, and where the cells lie in each.

use unicode_segmentation::UnicodeSegmentation;

use super::run_length;
use crate::text::{BLANKS, Span, span_within};

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// One grapheme cluster a cell.
    Chars,
    /// The same, where a space is a cell like any other.
    CharsWithSpaces,
    Spaced,
    Dotted,
    Csv(char),
    /// `{"a", "b"}`, brackets included.
    Array,
    /// `3#2-`. Each cell's span is its character, which the cells of a run share.
    RunLength,
}

impl Spelling {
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
            Spelling::Csv('\t') => line.trim_matches(' '),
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
            Spelling::Csv(separator) => fields(row, separator, visit),
            Spelling::Array => array_items(row, visit),
            Spelling::RunLength => run_length::expand(row, &mut visit),
        }
    }

    /// The spans of the cells in `text`, which may run over several lines.
    pub fn spans(self, text: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        if self == Spelling::Array || !text.contains(['\n', '\r']) {
            self.split(text, |cell| spans.push(span_within(text, cell)));
        } else {
            for line in text.split(['\n', '\r']) {
                self.split(self.trim(line), |cell| spans.push(span_within(text, cell)));
            }
        }
        spans
    }

    /// Why a row of this spelling cannot hold the value.
    pub fn rejects(self, value: &str) -> Option<&'static str> {
        let spaces_fit = matches!(self, Spelling::CharsWithSpaces | Spelling::RunLength) && value == " ";
        match self {
            _ if value.contains(char::is_whitespace) && !spaces_fit => Some("it has white space"),
            _ if value.is_empty() && !matches!(self, Spelling::Csv(_)) => Some("it is empty"),
            _ if self.is_one_character() && value.graphemes(true).count() != 1 => Some("a cell here is one character"),
            Spelling::Dotted if value.contains('.') => Some("dots separate the cells"),
            Spelling::Csv(separator) if value.contains([separator, '"']) => Some("it has a separator or a quote"),
            Spelling::Array if value.contains(QUOTES) || value.contains([',', '{', '}', '[', ']']) => {
                Some("it has a separator or a quote")
            }
            _ => None,
        }
    }
}

/// A quoted field may hold the separator, as spreadsheets write it.
fn fields<'a>(row: &'a str, separator: char, mut visit: impl FnMut(&'a str)) {
    let mut rest = Some(row);
    while let Some(text) = rest {
        let quoted = text
            .trim_start_matches(' ')
            .strip_prefix('"')
            .and_then(|inner| inner.split_once('"'))
            .filter(|(_, after)| after.trim_start_matches(' ').chars().next().is_none_or(|next| next == separator));
        let (field, after) = quoted.map_or((None, text), |(field, after)| (Some(field), after));
        let (bare, next) = after.split_once(separator).map_or((after, None), |(bare, next)| (bare, Some(next)));
        visit(field.unwrap_or_else(|| bare.trim_matches(BLANKS)));
        rest = next;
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
        check(Spelling::Csv(';'), "1; \"a;b\" ;;\"x", &["1", "a;b", "", "\"x"]);
        check(Spelling::Array, "{“O”, '_',X, \" \"}", &["O", "_", "X", " "]);
        check(Spelling::RunLength, "2(2#-)", &["#", "#", "-", "#", "#", "-"]);
    }
}
