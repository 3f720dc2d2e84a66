//! From a plan to the text edits that carry it out, in the file's own spelling.

use std::borrow::Cow;
use std::ops::Range;

use super::Refusal;
use super::in_literal::{self, Speller};
use super::inline_rows::List;
use super::plan::{Plan, PlannedRow};
use crate::board::{Arrangement, Board, Fact, QUOTES, Row, Spelling, Value, Values};
use crate::format::Splitting;
use crate::text::{BLANKS, Lines, TextEdit};

/// The text around and between the cells of a row.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub before: String,
    pub between: String,
    pub after: String,
    /// The spelling, and the text of a cell for new ones to be written like.
    pub model: Option<(Spelling, String)>,
}

impl Style {
    pub fn of_spelling(spelling: Spelling) -> Self {
        let (between, after) = match spelling {
            Spelling::Spaced => (" ".into(), ""),
            Spelling::Dotted => (".".into(), "."),
            Spelling::Csv(sheet) => (sheet.separator.into(), ""),
            _ => (String::new(), ""),
        };
        Self { before: String::new(), between, after: after.into(), model: Some((spelling, String::new())) }
    }

    /// For a board with no row to copy.
    pub fn of_format(format: &crate::format::Format) -> Self {
        let has_long_tiles = format.tiles.iter().any(|tile| Spelling::CharsWithSpaces.rejects(&tile.value).is_some());
        Self::of_spelling(match format.cells {
            Splitting::Auto if has_long_tiles || !(format.has_legend() || format.space_is_tile()) => Spelling::Spaced,
            Splitting::Auto | Splitting::Chars => Spelling::Chars,
            Splitting::Spaced => Spelling::Spaced,
            Splitting::Dotted => Spelling::Dotted,
            Splitting::Csv => Spelling::csv(','),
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
        style.model = Some((row.spelling(), text(places.cell(0))));
        style.after = text(places.cell(row.len() - 1).end..places.row.end);
        let gaps = (1..row.len().min(16)).map(|x| text(places.cell(x - 1).end..places.cell(x).start));
        let quotes = |text: &str| text.matches(QUOTES).collect::<String>();
        style.between = gaps
            .filter(|gap| !gap.contains(['\n', '\r', '/', '#']))
            .min_by_key(String::len)
            .unwrap_or_else(|| match row.spelling() {
                Spelling::Array => format!("{},{}", quotes(&style.after), quotes(&style.before)),
                _ => style.between.clone(),
            });
        style
    }

    pub fn row(&self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let mut text = self.before.clone();
        for (x, cell) in cells.into_iter().enumerate() {
            text += if x > 0 { &self.between } else { "" };
            let cell = cell.as_ref();
            text += &self.model.as_ref().map_or(cell.into(), |(spelling, model)| spelling.encode(cell, model));
        }
        text + &self.after
    }

    fn values(&self, cells: &[Value], values: &Values) -> String {
        self.row(cells.iter().map(|&value| values.text(value)))
    }
}

/// A plan, and in a host what it takes to write its values.
struct Writer<'a> {
    plan: &'a Plan<'a>,
    speller: Option<Speller<'a>>,
}

impl Writer<'_> {
    /// A value as it is written in the board's row `y`, or beside it.
    fn text(&self, y: usize, value: Value) -> Cow<'_, str> {
        self.speller.as_ref().map_or(self.plan.values.text(value).into(), |speller| speller.text(y, value))
    }

    fn row(&self, style: &Style, y: usize, cells: &[Value]) -> String {
        style.row(cells.iter().map(|&value| self.text(y, value)))
    }
}

/// In order, and not overlapping.
pub fn text_edits(plan: &Plan) -> Result<Vec<TextEdit>, Refusal> {
    let board = plan.board;
    let writer =
        &Writer { plan, speller: board.literal.as_ref().map(|literal| Speller::new(plan, literal)).transpose()? };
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
                edits.extend(insert_rows(writer, from, &std::mem::take(&mut new)));
            }
            if matches!(row, PlannedRow::Changed(..)) {
                edits.extend(change_row(writer, from, &plan.cells(y)));
            }
            next = from + 1;
        }
        edits.extend(delete_rows(board, next..board.rows.len()));
        edits.extend(insert_rows(writer, board.rows.len(), &new));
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
            format!("{prefix}{}{suffix}", style.values(&plan.cells(y), &plan.values))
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

/// The rows as a list, if they share their lines with commas, brackets or other rows.
fn as_list(board: &Board) -> Option<List<'_>> {
    if let Arrangement::Items(separator) = board.arrangement { Some(List { board, separator }) } else { None }
}

