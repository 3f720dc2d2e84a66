//! Finds the literals that have the shape of a board, whatever their cells are.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::tokens::{Kind, Part, Text, Tokens};
use crate::board::escapes::unescaped;
use crate::board::has_word;
use crate::format::host::Quirk;

/// How many wrappers, such as `list(` or `vec![`, may stand around a row.
const DEEPEST_WRAPPER: usize = 3;
/// The most tokens in a row's wrappers, or in one cell, such as `Tile::Door(Colour::Red)`.
const LONGEST_PART: usize = 24;
pub const SAMPLE_ROWS: usize = 32;
const NOTHINGS: [&str; 5] = ["NULL", "nullptr", "null", "nil", "None"];
pub const APPENDS: [&str; 8] = ["append", "push", "push_back", "emplace_back", "push_str", "add", "Add", "Append"];

pub enum Shape {
    /// Each row's item and the pieces of its string. The separator is empty for statements.
    Strings(Vec<(Part, Vec<usize>)>, &'static str),
    /// The pieces of one string.
    Lines(Vec<usize>),
    /// Each row's item and its cells.
    Lists(Vec<(Part, Vec<Part>)>),
    Flat(Vec<Part>),
}

pub struct Candidate {
    pub part: Part,
    pub shape: Shape,
}

impl Candidate {
    /// Its first rows, which are enough to tell what it is.
    pub fn sample(&self) -> Self {
        fn first<T: Clone>(all: &[T], most: usize) -> Vec<T> {
            all[..all.len().min(most)].to_vec()
        }
        let shape = match &self.shape {
            Shape::Strings(rows, separator) => Shape::Strings(first(rows, SAMPLE_ROWS), separator),
            Shape::Lines(pieces) => Shape::Lines(first(pieces, SAMPLE_ROWS)),
            Shape::Lists(rows) => Shape::Lists(first(rows, SAMPLE_ROWS)),
            Shape::Flat(cells) => Shape::Flat(first(cells, SAMPLE_ROWS * 1024)),
        };
        Self { part: self.part.clone(), shape }
    }
}

impl Tokens<'_> {
    /// The literal that starts at this token, if one does.
    pub fn candidate(&self, at: usize) -> Option<Candidate> {
        match self.tokens[at].kind {
            Kind::Open(_) => self.list(at),
            Kind::String => self.lines(at),
            Kind::Word
                if self.tokens[at].starts_line
                    || matches!(self.kind(at.wrapping_sub(1)), Some(Kind::Mark(b';') | Kind::Open(b'{'))) =>
            {
                self.statements(at).or_else(|| self.list_statements(at))
            }
            _ => None,
        }
    }

    fn list(&self, open: usize) -> Option<Candidate> {
        // Most brackets are calls, subscripts and blocks of fewer tokens than the smallest board.
        let close = self.partner(open).filter(|&close| close > open + 3)?;
        let part = open..close + 1;
        if let Some(rows) = self.strings(open) {
            let separator = if self.span(open).is_empty() { "" } else { "," };
            let drawings = rows.iter().filter(|(_, pieces)| self.are_drawn_as_rows(pieces)).count();
            let is_board = rows.len() > 1 && drawings * 2 <= rows.len();
            return is_board.then_some(Candidate { part, shape: Shape::Strings(rows, separator) });
        }
        let rows = self.elements(open).map(|item| Some((item.clone(), self.inner_cells(item)?)));
        if let Some(rows) = rows.collect::<Option<Vec<_>>>() {
            let is_board = rows.len() > 1 && self.are_rows_of_cells(&rows);
            return is_board.then_some(Candidate { part, shape: Shape::Lists(rows) });
        }
        let is_call = self.tokens[open].kind == Kind::Open(b'(') && close < open + 18;
        let cells: Vec<Part> = self
            .elements(open)
            .map(|cell| (!is_call && self.is_cell(cell.clone())).then_some(cell))
            .collect::<Option<_>>()?;
        (cells.len() >= 4).then_some(Candidate { part, shape: Shape::Flat(cells) })
    }

