//! Writing a plan into a literal: values as the language needs them, and new rows like their neighbours.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::plan::{Plan, PlannedRow};
use super::{Refusal, refuse};
use crate::board::literal::{CellWriting, Literal, escaped};
use crate::board::{Arrangement, Board, Value, is_number};
use crate::text::wording::quoted;
use crate::text::{Lines, Span, TextEdit, shifted};

/// The text that stands for each value of a plan.
pub struct Speller<'a> {
    plan: &'a Plan<'a>,
    literal: &'a Literal,
    /// Where cells are bare: how the board already writes each value.
    known: FxHashMap<Value, String>,
}

impl<'a> Speller<'a> {
    /// Refuses a plan with a value that its row cannot hold, or that adds or removes a row that is not like the rest.
    pub fn new(plan: &'a Plan<'a>, literal: &'a Literal) -> Result<Self, Refusal> {
        let (board, mut known) = (plan.board, FxHashMap::default());
        for (y, row) in board.rows.iter().enumerate().filter(|&(y, _)| literal.rows[y].cells == CellWriting::Bare) {
            let places = board.places(y);
            row.to_vec().into_iter().enumerate().for_each(|(x, value)| {
                _ = known.entry(value).or_insert_with(|| board.text.text_at(places.cell(x)).into())
            });
        }
        let speller = Self { plan, literal, known };
        for row in &plan.rows {
            let (model, cells) = match row {
                PlannedRow::Kept(_) => continue,
                PlannedRow::Changed(from, cells) => (*from, cells),
                PlannedRow::New(cells) => (board.rows.len() - 1, cells),
            };
            if let Some(&value) = cells.iter().find(|&&value| speller.try_text(model, value).is_none()) {
                return refuse(format!(
                    "The code around this board has no way to write {} in a cell.",
                    quoted(plan.values.text(value))
                ));
            }
        }
        let is_kept_in_place = |y: usize| matches!(plan.rows.get(y), Some(PlannedRow::Kept(from) | PlannedRow::Changed(from, _)) if *from == y);
        let is_statements = board.arrangement == Arrangement::Items("");
        let odd = (0..board.rows.len())
            .rev()
            .find(|&y| is_statements && wrappers(board, y).0 != wrappers(board, board.rows.len() - 1).0);
        match odd.filter(|&y| !is_kept_in_place(y) || (y > 0 && plan.rows.len() != board.rows.len())) {
            Some(y) => refuse(format!(
                "Row {y} is not written like the others, so rows cannot be added or removed there. Do that by hand."
            )),
            None => Ok(speller),
        }
    }

    fn try_text(&self, y: usize, value: Value) -> Option<Cow<'_, str>> {
        let text = self.plan.values.text(value);
        match (&self.literal.rows[y].cells, self.known.get(&value)) {
            (CellWriting::Quoted(quote), _) => escaped(text, quote),
            (CellWriting::Bare, Some(known)) => Some(known.into()),
            (CellWriting::Bare, None) => self.new_bare(text),
        }
    }

    /// A number, a string like one on the board, or a name where the board has names that the legend vouches for.
    fn new_bare<'t>(&self, text: &'t str) -> Option<Cow<'t, str>> {
        let has = |is_like: fn(&str) -> bool| self.known.values().any(|known| is_like(known));
        let is_name = |text: &str| {
            text.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && text.chars().all(|c| c.is_alphanumeric() || "_.:".contains(c))
        };
        let is_plain_number = is_number(text)
            && !text.starts_with('+')
            && (text.trim_start_matches('-') == "0" || !text.trim_start_matches('-').starts_with('0'));
        let mark = self.known.values().filter_map(|known| known.chars().next().filter(|c| "\"'".contains(*c))).min();
        match mark {
            _ if (is_plain_number && has(is_number)) || (is_name(text) && has(is_name) && mark.is_none()) => {
                Some(text.into())
            }
            Some(mark)
                if text.chars().all(|c| c.is_ascii_graphic() && !"\"'\\$#{".contains(c))
                    && (mark == '"' || text.len() == 1) =>
            {
                Some(format!("{mark}{text}{mark}").into())
            }
            _ => None,
        }
    }

    /// As it is written in row `y`, or in a new row beside it. Should that row's quotes not hold it, the read-back refuses.
    pub fn text(&self, y: usize, value: Value) -> Cow<'_, str> {
        self.try_text(y, value).unwrap_or_default()
    }
}

/// A row with its quotes, brackets and wrappers.
pub fn item(board: &Board, y: usize) -> Span {
    board
        .literal
        .as_ref()
        .map_or_else(|| board.row_span(y), |literal| shifted(literal.rows[y].item.clone(), board.origin()))
}

/// The text of an item before its row, and after it.
pub fn wrappers(board: &Board, y: usize) -> (String, String) {
    let (item, row) = (item(board, y), board.row_span(y));
    (board.text.text_at(item.start..row.start).into(), board.text.text_at(row.end..item.end).into())
}

/// Between two lines of one string there is a line break, and perhaps the end of one piece and the start of the next.
fn joint(board: &Board, near: usize) -> String {
    let gap = |y: usize| board.row_span(y - 1).end..board.row_span(y).start;
    let comments =
        || board.literal.iter().flat_map(|literal| &literal.comments).map(|comment| comment.start + board.origin());
    let is_bare = |&y: &usize| !comments().any(|comment| gap(y).contains(&comment)) && board.rows[y].written_len() > 0;
    let y = (1..board.rows.len()).filter(is_bare).min_by_key(|y| y.abs_diff(near));
    y.map(|y| board.text.text_at(gap(y)).into()).unwrap_or_else(|| "\\n".into())
}

pub fn insert_lines(board: &Board, before: usize, rows: &[String]) -> TextEdit {
    let joint = joint(board, before);
    match before < board.rows.len() {
        true => TextEdit::insert(board.row_span(before).start, rows.join(&joint) + &joint),
        false => TextEdit::insert(board.row_span(before - 1).end, joint.clone() + &rows.join(&joint)),
    }
}

pub fn delete_lines(board: &Board, rows: Range<usize>) -> TextEdit {
    TextEdit::delete(match rows.start.checked_sub(1).filter(|_| rows.end == board.rows.len()) {
        Some(above) => board.row_span(above).end..board.row_span(rows.end - 1).end,
        None => board.row_span(rows.start).start..board.row_span(rows.end.min(board.rows.len() - 1)).start,
    })
}