/// Tiled ends every row of a CSV but the last with a separator. This is that text, where the file does so.
fn joining_separator(board: &Board) -> Option<String> {
    let tail = |y: usize| Style::of_row(board, y).after;
    let last =
        board.rows.len().checked_sub(1).filter(|&last| last > 0 && matches!(board.spelling(), Spelling::Csv(_)))?;
    Some(tail(last - 1)).filter(|above| !above.is_empty() && tail(last).is_empty())
}

fn delete_rows(board: &Board, rows: Range<usize>) -> Vec<TextEdit> {
    if rows.is_empty() {
        return Vec::new();
    }
    if let Some(list) = as_list(board) {
        return list.delete(rows);
    }
    if board.literal.is_some() {
        return vec![in_literal::delete_lines(board, rows)];
    }
    let mut edits = Vec::new();
    if let Some(last) =
        rows.start.checked_sub(1).filter(|_| rows.end == board.rows.len() && joining_separator(board).is_some())
    {
        let places = board.places(last);
        edits.push(TextEdit::delete(places.cell(board.rows[last].len()).end..places.row.end));
    }
    // A comment stays, on its own line or on what was its row's.
    let has_comments = board.facts.iter().any(|fact| matches!(fact, Fact::Comment(_)));
    let has_comments = has_comments || !board.format.layout.ignore.is_empty();
    let is_joined =
        |a: &Row, b: &Row| !has_comments || (!a.has_comment() && !b.has_comment() && a.line() + 1 == b.line());
    for run in board.rows[rows].chunk_by(is_joined) {
        let lines = run[0].line()..run[run.len() - 1].line() + 1;
        let (line, whole) = (board.text.line_span(lines.start), board.text.whole_lines(lines));
        let comment = board.facts.iter().find_map(|fact| match fact {
            Fact::Comment(comment) if line.contains(&comment.start) => Some(comment.start),
            _ => None,
        });
        let done = edits.last().map_or(0, |edit: &TextEdit| edit.span.end);
        edits.push(TextEdit::delete(comment.map_or(whole.start.max(done)..whole.end, |comment| line.start..comment)));
    }
    edits
}

/// Writes the plan's rows `new` before the board's row `before`, the way that its neighbour is written.
fn insert_rows(writer: &Writer, before: usize, new: &[usize]) -> Vec<TextEdit> {
    if new.is_empty() {
        return Vec::new();
    }
    let (plan, board) = (writer.plan, writer.plan.board);
    let model = before.min(board.rows.len() - 1);
    let (before_row, after_row) = in_literal::wrappers(board, model);
    let style = Style::of_row(board, model);
    let rows: Vec<String> =
        new.iter().map(|&y| format!("{before_row}{}{after_row}", writer.row(&style, model, &plan.cells(y)))).collect();
    if let Some(list) = as_list(board) {
        return list.insert(before, &rows);
    }
    if board.literal.is_some() {
        return vec![in_literal::insert_lines(board, before, &rows)];
    }
    let layout = &board.format.layout;
    let (line, ending) =
        (board.text.line_span(board.rows[model].line()), board.text.line_ending(board.rows[model].line()));
    let lead = board.text.text_at(line.start..board.row_span(model).start);
    let indent =
        if layout.row_prefix.is_empty() { &lead[..lead.len() - lead.trim_start_matches(BLANKS).len()] } else { &lead };
    let rows: Vec<String> = rows.into_iter().map(|row| row + &layout.row_suffix).collect();
    let separator = joining_separator(board).filter(|_| model + 1 == board.rows.len()).unwrap_or_default();
    vec![match before == model {
        true => TextEdit::insert(
            line.start,
            String::from_iter(rows.iter().map(|row| format!("{indent}{row}{separator}{ending}"))),
        ),
        false => TextEdit::insert(
            line.end,
            String::from_iter(rows.iter().map(|row| format!("{separator}{ending}{indent}{row}"))),
        ),
    }]
}

/// One edit, from the first cell that differs to the last, that keeps the text between the cells.
fn change_row(writer: &Writer, y: usize, new: &[Value]) -> Option<TextEdit> {
    let (plan, board) = (writer.plan, writer.plan.board);
    let old = &board.rows[y].to_vec()[..];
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
    let inner = || Style { before: String::new(), after: String::new(), ..Style::of_row(board, y) };

    if removed.is_empty() {
        let (cells, between) = (writer.row(&inner(), y, added), inner().between);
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
        let written = &source[cell.start - span.start..copied];
        let value_text = writer.text(y, value);
        text += &if old[x] == value { written.into() } else { board.rows[y].spelling().encode(&value_text, written) };
    }
    if let Some(extra) = added.get(removed.len()..).filter(|extra| !extra.is_empty()) {
        text += &(inner().between + &writer.row(&inner(), y, extra));
    }
    Some(TextEdit::replace(span, text))
}
