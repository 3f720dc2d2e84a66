//! Adding, deleting and moving whole boards, in a file of several or a list of them in a host.

use std::ops::Range;

use super::blank::blank;
use super::{Edited, Plan, Refusal, refuse};
use crate::board::{Board, Document};
use crate::format::Reader;
use crate::text::wording::count;
use crate::text::{Lines, Span, TextEdit};

/// The boards that can change places with one another, and the text of each with its title and solutions.
struct Pack<'a> {
    document: &'a Document,
    /// The index of the first in the document.
    first: usize,
    blocks: Vec<Span>,
}

pub fn is_in_pack(document: &Document, board: &Board) -> bool {
    match board.literal {
        Some(_) => Pack::around(document, board).is_ok(),
        None => board.format.layout.several || board.format.private.reader == Reader::Collection,
    }
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "--"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// A gap between literals, less its white space and comments.
fn marks(gap: &str) -> String {
    let code = gap.lines().flat_map(|line| line.split(['#', '/', '-']).next());
    code.flat_map(str::split_whitespace).collect()
}

pub(super) fn block(board: &Board) -> Span {
    let text = &board.text;
    let Some(literal) = board.literal_span() else {
        let last_row = board.rows.last().map_or(board.lines.start, |row| row.line());
        let is_its_own = |&line: &usize| {
            let head = text.line_head(line, 256);
            !head.trim().is_empty() && board.format.layout.ignored(&head).is_none()
        };
        let last = (last_row..board.lines.end).rfind(is_its_own).unwrap_or(last_row);
        return text.lines_span(board.lines.start..last + 1);
    };
    // The comment on the line above is its title.
    let line = text.byte_to_line(literal.start);
    let starts_line = text.text_at(text.line_start(line)..literal.start).trim().is_empty();
    match line.checked_sub(1).filter(|&above| starts_line && is_comment(&text.line_text(above))) {
        Some(above) => text.line_span(above).end - text.line_text(above).trim_start().len()..literal.end,
        None => literal,
    }
}

impl<'a> Pack<'a> {
    fn around(document: &'a Document, board: &Board) -> Result<Self, Refusal> {
        let (boards, text) = (&document.boards, &document.text);
        if board.literal.is_none() {
            return match is_in_pack(document, board) && !board.rows.is_empty() {
                true => Ok(Self { document, first: 0, blocks: boards.iter().map(block).collect() }),
                false => {
                    refuse("This file is no pack of boards. Write one board, and set several = true in gridls.toml.")
                }
            };
        }
        let follows = |&at: &usize| {
            let gap = block(&boards[at - 1]).end..block(&boards[at]).start;
            !gap.is_empty() && marks(&text.text_at(gap)) == ","
        };
        let first = board.index - (1..=board.index).rev().take_while(follows).count();
        let last = board.index + (board.index + 1..boards.len()).take_while(follows).count();
        let blocks: Vec<Span> = (first..=last).map(|at| block(&boards[at])).collect();
        let (start, end) = (blocks[0].start, blocks[last - first].end);
        let before = text.text_at(text.line_start(text.byte_to_line(start).saturating_sub(NEAR_LINES))..start);
        let after =
            text.text_at(end..text.line_span((text.byte_to_line(end) + NEAR_LINES).min(text.len_lines() - 1)).end);
        let opening = before.lines().rfind(|line| !line.trim().is_empty() && !is_comment(line)).unwrap_or_default();
        // After a name or a bracket, `[` indexes.
        let opener = opening
            .trim_end()
            .strip_suffix('[')
            .filter(|rest| !rest.ends_with(|c: char| c.is_alphanumeric() || c == ']'));
        let is_list = opener.is_some() || opening.trim_end().ends_with('{');
        if !is_list || !marks(&after).trim_start_matches(',').starts_with([']', '}']) {
            return refuse("This board is not in a list of boards alone. Put it in one first.");
        }
        let (code, length) = (String::from_iter(opening.split_whitespace()), blocks.len());
        if [format!("[{length}]"), format!(";{length}]"), format!(",{length}>")].iter().any(|size| code.contains(size))
        {
            return refuse("The code gives the length of this list of boards. Change the two together by hand.");
        }
        Ok(Self { document, first, blocks })
    }

    fn text(&self, span: Span) -> String {
        self.document.text.text_at(span).into_owned()
    }

    /// The boards of the document in their order, with `replaced` giving way to `others`.
    fn order(&self, replaced: Range<usize>, others: impl IntoIterator<Item = Option<usize>>) -> Vec<Option<usize>> {
        let mut order: Vec<_> = (0..self.document.boards.len()).map(Some).collect();
        order.splice(replaced, others);
        order
    }
}

/// How far from a list's boards its brackets are looked for.
const NEAR_LINES: usize = 8;

pub fn add(document: &Document, board: &Board, width: i64, height: i64) -> Result<Edited, Refusal> {
    let pack = Pack::around(document, board)?;
    let (text, end) = (&board.text, pack.blocks[board.index - pack.first].end);
    let (ending, order) = (text.line_ending(board.lines.start), pack.order(board.index + 1..board.index + 1, [None]));
    let inserted = |added: String| Edited::of_boards(document, vec![TextEdit::insert(end, added)], &order);
    let (Some(literal), Some(span)) = (&board.literal, board.literal_span()) else {
        let rows = blank(&board.format, width, height)?.lines().collect::<Vec<_>>().join(ending);
        return inserted(format!("{ending}{ending}{rows}"));
    };
    // In code, a copy of this board is made blank, so that the new one is written the same way.
    let line = text.line_text(text.byte_to_line(span.start));
    let joint = format!(",{ending}{}", &line[..line.len() - line.trim_start().len()]);
    let mut copy = pack.text(span);
    for comment in literal.comments.iter().rev().filter(|comment| literal.span.contains(&comment.start)) {
        let start = copy[..comment.start - literal.span.start].trim_end().len();
        copy.replace_range(start..comment.end - literal.span.start, "");
    }
    let with_copy = inserted(format!("{joint}{copy}"))?.document();
    let mut plan = Plan::new(&with_copy.boards[board.index + 1])?;
    plan.resize(width, height)?;
    plan.make_blank()?;
    let blanked = Edited::of_plan(&plan, &with_copy)?.document();
    inserted(joint + &blanked.text.text_at(block(&blanked.boards[board.index + 1])))
}

pub fn delete(document: &Document, board: &Board) -> Result<Edited, Refusal> {
    let pack = Pack::around(document, board)?;
    let (at, blocks) = (board.index - pack.first, &pack.blocks);
    if blocks.len() == 1 {
        return refuse("This is the only board, so it stays. Clear it instead.");
    }
    // The gap beside it goes too, but for any comment in it.
    let is_bare = |gap: &Span| pack.text(gap.clone()).trim_matches(|c: char| c.is_whitespace() || c == ',').is_empty();
    let after = blocks.get(at + 1).map(|next| blocks[at].end..next.start);
    let before = at.checked_sub(1).map(|above| blocks[above].end..blocks[at].start);
    let span = match (after.filter(is_bare), before.filter(is_bare)) {
        (Some(gap), _) => blocks[at].start..gap.end,
        (_, Some(gap)) => gap.start..blocks[at].end,
        _ if board.literal.is_none() => blocks[at].clone(),
        _ => return refuse("A comment stands between this board and its neighbours. Move it or remove it first."),
    };
    Edited::of_boards(document, vec![TextEdit::delete(span)], &pack.order(board.index..board.index + 1, []))
}

/// `to` is the number that the board gets.
pub fn shift(document: &Document, board: &Board, to: i64) -> Result<Edited, Refusal> {
    let pack = Pack::around(document, board)?;
    let numbers = pack.first as i64 + 1..=(pack.first + pack.blocks.len()) as i64;
    if !numbers.contains(&to) {
        let boards = count(pack.blocks.len(), "board");
        return refuse(format!("There is no place {to}: the pack has {boards}, numbered from {}.", numbers.start()));
    }
    let mut order = pack.order(board.index..board.index + 1, []);
    order.insert(to as usize - 1, Some(board.index));
    let moved = order.iter().flatten().enumerate().filter(|&(place, &from)| place != from);
    let block = |index: usize| pack.blocks[index - pack.first].clone();
    let edits = moved.map(|(place, &from)| TextEdit::replace(block(place), pack.text(block(from)))).collect();
    Edited::of_boards(document, edits, &order)
}
