//! The text of each cell of a plan in a host. A moved cell keeps its own, and a new one is written only if that is safe.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bare::BareCells;
use super::cell_text::{CellText, PlannedCell};
use super::plan::Plan;
use super::quoting::{self, Piece, is_plain_scalar};
use super::{Refusal, refuse};
use crate::board::literal::{CellWriting, Literal};
use crate::board::{Spelling, Value};
use crate::format::quote::{Escapes, Holds, Quote};
use crate::text::wording::quoted;

pub struct Speller<'a> {
    plan: &'a Plan<'a>,
    literal: &'a Literal,
    habits: OnceCell<Habits>,
}

/// How the board writes its values.
struct Habits {
    /// The first way that each is written, in each kind of string.
    texts: FxHashMap<(Value, CellWriting), Rc<CellText>>,
    bare: BareCells,
    has_wide_characters: bool,
    has_high_bytes: bool,
    most_bytes_in_a_row: usize,
}

impl<'a> Speller<'a> {
    pub fn new(plan: &'a Plan<'a>, literal: &'a Literal) -> Self {
        Self { plan, literal, habits: OnceCell::new() }
    }

    fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| {
            let (plan, mut texts, mut most_bytes_in_a_row) = (self.plan, FxHashMap::default(), 0);
            for (y, row) in self.literal.rows.iter().enumerate() {
                let cells = plan.texts.row(plan.board, y);
                most_bytes_in_a_row = most_bytes_in_a_row.max(cells.iter().map(|&cell| self.bytes(cell)).sum());
                for cell in cells {
                    texts.entry((cell.value, row.cells)).or_insert_with(|| self.own_text(cell));
                }
            }
            let not_ascii = || texts.iter().filter(|((value, _), _)| !plan.values.text(*value).is_ascii());
            let bare = texts.iter().filter(|((_, writing), _)| *writing == CellWriting::Bare);
            Habits {
                bare: BareCells::new(bare.map(|(_, own)| own.text.as_str())),
                has_wide_characters: not_ascii().any(|(_, own)| !is_byte_escape(&own.text)),
                has_high_bytes: not_ascii().any(|(_, own)| is_byte_escape(&own.text)),
                most_bytes_in_a_row,
                texts,
            }
        })
    }

    fn own_text(&self, cell: PlannedCell) -> Rc<CellText> {
        self.plan.texts.of(cell).expect("each cell of a literal has a text")
    }

    /// How many bytes a cell takes in a string of them.
    fn bytes(&self, cell: PlannedCell) -> usize {
        let is_one = self.plan.texts.of(cell).is_some_and(|own| is_byte_escape(&own.text));
        if is_one { 1 } else { self.plan.values.text(cell.value).len() }
    }

    /// A cell as it is written in the board's row `y`, or in a new row like that one.
    pub fn text(&self, y: usize, cell: PlannedCell) -> Result<String, Refusal> {
        let (writing, value) = (self.literal.rows[y].cells, self.plan.values.text(cell.value));
        let own = self.plan.texts.of(cell);
        let text = match (writing, own.as_ref().and_then(|own| Some((own.writing?, &own.text)))) {
            (CellWriting::Unsure, _) | (_, Some((CellWriting::Unsure, _))) => return refuse(UNSURE),
            (CellWriting::Bare, Some((_, text))) => Some(text.clone()),
            (CellWriting::Bare, None) => self.new_bare(cell.value),
            (CellWriting::Quoted(to), Some((CellWriting::Quoted(from), text))) if means_the_same(text, &from, &to) => {
                Some(text.clone())
            }
            // It would stop being a byte.
            (CellWriting::Quoted(_), Some((_, text))) if !value.is_ascii() && is_byte_escape(text) => None,
            (CellWriting::Quoted(quote), _) => self.new_quoted(cell.value, &quote),
        };
        let text = text.ok_or_else(|| cannot_write(value))?;
        match writing {
            // An element is a string of its own.
            CellWriting::Quoted(quote) if self.is_element() => self.alone(text, &quote),
            _ => Ok(text),
        }
    }

    fn is_element(&self) -> bool {
        self.plan.board.spelling() == Spelling::Array
    }

    /// The string that all cells of row `y` stand in, if they share one.
    pub fn quote_of_row(&self, y: usize) -> Option<Quote> {
        match self.literal.rows[y].cells {
            CellWriting::Quoted(quote) if !self.is_element() => Some(quote),
            _ => None,
        }
    }

    pub fn joined(&self, pieces: &[Piece], after: &str, quote: &Quote) -> Result<String, Refusal> {
        quoting::joined(pieces, after, quote, self.literal.language).map_err(|c| {
            let c = quoted(&c.to_string());
            Refusal(format!(
                "With its new neighbour, {c} would become code, and this kind of string has no escape for it."
            ))
        })
    }

    fn alone(&self, text: String, quote: &Quote) -> Result<String, Refusal> {
        if quote.escapes == Escapes::PlainScalar && !is_plain_scalar(&text) {
            return Err(cannot_write(&text));
        }
        self.joined(&[Piece { text, is_cell: true }], &quote.mark[quote.mark.len().saturating_sub(1)..], quote)
    }

    fn new_quoted(&self, value: Value, quote: &Quote) -> Option<String> {
        let text = self.plan.values.text(value);
        if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let habits = self.habits();
            if let Some(own) = habits.texts.get(&(value, CellWriting::Quoted(*quote))) {
                return Some(own.text.clone());
            }
            let takes_wide = match quote.holds {
                Holds::Text => true,
                // The game finds its cells by bytes, unless the board shows otherwise.
                Holds::Bytes => habits.has_wide_characters || self.is_element(),
                Holds::Ascii => false,
            };
            if !takes_wide || habits.has_high_bytes {
                return None;
            }
        }
        if (quote.is_character && text.encode_utf16().count() != 1)
            || (quote.escapes == Escapes::Word && text.is_empty())
        {
            return None;
        }
        text.chars().map(|c| quoting::spelled(c, quote)).collect()
    }

    fn new_bare(&self, value: Value) -> Option<String> {
        let (habits, text) = (self.habits(), self.plan.values.text(value));
        if let Some(own) = habits.texts.get(&(value, CellWriting::Bare)) {
            return Some(own.text.clone());
        }
        let as_string = || {
            let model = self.literal.string_model.as_ref()?;
            let content = self.alone(self.new_quoted(value, &model.quote)?, &model.quote).ok()?;
            Some(format!("{}{content}{}", model.open, model.close))
        };
        let is_name =
            self.literal.string_model.is_none() && habits.bare.takes_name(text, self.plan.board, self.literal);
        if is_name || habits.bare.takes_number(text, self.literal) { Some(text.into()) } else { as_string() }
    }

    /// Refuses a row that its cells could each be part of, but that is wrong as a whole.
    pub fn check_row(&self, y: usize, cells: &[PlannedCell]) -> Result<(), Refusal> {
        if self.literal.rows[y].cells == CellWriting::Unsure {
            return refuse(UNSURE);
        }
        let Some(quote) = self.quote_of_row(y) else { return Ok(()) };
        if quote.escapes == Escapes::PlainScalar {
            let values: Vec<String> = cells.iter().map(|cell| self.plan.values.text(cell.value).into()).collect();
            let row = super::region::joined(self.plan.board, &values);
            if !is_plain_scalar(&row) {
                return refuse(format!(
                    "YAML would not read the row {} as text. Put the rows in quotes first.",
                    quoted(&row)
                ));
            }
        }
        let bytes: usize = cells.iter().map(|&cell| self.bytes(cell)).sum();
        match self.literal.declares_width.as_ref().filter(|_| quote.holds == Holds::Bytes) {
            Some(declared) if bytes > self.habits().most_bytes_in_a_row => refuse(format!(
                "A row would take {bytes} bytes, and {} may have no room for them. Make this edit by hand.",
                quoted(declared)
            )),
            _ => Ok(()),
        }
    }
}

const UNSURE: &str = "A row of this board has an escape that gridls does not know, or is joined from different kinds \
    of string. Write it as one plain string first.";

fn cannot_write(value: &str) -> Refusal {
    Refusal(format!("The code around this board has no way to write {} in a cell.", quoted(value)))
}

/// Such as `\xdb` or `\333`, which many languages take for one byte.
fn is_byte_escape(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|code| code.starts_with(|c: char| c == 'x' || c.is_ascii_digit()))
}

/// Whether a cell's text can be taken from one kind of string into another.
fn means_the_same(text: &str, from: &Quote, to: &Quote) -> bool {
    let has_same_rules =
        matches!(from.escapes, Escapes::Backslash(_)) && (from.escapes, from.holds) == (to.escapes, to.holds);
    from == to || (has_same_rules && !text.contains(|c| from.mark.contains(c) && !to.mark.contains(c)))
}