    /// The rows of a list of strings. Numbers, or a `NULL` that ends the list, may follow them.
    fn strings(&self, open: usize) -> Option<Vec<(Part, Vec<usize>)>> {
        let row = |item: Part| Some((item.clone(), self.wrapped_string(item)?));
        let rows: Vec<_> = self.elements(open).map_while(row).collect();
        let is_no_row = |item: Part| {
            let text = if item.is_empty() { "" } else { &self.source[self.text_span(&item)] };
            crate::board::is_number(text) || NOTHINGS.contains(&text)
        };
        let are_rows = !self.are_cells(rows.iter().map(|(_, pieces)| pieces[0]), 1);
        (are_rows && self.elements(open).skip(rows.len()).all(is_no_row)).then_some(rows)
    }

    pub fn are_rows_of_cells(&self, rows: &[(Part, Vec<Part>)]) -> bool {
        let cells = rows.iter().flat_map(|(_, cells)| cells);
        rows.iter().any(|(_, cells)| cells.len() > 1) && self.are_cells(cells.map(|cell| cell.start), 2)
    }

    /// Whether strings are elements and not rows: they are at most this long, or words that mostly repeat.
    pub fn are_cells(&self, strings: impl Iterator<Item = usize>, longest: usize) -> bool {
        let value = |text: &Text| match &self.source[text.content.clone()] {
            content if content.contains('\\') || content.contains(text.quote.mark) => {
                unescaped(content, &text.quote).into()
            }
            content => Cow::from(content),
        };
        let texts = Vec::from_iter(strings.filter_map(|at| self.string(at)).map(value));
        let is_short = |text: &Cow<str>| text.chars().nth(longest).is_none();
        let is_name = |text: &Cow<str>| {
            is_short(text) || (text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) && !is_run(text))
        };
        texts.iter().all(is_short)
            || (texts.iter().all(is_name)
                && texts.iter().any(|text| has_word(text))
                && FxHashSet::from_iter(&texts).len() * 2 <= texts.len())
    }

    /// Whether the token may be part of a wrapper, such as `new String(`, `.toCharArray()` or `&`.
    pub fn is_wrapping(&self, at: usize) -> bool {
        // A statement that is still being typed may end with the file.
        let Some(kind) = self.kind(at) else { return false };
        match kind {
            Kind::Word => !self.text(at).starts_with(|c: char| c.is_ascii_digit()),
            Kind::Mark(b':') => {
                [at.wrapping_sub(1), at + 1].into_iter().any(|other| self.kind(other) == Some(Kind::Mark(b':')))
            }
            Kind::Mark(mark) => b".&!*<>@".contains(&mark),
            Kind::Open(_) | Kind::Close => true,
            Kind::String | Kind::StringWithCode | Kind::UnclosedString | Kind::Other => false,
        }
    }

    /// The pieces of the string in an item that is only a string of one line, perhaps wrapped.
    pub fn wrapped_string(&self, item: Part) -> Option<Vec<usize>> {
        let first = item.clone().take(LONGEST_PART).find(|&at| !self.is_wrapping(at))?;
        self.string(first)?;
        // A name at the end of the line above is an item that lacks its comma.
        if first > item.start && self.tokens[first].starts_line && self.kind(first - 1) == Some(Kind::Word) {
            return None;
        }
        let pieces: Vec<usize> = self.pieces(first).take_while(|&piece| piece < item.end).collect();
        let (&last, others) = pieces.split_last()?;
        // As in `.split("")`.
        let is_argument = |at: usize| {
            self.kind(at - 1) == Some(Kind::Open(b'(')) && self.string(at).is_some_and(|text| text.content.len() <= 1)
        };
        let is_wrapped =
            item.end - last <= LONGEST_PART && (last + 1..item.end).all(|at| self.is_wrapping(at) || is_argument(at));
        let is_one_line =
            !others.iter().any(|&piece| self.has_break(piece)) && (!self.has_break(last) || self.only_ends_line(last));
        (is_wrapped && is_one_line).then_some(pieces)
    }

    pub fn has_break(&self, string: usize) -> bool {
        self.any_string(string).is_some_and(|text| {
            let content = &self.source[text.content.clone()];
            memchr::memchr3(b'\n', b'\r', b'\\', content.as_bytes()).is_some()
                && unescaped(content, &text.quote).contains('\n')
        })
    }

    /// Whether its one line break is a `\n` at its end.
    pub fn only_ends_line(&self, string: usize) -> bool {
        self.string(string).is_some_and(|text| {
            let row = self.source[text.content.clone()].strip_suffix("\\n");
            row.is_some_and(|row| !unescaped(row, &text.quote).contains('\n'))
        })
    }

    /// The cells of an item that is only a list of them, perhaps wrapped.
    pub fn inner_cells(&self, mut item: Part) -> Option<Vec<Part>> {
        for _ in 0..DEEPEST_WRAPPER {
            let (mut at, mut list) = (item.start, None);
            while at < item.end {
                if self.after(at) > at + 2 {
                    // In `[3]int{…}` the first brackets are a type. Two lists are two rows that lack a comma.
                    if list.replace(at).is_some_and(|earlier| self.elements(earlier).nth(1).is_some()) {
                        return None;
                    }
                }
                if !self.is_wrapping(at)
                    || at - item.start > LONGEST_PART + list.map_or(0, |open| self.after(open) - open)
                {
                    return None;
                }
                at = self.after(at);
            }
            let mut elements = self.elements(list?);
            let first = elements.next()?;
            let is_wrapper = elements.next().is_none()
                && self.kind(first.end.checked_sub(1)?) == Some(Kind::Close)
                && self.kind(list?) == Some(Kind::Open(b'('));
            if !is_wrapper {
                return self.elements(list?).map(|cell| self.is_cell(cell.clone()).then_some(cell)).collect();
            }
            item = first;
        }
        None
    }

    /// A string, a number or a name, perhaps with a sign, a path or one argument.
    pub fn is_cell(&self, cell: Part) -> bool {
        let is_inner = |at: usize| match self.tokens[at].kind {
            Kind::Word => at == cell.start || self.tokens[at - 1].kind != Kind::Word,
            Kind::Mark(b'-' | b'+' | b'$') => at == cell.start,
            Kind::Mark(b':') => at == cell.start || self.is_wrapping(at),
            Kind::Mark(b'.') => true,
            Kind::Open(b'(') => at > cell.start && self.partner(at) == Some(cell.end - 1),
            Kind::Close => at + 1 == cell.end,
            _ => false,
        };
        match cell.len() {
            0 => false,
            1 => {
                self.tokens[cell.start].kind == Kind::Word
                    || (self.string(cell.start).is_some() && !self.has_break(cell.start))
            }
            length => {
                length <= LONGEST_PART
                    && cell.clone().all(is_inner)
                    && !self.source[self.span(cell.start).start..self.span(cell.end - 1).end].contains(['\n', '\r'])
            }
        }
    }

    /// The next piece of a string that is joined from several.
    fn next_piece(&self, string: usize) -> Option<usize> {
        let joint = (string + 1..)
            .take(3)
            .take_while(|&at| matches!(self.kind(at), Some(Kind::Mark(b'+' | b'.' | b'\\'))))
            .count();
        let is_joined = joint > 0 && (string + 1..=string + joint).any(|at| self.text(at) != "\\");
        Some(string + 1 + joint)
            .filter(|&next| self.string(next).is_some() && (is_joined || self.language.has(Quirk::AdjacentStringsJoin)))
    }

    fn pieces(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&piece| self.next_piece(piece))
    }

    /// With no line breaks, pieces that stand a line each are still drawn as rows.
    fn are_drawn_as_rows(&self, pieces: &[usize]) -> bool {
        pieces.len() > 2 && pieces.windows(2).all(|pair| (pair[0] + 1..=pair[1]).any(|at| self.tokens[at].starts_line))
    }

    fn lines(&self, first: usize) -> Option<Candidate> {
        let is_later_piece = (first.saturating_sub(4)..first)
            .any(|earlier| self.tokens[earlier].kind == Kind::String && self.next_piece(earlier) == Some(first));
        if is_later_piece || (self.next_piece(first).is_none() && !self.has_break(first)) {
            return None;
        }
        let pieces: Vec<usize> = self.pieces(first).collect();
        let part = first..pieces[pieces.len() - 1] + 1;
        if pieces.iter().any(|&piece| self.has_break(piece)) {
            return Some(Candidate { part, shape: Shape::Lines(pieces) });
        }
        if !self.are_drawn_as_rows(&pieces) {
            return None;
        }
        let gap = self.source[self.span(first).end..self.span(pieces[1]).start].trim();
        let separator = ["+", "..", ".", "\\"].into_iter().find(|mark| gap.starts_with(mark) || gap.ends_with(mark));
        let rows = pieces.iter().map(|&piece| (piece..piece + 1, vec![piece])).collect();
        Some(Candidate { part, shape: Shape::Strings(rows, separator.unwrap_or("")) })
    }

    /// `map += "…";` or `map.push("…")`: the variable's tokens, the string's pieces, and the token after the statement.
    fn statement(&self, start: usize) -> Option<(Part, Vec<usize>, usize)> {
        let end = self.end_of_path(start);
        let (target, string) = match (self.kind(end).filter(|_| end > start)?, self.kind(end + 1)?) {
            (Kind::Mark(b'+' | b'.'), Kind::Mark(b'=')) => (start..end, end + 2),
            (Kind::Mark(b'='), _) => (start..end, end + 1),
            (Kind::Open(b'['), Kind::Word) if self.kind(end + 3) == Some(Kind::Mark(b'=')) => (start..end, end + 4),
            (Kind::Open(b'('), _) if end > start + 2 && APPENDS.contains(&self.text(end - 1)) => {
                (start..end - 2, end + 1)
            }
            _ => return None,
        };
        let is_call = self.kind(end) == Some(Kind::Open(b'('));
        let on_this_line = |&piece: &usize| (string + 1..=piece).all(|at| !self.tokens[at].starts_line);
        let last_piece = || self.pieces(string).take(LONGEST_PART).take_while(on_this_line).last().unwrap_or(string);
        let after = if is_call { self.after(end) } else { last_piece() + 1 };
        let string = self.wrapped_string(string..after.max(string + 1))?;
        Some((target, string, self.end_of_statement(after)?))
    }

    /// The token after a name such as `self.map.push`.
    pub fn end_of_path(&self, start: usize) -> usize {
        let is_path = |at: usize| {
            self.kind(at) == Some(if (at - start).is_multiple_of(2) { Kind::Word } else { Kind::Mark(b'.') })
        };
        start + (start..start + 7).take_while(|&at| is_path(at)).count()
    }

    /// The token after a statement whose value ends before this one. `None` where the value goes on.
    pub fn end_of_statement(&self, at: usize) -> Option<usize> {
        match self.tokens.get(at) {
            Some(next) if next.kind == Kind::Mark(b';') => Some(at + 1),
            Some(next) if !next.starts_line || matches!(next.kind, Kind::Mark(_)) => None,
            _ => Some(at),
        }
    }

    /// Whether the statement at `at` is outside the branch or loop whose body starts at `start`.
    pub fn has_left_block(&self, start: usize, at: usize) -> bool {
        let line_above = || self.source[..self.span(start).start].trim_end().lines().next_back();
        let is_governed = || line_above().is_some_and(|line| is_control(line) && !line.ends_with('{'));
        self.tokens[at].starts_line && self.indent(at) < self.indent(start) && is_governed()
    }

    /// How many spaces or tabs stand just before a token.
    pub fn indent(&self, at: usize) -> usize {
        self.source[..self.span(at).start].bytes().rev().take_while(|byte| b" \t".contains(byte)).count()
    }

    fn statements(&self, start: usize) -> Option<Candidate> {
        let (target, ..) = self.statement(start)?;
        let (mut rows, mut at) = (Vec::new(), start);
        while let Some((other, string, after)) = self.statement(at) {
            // Only the first may assign to the variable as a whole.
            let starts_afresh = at > start && self.kind(other.end) == Some(Kind::Mark(b'='));
            if starts_afresh
                || self.has_left_block(start, at)
                || !other.map(|at| self.text(at)).eq(target.clone().map(|at| self.text(at)))
            {
                break;
            }
            let is_only_made = rows.is_empty() && self.string(string[0]).is_some_and(|text| text.content.is_empty());
            if !is_only_made {
                rows.push((at..after, string));
            }
            at = after;
        }
        (rows.len() > 1).then(|| Candidate { part: rows[0].0.start..at, shape: Shape::Strings(rows, "") })
    }
}

/// Whether a line of code starts a branch or a loop.
pub fn is_control(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.next().is_some_and(|word| ["if", "elif", "else", "for", "foreach", "while"].contains(&word))
}

/// Whether a letter comes three times running, as in a drawn row and in no word.
fn is_run(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
}
