//! The same cells in another spelling.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::style::Style;
use super::write::as_rows;
use super::{Edited, Plan, Refusal, refuse};
use crate::board::{Arrangement, Board, Document, Fact, Spelling};
use crate::format::{Reader, SizeLine, Splitting};
use crate::text::wording::quoted;
use crate::text::{Lines, Span, TextEdit};

/// The spellings that a board can be converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SpellingChoice {
    Compact,
    Spaced,
    Dotted,
    Csv,
}

impl SpellingChoice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Compact => "compact",
            Self::Spaced => "spaced",
            Self::Dotted => "dotted",
            Self::Csv => "CSV",
        }
    }

    fn spelling(self) -> Spelling {
        match self {
            Self::Compact => Spelling::CharsWithSpaces,
            Self::Spaced => Spelling::Spaced,
            Self::Dotted => Spelling::Dotted,
            Self::Csv => Spelling::csv(),
        }
    }

    /// Whether the board's format reads this spelling.
    pub fn suits(self, board: &Board) -> bool {
        let format = &board.format;
        match (self, format.cells) {
            _ if board.literal.is_some() || Spelling::fixed_by(format).is_some() => false,
            _ if matches!(format.syntax.reader, Reader::Walled | Reader::Tiled) => false,
            (SpellingChoice::Compact, Splitting::Chars)
            | (SpellingChoice::Spaced, Splitting::Spaced)
            | (SpellingChoice::Dotted, Splitting::Dotted)
            | (SpellingChoice::Csv, Splitting::Csv) => true,
            (SpellingChoice::Compact | SpellingChoice::Spaced, Splitting::Auto) => true,
            (_, Splitting::Auto) => {
                format.syntax.size_line != SizeLine::Flowing && (self == SpellingChoice::Csv || format.has_legend())
            }
            _ => false,
        }
    }

    pub fn is_used_by(self, board: &Board) -> bool {
        match board.spelling() {
            Spelling::Csv(sheet) => self == Self::Csv && sheet.is_split_at(","),
            spelling => spelling == self.spelling() || (self == Self::Compact && spelling.is_one_character()),
        }
    }
}

pub(super) fn convert(plan: &Plan, document: &Document, layout: SpellingChoice) -> Result<Edited, Refusal> {
    let (board, spelling) = (plan.board, layout.spelling());
    if board.literal.is_some() {
        return refuse("This board is part of a program, which would not read another spelling.");
    }
    if !layout.suits(board) {
        return refuse(format!("The format {} has no {} spelling.", quoted(&board.format.name), layout.name()));
    }
    let mut values = board.rows.iter().flat_map(|row| row.counts()).map(|(value, _)| board.text_of(value));
    if let Some((value, reason)) = values.find_map(|value| Some((value, spelling.rejects(value)?))) {
        return refuse(format!("The {} spelling cannot hold {}: {reason}.", layout.name(), quoted(value)));
    }
    let style = Style::of_spelling(spelling);
    let edits = match board.arrangement {
        _ if board.rows.is_empty() => Vec::new(),
        Arrangement::Flowing => vec![as_rows(plan, &style)],
        Arrangement::Items(",") => {
            vec![TextEdit::replace(literal(board)?, as_rows(plan, &style).text)]
        }
        _ => (0..board.rows.len()).map(|y| TextEdit::replace(board.row_span(y), style.row(board.texts(y)))).collect(),
    };
    Edited::as_planned(plan, document, edits)
}

/// An array literal with its declaration. Any other code would be lost, or be left among plain rows, so it is refused.
fn literal(board: &Board) -> Result<Span, Refusal> {
    let text = &board.text;
    let rows = board.row_span(0).start..board.row_span(board.rows.len() - 1).end;
    let is_kept = |line: usize| {
        let is_stray = |fact: &Fact| matches!(fact, Fact::StrayText { lines, .. } if lines.contains(&line));
        let is_size = board.header.size_span().is_some_and(|size| text.byte_to_line(size.start) == line);
        is_size || text.line_text(line).trim().is_empty() || board.facts.iter().any(is_stray)
    };
    let first = (0..text.len_lines()).find(|&line| !is_kept(line)).unwrap_or(0);
    let last = (0..text.len_lines()).rfind(|&line| !is_kept(line)).unwrap_or(first);
    let span = text.lines_span(first..last + 1);
    let (head, tail) = (text.text_at(span.start..rows.start), text.text_at(rows.end..span.end));
    // A declaration is one line, with one `=`, and after it only what opens the array.
    let declaration = head.trim_end_matches(|c: char| c.is_whitespace() || "{[(".contains(c));
    let is_declaration = declaration.matches('=').count() <= 1 && !declaration.contains(['\n', '\r', ';', '#', '/']);
    let after = tail.trim_start_matches(|c: char| c.is_whitespace() || "}]),;".contains(c));
    match [if is_declaration { "" } else { declaration }, after].iter().find_map(|code| code.lines().next()) {
        Some(code) => {
            refuse(format!("Converting would lose the text {} beside the array. Move it first.", quoted(code)))
        }
        None => Ok(span),
    }
}
