//! The one way from text edits to something that may be written: read the result, and compare it with what was meant.

use std::sync::Arc;

use super::plan::{Plan, PlannedRow};
use super::{Refusal, notes, refuse, write};
use crate::board::{Board, Cell, Document, MAX_BYTES, Row, StoredMoves, Value, Values, too_large};
use crate::text::wording::{count, quoted};
use crate::text::{Lines, TextEdit};

/// Edits that are known to read back as meant. Only this file can make one.
pub struct Edited {
    edits: Vec<TextEdit>,
    document: Document,
}

impl Edited {
    pub fn edits(self) -> Vec<TextEdit> {
        self.edits
    }

    pub fn document(self) -> Document {
        self.document
    }

    /// The document as it reads afterwards.
    pub(super) fn read(&self) -> &Document {
        &self.document
    }

    /// For edits to the text around the cells, such as a size line: every cell must still be there, in its order.
    pub fn around_cells(document: &Document, edits: Vec<TextEdit>) -> Result<Self, Refusal> {
        let after = read_back(document, &edits)?;
        let (old, new) = changed_boards(document, &after);
        let (mut old, mut new): (Vec<_>, Vec<_>) = (old.flat_map(rows).collect(), new.flat_map(rows).collect());
        let same_head = old.iter().zip(&new).take_while(|(a, b)| a.1.is_same(b.1)).count();
        while old.len().min(new.len()) > same_head && old[old.len() - 1].1.is_same(new[new.len() - 1].1) {
            old.pop();
            new.pop();
        }
        let mut found = new[same_head..].iter().flat_map(texts);
        let lost =
            old[same_head..].iter().flat_map(texts).find(|&wanted| !found.any(|found| found == wanted)).map(quoted);
        drop(found);
        match lost {
            Some(lost) => {
                refuse(format!("After this fix a cell that holds {lost} would not be read. Mend it by hand."))
            }
            None => Ok(Self { edits, document: after }),
        }
    }

    /// For edits that move whole boards. `order` has, for each board afterwards, the one that it was or `None`.
    pub fn of_boards(document: &Document, edits: Vec<TextEdit>, order: &[Option<usize>]) -> Result<Self, Refusal> {
        let moves = |board: &Board| {
            let text =
                |stored: &StoredMoves| board.text.text_at(board.text.lines_span(stored.lines.clone())).into_owned();
            Vec::from_iter(board.stored_moves.iter().map(text))
        };
        Self::with_boards(document, edits, order, |old, new| has_same_cells(old, new) && moves(old) == moves(new))
    }

    /// For edits to the moves below a board.
    pub(super) fn of_solution(document: &Document, edits: Vec<TextEdit>) -> Result<Self, Refusal> {
        Self::with_boards(document, edits, &Vec::from_iter((0..document.boards.len()).map(Some)), has_same_cells)
    }

    fn with_boards(
        document: &Document,
        edits: Vec<TextEdit>,
        order: &[Option<usize>],
        is_same: impl Fn(&Board, &Board) -> bool,
    ) -> Result<Self, Refusal> {
        let after = read_back(document, &edits)?;
        let is_as_meant =
            |(new, was): (&Board, &Option<usize>)| was.is_none_or(|was| is_same(&document.boards[was], new));
        if after.boards.len() != order.len() || !after.boards.iter().zip(order).all(is_as_meant) {
            return refuse("After this edit the file's boards would not be read as they are meant. Make it by hand.");
        }
        Ok(Self { edits, document: after })
    }

    /// Writes a plan in the file's own spelling.
    pub fn of_plan(plan: &Plan, document: &Document) -> Result<Self, Refusal> {
        let written = |y: usize| plan.cells(y).iter().map(|cell| plan.values.text(cell.value).len()).sum::<usize>();
        let changed = (0..plan.rows.len()).filter(|&y| !matches!(plan.rows[y], PlannedRow::Kept(_)));
        if changed.map(written).sum::<usize>() > MAX_BYTES {
            return refuse(too_large("The file would be too large"));
        }
        Self::as_planned(plan, document, write::text_edits(plan)?)
    }

