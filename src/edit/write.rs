//! From a plan to the text edits that carry it out, in the file's own spelling.

use std::ops::Range;

use super::plan::{Plan, PlannedRow};
use crate::board::{Board, QUOTES, Spelling, Value, Values};
use crate::format::Cells;
use crate::text::{BLANKS, Lines, TextEdit};

/// The text around and between the cells of a row.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub before: String,
    pub between: String,
    pub after: String,
}

impl Style {
    pub fn of_spelling(spelling: Spelling) -> Self {
        let (between, after) = match spelling {
            Spelling::Spaced => (" ".into(), ""),
            Spelling::Dotted => (".".into(), "."),
            Spelling::Csv(separator) => (separator.into(), ""),
            _ => (String::new(), ""),
        };
        Self { before: String::new(), between, after: after.into() }
    }

    /// For a board with no row to copy.
    pub fn of_format(format: &crate::format::Format) -> Self {
        let has_long_tiles = format.tiles.iter().any(|tile| Spelling::CharsWithSpaces.rejects(&tile.value).is_some());
        Self::of_spelling(match format.cells {
            Cells::Auto if has_long_tiles || !(format.has_legend() || format.space_is_tile()) => Spelling::Spaced,
            Cells::Auto | Cells::Chars => Spelling::Chars,
            Cells::Spaced => Spelling::Spaced,
            Cells::Dotted => Spelling::Dotted,
            Cells::Csv => Spelling::Csv(','),
        })
    }

    fn of_row(board: &Board, y: usize) -> Self {
        let (row, places) = (&board.rows[y], board.places(y));
        let mut style = Self::of_spelling(row.spelling());
        if row.spelling().is_one_character() || row.len() == 0 {
            return style;
        }
        let text = |span| board.text.text_at(span).into_owned();
        style.before = text(places.row.start..places.cell(0).start);
        style.after = text(places.cell(row.len() - 1).end..places.row.end);
        let gaps = (1..row.len().min(16)).map(|x| text(places.cell(x - 1).end..places.cell(x).start));
        let quotes = |text: &str| text.matches(QUOTES).collect::<String>();
        style.between = gaps.filter(|gap| !gap.contains(['\n', '\r'])).min_by_key(String::len).unwrap_or_else(|| {
            match row.spelling() {
                Spelling::Array => format!("{},{}", quotes(&style.after), quotes(&style.before)),
                _ => format!("{}{}{}", quotes(&style.after), style.between, quotes(&style.before)),
            }
        });
        style
    }

    pub fn row<'a>(&self, cells: impl IntoIterator<Item = &'a str>) -> String {
        let mut text = self.before.clone();
        for (x, cell) in cells.into_iter().enumerate() {
            text += if x > 0 { &self.between } else { "" };
            text += cell;
        }
        text + &self.after
    }

    fn values(&self, cells: &[Value], values: &Values) -> String {
        self.row(cells.iter().map(|&value| values.text(value)))
    }
}

/// In order, and not overlapping.
pub fn text_edits(plan: &Plan) -> Vec<TextEdit> {
    let board = plan.board;
    let mut edits = plan.size.map(|(width, height)| board.header.resized(width, height)).unwrap_or_default();
    if board.rows.is_empty() {
        edits.push(first_rows(plan));
    } else if board.flows && plan.size.is_some() {
        edits.push(as_rows(plan, &Style::of_row(board, 0)));
    } else {
        let (mut next, mut new) = (0, Vec::new());
        for (y, row) in plan.rows.iter().enumerate() {
            let (PlannedRow::Kept(from) | PlannedRow::Changed(from, _)) = *row else {
                new.push(y);
                continue;
            };
            edits.extend(delete_rows(board, next..from));
            edits.extend(insert_rows(plan, from, &std::mem::take(&mut new)));
            edits.extend(
                matches!(row, PlannedRow::Changed(..)).then(|| change_row(plan, from, plan.cells(y))).flatten(),
            );
            next = from + 1;
        }
        edits.extend(delete_rows(board, next..board.rows.len()));
        edits.extend(insert_rows(plan, board.rows.len(), &new));
    }
    edits
}

fn all_rows(plan: &Plan, style: &Style, ending: &str) -> String {
    (0..plan.rows.len()).map(|y| style.values(plan.cells(y), &plan.values)).collect::<Vec<_>>().join(ending)
}

