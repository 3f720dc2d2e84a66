//! Literals that are nearly boards: what can be read of one, and what stands in the way of the rest.

use super::shapes::{Candidate, Shape};
use super::tokens::{Kind, Part, Tokens};
use crate::board::fault::Obstacle;
use crate::format::host::Quirk;
use crate::text::Span;

/// A flat array of fewer cells is more likely a call's arguments.
const FEWEST_CELLS: usize = 9;

pub struct Attempt {
    /// The rows that can be read. They show whether it is meant as a board.
    pub readable: Candidate,
    pub obstacle: Obstacle,
    pub span: Span,
}

/// For a token at which no board starts.
pub fn attempt(tokens: &Tokens, at: usize) -> Option<Attempt> {
    let obstacle = match tokens.tokens[at].kind {
        Kind::Open(_) => return list(tokens, at),
        Kind::StringWithCode => Obstacle::Computed,
        Kind::UnclosedString => Obstacle::UnclosedString,
        _ => return None,
    };
    let readable = Candidate { part: at..at + 1, shape: Shape::Lines(vec![at]) };
    tokens.has_break(at).then(|| Attempt { readable, obstacle, span: tokens.span(at) })
}

/// What makes a literal only a part of its board, or a choice of boards.
pub fn beside(tokens: &Tokens, candidate: &Candidate) -> Option<(Obstacle, Span)> {
    let Part { start, end } = candidate.part;
    if let Some(directive) = tokens.directives_in(&tokens.text_span(&candidate.part)).first() {
        return Some((Obstacle::Directive, directive.clone()));
    }
    let is = |at: usize, mark: u8| tokens.kind(at) == Some(Kind::Mark(mark));
    let more = if tokens.tokens[start].kind == Kind::Word {
        other_statement(tokens, candidate)?
    } else if is(end, b'+') || is(end, b'*') || (is(end, b'.') && (is(end + 1, b'.') || is(end + 1, b'$'))) {
        tokens.span(end)
    } else if start > 1 && (is(start - 1, b'+') || (is(start - 1, b'.') && tokens.string(start).is_some())) {
        tokens.span(start - 1)
    } else {
        return None;
    };
    Some((Obstacle::Computed, more))
}

/// The line just below or above a run of statements, if it adds to the same variable.
fn other_statement(tokens: &Tokens, candidate: &Candidate) -> Option<Span> {
    let Shape::Strings(rows, _) = &candidate.shape else { return None };
    let last = &tokens.source[tokens.text_span(&rows.last()?.0)];
    let adding = last.get(..=last.find(['(', '='])?)?;
    let span = tokens.text_span(&candidate.part);
    let below =
        tokens.tokens.get(candidate.part.end).and_then(|next| tokens.source[next.start as usize..].lines().next());
    let is_begun = !tokens.source[span.clone()].starts_with(adding);
    let above = tokens.source[..span.start].trim_end().lines().next_back().map(str::trim_start).filter(|_| !is_begun);
    let line = below
        .into_iter()
        .chain(above)
        .find(|line| line.strip_prefix(adding).is_some_and(|row| !row.trim().is_empty()))?;
    Some(crate::text::span_within(tokens.source, line))
}

fn list(tokens: &Tokens, open: usize) -> Option<Attempt> {
    let close = tokens.partner(open);
    let items = items(tokens, open)?;
    let part = open..close.map_or(items.last()?.end, |close| close + 1);
    let (shape, is_read) = readable(tokens, &items)?;
    let lacks_comma = |pair: &&[Part]| pair[0].end == pair[1].start;
    let odd = items.iter().zip(is_read).find(|(_, is_read)| !is_read).map(|(item, _)| item);
    let (obstacle, span) = match (odd, items.windows(2).find(lacks_comma)) {
        (Some(item), _) if close.is_some() => in_item(tokens, item),
        (_, Some(pair)) => (Obstacle::MissingComma, tokens.span(pair[0].end - 1)),
        _ if close.is_none() => (Obstacle::UnclosedBracket, tokens.span(open)),
        _ => return None,
    };
    Some(Attempt { readable: Candidate { part, shape }, obstacle, span })
}

