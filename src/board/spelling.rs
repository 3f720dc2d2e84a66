//! The ways a row is written, and where the cells lie in each.

use std::borrow::Cow;

use arrayvec::ArrayString;
use unicode_segmentation::UnicodeSegmentation;

use super::lattice::Lattice;
use super::run_length;
use crate::format::{Format, LONGEST_SEPARATOR};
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
    /// Each cell's span takes in the spaces that pad it.
    Wide(Columns),
    /// Each cell is a room. Its span is the text in it, or else its middle.
    Walled(Lattice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Columns {
    pub width: u8,
    /// A cell of only spaces has no value at all, and not a space.
    blank_is_empty: bool,
}

impl Columns {
    pub fn blank(self) -> &'static str {
        if self.blank_is_empty { "" } else { " " }
    }

    /// A cell's text at its full width, on the side where `model` has its padding. `text` may spell `value` with escapes.
    pub fn padded(self, text: &str, value: &str, model: &str) -> String {
        let length = value.trim_matches(' ').graphemes(true).count() + text.len() - text.trim_matches(' ').len();
        let spaces = " ".repeat(usize::from(self.width).saturating_sub(length));
        let is_right_aligned = model.starts_with(' ') && !model.ends_with(' ') && !text.ends_with(' ');
        if is_right_aligned { spaces + text } else { format!("{text}{spaces}") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    pub separator: ArrayString<LONGEST_SEPARATOR>,
    /// A field of one space is that value, and not an empty one.
    pub space_is_tile: bool,
}

impl Sheet {
    /// The spaces around a separator are no part of it: they are forgiven around any.
    pub fn new(separator: &str, space_is_tile: bool) -> Self {
        Self { separator: ArrayString::from(separator.trim_matches(' ')).unwrap_or_default(), space_is_tile }
    }

    pub fn is_split_at(self, separator: &str) -> bool {
        self.separator.as_str() == separator
    }

    /// Only a spreadsheet's separators come with its quotes.
    fn has_quotes(self) -> bool {
        matches!(self.separator.as_str(), "," | ";" | "\t")
    }
}

impl Spelling {
    pub fn csv() -> Self {
        Spelling::Csv(Sheet::new(",", false))
    }

    /// The spelling that `cell-width` or `separator` gives.
    pub fn fixed_by(format: &Format) -> Option<Self> {
        let wide = |width| Spelling::Wide(Columns { width, blank_is_empty: format.tile("").is_some() });
        let separated = |separator: &str| Spelling::Csv(Sheet::new(separator, format.space_is_tile()));
        format.cell_width.map(wide).or(format.separator.as_deref().map(separated))
    }

    fn has_quotes(self) -> bool {
        matches!(self, Spelling::Csv(sheet) if sheet.has_quotes())
    }

    /// Whether spaces at either end of a row are cells.
    pub fn keeps_outer_spaces(self) -> bool {
        matches!(self, Spelling::CharsWithSpaces | Spelling::Wide(_))
    }

    /// The value of a cell, given its text.
    #[inline]
    pub fn decode(self, cell: &str) -> Cow<'_, str> {
        match self {
            Spelling::Wide(columns) => {
                Some(cell.trim_matches(' ')).filter(|value| !value.is_empty()).unwrap_or(columns.blank()).into()
            }
            Spelling::Walled(_) if cell.is_empty() => " ".into(),
            Spelling::Csv(sheet) if quoted_length(cell) == Some(cell.len()) && sheet.has_quotes() => {
                cell[1..cell.len() - 1].replace("\"\"", "\"").into()
            }
            _ => cell.into(),
        }
    }

    /// The text of a cell with this value. `model` is the text of the cell that it replaces or stands beside.
    pub fn encode<'a>(self, value: &'a str, model: &str) -> Cow<'a, str> {
        let sheet = match self {
            Spelling::Wide(columns) => return columns.padded(value, value, model).into(),
            Spelling::Csv(sheet) if sheet.has_quotes() => sheet,
            _ => return value.into(),
        };
        let would_be_trimmed = value.trim_matches(BLANKS) != value && !(sheet.space_is_tile && value == " ");
        let needs_quotes =
            value.contains(&*sheet.separator) || value.contains('"') || would_be_trimmed || model.starts_with('"');
        if needs_quotes { format!("\"{}\"", value.replace('"', "\"\"")).into() } else { value.into() }
    }

    /// Where a quoted field starts that the row does not close.
    pub fn open_quote(self, row: &str) -> Option<usize> {
        let mut open = None;
        self.split(row, |cell| {
            let at = span_within(row, cell).start;
            let is_open = self.has_quotes() && cell.starts_with('"') && quoted_length(&row[at..]).is_none();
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
            Spelling::Walled(lattice) => lattice.unindented(line),
            Spelling::CharsWithSpaces | Spelling::Wide(_) => {
                let solid = line.trim_end_matches(BLANKS).len();
                &line[..line[solid..].find('\t').map_or(line.len(), |tab| solid + tab)]
            }
            Spelling::Spaced => line.trim(),
            Spelling::Csv(Sheet { space_is_tile: true, .. }) if !line.trim().is_empty() => line,
            Spelling::Csv(sheet) if sheet.is_split_at("\t") => line.trim_matches(' '),
            _ => line.trim_matches(BLANKS),
        }
    }

    /// The value that trails a row without counting towards its width.
    pub fn padding(self) -> Option<&'static str> {
        match self {
            Spelling::CharsWithSpaces => Some(" "),
            Spelling::Wide(columns) => Some(columns.blank()),
            Spelling::Csv(_) => Some(""),
            _ => None,
        }
    }

    /// Calls `visit` with each cell of a trimmed row.
    #[inline]
    pub fn split<'a>(self, row: &'a str, mut visit: impl FnMut(&'a str)) {
        match self {
            Spelling::Walled(lattice) => lattice.rooms(row).for_each(visit),
            _ if row.is_empty() => {}
            Spelling::Wide(columns) => {
                let mut start = 0;
                for (end, _) in row.grapheme_indices(true).step_by(columns.width.into()).skip(1) {
                    visit(&row[std::mem::replace(&mut start, end)..end]);
                }
                visit(&row[start..]);
            }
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
            Spelling::CharsWithSpaces
                | Spelling::RunLength
                | Spelling::Wide(_)
                | Spelling::Walled(_)
                | Spelling::Csv(Sheet { space_is_tile: true, .. })
        ) && value == " ";
        match self {
            _ if value.contains(char::is_whitespace) && !spaces_fit => Some("it has white space"),
            _ if value.is_empty() && self.padding() != Some("") => Some("it is empty"),
            _ if self.is_one_character() && value.graphemes(true).count() != 1 => Some("a cell here is one character"),
            Spelling::Dotted if value.contains('.') => Some("dots separate the cells"),
            Spelling::Wide(columns) if value.graphemes(true).count() > columns.width.into() => {
                Some("it is longer than a cell")
            }
            Spelling::Walled(lattice) if value.chars().count() > lattice.run.into() => Some("it is longer than a room"),
            Spelling::Csv(sheet)
                if value.contains(&*sheet.separator) || (sheet.has_quotes() && value.contains('"')) =>
            {
                Some("it has a separator or a quote")
            }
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
    let (mut rest, has_quotes) = (Some(row), sheet.has_quotes());
    let first = sheet.separator.chars().next().unwrap_or(',');
    while let Some(text) = rest {
        let field = text.trim_start_matches(' ');
        let quoted = quoted_length(field).filter(|_| has_quotes).map_or(0, |length| text.len() - field.len() + length);
        // Looking for a character is far quicker than looking for a string.
        let mut candidates = text[quoted..].match_indices(first).map(|(at, _)| quoted + at);
        let end = candidates.find(|&at| text[at..].starts_with(&*sheet.separator));
        let field = &text[..end.unwrap_or(text.len())];
        visit(if sheet.space_is_tile && field == " " { field } else { field.trim_matches(BLANKS) });
        rest = end.map(|end| &text[end + sheet.separator.len()..]);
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
        check(Spelling::Csv(Sheet::new(";", false)), "1; \"a\"\";b\" ;;\"x", &["1", "\"a\"\";b\"", "", "\"x"]);
        check(Spelling::Csv(Sheet::new(" :: ", false)), "a:b :: \"c::\"", &["a:b", "\"c", "\""]);
        check(Spelling::Wide(Columns { width: 2, blank_is_empty: false }), "  é ab❤️", &["  ", "é ", "ab", "❤️"]);
        check(Spelling::Walled(Lattice::usual(3)), "|S  |", &["S", "", ""]);
        check(Spelling::Array, "{“O”, '_',X, \" \"}", &["O", "_", "X", " "]);
        check(Spelling::RunLength, "2(2#-)", &["#", "#", "-", "#", "#", "-"]);
    }
}
