//! Deleting and moving whole boards. The file's syntax tells which text belongs to which.

use std::ops::Range;

use super::{Edited, Refusal, refuse};
use crate::board::pack::{Pack, Place};
use crate::board::{Board, Document, syntax};
use crate::text::wording::{count, quoted};
use crate::text::{Lines, TextEdit};

pub fn is_in_pack(document: &Document, board: &Board) -> bool {
    match board.literal {
        Some(_) => around(document, board).is_ok() || crate::board::variable(board).is_some(),
        None => syntax::of(&board.format).holds_several(&board.format),
    }
}

pub(super) fn around(document: &Document, board: &Board) -> Result<Pack, Refusal> {
    if board.literal.is_some() {
        let pack = syntax::of(&document.format).pack(document, board);
        return pack.ok_or_else(|| {
            Refusal(
                "This board is not in a list of boards alone, or of objects that hold one each. Put it in one first."
                    .into(),
            )
        });
    }
    let pack = if board.rows.is_empty() { None } else { syntax::of(&board.format).pack(document, board) };
    pack.ok_or_else(|| {
        Refusal("This file is no pack of boards. Write one board, and set several = true in gridls.toml.".into())
    })
}

pub(super) fn require_free_length(pack: &Pack) -> Result<(), Refusal> {
    match &pack.declared_length {
        Some(code) => refuse(format!(
            "The code gives the length of this list of boards in {}. Change the two together by hand.",
            quoted(code)
        )),
        None => Ok(()),
    }
}

/// The boards of the document in their order, with `replaced` giving way to `others`.
pub(super) fn order(document: &Document, replaced: Range<usize>, others: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut order: Vec<_> = (0..document.boards.len()).map(Some).collect();
    order.splice(replaced, others.iter().copied());
    order
}

pub fn delete(document: &Document, board: &Board) -> Result<Edited, Refusal> {
    let pack = around(document, board)?;
    if pack.places.len() == 1 {
        return refuse("This is the only board, so it stays. Clear it instead.");
    }
    require_free_length(&pack)?;
    let edits = pack.places[board.index - pack.first].removal.clone();
    Edited::of_boards(document, edits, &order(document, board.index..board.index + 1, &[]))
}

/// `to` is the number that the board gets.
pub fn shift(document: &Document, board: &Board, to: i64) -> Result<Edited, Refusal> {
    let (pack, text) = (around(document, board)?, &document.text);
    let numbers = pack.first as i64 + 1..=(pack.first + pack.places.len()) as i64;
    if !numbers.contains(&to) {
        let boards = count(pack.places.len(), "board");
        return refuse(format!("There is no place {to}: the pack has {boards}, numbered from {}.", numbers.start()));
    }
    let (to, place) = (to as usize - 1, |index: usize| &pack.places[index - pack.first]);
    let moved = board.index.min(to)..board.index.max(to) + 1;
    if let Some(code) = moved.clone().skip(1).find_map(|index| place(index).code_above.clone()) {
        let (line, code) = (text.byte_to_line(code.start) + 1, quoted(text.text_at(code).trim()));
        return refuse(format!("The board would cross {code} on line {line}. Move it by hand."));
    }
    let mut order = order(document, board.index..board.index + 1, &[]);
    order.insert(to, Some(board.index));
    let swaps = || moved.clone().filter_map(|index| Some((place(index), place(order[index]?))));
    if swaps().any(|(there, board)| board.needs_own_lines && !there.has_own_lines) {
        return refuse("A comment could not stay with its board. Give each board lines of its own first.");
    }
    let edits = |apart: bool| {
        let swap = |(there, board): (&Place, &Place)| {
            let (above, below) = if apart { blank_lines_lacking(document, there) } else { ("", "") };
            let body = format!("{above}{}{below}", text.text_at(board.body.clone()));
            [
                TextEdit::replace(there.body.clone(), body),
                TextEdit::replace(there.remark.clone(), text.text_at(board.remark.clone())),
            ]
        };
        swaps().flat_map(swap).filter(|edit| text.text_at(edit.span.clone()) != edit.text).collect()
    };
    // Where only its heading sets a board apart from the one above, a board with none needs a blank line.
    let as_they_stand = Edited::of_boards(document, edits(false), &order);
    as_they_stand.or_else(|refusal| match board.literal {
        Some(_) => Err(refusal),
        None => Edited::of_boards(document, edits(true), &order),
    })
}

/// The line ends that would put a blank line above a place, and below it.
fn blank_lines_lacking(document: &Document, place: &Place) -> (&'static str, &'static str) {
    let text = &document.text;
    let (first, last) = (text.byte_to_line(place.body.start), text.byte_to_line(place.body.end));
    let lacking = |line: usize| {
        let is_filled = line < text.len_lines() && !text.line_head(line, 256).trim().is_empty();
        if is_filled { text.line_ending(first) } else { "" }
    };
    (lacking(first.wrapping_sub(1)), lacking(last + 1))
}