/// The parts between the commas, and between values that lack one. `None` where there is no comma: that is a block.
fn items(tokens: &Tokens, open: usize) -> Option<Vec<Part>> {
    let close = tokens.partner(open).unwrap_or(tokens.tokens.len());
    let (mut items, mut start, mut at, mut has_comma) = (Vec::new(), open + 1, open + 1, false);
    while at < close {
        let kind = tokens.tokens[at].kind;
        let is_stray = matches!(kind, Kind::Open(_) | Kind::Close) && tokens.partner(at).is_none();
        let ends_unclosed = is_stray || matches!(kind, Kind::Close | Kind::Mark(b'='));
        if kind == Kind::Mark(b';') || (ends_unclosed && tokens.partner(open).is_none()) {
            break;
        }
        if kind == Kind::Mark(b',') {
            items.push(start..at);
            (start, has_comma) = (at + 1, true);
        } else if at > start && lacks_comma(tokens, at) && !is_joined(tokens, at) {
            items.push(start..at);
            start = at;
        }
        at = tokens.after(at);
    }
    if start < at {
        items.push(start..at);
    }
    has_comma.then_some(items)
}

fn is_joined(tokens: &Tokens, at: usize) -> bool {
    tokens.language.has(Quirk::AdjacentStringsJoin) && tokens.string(at - 1).and(tokens.string(at)).is_some()
}

/// Whether a value starts at this token, straight after another.
fn lacks_comma(tokens: &Tokens, at: usize) -> bool {
    let is_number = |at: usize| tokens.text(at).starts_with(|c: char| c.is_ascii_digit());
    let is_new_line = tokens.tokens[at].starts_line;
    match (tokens.tokens[at - 1].kind, tokens.tokens[at].kind) {
        (Kind::String, Kind::String) => true,
        (Kind::Word, Kind::Word) if is_number(at - 1) && is_number(at) => true,
        (Kind::Close, Kind::Open(_)) => is_new_line || tokens.elements(at).nth(1).is_some(),
        (Kind::String | Kind::Close | Kind::Word | Kind::UnclosedString, Kind::Word | Kind::String) => is_new_line,
        _ => false,
    }
}

/// The shape that most of the items have, and for each whether it is a part of that.
fn readable(tokens: &Tokens, items: &[Part]) -> Option<(Shape, Vec<bool>)> {
    fn kept<T>(items: &[Part], read: impl Fn(&Part) -> Option<T>) -> (Vec<(Part, T)>, Vec<bool>) {
        let all: Vec<_> = items.iter().map(|item| Some((item.clone(), read(item)?))).collect();
        let is_read = all.iter().map(Option::is_some).collect();
        (all.into_iter().flatten().collect(), is_read)
    }
    let (mut strings, is_read) = kept(items, |item| tokens.wrapped_string(item.clone()));
    if !strings.is_empty() && !tokens.are_cells(strings.iter().map(|(_, pieces)| pieces[0]), 2) {
        let has_string = |item: &&Part| (*item).clone().take(8).any(|at| tokens.any_string(at).is_some());
        // One plain row among computed ones stands for them too, so that its tiles can be judged as a board's.
        if strings.len() == 1 && items.iter().filter(has_string).count() > 2 {
            strings.push(strings[0].clone());
        }
        return Some((Shape::Strings(strings, ","), is_read));
    }
    let (mut lists, is_read) = kept(items, |item| tokens.inner_cells(item.clone()).filter(|cells| cells.len() > 2));
    if lists.len() > 1 {
        // Two rows of numbers are too few to be a board, so a list that cannot be read counts as a third.
        let has_list =
            |item: &&Part| (*item).clone().take(8).any(|at| matches!(tokens.kind(at), Some(Kind::Open(b'[' | b'{'))));
        if items.iter().filter(has_list).count() > lists.len() {
            lists.push(lists[0].clone());
        }
        return tokens.are_rows_of_cells(&lists).then_some((Shape::Lists(lists), is_read));
    }
    let (cells, is_read) = kept(items, |item| tokens.is_cell(item.clone()).then_some(()));
    let is_flat = cells.len() >= FEWEST_CELLS && cells.len() * 4 >= items.len() * 3;
    is_flat.then(|| (Shape::Flat(cells.into_iter().map(|(cell, ())| cell).collect()), is_read))
}

/// Why an item is no row or cell.
fn in_item(tokens: &Tokens, item: &Part) -> (Obstacle, Span) {
    let is_comma = |at: usize| tokens.kind(at) == Some(Kind::Mark(b','));
    if let Some(at) = (item.start..=item.end).find(|&at| is_comma(at) && (at == item.start || is_comma(at - 1))) {
        return (Obstacle::ExtraComma, tokens.span(at));
    }
    if let Some(at) = item.clone().find(|&at| tokens.kind(at) == Some(Kind::UnclosedString)) {
        return (Obstacle::UnclosedString, tokens.span(at));
    }
    match item.clone().skip(1).find(|&at| lacks_comma(tokens, at)) {
        Some(at) => (Obstacle::MissingComma, tokens.span(at - 1)),
        None => (Obstacle::Computed, tokens.text_span(item)),
    }
}