/// Below a header that has no rows yet.
fn first_rows(plan: &Plan) -> TextEdit {
    let text = &plan.board.text;
    let last = (0..text.len_lines()).rfind(|&line| !text.line_head(line, 64).trim().is_empty());
    let ending = text.line_ending(0);
    let rows = all_rows(plan, &Style::of_format(&plan.board.format), ending);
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
    let rows = all_rows(plan, style, ending);
    match board.header.size_span().filter(|size| board.text.byte_to_line(size.end) == line) {
        Some(size) => {
            span.start = size.end;
            TextEdit::replace(span, format!("{ending}{rows}"))
        }
        None => TextEdit::replace(span, rows),
    }
}

/// Whether rows share their lines with commas, brackets or other rows.
fn is_inline(board: &Board) -> bool {
    board.rows.iter().any(|row| matches!(row.spelling(), Spelling::Array | Spelling::RunLength))
}

fn delete_rows(board: &Board, rows: Range<usize>) -> Option<TextEdit> {
    let last = rows.clone().last()?;
    Some(TextEdit::delete(match rows.start {
        _ if !is_inline(board) => board.text.whole_lines(board.rows[rows.start].line()..board.rows[last].line() + 1),
        first if rows.end < board.rows.len() => board.row_span(first).start..board.row_span(rows.end).start,
        first => board.row_span(first.checked_sub(1)?).end..board.row_span(last).end,
    }))
}

/// Writes the plan's rows `new` before the board's row `before`, the way that its neighbour is written.
fn insert_rows(plan: &Plan, before: usize, new: &[usize]) -> Option<TextEdit> {
    let (board, _) = (plan.board, new.first()?);
    let model = before.min(board.rows.len() - 1);
    let (style, span, line) =
        (Style::of_row(board, model), board.row_span(model), board.text.line_span(board.rows[model].line()));
    let ending = board.text.line_ending(board.rows[model].line());
    let lead = board.text.text_at(line.start..span.start);
    let indent = &lead[..lead.len() - lead.trim_start_matches(BLANKS).len()];
    let rows = new.iter().map(|&y| style.values(plan.cells(y), &plan.values));
    if !is_inline(board) {
        return Some(match before == model {
            true => TextEdit::insert(line.start, rows.map(|row| format!("{indent}{row}{ending}")).collect::<String>()),
            false => TextEdit::insert(line.end, rows.map(|row| format!("{ending}{indent}{row}")).collect::<String>()),
        });
    }
    let joint = match (model.max(1), board.spelling()) {
        (y, _) if y < board.rows.len() => {
            board.text.text_at(board.row_span(y - 1).end..board.row_span(y).start).into_owned()
        }
        (_, Spelling::Array) => format!(",{ending}{indent}"),
        _ => ending.into(),
    };
    Some(match before == model {
        true => TextEdit::insert(span.start, rows.map(|row| row + &joint).collect::<String>()),
        false => TextEdit::insert(span.end, rows.map(|row| format!("{joint}{row}")).collect::<String>()),
    })
}

/// One edit, from the first cell that differs to the last, that keeps the text between the cells.
fn change_row(plan: &Plan, y: usize, new: &[Value]) -> Option<TextEdit> {
    let board = plan.board;
    let old = board.rows[y].cells();
    if old == new {
        return None;
    }
    if board.rows[y].spelling() == Spelling::RunLength {
        return Some(TextEdit::replace(board.row_span(y), Style::default().values(new, &plan.values)));
    }
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let same_end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (removed, added) = (start..old.len() - same_end, &new[start..new.len() - same_end]);
    let places = board.places(y);
    let between = || Style::of_row(board, y).between;
    let joined = |cells: &[Value], between: &str| {
        Style { between: between.into(), ..Style::default() }.values(cells, &plan.values)
    };

    if removed.is_empty() {
        let between = between();
        let cells = joined(added, &between);
        let text = if start < old.len() {
            cells + &between
        } else if old.is_empty() {
            cells
        } else {
            between + &cells
        };
        return Some(TextEdit::insert(places.cell(start).start, text));
    }
    let mut span = places.run(removed.clone());
    if added.is_empty() {
        if removed.end < old.len() {
            span.end = places.cell(removed.end).start;
        } else if start > 0 {
            span.start = places.cell(start - 1).end;
        }
        return Some(TextEdit::delete(span));
    }
    let source = board.text.text_at(span.clone());
    let (mut text, mut copied) = (String::with_capacity(source.len()), 0);
    for (x, &value) in removed.clone().zip(added) {
        let cell = places.cell(x);
        text += &source[copied..cell.start - span.start];
        copied = cell.end - span.start;
        text += if old[x] == value { &source[cell.start - span.start..copied] } else { plan.values.text(value) };
    }
    if let Some(extra) = added.get(removed.len()..).filter(|extra| !extra.is_empty()) {
        let between = between();
        text += &(between.clone() + &joined(extra, &between));
    }
    Some(TextEdit::replace(span, text))
}
