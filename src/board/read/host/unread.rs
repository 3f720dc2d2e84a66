//! Literals that are nearly boards: what can be read of one, and what stands in the way of the rest.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::shapes::{Candidate, Shape, is_control};
use super::tokens::{Kind, Part, Tokens};
use crate::board::fault::Obstacle;
use crate::format::host::Quirk;
use crate::text::Span;

/// A flat array of fewer cells is more likely a call's arguments.
const FEWEST_CELLS: usize = 9;
/// How many lines beside a run of statements are searched for one more.
const LONGEST_BRANCH: usize = 4;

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
    if let Some(comment) = row_taken_for_comment(tokens, candidate) {
        return Some((Obstacle::UnopenedString, comment));
    }
    let lacks_joiner = |at: usize| tokens.only_ends_line(at) && tokens.string(at + 1).is_some();
    if let (Shape::Lines(_), Some(at)) =
        (&candidate.shape, [start.wrapping_sub(1), end - 1].into_iter().find(|&at| lacks_joiner(at)))
    {
        return Some((Obstacle::MissingJoiner, tokens.span(at)));
    }
    let is = |at: usize, mark: u8| tokens.kind(at) == Some(Kind::Mark(mark));
    let more = if tokens.tokens[start].kind == Kind::Word {
        other_statement(tokens, candidate)?
    } else if is(end, b'+') || is(end, b'*') || (is(end, b'.') && (is(end + 1, b'.') || is(end + 1, b'$'))) {
        tokens.span(end)
    } else if is(end, b'.') && tokens.kind(end + 1).is_some() && tokens.text(end + 1) == "concat" {
        tokens.span(end + 1)
    } else if start > 1 && (is(start - 1, b'+') || (is(start - 1, b'.') && tokens.string(start).is_some())) {
        tokens.span(start - 1)
    } else {
        return None;
    };
    Some((Obstacle::Computed, more))
}

/// Where `#` starts a comment, a row that has lost its opening quote is one.
fn row_taken_for_comment(tokens: &Tokens, candidate: &Candidate) -> Option<Span> {
    let Shape::Strings(rows, _) = &candidate.shape else { return None };
    let model = tokens.string(rows.first()?.1[0])?;
    let (mark, width) = (model.quote.mark, model.content.len());
    let is_row = |comment: &&Span| {
        let cells = tokens.source[(*comment).clone()].trim_end().trim_end_matches(',').strip_suffix(mark);
        cells.is_some_and(|cells| cells.len() == width && !cells.contains(mark))
    };
    tokens.comments_in(&tokens.text_span(&candidate.part)).iter().find(is_row).cloned()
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
    let line =
        below.into_iter().chain(above).find(|line| line.strip_prefix(adding).is_some_and(|row| !row.trim().is_empty()));
    let indent = tokens.indent(candidate.part.start);
    let after = || nested_addition(tokens.source[span.end..].lines().skip(1), adding, indent);
    let before = || nested_addition(tokens.source[..span.start].lines().rev(), adding, indent).filter(|_| !is_begun);
    let line = line.or_else(after).or_else(before)?;
    Some(crate::text::span_within(tokens.source, line))
}

/// The first of these lines that adds a row inside a branch or a loop, which stands beside the other rows.
fn nested_addition<'a>(lines: impl Iterator<Item = &'a str>, adding: &str, indent: usize) -> Option<&'a str> {
    let is_in_branch = |line: &&str| match (line.len() - line.trim_start().len()).cmp(&indent) {
        Ordering::Less => false,
        Ordering::Equal => is_control(line) || ["{", "}", "end"].contains(&line.trim()),
        Ordering::Greater => true,
    };
    let filled = lines.filter(|line| !line.trim().is_empty());
    filled.take(LONGEST_BRANCH).take_while(is_in_branch).find(|line| line.contains(adding)).map(str::trim)
}

fn list(tokens: &Tokens, open: usize) -> Option<Attempt> {
    let close = tokens.partner(open);
    let items = items(tokens, open)?;
    let part = open..close.map_or(items.last()?.end, |close| close + 1);
    let (shape, is_read) = readable(tokens, &items)?;
    let lacks_comma = |pair: &&[Part]| pair[0].end == pair[1].start;
    let odd = items.iter().zip(is_read).find(|(_, is_read)| !is_read).map(|(item, _)| item);
    let semicolon = items.iter().map(|item| item.end).find(|&at| is_semicolon_for_comma(tokens, open, at));
    let (obstacle, span) = match (semicolon, odd, items.windows(2).find(lacks_comma)) {
        (Some(at), ..) => (Obstacle::Semicolon, tokens.span(at)),
        (_, Some(item), _) if close.is_some() => in_item(tokens, item),
        (.., Some(pair)) => (Obstacle::MissingComma, tokens.span(pair[0].end - 1)),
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
        let separates = kind == Kind::Mark(b',') || is_semicolon_for_comma(tokens, open, at);
        if (kind == Kind::Mark(b';') && !separates) || (ends_unclosed && tokens.partner(open).is_none()) {
            break;
        }
        if separates {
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

/// Whether this token is a semicolon after a row, with another row or the end of the list after it.
fn is_semicolon_for_comma(tokens: &Tokens, open: usize, at: usize) -> bool {
    let Some(close) = tokens.partner(open).filter(|_| tokens.kind(at) == Some(Kind::Mark(b';'))) else { return false };
    match (tokens.kind(at - 1), tokens.kind(at + 1)) {
        (Some(Kind::String), Some(Kind::String)) | (Some(Kind::Close), Some(Kind::Open(b'[' | b'{'))) => true,
        (Some(Kind::String | Kind::Close), _) => at + 1 == close && tokens.elements(open).nth(1).is_some(),
        _ => false,
    }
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
        let is_among_names = || {
            let values = tokens.source[tokens.span(strings[0].1[0])].chars().collect::<FxHashSet<_>>();
            let is_name = |item: &&Part| item.len() == 1 && tokens.kind(item.start) == Some(Kind::Word);
            let is_call = tokens.kind(items[0].start - 1) == Some(Kind::Open(b'('));
            // Besides its quotes, a row among walls has the wall and two more values.
            !is_call && values.len() > 3 && items.iter().filter(is_name).count() >= 2
        };
        if strings.len() == 1 && (items.iter().filter(has_string).count() > 2 || is_among_names()) {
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
    if tokens.text(item.start).starts_with(['“', '”', '‘', '’', '„']) {
        return (Obstacle::CurlyQuote, tokens.text_span(item));
    }
    match item.clone().skip(1).find(|&at| lacks_comma(tokens, at)) {
        Some(at) => (Obstacle::MissingComma, tokens.span(at - 1)),
        None => (Obstacle::Computed, tokens.text_span(item)),
    }
}
