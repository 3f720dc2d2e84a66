//! The same cells in another spelling.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::write::{Style, as_rows};
use super::{Edited, Plan, Refusal, refuse};
use crate::board::{Board, Document, Spelling};
use crate::format::{Cells, SizeLine};
use crate::text::wording::quoted;
use crate::text::{Lines, TextEdit};

/// The spellings that a board can be converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Compact,
    Spaced,
    Dotted,
    Csv,
}

impl Layout {
    pub fn name(self) -> &'static str {
        ["compact", "spaced", "dotted", "CSV"][self as usize]
    }

    fn spelling(self) -> Spelling {
        [Spelling::CharsWithSpaces, Spelling::Spaced, Spelling::Dotted, Spelling::Csv(',')][self as usize]
    }

    /// Whether the board's format reads this spelling.
    pub fn suits(self, board: &Board) -> bool {
        let format = &board.format;
        match (self, format.cells) {
            (Layout::Compact, Cells::Chars)
            | (Layout::Spaced, Cells::Spaced)
            | (Layout::Dotted, Cells::Dotted)
            | (Layout::Csv, Cells::Csv) => true,
            (Layout::Compact | Layout::Spaced, Cells::Auto) => true,
            (_, Cells::Auto) => {
                format.private.size_line != SizeLine::Flowing && (self == Layout::Csv || format.has_legend())
            }
            _ => false,
        }
    }

    pub fn is_used_by(self, board: &Board) -> bool {
        board.spelling() == self.spelling() || (self == Layout::Compact && board.spelling().is_one_character())
    }
}

pub(super) fn convert(plan: &Plan, document: &Document, layout: Layout) -> Result<Edited, Refusal> {
    let (board, spelling) = (plan.board, layout.spelling());
    if !layout.suits(board) {
        return refuse(format!("The format {} has no {} spelling.", quoted(&board.format.name), layout.name()));
    }
    let mut values = board.rows.iter().flat_map(|row| row.counts()).map(|(value, _)| board.text_of(value));
    if let Some((value, reason)) = values.find_map(|value| Some((value, spelling.rejects(value)?))) {
        return refuse(format!("The {} spelling cannot hold {}: {reason}.", layout.name(), quoted(value)));
    }
    let style = Style::of_spelling(spelling);
    let edits = match board.spelling() {
        _ if board.flows && !board.rows.is_empty() => vec![as_rows(plan, &style)],
        Spelling::Array => {
            vec![TextEdit::replace(board.text.lines_span(literal_lines(board)), as_rows(plan, &style).text)]
        }
        _ => (0..board.rows.len()).map(|y| TextEdit::replace(board.row_span(y), style.row(board.texts(y)))).collect(),
    };
    plan.read_back(document, edits)
}

/// The rows of an array literal, with its declaration and its outer brackets.
fn literal_lines(board: &Board) -> std::ops::Range<usize> {
    let text = &board.text;
    let (first, last) = (board.rows[0].line(), text.byte_to_line(board.row_span(board.rows.len() - 1).end));
    let above = (0..first).rev().take_while(|&line| text.line_text(line).contains(['{', '[', '='])).count();
    let below = (last + 1..text.len_lines())
        .take_while(|&line| text.line_text(line).trim_start().starts_with(['}', ']']))
        .count();
    first - above..last + below + 1
}