    /// Refuses edits that lose a note, or after which the file does not read as the plan.
    pub(super) fn as_planned(plan: &Plan, document: &Document, edits: Vec<TextEdit>) -> Result<Self, Refusal> {
        // Between the rows of a walled maze there are walls, and no notes.
        if !plan.removes_text && plan.walls.is_none() {
            notes::check_kept(plan.board, &edits)?;
        }
        let after = read_back(document, &edits)?;
        let board = after
            .boards
            .get(plan.board.index)
            .filter(|board| after.boards.len() == document.boards.len() && !board.rows.is_empty());
        let Some(board) = board else {
            return refuse("After this edit the file would no longer be read as this board.");
        };
        compare(plan, board)?;
        if plan.walls.as_ref().is_some_and(|planned| !board.walls.as_ref().is_some_and(|walls| planned.are(walls))) {
            return refuse("After this edit the maze's walls would not be read as they are meant. Make it by hand.");
        }
        let is_moved = |(old, new): &(&Board, &Board)| {
            old.index != board.index && !rows(old).flat_map(|row| texts(&row)).eq(rows(new).flat_map(|row| texts(&row)))
        };
        let (old, new) = changed_boards(document, &after);
        if let Some((other, _)) = old.zip(new).find(is_moved) {
            return refuse(format!(
                "This edit would change how board {} is read. Put a blank line between the boards.",
                other.index + 1
            ));
        }
        let places = |board: &Board| (board.given_start(), board.given_goal());
        let (old, new) = changed_boards(document, &after);
        if let Some((other, _)) = old.zip(new).find(|(old, new)| old.index != board.index && places(old) != places(new))
        {
            return refuse(format!(
                "Board {} shares the start or the goal that this edit would move. Give each board its own first.",
                other.index + 1
            ));
        }
        Ok(Self { edits, document: after })
    }
}

pub(super) fn has_same_cells(old: &Board, new: &Board) -> bool {
    old.rows.len() == new.rows.len() && (0..old.rows.len()).all(|y| old.texts(y).eq(new.texts(y)))
}

fn read_back(document: &Document, edits: &[TextEdit]) -> Result<Document, Refusal> {
    if let Some(reason) = document.why_no_edits() {
        return refuse(reason);
    }
    let after = document.edited(edits);
    if after.faults.unread.len() > document.faults.unread.len() || !after.faults.conflicts.is_empty() {
        return refuse("After this edit the code would no longer be read as it is meant. Make it by hand.");
    }
    after.boards[0].too_large().map_or(Ok(after), |_| refuse(too_large("The file would be too large")))
}

/// The boards of each version, less those that the two start and end with alike.
fn changed_boards<'a>(
    old: &'a Document,
    new: &'a Document,
) -> (impl Iterator<Item = &'a Board>, impl Iterator<Item = &'a Board>) {
    let [old_part, new_part] = crate::board::differing(&old.boards.keys(), &new.boards.keys());
    (old_part.map(|index| &old.boards[index]), new_part.map(|index| &new.boards[index]))
}

fn rows(board: &Board) -> impl Iterator<Item = (&Board, &Row)> {
    board.rows.iter().map(move |row| (board, row))
}

/// A row's values, but for white space, which fixes add and remove.
fn texts<'a>(&(board, row): &(&'a Board, &Row)) -> impl Iterator<Item = &'a str> + use<'a> {
    row.to_vec().into_iter().map(|value| board.text_of(value)).filter(|text| !text.trim().is_empty())
}

/// Refuses with the first cell of `board` that is not as planned.
fn compare(plan: &Plan, board: &Board) -> Result<(), Refusal> {
    let is_spaces = |y: usize| plan.cells(y).iter().all(|cell| plan.values.text(cell.value) == " ");
    if board.rows.len() < plan.rows.len() && (is_spaces(0) || is_spaces(plan.rows.len() - 1)) {
        return refuse("In this format, a first or last row of only spaces would be read as a blank line.");
    }
    const ADVICE: &str = "Use another value, or give the format its 'cells' and 'tiles' in gridls.toml.";
    if board.rows.len() != plan.rows.len() {
        let (found, planned) = (count(board.rows.len(), "row"), plan.rows.len());
        return refuse(format!("After this edit the board would be read as {found}, not {planned}. {ADVICE}"));
    }
    // Padding counts only in a rectangle, where the other rows give it a width to fill.
    let is_rectangle = !board.format.ragged
        && plan.board.common_width().is_some()
        && (0..plan.rows.len()).all(|y| plan.len(y) == plan.len(0));
    let padding = board.spelling().padding().filter(|_| !is_rectangle);
    for (y, row) in board.rows.iter().enumerate() {
        if matches!(plan.rows[y], PlannedRow::Kept(from) if plan.board.rows[from].is_same(row)) {
            continue;
        }
        let (planned, found) = (Vec::from_iter(plan.cells(y).iter().map(|cell| cell.value)), row.to_vec());
        // A tile has the same number in every version of the text, so its own text need not be looked up.
        if row.is_all_tiles() && Arc::ptr_eq(&plan.board.format, &board.format) && *planned == *found {
            continue;
        }
        let texts =
            |x: usize| (text_at(&planned, &plan.values, x).or(padding), text_at(&found, &board.values, x).or(padding));
        if let Some(x) = (0..planned.len().max(found.len())).find(|&x| texts(x).0 != texts(x).1) {
            let [planned, found] = <[_; 2]>::from(texts(x)).map(|text| text.map_or("nothing".into(), quoted));
            let cell = Cell::at(x, y);
            return refuse(format!(
                "After this edit the cell at {cell} would be read as {found}, not {planned}. {ADVICE}"
            ));
        }
    }
    Ok(())
}

fn text_at<'a>(cells: &[Value], values: &'a Values, x: usize) -> Option<&'a str> {
    cells.get(x).map(|&value| values.text(value))
}
