//! From a plan to the text edits that carry it out, in the file's own spelling.

use std::ops::Range;

use super::inline_rows::{self, List};
use super::plan::{Plan, PlannedRow};
use super::row_text::RowWriter;
use super::style::Style;
use super::{Refusal, line_rows, refuse, string_rows, walled_text};
use crate::board::{Arrangement, Board};
use crate::text::{Lines, TextEdit};

/// In order, and not overlapping.
pub fn text_edits(plan: &Plan) -> Result<Vec<TextEdit>, Refusal> {
    let board = plan.board;
    if let (Some(old), Some(new)) = (&board.walls, &plan.walls) {
        return Ok(walled_text::text_edits(plan, old, new));
    }
    check_statements(plan)?;
    let writer = &RowWriter::new(plan);
    let mut edits = plan.size.map(|(width, height)| board.header.resized(width, height)).unwrap_or_default();
    if board.rows.is_empty() {
        edits.push(first_rows(plan));
    } else if board.arrangement == Arrangement::Flowing && plan.size.is_some() {
        edits.push(as_rows(plan, &Style::of_row(board, 0)));
    } else {
        let (mut next, mut new) = (0, Vec::new());
        for (y, row) in plan.rows.iter().enumerate() {
            let (PlannedRow::Kept(from) | PlannedRow::Changed(from, _)) = *row else {
                new.push(y);
                continue;
            };
            if next < from || !new.is_empty() {
                edits.extend(delete_rows(board, next..from));
                edits.extend(insert_rows(writer, from, &std::mem::take(&mut new))?);
            }
            if matches!(row, PlannedRow::Changed(..)) {
                edits.extend(writer.change(from, &plan.cells(y))?);
            }
            next = from + 1;
        }
        edits.extend(delete_rows(board, next..board.rows.len()));
        edits.extend(insert_rows(writer, board.rows.len(), &new)?);
    }
    edits.extend(plan.header_edits.iter().cloned());
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    Ok(edits)
}

fn all_rows(plan: &Plan, style: &Style, ending: &str, is_wrapped: bool) -> String {
    (0..plan.rows.len())
        .map(|y| {
            let layout = &plan.board.format.layout;
            let (prefix, suffix) = if is_wrapped { (&*layout.row_prefix, &*layout.row_suffix) } else { ("", "") };
            let cells = plan.cells(y);
            format!("{prefix}{}{suffix}", style.row(cells.iter().map(|cell| plan.values.text(cell.value))))
        })
        .collect::<Vec<_>>()
        .join(ending)
}

/// Below a header that has no rows yet.
fn first_rows(plan: &Plan) -> TextEdit {
    let text = &plan.board.text;
    let last = plan
        .board
        .header
        .size_span()
        .map(|size| text.byte_to_line(size.end))
        .filter(|_| plan.board.format.layout.several);
    let last = last.or_else(|| (0..text.len_lines()).rfind(|&line| !text.line_head(line, 64).trim().is_empty()));
    let ending = text.line_ending(0);
    let rows = all_rows(plan, &Style::of_format(&plan.board.format), ending, true);
    match last {
        Some(line) => TextEdit::insert(text.line_span(line).end, format!("{ending}{rows}")),
        None => TextEdit::insert(text.line_start(0), format!("{rows}{ending}")),
    }
}

/// Rewrites values that break lines anywhere as a row a line.
pub fn as_rows(plan: &Plan, style: &Style) -> TextEdit {
    let board = plan.board;
    let (line, mut span) = (board.rows[0].line(), board.row_span(0).start..board.row_span(board.rows.len() - 1).end);
    let ending = board.text.line_ending(line);
    let rows = all_rows(plan, style, ending, false);
    match board.header.size_span().filter(|size| board.text.byte_to_line(size.end) == line) {
        Some(size) => {
            span.start = size.end;
            TextEdit::replace(span, format!("{ending}{rows}"))
        }
        None => TextEdit::replace(span, rows),
    }
}

/// Where rows are statements, the first may make the variable that the others add to. It must stay where it is.
fn check_statements(plan: &Plan) -> Result<(), Refusal> {
    let board = plan.board;
    if board.arrangement != Arrangement::Items("") {
        return Ok(());
    }
    let is_in_place = |y: usize| matches!(plan.rows.get(y), Some(PlannedRow::Kept(from) | PlannedRow::Changed(from, _)) if *from == y);
    let usual = inline_rows::wrappers(board, board.rows.len() - 1).0;
    match (0..board.rows.len()).rfind(|&y| inline_rows::wrappers(board, y).0 != usual) {
        Some(y) if !is_in_place(y) || (y > 0 && plan.rows.len() != board.rows.len()) => refuse(format!(
            "Row {y} is not written like the others, so rows cannot be added or removed there. Do that by hand."
        )),
        _ => Ok(()),
    }
}

fn delete_rows(board: &Board, rows: Range<usize>) -> Vec<TextEdit> {
    match board.arrangement {
        _ if rows.is_empty() => Vec::new(),
        Arrangement::Items(separator) => List { board, separator }.delete(rows),
        Arrangement::LinesOfString => vec![string_rows::delete(board, rows)],
        Arrangement::Lines | Arrangement::Flowing => line_rows::delete(board, rows),
    }
}

/// Writes the plan's rows `new` before the board's row `before`, the way that its neighbour is written.
fn insert_rows(writer: &RowWriter, before: usize, new: &[usize]) -> Result<Vec<TextEdit>, Refusal> {
    if new.is_empty() {
        return Ok(Vec::new());
    }
    let (plan, board) = (writer.plan, writer.plan.board);
    let model = before.min(board.rows.len() - 1);
    let (style, (opening, closing)) = (Style::of_row(board, model), inline_rows::wrappers(board, model));
    let row = |&y: &usize| Ok(format!("{opening}{}{closing}", writer.new_row(&style, model, &plan.cells(y))?));
    let rows: Vec<String> = new.iter().map(row).collect::<Result<_, Refusal>>()?;
    Ok(match board.arrangement {
        Arrangement::Items(separator) => List { board, separator }.insert(before, &rows),
        Arrangement::LinesOfString => vec![string_rows::insert(board, before, &rows)],
        Arrangement::Lines | Arrangement::Flowing => vec![line_rows::insert(board, before, &rows)],
    })
}
