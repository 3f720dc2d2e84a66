//! The text of one row of a plan: a new row, or the smallest change to an old one.

use std::borrow::Cow;

use ropey::Rope;

use super::Refusal;
use super::cell_text::PlannedCell;
use super::plan::Plan;
use super::quoting::{Piece, REACH};
use super::speller::Speller;
use super::style::Style;
use crate::board::Spelling;
use crate::text::{Lines, Span, TextEdit, difference, shifted};

pub struct RowWriter<'a> {
    pub plan: &'a Plan<'a>,
    /// In a host.
    speller: Option<Speller<'a>>,
}

/// Text that is being put together. In a string, its cells are kept apart until all are there.
enum Draft {
    Plain(String),
    InString(Vec<Piece>),
}

impl Draft {
    fn push(&mut self, text: &str, is_cell: bool) {
        match self {
            Draft::Plain(all) => *all += text,
            Draft::InString(_) if text.is_empty() => {}
            Draft::InString(pieces) => pieces.push(Piece { text: text.into(), is_cell }),
        }
    }
}

impl<'a> RowWriter<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Self { plan, speller: plan.board.literal.as_ref().map(|literal| Speller::new(plan, literal)) }
    }

    /// A row that is written like the board's row `y`.
    pub fn new_row(&self, style: &Style, y: usize, cells: &[PlannedCell]) -> Result<String, Refusal> {
        let mut draft = self.draft(y, cells)?;
        draft.push(&style.before, false);
        self.add_cells(&mut draft, style, y, cells)?;
        draft.push(&style.after, false);
        self.finished(draft, y, self.plan.board.row_span(y).end)
    }

    /// One edit, from the first cell that differs to the last, that keeps the text between the cells.
    pub fn change(&self, y: usize, new: &[PlannedCell]) -> Result<Option<TextEdit>, Refusal> {
        let board = self.plan.board;
        let old = &self.plan.texts.row(board, y)[..];
        if old == new {
            return Ok(None);
        }
        if board.rows[y].spelling() == Spelling::RunLength {
            let text = String::from_iter(new.iter().map(|cell| self.plan.values.text(cell.value)));
            return Ok(Some(TextEdit::replace(board.row_span(y), text)));
        }
        let mut draft = self.draft(y, new)?;
        let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        // A wide cell at the end may lack its padding, which it needs once others follow.
        let may_lack_padding = matches!(board.spelling(), Spelling::Wide(_)) && same_start == old.len();
        let same_start = same_start.saturating_sub(may_lack_padding.into());
        let same_end =
            old[same_start..].iter().rev().zip(new[same_start..].iter().rev()).take_while(|(a, b)| a == b).count();
        // In a string, the cells beside the change may have to be escaped.
        let reach = if matches!(draft, Draft::InString(_)) { REACH - 1 } else { 0 };
        let (start, same_end) = (same_start.saturating_sub(reach), same_end.saturating_sub(reach));
        let (removed, added) = (start..old.len() - same_end, &new[start..new.len() - same_end]);
        let (places, style) = (board.places(y), || Style::of_row(board, y));

        let mut span =
            if removed.is_empty() { shifted(0..0, places.cell(start).start) } else { places.run(removed.clone()) };
        if added.is_empty() && removed.end < old.len() {
            span.end = places.cell(removed.end).start;
        } else if added.is_empty() && start > 0 {
            span.start = places.cell(start - 1).end;
        }
        let (source, mut copied) = (board.text.text_at(span.clone()), 0);
        for (x, &cell) in removed.clone().zip(added) {
            let place = places.cell(x);
            draft.push(&source[copied..place.start - span.start], false);
            copied = place.end - span.start;
            draft.push(&self.text(y, cell, &source[place.start - span.start..copied])?, true);
        }
        if let Some(extra) = added.get(removed.len()..).filter(|extra| !extra.is_empty()) {
            let (style, is_before_a_cell) = (style(), removed.is_empty() && start < old.len());
            if !is_before_a_cell && !old.is_empty() {
                draft.push(&style.between, false);
            }
            self.add_cells(&mut draft, &style, y, extra)?;
            if is_before_a_cell {
                draft.push(&style.between, false);
            }
        }
        let text = self.finished(draft, y, span.end)?;
        Ok(Some(if reach > 0 { narrowed(span, &source, &text) } else { TextEdit::replace(span, text) }))
    }

    fn draft(&self, y: usize, cells: &[PlannedCell]) -> Result<Draft, Refusal> {
        let Some(speller) = &self.speller else { return Ok(Draft::Plain(String::new())) };
        speller.check_row(y, cells)?;
        Ok(if speller.quote_of_row(y).is_some() { Draft::InString(Vec::new()) } else { Draft::Plain(String::new()) })
    }

    /// `end` is where the text that follows it stands in the file.
    fn finished(&self, draft: Draft, y: usize, end: usize) -> Result<String, Refusal> {
        let pieces = match draft {
            Draft::Plain(text) => return Ok(text),
            Draft::InString(pieces) => pieces,
        };
        let speller = self.speller.as_ref().expect("only a host has strings");
        let quote = speller.quote_of_row(y).expect("the row is in a string");
        let after: String = self.plan.board.text.byte_slice(end..).chars().take(REACH).collect();
        speller.joined(&pieces, &after, &quote)
    }

    fn add_cells(&self, draft: &mut Draft, style: &Style, y: usize, cells: &[PlannedCell]) -> Result<(), Refusal> {
        let model = style.model.as_ref().map_or("", |(_, model)| model);
        for (x, &cell) in cells.iter().enumerate() {
            if x > 0 {
                draft.push(&style.between, false);
            }
            draft.push(&self.text(y, cell, model)?, true);
        }
        Ok(())
    }

    /// A cell as it is written in the board's row `y`. A new one is written like `model`.
    fn text(&self, y: usize, cell: PlannedCell, model: &str) -> Result<Cow<'a, str>, Refusal> {
        let (spelling, value) = (self.plan.board.rows[y].spelling(), self.plan.values.text(cell.value));
        let text = match (&self.speller, self.plan.texts.of(cell)) {
            (Some(speller), _) => speller.text(y, cell)?.into(),
            (None, Some(own)) => own.text.clone().into(),
            (None, None) if cell.is_new() => spelling.encode(value, model),
            (None, None) => value.into(),
        };
        Ok(if let Spelling::Wide(columns) = spelling { columns.padded(&text, value, model).into() } else { text })
    }
}

/// The edit of `span`, less what its old and new text start and end with alike.
fn narrowed(span: Span, old: &str, new: &str) -> TextEdit {
    let edit = difference(&Rope::from_str(old), new);
    TextEdit::replace(shifted(edit.span, span.start), edit.text)
}
